"""What to make of a problem that no collision fits at the first try."""

import math
from collections.abc import Mapping
from dataclasses import replace

from .attempt import attempt, rank
from .outcome import Misfit, Outcome, Solution
from .problem import (
    ANGLE,
    DIRECTION,
    FORCE,
    IMPULSE,
    MASS_RATIO,
    MASSES,
    SPEED,
    TIME,
    Given,
    Key,
    is_angle,
)
from .roots import Roots

_NOISE, _NEAR = 1e-13, 1e-9
_SHARE = 0.01


def second_thoughts(
    failed: Outcome, givens: Mapping[Key, Given], order: list[Key]
) -> tuple[Outcome, Roots]:
    """Another given may be the rounded one, or be past a limit by no more than its rounding."""
    problem, misfit = failed.problem, failed.misfit
    for key in reversed(order):
        if key == ANGLE and problem.sticks and not problem.on_track:
            if any(each.fault == "already_parting" for each in failed.dropped):
                break
            continue  # It says only on which side each body is.
        if misfit and not (key in misfit.others and (rank(key, givens[key]) > 1 or key == ANGLE)):
            continue
        # A value typed as 3 could be 2.5, which is too much room to give each one in turn.
        strict = {**givens, key: Given(givens[key].value)} if misfit else givens
        outcome, roots = attempt(problem, strict, order, spare=key)
        if outcome.solutions:
            return outcome, roots
        if misfit:
            continue
        if outcome.misfit:
            return replace(failed, misfit=outcome.misfit), roots
        if roots.examples:  # Something fits without this given, so it is past a limit.
            found = _at_the_limit(failed, givens, order, key, roots)
            others = tuple(other for other in order if other != key)
            if isinstance(found, tuple):
                return found
            limit = () if found is None else (found,)
            return replace(failed, misfit=Misfit(key, others, limit, is_limit=True)), roots
    return replace(failed, misfit=misfit or Misfit(order[-1], (*order[:-1],))), Roots([], [], [])


def _at_the_limit(
    failed: Outcome, givens: Mapping[Key, Given], order: list[Key], key: Key, without: Roots
) -> tuple[Outcome, Roots] | float | None:
    """The collision at the limit, if the given is that limit, rounded. Otherwise the limit.

    It halves the way from a value that is possible to the one that was given.
    """

    def with_value(value: float) -> tuple[Outcome, Roots]:
        return attempt(failed.problem, {**givens, key: Given(value)}, order)

    def reached(value: float) -> tuple[Outcome, Roots] | None:
        outcome, roots = with_value(value)
        # A 0 is exact. And where the masses are open, a vanishing impulse would go unseen.
        if not given or (roots.examples and failed.dropped):
            return None
        nearby = with_value(value + _NEAR * way)[0].solutions if outcome.solutions else ()
        steady = [
            each for each in outcome.solutions if any(_is_like(each, n, givens) for n in nearby)
        ]
        solutions = (replace(each, checked=(*each.checked, key)) for each in steady)
        return (replace(outcome, solutions=(*solutions,)), roots) if steady else None

    if (right := _possible_value(key, givens, without)) is None:
        return None
    given = wrong = givens[key].value
    way = right - given
    # The last digit of a float can put a value that is at its limit past it.
    if (found := reached(given + _NOISE * way)) or without.examples[0].freedom != 1:
        return found
    allowed = min(givens[key].rounding, _SHARE * abs(given))
    while abs(right - wrong) > _NOISE * max(abs(way), abs(given)):
        outcome, roots = with_value(middle := (right + wrong) / 2)
        if roots.examples:
            return None  # A search at each halving would take too long.
        right, wrong = (middle, wrong) if outcome.solutions else (right, middle)
        # Three digits are enough, if they tell the limit from the given.
        gap = abs(right - given)
        places = 2 - math.floor(math.log10(max(min(abs(right), 30 * gap), 0.01 * gap) or 1))
        if abs(wrong - given) > allowed and abs(right - wrong) < 0.4 * 10.0**-places:
            return round((right + wrong) / 2, places) + 0.0
    return reached(right)


def _is_like(first: Solution, second: Solution, givens: Mapping[Key, Given]) -> bool:
    """At a limit that is never reached, a mass, a speed or the impulse vanishes or blows up."""
    aimed = (key.replace(DIRECTION, SPEED) for key in givens if key.endswith(DIRECTION))
    keys = {*MASSES, IMPULSE, MASS_RATIO, *aimed} & first.values.keys() & second.values.keys()
    return all(math.isclose(first.values[k], second.values[k], rel_tol=_SHARE) for k in keys)


def _possible_value(key: Key, givens: Mapping[Key, Given], without: Roots) -> float | None:
    values = without.examples[0].values if without.examples else {}
    if key in (FORCE, TIME):
        other = givens.get(TIME if key == FORCE else FORCE)
        return values[IMPULSE] / other.value if values and other else None
    if key in values and is_angle(key):
        return givens[key].value + math.remainder(values[key] - givens[key].value, 360)
    return values.get(key)
