from random import Random

import pytest

from support.monkey import LAYOUTS, Monkey
from support.ten_fingers import LAWS, TenFingers, squeeze


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_random_input_in_every_layout(layout, seed):
    monkey = Monkey(layout, seed)
    try:
        monkey.play(events=300)
    finally:
        monkey.ui.close()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("layout", LAYOUTS[:2])
def test_random_input_under_the_other_laws(layout, seed):
    monkey = Monkey(layout, seed, has_laws=True)
    try:
        monkey.play(events=400)
    finally:
        monkey.ui.close()


@pytest.mark.parametrize("seed", range(2))
def test_random_input_in_the_solver(seed):
    monkey = Monkey("solver", seed)
    try:
        monkey.play(events=400)
    finally:
        monkey.ui.close()


@pytest.mark.parametrize(
    ("layout", "seed", "events"),
    [("presentation", 37, 1700), ("lab", 22, 400), ("portrait", 7, 750), ("landscape", 34, 700)],
    ids=[
        *("a new tab during a replay", "a button that time enables"),
        *("a line cut by a patch", "advice beside a guess"),
    ],
)
def test_runs_that_once_failed(layout, seed, events):
    monkey = Monkey(layout, seed)
    try:
        monkey.play(events)
    finally:
        monkey.ui.close()


@pytest.mark.parametrize(("mode", "contact"), LAWS)
def test_ten_fingers_on_a_table_where_a_ball_gets_squeezed(mode, contact):
    hands = TenFingers(1, squeeze(mode, contact, Random(mode + contact)))
    try:
        hands.play(events=1500)
    finally:
        hands.ui.close()
    assert {"catch", "throw", "bat"} <= hands.seen
