"""What the window keeps for next time, besides its view options and its trial log."""

import json
import os
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from collision_lab.engine import InputError
from collision_lab.engine.phrases import phrase

from ...files.reading import parse, read_text
from ...files.writing import write_own_file

FORMAT = 1
MOST_RECENT = 6
MOST_ASIDE = 20

_IN_PROGRESS = "unsaved.toml"
_ASIDE = re.compile(r"put-aside-([0-9]{1,9})\.toml")


class Aside(NamedTuple):
    """A piece of unsaved work: in a file, or as text where it could not be written."""

    label: str
    source: Path | str

    def text(self) -> str:
        return self.source if isinstance(self.source, str) else read_text(str(self.source))


class Keepsakes:
    """The recent files, the form of CSV, and unsaved work. With no folder, nothing is written."""

    def __init__(self, folder: Path | None = None) -> None:
        self.recent: tuple[Path, ...] = ()
        self.decimal_comma = False
        self.aside: tuple[Aside, ...] = ()  # the latest first
        self.has_work_from_last_time = False
        self._folder = folder
        self._last_number = 0
        if folder:
            self._read_choices(folder / "files.json")
            with suppress(OSError):
                self._find_work(folder)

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
            write_own_file(self._folder / _IN_PROGRESS, text)
        elif self._folder:
            with suppress(OSError):
                (self._folder / _IN_PROGRESS).unlink()

    def put_aside(self, text: str) -> None:
        source: Path | str = text
        with suppress(InputError):
            if self._folder:
                write_own_file(path := self._next_path(self._folder), text)
                source = path
        self._add(Aside(_label(text, datetime.now()), source))

    def forget(self, work: Aside) -> None:
        self.aside = tuple(other for other in self.aside if other is not work)
        with suppress(OSError):
            if isinstance(work.source, Path):
                work.source.unlink()

    def _add(self, work: Aside) -> None:
        self.aside = (work, *self.aside)
        for oldest in self.aside[MOST_ASIDE:]:
            self.forget(oldest)

    def _next_path(self, folder: Path) -> Path:
        """Another window may have used a number since."""
        while True:
            self._last_number += 1
            path = folder / f"put-aside-{self._last_number}.toml"
            if not os.path.lexists(path):
                return path

    def _find_work(self, folder: Path) -> None:
        names = (_ASIDE.fullmatch(path.name) for path in folder.iterdir())
        numbered = sorted((int(name[1]), folder / name[0]) for name in names if name)
        self._last_number, paths = max(numbered)[0] if numbered else 0, [p for _, p in numbered]
        with suppress(OSError):
            paths.append((folder / _IN_PROGRESS).rename(self._next_path(folder)))
            self.has_work_from_last_time = True
        for path in filter(Path.is_file, paths):
            when = datetime.fromtimestamp(path.stat().st_mtime)
            self._add(Aside(_label(path.read_text("utf-8", "replace"), when), path))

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


def _label(text: str, when: datetime) -> str:
    lesson = re.search(r'^\[lesson\]\n(?:title = "(.*)")?', text, re.MULTILINE)
    what = phrase("Lesson") + f" {lesson[1] or ''}".rstrip() if lesson else phrase("Set-up")
    return f"{when:%Y-%m-%d %H:%M}  ·  " + what
