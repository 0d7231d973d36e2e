"""Choosing a file to open or to write, with nothing else installed."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ...files.places import places
from ...text.messages import Words, input_error, joined, message
from .jobs import Jobs, Work, in_background

MOST_ENTRIES = 5000

_OTHER_TEXT_FILES = (".txt",)  # Notepad adds this to whatever name is typed
_NOT_IN_A_NAME = re.compile(r'[\x00-\x20\\/:*?"<>|\ud800-\udfff]+')


class Entry(NamedTuple):
    name: str
    is_folder: bool


class Request(NamedTuple):
    title: Words
    verb: Words
    suffix: str
    name: str  # to offer when writing; empty when opening
    act: Callable[[Path], Work]
    must_finish: bool = False
    takes_folders: bool = False  # and files of every kind


class Naming:
    """In a browser, which chooses the folder itself, only a name is asked for."""

    def __init__(self, request: Request, jobs: Jobs) -> None:
        self.request, self.name, self._jobs = request, request.name, jobs

    def type_name(self, name: str) -> None:
        self.name = name

    def accept(self) -> None:
        request = self.request
        stem = re.sub(f"(?i){re.escape(request.suffix)}$", "", self.name.strip())
        if stem := _NOT_IN_A_NAME.sub(" ", stem).strip(" .")[:100]:
            path = Path(stem + request.suffix)
            doing = joined(request.verb, path.name, by=" ")
            self._jobs.start(doing, request.act(path), request.must_finish)


class Chooser:
    """The disk is asked only in the background, since a network drive can take long to answer."""

    def __init__(self, request: Request, folder: Path, jobs: Jobs) -> None:
        self.request = request
        self.folder = folder
        self.name = request.name
        self.entries: tuple[Entry, ...] = ()
        self.places: tuple[tuple[Words, Path], ...] = ()
        self.chosen: int | None = None
        self.to_replace: Path | None = None  # until the user agrees
        self.returns_to_name = 0  # how often the focus has been sent back to the name
        self._jobs = jobs
        self.go_to(folder)

    @property
    def is_writing(self) -> bool:
        return bool(self.request.name)

    def go_to(self, folder: Path) -> None:
        self._jobs.start(message("Reading the folder"), self._listing(folder))

    def type_name(self, name: str) -> None:
        if name != self.name:
            self.name, self.chosen, self.to_replace = name, None, None

    def choose(self, row: int) -> None:
        if self.entries:
            self.chosen, self.to_replace = min(max(row, 0), len(self.entries) - 1), None
            if not (entry := self.entries[self.chosen]).is_folder:
                self.name = entry.name

    def move(self, rows: int) -> None:
        """With no row chosen, it goes to the first name that begins with what was typed."""
        typed = self.name.casefold()
        alike = (
            row for row, (name, _) in enumerate(self.entries) if name.casefold().startswith(typed)
        )
        self.choose(next(alike, 0) if self.chosen is None else self.chosen + rows)

    def accept(self) -> None:
        """Go into the chosen folder, or act on the name. A name can be a whole path."""
        if self.chosen is not None and self.entries[self.chosen].is_folder:
            self.go_to(self.folder / self.entries[self.chosen].name)
        elif name := self.name if self.chosen is not None else self.name.strip().strip('"'):
            path = self.folder / os.path.expanduser(name)  # noqa: PTH111 - never raises
            self._start(path, self._accepting(path))

    def accept_folder(self) -> None:
        """The chosen one, or else the one that is listed."""
        is_chosen = self.chosen is not None and self.entries[self.chosen].is_folder
        name = self.entries[self.chosen or 0].name if is_chosen else ".."
        folder = self.folder if name == ".." else self.folder / name
        self._start(folder, self.request.act(folder))

    def replace(self) -> None:
        if path := self.to_replace:
            self.to_replace = None
            self._start(path, self.request.act(path))

    def _start(self, path: Path, work: Work) -> None:
        doing = joined(self.request.verb, path.name, by=" ")
        self._jobs.start(doing, work, self.request.must_finish)

    def _listing(self, folder: Path) -> Work:
        folder = Path(os.path.normpath(folder))
        suffixes = (self.request.suffix, *(() if self.is_writing else _OTHER_TEXT_FILES))
        suffixes = ("",) if self.request.takes_folders else suffixes
        self.places = self.places or (yield from in_background(places))
        entries = yield from in_background(lambda: _entries(folder, suffixes))
        self.folder, self.entries, self.chosen, self.to_replace = folder, entries, None, None

    def _accepting(self, path: Path) -> Work:
        if (yield from in_background(lambda: os.path.isdir(path))):  # noqa: PTH112 - never raises
            self.name = self.request.name
            yield from self._listing(path)
            return
        suffixed = Path(f"{path}{self.request.suffix}") if path.name else path
        if self.is_writing:
            path = path if path.suffix.lower() == self.request.suffix else suffixed
        exists, has_twin = yield from in_background(
            lambda: [*map(os.path.lexists, (path, suffixed))]
        )
        if self.is_writing and exists:
            self.to_replace = path
        else:
            yield from self.request.act(
                suffixed if has_twin and not (exists or self.is_writing) else path
            )


def _entries(folder: Path, suffixes: tuple[str, ...]) -> tuple[Entry, ...]:
    try:
        with os.scandir(folder) as found:
            shown = [item for item in found if not item.name.startswith(".")]
    except OSError as error:
        raise input_error(
            "{folder}: The folder cannot be read: {cause}.", folder=folder, cause=error.strerror
        ) from None
    entries = [Entry(item.name, os.path.isdir(item.path)) for item in shown]  # noqa: PTH112
    entries = [e for e in entries if e.is_folder or e.name.lower().endswith(suffixes)]
    entries.sort(key=lambda entry: (not entry.is_folder, entry.name.casefold()))
    above = [Entry("..", True)] if folder.parent != folder else []
    return (*above, *entries[:MOST_ENTRIES])
