"""Dull walls, sticking and springy bumpers, against closed forms and fine time steps."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from collision_lab.engine import (
    Ball,
    EventLimitError,
    Explosion,
    InputError,
    Scenario,
    Simulation,
)
from support.invariants import assert_books_balance, assert_nothing_overlaps
from support.scenes import plane, track


def run(scenario, until, **law):
    simulation = Simulation(replace(scenario, **law))
    return simulation, simulation.advance_to(until)


def test_a_dull_wall_scales_only_the_normal_part_and_books_the_loss():
    simulation, (hit,) = run(plane(1, (3, (0, 1.2), (-1, 4), 0.3), restitution=0.25), 0.5)
    assert (hit.t, hit.after, hit.e, hit.normal) == (0.25, ((-1, -1),), 0.25, (0, -1))
    assert (hit.impulse, hit.kinetic_energy_lost) == (15, 22.5)
    assert (simulation.kinetic_energy_lost, simulation.wall_impulse) == (22.5, (0, -15))


def test_elastic_balls_can_collapse_at_a_dull_wall_and_nowhere_else():
    squeeze = track(1, (800, 0, 2, 0.25), (0.002, 3, 0, 0.25), restitution=0.3)
    simulation, events = run(squeeze, 30)
    assert "settle" in {event.kind for event in events}
    assert simulation.velocities == approx(np.zeros((2, 2)), abs=1e-9)
    assert simulation.positions[:, 0] == approx([4.25, 4.75])
    # Hundreds of impacts in place, far from any wall.
    rattle = track(
        1, (1000, -0.5, 1, 0.25), (1e-3, 0, 0, 0.25), (1000, 0.5, 0, 0.25), restitution=0
    )
    simulation, events = run(rattle, 0.1)
    assert (len(events) > 1000, simulation.kinetic_energy_lost) == (True, 0)


def test_balls_join_on_the_track_whatever_e_is_and_bounce_as_one():
    balls = (3, 2, 0, 0.25), (1, -2, 6, 0.25), (2, 0, 0, 0.25)
    simulation, (first, second, wall) = run(track(1, *balls, restitution=0.5), 4, contact="stick")
    assert (first.balls, first.after, first.impulse) == ((1, 2), ((2, 0),) * 2, 4)
    assert (second.balls, second.before) == ((0, 1, 2), ((0, 0), (2, 0), (2, 0)))
    assert (second.normal, second.impulse, second.kinetic_energy_lost) == ((-1, 0), 3, 3)
    assert (wall.t, wall.balls, wall.after, wall.impulse) == (3.75, (0, 1, 2), ((-0.5, 0),) * 3, 9)
    assert [body.balls for body in simulation.joined] == [(1, 2, 0)]
    assert simulation.positions[:, 0] == approx([4.625, 3.625, 4.125])


def test_a_hit_through_the_centers_gives_the_point_mass_answer_and_no_spin():
    cars = plane(1, (600, (0, 1.6), (0, -8), 0.3), (425, (3.4, 0), (-17, 0), 0.3), walls=False)
    simulation, (hit,) = run(cars, 1, contact="stick")
    assert hit.spin == (0, 0)
    assert np.hypot(*simulation.velocities.T) == approx([8.4626] * 2, abs=1e-4)


def test_an_off_center_catch_turns_as_its_angular_momentum_says():
    catch = plane(1, (1, (-2, 0), (3, 0), 0.2), (3, (0, 0.3), (0, 0), 0.3), walls=False)
    simulation, (hit,) = run(catch, 7, contact="stick")
    inertia = 0.75 * 0.5**2 + 0.2**2 / 2 + 3 * 0.3**2 / 2
    (pair,), omega = simulation.joined, 0.75 * 0.3 * 3 / inertia
    assert (pair.angular_velocity, pair.angular_momentum) == approx((omega, 0.675))
    assert pair.angle == approx(omega * (7 - hit.t) % math.tau)
    assert pair.spin_energy == approx(inertia * omega**2 / 2)
    assert hit.kinetic_energy_lost == approx(0.75 * 9 / 2 - pair.spin_energy)
    assert simulation.kinetic_energy == approx(4 * 0.75**2 / 2 + pair.spin_energy)
    assert np.multiply(hit.normal, hit.impulse) == approx(np.multiply(hit.after[1], 3))


def test_a_wall_reverses_the_normal_speed_of_the_disc_that_touches_it():
    catch = plane(1, (1, (-1, 0), (30, 0), 0.2), (1, (0, 0.45), (0, 0), 0.3), width=3, height=2)
    simulation, events = run(catch, 20, contact="stick")
    assert len(events) > 100
    for hit in events[1:]:
        reach = np.array(hit.positions) @ np.negative(hit.normal) + (0.2, 0.3)
        disc = reach.argmax()
        assert reach[disc] == approx(1.5 if hit.normal[0] else 1, abs=2e-10)
        assert np.dot(hit.after[disc], hit.normal) == approx(-np.dot(hit.before[disc], hit.normal))
    assert_books_balance(simulation)


def test_a_pair_that_spins_fast_and_drifts_slowly_meets_the_wall_with_no_long_search():
    balls = (1, (-0.01, 0), (50, 0), 0.002), (1, (0.01, 0.003), (-50 + 2e-7, 0), 0.002)
    simulation, (_,) = run(plane(1, *balls), 4.99e7, contact="stick")
    wall = next(simulation.events_until(6e7))
    assert wall.t == approx(4.996e7, rel=1e-3)
    assert_nothing_overlaps(simulation)


@pytest.mark.parametrize("e", [0.1, 0.6, 1])
@pytest.mark.parametrize(("m1", "m2"), [(3, 1), (1000, 1e-6), (1e-200, 1)])
def test_a_lone_soft_contact_is_two_quarter_sine_waves(e, m1, m2):
    k, v, mu = 3e5, 2, m1 * m2 / (m1 + m2)
    scenario = track(e, (m1, -1.6, v, 0.3), (m2, 0, 0, 0.3), walls=False)
    simulation, (hit,) = run(scenario, 1, contact="soft", stiffness=k)
    quarter = math.pi / 2 * math.sqrt(mu / k)
    exactly = {"rel": 1e-10, "abs": 0}
    assert (hit.t, hit.duration) == approx((0.5, (1 + e) * quarter), **exactly)
    assert (hit.peak_force, hit.impulse) == approx(
        (v * (k * mu) ** 0.5, (1 + e) * mu * v), **exactly
    )
    for t, force in hit.forces:
        turned = t / quarter if t <= quarter else 1 + (t / quarter - 1) / e
        assert force / hit.peak_force == approx(math.sin(turned * math.pi / 2), abs=1e-9)
    assert simulation.velocities == approx(run(scenario, 1)[0].velocities, rel=1e-10, abs=1e-12)


def test_even_the_least_masses_have_their_event():
    specks = track(1, (5e-324, -1, 2, 0.3), (5e-324, 0, 0, 0.3), walls=False)
    (hit,) = run(specks, 1, contact="soft", stiffness=7)[1]
    assert np.array(hit.after) == approx(np.array([(0, 0), (2, 0)]), abs=1e-12)


def test_a_bumper_holds_energy_while_it_is_pressed_and_its_event_comes_at_the_end():
    simulation, events = run(track(1, (2, 3.7, 1, 0.3)), 1.1, contact="soft", stiffness=200)
    (contact,) = simulation.contacts
    assert (events, contact.t, contact.normal) == ([], approx(1), (-1, 0))
    assert (contact.depth, contact.force) == approx((math.sin(1) / 10, 20 * math.sin(1)))
    assert simulation.energy_stored == approx(math.sin(1) ** 2)
    assert simulation.wall_impulse[0] == approx(2 * math.cos(1) - 2)
    assert [event.kind for event in simulation.advance_to(1.32)] == ["wall"]
    assert (simulation.contacts, simulation.energy_stored) == ((), 0)


def test_stiffer_bumpers_tend_to_the_smooth_law():
    scenario = track(0.6, (2, -4, 2), (1, -1.5, 0.5), restitution=0.8)
    smooth = run(scenario, 5)[0].positions
    misses = [
        abs(run(scenario, 5, contact="soft", stiffness=10.0**power)[0].positions - smooth).max()
        for power in (3, 5, 7, 9, 11)
    ]
    assert [later / earlier for earlier, later in pairwise(misses)] == approx([0.1] * 4, rel=0.01)
    assert misses[-1] < 1e-4


def by_small_steps(scenario, until, count=40_000):
    """Walton and Braun's law, as plainly as it can be written. The balls are in order."""
    k, dt, masses = scenario.stiffness, until / count, scenario.masses.tolist()
    x, v = (
        [getattr(ball, name)[0] for ball in scenario.balls] for name in ("position", "velocity")
    )
    radii, deepest = [0, *scenario.discs[:, 2].tolist(), 0], [0] * (len(x) + 1)
    es = [scenario.arena.restitution, *[scenario.restitution] * (len(x) - 1)]
    for _ in range(count):
        x = [at + u * dt / 2 for at, u in zip(x, v, strict=True)]
        forces = []
        for i, (a, b) in enumerate(pairwise([-5, *x, 5])):
            depth, e = radii[i] + radii[i + 1] - (b - a), es[i % len(es)]
            deepest[i] = max(deepest[i], depth) if depth > 0 else 0
            forces.append(max(k / e**2 * (depth - deepest[i] * (1 - e**2)), 0))
        v = [u + (forces[i] - forces[i + 1]) / masses[i] * dt for i, u in enumerate(v)]
        x = [at + u * dt / 2 for at, u in zip(x, v, strict=True)]
    return v


@pytest.mark.parametrize(
    "scenario",
    [
        track(1, (1, -0.6, 1.5, 0.25), (2, 0, 0, 0.25), (1, 0.5, 0, 0.25), (1, 1, 0, 0.25)),
        track(0.7, (4, 4.1, 1, 0.25), (0.3, 4.7, 0, 0.25), restitution=0.5),
        track(0.4, (2, -0.6, 1, 0.25), (0.1, 0, 0, 0.25), (3, 0.55, -1, 0.25)),
    ],
)
def test_contacts_that_overlap_in_time_agree_with_small_steps(scenario):
    simulation, events = run(scenario, 0.8, contact="soft", stiffness=300)
    assert any(event.still_pressed for event in events)
    expected = by_small_steps(simulation.scenario, 0.8)
    assert simulation.velocities[:, 0] == approx(expected, abs=1e-5)
    assert_books_balance(simulation)


def test_bumpers_come_to_rest_and_then_cost_nothing():
    dull = track(0.1, (1, -1, 1, 0.25), (1, 0, 0, 0.25), (1, 0.5, 0, 0.25), restitution=0.1)
    simulation = Simulation(replace(dull, contact="soft"))
    simulation.advance_to(1e18, max_events=5000)
    assert simulation.kinetic_energy < 1e-24
    assert_nothing_overlaps(simulation)


def test_an_endless_vibration_stops_at_the_limit_and_can_go_on():
    wedged = track(1, (1000, 4.25, 1, 0.25), (1e-12, 4.75, 0, 0.25))
    simulation = Simulation(replace(wedged, contact="soft"))
    for _ in "12":
        with pytest.raises(EventLimitError, match="The bumpers vibrate"):
            simulation.advance_to(1, max_events=200)
        assert_books_balance(simulation)


def test_with_no_stiffness_the_whole_energy_would_press_a_third_of_the_smallest_radius():
    scenario = track(1, (2, -2, 3, 0.3), (1, 2, 0, 0.6))
    assert replace(scenario, contact="soft").effective_stiffness == approx(1800)


PAIR = track(1, (2, -2, 3, 0.3), (1, 2, 0, 0.6))
ROW = [Ball(1, -4.5 + 0.7 * k) for k in range(13)]


@pytest.mark.parametrize(
    ("scenario", "changes", "says"),
    [
        (PAIR, {"contact": "glue"}, "“smooth”, “stick” or “soft”, not “glue”"),
        (PAIR, {"contact": "soft", "mode": "2d"}, "need the 1D track"),
        (PAIR, {"contact": "soft", "restitution": 0.09}, "an e of at least 0.1"),
        (PAIR, {"contact": "soft", "balls": ROW}, "up to 12 balls, not 13"),
        (PAIR, {"contact": "soft", "stiffness": 199}, "radius of 0.3 m.* at least 200 N/m"),
        (PAIR, {"contact": "soft", "stiffness": 0}, "between 1e-9 and 1e15 N/m"),
        (
            PAIR,
            {"contact": "stick", "mode": "2d", "balls": ROW},
            "only two balls can stick, not 13",
        ),
        (PAIR, {"contact": "stick", "gas_rule": True}, "A gas cannot have balls that stick"),
        (PAIR, {"contact": "soft", "explosions": [Explosion(0, 1)]}, "An explosion does not go"),
        (track(1, (1, 0), restitution=0), {"contact": "soft"}, "walls’ e must be at least 0.1"),
        (plane(1, (1, 0), restitution=0.9), {"contact": "stick"}, "need elastic walls"),
    ],
)
def test_a_set_up_beyond_a_laws_limits_is_refused_with_what_to_change(scenario, changes, says):
    with pytest.raises(InputError, match=says):
        replace(scenario, **changes)


def test_the_stiffness_that_a_refusal_names_is_enough():
    scenario = track(1, (1.234, -2, 7.77, 0.17), (1, 2))
    with pytest.raises(InputError) as refusal:
        replace(scenario, contact="soft", stiffness=1)
    assert refusal.value.values["least"] == 2580
    assert replace(scenario, contact="soft", stiffness=2580).effective_stiffness == 2580


def test_a_ball_may_start_beyond_an_open_side_but_not_beyond_a_wall():
    assert run(plane(1, (1, (0, -4), (0, 1)), walls=["top"]), 7)[1][0].t == 6.2
    for place in ((0, 4), (0, -501)):
        with pytest.raises(InputError, match="Ball 1 starts outside the arena"):
            Scenario([Ball(1, place)], arena=plane(1, (1, 0), walls=["top"]).arena)
