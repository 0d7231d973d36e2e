"""Hand-ins from files, folders and zips. A zip is read in memory, and never unpacked to disk."""

import os
import re
import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from collision_lab.engine import InputError

from ..text.messages import input_error, message
from .document import document_from_text
from .hand_in_search import Found, found_in_text, has_hand_ins
from .reading import MAX_BYTES, NOT_TEXT, read_bytes, read_label, source_name, text_in

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MOST_FILES = 20_000  # in a folder or a zip, and hand-ins in either or in one file
MOST_PACKED, MOST_UNPACKED = 50_000_000, 100_000_000  # bytes of a zip

_DEEPEST = 3  # zips within zips; a word processor's file is one too
_ZIP, _ZIP_ENTRY = (b"PK\x03\x04", b"PK\x05\x06"), b"PK\x01\x02"
# What systems and office programs leave beside a user's files.
_LITTER = re.compile(
    r"(^|[/\\])(__MACOSX|\.DS_Store|\.git|Thumbs\.db|desktop\.ini|\._[^/]*|~\$[^/]*|\.~lock[^/]*)"
    r"([/\\]|$)",
    re.IGNORECASE,
)
_OFFICE_TEXT = re.compile(
    r"word/document\.xml|xl/sharedStrings\.xml|xl/worksheets/\w+\.xml|content\.xml"
)
_RTF_MARKS = re.compile(rb"\\[a-z]+-?\d* ?|[\\{}]")
_LESSON = re.compile(r"^[ \t]*\[+ *lesson\b", re.MULTILINE | re.IGNORECASE)
_TOO_MANY = message("It holds more than {count:,} files. Give only the hand-ins.", count=MOST_FILES)
_NOT_TEXT = message("It is not a text file. Ask for the file that the lab saved, or for the code.")
_A_LESSON = message("It is a lesson, and not a hand-in.")


def sources_in(source: str) -> list[str]:
    """A folder's files, in order, or else the file itself. Raises `InputError`."""
    if not os.path.isdir(source):  # noqa: PTH112 - never raises
        return [source]
    listed = [*islice(_walked(source), 2 * MOST_FILES + 1)]
    files = sorted(filter(None, listed))
    if len(files) > MOST_FILES or len(listed) > 2 * MOST_FILES:
        raise InputError(_TOO_MANY)
    if not files:
        raise input_error("The folder is empty.")
    return files


def _walked(top: str) -> Iterator[str]:
    """Each folder gives an empty name. One that cannot be entered stands as a file, to be named."""
    shut: list[OSError] = []
    for folder, folders, files in os.walk(top, onerror=shut.append):
        folders[:] = (name for name in folders if not _LITTER.search(name))
        links = (name for name in folders if Path(folder, name).is_symlink())
        yield ""
        yield from (str(Path(folder, n)) for n in (*files, *links) if not _LITTER.search(n))
    yield from (error.filename for error in shut)


def content_of(source: str, is_in_a_folder: bool) -> bytes:
    """Raises `InputError`."""
    if is_in_a_folder and not os.path.isfile(source):  # noqa: PTH113 - a pipe would never end
        raise input_error("It is not a file that can be read.")
    return read_bytes(source, MOST_PACKED)


def place_called(name: str) -> str:
    return read_label(source_name(name), "file")


def found_in_file(data: bytes, place: str) -> Iterator[Found]:
    """At least one, so that every file is accounted for."""
    for count, found in enumerate(_Reader().file(data, place, 0)):
        if count == MOST_FILES:
            too_many = message("Only its first {count:,} hand-ins were read.", count=MOST_FILES)
            yield Found(place, fault=too_many)
            return
        yield found


def holds_hand_ins(data: bytes) -> bool:
    """Whether it seems to, however damaged they are. Raises `InputError`."""
    if data.startswith(_ZIP):
        return any(found.hand_in or found.student for found in found_in_file(data, ""))
    return has_hand_ins(_text_in(data))


class _Reader:
    """A zip shares its limits with the zips that are in it."""

    def __init__(self) -> None:
        self._files, self._bytes = MOST_FILES, MOST_UNPACKED

    def file(self, data: bytes, place: str, depth: int) -> Iterator[Found]:
        try:
            if data.startswith(_ZIP):
                yield from self._zip(data, place, depth)
            else:
                yield from _in_text(_text_in(data), place)
        except InputError as error:
            yield Found(place, fault=_NOT_TEXT if error.reason == NOT_TEXT else error.reason)

    def _zip(self, data: bytes, place: str, depth: int) -> Iterator[Found]:
        archive = self._opened(data, depth)
        parts = [part for part in archive.infolist() if not _is_litter(part)]
        if {"[Content_Types].xml", "mimetype"} & {*archive.namelist()}:
            texts = [part for part in parts if _OFFICE_TEXT.fullmatch(part.filename)]
            yield from found_in_text(_office_text(archive, texts), place)
            return
        if not parts:
            raise input_error("The zip is empty.")
        for part in sorted(parts, key=lambda part: part.filename):
            inner = f"{place}/{place_called(part.filename)}"
            try:
                yield from self.file(_unpacked(archive, part), inner, depth + 1)
            except InputError as error:
                yield Found(inner, fault=error.reason)

    def _opened(self, data: bytes, depth: int) -> "ZipFile":
        from zipfile import BadZipFile, ZipFile  # slow to import

        if len(data) > MOST_PACKED:
            raise input_error("The file is larger than {size} MB.", size=MOST_PACKED // 10**6)
        if depth == _DEEPEST:
            raise input_error("This zip is inside too many others.")
        # Counting marks is quick, and listing a million entries is not. Folders have them too.
        if data.count(_ZIP_ENTRY) > 4 * MOST_FILES:
            raise InputError(_TOO_MANY)
        try:
            archive = ZipFile(BytesIO(data))
        except (BadZipFile, NotImplementedError, ValueError, OverflowError):
            raise input_error("The zip is damaged or cut off.") from None
        sizes = [part.file_size for part in archive.infolist() if not _is_litter(part)]
        if len(sizes) > self._files:
            raise InputError(_TOO_MANY)
        if sum(sizes) > self._bytes:
            raise input_error(
                "The zip holds more than {size} MB once it is unpacked. Give only the hand-ins.",
                size=MOST_UNPACKED // 10**6,
            )
        self._files, self._bytes = self._files - len(sizes), self._bytes - sum(sizes)
        return archive


def _is_litter(part: "ZipInfo") -> bool:
    return part.filename.endswith(("/", "\\")) or bool(_LITTER.search(part.filename))


def _unpacked(archive: "ZipFile", part: "ZipInfo") -> bytes:
    from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile

    # Python unpacks the other methods with no regard for the size that the zip states.
    if part.flag_bits & 1 or part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise input_error("It has a password, or is packed in a rare way. Unpack the zip first.")
    try:
        with archive.open(part) as file:
            return file.read(part.file_size + 1)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError):
        raise input_error("The zip is damaged or cut off.") from None


def _office_text(archive: "ZipFile", parts: Iterable["ZipInfo"]) -> str:
    text = b"\n".join(_unpacked(archive, part) for part in parts).decode(errors="replace")
    if len(text) > 3 * MAX_BYTES:
        raise input_error("The file is larger than {size} MB.", size=3 * MAX_BYTES // 10**6)
    return text


def _text_in(data: bytes) -> str:
    """TextEdit and WordPad save a pasted code as rich text."""
    return text_in(_RTF_MARKS.sub(b"", data) if data.startswith(b"{\\rtf") else data)


def _in_text(text: str, place: str) -> Iterable[Found]:
    if _LESSON.search(text) and not has_hand_ins(text):
        return [Found(place, fault=_A_LESSON, lesson=document_from_text(text).lesson)]
    return found_in_text(text, place)
