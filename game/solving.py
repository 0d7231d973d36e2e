"""Solving a textbook problem from Python."""

from dataclasses import dataclass
from typing import Any

from collision_lab.engine import InputError


@dataclass(frozen=True)
class Answer:
    """What `solve` found.

    `solutions` has a dict for each admissible answer, with None for what is not determined.
    `working` is the text that the command prints.

    >>> answer = solve(m1=2, m2=1, v1=3, v2=0, contact="stick")
    >>> answer.solutions[0]["v1_prime"], "v₁" in answer.working
    ([2.0, 0.0], True)
    """

    solutions: list[dict[str, Any]]
    working: str


def solve(**givens: object) -> Answer:
    """Solve a collision for whatever is left out, or raise `InputError`.

    The keys are m1, m2, v1, v2, v1_prime, v2_prime, e, impact_angle_deg, line_of_centers_unit,
    contact, kinetic_energy_lost, impulse, force, contact_time, velocity_unit and mass_unit. A value
    is a number, a pair, or text such as "200 g", "5@30", "?@30", "wall", "elastic" or "stick".

    >>> solve(m2="3 kg", v1=8, v2=0, v1_prime=2, contact="stick").solutions[0]["m1"]
    1.0
    """
    # These are imported on demand, so that a program which only simulates starts no later.
    from collision_lab.engine.unknowns.solver import solve_problem

    from .files.problem_file import INPUTS, units_of
    from .files.problem_values import problem_of
    from .files.reading import unknown_key
    from .readings.answers.refusal import refusal
    from .readings.answers.report import report
    from .readings.solutions import solution_data

    for key in givens:
        if key not in INPUTS:
            raise unknown_key(key, INPUTS)
    units = units_of({key: value for key, value in givens.items() if value is not None})
    outcome = solve_problem(problem_of(givens, units))
    if outcome.is_refused or outcome.misfit:
        raise InputError(refusal(outcome, units))
    return Answer(
        [solution_data(outcome.problem, each.values) for each in outcome.solutions],
        "\n".join(map(str, report(outcome, units).lines)),
    )
