"""The list of collisions under each contact law, and at dull walls."""

import random
from math import fsum

import pytest

from collision_lab.engine import Arena, Ball, Scenario, Simulation
from collision_lab.engine.impact import kinetic_energy
from collision_lab.game.readings.history import History
from collision_lab.game.readings.overlaps import MOST_CONTACTS


def on_track(*balls, wall=1.0, **options):
    balls = [Ball(*ball, radius=0.3) for ball in balls]
    return Scenario(balls, mode="1d", arena=Arena(restitution=wall), **options)


def played(scenario, until):
    simulation, history = Simulation(scenario), History(scenario)
    for event in simulation.events_until(until):
        history.record(event)
    return simulation, history


def names(history):
    return [str(entry.name) for entry in history.collisions]


def energy_drop(entry, scenario):
    return fsum(
        sign * kinetic_energy(scenario.balls[ball].mass, velocity)
        for sign, stage in ((1, entry.before), (-1, entry.after))
        for ball, velocity in stage.items()
    )


CRADLE = on_track((1, -1, 2), (1, 0), (1, 0.6), restitution=0.8, contact="soft")


def test_soft_contacts_that_overlap_are_one_entry_that_appears_when_the_last_ends():
    _, history = played(CRADLE, 1)
    (entry,) = history.collisions
    assert (entry.balls, entry.impacts, entry.is_single) == ([0, 1, 2], 2, False)
    assert entry.before == {0: (2, 0), 1: (0, 0), 2: (0, 0)}
    assert [contact.balls for contact in entry.contacts] == [(0, 1), (1, 2)]
    assert names(played(CRADLE, entry.end - 1e-6)[1]) == []
    assert names(played(CRADLE, entry.end)[1]) == ["Collision 1"]


def test_a_branch_in_the_middle_of_an_overlap_goes_on_by_itself():
    first, second = Simulation(CRADLE).advance_to(1)
    history = History(CRADLE)
    empty = history.size
    history.record(first)
    twin = history.branch(first.t + first.duration)
    assert twin.size > empty + 1000
    for each in (history, twin):
        each.record(second)
        assert (each.latest.impacts, each.latest.serial, each.first_serial) == (2, 2, 2)


@pytest.mark.parametrize("contact", ["smooth", "stick", "soft"])
@pytest.mark.parametrize("seed", range(12))
def test_the_books_of_every_entry_balance_at_dull_walls(contact, seed):
    draw, place, balls = random.Random(seed), 4.7, []
    for _ in range(draw.randint(1, 5)):
        balls.append((10 ** draw.uniform(-1, 1), place, draw.choice([0, draw.uniform(-1, 4)])))
        place -= 0.6 + draw.choice([0, 1e-4, 0.01, 1])
    e, wall = draw.choice([0.2, 0.7, 1]), draw.choice([0.1, 0.5, 0.9])
    scenario = on_track(*balls, (1, -3, 3), wall=wall, restitution=e, contact=contact)
    simulation, history = played(scenario, 5)
    assert history.collisions
    for entry in history.collisions:
        assert entry.kinetic_energy_lost == pytest.approx(energy_drop(entry, scenario), abs=1e-5)
        assert len(entry.contacts) <= MOST_CONTACTS
    if not simulation.contacts:
        lost = fsum(entry.kinetic_energy_lost for entry in history.collisions)
        assert lost == pytest.approx(simulation.kinetic_energy_lost, abs=1e-5)


@pytest.mark.parametrize("contact", ["smooth", "stick", "soft"])
def test_wall_hits_are_listed_apart_where_walls_are_the_subject(contact):
    _, alone = played(on_track((1, 4, 4), contact=contact), 4)
    assert (names(alone), alone.noted_hit) == (["Wall hit 1", "Wall hit 2"], None)
    _, dull = played(on_track((1, 2), (1, 4, 4), wall=0.5, contact=contact), 2)
    assert names(dull) == ["Wall hit 1", "Collision 1"]


@pytest.mark.parametrize("contact", ["smooth", "stick", "soft"])
def test_elsewhere_the_note_gives_a_wall_hit_with_its_impulse(contact):
    _, history = played(on_track((1, 0), (2, 4, 4), contact=contact), 0.6)
    hit = history.noted_hit
    assert (names(history), str(hit.name), hit.balls) == ([], "Wall hit 1", [1])
    assert hit.impulse == pytest.approx(16)
    assert str(history.note).endswith("pushed on ball 2 with 16.00 N·s.")


def test_balls_that_stick_are_not_said_to_slide():
    balls = [Ball(1, (-3, 0), (2, 0)), Ball(1, (0, 0.3))]
    simulation, history = played(Scenario(balls, 0, contact="stick"), 2)
    assert "stuck together. The hit was off center" in str(history.note)
    assert history.latest.spin == (0, simulation.joined[0].angular_velocity)
