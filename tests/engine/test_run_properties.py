import math
from contextlib import suppress
from random import Random

import numpy as np
import pytest

from collision_lab.engine import EventLimitError, Simulation
from support.invariants import assert_books_balance, assert_nothing_overlaps
from support.reference import plain_run
from support.scenes import plane, random_scene, track


@pytest.mark.parametrize(("balls", "scenes"), [(1, 50), (2, 800), (4, 100)])
def test_every_run_ends_or_reports_its_limit_with_its_books_balanced(balls, scenes):
    limited = 0
    for seed in range(scenes):
        simulation = Simulation(random_scene(Random(seed), balls))
        try:
            for time in (0, 1e-3, 0.3, 5, 40):
                simulation.advance_to(time, max_events=1500)
                assert simulation.time == time
                assert_nothing_overlaps(simulation)
        except EventLimitError as error:
            assert len(error.events) == 1500
            limited += 1
        assert_nothing_overlaps(simulation)
        assert_books_balance(simulation)
    assert limited < scenes / 2


@pytest.mark.parametrize("seed", [*range(30), 501])
def test_nothing_overlaps_at_any_event(seed):
    simulation = Simulation(random_scene(Random(seed), 5 if seed == 501 else 2))
    with suppress(EventLimitError):
        for _ in simulation.events_until(20, max_events=400):
            assert_nothing_overlaps(simulation)
    assert_nothing_overlaps(simulation)


@pytest.mark.parametrize("balls", [2, 3])
def test_one_long_advance_equals_many_short_ones_bit_for_bit(balls):
    compared = 0
    for seed in range(150):
        rng = Random(seed)
        scenario = random_scene(rng, balls)
        long, short = Simulation(scenario), Simulation(scenario)
        try:
            events = long.advance_to(3, max_events=1000)
        except EventLimitError:
            continue
        stops = [rng.uniform(0, 3) for _ in range(30)] + [event.t for event in events[:10]]
        assert [event for t in sorted([*stops, 3]) for event in short.advance_to(t)] == events
        assert short.positions.tobytes() == long.positions.tobytes()
        assert short.velocities.tobytes() == long.velocities.tobytes()
        compared += 1
    assert compared > 90


def test_thousands_of_oblique_hits_at_e_0_are_one_impact_each():
    rng = Random(1)
    for _ in range(4000):
        heading, offset = rng.uniform(0, math.tau), rng.uniform(-0.499, 0.499)
        turn = complex(math.cos(heading), math.sin(heading))
        drift = complex(rng.uniform(-20, 20), rng.uniform(-20, 20))
        speed = 10 ** rng.uniform(-2, 1.4)
        start, velocity = complex(-1.5, offset) * turn, speed * turn + drift
        m1, m2 = (10 ** rng.uniform(-9, 3) for _ in "12")
        simulation = Simulation(
            plane(
                0,
                (m1, (start.real, start.imag), (velocity.real, velocity.imag), 0.25),
                (m2, (0, 0), (drift.real, drift.imag), 0.25),
                walls=False,
            )
        )
        assert [event.kind for event in simulation.advance_to(10 / speed)] == ["collision"]


def test_ordinary_runs_match_the_plain_rules_at_80_digits():
    rng = Random(2)
    for _ in range(150):
        balls = [
            (
                rng.uniform(0.1, 10),
                (x, rng.uniform(-1, 1)),
                (rng.uniform(-9, 9), rng.uniform(-2, 2)),
            )
            for x in (-2, 2)
        ]
        scenario = rng.choice([track, plane])(rng.uniform(0.7, 1), *balls)
        simulation = Simulation(scenario)
        simulation.advance_to(3)
        np.testing.assert_allclose(simulation.velocities, plain_run(scenario, 3), atol=1e-7)
