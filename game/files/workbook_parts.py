"""What python-calamine would miss in a workbook's XML, or would fill the memory with.

It reads an error as a blank, which would pass for an unknown. It also lays out every cell
between a sheet's corners, however few of them hold anything.
"""

import re
from io import BytesIO
from typing import NamedTuple
from zipfile import ZipFile

from collision_lab.engine import InputError

from ..text.units import kind_of, standard_name
from .sheet_file import MOST_CELLS

MOST_UNPACKED = 100_000_000
LOCKED = "The workbook has a password. Save a copy without one."

_MOST_PARTS = 2000

_CELL_WITH_CONTENT = re.compile(
    rb'<(?:\w+:)?c (?:[^<>]* )?r="([A-Z]{1,7})([0-9]{1,10})"[^<>]*(?<!/)>'
)
_NOT_CALCULATED = re.compile(rb"<c ([^<>]*)><f[ >][^<]*</f>(?:<v ?/>|<v></v>)?</c>")
# The text after the digits in a number format, in .xlsx and in .ods.
_AFTER_DIGITS = re.compile(
    rb'formatCode="[#0.,]*0[#]*([^";]{1,30}(?:quot;[^"]{0,30})?)"'
    rb"|<number:number [^<>]*/><number:text>([^<]{1,30})"
)
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^<>]*|/)?>")
_ODS_ERROR = re.compile(
    rb'office:string-value=""(?= calcext:value-type="error"[^<>]*><text:p>([^<"]*))'
)
_ODS_REPEATED = re.compile(rb'-repeated="([0-9]{1,18})"')
_ODS_ROWS_SPANNED = re.compile(rb'rows-spanned="([0-9]{1,18})"')


class Merge(NamedTuple):
    """A cell that is merged with those below it. Rows and columns count from 0."""

    row: int
    column: int
    last_row: int


class Prepared(NamedTuple):
    file: BytesIO
    merges: dict[int, list[Merge]]  # by the sheet's place, for .ods alone
    is_ods: bool
    units: set[str]  # those that number formats show, and that the cells do not hold


def prepared(data: bytes) -> Prepared:
    """A copy in which errors are text, and which is known to be of a size that can be read."""
    copy, merges, cells = BytesIO(), dict[int, list[Merge]](), 0
    units = set[str]()
    with ZipFile(BytesIO(data)) as archive, ZipFile(copy, "w") as changed:
        names = ("mimetype", ".xml", ".rels")
        parts = {
            part.filename: part for part in archive.infolist() if part.filename.endswith(names)
        }
        if len(parts) > _MOST_PARTS:
            raise InputError(f"The workbook has more than {_MOST_PARTS:,} parts.")
        if sum(part.file_size for part in parts.values()) > MOST_UNPACKED:
            raise InputError("The workbook holds more than 100 MB. Split it into several.")
        for name, part in parts.items():
            with archive.open(part) as file:
                xml = file.read(part.file_size)  # with no size, it would unpack all in one go
            if name == "META-INF/manifest.xml" and b":encryption-data" in xml:
                raise InputError(LOCKED)
            if name.endswith(("styles.xml", "content.xml")):
                units |= _units_in_formats(xml)
            if name == "content.xml":
                cells += _cells_in_ods(xml, merges)
                xml = _ODS_ERROR.sub(rb'office:string-value="\1"', xml)
                xml = xml.replace(b'value-type="error"', b'value-type="string"')
            elif b"sheetData" in xml:
                cells += _cells_in_xlsx(xml)
                xml = _NOT_CALCULATED.sub(_as_text, xml).replace(b' t="e"', b' t="str"')
            _check(cells)
            changed.writestr(name, xml)
    copy.seek(0)
    return Prepared(copy, merges, "content.xml" in parts, units)


def _check(cells: int) -> None:
    if cells > MOST_CELLS:
        raise InputError(
            f"The workbook spans more than {MOST_CELLS:,} cells. Split it, or delete any stray "
            "cell far from the problems."
        )


def _units_in_formats(xml: bytes) -> set[str]:
    texts = {b"".join(found).decode(errors="replace") for found in _AFTER_DIGITS.findall(xml)}
    names = {standard_name(re.sub(r"&quot;|\\", "", text).strip()) for text in texts}
    return {name for name in names if name and kind_of(name)}


def _as_text(cell: re.Match[bytes]) -> bytes:
    """A formula that a program wrote, and that no spreadsheet has worked out yet."""
    if b't="str"' in cell[1]:  # its result is empty text
        return cell[0]
    return b'<c %s t="str"><v>#NOT CALCULATED</v></c>' % re.sub(rb'\bt="\w+"', b"", cell[1])


def _cells_in_xlsx(xml: bytes) -> int:
    height, letters = 0, set[bytes]()
    for cell in _CELL_WITH_CONTENT.finditer(xml):
        height = max(height, int(cell[2]))
        letters.add(cell[1])
    last = max(letters, key=lambda name: (len(name), name), default=b"")
    return height * sum((letter - 64) * 26**place for place, letter in enumerate(last[::-1]))


def _cells_in_ods(xml: bytes, merges: dict[int, list[Merge]]) -> int:
    sheet, earlier = -1, 0
    height = width = row = next_row = column = 0
    for tag in _ODS_TAG.finditer(xml):
        name, attributes = tag.groups(b"")
        times = int(found[1]) if (found := _ODS_REPEATED.search(attributes)) else 1
        if name == b"table":
            sheet, earlier = sheet + 1, earlier + height * width
            height = width = next_row = 0
        elif name == b"table-row":
            row, next_row, column = next_row, next_row + times, 0
        else:
            if b"value-type=" in attributes or b"formula=" in attributes:
                height, width = next_row, max(width, column + times)
                _check(earlier + height * width)
                if span := _ODS_ROWS_SPANNED.search(attributes):
                    merges.setdefault(sheet, []).append(Merge(row, column, row + int(span[1]) - 1))
            column += times
    return earlier + height * width
