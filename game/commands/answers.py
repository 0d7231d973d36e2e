"""The output of `solve`, as text or JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from collision_lab.engine import Impact
from collision_lab.engine.limits import LABELS
from collision_lab.engine.unknowns.outcome import Outcome
from collision_lab.engine.unknowns.problem import (
    IMPULSE,
    LOST,
    V1_PRIME,
    V2_PRIME,
    Key,
)

from ..readings.answers.report import report
from ..readings.answers.steps import steps
from ..readings.solutions import contact_of, solution_data
from ..text.figures import rounded
from ..text.problem_units import Units

Values = Mapping[Key, float]


class Answer(NamedTuple):
    """`outcome` is in the problem's `units`. `impact` and `solutions` are in `result_units`."""

    name: str
    outcome: Outcome
    units: Units
    impact: Impact | None
    solutions: Sequence[Values]
    result_units: Units
    factor: float
    differences: list[str] | None = None  # None where nothing was expected

    @property
    def conversion(self) -> list[str]:
        if self.factor == 1:
            return []
        given, result = self.units.speed, self.result_units.speed
        return [f"Convert the velocities: 1 {given} = {rounded(self.factor)} {result}."]


class Refusal(NamedTuple):
    """Holds a bad problem's place in a list, so that the other answers keep theirs."""

    name: str
    error: str


def print_json(answers: Sequence[Answer | Refusal], is_list: bool) -> None:
    objects = [_as_json(answer) for answer in answers]
    print(json.dumps(objects if is_list else objects[0], indent=2))


def print_text(answers: Sequence[Answer | Refusal], is_list: bool) -> None:
    for number, answer in enumerate(answers, 1):
        if title := answer.name or (f"Problem {number}" if is_list else ""):
            if number > 1:
                print()
            print(f"{title}\n{'=' * len(title)}")
        print("\n".join(_as_text(answer)))


def _as_json(answer: Answer | Refusal) -> dict[str, object]:
    fields: dict[str, object] = {"name": answer.name} if answer.name else {}
    if isinstance(answer, Refusal):
        return fields | {"error": answer.error}
    problem, impact, unit = answer.outcome.problem, answer.impact, answer.result_units.speed
    solutions = [solution_data(problem, values) for values in answer.solutions]
    if impact or len(solutions) == 1:
        result = vars(impact) if impact else solutions[0]
        fields |= {key: result[key] for key in (V1_PRIME, V2_PRIME)}
        fields |= {"velocity_unit": unit, "approaching": result.get("approaching", True)}
        fields |= {key: result[key] for key in (IMPULSE, LOST)}
    fields |= {
        "velocity_unit": unit,
        "solutions": solutions,
        "working": [*map(str, steps(answer.outcome, answer.units)), *answer.conversion],
        "model": str(LABELS[contact_of(problem)]),
    }
    if answer.units.mass:
        fields["mass_unit"] = answer.units.mass
    if answer.differences is not None:
        fields["matches_expected"] = not answer.differences
    return fields


def _as_text(answer: Answer | Refusal) -> list[str]:
    if isinstance(answer, Refusal):
        return [f"Not solved. {answer.error}"]
    outcome, parts = answer.outcome, report(answer.outcome, answer.units)
    if answer.factor != 1:  # the working stays in the units that were given
        pairs = zip(outcome.solutions, answer.solutions, strict=True)
        solutions = tuple(replace(solution, values=values) for solution, values in pairs)
        converted = replace(outcome, impact=answer.impact, solutions=solutions)
        result = report(converted, answer.result_units).result
        parts = parts._replace(result=result, steps=[*parts.steps, *answer.conversion])
    lines = [*map(str, parts.lines)]
    if answer.differences is not None:
        verdict = "differs from" if answer.differences else "matches"
        lines.append(f"  This {verdict} the expected outputs.")
    return lines
