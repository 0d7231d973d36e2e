"""Unsaved work: a scenario file for each piece, until it is saved or discarded on purpose.

Every opened document has a file of its own, so neither replacing a document nor a second window
touches any other's work.
"""

import json
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from collision_lab.engine import InputError

from ...files.document import Document, document_from_text
from ...files.document_text import document_text
from ...files.reading import Stamp, parse, read_own_file, stamp_of
from ...files.writing import write_own_file
from ...text.abridging import abridged
from ...text.messages import Numerals, Words, from_scenario, joined, message

_NAME = re.compile(r"(unsaved|put-aside).*\.toml")
_ABOUT = "# Unsaved work: "


class Draft(NamedTuple):
    """A piece of unsaved work."""

    document: Document
    name: str = ""  # of the file, the lesson or the preset that it began as
    path: str = ""  # of that file
    stamp: Stamp | None = None
    is_lesson: bool = False
    has_files_setup: bool = False  # rather than a set-up that was loaded beside the file's lesson


class Piece(NamedTuple):
    """A draft, as the File page lists it."""

    kept_as: str
    changed: float  # in seconds since 1970


class UnsavedWork:
    """What cannot be written is held in memory, and tried again. With no folder, none is kept."""

    def __init__(self, folder: Path | None = None) -> None:
        self.pieces: tuple[Piece, ...] = ()  # the latest first
        self.trouble: Words = ""
        self._folder = folder
        self._written: dict[str, Draft] = {}  # of the documents that are open
        self._unwritten: dict[str, tuple[Draft, float]] = {}
        self._labels: dict[Piece, Words] = {}
        self._lessons: set[Piece] = set()  # of those that have a label
        self.look_again()

    @property
    def is_lasting(self) -> bool:
        return self._folder is not None

    def holds(self, name: str) -> bool:
        """Whether that open document has unsaved work."""
        return name in self._written or name in self._unwritten

    def is_on_disk(self, name: str) -> bool:
        return name not in self._unwritten

    def needs_writing(self) -> bool:
        folder = self._folder or Path()
        return bool(self._unwritten) or not all(stamp_of(folder / name) for name in self._written)

    def keep(self, drafts: dict[str, Draft | None]) -> None:
        """Write the open documents' drafts, by name. A document with nothing unsaved has None.

        A document that is no longer among them keeps its file as it is.
        """
        if not (folder := self._folder):
            return
        for name, draft in drafts.items():
            # Another window may have restored or discarded it.
            if draft and (self._written.get(name) != draft or not stamp_of(folder / name)):
                self._unwritten[name] = draft, datetime.now().timestamp()
            else:
                self._unwritten.pop(name, None)
        self._write(folder)
        self._written = {name: self._written[name] for name in drafts if name in self._written}
        # What one draft no longer holds may have gone into another, which must be safe first.
        is_safe = not any(drafts.get(name) for name in self._unwritten)
        for name in [name for name, draft in drafts.items() if draft is None and is_safe]:
            self.discard(name)

    def discard(self, name: str) -> None:
        self._written.pop(name, None)
        self._unwritten.pop(name, None)
        self.pieces = tuple(piece for piece in self.pieces if piece.kept_as != name)
        if not self._unwritten:
            self.trouble = ""
        if self._folder:
            with suppress(OSError):
                (self._folder / name).unlink()

    def look_again(self) -> None:
        changed = {}
        with suppress(OSError):
            for path in self._folder.iterdir() if self._folder else ():
                if _NAME.fullmatch(path.name) and (stamp := stamp_of(path)):
                    changed[path.name] = stamp[0] / 1e9
        changed |= {name: when for name, (_, when) in self._unwritten.items()}
        pieces = [Piece(*each) for each in changed.items()]
        self.pieces = tuple(sorted(pieces, key=lambda piece: piece[::-1], reverse=True))

    def read(self, name: str) -> Draft:
        """Raises `InputError` if it is damaged or gone."""
        if name in self._unwritten:
            return self._unwritten[name][0]
        about, text = self._parts(name)
        stamp = about.get("stamp")
        return Draft(
            document_from_text(text),
            name=str(about.get("name", "")),
            path=str(about.get("path", "")),
            stamp=tuple(stamp) if isinstance(stamp, list) else None,
            is_lesson=about.get("is_lesson") is True,
            has_files_setup=about.get("has_files_setup") is True,
        )

    def label(self, piece: Piece) -> Words:
        if piece not in self._labels:
            when = f"{datetime.fromtimestamp(piece.changed):%Y-%m-%d %H:%M}"
            self._labels[piece] = joined(when, *self._words_for(piece), by="  ·  ")
        return self._labels[piece]

    def is_lesson(self, piece: Piece) -> bool:
        self.label(piece)
        return piece in self._lessons

    def _words_for(self, piece: Piece) -> tuple[Words, ...]:
        if piece.kept_as in self._unwritten:
            about, text = _about_and_text(self._unwritten[piece.kept_as][0])
        else:
            try:
                about, text = self._parts(piece.kept_as)
            except InputError:
                return ()
        lesson = re.search(r'^\[lesson\]\n(?:title = "(.*)")?', text, re.MULTILINE)
        name = from_scenario(abridged(str(about.get("name") or (lesson and lesson[1]) or "")))
        if lesson or about.get("is_lesson"):
            self._lessons.add(piece)
            return (joined(message("Lesson"), name, by=" "),)
        masses = re.findall("^mass = (.*)", text[:2000], re.MULTILINE)
        return name or message("Set-up"), _masses(masses)

    def _parts(self, name: str) -> tuple[dict[str, Any], str]:
        assert self._folder
        text = read_own_file(self._folder / name)
        with suppress(InputError):
            first, _, rest = text.partition("\n")
            about = first.startswith(_ABOUT) and parse(first[len(_ABOUT) :], json.loads, "JSON")
            if isinstance(about, dict):
                return about, rest
        return {}, text

    def _write(self, folder: Path) -> None:
        self.trouble = ""
        for name in [*self._unwritten]:
            about, text = _about_and_text(draft := self._unwritten[name][0])
            try:
                write_own_file(folder / name, f"{_ABOUT}{json.dumps(about)}\n{text}")
            except InputError as error:
                self.trouble = error.reason
            else:
                self._written[name] = draft
                del self._unwritten[name]


def _about_and_text(draft: Draft) -> tuple[dict[str, Any], str]:
    about = draft._asdict()
    return about, document_text(about.pop("document"))


def _masses(masses: list[str]) -> Words:
    shown = Numerals(", ".join(mass[:6] for mass in masses[:2]))
    return joined(shown, ", …" if masses[2:] else "", " kg") if masses else ""
