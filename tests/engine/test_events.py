"""An event says all that happened."""

from math import dist, hypot
from random import Random

import pytest

from collision_lab.engine import Event, Explosion, Gas, Scenario, Simulation, scatter, solve_impact
from support.scenes import hard_scene, plane, random_scene, track, with_explosions


def test_a_glancing_hit_and_the_bounce_after_it():
    scenario = plane(0.5, (1, (-3, 0), (2, 0)), (1, (0, 0.36)))
    hit, wall = Simulation(scenario).advance_to(4.5)[:2]
    assert hit.positions == (pytest.approx((-0.48, 0)), (0, 0.36))
    assert (hit.normal, hit.impulse) == (pytest.approx((0.8, 0.6)), pytest.approx(1.2))
    assert (hit.e, hit.wall_impulse) == (0.5, (0, 0))
    assert (wall.kind, wall.normal, wall.e) == ("wall", (0, -1), 1)
    assert (wall.impulse, wall.wall_impulse) == (pytest.approx(1.44), pytest.approx((0, -1.44)))


def test_an_explosion_has_no_e():
    pair = track(0.5, (1, 0.3), (1, -0.3)).balls
    (event,) = Simulation(Scenario(pair, explosions=[Explosion(1, 4)])).advance_to(1)
    assert (event.normal, event.impulse, event.e) == ((-1, 0), 2, None)


def test_several_contacts_have_no_one_normal():
    event = Simulation(track(0.5, (1, -2, 1), (1, 0), (1, 2, -1))).advance_to(2)[0]
    assert (event.balls, event.normal, event.impulse, event.e) == ((0, 1, 2), None, None, 0.5)


def test_the_gas_rule_shows_in_e():
    gas = Scenario(scatter([Gas(40, 1, 0.05, 5)], mode="1d"), 0, "1d", gas_rule=True)
    simulation = Simulation(gas)
    hits = [event for event in simulation.advance_to(3) if event.kind == "collision"]
    assert {event.e for event in hits if event.t < simulation.gas_rule_since} == {0}
    assert {(event.e, event.kinetic_energy_lost > 0) for event in hits} == {(0, True), (1, False)}


def test_an_event_can_be_made_from_its_first_six_fields():
    assert Event(1, "wall", (0,), ((1, 0),), ((-1, 0),), 0).normal is None


def check_impulse(event, scenario):
    masses = [scenario.balls[ball].mass for ball in event.balls]
    assert hypot(*event.normal) == pytest.approx(1)
    if min(masses) < 1e-300:  # so small an impulse has few digits
        return
    for sign, mass, before, after in zip(
        (1, -1), masses[::-1], event.before[::-1], event.after[::-1], strict=False
    ):
        kick = sign * event.impulse / mass
        expected = [v + kick * n for v, n in zip(before, event.normal, strict=True)]
        assert dist(after, expected) <= 1e-9 * (1 + hypot(*before) + hypot(*after))
    if event.kind == "collision":
        solved = solve_impact(*masses, *event.before, event.e, normal=event.normal)
        assert solved.v2_prime == pytest.approx(event.after[1], rel=1e-9, abs=1e-9)


def test_every_event_agrees_with_the_run():
    seen = set()
    for seed in range(60):
        rng = Random(seed)
        scenario = with_explosions(hard_scene(rng) if seed % 2 else random_scene(rng, 4), rng)
        simulation, pushed = Simulation(scenario), (0.0, 0.0)
        for _, event in zip(range(400), simulation.events_until(3), strict=False):
            assert event.positions == tuple(map(simulation.position_of, event.balls))
            pushed = pushed[0] + event.wall_impulse[0], pushed[1] + event.wall_impulse[1]
            assert pushed == simulation.wall_impulse
            is_single = event.kind != "settle" and len(event.balls) <= 2
            assert (event.normal is not None) == (event.impulse is not None) == is_single
            if is_single:
                check_impulse(event, scenario)
            seen.add(event.kind)
    assert seen == {"collision", "wall", "settle", "explosion"}
