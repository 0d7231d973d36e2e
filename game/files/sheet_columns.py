"""The columns under one header of a sheet, and the problem that each row gives by them."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from collision_lab.engine import InputError
from collision_lab.engine.values import quote

from ..text.numbers import unit_in
from ..text.units import ANGLE, MASS, SHARE, SPEED, Kind, kind_of, standard_name
from ..text.velocities import speed_unit_in
from .reading import nearest, read_label
from .sheet_headings import (
    AFTER,
    IMPACT_ANGLE,
    MASS_UNIT,
    VELOCITY_UNIT,
    could_change_the_answer,
    is_remark,
    read_heading,
    unit_under,
)
from .sheet_numbers import unwrapped

_DIRECTIONS = ("direction1", "direction2")
_TEXTS = ("name", VELOCITY_UNIT, MASS_UNIT)
_ZERO = re.compile(r"[-+]?0*[.,]?0*")
_TELLING_CELL = re.compile(
    r"(to the )?(left|right|up|down|(north|south)?[- ]?(east|west)|north|south)(wards?)?"
    r"|(stick|stuck|lock|couple)\w*( together)?|[-+−]",
    re.IGNORECASE,
)
_NOT_GIVEN = ("", "?", "-")


class SheetRow(NamedTuple):
    """A problem's values under the keys of JSON, or why they could not be gathered."""

    number: int
    name: str
    values: dict[str, object]
    afterward: dict[str, str]  # what the row says came of the impact, by the columns' keys
    error: str = ""


class Columns:
    """Raises `InputError` if they cannot give a problem."""

    def __init__(self, headings: list[str], units_row: list[str]) -> None:
        self.headings = headings
        self.places: dict[str, int] = {}
        self._units: dict[str, str] = {}
        self._width = max(place for place, heading in enumerate(headings) if heading) + 1
        read = [*map(read_heading, headings[: self._width])]
        has_u = any(heading.letter == "u" for heading in read)
        for place, (key, unit, letter) in enumerate(read):
            if has_u and letter not in ("", "u"):
                key = key.replace("v", letter) + AFTER if len(key) == 2 else key + AFTER
            if key in self.places:
                twin = quote(headings[self.places[key]])
                raise InputError(
                    f"The columns {twin} and {quote(headings[place])} both give {key}."
                )
            if key:
                self.places[key] = place
                self._units[key] = self._unit_of(key, unit, unit_under(_cell(units_row, place)))
        self._velocities = self._velocity_keys()
        self._check_that_none_is_missing()

    def cells_under(self, rows: Sequence[list[str]], kinds: Sequence[Kind]) -> list[str]:
        places = [place for key, place in self.places.items() if _kind_of_key(key) in kinds]
        return [_cell(cells, place) for cells in rows for place in places]

    def unread(self, rows: Sequence[list[str]]) -> list[str]:
        """The headings of the other columns. One that could change an answer is refused."""
        places = [place for place in range(self._width) if place not in self.places.values()]
        for place in places:
            heading, cells = self.headings[place], {_cell(row, place) for row in rows} - {""}
            unread = f"The column {quote(heading) if heading else place + 1} is not read"
            if cells and could_change_the_answer(heading):
                raise InputError(
                    f"{unread}, and it could change the answers. Give it a heading that is read, "
                    "or remove it. If it is only a remark, begin its heading with “note”."
                )
            if cells and not is_remark(heading) and _qualify_values(cells):
                raise InputError(
                    f"{unread}, and its {quote(min(cells))} could change the answers. Put units, "
                    "signs and directions with the values themselves, and remove that column."
                )
        return [self.headings[place] for place in places if self.headings[place]]

    def row(self, number: int, cells: list[str], plain: Callable[[str], str]) -> SheetRow:
        """`plain` settles the marks in a cell's numbers."""
        texts = {key: _cell(cells, place) for key, place in self.places.items()}
        name, unit, mass_unit = (read_label(texts.pop(key, ""), key) for key in _TEXTS)
        try:
            if any(cells[self._width :]):
                raise InputError(
                    "The row has more cells than the header. If its numbers have decimal commas, "
                    "put them in quotes, or save the sheet with semicolons."
                )
            texts = {key: plain(text) for key, text in texts.items()}
            units = {
                MASS_UNIT: self._share_unit(texts, ("m1", "m2"), mass_unit, MASS),
                VELOCITY_UNIT: self._share_unit(texts, self._velocities, unit, SPEED),
            }
        except InputError as error:
            return SheetRow(number, name, {}, {}, str(error))
        for key in texts.keys() - {"m1", "m2", *self._velocities}:
            if texts[key] in _NOT_GIVEN and key != "e":
                del texts[key]
            elif self._units[key] and texts[key] and not speed_unit_in(texts[key]):
                texts[key] += f" {self._units[key]}"
        afterward = {key: text for key, text in texts.items() if key.endswith(AFTER)}
        return SheetRow(number, name, _values(texts) | units, afterward)

    def _unit_of(self, key: str, in_heading: str, below: str) -> str:
        heading, kind = quote(self.headings[self.places[key]]), _kind_of_key(key)
        unit = standard_name(in_heading or below)
        if not (unit and kind) or (kind is SHARE and kind_of(unit) is None):
            return ""
        if kind is ANGLE and kind_of(unit) is not ANGLE:
            raise InputError(f"The angle must be in degrees or radians, not {quote(unit)}.")
        if kind_of(unit) not in (kind, None):
            wanted = f"is not a unit of {kind.name}" if kind.name else "e cannot be in"
            raise InputError(f"The column {heading} is in {unit}, which {wanted}.")
        if below and standard_name(below) != unit:
            raise InputError(f"The column {heading} has {quote(below)} under it. Keep one unit.")
        return unit

    def _velocity_keys(self) -> tuple[str, ...]:
        components = {"v1x", "v1y", "v2x", "v2y"} & self.places.keys()
        if components and {"v1", "v2"} & self.places.keys():
            raise InputError(
                "The sheet has both v1 or v2 and their x and y. Keep one or the other."
            )
        if not components:
            return "v1", "v2"
        return ("v1x", "v1y", "v2x", "v2y") if components - {"v1x", "v2x"} else ("v1x", "v2x")

    def _check_that_none_is_missing(self) -> None:
        directions = _DIRECTIONS if self.places.keys() & set(_DIRECTIONS) else ()
        if directions and "v1x" in self._velocities:
            raise InputError("The sheet has both directions and x and y. Keep one or the other.")
        angle = [IMPACT_ANGLE] if "v1y" in self._velocities or directions else []
        for key in (*self._velocities, *directions, "e", *angle):
            if key not in self.places:
                others = [cell.lower() for cell in self.headings if not read_heading(cell).key]
                guess = nearest(key, others, at_least=0.6)
                hint = f" Was {quote(guess)} meant?" if guess else ""
                raise InputError(f"The sheet has no column “{key}”.{hint}")

    def _share_unit(self, texts: dict[str, str], keys: Sequence[str], own: str, kind: Kind) -> str:
        """The unit of the answers: the row's `own`, or the one that the values agree on.

        Where they do not agree, each text is given its unit, so that it is converted.
        """
        if own and kind_of(own) not in (kind, None):
            raise InputError(f"The row is in {own}, which is not a unit of {kind.name}.")
        in_cells = {key: (speed_unit_in if kind is SPEED else unit_in)(texts[key]) for key in keys}
        units = {key: in_cells[key] or self._units[key] for key in keys}
        named = {key: unit for key, unit in units.items() if unit}
        for key in named:
            if own and self._units[key] not in ("", standard_name(own)):
                raise InputError(f"The row is in {own}, but its {key} is in {self._units[key]}.")
        if own or not named:
            return own
        first, unit = next(iter(named.items()))
        # A heading that names kg or m/s says only what a bare value means anyway.
        is_usual = not any(in_cells.values()) and {*named.values()} == {next(iter(kind.sizes))}
        for key in keys:
            if not (key in named or is_usual or _ZERO.fullmatch(texts[key])):
                raise InputError(
                    f"{first} is in {unit}, but {key}, {quote(texts[key])}, has no unit. "
                    "Give each of them a unit, or neither."
                )
        if len({*named.values()}) == 1:
            return unit if kind_of(unit) in (kind, None) else ""
        for key in named:
            if kind_of(named[key]) is None:
                raise InputError(f"{key} is in {quote(named[key])}, which cannot be converted.")
            if texts[key] and not in_cells[key]:
                texts[key] += f" {named[key]}"
        return ""


def is_row_of_units(cells: list[str], headings: list[str]) -> bool:
    pairs = zip(headings, cells, strict=False)
    below = [cell for name, cell in pairs if _kind_of_key(read_heading(name).key)]
    units = [*map(unit_under, below)]
    if not any(units):  # dashes alone, as under a Markdown table's header
        return any(cell.startswith(("-", "–", "—")) for cell in below)
    has_values = any(re.match(r"[-+.,]*\d", unwrapped(unit)) for unit in units)
    return not has_values and any(unit and kind_of(unit) for unit in units)


def _cell(cells: list[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""


def _kind_of_key(key: str) -> Kind | None:
    if key in ("", *_TEXTS):
        return None
    return {"m": MASS, "v": SPEED, "s": SPEED, "e": SHARE}.get(key[0], ANGLE)


def _qualify_values(cells: set[str]) -> bool:
    """Whether a column's cells are all units, signs, directions or words for sticking."""
    return cells != {"-"} and all(
        kind_of(cell) in (MASS, SPEED, ANGLE) or _TELLING_CELL.fullmatch(cell) for cell in cells
    )


def _values(texts: dict[str, str]) -> dict[str, object]:
    values: dict[str, object] = {k: texts[k] for k in ("m1", "m2", "e", IMPACT_ANGLE) if k in texts}
    # A sheet of oblique problems can hold head-on ones, with their y cells left empty.
    is_head_on = not (texts.get("v1y") or texts.get("v2y"))
    for v in ("v1", "v2"):
        x = texts.get(v) or texts.get(f"{v}x", "")
        values[v] = x if is_head_on else [x, texts[f"{v}y"] or "0"]
        if direction := texts.get(f"direction{v[1]}"):
            values[v] = f"{x}@{direction}"
    return values
