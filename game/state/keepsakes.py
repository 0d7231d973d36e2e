"""What the window keeps for next time, besides its view options and its trial log."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from collision_lab.engine import InputError

from ..files.reading import parse, read_text
from ..files.writing import write_own_file

FORMAT = 1
MOST_RECENT = 6


class Keepsakes:
    """The recent files, the form of CSV, and unsaved work. With no folder, nothing is written.

    Work in progress is in one file. When it is put aside, it moves to another, and is offered.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.recent: tuple[Path, ...] = ()
        self.decimal_comma = False
        self._folder = folder
        self._aside = ""  # where it could not be written
        if folder:
            self._read_choices(folder / "files.json")
            with suppress(OSError):
                (folder / "unsaved.toml").replace(folder / "put-aside.toml")
        self.has_work_aside = bool(folder and os.path.isfile(folder / "put-aside.toml"))  # noqa: PTH113

    @property
    def is_lasting(self) -> bool:
        return self._folder is not None

    def note_recent(self, path: Path) -> None:
        self.recent = (*dict.fromkeys((path, *self.recent)),)[:MOST_RECENT]
        self._write_choices()

    def switch_decimal_comma(self) -> None:
        self.decimal_comma = not self.decimal_comma
        self._write_choices()

    def keep_work(self, text: str | None) -> None:
        """None when nothing is unsaved. Raises `InputError` if it cannot be kept."""
        if self._folder and text is not None:
            write_own_file(self._folder / "unsaved.toml", text)
        elif self._folder:
            with suppress(OSError):
                (self._folder / "unsaved.toml").unlink()

    def put_aside(self, text: str) -> None:
        self._aside, self.has_work_aside = text, True
        with suppress(InputError):
            if self._folder:
                write_own_file(self._folder / "put-aside.toml", text)
                self._aside = ""

    def work_aside(self) -> str:
        return self._aside or read_text(str((self._folder or Path()) / "put-aside.toml"))

    def forget_work_aside(self) -> None:
        self._aside, self.has_work_aside = "", False
        with suppress(OSError):
            if self._folder:
                (self._folder / "put-aside.toml").unlink()

    def _read_choices(self, path: Path) -> None:
        with suppress(InputError, OSError, KeyError, TypeError):
            if path.is_file():
                choices: Any = parse(read_text(str(path)), json.loads, "JSON")
                self.decimal_comma = choices["decimal_comma"] is True
                names = [name for name in choices["recent"][:MOST_RECENT] if "\0" not in name]
                self.recent = tuple(map(Path, names))

    def _write_choices(self) -> None:
        """They are a convenience, so a failure is not worth a message."""
        choices = {"decimal_comma": self.decimal_comma, "recent": [*map(str, self.recent)]}
        with suppress(InputError):
            if self._folder:
                write_own_file(
                    self._folder / "files.json", json.dumps({"format": FORMAT} | choices)
                )
