"""A forward problem asks only for what comes after. The impact law itself answers it."""

import math
from collections.abc import Mapping

from ..errors import InputError
from ..solver import Impact, solve_impact
from ..wording import coded
from .agreement import agrees, misfit_in
from .outcome import Outcome, Solution
from .problem import (
    ANGLE,
    DIRECTION,
    FORCE,
    IMPULSE,
    LOST,
    M1,
    M2,
    SPEED,
    TIME,
    V1,
    V2,
    VELOCITIES,
    E,
    Given,
    Key,
    Problem,
    X,
    Y,
    completed,
    from_polar,
    part,
)

_BEFORE = {
    M1,
    M2,
    E,
    ANGLE,
    *(part(v, each) for v in (V1, V2) for each in (X, Y, SPEED, DIRECTION)),
}


def is_forward(problem: Problem, givens: Mapping[Key, Given]) -> bool:
    return (
        not (problem.sticks or problem.has_wall)
        and (problem.on_track or ANGLE in givens)
        and all(key in givens for key in (M1, M2, E))
        and givens[E].value <= 1
        and all(_velocity(problem, givens, name) for name in (V1, V2))
    )


def solve_forward(problem: Problem, givens: Mapping[Key, Given]) -> Outcome:
    """If the balls do not approach, and no angle says where they are, it tries the other order."""
    m1, m2, e = (givens[key].value for key in (M1, M2, E))
    v1, v2 = (_velocity(problem, givens, name) or (0.0, 0.0) for name in (V1, V2))
    angle = givens[ANGLE].value if ANGLE in givens else 0.0
    impact = solve_impact(
        m1, m2, v1, v2, e, angle_deg=None if problem.normal else angle, normal=problem.normal
    )
    impacts = [impact]
    if not (impact.approaching or ANGLE in givens or v1 == v2):
        impacts.append(solve_impact(m1, m2, v1, v2, e, angle_deg=180))
    timing = [key for key in (TIME, FORCE) if key in givens][:1]
    checked = tuple(key for key in givens if key not in _BEFORE and key not in timing)
    results = [
        Solution(_values_of(problem, givens, each, angle + 180 * turns), checked=checked)
        for turns, each in enumerate(impacts)
    ]
    fits = [all(agrees(key, givens[key], each.values) for key in checked) for each in results]
    if not any(fits):
        needed = tuple(key for key in givens if key not in checked)
        return Outcome(
            problem, impact=impact, misfit=misfit_in(results[-1:], givens, checked, needed)
        )
    solutions = results[-1:] if fits[-1] and impacts[-1].approaching else []
    return Outcome(problem, (*solutions,), impact=impacts[fits.index(True)])


def _velocity(
    problem: Problem, givens: Mapping[Key, Given], name: str
) -> tuple[float, float] | None:
    x, y = givens.get(part(name, X)), Given(0.0) if problem.on_track else givens.get(part(name, Y))
    if x and y:
        return x.value, y.value
    speed, direction = givens.get(part(name, SPEED)), givens.get(part(name, DIRECTION))
    return from_polar(speed.value, direction.value) if speed and direction else None


def _values_of(
    problem: Problem, givens: Mapping[Key, Given], impact: Impact, angle: float
) -> dict[Key, float]:
    values = {key: given.value for key, given in givens.items() if key in _BEFORE}
    values |= {ANGLE: angle, IMPULSE: impact.impulse, LOST: impact.kinetic_energy_lost}
    for name in VELOCITIES:
        values[part(name, X)], values[part(name, Y)] = getattr(impact, name)
    for key, other in ((TIME, FORCE), (FORCE, TIME)):
        if key in givens and key not in values:
            values[key] = given = givens[key].value
            values[other] = impact.impulse / given if given else 0.0
            if not math.isfinite(values[other]):
                raise InputError(coded("overflow"))
    return completed(problem, values)
