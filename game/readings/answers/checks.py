"""The last part of a working: the answer put back into the laws."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import TypeVar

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
    VELOCITIES,
    Key,
    Problem,
    X,
    Y,
    part,
    whole_values,
)

from ...text.figures import without_residue
from ...text.messages import Words, message
from ...text.problem_units import Units
from ..sums import Sums, with_enough_digits
from .equations import in_symbols, value_of, worked_out
from .names import formula, quantity, shown_values, statement, symbol

_Number = TypeVar("_Number", float, Decimal)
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
    bodies, on_track = 2 - problem.has_wall, problem.on_track

    def lines(kind: str) -> Iterator[Words]:
        is_energy = kind == SPEED
        for names in _STAGES:
            keys = [part(name, X if on_track else kind) for name in names[:bodies]]
            numbers = [values[key] for pair in zip(MASSES, keys, strict=False) for key in pair]
            terms = _terms(numbers, is_energy)
            total = without_residue(sum(terms), sum(map(abs, terms)))
            symbols, shape = ("½{}{}²", "½·{}·{}²") if is_energy else ("{}{}", "{}·{}")
            left = (
                symbols.format(*(symbol(each, on_track) for each in pair))
                for pair in zip(MASSES, keys, strict=False)
            )
            right = sums.scalar(
                " + ".join([shape] * bodies),
                lambda *written: sum(_terms(written, is_energy), Decimal()),
                numbers,
                total,
            )
            yield formula(
                f"  {' + '.join(left)} = {right} {units.of(LOST if is_energy else IMPULSE)}"
            )

    if not {*MASSES[:bodies], *VELOCITIES, LOST} <= whole_values(values):
        return
    if (
        max(values[part(name, SPEED)] for name in VELOCITIES) > 1e100
        or max(values[key] for key in MASSES[:bodies]) > 1e100
    ):
        return  # The totals could overflow.
    if not problem.has_wall:
        yield message("The total momentum is the same before and after:")
        yield from (line for axis in (X, Y)[: 2 - on_track] for line in lines(axis))
    if lost := abs(values[LOST]):
        energy = formula(quantity(LOST, lost, units))
        yield message("The kinetic energy before and after differs by {energy}:", energy=energy)
    else:
        yield message("The kinetic energy is the same before and after:")
    yield from lines(SPEED)


def _terms(numbers: Sequence[_Number], is_energy: bool) -> list[_Number]:
    """The numbers are a mass and a velocity for each body."""
    pairs = zip(numbers[::2], numbers[1::2], strict=True)
    return [mass * v * v / 2 if is_energy else mass * v for mass, v in pairs]


def _put_back(solution: Solution, problem: Problem, sums: Sums) -> Iterator[Words]:
    """Both sides of the last equation that has nothing unknown left in it."""
    values = {**solution.values}
    for step in solution.steps:
        values |= {**step.known, **step.found}
    laws = (
        law
        for step in solution.steps
        for law in step.equations
        if law.principle not in ("size", "component", "split", "join")
    )
    for law in [law for law in laws if law.symbols <= values.keys()][-1:]:
        yield message("With the answer put back in, the two sides agree:")
        results = [value_of(side, values) for side in law.forms[0]]
        for side, result in zip(law.forms[0], results, strict=True):
            numbers = worked_out(side, values, result if all(results) else 0.0, sums)
            yield formula(f"  {in_symbols(side, problem.on_track)} = {numbers}")
