"""The steps by which a problem's unknowns were found, with each root that was dropped."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from collision_lab.engine.unknowns.formula import Formula
from collision_lab.engine.unknowns.laws import Equation
from collision_lab.engine.unknowns.outcome import Dropped, Outcome, Solution, Step
from collision_lab.engine.unknowns.problem import (
    DIRECTION,
    FORCE,
    IMPULSE,
    LOST,
    MASS_RATIO,
    SPEED,
    TIME,
    VELOCITIES,
    E,
    Key,
    X,
    Y,
    completed,
    part,
    whole_values,
)

from ...text.figures import rounded
from ...text.messages import Words, joined, message
from ...text.problem_units import Units
from ..sums import Sums, with_enough_digits
from ..working import working
from .equations import in_numbers, in_symbols, polynomial, solved_for, worked_out
from .names import formula, quantity, statement, symbol, unit_after
from .reasons import principle_of, why_dropped

_MAIN_LAWS = ("stops", "momentum", "tangent", "restitution", "elastic", "energy", "impulse")


class _Path(NamedTuple):
    steps: Sequence[Step]
    end: Solution | Dropped


def steps(outcome: Outcome, units: Units) -> list[Words]:
    """A line that begins with a space is a formula."""
    if (impact := outcome.impact) is None:
        return with_enough_digits(lambda sums: [*_Steps(outcome, units, sums).lines()])
    is_polar = any(key.endswith(DIRECTION) for key in outcome.problem.givens if "_prime" not in key)
    lines = working(impact, units.speed, units.mass, is_polar)
    return lines + force_steps(outcome, units) if impact.approaching else lines


def force_steps(outcome: Outcome, units: Units) -> list[Words]:
    """For a forward problem that also gives the force or the time."""
    if not outcome.solutions or TIME not in (values := outcome.solutions[0].values):
        return []
    key, other = (FORCE, TIME) if TIME in outcome.problem.givens else (TIME, FORCE)
    quotient = Formula(IMPULSE) / Formula(other)
    numbers = worked_out(quotient, values, values[key], Sums(6))
    text = f"  {symbol(key, True)} = {in_symbols(quotient, True)} = {numbers}"
    return [
        principle_of("force", outcome.problem),
        formula(text + unit_after(key, values[key], units)),
    ]


class _Steps:
    def __init__(self, outcome: Outcome, units: Units, sums: Sums) -> None:
        self._outcome, self._problem, self._units, self._sums = (
            outcome,
            outcome.problem,
            units,
            sums,
        )
        self._givens = {key: given.value for key, given in outcome.problem.givens.items()}
        self._heading: Words = ""

    def lines(self) -> Iterator[Words]:
        ends: Sequence[Solution | Dropped] = (*self._outcome.solutions, *self._outcome.dropped)
        if not ends:
            return
        if self._problem.on_track:
            yield message("Velocities to the right are positive.")
        if self._givens.get(LOST) == 0 and E not in self._givens and not self._problem.sticks:
            yield message("No kinetic energy is lost, so e = 1.")
        yield from self._walk([_Path(end.steps, end) for end in ends], 0, self._wanted(ends))

    def _wanted(self, ends: Sequence[Solution | Dropped]) -> set[Key]:
        """The answers, and all that they were found from."""
        stated = whole_values(completed(self._problem, {**self._givens}))
        wanted: set[Key] = set()
        for end in self._outcome.solutions or ends:
            for name in whole_values(end.values) - (stated - {*_first_parts(end)}):
                is_aimed = part(name, DIRECTION) in self._givens
                kinds = (SPEED,) if is_aimed else (X, Y, SPEED)
                wanted |= {part(name, kind) for kind in kinds} if name in VELOCITIES else {name}
            for step in reversed(end.steps):
                if wanted & step.found.keys():
                    wanted |= step.known.keys()
        return wanted

    def _walk(self, paths: list[_Path], depth: int, wanted: set[Key]) -> Iterator[Words]:
        """Paths share their steps until a polynomial's roots part them."""
        forks: dict[tuple[float, ...], list[_Path]] = {}
        for path in paths:
            if depth < len(path.steps):
                forks.setdefault((*path.steps[depth].found.values(),), []).append(path)
        if not forks:
            yield from (
                why_dropped(path.end, self._problem, self._units)
                for path in paths[:1]
                if isinstance(path.end, Dropped)
            )
            return
        step = next(iter(forks.values()))[0].steps[depth]
        if not step.roots:
            yield from self._numerically([fork[0].steps[depth] for fork in forks.values()], wanted)
            return
        (key,) = step.found
        is_shown = key in wanted
        if is_shown:
            yield from self._step(step)
        goes_on = [fork for fork in forks.values() if isinstance(fork[0].end, Solution)]
        for root in step.roots if is_shown and step.roots[1:] else ():
            fork, stated = forks.get((root,)), self._stated(key, root)
            if fork and fork not in goes_on and isinstance(dropped := fork[0].end, Dropped):
                why = why_dropped(dropped, self._problem, self._units, besides=key)
                yield joined(message("The root {root} is dropped.", root=stated), why, by=" ")
            elif not (fork or self._outcome.lack):
                yield message("The root {root} does not fit the other equations.", root=stated)
        for fork in goes_on or ([] if is_shown and step.roots[1:] else [*forks.values()][:1]):
            if is_shown and goes_on[1:]:
                self._heading = ""
                yield message(
                    "With {root}:", root=self._stated(key, fork[0].steps[depth].found[key])
                )
            if is_shown:
                yield from self._direction(key, fork[0], depth)
            yield from self._walk(fork, depth + 1, wanted)

    def _step(self, step: Step) -> Iterator[Words]:
        (key,), known, on_track = step.found, step.known, self._problem.on_track
        first, letter = step.equations[0], symbol(key, on_track)
        roots = [quantity(key, root, self._units) for root in step.roots]
        if on_track and first.principle == "size" and not step.equations[1:]:
            yield formula(f"  {letter} = {'|jₓ| = ' if key == IMPULSE else '±j = ±'}{roots[0]}")
            return
        alone = None if step.equations[1:] else solved_for(first, key)
        if alone and {*alone.keys()} <= known.keys() and (solved := self._solved(step, alone)):
            yield from self._law(first, unless=f"{letter} = {in_symbols(alone, on_track)}")
            yield from solved
            return
        for equation in step.equations:
            yield from self._law(equation)
            sides = (in_numbers(side, known, self._sums, on_track) for side in equation.forms[0])
            yield formula(f"  {' = '.join(sides)}")
        if step.equations[1:]:
            self._heading = message("Solve those equations together for {unknown}:", unknown=letter)
            yield self._heading
        if len(step.coefficients) > 2 and all(map(math.isfinite, step.coefficients)):
            yield formula(f"  {polynomial(step.coefficients, letter)}")
        yield joined(
            "  ", joined(*(formula(f"{letter} = {root}") for root in roots), by=message(" or "))
        )

    def _solved(self, step: Step, alone: Formula) -> list[Words]:
        """Empty where a second root would not be just the first with a minus."""
        (key,), root, on_track = step.found, step.roots[0], self._problem.on_track
        has_two = len(step.roots) == 2
        if len(step.coefficients) > 2 and alone.sign != "√":
            return []
        letter, sign = symbol(key, on_track), "±" if has_two else ""
        if root < 0 and alone.sign == "√":
            alone = -alone
        numbers = worked_out(alone, step.known, root, self._sums)
        if has_two:
            numbers = sign + " ±".join(numbers.rsplit(" ", 1))
        return [
            formula(f"  {letter} = {sign}{in_symbols(alone, on_track)}"),
            formula(f"  {' ' * len(letter)} = {numbers}{unit_after(key, root, self._units)}"),
        ]

    def _law(self, equation: Equation, unless: str = "") -> Iterator[Words]:
        heading = principle_of(equation.principle, self._problem, equation.axis)
        if heading != self._heading:
            self._heading = heading
            yield heading
        text = " = ".join(in_symbols(side, self._problem.on_track) for side in equation.forms[0])
        if text != unless and not (unless and equation.principle == "size"):
            yield formula(f"  {text}")

    def _direction(self, key: Key, path: _Path, depth: int) -> Iterator[Words]:
        """It follows the speed, or the last component where the speed is given."""
        name, _, kind = key.partition(".")
        values, angle = path.end.values, part(name, DIRECTION)
        if self._problem.on_track or angle in self._givens or angle not in values:
            return
        later = {found for step in path.steps[depth + 1 :] for found in step.found}
        is_stated = all(part(name, axis) in self._givens for axis in (X, Y))
        if kind and not is_stated and not later & {part(name, each) for each in (X, Y, SPEED)}:
            x, y, theta = part(name, X), part(name, Y), symbol(angle, False)
            slope = Formula(y) / Formula(x)
            numbers = in_numbers(slope, values, self._sums, False)
            tangent = f"tan {theta} = {in_symbols(slope, False)} = {numbers}, " if values[x] else ""
            yield formula(f"  {tangent}{theta} = {rounded(values[angle])}°")

    def _numerically(self, found: list[Step], wanted: set[Key]) -> Iterator[Words]:
        on_track, seen = self._problem.on_track, set()
        for equation in found[0].equations:
            kind = equation.principle, equation.axis
            if equation.principle in _MAIN_LAWS and (
                kind not in seen or equation.principle == "tangent"
            ):
                seen.add(kind)
                yield from self._law(equation)
        yield message("With the values so far, those equations are solved together numerically:")
        for step in found:
            keys = sorted((wanted & step.found.keys()) - {MASS_RATIO})
            parts = (
                f"{symbol(key, on_track)} = {quantity(key, step.found[key], self._units)}"
                for key in keys
            )
            yield formula(f"  {', '.join(parts)}")

    def _stated(self, key: Key, value: float) -> Words:
        return statement(key, value, self._problem.on_track, self._units)


def _first_parts(end: Solution | Dropped) -> Iterator[str]:
    """A given that was only checked has to be worked out, like an unknown."""
    return (key.partition(".")[0] for key in (end.checked if isinstance(end, Solution) else ()))
