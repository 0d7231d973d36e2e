"""Writing files without ever leaving half of one, and rows as a spreadsheet reads them."""

import codecs
import csv
import errno
import io
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TextIO

from collision_lab.engine import InputError

from ..text.messages import input_error, joined, message
from ..text.region import CsvForm
from .reading import IS_IN_A_PAGE

Cell = str | float  # text stays text, and a number arrives as a number

# A spreadsheet may trim what cannot be seen, and some take the full-width signs too.
_UNSEEN, _SIGNS = r"[\s\x00-\x1f\u200b-\u200f\u2060\ufeff]", r"[-=+@\uff0d\uff1d\uff0b\uff20]"
_FORMULA = re.compile(rf"[\t\r]|{_UNSEEN}*{_SIGNS}")
_HALF_WRITTEN = re.compile(r"\.collision-lab-([0-9]{1,9})\.tmp")


@contextmanager
def replacing(path: Path, make_folder: bool = False) -> Iterator[IO[bytes]]:
    """What is written takes the old file's place only if the block ends normally."""
    from tempfile import SpooledTemporaryFile  # slow to import

    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():
            with path.open("wb") as stream:  # a pipe or a device must not be renamed away
                yield stream
            return
        if path.exists() and not os.access(path, os.W_OK):
            raise input_error("{path}: The file cannot be written: it is read-only.", path=path)
        # It has no name while it is being made, so a kill leaves nothing behind.
        with SpooledTemporaryFile(max_size=2**25) as content:
            yield content
            content.seek(0)
            _put_in_place(content, Path(os.path.realpath(path)))
    except OSError as error:
        if IS_IN_A_PAGE and error.errno == errno.ENOSPC:
            raise input_error(
                "This browser’s storage is full. Discard old work on the File page."
            ) from None
        reason = message(
            "{path}: The file cannot be written: {cause}.",
            path=path.name if IS_IN_A_PAGE else path,
            cause=error.strerror,
        )
        # Windows cannot replace a file that a spreadsheet has open.
        may_be_open = sys.platform == "win32" and isinstance(error, PermissionError)
        advice = (
            message(" If it is open in another program, close it there.") if may_be_open else ""
        )
        raise InputError(joined(reason, advice)) from None


def write_file(path: Path, content: bytes, make_folder: bool = False) -> None:
    with replacing(path, make_folder) as file:
        file.write(content)


def write_own_file(path: Path, text: str) -> None:
    """One that the program keeps for itself, with no user there to notice if it never ends."""
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 - never raise
        raise input_error("{path} is not a file.", path=path)
    write_file(path, text.encode(errors="replace"), make_folder=True)


@contextmanager
def taking_turns(path: Path) -> Iterator[None]:
    """Around reading, changing and writing a file that another window may be changing too."""
    folder = None
    if sys.platform != "win32" and sys.platform != "emscripten":
        import fcntl

        with suppress(OSError):  # the write that follows will say what is wrong
            path.parent.mkdir(parents=True, exist_ok=True)
            folder = os.open(path.parent, os.O_RDONLY | os.O_DIRECTORY)
            fcntl.flock(folder, fcntl.LOCK_EX)
    try:
        yield
    finally:
        if folder is not None:
            os.close(folder)


def row_writer(
    stream: TextIO, form: CsvForm, line_end: str = "\n"
) -> Callable[[Iterable[Cell]], object]:
    """Numbers have full precision. Text is guarded, so that it is not run as a formula."""
    write = csv.writer(stream, delimiter=form.separator, lineterminator=line_end).writerow

    def spelled(cell: Cell) -> Cell:
        if isinstance(cell, str):
            return f"'{cell}" if _FORMULA.match(cell) else cell
        return repr(cell).replace(".", ",") if form.has_decimal_commas else cell

    return lambda row: write(map(spelled, row))


@contextmanager
def writing_sheet(path: Path, form: CsvForm) -> Iterator[Callable[[Iterable[Cell]], object]]:
    """With a byte-order mark, without which Excel takes UTF-8 for its own code page."""
    with replacing(path) as file:
        stream: TextIO = codecs.getwriter("utf-8-sig")(file, "replace")  # type: ignore[assignment]
        yield row_writer(stream, form, line_end="\r\n")


def clipboard_text(rows: Iterable[Iterable[Cell]], form: CsvForm) -> str:
    """With tabs, which a spreadsheet pastes as cells."""
    write = row_writer(text := io.StringIO(), form._replace(separator="\t"))
    for row in rows:
        write(row)
    return text.getvalue()


def _put_in_place(content: IO[bytes], target: Path) -> None:
    _remove_leftovers(target.parent)
    temporary = target.with_name(f".collision-lab-{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave the new name on no content
        with suppress(OSError):
            shutil.copymode(target, temporary)
        temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def _remove_leftovers(folder: Path) -> None:
    """Those of a program that was killed in the instant of putting a file in its place."""
    with suppress(OSError):
        for name in filter(None, map(_HALF_WRITTEN.fullmatch, os.listdir(folder))):  # noqa: PTH208
            # Windows refuses by itself to remove a file that is still open.
            if sys.platform == "win32" or _has_ended(int(name[1])):
                (folder / name[0]).unlink()


def _has_ended(process: int) -> bool:
    try:
        os.kill(process, 0)  # which only asks
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False
