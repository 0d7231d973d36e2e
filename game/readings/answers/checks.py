"""The last part of a working: the answer put back into the laws."""

import math
from collections.abc import Iterator, Mapping

from collision_lab.engine.unknowns.formula import HALF, ZERO, Formula
from collision_lab.engine.unknowns.outcome import Solution
from collision_lab.engine.unknowns.problem import (
    IMPULSE,
    LOST,
    MASSES,
    SPEED,
    V1,
    V1_PRIME,
    V2,
    V2_PRIME,
    Key,
    Problem,
    X,
    Y,
    part,
)

from ...text.figures import without_residue
from ...text.messages import Words, message
from ...text.problem_units import Units
from ..sums import Sums, with_enough_digits
from .equations import in_symbols, value_of, worked_out
from .names import formula, quantity, shown_values, statement

_STAGES = (V1, V2), (V1_PRIME, V2_PRIME)


def check(solution: Solution, problem: Problem, units: Units) -> list[Words]:
    values = shown_values(solution.values)

    def write(sums: Sums) -> list[Words]:
        totals = [*_totals(values, problem, units, sums)]
        return totals or [*_put_back(solution, problem, sums)]

    lines = with_enough_digits(write)
    for key in solution.checked:
        if key in problem.givens and key in values:
            given = statement(key, problem.givens[key].value, problem.on_track, units)
            found = formula(quantity(key, values[key], units))
            words = message("The given {given} agrees with {found}.")
            lines.append(words.filled(given=given, found=found))
    return lines


def _totals(
    values: Mapping[Key, float], problem: Problem, units: Units, sums: Sums
) -> Iterator[Words]:
    """Empty unless the masses and the velocities are all known."""
    masses = [*map(Formula, MASSES[: 2 - problem.has_wall])]

    def totals(kind: str) -> list[Formula]:
        def term(mass: Formula, name: str) -> Formula:
            each = Formula(part(name, X if problem.on_track else kind))
            return HALF * mass * each.squared if kind == SPEED else mass * each

        return [sum(map(term, masses, names), ZERO) for names in _STAGES]

    def lines(sides: list[Formula], key: Key) -> Iterator[Words]:
        for side in sides:
            terms = side.operands if side.sign == "+" else (side,)
            scale = sum(abs(value_of(term, values)) for term in terms)
            numbers = worked_out(side, values, without_residue(value_of(side, values), scale), sums)
            yield formula(f"  {in_symbols(side, problem.on_track)} = {numbers} {units.of(key)}")

    energies, momenta = totals(SPEED), [*totals(X), *([] if problem.on_track else totals(Y))]
    sides = *energies, *momenta
    if not all(
        {*side.keys()} <= values.keys() and math.isfinite(value_of(side, values)) for side in sides
    ):
        return
    if not problem.has_wall:
        yield message("The total momentum is the same before and after:")
        yield from lines(momenta, IMPULSE)
    if LOST in values:
        yield (
            message(
                "The kinetic energy before and after differs by {energy}:",
                energy=formula(quantity(LOST, abs(values[LOST]), units)),
            )
            if values[LOST]
            else message("The kinetic energy is the same before and after:")
        )
        yield from lines(energies, LOST)


def _put_back(solution: Solution, problem: Problem, sums: Sums) -> Iterator[Words]:
    """Both sides of the last equation that has nothing unknown left in it."""
    values = {**solution.values}
    for step in solution.steps:
        values |= {**step.known, **step.found}
    laws = (
        law
        for step in solution.steps
        for law in step.equations
        if law.principle not in ("size", "component")
    )
    for law in [law for law in laws if law.symbols <= values.keys()][-1:]:
        yield message("With the answer put back in, the two sides agree:")
        results = [value_of(side, values) for side in law.forms[0]]
        for side, result in zip(law.forms[0], results, strict=True):
            numbers = worked_out(side, values, result if all(results) else 0.0, sums)
            yield formula(f"  {in_symbols(side, problem.on_track)} = {numbers}")
