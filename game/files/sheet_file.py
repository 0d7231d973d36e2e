"""Impact problems from a sheet, as spreadsheets save one."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from collision_lab.engine import InputError

from ..text.region import CsvForm
from .reading import errors_in
from .sheet_columns import Columns, is_row_of_units, kind_of_key
from .sheet_headings import read_heading
from .sheet_numbers import DecimalMark, decimal_mark_of, with_plain_numbers
from .sheet_rows import RowReader, SheetRow

MAX_PROBLEMS = 100_000
MOST_ROWS = 1_048_576  # as in a spreadsheet
TOO_MANY = f"The file holds more than {MAX_PROBLEMS:,} problems. Split it into several."
MOST_CELLS = 3_000_000  # an answer key of the most forward problems has 2,500,000
NO_HEADER = (
    "No header row was found. A sheet needs a row that names its columns, such as m1, m2, v1, v2 "
    "and e"
)

_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 100
_MOST_HEADERS = 5000
_MOST_COLUMNS = 1000
_LONGEST_LINE = 100_000
_LONG_LINE = re.compile(rf"^[^\n]{{{_LONGEST_LINE}}}", re.MULTILINE)
_FILLED_LINE = re.compile(r"[^\s,;|\"][^\n]*")
_SUMMARY = re.compile(r"(?i)((grand )?totals?|sum|summe|suma|gesamt|average|mean):?")
_NUMBER = re.compile(r"[-+−–]?[\d.,]+")

Record = tuple[int, list[str]]  # a row's number, and its cells up to the last that is filled


class Sheet(NamedTuple):
    rows: list[SheetRow]
    ignored: list[str]  # the headings of columns, and the names of rows that sum others up
    form: CsvForm  # for its answer key


class _Part(NamedTuple):
    """The rows that one header, and perhaps a row of units, governs."""

    number: int  # of the row that began it
    headings: list[str]
    units: list[str]
    rows: dict[int, list[str]]


def is_sheet(text: str) -> bool:
    return _separator_of(text) is not None


def read_sheet(text: str) -> Sheet:
    if _LONG_LINE.search(text):
        raise InputError(f"A line has more than {_LONGEST_LINE:,} characters.")
    if text.count("\n") > MOST_ROWS:
        raise InputError(f"The file has more than {MOST_ROWS:,} lines.")
    if next(islice(_FILLED_LINE.finditer(text), MAX_PROBLEMS + _MOST_TITLE_ROWS, None), None):
        raise InputError(TOO_MANY)
    if (separator := _separator_of(text)) is None:
        raise InputError(f"{NO_HEADER}, between commas, semicolons or tabs.")
    filled = (line[0].rstrip(separator) for line in _FILLED_LINE.finditer(text))
    if sum(line.count(separator) for line in filled) > MOST_CELLS:
        raise InputError(f"The sheet has more than {MOST_CELLS:,} cells.")
    sheet = read_records(_records(text, separator), separator)
    if not sheet.rows:
        raise InputError("The sheet has a header, but no problems under it.")
    return sheet


def read_records(records: Iterable[Record], separator: str) -> Sheet:
    parts = [part for part in _parts(records) if part.rows]
    if sum(len(part.rows) for part in parts) > MAX_PROBLEMS:
        raise InputError(TOO_MANY)
    tables, ignored, cells, small_cells = [], [], [], []
    for part in parts:
        if len(part.rows) > 1 and (names := [*filter(_SUMMARY.fullmatch, _last_row(part))]):
            ignored += names
            part.rows.popitem()
        with errors_in(f"Row {part.number}") if len(parts) > 1 else nullcontext():
            columns, rows = Columns(part.headings, part.units), [*part.rows.values()]
            ignored += columns.unread(rows)
        cells += columns.numbers_under(rows, are_small=False)
        small_cells += columns.numbers_under(rows, are_small=True)
        tables.append((columns, part.rows))
    mark = decimal_mark_of(cells, small_cells)
    plain = lru_cache(4096)(partial(with_plain_numbers, mark=mark, separator=separator))
    readers = [(RowReader(columns, plain), rows) for columns, rows in tables]
    return Sheet(
        [reader.row(*row) for reader, rows in readers for row in rows.items()],
        [*dict.fromkeys(ignored)],
        _form(separator, mark),
    )


def _last_row(part: _Part) -> list[str]:
    return next(reversed(part.rows.values()))


def _form(separator: str, mark: DecimalMark) -> CsvForm:
    """A file that ends in .csv opens in columns only with commas or semicolons between them."""
    has_commas = mark == "," or (separator == ";" and mark != ".")
    return CsvForm(separator if separator in ",;" else ";" if has_commas else ",", has_commas)


def _separator_of(text: str) -> str | None:
    """The one with which a header comes soonest."""
    start = "\n".join(text[: 2 * _LONGEST_LINE].split("\n")[:_MOST_TITLE_ROWS])
    declared = re.match(r'"?sep=(.)', start, re.IGNORECASE)
    found = {}
    for separator in declared[1] if declared and declared[1] not in '" ' else _SEPARATORS:
        try:
            found[separator] = next(n for n, row in _records(start, separator) if _is_header(row))
        except (InputError, StopIteration):
            continue
    return min(found, key=found.__getitem__, default=None)


def _is_header(cells: list[str]) -> bool:
    """Whether it names both masses, or any three values, or two and nothing unknown."""
    names = [cell for cell in cells[:_MOST_COLUMNS] if cell and cell[0] not in "0123456789+-.?"]
    keys = [read_heading(cell).key for cell in names] if len(names) > 1 else []
    values = {key for key in keys if kind_of_key(key)}
    is_all_read = all(keys) and len(names) == sum(map(bool, cells))
    return len(values) > 2 or (len(values) == 2 and (is_all_read or values == {"m1", "m2"}))


def _parts(records: Iterable[Record]) -> list[_Part]:
    parts: list[_Part] = []
    for number, cells in records:
        if len(cells) > _MOST_COLUMNS:
            raise InputError(f"Row {number} has more than {_MOST_COLUMNS:,} columns.")
        last = parts[-1] if parts else None
        if sum(1 for cell in cells if _NUMBER.fullmatch(cell)) > 3:  # the usual row, known quickly
            if last:
                last.rows[number] = cells
        elif _is_header(cells):
            while last and last.rows and sum(map(bool, _last_row(last))) == 1:
                last.rows.popitem()  # the title above this header
            if not last or cells != last.headings:  # a repeated one keeps the row of units
                parts.append(_Part(number, cells, [], {}))
        elif last and is_row_of_units(cells, last.headings):
            parts.append(_Part(number if last.rows else last.number, last.headings, cells, {}))
        elif last:
            last.rows[number] = cells
        if len(parts) > _MOST_HEADERS:
            raise InputError(f"The sheet has more than {_MOST_HEADERS:,} headers.")
    return parts


def _records(text: str, separator: str) -> Iterator[Record]:
    """Those that hold anything, with their numbers, as in a spreadsheet."""
    lines = (line[0] for line in re.finditer(r"[^\n]*\n|[^\n]+", text))
    number = -text[:5].lower().lstrip('"').startswith("sep=")
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            number += 1
            if not (whole := "".join(cells)).strip():
                continue
            if "\n" in whole and any(_swallows_a_row(cell, separator) for cell in cells):
                raise csv.Error
            cells = [cell.strip() for cell in cells]
            while not cells[-1]:
                cells.pop()
            yield number, cells
    except csv.Error:
        raise InputError(
            f"Near row {number}, a quotation mark is never closed, and swallows the rows after it."
        ) from None


def _swallows_a_row(cell: str, separator: str) -> bool:
    """A cell of several lines is a stray quotation mark's work if a line is mostly values."""
    for line in cell.split("\n") if "\n" in cell else ():
        pieces = [piece.strip() for piece in line.split(separator)]
        if sum(1 for piece in pieces if _NUMBER.match(piece) and len(piece.split()) < 3) > 4:
            return True
    return False
