"""The supervisor's log: starts, ends and faults. Nothing that a visitor does is written to it."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

MOST_BYTES = 250_000
OLDER_FILES = 3


def log_path() -> Path:
    from platformdirs import user_log_path

    return user_log_path("collision-lab", appauthor=False) / "kiosk.log"


def open_log(path: Path) -> logging.Logger:
    """Warnings also go to standard error, where a service manager keeps them."""
    log = logging.Logger("kiosk")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    file = _File(path, maxBytes=MOST_BYTES, backupCount=OLDER_FILES, encoding="utf-8", delay=True)
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    terminal = _Terminal()
    terminal.setLevel(logging.WARNING)
    log.addHandler(file)
    log.addHandler(terminal)
    return log


class _Uncomplaining(logging.Handler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full or read-only disk loses the line, and nothing more."""


class _File(_Uncomplaining, RotatingFileHandler):
    def close(self) -> None:
        with suppress(OSError):
            super().close()


class _Terminal(_Uncomplaining, logging.StreamHandler):  # type: ignore[type-arg]
    pass
