import math
from random import Random

import numpy as np
import pytest

from collision_lab.engine.scenario import in_mode
from collision_lab.game.session.setup import placement
from support.scenes import plane, track


@pytest.mark.parametrize("build", [track, plane])
def test_a_moved_ball_takes_the_nearest_legal_centimeter(build):
    scenario = build(1, (3, (-2, 0)), (1000, (3.7, 1.2)), (40, (1.9, 1.6)))
    ys = np.arange(-214, 215) / 100 if build is plane else [0.0]
    xs, ys = np.meshgrid(np.arange(-464, 465) / 100, ys)
    legal = np.ones(xs.shape, bool)
    for other in scenario.balls[1:]:
        x, y = in_mode(scenario, other.position)
        legal &= np.hypot(xs - x, ys - y) >= other.effective_radius + 0.36 - 1e-9
    rng = Random(3)
    for _ in range(60):
        target = in_mode(scenario, (rng.uniform(0, 7), rng.uniform(-1, 4)))
        position = placement.moved(scenario, 0, target).balls[0].position
        assert position == tuple(round(value, 2) for value in position)
        best = np.hypot(xs - target[0], ys - target[1])[legal].min()
        assert math.dist(position, target) <= best + 0.005


def positions(scenario):
    return [ball.position for ball in scenario.balls]


def test_a_growing_ball_pushes_its_neighbor_and_is_pushed_by_the_wall():
    scenario = track(1, (1, -4.6), (1, -3.9))
    assert positions(placement.with_mass(scenario, 0, 1000)) == [(-4.05, 0), (-2.8, 0)]
    assert positions(placement.with_mass(scenario, 1, 1000)) == [(-4.7, 0), (-3.45, 0)]


def test_balls_with_room_are_left_exactly_where_they_were_typed():
    scenario = plane(1, (1, (-3.14159, 0.123)), (1, (2.71828, 1)))
    assert positions(placement.with_mass(scenario, 0, 100)) == positions(scenario)
    assert positions(placement.with_mode(scenario, "1d")) == positions(scenario)


def test_a_ball_that_grew_on_the_track_comes_back_inside_the_plane():
    scenario = track(1, (1000, (0, 2.2), (0, 70)), (1, 3))
    ball = placement.with_mode(scenario, "2d").balls[0]
    assert (ball.position, ball.velocity) == ((0, 1.55), (0, 50))
