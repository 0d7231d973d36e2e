"""Simultaneous impacts, piles, and crowds on the grid."""

import math
from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest

from collision_lab.engine import (
    Arena,
    Ball,
    EventLimitError,
    Gas,
    Scenario,
    Simulation,
    scatter,
    smooth,
)
from collision_lab.engine.kernel.state import State
from collision_lab.game.files.document import preset
from support.invariants import assert_books_balance, assert_nothing_overlaps, worst_overlap
from support.reference import plain_run
from support.scenes import hard_scene, ideal_gas, plane, track


def run(scenario, until):
    simulation = Simulation(scenario)
    events = simulation.advance_to(until)
    assert_books_balance(simulation)
    assert_nothing_overlaps(simulation)
    return simulation, events


def row(count, start=0.0):
    return [(1, start + 0.5 * n, 0, 0.25) for n in range(count)]


@pytest.mark.parametrize(
    ("e", "incoming", "after"),
    [(1, 1, [0, 0, 0, 0, 1]), (1, 2, [0, 0, 0, 1, 1]), (0, 1, [0.2] * 5), (0, 3, [0.6] * 5)],
)
def test_newtons_cradle(e, incoming, after):
    swung = [(1, -3 + 0.5 * n, 1, 0.25) for n in range(incoming)]
    simulation, _ = run(track(e, *swung, *row(5 - incoming, -1)), 2)
    np.testing.assert_allclose(simulation.velocities[:, 0], after, atol=1e-12)


@pytest.mark.parametrize("count", [3, 4])
@pytest.mark.parametrize("e", [0.6, 1])
def test_a_row_struck_from_both_ends_stays_symmetric(count, e):
    end = 0.25 * (count - 1)
    balls = [
        (3, 0.1 - end - 1.3, 0.7, 0.25),
        *row(count, 0.1 - end),
        (3, 0.1 + end + 1.3, -0.7, 0.25),
    ]
    velocities = run(track(e, *balls), 1.5)[0].velocities[:, 0]
    np.testing.assert_allclose(velocities, -velocities[::-1], atol=1e-12)
    assert velocities[0] < 0


@pytest.mark.parametrize("e", [0, 0.5, 1])
def test_one_ball_meeting_two_is_one_impact(e):
    pair = [(1, (-1, y), (0, 0), 0.25) for y in (0.25, -0.25)]
    simulation, (event,) = run(plane(e, (1, (-3, 0), (1, 0), 0.25), *pair), 2)
    assert (event.kind, event.balls, simulation.collisions) == ("collision", (0, 1, 2), 1)
    x, y = 0.3 * (1 + e), math.sqrt(3) / 10 * (1 + e)
    np.testing.assert_allclose(event.after, [(1 - 2 * x, 0), (x, y), (x, -y)], atol=1e-12)


def test_a_contact_that_would_have_to_pull_takes_no_impulse():
    # Ball 3 approaches ball 2, but ball 1's blow sends ball 2 away from it faster.
    behind = (1, (-0.5 * math.cos(1.2), 0.5 * math.sin(1.2)), (0.01, 0), 0.25)
    scenario = plane(1, (1, (-0.5, 0), (5, 0), 0.25), (1, (0, 0), (0, 0), 0.25), behind)
    np.testing.assert_allclose(
        run(scenario, 0)[0].velocities, [(0, 0), (5, 0), (0.01, 0)], atol=1e-12
    )


def test_a_centered_break_stays_mirrored():
    simulation, _ = run(preset("pool-break"), 1.5)
    states = np.c_[simulation.positions, simulation.velocities]
    for state in states * [1, -1, 1, -1]:
        assert np.abs(states - state).max(axis=1).min() < 1e-8
    assert simulation.collisions > 10


def test_hard_scenes_finish_with_no_overlap_and_no_energy_gained():
    kinds = Counter()
    for seed in range(150):
        simulation = Simulation(hard_scene(Random(seed)))
        for time in (0.5, 1, 2, 4):
            kinds.update(
                (event.kind, len(event.balls) > 2) for event in simulation.events_until(time)
            )
            assert worst_overlap(simulation.scenario, simulation.positions) < 1e-9
        assert_books_balance(simulation)
    assert min(kinds["settle", True], kinds["collision", True]) > 50


def test_the_order_of_the_balls_makes_no_difference():
    for seed in range(150):
        rng = Random(seed)
        scenario = hard_scene(rng)
        order = rng.sample(range(len(scenario.balls)), len(scenario.balls))
        shuffled = replace(scenario, balls=[scenario.balls[ball] for ball in order])
        hits = (event for event in Simulation(scenario).events_until(9) if event.kind != "wall")
        until = next((event.t for event in hits), 0) + 0.02
        ours, theirs = (run(each, until)[0].velocities for each in (scenario, shuffled))
        np.testing.assert_allclose(ours[order], theirs, atol=1e-6)


@pytest.mark.parametrize("others", [0, 1])
def test_a_wall_goes_first_whichever_way_rounding_falls(others):
    for speed in np.linspace(0.3, 0.9, 25):  # both contacts are due at t = 1
        balls = [(1, -4.7 + speed, -speed), (1, -4.1 + 3 * speed, -3 * speed), *[(1, 4)] * others]
        assert [event.kind for event in run(track(0.5, *balls), 1)[1]][:2] == ["wall", "collision"]


def mixed_crowd(seed):
    rng = Random(seed)
    mode = "1d" if seed % 4 == 3 else "2d"
    arena = Arena(walls=rng.choice([True, True, False, ["left", "top"]]))
    giants = [
        Ball(20, (-2.5, 0), (1, 0.3), rng.choice([0.5, 1.2])),
        Ball(9, (2, 0.4), (-3, 0), 0.9),
    ]
    gases = [Gas(20, 1, 0.05 if mode == "1d" else 0.2, 3, seed=seed), Gas(8, 0.3, 0.03, 4)]
    balls = scatter(gases, arena, mode, giants[: seed % 3])
    return Scenario(balls, rng.choice([1, 0.8]), mode, arena)


@pytest.mark.parametrize("seed", range(12))
def test_a_crowd_matches_the_plain_all_pairs_rules(seed):
    scenario = mixed_crowd(seed)
    simulation = Simulation(scenario)
    events = list(islice(simulation.events_until(4), 70))
    assert len(events) > 10
    expected = plain_run(scenario, 4, max_events=len(events))
    np.testing.assert_allclose(simulation.velocities, expected, atol=1e-7)


@pytest.mark.parametrize("seed", range(12))
def test_a_crowd_never_overlaps_however_often_its_grid_is_laid_out(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(State, "crowded", 0)
    simulation = Simulation(mixed_crowd(seed))
    for _ in islice(simulation.events_until(1000), 1000):
        assert_nothing_overlaps(simulation)
    assert_books_balance(simulation)


def test_a_crowds_long_advance_equals_many_short_ones_bit_for_bit():
    # It spreads out from a corner, so it outgrows its first grid.
    arena = Arena(30, 30)
    balls = scatter([Gas(300, 1, 0.05, 5, x=(-15, -12), y=(-15, -12))], arena)
    long, short = (Simulation(Scenario(balls, 0.9, arena=arena)) for _ in "12")
    short.advance_to(0)
    first_grid = short._law._state.xs
    events = long.advance_to(20)
    assert [event for step in range(401) for event in short.advance_to(step / 20)] == events
    assert short.positions.tobytes() == long.positions.tobytes()
    assert short._law._state.xs is not first_grid


def test_a_cascade_can_stop_at_any_event_and_go_on():
    scenario = track(0.02, (1, -3, 1, 0.25), *row(4, -1))
    straight, events = run(scenario, 2)
    stopped, gathered = Simulation(scenario), []
    for _ in events[1:]:
        with pytest.raises(EventLimitError) as stop:
            stopped.advance_to(2, max_events=1)
        gathered += stop.value.events
        assert_books_balance(stopped)
    assert gathered + stopped.advance_to(2, max_events=1) == events
    assert stopped.positions.tolist() == straight.positions.tolist()


def test_balls_that_leave_an_open_arena_can_fly_for_ever():
    scenario = replace(ideal_gas(200), arena=Arena(6, 6, walls=False))
    simulation = Simulation(scenario)
    simulation.advance_to(1e18)
    assert_books_balance(simulation)
    assert simulation.wall_bounces == 0


def test_long_work_between_events_has_pauses(monkeypatch):
    monkeypatch.setattr(smooth, "_LOOKS", 300)
    drifting = Scenario(
        [replace(ball, velocity=(1, 0)) for ball in ideal_gas(1000).balls],
        arena=Arena(20, 20, False),
    )
    steps = list(Simulation(drifting).steps_until(5))
    assert len(steps) > 200
    assert not any(steps)


def test_a_jammed_row_of_many_says_so():
    with pytest.raises(EventLimitError, match="jammed from wall to wall"):
        Simulation(track(1, (1, -0.75, 1, 0.25), *row(3, -0.25), width=2)).advance_to(1, 500)


@pytest.mark.parametrize("gas_rule", [True, False])
def test_the_gas_rule_begins_after_twenty_settles_and_only_in_a_gas(gas_rule):
    balls = scatter([Gas(60, 1, 0.02, 3)], mode="1d")
    simulation, events = run(Scenario(balls, 0.1, "1d", gas_rule=gas_rule), 1)
    settles = [event.t for event in events if event.kind == "settle"]
    assert simulation.gas_rule_since == (settles[19] if gas_rule else None)

    previous, elastic = {}, 0
    for event in events:
        if event.kind == "collision":
            gap = min(event.t - previous.get(ball, -1) for ball in event.balls)
            previous |= dict.fromkeys(event.balls, event.t)
            if event.t != settles[19]:
                is_elastic = gas_rule and event.t > settles[19] and gap < 1e-4
                assert (event.kinetic_energy_lost == 0) == is_elastic
                elastic += is_elastic
    assert (elastic > 100) == gas_rule
