"""The tables and the working under each contact law, against the engine's own numbers."""

import random
import re
from math import hypot, pi, sqrt

import pytest

from collision_lab.engine import Arena, Ball, Scenario, Simulation
from collision_lab.game.readings import tables
from collision_lab.game.readings.exits import Exits
from collision_lab.game.readings.explanation import explanation, impact_of
from collision_lab.game.readings.frames import LAB, Frame, Notation
from collision_lab.game.readings.history import History
from collision_lab.game.readings.narration import collision_sentence
from collision_lab.game.readings.notes import departure_note, impacts_are_over

NUMBER = r"−?\d[\d.]*(?:e−?\d+)?"
BUMPERS = Scenario([Ball(1, -2, 2), Ball(3, 0)], 0.8, mode="1d", contact="soft", stiffness=2000)
CATCH = Scenario([Ball(1, (-3, 0), (2, 0)), Ball(1, (0, 0.36))], contact="stick")


def entries_of(scenario, until):
    """With the wall hits that are not listed."""
    simulation, history, hits = Simulation(scenario), History(scenario), {}
    for event in simulation.events_until(until):
        history.record(event)
        if hit := history.noted_hit:
            hits[hit.serial] = hit
    return simulation, [*history.collisions, *hits.values()]


def scene(kind, draw):
    def mass():
        return draw.uniform(0.3, 5)

    contact, mode = kind.split()
    wall = 1 if kind == "stick 2d" else draw.choice([1, 0.6, 0.1])
    balls = [
        Ball(mass(), (-3, 0), (draw.uniform(3, 5), 0.1)),
        Ball(mass(), (0, draw.uniform(0, 0.4))),
    ]
    if mode == "1d":
        balls += [Ball(mass(), x, draw.uniform(-2, 2)) for x in (1.2, 3)]
        draw.shuffle(balls)
    e = draw.choice([0.3, 1])
    return Scenario(balls, e, mode=mode, contact=contact, arena=Arena(restitution=wall))


def value_of(text):
    """Of a sum as it is written, with a pair as a complex number. None if it has symbols."""
    text = re.sub(r" (m/s|N·s|J|kg·m²(/s)?|rad/s|kg|m|s|N)$", "", text)
    for old, new in (("−", "-"), ("·", "*"), ("÷", "/"), ("²", "**2"), ("½", "0.5")):
        text = text.replace(old, new)
    if not re.fullmatch(r"[-\d.e+*/(), √π]+", text):
        return None
    text = re.sub(r"\(([^(),]+), ([^(),]+)\)", r"complex(\1, \2)", text)
    return eval(text.replace("√", "sqrt"), {"sqrt": sqrt, "π": pi})


def number(cell):
    return float(cell.replace("−", "-"))


@pytest.mark.parametrize("kind", ["smooth 1d", "smooth 2d", "stick 1d", "stick 2d", "soft 1d"])
@pytest.mark.parametrize("seed", range(8))
def test_every_sum_comes_out_and_every_table_adds_up_in_any_frame(kind, seed):
    scenario = scene(kind, random.Random(seed))
    simulation, entries = entries_of(scenario, 12)
    on_track, sums = scenario.mode == "1d", 0
    for frame in (LAB, Frame(0, (1.3, 0 if on_track else -0.7))):
        notation = Notation(frame, on_track=on_track, is_exact=True)
        for entry in entries[:12] + entries[-6:]:
            for line in map(str, explanation(entry, simulation, frame)):
                values = [
                    v for v in map(value_of, re.split(" [=≈] ", line.strip())) if v is not None
                ]
                if len(values) == 2:
                    assert values[0] == pytest.approx(values[1], rel=2e-4, abs=1e-4), line
                    sums += 1
            table = tables.before_and_after(entry, scenario, notation)
            *balls, total = ([*map(number, r.cells)] for r in table.rows if r.total == "energy")
            assert [*map(sum, zip(*balls, strict=True))] == pytest.approx(total, abs=1e-8)
            assert [a + change - b for a, b, change in (*balls, total)] == pytest.approx(
                [0] * (len(balls) + 1), abs=1e-8
            )
            if impact := impact_of(entry, simulation, frame):
                solved = *impact.v1_prime, *impact.v2_prime
                after = [part for v in entry.seen_from(frame)[1].values() for part in v]
                assert solved == pytest.approx(after, abs=1e-6)
            assert collision_sentence(entry, scenario, notation, True, True)
    assert sums > 10


def lines_of(scenario, until, row=0):
    simulation, entries = entries_of(scenario, until)
    return entries[row], simulation, "\n".join(map(str, explanation(entries[row], simulation, LAB)))


def test_a_lone_soft_contact_has_its_depth_force_and_duration():
    entry, simulation, text = lines_of(BUMPERS, 1.5)
    assert "The law: springy bumpers." in text
    assert f"= {2 * sqrt(0.75 / 2000):.6g} m\n" in text.replace("≈", "=")
    facts = tables.before_and_after(entry, BUMPERS, Notation()).facts
    assert [fact.text(Notation()) for fact in facts] == [
        *("Impulse: 2.70 N·s", "Duration: 0.055 s", "Peak force: 77.46 N", "Average force: 49.31 N")
    ]
    assert impact_of(entry, simulation, LAB)


def test_only_a_hit_through_the_centers_opens_in_the_solver():
    entry, simulation, text = lines_of(CATCH, 2)
    assert (impact_of(entry, simulation, LAB), "ω′ = 1.33333 rad/s" in text) == (None, True)
    straight = Scenario([Ball(1, (-3, -1.5), (2, 1)), Ball(3, (0, 0))], contact="stick")
    entry, simulation, text = lines_of(straight, 2)
    assert "the textbook’s answer" in text
    assert impact_of(entry, simulation, LAB).v1_prime == pytest.approx((0.5, 0.25))


def test_contacts_that_overlap_claim_no_formula():
    balls = [Ball(1, -1, 2), Ball(1, 0), Ball(1, 0.6)]
    entry, simulation, text = lines_of(Scenario(balls, mode="1d", contact="soft"), 1)
    assert ("2 contacts overlap" in text, "δₘₐₓ" in text) == (True, False)
    assert impact_of(entry, simulation, LAB) is None


def test_right_now_has_the_spin_and_the_bumpers_energy():
    notation = Notation(is_exact=True)
    simulation, _ = entries_of(CATCH, 2)
    table = tables.right_now(simulation, History(CATCH), [0, 1], notation)
    assert number(table.rows[-1].cells[-1]) == pytest.approx(simulation.kinetic_energy)
    assert [number(fact.values[0]) for fact in table.facts] == pytest.approx([0.24, 0.36])
    assert {fact.values for fact in tables.without_totals(table).facts} == {("?",)}

    simulation, _ = entries_of(BUMPERS, 0.69)
    (stored,) = tables.right_now(simulation, History(BUMPERS), [0, 1], notation).facts
    assert number(stored.values[0]) == pytest.approx(simulation.energy_stored)
    assert simulation.energy_stored > 0


def test_impacts_are_not_over_while_a_bumper_pushes():
    balls, arena = [Ball(1, -1, 2), Ball(1, 0)], Arena(walls=False)
    scenario = Scenario(balls, mode="1d", contact="soft", arena=arena)
    _, (entry,) = entries_of(scenario, 1)
    opening, _ = entries_of(scenario, entry.t + 0.9 * entry.duration)
    assert (impacts_are_over(opening), impacts_are_over(entries_of(scenario, 1)[0])) == (
        False,
        True,
    )


@pytest.mark.parametrize(
    ("velocity", "until", "has_left"),
    [((2, 0), 0.1, False), ((-2, 0), 9, False), ((2, 9), 9, False), ((2, 0.1), 9, True)],
)
def test_a_ball_that_starts_outside_has_left_only_once_it_has_been_in(velocity, until, has_left):
    scenario = Scenario([Ball(1, (-8, 0), velocity)], arena=Arena(walls=False))
    simulation, _ = entries_of(scenario, until)
    exits = Exits(scenario)
    assert bool(departure_note(simulation, exits)) == has_left
    assert hypot(*exits.of(0, velocity, simulation)) < 6


def test_a_pair_that_meets_walls_head_on_never_begins_to_turn():
    scenario = Scenario([Ball(1, (3, 0), (-2, 0)), Ball(2, (0, 0))], contact="stick")
    _, entries = entries_of(scenario, 200)
    assert len(entries) > 10
    assert {entry.spin for entry in entries} == {(0, 0)}


def test_a_contact_too_short_for_the_clock_keeps_its_duration():
    balls = [Ball(1, -1, 2), Ball(1e-200, 0, radius=0.3)]
    scenario = Scenario(balls, mode="1d", contact="soft", stiffness=1e4)
    entry, _, text = lines_of(scenario, 0.3)
    assert (entry.duration * 1e102, "δₘₐₓ" in text) == (pytest.approx(pi), True)
