import math
from dataclasses import replace
from random import Random

import pytest

from collision_lab.engine import EventLimitError, Explosion, InputError, Simulation
from support.invariants import assert_books_balance, assert_nothing_overlaps
from support.scenes import hard_scene, plane, random_scene, track, with_explosions

AT_REST = track(1, (1, -0.3, 0, 0.3), (3, 0.3, 0, 0.3))


def run(scenario, until, *explosions):
    simulation = Simulation(replace(scenario, explosions=explosions))
    return simulation, simulation.advance_to(until)


def test_six_joules_send_one_and_three_kilograms_off_at_minus_three_and_one():
    simulation, (event,) = run(AT_REST, 1, Explosion(t=0.5, energy=6))
    assert (event.t, event.kind, event.balls) == (0.5, "explosion", (0, 1))
    assert (event.after, event.kinetic_energy_lost) == (((-3, 0), (1, 0)), -6)
    assert simulation.positions[:, 0].tolist() == [-1.8, 0.8]
    assert (simulation.kinetic_energy_released, simulation.kinetic_energy_lost) == (6, 0)
    assert (simulation.collisions, simulation.missed_explosions) == (0, ())


def test_it_acts_along_the_line_of_centers_whichever_ball_is_named_first():
    moving = plane(1, (3, (0, 0), (1, -1), 0.25), (1, (0.3, 0.4), (1, -1), 0.25))
    simulation, _ = run(moving, 0.7, Explosion(0.7, 6, balls=(1, 0)))
    assert simulation.velocities.ravel() == pytest.approx([0.4, -1.8, 2.8, 1.4])


def test_an_impact_at_the_same_instant_comes_first():
    meeting = plane(0.5, (1, (-3, 0), (2, 0)), (1, (0, 0.36)))
    simulation, events = run(meeting, 1.26, Explosion(1.26, 2))
    assert [event.kind for event in events] == ["collision", "explosion"]
    assert math.dist(*events[1].after) > math.dist(*events[0].after)
    assert_books_balance(simulation)


def test_balls_that_have_stuck_together_can_be_blown_apart():
    simulation, _ = run(track(0, (1, -4, 3), (2, -1)), 2.5, Explosion(2.5, 3))
    assert simulation.velocities[:, 0] == pytest.approx([-1, 2])


def test_balls_that_do_not_touch_are_left_alone_and_the_run_says_so():
    first, second = Explosion(0.1, 6), Explosion(0.2, 6)
    simulation, events = run(AT_REST, 0.3, second, first)
    assert [event.t for event in events] == [0.1]
    assert (simulation.missed_explosions, simulation.kinetic_energy_released) == ((second,), 6)


def test_it_counts_toward_the_event_limit():
    simulation = Simulation(replace(AT_REST, explosions=[Explosion(0, 6)]))
    with pytest.raises(EventLimitError):
        simulation.advance_to(1, max_events=0)
    assert len(simulation.advance_to(1, max_events=1)) == 1


@pytest.mark.parametrize("seed", range(100))
def test_the_books_balance_and_nothing_overlaps(seed):
    rng = Random(seed)
    scenario = hard_scene(rng) if seed % 2 else random_scene(rng, rng.choice([2, 3, 5]))
    simulation, latest = Simulation(with_explosions(scenario, rng)), 0
    for event, _ in zip(simulation.events_until(3), range(150), strict=False):
        assert event.t >= latest
        latest = event.t
        assert_nothing_overlaps(simulation)
    assert_books_balance(simulation)


@pytest.mark.parametrize(
    ("explosion", "message"),
    [
        (Explosion(-1, 6), "Explosion 1: the time must be between 0 and 1e18 s."),
        (Explosion(0, 0), "the energy must be greater than zero"),
        (Explosion(0, 2e6), "at most 1e6 J"),
        (Explosion(0, math.nan), "Explosion 1, energy: “nan” is not a number."),
        (Explosion(0, 6, (1, 1)), "it needs two different balls"),
        (Explosion(0, 6, 1), "it needs two different balls"),
        (Explosion(0, 6, (0, 3)), "there is no ball 4"),
        (Explosion(0, 6, (0.5, 1)), "there is no ball 1.5"),
        (Explosion(0, 6, (0, 2)), "6 J is too much for ball 3"),
        ("bang", "must be an Explosion"),
    ],
)
def test_refusals(explosion, message):
    with pytest.raises(InputError, match=message):
        replace(track(1, (1, -3), (1, 0), (1e-9, 3)), explosions=[explosion])
