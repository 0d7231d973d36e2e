"""Solving for any unknown: which givens are needed, what follows, and whether the rest agree."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from .agreement import agrees, misfit_in, valid_givens
from .family import Family, independent
from .forward import is_forward, solve_forward
from .outcome import Lack, Misfit, Outcome, Solution
from .problem import (
    ANGLE,
    DIRECTION,
    FORCE,
    IMPULSE,
    LOST,
    MASSES,
    PARTS,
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
    completed,
    is_angle,
    part,
    velocity_in,
    whole_values,
)
from .roots import Roots, roots_of

_MOST_HALVINGS = 50
_ROUGHLY = 1e-3  # A limit is told to three digits.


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
    order = sorted(givens, key=lambda key: _rank(key, givens[key]))
    outcome, roots = _attempt(problem, givens, order)
    if not outcome.solutions:
        return _second_thoughts(outcome, givens, order)
    lack = _lack(problem, outcome.solutions, roots)
    if problem.only_checks or all(_has_news(problem, givens, each) for each in outcome.solutions):
        return replace(outcome, lack=lack)
    return Outcome(problem, lack=lack or Lack(1, (FORCE, TIME)))


def _rank(key: Key, given: Given) -> int:
    """Books round what they have worked out, so that is the last to be relied on."""
    name = key.partition(".")[0]
    if name in (*MASSES, V1, V2):
        return 0
    if key == ANGLE or not given.value or (key, given.value) == (E, 1):
        return 1
    if key.endswith(DIRECTION):
        return 2
    return 3 + (E, V1_PRIME, V2_PRIME, LOST, IMPULSE, TIME, FORCE).index(name)


def _attempt(
    problem: Problem, givens: Mapping[Key, Given], order: Sequence[Key], spare: Key = ""
) -> tuple[Outcome, Roots]:
    """The givens that follow from earlier ones are only checked, and so is the `spare` one."""
    needed = _needed(problem, givens, [key for key in order if key != spare])
    while True:
        roots = roots_of(problem, _values(problem, givens, needed))
        checked = tuple(key for key in order if key not in needed)
        # What follows in general may not follow from these very numbers.
        loose = [k for k in checked if any(k not in each.values for each in roots.solutions)]
        if not loose or loose == [spare]:
            break
        needed.append(next(key for key in loose if key != spare))
    fitting = [
        replace(each, checked=checked)
        for each in roots.solutions
        if all(agrees(key, givens[key], each.values) for key in checked)
    ]
    misfit = None if fitting else misfit_in(roots.solutions, givens, checked, tuple(needed))
    return Outcome(problem, tuple(fitting), tuple(roots.dropped), misfit=misfit), roots


def _needed(problem: Problem, givens: Mapping[Key, Given], order: Sequence[Key]) -> list[Key]:
    values = completed(problem, {key: givens[key].value for key in order})
    v1, v2 = velocity_in(values, V1), velocity_in(values, V2)
    share = {0.0: 1.0, 1.0: 0.5}.get(values.get(E, 1 if values.get(LOST) == 0 else -1))
    at_rest = next((name for name in VELOCITIES if velocity_in(values, name) == (0, 0)), None)
    # These say nothing of the collision's motion, or only on which side each body is.
    free = [key for key in order if key in (TIME, FORCE)][:1]
    free += [ANGLE] if ANGLE in order and (problem.on_track or problem.sticks) else []
    stand_ins = {key: IMPULSE if key in (TIME, FORCE) else key for key in order if key not in free}
    family = Family(problem.on_track, problem.sticks, problem.has_wall)
    kept = independent(family, (*stand_ins.values(),), 0 if v1 and v1 == v2 else share, at_rest)
    firsts = {stand_in: key for key, stand_in in reversed(stand_ins.items())}
    return [*(firsts[key] for key in kept), *free]


def _values(problem: Problem, givens: Mapping[Key, Given], keys: Sequence[Key]) -> dict[Key, float]:
    """Bodies that stick have only one velocity afterward."""
    shared = {part(V2_PRIME, each): part(V1_PRIME, each) for each in PARTS if problem.sticks}
    return {shared.get(key, key): givens[key].value for key in keys}


def _second_thoughts(failed: Outcome, givens: Mapping[Key, Given], order: list[Key]) -> Outcome:
    """Another given may be the rounded one, or be past a limit by no more than its rounding."""
    problem, limit = failed.problem, None
    for key in _suspects(failed, givens, order):
        strict = {**givens, key: Given(givens[key].value)} if failed.misfit else givens
        outcome, roots = _attempt(problem, strict, order, spare=key)
        if outcome.solutions:
            return replace(outcome, lack=_lack(problem, outcome.solutions, roots))
        if failed.misfit or limit:
            continue
        if outcome.misfit:
            return replace(failed, misfit=outcome.misfit)
        limit = _limit(problem, givens, order, key, roots)
        if limit and limit.solutions:
            return limit
    misfit = failed.misfit or (limit and limit.misfit) or Misfit(order[-1], (*order[:-1],))
    return replace(failed, misfit=misfit)


def _suspects(failed: Outcome, givens: Mapping[Key, Given], order: list[Key]) -> Iterator[Key]:
    for key in reversed(order):
        is_measured = _rank(key, givens[key]) > 1 or key == ANGLE
        if not failed.misfit or (is_measured and key in failed.misfit.others):
            yield key


def _limit(
    problem: Problem, givens: Mapping[Key, Given], order: list[Key], key: Key, without: Roots
) -> Outcome | None:
    """It halves the way from a value of that key that is possible to the one that was given."""
    examples = [each for each in without.examples if each.freedom == 1]
    values = completed(problem, {k: givens[k].value for k in order})
    stand_in = IMPULSE if key in (FORCE, TIME) else key
    if not examples or stand_in not in examples[0].values:
        return None
    wrong, right = givens[key].value, examples[0].values[stand_in]
    if key in (FORCE, TIME):
        right /= values.get(TIME if key == FORCE else FORCE, 1)
    if is_angle(key):
        right = wrong + math.remainder(right - wrong, 360)
    best = None
    for _ in range(_MOST_HALVINGS):
        middle = (right + wrong) / 2
        outcome, roots = _attempt(problem, {**givens, key: Given(middle)}, order)
        if roots.examples:
            return None  # A search at each halving would take too long.
        if outcome.solutions:
            right, best = middle, outcome
        else:
            wrong = middle
        gap = abs(right - givens[key].value)
        is_close = gap <= min(givens[key].rounding + 1e-9 * abs(right), 0.01 * abs(right))
        could_be_close = is_close or wrong == givens[key].value
        if not could_be_close and abs(right - wrong) < _ROUGHLY * max(abs(right), 0.01 * gap):
            break
    if best and is_close:
        return best
    others = tuple(other for other in order if other != key)
    limit = float(f"{right:.3g}") if abs(right) > 1e-3 * gap else 0.0
    return Outcome(problem, misfit=Misfit(key, others, (limit,), is_limit=True))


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
