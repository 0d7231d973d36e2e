"""The steps by which a problem's unknowns were found, with each root that was dropped."""

from collections.abc import Iterator, Sequence

from collision_lab.engine.unknowns.formula import Formula
from collision_lab.engine.unknowns.outcome import Dropped, Outcome, Solution, Step
from collision_lab.engine.unknowns.problem import (
    ANGLE,
    DIRECTION,
    FORCE,
    IMPULSE,
    LOST,
    SPEED,
    TIME,
    V1,
    V2,
    VELOCITIES,
    E,
    Key,
    X,
    Y,
    completed,
    part,
    whole_values,
)

from ...text.messages import Words, joined, message
from ...text.problem_units import Units
from ..sums import Sums, with_enough_digits
from ..working import working
from .reasons import principle_of, why_dropped
from .step_writer import StepWriter

_Ends = Sequence[Solution | Dropped]


def steps(outcome: Outcome, units: Units) -> list[Words]:
    """A line that begins with a space is a formula."""
    if (impact := outcome.impact) is None:
        return with_enough_digits(lambda sums: [*_Steps(outcome, units, sums).lines()])
    is_polar = any(part(name, DIRECTION) in outcome.problem.givens for name in (V1, V2))
    lines = working(impact, units.speed, units.mass, is_polar)
    return lines + force_steps(outcome, units) if impact.approaching else lines


def force_steps(outcome: Outcome, units: Units) -> list[Words]:
    """For a forward problem that also gives the force or the time."""
    problem = outcome.problem
    if not outcome.solutions or TIME not in (values := outcome.solutions[0].values):
        return []
    key, other = (FORCE, TIME) if TIME in problem.givens else (TIME, FORCE)
    line = StepWriter(problem, units, Sums(6)).sum(key, Formula(IMPULSE) / Formula(other), values)
    return [principle_of("force", problem), line]


class _Steps:
    def __init__(self, outcome: Outcome, units: Units, sums: Sums) -> None:
        self._outcome, self._problem, self._units = outcome, outcome.problem, units
        self._givens = {key: given.value for key, given in outcome.problem.givens.items()}
        self._write = StepWriter(outcome.problem, units, sums)
        self._wanted = self._answers_and_their_grounds()

    def lines(self) -> Iterator[Words]:
        problem, givens = self._problem, self._givens
        ends: _Ends = (*self._outcome.solutions, *self._outcome.dropped)
        if not ends:
            return
        if problem.on_track:
            yield message("Velocities to the right are positive.")
        elif ANGLE in givens and not problem.sticks:
            yield self._write.axes(givens[ANGLE])
        if givens.get(LOST) == 0 and E not in givens and not problem.sticks:
            yield message("No kinetic energy is lost, so e = 1.")
        yield from self._from(ends, 0)

    def _answers_and_their_grounds(self) -> set[Key]:
        stated = whole_values(completed(self._problem, {**self._givens}))
        wanted: set[Key] = set()
        for end in self._outcome.solutions or self._outcome.dropped:
            # A given that was only checked has to be worked out, like an unknown.
            checked = end.checked if isinstance(end, Solution) else ()
            for name in whole_values(end.values) - (
                stated - {k.partition(".")[0] for k in checked}
            ):
                is_aimed = part(name, DIRECTION) in {*self._givens} - {*checked}
                kinds = (SPEED,) if is_aimed else (X, Y, SPEED)
                wanted |= {part(name, kind) for kind in kinds} if name in VELOCITIES else {name}
            for step in reversed(end.steps):
                if wanted & step.found.keys():
                    wanted |= step.known.keys()
        return wanted

    def _from(self, ends: _Ends, depth: int) -> Iterator[Words]:
        """The ends share their steps up to that depth. The roots of a polynomial part them."""
        forks: dict[tuple[float, ...], list[Solution | Dropped]] = {}
        for end in ends:
            if end.steps[depth:]:
                forks.setdefault((*end.steps[depth].found.values(),), []).append(end)
        if not forks:
            if isinstance(ends[0], Dropped):
                yield why_dropped(ends[0], self._problem, self._units)
            return
        firsts = [fork[0].steps[depth] for fork in forks.values()]
        if not (step := firsts[0]).roots:
            found = ({k: x for k, x in each.found.items() if k in self._wanted} for each in firsts)
            yield from self._write.numerically(step.equations, found)
            return
        (key,), kept = step.found, [f for f in forks.values() if isinstance(f[0], Solution)]
        if key not in self._wanted or (key == E and E not in ends[0].values):
            yield from self._from((kept or [*forks.values()])[0], depth + 1)
            return
        is_e_on_the_plane = key == E and not (self._problem.on_track or ANGLE in self._givens)
        lines = [*self._write.e_on_the_plane(ends[0].values)] if is_e_on_the_plane else []
        yield from lines or self._write.step(step)
        if step.roots[1:]:
            yield from self._dropped_roots(step, {root: fork[0] for (root,), fork in forks.items()})
        for fork in kept if step.roots[1:] else forks.values():
            if kept[1:]:
                root = self._write.statement(key, fork[0].steps[depth].found[key])
                yield self._write.heading(message("With {root}:", root=root))
            yield from self._direction(key, fork[0], depth)
            yield from self._from(fork, depth + 1)

    def _dropped_roots(self, step: Step, ends: dict[float, Solution | Dropped]) -> Iterator[Words]:
        """Where values are left open, a root with no end of its own is a case of another."""
        (key,) = step.found
        for root in step.roots:
            stated = self._write.statement(key, root)
            if isinstance(end := ends.get(root), Dropped):
                why = why_dropped(end, self._problem, self._units, besides=key)
                yield joined(message("The root {root} is dropped.", root=stated), why, by=" ")
            elif not (end or self._outcome.lack):
                yield message("The root {root} does not fit the other equations.", root=stated)

    def _direction(self, key: Key, end: Solution | Dropped, depth: int) -> Iterator[Words]:
        """It follows the last to be found of a velocity's x, y and speed."""
        name = key.partition(".")[0]
        x, y, _ = parts = [part(name, kind) for kind in (X, Y, SPEED)]
        angle, later = (
            part(name, DIRECTION),
            {k for step in end.steps[depth + 1 :] for k in step.found},
        )
        is_given = self._problem.on_track or angle in self._givens or {x, y} <= self._givens.keys()
        if (
            key in parts
            and not is_given
            and {x, y, angle} <= end.values.keys()
            and later.isdisjoint(parts)
        ):
            yield self._write.direction(name, end.values)
