"""The output of `solve`, as text, JSON or CSV."""

import json
import re
from argparse import Namespace
from collections.abc import Iterator, Sequence
from math import hypot
from typing import NamedTuple

from collision_lab.engine import Impact
from collision_lab.engine.solver import MODEL

from ..files.writing import Cell
from ..readings.sums import pair
from ..readings.units import energy_unit, impulse_unit, in_customary_units
from ..readings.working import final_velocities, is_along_x, sliding_note, working
from ..text.figures import direction, rounded
from .console import csv_writer

_COLUMNS = (
    *("name", "m1", "m2", "v1x", "v1y", "v2x", "v2y", "impact_angle_deg", "e", "velocity_unit"),
    *("v1x_prime", "v1y_prime", "v2x_prime", "v2y_prime"),
    *("speed1_prime", "direction1_prime_deg", "speed2_prime", "direction2_prime_deg"),
    *("approaching", "impulse", "kinetic_energy_lost", "error"),
)
_UNIT_COLUMNS = ("mass_unit", "impulse_unit", "energy_unit")


class Answer(NamedTuple):
    name: str
    given: Impact
    given_unit: str
    result: Impact
    result_unit: str
    factor: float
    mass_unit: str
    is_polar: bool
    differences: list[str] | None  # None where nothing was expected

    @property
    def working(self) -> list[str]:
        """Only when it is asked for, since it takes ten times as long as the answer."""
        lines = [*map(str, working(self.given, self.given_unit, self.mass_unit, self.is_polar))]
        factor = rounded(self.factor)
        conversion = f"Convert the velocities: 1 {self.given_unit} = {factor} {self.result_unit}."
        return lines if self.factor == 1 else [*lines, conversion]


class Refusal(NamedTuple):
    """Holds a bad problem's place in a list, so that the other answers keep theirs."""

    name: str
    error: str


def print_answers(answers: Sequence[Answer | Refusal], is_list: bool, options: Namespace) -> None:
    if options.format == "json":
        objects = [_as_json(answer) for answer in answers]
        print(json.dumps(objects if is_list else objects[0], indent=2))
    elif options.format == "csv":
        write = csv_writer(options.decimal_comma)
        for row in answer_key(answers):
            write(row)
    else:
        for number, answer in enumerate(answers, 1):
            if title := answer.name or (f"Problem {number}" if is_list else ""):
                if number > 1:
                    print()
                print(f"{title}\n{'=' * len(title)}")
            print("\n".join(_as_text(answer)))


def answer_key(answers: Sequence[Answer | Refusal]) -> Iterator[Sequence[Cell]]:
    """If the masses have a unit, three more columns have the units that follow."""
    has_units = any(isinstance(answer, Answer) and answer.mass_unit for answer in answers)
    yield (*_COLUMNS, *_UNIT_COLUMNS) if has_units else _COLUMNS
    for answer in answers:
        yield (*_as_row(answer), *(_units(answer) if has_units else ()))


def is_key_header(line: bytes) -> bool:
    """A key that has gained a column, such as marks, is somebody's own work."""
    cells = tuple(re.split("[,;]", line.decode("utf-8-sig", "replace").strip().replace('"', "")))
    return cells in (_COLUMNS, (*_COLUMNS, *_UNIT_COLUMNS))


def _units(answer: Answer | Refusal) -> tuple[str, str, str]:
    if isinstance(answer, Refusal):
        return "", "", ""
    units = answer.result_unit, answer.mass_unit
    return answer.mass_unit, str(impulse_unit(*units)), str(energy_unit(*units))


def _as_json(answer: Answer | Refusal) -> dict[str, object]:
    fields: dict[str, object] = {"name": answer.name} if answer.name else {}
    if isinstance(answer, Refusal):
        return fields | {"error": answer.error}
    fields |= {
        "v1_prime": answer.result.v1_prime,
        "v2_prime": answer.result.v2_prime,
        "velocity_unit": answer.result_unit,
        "approaching": answer.result.approaching,
        "impulse": answer.result.impulse,
        "kinetic_energy_lost": answer.result.kinetic_energy_lost,
        "working": answer.working,
        "model": str(MODEL),
    }
    if answer.mass_unit:
        fields["mass_unit"] = answer.mass_unit
    if answer.differences is not None:
        fields["matches_expected"] = not answer.differences
    return fields


def _as_row(answer: Answer | Refusal) -> Sequence[Cell]:
    if isinstance(answer, Refusal):
        return (answer.name, *[""] * (len(_COLUMNS) - 2), answer.error)
    result = answer.result
    return (
        *(answer.name, result.m1, result.m2, *result.v1, *result.v2),
        # Twelve decimals give back the angle as it was typed.
        *(round(direction(result.normal), 12), result.e, answer.result_unit),
        *(*result.v1_prime, *result.v2_prime),
        *(
            part
            for v in final_velocities(result)
            for part in (hypot(*v), direction(v) if any(v) else "")
        ),
        str(result.approaching).lower(),
        *(result.impulse, result.kinetic_energy_lost, ""),
    )


def _as_text(answer: Answer | Refusal) -> list[str]:
    if isinstance(answer, Refusal):
        return [f"Not solved. {answer.error}"]
    given, result, unit = answer.given, answer.result, answer.result_unit
    masses = [f"{rounded(mass)} {answer.mass_unit}".strip() for mass in (given.m1, given.m2)]
    lines = [
        "Given",
        f"  m₁ = {masses[0]}, v₁ = {pair(given.v1)} {answer.given_unit}",
        f"  m₂ = {masses[1]}, v₂ = {pair(given.v2)} {answer.given_unit}",
        f"  e = {rounded(given.e)}",
        f"  Model: {MODEL}",
        "",
        "Working",
        *(f"  {line}" for line in answer.working),
        "",
        "Result",
    ]
    if not result.approaching:
        axis = "" if is_along_x(given) else " along n"
        lines.append(f"  No impact: the balls do not approach{axis}.")
    for name, velocity in zip(("v₁′", "v₂′"), final_velocities(result), strict=True):
        speed = hypot(*velocity)
        motion = f"speed {rounded(speed)} {unit}, at {rounded(direction(velocity))}° from +x"
        lines.append(f"  {name} = {pair(velocity)} {unit}: {motion if speed else 'at rest'}")
    if note := sliding_note(result):
        lines.append(f"  {note}")
    impulse = f"{rounded(result.impulse)} {impulse_unit(unit, answer.mass_unit)}"
    lost = f"{rounded(result.kinetic_energy_lost)} {energy_unit(unit, answer.mass_unit)}"
    usual = in_customary_units(result, unit, answer.mass_unit)
    lines.append(" = ".join(filter(None, (f"  Impulse: {impulse}", usual[0]))))
    lines.append(" = ".join(filter(None, (f"  Kinetic energy lost: {lost}", usual[1]))))
    if answer.differences is not None:
        verdict = "differs from" if answer.differences else "matches"
        lines.append(f"  This {verdict} the expected outputs.")
    return lines
