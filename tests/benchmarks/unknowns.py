"""The solver, with its working, against a frame of 1/60 s."""

import random
import time

from benchmarks.measuring import report
from collision_lab.engine.unknowns.solver import solve_problem
from collision_lab.game.readings.answers.report import report as written_up
from collision_lab.game.text.problem_units import Units
from support.collisions import random_collision, random_givens
from support.textbook import posed

FRAME = 1000 / 60  # ms
SCATTERING = {"m1": 3, "m2": 1, "v1": "4@0", "v2": "0 0", "e": 1}
HOMEWORK = [
    {"m1": 2, "m2": 3, "v1": 5, "v2": -1, "e": "0.5"},
    {"m1": 1000, "m2": 1500, "v1": "20@0", "v2": "10@90", "sticks": True},
    {"m2": 3, "v1": 8, "v2": 0, "v1_prime": 2, "sticks": True},
    {"m1": 60, "v1": 10, "v1_prime": 0, "contact_time": "0.2"},
    {"m1": 1, "m2": 3, "v1": 0, "v2": 0, "kinetic_energy_lost": -24},
    {"m1": 2, "m2": "wall", "v1": "3@30", "e": "0.6", "impact_angle_deg": 0},
    {**SCATTERING, "v1_prime": "?@10"},
    {**SCATTERING, "v1_prime": "3@?"},
    {"m1": 2, "m2": 3, "v1": 5, "v2": 0},
]


def cost(problem, turns):
    def once():
        began = time.process_time()
        written_up(solve_problem(problem), Units())
        return 1000 * (time.process_time() - began)

    return sorted(once() for _ in range(turns))[turns // 2]


def unknowns():
    slowest = max(cost(posed(**values), 9) for values in HOMEWORK)
    past_a_limit = cost(posed(**SCATTERING, v1_prime="?@25"), 9)
    costs = []
    for chance in map(random.Random, range(2000)):
        collision = random_collision(chance)
        costs.append(cost(collision.problem(random_givens(collision, chance)), 1))
    costs.sort()
    within = 100 * sum(each < FRAME for each in costs) / len(costs)
    spread = f"median {costs[1000]:.1f} ms, slowest {costs[-1]:.0f}, {within:.1f}% within a frame"
    return all(
        [
            report(
                "Homework problem, frames", slowest / FRAME, 1, f"the slowest of {len(HOMEWORK)}"
            ),
            report("Naming a limit that is passed, frames", past_a_limit / FRAME, 1, "an angle"),
            report(
                "Any subset of values, frames", costs[1979] / FRAME, 1, f"99th percentile; {spread}"
            ),
        ]
    )


BENCHMARKS = (unknowns,)
