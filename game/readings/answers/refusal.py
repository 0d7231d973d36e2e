"""What to add to a problem that gives too little, and which values disagree in one that fails."""

from collections.abc import Iterable

from collision_lab.engine.unknowns.outcome import Lack, Misfit, Outcome
from collision_lab.engine.unknowns.problem import E, Key, Problem, completed, whole_values

from ...text.messages import Words, joined, message
from ...text.problem_units import Units
from .names import formula, listing, quantity
from .reasons import why_dropped


def refusal(outcome: Outcome, units: Units) -> Words:
    """Empty for a problem that has an answer and no contradiction."""
    if outcome.misfit:
        # Those two faults are the usual lot of a second root, and say least about the problem.
        dropped = sorted(outcome.dropped, key=lambda d: d.fault in ("no_collision", "pulls"))[:1]
        whys = () if outcome.misfit.would_be and not outcome.misfit.is_limit else dropped
        return joined(
            message("No collision fits."),
            *(why_dropped(each, outcome.problem, units) for each in whys),
            _disagreement(outcome.misfit, outcome.problem, units),
            by=" ",
        )
    if outcome.is_refused and outcome.lack:
        return joined(
            message("Not enough is given."), _what_to_add(outcome.lack, outcome.problem), by=" "
        )
    return ""


def still_unknown(outcome: Outcome) -> Words:
    """For an answer that leaves some values open."""
    if outcome.is_refused or not outcome.lack:
        return ""
    words = message("Still unknown: {values}. {count} more of them would settle the rest.")
    if outcome.lack.more == 1:
        words = message("Still unknown: {values}. One more of them would settle the rest.")
    values = listing(outcome.lack.among, outcome.problem.on_track)
    return words.filled(values=values, count=outcome.lack.more)


def _what_to_add(lack: Lack, problem: Problem) -> Words:
    add = message("To settle it all, add {count} values from these: {values}.")
    if lack.more == 1:
        add = message("Add one of these: {values}.")
    add = add.filled(values=listing(lack.among, problem.on_track), count=lack.more)
    may_stick = E in lack.among or not (problem.on_track or problem.sticks or _bounces(problem))
    return joined(add, message("If they stick together, say so.") if may_stick else "", by=" ")


def _bounces(problem: Problem) -> bool:
    return E in problem.givens and problem.givens[E].value > 0


def _disagreement(misfit: Misfit, problem: Problem, units: Units) -> Words:
    key, on_track = misfit.key, problem.on_track
    given = problem.givens.get(key)
    if problem.sticks and key == E and misfit.would_be:
        return message("Balls that stick together have e = 0. Leave e out, or let them bounce.")
    others = listing(_by_whole_velocities(misfit.others, problem), on_track)
    if given is None or not misfit.would_be:
        keys = _by_whole_velocities((*misfit.others, key), problem)
        return message("These cannot all be right: {values}.", values=listing(keys, on_track))
    values = {
        "name": listing([key], on_track),
        "others": others,
        "given": formula(quantity(key, given.value, units)),
        "found": joined(
            *(formula(quantity(key, each, units)) for each in misfit.would_be),
            by=message(" or "),
        ),
    }
    if not misfit.is_limit:
        return message("With {others} as given, {name} would be {found}, not {given}.", **values)
    if given.value > misfit.would_be[0]:
        return message(
            "With {others} as given, {name} can go up to about {found}, not to {given}.", **values
        )
    return message(
        "With {others} as given, {name} can go down to about {found}, not to {given}.", **values
    )


def _by_whole_velocities(keys: Iterable[Key], problem: Problem) -> list[Key]:
    keys = [*keys]
    whole = whole_values(completed(problem, dict.fromkeys(keys, 1.0)))
    names = (name if (name := key.partition(".")[0]) in whole else key for key in keys)
    return [*dict.fromkeys(names)]
