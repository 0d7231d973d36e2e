"""Solving for any unknown: which givens are needed, what follows, and whether the rest agree."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..errors import InputError
from ..wording import coded
from .agreement import valid_givens
from .attempt import attempt, rank
from .forward import is_forward, solve_forward
from .outcome import Lack, Outcome, Solution
from .problem import (
    ANGLE,
    FORCE,
    IMPULSE,
    LOST,
    MASSES,
    TIME,
    V1,
    V2,
    V2_PRIME,
    VELOCITIES,
    E,
    Given,
    Key,
    Problem,
    completed,
    in_order,
    whole_values,
)
from .roots import Roots
from .second_thoughts import second_thoughts

# The digits that it takes, and so the time, grow with the range of the values.
_SMALLEST, _LARGEST = 1e-60, 1e60


def solve_problem(problem: Problem) -> Outcome:
    """It raises `InputError` only for a value that is illegal by itself, or too large.

    >>> givens = {"m2": 3, "v1.x": 8, "v2.x": 0, "v1_prime.x": 2}
    >>> problem = Problem({key: Given(x) for key, x in givens.items()}, on_track=True, sticks=True)
    >>> [solution.values["m1"] for solution in solve_problem(problem).solutions]
    [1.0]
    """
    givens = valid_givens(problem)
    if is_forward(problem, givens):
        return solve_forward(problem, givens)
    for given in givens.values():
        if given.value and not _SMALLEST <= abs(given.value) <= _LARGEST:
            raise InputError(coded("too_extreme", value=given.value))
    order = sorted(in_order(givens), key=lambda key: rank(key, givens[key]))
    outcome, roots = attempt(problem, givens, order, is_thorough=True)
    if not outcome.solutions:
        outcome, roots = second_thoughts(outcome, givens, order)
    if not outcome.solutions:
        return outcome
    lack = _lack(problem, outcome.solutions, roots)
    if problem.only_checks or all(_has_news(problem, givens, each) for each in outcome.solutions):
        return replace(outcome, lack=lack)
    return Outcome(problem, lack=lack or Lack(1, (FORCE, TIME)))


def _lack(problem: Problem, solutions: Sequence[Solution], roots: Roots) -> Lack | None:
    if not (more := max((example.freedom for example in roots.examples), default=0)):
        return None
    known = set.intersection(*({*whole_values(each.values), *each.values} for each in solutions))
    wanted = (
        *MASSES[: 2 - problem.has_wall],
        *(name for name in VELOCITIES if not (problem.sticks and name == V2_PRIME)),
        *(() if problem.on_track or problem.sticks else (ANGLE,)),
        *(E, LOST, IMPULSE),
        *([FORCE] if TIME in known else [TIME] if FORCE in known else []),
    )
    if (v1 := solutions[0].velocity(V1)) and v1 == solutions[0].velocity(V2):
        known.add(E)
    return Lack(more, tuple(key for key in wanted if key not in known))


def _has_news(problem: Problem, givens: Mapping[Key, Given], solution: Solution) -> bool:
    """It is no news that sticking has e = 0, or that an elastic collision loses no energy."""
    stated = completed(problem, {key: given.value for key, given in givens.items()})
    news = whole_values(solution.values) - whole_values(stated)
    if problem.sticks or stated.get(LOST) == 0:
        news -= {E}
    return bool(news - {LOST} if stated.get(E) == 1 else news)
