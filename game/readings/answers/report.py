"""A solved problem as a teacher would write it up: result, givens, working and check."""

from collections.abc import Iterable, Iterator, Mapping
from math import hypot
from typing import NamedTuple

from collision_lab.engine import solve_impact
from collision_lab.engine.solver import MODEL
from collision_lab.engine.unknowns.outcome import Outcome, Solution
from collision_lab.engine.unknowns.problem import (
    ANGLE,
    DIRECTION,
    FORCE,
    IMPULSE,
    LOST,
    M1,
    MASS_RATIO,
    ORDER,
    PARTS,
    TIME,
    V1,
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
    part,
    velocity_in,
    whole_values,
)
from collision_lab.engine.wording import coded

from ...text.figures import direction, rounded
from ...text.messages import Words, joined, message
from ...text.problem_units import Units
from ..sums import pair
from ..working import is_along_x, sliding_note, working
from .checks import check
from .names import formula, name, quantity, shown_values, symbol
from .refusal import still_unknown
from .steps import force_steps, steps

_NAMED = (ANGLE, IMPULSE, FORCE, TIME, LOST)


class Report(NamedTuple):
    """A line that begins with a space is a formula."""

    result: list[Words]
    given: list[Words]
    steps: list[Words]
    check: list[Words]

    @property
    def parts(self) -> list[tuple[Words, list[Words]]]:
        headings = message("Result"), message("Given"), message("Working"), message("Check")
        return [(heading, lines) for heading, lines in zip(headings, self, strict=True) if lines]

    @property
    def lines(self) -> list[Words]:
        """As plain text, with each part set in under its heading."""
        parts = (
            ("", title, *(joined("  ", line) for line in lines)) for title, lines in self.parts
        )
        return [line for lines in parts for line in lines][1:]


def report(outcome: Outcome, units: Units) -> Report:
    problem, impact, solutions = outcome.problem, outcome.impact, outcome.solutions
    result: list[Words] = []
    checks: list[Words] = []
    lines = steps(outcome, units)
    if impact and not impact.approaching:
        result += _no_impact(outcome, units)
        if solutions:
            other = solve_impact(
                impact.m1, impact.m2, impact.v1, impact.v2, impact.e, angle_deg=180
            )
            result.append(heading := message("If ball 2 is on the left instead, they do hit:"))
            lines += [
                heading,
                *working(other, units.speed, units.mass),
                *force_steps(outcome, units),
            ]
    for number, solution in enumerate(solutions, 1):
        title = (
            [message("Answer {number} of {count}:", number=number, count=len(solutions))]
            if solutions[1:]
            else []
        )
        result += [*title, *found_in(solution, problem, units)]
        checked = check(solution, problem, units)
        checks += [*title, *checked] if checked else []
    result += filter(None, (sliding_note(impact) if impact else "", still_unknown(outcome)))
    return Report(result, [*_given(problem, units)], lines, checks)


def found_in(solution: Solution, problem: Problem, units: Units) -> list[Words]:
    """The values that were not given, and what kind of collision that makes it."""
    values = shown_values(solution.values)
    givens = completed(problem, {key: given.value for key, given in problem.givens.items()})
    stated = whole_values(givens) - {key.partition(".")[0] for key in solution.checked}
    left_out = {
        *stated,
        *([ANGLE] if ANGLE in givens or problem.on_track or problem.sticks else []),
    }
    left_out |= {E, V2_PRIME} if problem.sticks else set()
    left_out |= {MASS_RATIO} if M1 in values else set()
    news = {
        key: value
        for key, value in values.items()
        if key not in givens or key.partition(".")[0] in whole_values(values)
    }
    lines = [*_lines((key for key in ORDER if key not in left_out), news, problem, units, True)]
    return [*lines, *filter(None, [kind_of_collision(solution)])]


def kind_of_collision(solution: Solution) -> Words:
    """Empty for an ordinary one."""
    values = solution.values
    if values.get(E, 0) > 1 + 1e-9:
        return message("Energy is released, so the collision is super-elastic.")
    v1, v2 = solution.velocity(V1), solution.velocity(V2)
    if (v1 and v1 == v2) or (
        E not in values and solution.velocity(V1_PRIME) and v1 and v2 and values.get(LOST, 0) < 0
    ):
        return message("Energy is released: this is an explosion, which has no e.")
    if E not in values and values.get(LOST, 0) < 0:
        return message("Energy is released, so this is an explosion or a super-elastic collision.")
    return ""


def _no_impact(outcome: Outcome, units: Units) -> Iterator[Words]:
    assert outcome.impact
    if is_along_x(outcome.impact):
        yield message("No impact: the balls do not approach.")
    else:
        yield message("No impact: the balls do not approach along n.")
    values: dict[Key, float] = {}
    for velocity in (V1_PRIME, V2_PRIME):
        values[part(velocity, X)], values[part(velocity, Y)] = getattr(outcome.impact, velocity)
    problem = outcome.problem
    yield from _lines((V1_PRIME, V2_PRIME), completed(problem, values), problem, units, True)


def _given(problem: Problem, units: Units) -> Iterator[Words]:
    values = {key: given.value for key, given in problem.givens.items()}
    yield from _lines(ORDER, values, problem, units, is_found=False)
    if problem.has_wall:
        yield message("Ball 2 is a wall, which does not move.")
    yield message("Model: {model}", model=coded("model_stick") if problem.sticks else MODEL)


def _lines(
    keys: Iterable[Key], values: Mapping[Key, float], problem: Problem, units: Units, is_found: bool
) -> Iterator[Words]:
    def stated(key: Key) -> str:
        return f"{symbol(key, problem.on_track)} = {quantity(key, values[key], units)}"

    for key in keys:
        velocity = velocity_in(values, key)
        if velocity and (is_found or not problem.on_track):
            yield _velocity(key, values, problem, units, is_found)
        elif key in VELOCITIES:
            kinds = (X,) if problem.on_track else PARTS
            if parts := [stated(part(key, kind)) for kind in kinds if part(key, kind) in values]:
                yield formula(f"  {', '.join(parts)}")
        elif key == LOST and is_found and values.get(key, 0) < 0:
            released = formula(quantity(key, -values[key], units))
            yield joined("  ", message("Kinetic energy released"), message(": "), released)
        elif key in _NAMED and key in values:
            text = quantity(key, values[key], units) if key == LOST else stated(key)
            yield joined("  ", name(key, problem.on_track), message(": "), formula(text))
        elif key in values:
            yield formula(f"  {stated(key)}")


def _velocity(
    key: str, values: Mapping[Key, float], problem: Problem, units: Units, is_found: bool
) -> Words:
    x, y = values[part(key, X)], values[part(key, Y)]
    is_shared = is_found and problem.sticks and key == V1_PRIME and not problem.has_wall
    start = f"  {symbol(key, True)}{' = v₂′' if is_shared else ''} = "
    if problem.on_track:
        way = (
            message("to the right")
            if x > 0
            else message("to the left")
            if x
            else message("at rest")
        )
        return joined(formula(f"{start}{rounded(x)} {units.speed}"), message(": "), way)
    components = formula(f"{start}{pair((x, y))} {units.speed}")
    if not is_found:
        return components
    motion = message("at rest")
    if x or y:
        speed = rounded(hypot(x, y))
        angle = rounded(values.get(part(key, DIRECTION), direction((x, y))))
        motion = message(
            "{speed} {unit}, at {angle}° from +x", speed=speed, unit=units.speed, angle=angle
        )
    return joined(components, message(": "), motion)
