"""Writing files without ever leaving half of one, and rows as a spreadsheet reads them."""

import codecs
import csv
import io
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from collision_lab.engine import InputError
from collision_lab.engine.phrases import phrase

Cell = str | float  # text stays text, and a number arrives as a number

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


@contextmanager
def replacing(path: Path, make_folder: bool = False) -> Iterator[BinaryIO]:
    """What is written takes the old file's place only if the block ends normally."""
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():
            with path.open("wb") as stream:  # a pipe or a device must not be renamed away
                yield stream
            return
        target = path.resolve()
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(
                phrase("{path}: The file cannot be written: it is read-only.", path=path)
            )
        temporary = target.with_name(f".collision-lab-{os.getpid()}.tmp")
        try:
            with temporary.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave the new name on no content
            with suppress(OSError):
                shutil.copymode(target, temporary)
            temporary.replace(target)
        finally:
            with suppress(OSError):
                temporary.unlink()
    except OSError as error:
        # Windows cannot replace a file that a spreadsheet has open.
        may_be_open = sys.platform == "win32" and isinstance(error, PermissionError)
        raise InputError(
            phrase("{path}: The file cannot be written: {cause}.", path=path, cause=error.strerror)
            + phrase(" If it is open in another program, close it there.") * may_be_open
        ) from None


def write_file(path: Path, content: bytes, make_folder: bool = False) -> None:
    with replacing(path, make_folder) as file:
        file.write(content)


def write_own_file(path: Path, text: str) -> None:
    """One that the program keeps for itself, with no user there to notice if it never ends."""
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 - never raise
        raise InputError(phrase("{path} is not a file.", path=path))
    write_file(path, text.encode(errors="replace"), make_folder=True)


def row_writer(
    stream: TextIO, decimal_comma: bool = False, separator: str = "", line_end: str = "\n"
) -> Callable[[Iterable[Cell]], object]:
    """Numbers have full precision. Text is guarded, so that it is not run as a formula."""
    delimiter = separator or (";" if decimal_comma else ",")
    write = csv.writer(stream, delimiter=delimiter, lineterminator=line_end).writerow

    def spelled(cell: Cell) -> Cell:
        if isinstance(cell, str):
            return f"'{cell}" if cell.startswith(_FORMULA_SIGNS) else cell
        return repr(cell).replace(".", ",") if decimal_comma else cell

    return lambda row: write(map(spelled, row))


@contextmanager
def writing_sheet(path: Path, decimal_comma: bool) -> Iterator[Callable[[Iterable[Cell]], object]]:
    """With a byte-order mark, without which Excel takes UTF-8 for its own code page."""
    with replacing(path) as file:
        stream: TextIO = codecs.getwriter("utf-8-sig")(file, "replace")  # type: ignore[assignment]
        yield row_writer(stream, decimal_comma, line_end="\r\n")


def clipboard_text(rows: Iterable[Iterable[Cell]], decimal_comma: bool) -> str:
    """With tabs, which a spreadsheet pastes as cells."""
    write = row_writer(text := io.StringIO(), decimal_comma, separator="\t")
    for row in rows:
        write(row)
    return text.getvalue()
