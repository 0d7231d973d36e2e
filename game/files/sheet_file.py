"""Impact problems from a CSV sheet, as spreadsheets save one."""

import csv
import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from collision_lab.engine import InputError
from collision_lab.engine.values import quote

from .numbers import DecimalMark, decimal_mark_of, plain_number, read_number
from .reading import nearest, read_label
from .unit_names import METERS_PER_SECOND, standard_name

MAX_PROBLEMS = 100_000
TOO_MANY = f"The file holds more than {MAX_PROBLEMS:,} problems. Split it into several."

ANGLE, UNIT = "impact_angle_deg", "velocity_unit"
_DIRECTIONS = ("direction1", "direction2")
_NAMES = {
    **{f"m{n}": (f"mass{n}", f"massofball{n}", f"ball{n}mass") for n in "12"},
    **{f"v{n}": (f"velocity{n}", f"speed{n}") for n in "12"},
    **{
        f"direction{n}": (f"angle{n}", f"theta{n}", f"θ{n}", f"v{n}angle", f"v{n}direction")
        for n in "12"
    },
    **{f"v{n}{a}": (f"v{a}{n}", f"velocity{n}{a}") for n in "12" for a in "xy"},
    ANGLE: ("impactangledeg", "impactangle", "angledeg", "angle", "theta", "θ"),
    "e": ("restitution", "coefficientofrestitution", "coefficientofrestitutione", "cor"),
    UNIT: ("velocityunit", "unit", "units"),
    "name": (),
}
_KEY_OF_NAME = {name: key for key, others in _NAMES.items() for name in (key, *others)}
_WITH_UNIT = re.compile(r"(.*?)\s*(?:[(\[]\s*(.*?)\s*[)\]]|/\s*(.+)|\sin\s+(.+))")
_ANGLE_UNITS = dict.fromkeys(("", "°", "o", "deg", "degree", "degrees"), False) | dict.fromkeys(
    ("rad", "radian", "radians"), True
)
_NUMBER_AND_UNIT = re.compile(r"([^A-Za-z]*(?:[eE][-+]?[0-9]+)?)\s*([A-Za-z].*)")
_MASS_UNITS = ("kg", "g", "mg", "t", "lb", "lbs", "oz", "slug")
_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 100
_LONGEST_LINE = 100_000
_LONG_LINE = re.compile(rf"^[^\n]{{{_LONGEST_LINE}}}", re.MULTILINE)
_FILLED_LINE = re.compile(r"[^\s,;|\"][^\n]*")


class SheetRow(NamedTuple):
    """A problem's values under the keys of JSON, or why they could not be gathered."""

    number: int
    name: str
    values: dict[str, object]
    mass_unit: str
    error: str = ""


class Sheet(NamedTuple):
    rows: list[SheetRow]
    ignored_columns: list[str]


class _Header(NamedTuple):
    separator: str
    row: int
    cells: list[str]


class _Columns(NamedTuple):
    places: dict[str, int]
    width: int
    mass_unit: str
    velocity_unit: str
    in_radians: frozenset[str]  # of the angles


def is_sheet(text: str) -> bool:
    return _find_header(text) is not None


def read_sheet(text: str) -> Sheet:
    if _LONG_LINE.search(text):
        raise InputError(f"A line has more than {_LONGEST_LINE:,} characters.")
    if next(islice(_FILLED_LINE.finditer(text), MAX_PROBLEMS + _MOST_TITLE_ROWS, None), None):
        raise InputError(TOO_MANY)
    if (header := _find_header(text)) is None:
        raise InputError(
            "No header row was found. A sheet needs the columns m1, m2, v1, v2 and e, or "
            f"m1, m2, v1x, v1y, v2x, v2y, {ANGLE} and e, between commas, semicolons or tabs."
        )
    records = [
        (number, cells)
        for number, cells in _records(text, header.separator)
        if number > header.row and any(cells) and cells != header.cells
    ]
    units = records.pop(0)[1] if records and _is_row_of_units(records[0][1], header) else []
    if len(records) > MAX_PROBLEMS:
        raise InputError(TOO_MANY)
    if not records:
        raise InputError("The sheet has a header, but no problems under it.")
    columns = _columns(header.cells, units)
    numeric = [place for key, place in columns.places.items() if key not in ("name", UNIT)]
    numbers = (cells[p] for _, cells in records for p in numeric if p < len(cells))
    mark = decimal_mark_of(map(_without_unit, numbers))
    used = set(columns.places.values())
    return Sheet(
        [_row(number, cells, columns, mark) for number, cells in records],
        [cell for place, cell in enumerate(header.cells) if cell and place not in used],
    )


def _find_header(text: str) -> _Header | None:
    """The first row that has both masses as cells of their own, with any separator."""
    start = "\n".join(text[: 2 * _LONGEST_LINE].split("\n")[:_MOST_TITLE_ROWS])
    declared = re.match(r'"?sep=(.)', start, re.IGNORECASE)
    found = []
    for separator in declared[1] if declared and declared[1] not in '" ' else _SEPARATORS:
        try:
            for row, cells in _records(start, separator):
                if {"m1", "m2"} <= {_key_and_unit(cell)[0] for cell in cells[:1000]}:
                    found.append(_Header(separator, row, cells))
                    break
        except InputError:
            continue
    return min(found, key=lambda header: header.row, default=None)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """With their numbers, as in a spreadsheet."""
    lines = (line[0] for line in re.finditer(r"[^\n]*\n|[^\n]+", text))
    number = -text[:5].lower().lstrip('"').startswith("sep=")
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            number += 1
            if any("\n" in cell and cell.count(separator) > 7 for cell in cells):
                raise csv.Error
            yield number, [cell.strip() for cell in cells]
    except csv.Error:
        raise InputError(
            f"Near row {number}, a quotation mark is never closed, and swallows the rows after it."
        ) from None


def _key_and_unit(heading: str) -> tuple[str, str]:
    text = unicodedata.normalize("NFKC", heading[:100]).strip("# ")
    name, *units = match.groups() if (match := _WITH_UNIT.fullmatch(text)) else (text,)
    key = _KEY_OF_NAME.get(re.sub(r"[\s_.\-]", "", name.lower()), "")
    return key, read_label(next(filter(None, units), ""), "unit")


def _is_row_of_units(cells: list[str], header: _Header) -> bool:
    under = {_key_and_unit(name)[0]: cell for name, cell in zip(header.cells, cells, strict=False)}
    has_digits = any(character.isdigit() for character in "".join(cells))
    units = [under.get(key, "").strip("()[]") for key in ("m1", "v1", "v1x")]
    return not has_digits and any([_mass_unit(units[0]), *map(_velocity_unit, units[1:])])


def _columns(headings: list[str], units_row: list[str]) -> _Columns:
    places: dict[str, int] = {}
    units: dict[str, str] = {}
    for place, heading in enumerate(headings):
        key, unit = _key_and_unit(heading)
        if key in places:
            twin = quote(headings[places[key]])
            raise InputError(f"The columns {twin} and {quote(heading)} both give {key}.")
        if key:
            below = "".join(units_row[place : place + 1]).strip("()[]")
            places[key], units[key] = place, unit or read_label(below, "unit")
    velocities = _velocity_keys(places)
    directions = _DIRECTIONS if places.keys() & set(_DIRECTIONS) else ()
    if directions and "v1x" in velocities:
        raise InputError("The sheet has both directions and x and y. Keep one or the other.")
    needs_angle = "v1y" in velocities or bool(directions)
    for key in (*velocities, *directions, "e", *[ANGLE] * needs_angle):
        if key not in places:
            others = [cell.lower() for cell in headings if not _key_and_unit(cell)[0]]
            guess = nearest(key, others, at_least=0.6)
            hint = f" Was {quote(guess)} meant?" if guess else ""
            raise InputError(f"The sheet has no column “{key}”.{hint}")
    angle_units = {key: units.get(key, "").lower() for key in (ANGLE, *directions)}
    for unit in angle_units.values():
        if unit not in _ANGLE_UNITS:
            raise InputError(f"The angle must be in degrees or radians, not {quote(unit)}.")
    in_radians = frozenset(key for key, unit in angle_units.items() if _ANGLE_UNITS[unit])
    mass_unit = _shared_unit({key: units[key].lower() for key in ("m1", "m2")})
    velocity_unit = _shared_unit({key: standard_name(units[key]) for key in velocities})
    width = max(place for place, heading in enumerate(headings) if heading) + 1
    return _Columns(places, width, mass_unit, velocity_unit, in_radians)


def _velocity_keys(places: dict[str, int]) -> tuple[str, ...]:
    components = {"v1x", "v1y", "v2x", "v2y"} & places.keys()
    if components and {"v1", "v2"} & places.keys():
        raise InputError("The sheet has both v1 or v2 and their x and y. Keep one or the other.")
    if not components:
        return "v1", "v2"
    return ("v1x", "v1y", "v2x", "v2y") if components - {"v1x", "v2x"} else ("v1x", "v2x")


def _shared_unit(units: dict[str, str]) -> str:
    given = [(key, unit) for key, unit in units.items() if unit]
    for key, unit in given:
        if unit != given[0][1]:
            raise InputError(
                f"{given[0][0]} is in {given[0][1]}, but {key} is in {unit}. Give them in one unit."
            )
    return given[0][1] if given else ""


def _row(number: int, cells: list[str], columns: _Columns, mark: DecimalMark) -> SheetRow:
    texts = {key: cells[p] if p < len(cells) else "" for key, p in columns.places.items()}
    name = read_label(texts.pop("name", ""), "name")
    try:
        if any(cells[columns.width :]):
            raise InputError(
                "The row has more cells than the header. If its numbers have decimal commas, "
                "put them in quotes, or save the sheet with semicolons."
            )
        mass_unit = _take_units(texts, ("m1", "m2"), columns.mass_unit, _mass_unit)
        velocities = [key for key in texts if key.startswith(("v1", "v2"))]
        unit = _take_units(texts, velocities, columns.velocity_unit, _velocity_unit)
        own_unit = read_label(texts.pop(UNIT, ""), UNIT)
        _shared_unit({"The row": standard_name(own_unit), "its velocity": unit})
        values = _values(texts, columns, mark) | {UNIT: own_unit or unit}
        return SheetRow(number, name, values, mass_unit)
    except InputError as error:
        return SheetRow(number, name, {}, "", str(error))


def _take_units(
    texts: dict[str, str], keys: Sequence[str], of_header: str, known: Callable[[str], str]
) -> str:
    """Move known units out of cells such as “2 kg”, and return the one that they all share."""
    units = {"The header": of_header}
    for key in keys:
        if (match := _NUMBER_AND_UNIT.fullmatch(texts[key][:100])) and known(match[2]):
            texts[key], units[key] = match[1], known(match[2])
    return _shared_unit(units)


def _without_unit(cell: str) -> str:
    return match[1] if (match := _NUMBER_AND_UNIT.fullmatch(cell[:100])) else cell


def _mass_unit(text: str) -> str:
    return text.lower() if text.lower() in _MASS_UNITS else ""


def _velocity_unit(text: str) -> str:
    return standard_name(text) if standard_name(text) in METERS_PER_SECOND else ""


def _values(texts: dict[str, str], columns: _Columns, mark: DecimalMark) -> dict[str, object]:
    angles = {
        key: _in_degrees(text, key in columns.in_radians, mark)
        for key in (ANGLE, *_DIRECTIONS)
        if (text := texts.pop(key, ""))
    }
    numbers = {key: plain_number(text, mark) for key, text in texts.items()}
    values: dict[str, object] = {key: numbers[key] for key in ("m1", "m2", "e")}
    # A sheet of oblique problems can hold head-on ones, with their y cells left empty.
    is_head_on = not (numbers.get("v1y") or numbers.get("v2y"))
    for v in ("v1", "v2"):
        x = numbers.get(v) or numbers.get(f"{v}x", "")
        values[v] = x if is_head_on else [x, numbers[f"{v}y"]]
        if heading := angles.pop(f"direction{v[1]}", ""):
            values[v] = f"{x}@{heading}"
    return values | angles


def _in_degrees(cell: str, is_in_radians: bool, mark: DecimalMark) -> str:
    if is_in_radians:
        return repr(math.degrees(read_number(plain_number(cell, mark), "Angle")))
    return plain_number(cell.removesuffix("°"), mark)
