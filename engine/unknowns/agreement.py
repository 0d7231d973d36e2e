"""Whether a given is legal by itself, and whether it agrees with what the others make of it."""

import math
from collections.abc import Mapping, Sequence

from ..errors import InputError
from ..values import ball_called, positive_mass, valid_restitution
from ..wording import coded
from .outcome import Misfit, Solution
from .problem import (
    DIRECTION,
    FORCE,
    IMPULSE,
    LOST,
    MASSES,
    SPEED,
    TIME,
    V1,
    V1_PRIME,
    V2,
    V2_PRIME,
    VELOCITIES,
    E,
    Given,
    Key,
    Problem,
    X,
    Y,
    is_angle,
    part,
)

SIZES = {IMPULSE: coded("impulse"), FORCE: coded("force"), TIME: coded("contact_time")}

_SHARE = 0.01
_DEGREES = 0.5
_NOISE = 1e-9


def valid_givens(problem: Problem) -> dict[Key, Given]:
    """A speed of 0 becomes an x and a y, since it has no direction."""
    givens = {**problem.givens}
    for number, key in enumerate(MASSES, 1):
        if key in givens:
            positive_mass(givens[key].value, ball_called(number))
    is_released = problem.only_checks or (LOST in givens and givens[LOST].value < 0)
    if E in givens and not (is_released and givens[E].value > 1):
        valid_restitution(givens[E].value)
    for key, label in SIZES.items():
        if key in givens and givens[key].value <= 0 and not (problem.only_checks and key != TIME):
            raise InputError(coded("not_positive", label=label))
    for name, number in zip(VELOCITIES, (1, 2, 1, 2), strict=True):
        if (speed := givens.get(part(name, SPEED))) is None or speed.value > 0:
            continue
        if speed.value:
            raise InputError(coded("speed_is_negative", ball_name=ball_called(number)))
        for each in (SPEED, DIRECTION):
            givens.pop(part(name, each), None)
        givens = {part(name, X): speed, part(name, Y): speed} | givens
    return givens


def agrees(key: Key, given: Given, values: Mapping[Key, float]) -> bool:
    """To the rounding with which it was typed, or to 1%. An e of 0 or 1, and a 0, are exact."""
    if key not in values:
        return key.endswith(DIRECTION) and values.get(key.replace(DIRECTION, SPEED)) == 0
    gap, (name, _, kind) = abs(given.value - values[key]), key.partition(".")
    if is_angle(key):
        return abs(math.remainder(gap, 360)) <= max(given.rounding, _DEGREES) + _NOISE
    speed = max(values.get(part(each, SPEED), 0) for each in (V1, V2, V1_PRIME, V2_PRIME))
    noise = _NOISE * (speed if kind else speed * values.get(IMPULSE, 0) if key == LOST else 0)
    if key == E:
        noise = _NOISE
    if key == E and given.value in (0, 1):
        return gap <= noise
    size = values.get(part(name, SPEED), values[key])
    if not given.value and not kind:
        return gap <= noise
    return gap <= max(given.rounding * (1 + _NOISE), _SHARE * abs(size)) + noise


def misfit_in(
    solutions: Sequence[Solution],
    givens: Mapping[Key, Given],
    checked: Sequence[Key],
    needed: tuple[Key, ...],
) -> Misfit | None:
    """The first given that disagrees with the solution that comes closest."""

    def disagreeing(solution: Solution) -> list[Key]:
        known = (key for key in checked if key in solution.values)
        return [key for key in known if not agrees(key, givens[key], solution.values)]

    if not (keys := min(map(disagreeing, solutions), key=len, default=[])):
        return None
    would_be = (each.values[keys[0]] for each in solutions if keys[0] in disagreeing(each))
    return Misfit(keys[0], needed, (*dict.fromkeys(would_be),))
