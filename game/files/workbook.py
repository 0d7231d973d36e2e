"""Problems from an .xlsx or .ods workbook. Each sheet that has a header is read as CSV would be."""

import zlib
from collections.abc import Iterator, Sequence
from zipfile import BadZipFile

from python_calamine import (
    CalamineError,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

from collision_lab.engine import InputError
from collision_lab.engine.values import quote

from ..text.region import DECIMAL_POINTS
from ..text.units import standard_name
from .reading import MAX_BYTES, errors_in
from .sheet_file import MAX_PROBLEMS, NO_HEADER, TOO_MANY, Record, Sheet, read_records
from .sheet_headings import read_heading
from .sheet_numbers import DateCell, NumberCell
from .sheet_rows import SheetRow
from .workbook_parts import LOCKED, Merge, Prepared, prepared

_MEANT_ANYWAY = {"kg", "m/s", "°", "%", "J", "N", "N·s", "kg·m/s", "s", "m"}
_UNREADABLE = (
    "This is no .xlsx or .ods workbook, or it is damaged. From a spreadsheet, choose Save As and "
    "then “CSV UTF-8”, or one of those."
)


def read_workbook(data: bytes) -> Sheet:
    if not data.startswith(b"PK"):  # an .xls file, or an encrypted .xlsx
        raise InputError(LOCKED if "EncryptedPackage".encode("utf-16-le") in data else _UNREADABLE)
    if len(data) > MAX_BYTES:
        raise InputError("The file is larger than 10 MB.")
    try:
        book = prepared(data)
        sheets = [*_sheets(book)]
    except InputError:
        raise
    except (CalamineError, BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise InputError(_UNREADABLE) from None
    for unit in sorted(book.units - _MEANT_ANYWAY):
        _check_that_it_is_named(unit, [cells for _, records in sheets for _, cells in records])
    rows: list[SheetRow] = []
    ignored: list[str] = []
    for name, records in sheets:
        with errors_in(f"Sheet {quote(name)}"):
            sheet = read_records(records, "\t")  # a separator that says nothing of decimals
        rows += (row._replace(sheet=name) for row in sheet.rows)
        ignored += sheet.ignored if sheet.rows or not records else [f"sheet {name}"]
    if not 0 < len(rows) <= MAX_PROBLEMS:
        raise InputError(TOO_MANY if rows else f"{NO_HEADER}, and problems under it.")
    return Sheet(rows, [*dict.fromkeys(ignored)], DECIMAL_POINTS)


def _sheets(book: Prepared) -> Iterator[tuple[str, list[Record]]]:
    """Those that are not hidden."""
    workbook = load_workbook(book.file)
    for place, about in enumerate(workbook.sheets_metadata):
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_index(place, load_merged_cells=not book.is_ods)
            rows = [[*map(_text, row)] for row in sheet.to_python(skip_empty_area=False)]
            spans = [] if book.is_ods else sheet.merged_cell_ranges or []
            _fill(rows, book.merges.get(place) or [Merge(*start, end[0]) for start, end in spans])
            yield about.name, [*_records(rows)]


def _check_that_it_is_named(unit: str, rows: list[list[str]]) -> None:
    """A cell that shows 200 g by its format holds only the 200."""
    texts = {cell for cells in rows for cell in cells if not isinstance(cell, NumberCell)}
    if not any(
        unit in (standard_name(text), standard_name(read_heading(text).unit)) for text in texts
    ):
        raise InputError(
            f"Some cells show the unit {quote(unit)} only by their number format, which is not "
            "read. Name it in their column’s heading."
        )


def _text(value: object) -> str:
    if isinstance(value, str | bool):
        return str(value).strip()
    if isinstance(value, int | float):
        return NumberCell(f"{value:.15g}")  # the digits that a spreadsheet shows
    return DateCell(value)


def _fill(rows: list[list[str]], merges: Sequence[Merge]) -> None:
    """A value in a merged cell holds for each of its rows. A heading is not repeated."""
    for row, column, last_row in merges:
        cell = rows[row][column] if row < len(rows) and column < len(rows[row]) else ""
        if cell and not read_heading(cell).key:
            for cells in rows[row + 1 : last_row + 1]:
                if cells[column]:
                    break
                cells[column] = cell if any(cells) else ""


def _records(rows: list[list[str]]) -> Iterator[Record]:
    for number, cells in enumerate(rows, 1):
        if any(cells):
            while not cells[-1]:
                cells.pop()
            yield number, cells
