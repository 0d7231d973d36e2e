"""Output that survives a pipe, and a console that is not UTF-8."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ..files.writing import Cell, row_writer
from ..text.region import DECIMAL_COMMAS, DECIMAL_POINTS

_PLAIN = {
    "−": "-",
    "—": "-",
    "–": "-",
    "·": "*",
    "×": "x",
    "÷": "/",
    "′": "'",
    "’": "'",
    "“": '"',
    "”": '"',
    "½": "(1/2)",
    "²": "^2",
    "°": " deg",
    "≈": "~",
    "√": "sqrt",
    "θ": "angle",
    "φ": "phi",
    "Δ": "d",
    "ᵧ": "y",
    "±": "+/-",
}


def prepare() -> None:
    codecs.register_error("plain", _spell_plainly)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # started without a console
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")


def prefer_utf8() -> None:
    """For output that is saved to a file, since words must not lose their accents there."""
    is_free_to_choose = not (sys.stdout.isatty() or os.environ.get("PYTHONIOENCODING"))
    if is_free_to_choose and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="plain")


def csv_writer(decimal_comma: bool) -> Callable[[Iterable[Cell]], object]:
    """Writes a row."""
    prefer_utf8()
    return row_writer(sys.stdout, DECIMAL_COMMAS if decimal_comma else DECIMAL_POINTS)


def say(message: object) -> None:
    print(message, file=sys.stderr)


def is_closed_pipe(error: Exception) -> bool:
    """Windows reports one as an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid)


def abandon_output() -> None:
    """Keep Python from failing again, aloud, when it flushes standard output at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def print_columns(rows: Sequence[Sequence[str]], labels: int = 1) -> None:
    """Print a table whose first `labels` columns are aligned left, and the rest right."""
    encoding = sys.stdout.encoding or "utf-8"
    # Spelled as it will appear, since plain spellings can be wider.
    rows = [[cell.encode(encoding, "plain").decode(encoding) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.ljust(width) if column < labels else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        print("  ".join(cells).rstrip())


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _PLAIN.get(character) or unaccented or "?", error.start + 1
