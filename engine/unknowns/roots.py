"""All collisions that have some givens, none of which follows from the others."""

import math
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from .derivation import Branch, as_float, derive
from .family import Family
from .faults import fault_of, mass_ratio_in, pushes_in
from .laws import Shape, equations
from .outcome import Dropped, Solution, Step
from .problem import (
    ANGLE,
    DIRECTION,
    FORCE,
    IMPULSE,
    KEYS,
    LOST,
    M2,
    MASS_RATIO,
    MASSES,
    PARTS,
    SPEED,
    TIME,
    V1_PRIME,
    V2,
    V2_PRIME,
    VELOCITIES,
    E,
    Key,
    Problem,
    X,
    Y,
    completed,
    is_angle,
    part,
    velocity_in,
    whole_values,
)
from .search import FEW_STARTS, MANY_STARTS, Example, Search

_SAME = 1e-6


class Roots(NamedTuple):
    solutions: list[Solution]
    dropped: list[Dropped]
    examples: list[Example]  # of the collisions that are left, where many are


def roots_of(problem: Problem, givens: Mapping[Key, float], is_thorough: bool) -> Roots:
    """The givens stand in for the problem's own. A thorough search is slow to give up."""
    shape, roots = shape_of(problem, givens), Roots([], [], [])
    implied = {E: 0.0} if problem.sticks else {E: 1.0, LOST: 0.0} if shape.is_elastic else {}
    implied |= {part(v, SPEED): 0.0 for v in VELOCITIES if velocity_in(givens, v) == (0, 0)}
    for branch in derive(shape, {**implied, **givens}):
        values = _values_of(problem, shape, branch)
        if fault := fault_of(shape, branch.values, givens.get(ANGLE)):
            roots.dropped.append(Dropped(fault, values, branch.steps))
        elif _is_whole(problem, values):
            roots.solutions.append(Solution(values, branch.steps))
        else:
            _search(problem, shape, Solution(values, branch.steps), roots, is_thorough)
    return roots._replace(solutions=_merged(problem, roots.solutions))


def shape_of(problem: Problem, givens: Mapping[Key, float]) -> Shape:
    aimed = {name for name in VELOCITIES if part(name, DIRECTION) in givens}
    if ANGLE in givens and not (problem.sticks or problem.on_track):
        aimed.add(IMPULSE)
    is_elastic = (givens.get(E) == 1 or givens.get(LOST) == 0) and not problem.sticks
    is_elastic = is_elastic and (givens.get(E, 1), givens.get(LOST, 0)) == (1, 0)
    return Shape(problem.on_track, problem.sticks, problem.has_wall, is_elastic, frozenset(aimed))


def _merged(problem: Problem, solutions: Iterable[Solution]) -> list[Solution]:
    """One that only adds to another is a case of it, and what they disagree on is unknown."""
    kept: list[Solution] = []
    for solution in sorted(solutions, key=lambda each: len(whole_values(each.values))):
        for place, other in enumerate(kept):
            shared = _shared(other.values, solution.values)
            if whole_values(shared) == whole_values(other.values):
                kept[place] = Solution(completed(problem, shared), other.steps)
                break
        else:
            kept.append(solution)
    return kept


def _shared(first: Mapping[Key, float], second: Mapping[Key, float]) -> dict[Key, float]:
    speed = max(abs(first.get(part(v, each), 0)) for v in VELOCITIES for each in (X, Y, SPEED))

    def is_same(key: Key) -> bool:
        gap, (_, _, kind) = first[key] - second[key], key.partition(".")
        if is_angle(key):
            return abs(math.remainder(gap, 360)) < 100 * _SAME
        size = speed if kind else abs(first[key])
        return abs(gap) <= _SAME * (1 if key == E else size)

    return {key: first[key] for key in first if key in second and is_same(key)}


def _values_of(problem: Problem, shape: Shape, branch: Branch) -> dict[Key, float]:
    values = {key: as_float(value) for key, value in branch.values.items() if key in KEYS}
    pushes = [push for push in pushes_in(shape, branch.values) if any(push)]
    if pushes and ANGLE not in values:
        x, y = (float(each / max(map(abs, pushes[0]))) + 0.0 for each in pushes[0])
        values[ANGLE] = math.degrees(math.atan2(y, x))
    if not problem.has_wall and (ratio := mass_ratio_in(shape, branch.values)):
        values[MASS_RATIO] = as_float(ratio)
    if abs(e := values.get(E, 0)) > 1 / _SAME:  # an explosion, from givens that were rounded
        del values[E]
    elif -_SAME < e < 0:
        values[E] = 0.0
    return _completed(problem, values)


def _completed(problem: Problem, values: dict[Key, float]) -> dict[Key, float]:
    if problem.sticks and not problem.has_wall:
        shared = (each for each in PARTS if part(V1_PRIME, each) in values)
        values |= {part(V2_PRIME, each): values[part(V1_PRIME, each)] for each in shared}
    if values.get(TIME) and IMPULSE in values:
        values.setdefault(FORCE, values[IMPULSE] / values[TIME])
    elif values.get(FORCE) and IMPULSE in values:
        values[TIME] = values[IMPULSE] / values[FORCE]
    return completed(problem, values)


def _is_whole(problem: Problem, values: Mapping[Key, float]) -> bool:
    masses = MASSES[: 2 - problem.has_wall]
    return all(key in values for key in masses) and all(
        velocity_in(values, name) for name in VELOCITIES
    )


def _search(
    problem: Problem, shape: Shape, partial: Solution, roots: Roots, is_thorough: bool
) -> None:
    """If one collision shows that no more follows, there is no need to find the others."""
    absent = (M2, MASS_RATIO, V2, V2_PRIME) if problem.has_wall else ()
    # On the track, a direction has no slope, and would seem to be determined.
    idle = {part(v, each) for v in VELOCITIES for each in PARTS if problem.on_track and each != X}
    idle |= {*absent, *(part(name, each) for name in absent for each in PARTS)}
    spare = {FORCE, TIME, *idle}
    for name in whole_values(partial.values) & {*VELOCITIES}:
        spare |= {part(name, SPEED), part(name, DIRECTION)}
    known = {key: value for key, value in partial.values.items() if key not in spare}
    search = Search(Family(problem.on_track, problem.sticks, problem.has_wall), known)
    tries = (FEW_STARTS, MANY_STARTS)[: 1 + is_thorough]
    first = next(chain.from_iterable(map(search.examples, tries)), None)
    if first is None:
        return
    laws = tuple(equations(shape))

    def solution(example: Example) -> Solution:
        keys = sorted(example.determined - partial.values.keys() - idle)
        found = {key: example.values[key] for key in keys}
        values = _completed(problem, {**found, **partial.values})
        return Solution(values, (*partial.steps, Step(laws, known, found)))

    roots.examples.append(first)
    if whole_values(solution(first).values) == whole_values(partial.values):
        roots.solutions.append(partial)
    else:
        roots.solutions.extend(map(solution, (first, *search.examples(MANY_STARTS))))
