"""The problem that one row of a sheet gives, under the keys of JSON."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from collision_lab.engine import InputError
from collision_lab.engine.unknowns import problem as keys
from collision_lab.engine.unknowns.problem import FORCE, IMPULSE, LOST, M2, MASSES, TIME, E, X, Y
from collision_lab.engine.values import quote

from ..text.numbers import unit_in
from ..text.units import MASS, SPEED, Kind, kind_of, standard_name
from ..text.velocities import ALONE, speed_unit_in, velocity_parts
from .problem_values import BLANK_Y, CONTACT, STICK, contact_called, is_unknown, is_wall
from .reading import read_label
from .sheet_columns import HOW_TO_KEEP, TEXTS, Columns, cell_at, kind_of_key
from .sheet_headings import (
    AFTER,
    IMPACT_ANGLE,
    MASS_UNIT,
    RELEASED,
    TYPE,
    UNIT_COLUMNS,
    VELOCITY_UNIT,
)
from .sheet_numbers import DateCell, NumberCell

_ZERO = re.compile(r"[-+]?0*[.,]?0*")
_NEEDS_NO_UNIT = re.compile(rf"{_ZERO.pattern}|\?(\s*@.*)?|(?i:wall)")
_BLANK = frozenset(("", "-", "n/a", "N/A"))
_SINGLE_VALUES = (*MASSES, E, IMPACT_ANGLE, LOST, IMPULSE, FORCE, TIME)
# Each velocity's columns: the whole of it, x, y, speed and direction.
COLUMNS_OF = {
    f"v{n}{end}": (
        f"v{n}{end}",
        f"v{n}x{end}",
        f"v{n}y{end}",
        f"speed{n}{end}",
        f"direction{n}{end}",
    )
    for end in ("", AFTER)
    for n in "12"
}
_EACH_Y = [columns[2] for columns in COLUMNS_OF.values()]


class SheetRow(NamedTuple):
    """A problem's values under the keys of JSON, or why they could not be gathered."""

    number: int
    name: str
    values: dict[str, object]
    afterward: Mapping[str, str] = {}  # a forward problem's own results, by the columns' keys
    error: str = ""
    is_answer: bool = False  # from an answer key
    sheet: str = ""  # its name in a workbook


class RowReader:
    """`plain` settles the marks in a cell's numbers."""

    def __init__(self, columns: Columns, plain: Callable[[str], str]) -> None:
        self._columns, self._plain = columns, plain
        places = columns.places.items()
        self._texts = [(key, place) for key, place in places if key in TEXTS]
        self._numbers = [(key, place) for key, place in places if key not in TEXTS]
        self._masses = [key for key in MASSES if key in columns.places]
        self._speeds = [key for key, _ in self._numbers if kind_of_key(key) is SPEED]
        self._speeds_before = [key for key in self._speeds if not key.endswith(AFTER)]
        self._velocities = [v for v, its in COLUMNS_OF.items() if columns.places.keys() & {*its}]

    def row(self, number: int, cells: list[str]) -> SheetRow:
        labels = {key: read_label(cell_at(cells, place), key) for key, place in self._texts}
        name, is_answer = labels.get("name", ""), self._columns.is_answer_key
        try:
            values, afterward = self._values(cells, labels)
        except InputError as error:
            return SheetRow(number, name, {}, error=str(error))
        return SheetRow(number, name, values, afterward, is_answer=is_answer)

    def _values(
        self, cells: list[str], labels: dict[str, str]
    ) -> tuple[dict[str, object], dict[str, str]]:
        columns, texts = self._columns, self._filled(cells)
        contact = self._contact(labels, texts)
        is_forward = _is_forward(texts) and not (contact and contact_called(contact) == STICK)
        self._check_that_all_is_read(cells, texts, contact, is_forward)

        # The velocities after have no say in a forward problem's unit, since they are only checked.
        speeds = self._speeds_before if is_forward else self._speeds
        mass_unit = self._share_unit(texts, self._masses, labels.get(MASS_UNIT, ""), MASS)
        unit = self._share_unit(texts, speeds, labels.get(VELOCITY_UNIT, ""), SPEED)
        for key in texts.keys() - {*MASSES, *speeds}:
            own = "" if columns.is_answer_key else labels.get(UNIT_COLUMNS.get(key, ""), "")
            its_unit = own or columns.units[key]
            text = texts[key]
            if its_unit and not (speed_unit_in(text) or is_unknown(text) or contact_called(text)):
                texts[key] += f" {its_unit}"
        if not (is_forward or columns.is_answer_key):
            _check_bare_values(texts, mass_unit, unit)

        values: dict[str, object] = {key: texts[key] for key in _SINGLE_VALUES if key in texts}
        values |= {MASS_UNIT: mass_unit, VELOCITY_UNIT: unit, CONTACT: contact}
        if not is_unknown(released := texts.get(RELEASED, "")):
            if not is_unknown(values.get(LOST)):
                raise InputError("The row has an energy lost and one released. Keep one.")
            values[LOST] = released[1:] if released[0] == "-" else f"-{released.lstrip('+')}"
        for name in self._velocities:
            values[name] = self._velocity(name, texts)
        after = (key for key in texts if key.endswith(AFTER) and not is_unknown(texts[key]))
        return values, {key: texts[key] for key in after} if is_forward else {}

    def _filled(self, cells: list[str]) -> dict[str, str]:
        """The cells of the values, without the blank ones."""
        columns, texts = self._columns, {}
        if any(cells[columns.width :]):
            raise InputError(
                "The row has more cells than the header. If its numbers have decimal commas, "
                "put them in quotes, or save the sheet with semicolons."
            )
        for key, place in self._numbers:
            cell = cell_at(cells, place)
            if isinstance(cell, DateCell):
                raise InputError(
                    f"The spreadsheet has made a date or a time of the value under "
                    f"{columns.heading_of(key)}: {cell}. Format the cell as a number, and type it "
                    "again. A fraction is typed as =1/2."
                )
            if isinstance(cell, NumberCell):
                if columns.units[key] == "%" and 0 < float(cell) <= 1:
                    raise InputError(
                        f"Under {columns.heading_of(key)}, a workbook’s {cell} could be {cell}% "
                        f"or {float(cell):.0%}. Take the % out of the heading."
                    )
                texts[key] = str(cell)
            elif (text := self._plain(cell)) not in _BLANK:
                texts[key] = text
        if columns.is_answer_key and not texts:
            raise InputError(cell_at(cells, columns.headings.index("error")) or "It is empty.")
        if columns.is_answer_key and all(_ZERO.fullmatch(texts.get(y, "?")) for y in _EACH_Y):
            return {key: text for key, text in texts.items() if key not in _EACH_Y}  # on the track
        return texts

    def _contact(self, labels: dict[str, str], texts: dict[str, str]) -> str:
        contact, kind = (labels.get(key, "") for key in (CONTACT, TYPE))
        if contact not in _BLANK:
            if contact_called(kind) == STICK != contact_called(contact):
                raise InputError(f"The row’s contact is {quote(contact)}, but it is {quote(kind)}.")
            return contact
        # Beside an e, a type that is no word for a collision is the author's own.
        is_a_remark = kind in _BLANK or (E in texts and contact_called(kind) is None)
        return "" if is_a_remark else kind

    def _check_that_all_is_read(
        self, cells: list[str], texts: dict[str, str], contact: str, is_forward: bool
    ) -> None:
        columns = self._columns
        for place in () if is_forward else columns.doubtful:
            if (cell := cell_at(cells, place)) not in _BLANK and not is_unknown(cell):
                raise InputError(
                    f"The column {quote(columns.headings[place])} is not read, and it could "
                    f"change the answer. {HOW_TO_KEEP}"
                )
        for key in columns.shared:
            e = texts.get(E, "")
            is_one_body = is_wall(texts.get(M2)) or STICK in map(contact_called, (contact, e))
            if not (is_unknown(texts.get(key)) or is_one_body or _ZERO.fullmatch(e or "?")):
                raise InputError(
                    f"The column {columns.heading_of(key)} names no body. Add 1 or 2 to it, or "
                    "if they move on together, add a column “contact” that says “stick”."
                )

    def _share_unit(self, texts: dict[str, str], keys: Sequence[str], own: str, kind: Kind) -> str:
        """The unit of the answers: the row's `own`, or the one that the values agree on.

        Where they do not agree, each text is given its unit, so that it is converted.
        """
        if own and kind_of(own) not in (kind, None):
            raise InputError(f"The row is in {own}, which is not a unit of {kind.name}.")
        headed, unit_of = self._columns.units, speed_unit_in if kind is SPEED else unit_in
        in_cells = {key: unit for key in keys if (unit := unit_of(texts.get(key, "")))}
        named = {key: unit for key in keys if (unit := in_cells.get(key) or headed[key])}
        for key in named:
            if own and headed[key] not in ("", standard_name(own)):
                raise InputError(f"The row is in {own}, but its {key} is in {headed[key]}.")
        if own or not named:
            return own
        first, unit = next(iter(named.items()))
        # A heading that names kg or m/s says only what a bare value means anyway.
        is_usual = not in_cells and {*named.values()} == {next(iter(kind.sizes))}
        for key in keys:
            if not (key in named or is_usual or _NEEDS_NO_UNIT.fullmatch(texts.get(key, ""))):
                raise InputError(
                    f"{first} is in {unit}, but {key}, {quote(texts[key])}, has no unit. "
                    "Give each of them a unit, or neither."
                )
        if len({*named.values()}) == 1:
            return unit if kind_of(unit) in (kind, None) else ""
        for key in named:
            if kind_of(named[key]) is None:
                raise InputError(f"{key} is in {quote(named[key])}, which cannot be converted.")
            if key in texts and key not in in_cells and not is_wall(texts[key]):
                texts[key] += f" {named[key]}"
        return ""

    def _velocity(self, name: str, texts: dict[str, str]) -> object:
        """Its one cell, or its parts in a dict."""
        whole, x, y, speed, direction = map(texts.get, COLUMNS_OF[name])
        has_y = COLUMNS_OF[name][2] in self._columns.places
        if (alone := whole or x) and not (y or speed or direction or (whole and x)):
            if whole or not has_y or ALONE not in velocity_parts(alone, name):
                return alone
        elif whole and speed:
            x, has_y = x or whole, True
        parts: dict[str, object] = {
            X: x,
            Y: y,
            keys.SPEED: speed or whole,
            keys.DIRECTION: direction,
        }
        if has_y and not y and not is_unknown(x):
            parts[Y] = BLANK_Y
        return {axis: text for axis, text in parts.items() if text}


def _is_forward(texts: Mapping[str, str]) -> bool:
    """Whether it gives the masses, the velocities before, e and any angle that they need."""
    if IMPACT_ANGLE not in texts and texts.keys() & {"v1y", "v2y", "direction1", "direction2"}:
        return False
    for key, text in texts.items():
        if "?" in text and not key.endswith(AFTER) and key not in (LOST, IMPULSE, FORCE, TIME):
            return False
    has_velocities = all(v in texts or f"{v}x" in texts for v in ("v1", "v2"))
    has_masses = all(mass in texts for mass in MASSES) and not is_wall(texts[M2])
    return has_velocities and has_masses and E in texts


def _check_bare_values(texts: Mapping[str, str], mass_unit: str, unit: str) -> None:
    """Beside grams or km/h, a bare energy could be in joules or in the units that follow."""
    others = {standard_name(name) for name in (mass_unit, unit)} - {"", "kg", "m/s"}
    for key in (LOST, RELEASED, IMPULSE, FORCE) if others else ():
        text = texts.get(key, "")
        if text[-1:].isdigit() and not (unit_in(text) or _NEEDS_NO_UNIT.fullmatch(text)):
            raise InputError(
                f"The row is in {' and '.join(sorted(others))}, but {key}, {quote(text)}, has no "
                "unit. Give it one, in its cell or its heading."
            )
