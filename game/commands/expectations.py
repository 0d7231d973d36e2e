"""Checking an answer against its problem's expected outputs, or a sheet's own results."""

from collections.abc import Iterator, Mapping, Sequence
from math import hypot

from collision_lab.engine import Impact, InputError
from collision_lab.engine.events import Vector
from collision_lab.engine.unknowns.agreement import agrees
from collision_lab.engine.unknowns.problem import (
    DIRECTION,
    SPEED,
    V1_PRIME,
    V2_PRIME,
    VELOCITIES,
    X,
    Y,
    completed,
    part,
    velocity_in,
)
from collision_lab.engine.values import quote

from ..files.problem_file import Task
from ..files.problem_values import read_parts
from ..files.sheet_rows import COLUMNS_OF
from ..readings.sums import pair
from ..readings.working import is_along_x
from ..text.figures import rounded, without_residue
from ..text.units import standard_name
from ..text.velocities import ALONE
from .answers import Answer, Values

# A sheet's column, and the velocity and the part that it holds. "" is the whole.
_HOLDS = {
    column: (name, axis)
    for name in (V1_PRIME, V2_PRIME)
    for column, axis in zip(COLUMNS_OF[name], ("", X, Y, SPEED, DIRECTION), strict=True)
}


def differences(task: Task, answer: Answer, tolerance: float | None) -> list[str] | None:
    """Those from the answer that comes closest. None if nothing was expected."""
    outcome = answer.outcome
    if not (task.expected or task.expected_unit or task.afterward):
        return None
    impact, unit = outcome.impact, answer.units.speed
    solutions: Sequence[Values] = [solution.values for solution in outcome.solutions]
    if standard_name(task.expected_unit) == answer.result_units.speed:
        impact, solutions, unit = answer.impact, answer.solutions, answer.result_units.speed
    if impact and not impact.approaching:
        solutions = [_values_of(task, impact), *solutions]
    if task.afterward and impact:
        is_head_on = is_along_x(impact) and not any(DIRECTION in key for key in task.problem.givens)
        return min(([*_from_sheet(task, each, is_head_on)] for each in solutions), key=len)
    return min(([*_from_expected(task, each, unit, tolerance)] for each in solutions), key=len)


def _values_of(task: Task, impact: Impact) -> Values:
    velocities: Mapping[str, Vector] = {name: getattr(impact, name) for name in VELOCITIES}
    parts = {part(name, axis): v[axis == Y] for name, v in velocities.items() for axis in (X, Y)}
    return completed(task.problem, parts)


def _from_expected(task: Task, values: Values, unit: str, tolerance: float | None) -> Iterator[str]:
    if standard_name(task.expected_unit or unit) != standard_name(unit):
        yield f"velocity_unit is {unit}, but {task.expected_unit} was expected."
    if tolerance is None:
        tolerance = 1e-9 * _top_speed(values)
    for key, expected in task.expected.items():
        if (found := velocity_in(values, key)) is None:
            yield f"{key} is not determined, but {pair(expected, 12)} was expected."
            continue
        gap = max(abs(found[0] - expected[0]), abs(found[1] - expected[1]))
        # An answer rounded from exactly half way is off by the tolerance, and a little rounding.
        if gap > tolerance * (1 + 1e-9):
            yield (
                f"{key} is {pair(found, 12)}, but {pair(expected, 12)} was expected: "
                f"off by {rounded(gap, 3)}, and --tolerance is {rounded(tolerance, 3)}."
            )


def _from_sheet(task: Task, values: Values, is_head_on: bool) -> Iterator[str]:
    """One number is a velocity's x in a head-on problem, and its speed in any other."""
    scale = _top_speed(values)
    for column, text in task.afterward.items():
        name, axis = _HOLDS[column]
        try:
            parts = read_parts(name, {axis: text} if axis else text, task.units)
        except InputError as error:
            yield str(error)
            continue
        if ALONE in parts:
            axis = X if is_head_on else SPEED
            parts = {axis: parts[ALONE]}
        is_at_rest = not without_residue(values[part(name, SPEED)], scale)
        if all(
            agrees(part(name, each), given, values) or (each == DIRECTION and is_at_rest)
            for each, given in parts.items()
        ):
            continue
        x, y = (without_residue(values[part(name, each)], scale) for each in (X, Y))
        found = {X: x, Y: y, SPEED: hypot(x, y)}.get(axis, values.get(part(name, axis), 0))
        shown = rounded(found) if axis else pair((x, y))
        unit = task.units.of(part(name, axis))
        yield f"{column} is {shown} {unit}, but the sheet has {quote(text)}."


def _top_speed(values: Values) -> float:
    return max(values.get(part(name, SPEED), 0) for name in VELOCITIES)
