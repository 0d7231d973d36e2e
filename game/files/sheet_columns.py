"""The columns under one header of a sheet: what each one gives, and in which unit."""

import re
from collections.abc import Iterator, Sequence

from collision_lab.engine import InputError
from collision_lab.engine.unknowns.problem import FORCE, IMPULSE, LOST, MASS_RATIO, TIME
from collision_lab.engine.values import quote

from ..text.units import ANGLE, MASS, SHARE, SPEED, Kind, kind_of, standard_name
from .problem_values import CONTACT, STICK, contact_called
from .reading import nearest
from .sheet_headings import (
    AFTER,
    IMPACT_ANGLE,
    MASS_UNIT,
    RELEASED,
    TYPE,
    UNIT_COLUMNS,
    VELOCITY_UNIT,
    could_change_the_answer,
    could_settle_an_unknown,
    is_remark,
    read_heading,
    unit_under,
)
from .sheet_numbers import NumberCell, unwrapped

TEXTS = ("name", VELOCITY_UNIT, MASS_UNIT, CONTACT, TYPE, *UNIT_COLUMNS.values())
HOW_TO_KEEP = (
    "Give it a heading that is read, such as “v1” or “v1 (after)”, or remove it. If it is only "
    "a remark, begin its heading with “note”."
)

_USUAL_UNITS = {LOST: "J", RELEASED: "J", IMPULSE: "N·s", FORCE: "N", TIME: "s"}
_ONLY_IN_A_KEY = ("approaching", "error", "solution", MASS_RATIO)
_TELLING_CELL = re.compile(
    r"(to the )?(left|right|up|down|(north|south)?[- ]?(east|west)|north|south)(wards?)?|[-+−]",
    re.IGNORECASE,
)


class Columns:
    """Raises `InputError` if they cannot give a problem."""

    def __init__(self, headings: list[str], units_row: list[str]) -> None:
        self.headings = headings
        self.places: dict[str, int] = {}
        self.units: dict[str, str] = {}
        self.shared: list[str] = []  # the keys of columns that name no body
        self.width = max(place for place, heading in enumerate(headings) if heading) + 1
        self.is_answer_key = {"approaching", "error"} <= {*headings}
        for place, key in self._keys():
            heading = read_heading(headings[place])
            below = unit_under(cell_at(units_row, place))
            if key in _USUAL_UNITS and not _fits(heading.unit or below, key):
                continue  # such as an energy in percent
            if key in self.places:
                twin = self.heading_of(key)
                raise InputError(
                    f"The columns {twin} and {quote(headings[place])} both give {key}."
                )
            self.places[key] = place
            self.units[key] = self._unit_of(key, heading.unit, below)
            if heading.is_shared:
                self.shared.append(key)
        for body in "12":
            if f"v{body}" in self.places and {f"v{body}x", f"v{body}y"} & self.places.keys():
                raise InputError(
                    "The sheet has both v1 or v2 and their x and y. Keep one or the other."
                )
        self._others = [
            place
            for place in range(self.width)
            if place not in self.places.values()
            and not (self.is_answer_key and headings[place] in _ONLY_IN_A_KEY)
        ]
        self.doubtful = [p for p in self._others if could_settle_an_unknown(headings[p])]

    def heading_of(self, key: str) -> str:
        return str(quote(self.headings[self.places[key]]))

    def numbers_under(self, rows: Sequence[list[str]], are_small: bool) -> list[str]:
        """The typed cells of the values that never run into thousands, or of the others."""
        kinds = {place: kind_of_key(key) for key, place in self.places.items()}
        places = [p for p, kind in kinds.items() if kind and (kind in (SHARE, ANGLE)) == are_small]
        cells = (cell_at(cells, place) for cells in rows for place in places)
        return [cell for cell in cells if not isinstance(cell, NumberCell)]

    def unread(self, rows: Sequence[list[str]]) -> list[str]:
        """The headings of the other columns. One that could change an answer is refused."""
        for place in self._others:
            heading, cells = self.headings[place], {cell_at(row, place) for row in rows} - {""}
            unread = f"The column {quote(heading) if heading else place + 1} is not read"
            if cells and could_change_the_answer(heading):
                meant = nearest(heading, {IMPACT_ANGLE, *_USUAL_UNITS} - {*self.places}, 0.8)
                advice = f"Was “{meant}” meant?" if meant else HOW_TO_KEEP
                raise InputError(f"{unread}, and it could change the answers. {advice}")
            if cells and not is_remark(heading) and _qualify_values(cells):
                raise InputError(
                    f"{unread}, and its {quote(min(cells))} could change the answers. Put units, "
                    "signs and directions with the values themselves, and remove that column. "
                    "Sticking goes under “contact”."
                )
        return [self.headings[place] for place in self._others if self.headings[place]]

    def _keys(self) -> Iterator[tuple[int, str]]:
        """Some headings take their meaning from the others."""
        read = [*map(read_heading, self.headings[: self.width])]
        keys = {heading.key for heading in read}
        has_u = any(heading.letter == "u" for heading in read)
        for place, (key, _, letter, is_shared) in enumerate(read):
            name = self.headings[place].lower()
            if has_u and letter not in ("", "u"):
                key += AFTER
            elif is_shared and not key.endswith(AFTER):
                continue
            elif key in ("speed1", "speed2") and f"v{key[-1]}x" not in keys:
                key = f"v{key[-1]}"  # with no x beside it, it may have a sign
            elif (
                FORCE in keys
                and TIME not in keys
                and re.match(r"(t|time|duration)\b(?! \w{3})", name)
            ):
                key = TIME
            if key:
                yield place, key

    def _unit_of(self, key: str, in_heading: str, below: str) -> str:
        heading, kind = self.heading_of(key), kind_of_key(key)
        unit = _standard(in_heading or below, key)
        if not (unit and kind) or (kind is SHARE and kind_of(unit) is None):
            return ""
        if kind is ANGLE and kind_of(unit) is not ANGLE:
            raise InputError(f"The angle must be in degrees or radians, not {quote(unit)}.")
        if kind_of(unit) not in (kind, None):
            wanted = f"is not a unit of {kind.name}" if kind.name else "e cannot be in"
            raise InputError(f"The column {heading} is in {unit}, which {wanted}.")
        if below and _standard(below, key) != unit:
            raise InputError(f"The column {heading} has {quote(below)} under it. Keep one unit.")
        return unit


def is_row_of_units(cells: list[str], headings: list[str]) -> bool:
    pairs = zip(headings, cells, strict=False)
    below = [cell for name, cell in pairs if kind_of_key(read_heading(name).key)]
    if any(re.match(r"[-+.,]*\d", unwrapped(unit_under(cell))) for cell in below):
        return False
    units = [*map(unit_under, below)]
    if not any(units):  # dashes alone, as under a Markdown table's header
        return "1" not in below and any(cell.startswith(("-", "–", "—")) for cell in below)
    return any(unit and kind_of(unit) for unit in units)


def cell_at(cells: list[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""


def kind_of_key(key: str) -> Kind | None:
    if key in ("", *TEXTS):
        return None
    if key in _USUAL_UNITS:
        return kind_of(_USUAL_UNITS[key])
    return {"m": MASS, "v": SPEED, "s": SPEED, "e": SHARE}.get(key[0], ANGLE)


def _standard(unit: str, key: str) -> str:
    name = standard_name(unit)
    return "lbf" if (key, name) == (FORCE, "lb") else name


def _fits(unit: str, key: str) -> bool:
    return not unit or kind_of(_standard(unit, key)) is kind_of_key(key)


def _qualify_values(cells: set[str]) -> bool:
    """Whether a column's cells are all units, signs, directions or words for sticking."""
    return cells != {"-"} and all(
        kind_of(cell) in (MASS, SPEED, ANGLE)
        or _TELLING_CELL.fullmatch(cell)
        or contact_called(cell) == STICK
        for cell in cells
    )
