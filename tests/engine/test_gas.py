import re
from itertools import combinations
from random import Random

import numpy as np
import pytest

from collision_lab.engine import Arena, Ball, Gas, InputError, Scenario, scatter
from collision_lab.engine.overlap import are_clear, first_overlap
from support.invariants import worst_overlap


def test_a_gas_lies_in_its_region_at_its_speed_and_follows_its_seed():
    gas = Gas(200, 2, 0.05, speed=3, x=(-4, -1), y=(0, 2), seed=7)
    balls = scatter([gas])
    x, y = np.transpose([ball.position for ball in balls])
    assert (len(balls), {(ball.mass, ball.radius) for ball in balls}) == (200, {(2, 0.05)})
    assert -3.95 <= x.min() < -3.8 < -1.2 < x.max() <= -1.05
    assert 0.05 <= y.min() < 0.2 < 1.8 < y.max() <= 1.95
    velocities = np.array([ball.velocity for ball in balls])
    np.testing.assert_allclose(np.hypot(*velocities.T), 3)
    assert np.abs(velocities.mean(axis=0)).max() < 0.5
    assert scatter([gas]) == balls != scatter([Gas(200, 2, 0.05, 3, (-4, -1), (0, 2), seed=8)])


@pytest.mark.parametrize("seed", range(40))
def test_the_count_in_a_refusal_fits_and_is_near_the_most_that_do(seed):
    rng = Random(seed)
    mode, arena = rng.choice(["1d", "2d", "2d"]), Arena(rng.uniform(2, 9), rng.uniform(1, 5))
    around = [Ball(1, (0, 0), radius=rng.uniform(0.01, 0.5))][: seed % 2]
    first, radius = [Gas(2, 1, 0.1)][: seed % 3], rng.uniform(0.07, 0.3)
    x = rng.choice([None, (-1, rng.uniform(-0.35, 1))])

    def filled(count):
        return scatter([*first, Gas(count, 1, radius, x=x)], arena, mode, around)

    with pytest.raises(InputError, match="do not fit in its region") as refusal:
        filled(15_000)
    most = int(
        re.search(r"([\d,]+|None) would", str(refusal.value))[1]
        .replace("None", "0")
        .replace(",", "")
    )
    if most:
        scenario = Scenario(filled(most), mode=mode, arena=arena)
        assert worst_overlap(scenario, [ball.position for ball in scenario.balls]) <= 0
    with pytest.raises(InputError):
        filled(round(1.1 * most) + 3)


def test_two_dense_gases_can_share_a_region():
    assert len(Scenario(scatter([Gas(600, 1, 0.1), Gas(600, 2, 0.1)])).balls) == 1200


@pytest.mark.parametrize("seed", range(30))
def test_overlaps_are_found_among_discs_of_every_size(seed):
    rng = np.random.default_rng(seed)
    discs = np.c_[rng.uniform(-9, 9, (40, 2)), 10 ** rng.uniform(-3, seed / 40 - 0.3, 40)]
    pairs = [
        (i, j)
        for i, j in combinations(range(40), 2)
        if np.hypot(*(discs[i, :2] - discs[j, :2])) < discs[i, 2] + discs[j, 2]
    ]
    assert first_overlap(discs) in (pairs or [None])
    blocked = {i for i, j in pairs if i < 20 <= j}
    assert are_clear(discs[:20], discs[20:]).tolist() == [i not in blocked for i in range(20)]


def test_twenty_thousand_balls_on_one_spot_are_refused():
    with pytest.raises(InputError, match="Balls 1 and 2 overlap"):
        Scenario([Ball(1, (0, 0))] * 20_000)
