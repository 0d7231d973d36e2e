"""One step of a working: the principle, the equation in symbols, and the numbers with units."""

import math
from collections.abc import Iterable, Iterator, Mapping

from collision_lab.engine.solver import unit_vector
from collision_lab.engine.unknowns.formula import ZERO, Formula
from collision_lab.engine.unknowns.laws import Equation, restitution_along
from collision_lab.engine.unknowns.outcome import Step
from collision_lab.engine.unknowns.problem import (
    ALONG,
    ANGLE,
    COSINE,
    DIRECTION,
    IMPULSE,
    SINE,
    SPEED,
    VELOCITIES,
    E,
    Key,
    Problem,
    X,
    Y,
    part,
    whole_values,
)

from ...text.figures import rounded, without_residue
from ...text.messages import Words, joined, message
from ...text.problem_units import Units
from ..sums import Sums
from .equations import in_numbers, in_symbols, polynomial, solved_for, value_of, worked_out
from .names import formula, quantity, statement, symbol, unit_after
from .reasons import principle_of

_BOOKKEEPING = ("size", "component", "join", "opposite", "loss", "force")


class StepWriter:
    """Steps in a row that rest on one principle name it once."""

    def __init__(self, problem: Problem, units: Units, sums: Sums) -> None:
        self._problem, self._on_track, self._units, self._sums = (
            problem,
            problem.on_track,
            units,
            sums,
        )
        self._heading: Words = ""

    def heading(self, words: Words) -> Words:
        self._heading = words
        return words

    def statement(self, key: Key, value: float) -> Words:
        return statement(key, value, self._on_track, self._units)

    def axes(self, angle: float) -> Words:
        words = message("n runs from ball 1 to ball 2, at φ = {angle}° from +x; t is the tangent.")
        if self._problem.has_wall:
            words = message(
                "n points into the wall, at φ = {angle}° from +x; t runs along the wall."
            )
        return words.filled(angle=rounded(angle))

    def step(self, step: Step) -> Iterator[Words]:
        (key,), (first, *others) = step.found, step.equations
        letter = symbol(key, self._on_track)
        if self._on_track and first.principle == "size" and not others:
            size = quantity(key, step.roots[0], self._units)
            yield formula(f"  j = |jₓ| = {size}" if key == IMPULSE else f"  jₓ = ±j = ±{size}")
            return
        alone = None if others else solved_for(first, key)
        is_plain = alone and (len(step.coefficients) < 3 or alone.sign == "√")
        if alone and is_plain and {*alone.keys()} <= step.known.keys():
            yield from self._rearranged(step, alone)
            return
        for equation in step.equations:
            yield from self._law(equation)
            sides = equation.forms[0]
            numbers = (in_numbers(side, step.known, self._sums, self._on_track) for side in sides)
            yield formula(f"  {' = '.join(numbers)}")
        if others:
            yield self.heading(
                message("Solve those equations together for {unknown}:", unknown=letter)
            )
        if len(step.coefficients) > 2 and all(map(math.isfinite, step.coefficients)):
            yield formula(f"  {polynomial(step.coefficients, letter)}")
        roots = (self.statement(key, root) for root in step.roots)
        yield joined("  ", joined(*roots, by=message(" or ")))

    def e_on_the_plane(self, values: Mapping[Key, float]) -> Iterator[Words]:
        """For a line of centers that was not given. Empty unless the velocities are all known."""
        names = VELOCITIES[:: 1 + self._problem.has_wall]
        if not {*names, E} <= whole_values(values) or ANGLE not in values:
            return
        cos, sin = part(IMPULSE, COSINE), part(IMPULSE, SINE)
        known = {**values, **dict(zip((cos, sin), unit_vector(values[ANGLE]), strict=True))}
        yield self.heading(message("The velocities change along the line of centers."))
        yield self.axes(values[ANGLE])
        for name in names:
            split = Formula(part(name, X)) * Formula(cos) + Formula(part(name, Y)) * Formula(sin)
            key, along = part(name, ALONG), value_of(split, known)
            known[key] = without_residue(along, values[part(name, SPEED)])
            yield self.sum(key, split, known)
        parts = [Formula(part(name, ALONG)) if name in names else ZERO for name in VELOCITIES]
        e = known.pop(E)
        yield from self.step(Step((restitution_along(parts, ALONG),), known, {E: e}, roots=(e,)))

    def sum(self, key: Key, right: Formula, values: Mapping[Key, float]) -> Words:
        """On one line. The values include the result."""
        numbers = worked_out(right, values, values[key], self._sums)
        symbols = f"{symbol(key, self._on_track)} = {in_symbols(right, self._on_track)}"
        return formula(f"  {symbols} = {numbers}{unit_after(key, values[key], self._units)}")

    def direction(self, velocity: str, values: Mapping[Key, float]) -> Words:
        angle, x = part(velocity, DIRECTION), part(velocity, X)
        slope = Formula(part(velocity, Y)) / Formula(x)
        numbers = in_numbers(slope, values, self._sums, False)
        tangent = f"tan {symbol(angle, False)} = {in_symbols(slope, False)} = {numbers}, "
        return joined(
            formula(f"  {tangent if values[x] else ''}"), self.statement(angle, values[angle])
        )

    def numerically(
        self, laws: Iterable[Equation], answers: Iterable[Mapping[Key, float]]
    ) -> Iterator[Words]:
        """Of the laws that say one thing in several ways, the first is enough."""
        seen = set()
        for law in laws:
            kind = (law.principle, law.axis) if law.principle not in ("split", "tangent") else law
            if law.principle not in _BOOKKEEPING and kind not in seen:
                seen.add(kind)
                yield from self._law(law)
        yield message("With the values so far, those equations are solved together numerically:")
        for found in answers:
            yield joined(
                "  ", joined(*(self.statement(*each) for each in found.items()), by=formula(", "))
            )

    def _rearranged(self, step: Step, alone: Formula) -> Iterator[Words]:
        (key,), (equation,), root = step.found, step.equations, step.roots[0]
        letter, sign = symbol(key, self._on_track), "±" if step.roots[1:] else ""
        alone = -alone if root < 0 and alone.sign == "√" else alone
        solved = f"{letter} = {sign}{in_symbols(alone, self._on_track)}"
        yield from self._law(equation, is_written=equation.principle != "size", unless=solved)
        if not alone.operands:
            shown = quantity(key, root, self._units)
            yield formula(f"  {letter if alone is ZERO else solved} = {shown}")
            return
        numbers, _, result = worked_out(alone, step.known, root, self._sums).rpartition(" ")
        unit = unit_after(key, root, self._units)
        yield formula(f"  {solved}")
        yield formula(f"  {' ' * len(letter)} = {sign}{numbers} {sign}{result}{unit}")

    def _law(
        self, equation: Equation, is_written: bool = True, unless: str = ""
    ) -> Iterator[Words]:
        heading = principle_of(equation.principle, self._problem, equation.axis)
        if heading != self._heading:
            yield self.heading(heading)
        text = " = ".join(in_symbols(side, self._on_track) for side in equation.forms[0])
        if is_written and text != unless:
            yield formula(f"  {text}")
