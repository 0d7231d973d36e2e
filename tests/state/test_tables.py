import pytest
from hypothesis import given
from hypothesis import strategies as st

from collision_lab.engine import Simulation
from collision_lab.game.files.document import preset
from collision_lab.game.readings import history, surprises, tables
from collision_lab.game.readings.frames import Notation
from collision_lab.game.text.figures import reading
from collision_lab.game.text.numbers import read_number
from support.scenes import plane, track

WALL_NOTE = (
    "At t = 3.55 s the total momentum changed, because a wall pushed on ball 2 with 4.00 N·s."
)


def run(scenario, until):
    simulation, record = Simulation(scenario), history.History(scenario)
    for event in simulation.events_until(until):
        record.record(event)
    return simulation, record


def collision_cells(scenario, until):
    notation = Notation(on_track=scenario.mode == "1d")
    table = tables.before_and_after(run(scenario, until)[1].latest, scenario, notation)
    return table, {(row.ball, row.label.split(" (")[0]): row.cells for row in table.rows}


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-0.0, "0.00"),
        (0.02, "0.02"),
        (0.125, "0.13"),
        (-2.1 * 2.1 / 2, "−2.21"),
        (0.004, "0.004"),
        (-0.0456, "−0.046"),
        (0.09999, "0.10"),
        (0.0009999, "1.0e−3"),
        (999.999, "1000.0"),
        (50_000, "50000"),
        (2.5e9, "2.50e9"),
    ],
)
def test_readings(value, text):
    assert str(reading(value)) == text


@given(st.floats(-1e300, 1e300))
def test_a_reading_is_short_close_and_zero_only_for_zero(value):
    text = str(reading(value, signed=True))
    assert len(text) <= 9
    assert read_number(text, "Reading") == pytest.approx(value, rel=0.05, abs=0)


def test_rounding_residue_reads_as_zero():
    scenario = plane(1, (1, (-1.1, -0.77), (1.1, 0.77)), (1, (0.3, 0.21)))
    simulation, record = run(scenario, 1.2)
    assert simulation.velocities[0].any()
    assert set(tables.right_now(simulation, record, [0], Notation()).rows[0].cells) == {"0.00"}


def test_a_heavy_balls_tiny_change_is_not_lost():
    _, cells = collision_cells(track(1, (1000, -3, 1), (1e-20, 0)), 2.2)
    assert cells[0, "Velocity"] == ("+1.00", "+1.00", "−2.0e−23")
    assert cells[0, "Momentum"][2] == "−2.0e−20"
    assert cells[1, "Momentum"][2] == "+2.0e−20"
    assert cells[None, "Momentum"][2] == "0.00"


def test_a_burst_is_one_entry_with_its_count_and_overall_change():
    table, cells = collision_cells(track(1, (0.01, -4.8, 0, 0.2), (100, -4.4, -1, 0.2)), 0.01)
    assert table.heading == "Collision 1, at t = 0.00 s: a burst of 157 impacts"
    assert cells[1, "Velocity"] == ("−1.00", "+1.00", "+2.00")
    assert cells[None, "Kinetic energy"] == ("50.00", "50.00", "0.00")


def test_a_burst_takes_in_every_ball_that_it_reaches():
    scenario = track(1, (9, -0.4, 1, 0.2), (1, 0, 0, 0.2), (9, 0.4, 0, 0.2))
    simulation, history = run(scenario, 0.01)
    (burst,) = history.collisions
    assert (burst.balls, burst.impacts) == ([0, 1, 2], simulation.collisions)
    assert list(burst.after.values()) == list(map(tuple, simulation.velocities.tolist()))


@pytest.mark.parametrize(
    ("scenario", "until", "note"),
    [
        (preset("equal-masses"), 3, ""),
        (preset("equal-masses"), 4, WALL_NOTE),
        (preset("perfectly-inelastic"), 3, ""),
        (preset("perfectly-inelastic"), 60, surprises.AT_REST_NOTE),
        (track(0, (1, -4), (1, -2, -1)), 6, surprises.AT_REST_NOTE),
        (track(0, (1, -1, 1), (1, 1, -1)), 6, ""),
        (plane(0, (1, (-3, 0), (2, 0)), (1, (0, 0.3))), 2, surprises.NO_STICKING_NOTE),
        (plane(0, (1, (-1.1, -0.77), (1.1, 0.77)), (1, (0.3, 0.21))), 1.5, ""),
    ],
)
def test_notes_appear_only_for_their_surprise(scenario, until, note):
    assert str(run(scenario, until)[1].note) == str(note)
