"""Whether a student's answer is right, and if it is not, the slip that would have led to it."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from collision_lab.engine import InputError
from collision_lab.engine.unknowns.outcome import Outcome
from collision_lab.engine.unknowns.problem import (
    ANGLE,
    DIRECTION,
    FORCE,
    IMPULSE,
    LOST,
    M1,
    M2,
    MASSES,
    SPEED,
    TIME,
    V1_PRIME,
    V2_PRIME,
    E,
    Given,
    Key,
    Problem,
    X,
    Y,
    is_angle,
)
from collision_lab.engine.unknowns.solver import solve_problem

from ...text.messages import Words, message
from .names import shown_values

_SHARE, _DEGREES = 0.01, 0.5
_CRUDEST = 0.05  # An answer to two digits can be off by that share, and still be right.
_FOOT, _POUND, _GRAVITY = 0.3048, 0.45359237, 32.174
_SPEED_FACTORS = (3.6, 100, 1000, _FOOT, 0.44704)
_UNIT_FACTORS = {
    **dict.fromkeys(MASSES, (1000, _POUND, _GRAVITY)),
    **dict.fromkeys((IMPULSE, FORCE, TIME), (3.6, 100, 1000, _GRAVITY)),
    LOST: (3.6**2, 1000, 1e4, _GRAVITY),
    E: (100,),
}


class Verdict(NamedTuple):
    is_right: bool
    words: Words


def judge(outcome: Outcome, key: Key, answer: Given) -> Verdict:
    """The answer is in the problem's units. No verdict gives the right value away."""
    rights = _values_of(outcome, key)
    if matching := [n for n, right in enumerate(rights, 1) if _matches(key, answer, right)]:
        if len(matching) < len(rights):
            words = message("Right, for answer {number} of {count}.")
            return Verdict(True, words.filled(number=matching[0], count=len(rights)))
        return Verdict(True, message("Right."))
    for value, slip in _slips(outcome, key, rights):
        if _matches(key, answer, value):
            return Verdict(False, slip)
    if any(
        abs(answer.value - right) <= max(answer.rounding, _CRUDEST * abs(right)) for right in rights
    ):
        return Verdict(False, message("Close. Keep more digits, and round only at the end."))
    return Verdict(False, message("Not right yet. Check each value, with its sign and its unit."))


def _matches(key: Key, answer: Given, value: float) -> bool:
    gap = abs(answer.value - value)
    if is_angle(key):
        return abs(math.remainder(gap, 360)) <= _DEGREES + 1e-9
    allowed = max(_SHARE * abs(value), min(answer.rounding, _CRUDEST * abs(value)))
    return gap <= allowed * (1 + 1e-9)


def _values_of(outcome: Outcome, key: Key) -> list[float]:
    values = [shown_values(solution.values) for solution in outcome.solutions]
    name, _, kind = key.partition(".")
    if outcome.impact and not outcome.impact.approaching and name in (V1_PRIME, V2_PRIME):
        x, y = getattr(outcome.impact, name)
        parts = {X: x, Y: y, SPEED: math.hypot(x, y), DIRECTION: math.degrees(math.atan2(y, x))}
        values.append({key: parts[kind]})
    return [each[key] for each in values if key in each]


def _slips(outcome: Outcome, key: Key, rights: list[float]) -> Iterator[tuple[float, Words]]:
    """What each slip would give. Where two give the same, the likelier comes first."""
    if is_angle(key):
        yield from (slip for right in rights for slip in _turned(right))
    else:
        sign = message("The size is right, but check the sign.")
        yield from ((-right, sign) for right in rights)
    for problem, slip in _misread(outcome.problem):
        with suppress(InputError):
            yield from ((value, slip) for value in _values_of(solve_problem(problem), key))
    if "1" in key or "2" in key:
        other = key.translate(str.maketrans("12", "21"))
        yield from (
            (value, message("That is the other ball’s.")) for value in _values_of(outcome, other)
        )
    root = message("That solves the equations, but no collision can happen in that way.")
    yield from ((each.values[key], root) for each in outcome.dropped if key in each.values)
    for right in () if is_angle(key) else rights:
        if key == LOST:
            yield 2 * right, message("Kinetic energy is ½mv². Check the ½.")
        if key == E and right:
            yield (
                1 / right,
                message("That is upside down: e is the speed of parting over that of approach."),
            )
        unit = message("Check the units: one of the values seems not to have been converted.")
        for factor in _UNIT_FACTORS.get(key, _SPEED_FACTORS):
            yield from ((right * factor, unit), (right / factor, unit))


def _turned(right: float) -> Iterator[tuple[float, Words]]:
    yield right + 180, message("That is the opposite direction. Check the signs of x and y.")
    axis = message("Measure the angle counterclockwise from +x.")
    yield from ((quarters * 90 + sign * right, axis) for quarters in range(4) for sign in (1, -1))


def _misread(problem: Problem) -> Iterator[tuple[Problem, Words]]:
    """The problems that a student may have solved instead."""
    givens = problem.givens

    def changed(
        values: Mapping[Key, Given], without: tuple[Key, ...] = (), sticks: bool = problem.sticks
    ) -> Problem:
        kept = {key: given for key, given in givens.items() if key not in without}
        return replace(problem, givens={**kept, **values}, sticks=sticks)

    sizes = {
        key: Given(-given.value)
        for key, given in givens.items()
        if key.endswith((f".{X}", f".{Y}")) and given.value < 0
    }
    if sizes:
        yield (
            changed(sizes),
            message("A velocity has a sign: one in the negative direction counts as negative."),
        )
    if aimed := [key for key in givens if key.endswith(DIRECTION)]:
        level = changed(dict.fromkeys(aimed, Given(0.0)))
        yield level, message("Momentum is a vector. Add its x and its y separately.")
        turned = {
            key: Given(math.degrees(givens[key].value)) for key in (*aimed, ANGLE) if key in givens
        }
        yield changed(turned), message("Your calculator seems to be set to radians.")
    # With every other value given, one of them has to make way for the assumption.
    for without in (
        (E, LOST),
        (E, LOST, *(key for key in givens if key.startswith(V1_PRIME))),
        (E, LOST, *(key for key in givens if key.startswith(V2_PRIME))),
    ):
        if givens.get(E, Given(0)).value != 1:
            elastic = changed({E: Given(1.0)}, without, sticks=False)
            yield elastic, message("That assumes that kinetic energy is conserved. Here it is not.")
        if not problem.sticks:
            yield (
                changed({}, without, sticks=True),
                message("That assumes that they stick together. Here they do not."),
            )
    if M1 in givens and M2 in givens:
        yield (
            changed({M1: givens[M2], M2: givens[M1]}),
            message("The two masses seem to have been swapped."),
        )
        if problem.sticks:
            alone = givens[M2].value - givens[M1].value
            for key, mass in ((M2, alone), (M1, -alone)):
                if mass > 0:
                    yield (
                        changed({key: Given(mass)}),
                        message("Afterward, both masses move together."),
                    )
