"""Pushes from outside, and balls that are put down during a run."""

import math
from random import Random

import numpy as np
import pytest

from collision_lab.engine import Arena, Ball, Gas, InputError, Scenario, Simulation, scatter
from collision_lab.engine.simulation import put_down
from support.invariants import assert_books_balance, assert_nothing_overlaps

LAWS = [("1d", "smooth"), ("2d", "smooth"), ("1d", "stick"), ("2d", "stick"), ("1d", "soft")]


@pytest.mark.parametrize(("mode", "contact"), LAWS)
def test_a_push_takes_effect_at_once_and_is_booked(mode, contact):
    balls = [Ball(2, (-4, 0), (1, 0)), Ball(2, (2, 0))]
    simulation = Simulation(Scenario(balls, mode=mode, contact=contact))
    simulation.advance_to(1)
    assert simulation.push(0, (3, 0)) == simulation.hand_impulse == (4, 0)
    assert (simulation.hand_work, simulation.position_of(0)) == (8, pytest.approx((-3, 0)))
    hit = simulation.advance_to(2.9)[0]
    assert hit.t == pytest.approx(1 + (5 - 0.68) / 3)


def test_a_push_at_one_disc_of_a_stuck_pair_turns_it():
    balls = [Ball(1, (-0.3, 0), (1, 0)), Ball(1, (0.3, 0), (-1, 0))]
    simulation = Simulation(Scenario(balls, arena=Arena(walls=False), contact="stick"))
    simulation.advance_to(1)
    # I = 0.27, so the disc gives way by 1/M + a²/I = 1/2 + 1/3 m/s for each N·s.
    assert simulation.push(1, (0, 5)) == pytest.approx((0, 6))
    assert simulation.velocities == pytest.approx(np.array([(0, 1), (0, 5)]))
    assert simulation.joined[0].angular_momentum == pytest.approx(0.3 * 6)
    assert simulation.hand_work == pytest.approx(15) == simulation.kinetic_energy


@pytest.mark.parametrize(("mode", "contact"), LAWS)
@pytest.mark.parametrize("seed", range(4))
def test_random_pushes_and_new_balls_keep_the_books_and_the_balls_apart(mode, contact, seed):
    rng, most = Random(seed), 2 if (mode, contact) == ("2d", "stick") else 6
    stiffness = 1e5 if contact == "soft" else None
    e = rng.choice([0.1, 0.7, 1])
    ball = Ball(1, (0, 0), (3, 1))
    simulation = Simulation(Scenario([ball], e, mode, contact=contact, stiffness=stiffness))
    for _ in range(120):
        simulation.run_to(simulation.time + rng.choice([0, 0.001, 0.02, 0.3]))
        count, place = len(simulation.positions), (rng.uniform(-4.5, 4.5), 0.0)
        if count < most and min(math.dist(place, each) for each in simulation.positions) > 0.61:
            put_down(simulation, 0, place)
        simulation.push(rng.randrange(count), (rng.uniform(-9, 9), rng.uniform(-9, 9)))
        assert_nothing_overlaps(simulation)
        assert_books_balance(simulation, peak_energy=500)
    assert len(simulation.scenario.balls) > 1


def test_a_push_is_safe_where_a_run_was_stopped_at_an_event():
    """The kernel has by then moved balls on to the cells that they would have come to."""
    rng = Random(1)
    simulation = Simulation(Scenario(scatter([Gas(count=150, mass=1, radius=0.08, speed=0.01)])))
    for _ in range(150):
        simulation.push(rng.randrange(150), (rng.uniform(-9, 9), rng.uniform(-9, 9)))
        next(simulation.events_until(simulation.time + 100))
        assert_nothing_overlaps(simulation)


@pytest.mark.parametrize(
    ("ball", "velocity", "code"),
    [
        (2, 1, "no_ball_in_that_row"),
        (-1, 1, "no_ball_in_that_row"),
        (0, 51, "velocity_too_large"),
        (0, math.nan, "not_a_number"),
        (0, 4, "too_soft"),
    ],
)
def test_a_push_that_is_refused_changes_nothing(ball, velocity, code):
    balls = [Ball(1, -2, 1), Ball(1, 2)]
    simulation = Simulation(Scenario(balls, mode="1d", contact="soft", stiffness=100))
    with pytest.raises(InputError) as refusal:
        simulation.push(ball, velocity)
    assert (refusal.value.code, simulation.hand_work, simulation.momentum) == (code, 0, (1, 0))


def test_pushes_into_a_dent_cannot_press_a_bumper_past_its_ball():
    scenario = Scenario(
        [Ball(1, 4.6)], 1, "1d", Arena(restitution=0.1), contact="soft", stiffness=100
    )
    simulation = Simulation(scenario)
    simulation.push(0, 2.9)
    simulation.advance_to(0.3)  # It has left a dent of 0.287 m, of the 0.3 m that it may.
    with pytest.raises(InputError, match="stiffness"):
        simulation.push(0, 2.9)
    simulation.push(0, 0.7)
    simulation.advance_to(0.4)
    assert_nothing_overlaps(simulation)


def test_a_push_waits_for_the_end_of_a_simultaneous_impact():
    balls = [Ball(1, -2, 1), *(Ball(1, 0.6 * row) for row in range(3))]
    simulation = Simulation(Scenario(balls, mode="1d"))
    next(simulation.events_until(2))
    with pytest.raises(InputError, match="within an impact"):
        simulation.push(0, 1)
    simulation.advance_to(simulation.time)
    assert simulation.push(3, 0) == (-1, 0)
