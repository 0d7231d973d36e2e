"""The output of `solve` as a sheet, which reads back as the same problems."""

import re
from collections.abc import Iterator, Sequence
from math import hypot

from collision_lab.engine import Impact
from collision_lab.engine.unknowns.problem import (
    ANGLE,
    DIRECTION,
    FORCE,
    IMPULSE,
    LOST,
    M1,
    M2,
    MASS_RATIO,
    SPEED,
    TIME,
    V1,
    V2,
    VELOCITIES,
    E,
    Problem,
    X,
    Y,
    part,
    velocity_in,
)

from ..files.problem_values import CONTACT, STICK, WALL
from ..files.sheet_rows import COLUMNS_OF
from ..files.writing import Cell
from ..readings.units import energy_unit, impulse_unit
from ..readings.working import final_velocities
from ..text.figures import direction
from .answers import Answer, Refusal, Values

_COLUMNS = (
    *("name", "m1", "m2", "v1x", "v1y", "v2x", "v2y", "impact_angle_deg", "e", "velocity_unit"),
    *("v1x_prime", "v1y_prime", "v2x_prime", "v2y_prime"),
    *("speed1_prime", "direction1_prime_deg", "speed2_prime", "direction2_prime_deg"),
    *("approaching", "impulse", "kinetic_energy_lost", "error"),
)
# Each of these is there only if some row needs it.
_OPTIONAL = (
    *("mass_unit", "impulse_unit", "energy_unit", "solution", CONTACT, FORCE, "force_unit", TIME),
    *(MASS_RATIO, "speed1", "direction1_deg", "speed2", "direction2_deg"),
)

Row = dict[str, Cell]


def answer_key(answers: Sequence[Answer | Refusal]) -> Iterator[Sequence[Cell]]:
    """A row for each solution. A forward problem has one, even if there is no impact."""
    has_units = any(isinstance(answer, Answer) and answer.units.mass for answer in answers)
    rows = [row for answer in answers for row in _rows(answer, has_units)]
    used = set[str]().union(*rows)
    columns = (*_COLUMNS, *(column for column in _OPTIONAL if column in used))
    yield columns
    for row in rows:
        yield [row.get(column, "") for column in columns]


def is_key_header(line: bytes) -> bool:
    """A key that has gained a column, such as marks, is somebody's own work."""
    cells = tuple(re.split("[,;]", line.decode("utf-8-sig", "replace").strip().replace('"', "")))
    return cells == (*_COLUMNS, *(column for column in _OPTIONAL if column in cells))


def _rows(answer: Answer | Refusal, has_units: bool) -> list[Row]:
    if isinstance(answer, Refusal):
        return [{"name": answer.name, "error": answer.error}]
    if answer.impact:
        rows = [_of_impact(answer.impact)]
        for values in answer.solutions if answer.impact.approaching else ():
            rows[0] |= {key: values[key] for key in (FORCE, TIME) if key in values}
    else:
        rows = [_of_solution(answer.outcome.problem, values) for values in answer.solutions]
    units = answer.result_units
    for number, row in enumerate(rows, 1):
        row |= {"name": answer.name, "velocity_unit": units.speed}
        if len(rows) > 1:
            row["solution"] = number
        if has_units:
            row["mass_unit"] = units.mass
            row["impulse_unit"] = str(impulse_unit(*units))
            row["energy_unit"] = str(energy_unit(*units))
        if FORCE in row:
            row["force_unit"] = units.of(FORCE)
    return rows


def _of_impact(impact: Impact) -> Row:
    polar = (
        cell
        for v in final_velocities(impact)
        for cell in (hypot(*v), direction(v) if any(v) else "")
    )
    cells: tuple[Cell, ...] = (
        *("", impact.m1, impact.m2, *impact.v1, *impact.v2),
        # Twelve decimals give back the angle as it was typed.
        *(round(direction(impact.normal), 12), impact.e, ""),
        *(*impact.v1_prime, *impact.v2_prime, *polar),
        *(str(impact.approaching).lower(), impact.impulse, impact.kinetic_energy_lost, ""),
    )
    return dict(zip(_COLUMNS, cells, strict=True))


def _of_solution(problem: Problem, values: Values) -> Row:
    keys = (M1, M2, ANGLE, E, IMPULSE, LOST, FORCE, TIME)
    row: Row = {key: values[key] for key in keys if key in values} | {"approaching": "true"}
    if problem.has_wall:
        row[M2] = WALL
    if problem.sticks:
        row[CONTACT] = STICK
    if MASS_RATIO in values and M1 not in values:
        row[MASS_RATIO] = values[MASS_RATIO]
    for name in VELOCITIES:
        _, x, y, speed, heading = COLUMNS_OF[name]
        columns = {X: x, Y: y}
        if not (name in (V1, V2) and velocity_in(values, name)):
            columns |= {SPEED: speed, DIRECTION: f"{heading}_deg"}
        row |= {c: values[part(name, p)] for p, c in columns.items() if part(name, p) in values}
        if problem.on_track:
            row[y] = 0.0
        elif x in row:
            row.setdefault(y, "?")  # since a blank would be 0
    return row
