import math

import numpy as np
import pytest

from collision_lab.engine import Arena, Ball, InputError, Scenario, Simulation
from support.scenes import plane, track


@pytest.mark.parametrize(
    ("mass", "radius"), [(1, 0.3), (2, 0.34), (1000, 0.95), (0.01, 0.14), (1e-9, 0.1)]
)
def test_the_radius_follows_from_the_mass(mass, radius):
    assert Ball(mass, (0, 0)).effective_radius == radius


@pytest.mark.parametrize(
    ("ball", "message"),
    [
        (("heavy", (3, 0)), "Ball 2, mass: “heavy” is not a number."),
        ((1, (3, math.nan)), "Ball 2, position y: “nan” is not a number."),
        ((-1, (3, 0)), "Ball 2: the mass must be greater than zero."),
        ((1000.01, (3, 0)), "Ball 2: masses above 1000 kg are outside this demo’s range."),
        ((1, (3, 0), (0, 50.01)), "Ball 2: keep each velocity component within ±50 m/s."),
        ((1, (3, 2.21)), "Ball 2 starts outside the arena — move it back inside the walls."),
        ((1, (0.59, 0)), "The two balls overlap at the start — move them apart before running."),
        ((1, (3, 0), (0, 0), 0), "Ball 2: the radius must be at least 0.001 m."),
    ],
)
def test_bad_values_raise_a_value_error_with_the_labs_message(ball, message):
    with pytest.raises(ValueError) as refusal:
        plane(1, (1, (0, 0)), ball)
    assert str(refusal.value) == message


def test_among_more_balls_the_overlapping_pair_is_named():
    with pytest.raises(InputError, match="Balls 1 and 3 overlap"):
        track(1, (1, 0), (1, 3), (1, 0.5))


@pytest.mark.parametrize("x", [0.6, 4.7])
def test_touching_is_not_overlapping(x):
    inward = -1 if x < 1 else 1
    assert len(track(1, (1, 0), (1, x + inward * 9e-10)).balls) == 2
    with pytest.raises(InputError):
        track(1, (1, 0), (1, x + inward * 2e-9))


def test_a_track_ignores_y_values_and_keeps_them():
    scenario = Scenario([Ball(1, (0, 2), (1, 7))], mode="1d")
    simulation = Simulation(scenario)
    simulation.advance_to(1)
    assert simulation.positions.tolist() == [[1, 0]]
    assert scenario.balls[0].velocity == (1, 7)


def test_numpy_values_are_numbers():
    scenario = Scenario([Ball(np.float32(2), np.array([1, 0]), np.zeros(2))], np.float64(0.5))
    assert scenario.balls == (Ball(2, (1, 0)),)


def test_a_ball_leaves_through_an_open_wall():
    simulation = Simulation(Scenario([Ball(1, (0, 0), (-5, 0))], arena=Arena(walls=["left"])))
    simulation.advance_to(4)
    assert simulation.positions[0, 0] == pytest.approx(10.6)


def test_a_run_only_goes_forward():
    simulation = Simulation(track(1, (1, 0, 1)))
    simulation.advance_to(2)
    with pytest.raises(InputError, match="only goes forward"):
        simulation.advance_to(1)


def test_the_arrays_are_copies():
    simulation = Simulation(track(1, (1, 0, 1)))
    simulation.velocities[:] = 9
    assert simulation.velocities.tolist() == [[1, 0]]
