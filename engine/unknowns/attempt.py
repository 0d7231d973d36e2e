"""One try at a problem: some givens are solved from, and the others are checked."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from .agreement import agrees, misfit_in
from .family import Family, independent
from .outcome import Outcome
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
    part,
    velocity_in,
)
from .roots import Roots, roots_of


def rank(key: Key, given: Given) -> int:
    """Books round what they have worked out, so that is the last to be relied on."""
    name = key.partition(".")[0]
    if name in (*MASSES, V1, V2):
        return 0
    if key == ANGLE or not given.value or (key, given.value) == (E, 1):
        return 1
    if key.endswith(DIRECTION):
        return 2
    return 3 + (E, V1_PRIME, V2_PRIME, LOST, IMPULSE, TIME, FORCE).index(name)


def attempt(
    problem: Problem,
    givens: Mapping[Key, Given],
    order: Sequence[Key],
    spare: Key = "",
    is_thorough: bool = False,
) -> tuple[Outcome, Roots]:
    """The givens that follow from earlier ones are only checked, and so is the `spare` one."""
    needed = _needed(problem, givens, [key for key in order if key != spare])
    while True:
        roots = roots_of(problem, _values(problem, givens, needed), is_thorough)
        checked = tuple(
            key for key in order if key not in needed and not _adds_nothing(key, givens[key], roots)
        )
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


def _adds_nothing(key: Key, given: Given, roots: Roots) -> bool:
    """A lone part of a velocity can follow from the others, though no solution states it."""
    is_stated = all(key in each.values for each in roots.solutions)
    return (
        not is_stated
        and len(roots.examples) >= len(roots.solutions)
        and all(
            key in each.determined and agrees(key, given, each.values) for each in roots.examples
        )
    )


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
