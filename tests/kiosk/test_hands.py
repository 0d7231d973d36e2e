"""The live table: holding, throwing, batting, stirring and adding, by several hands at once."""

import math
from dataclasses import replace

import numpy as np
import pytest

from collision_lab.engine import Arena, Ball, Scenario
from collision_lab.game.session.kiosk.table import MOST_BALLS
from collision_lab.game.ui.events import Pointer
from support.invariants import assert_books_balance, assert_nothing_overlaps
from support.look import faults
from support.visiting import BOTH_WAYS, run, showing

RESTING = Scenario([Ball(1, (-3, 0)), Ball(1, (1, 0))])
LAWS = pytest.mark.parametrize(
    ("mode", "contact"),
    [("1d", "smooth"), ("2d", "smooth"), ("1d", "stick"), ("2d", "stick"), ("1d", "soft")],
)


@pytest.fixture
def table(open_exhibit):
    def table(scenario=RESTING, locked=None, size=(960, 540)):
        ui = open_exhibit(size=size)
        ui.visit.session.documents.load(scenario)
        if locked is not None:
            ui.visit.session.setup.enter_step(scenario, locked)
            ui.visit.hands.begin(is_challenge=True)
        ui.frame()
        return ui

    return table


def now(ui):
    return ui.playback.simulation


def on(ui, ball):
    return ui.at(*now(ui).position_of(ball))


def last_mark(ui):
    return ui.exhibit.visit.hands.marks[-1]


@LAWS
@pytest.mark.parametrize("rest", [0, 1])
def test_a_flick_is_a_throw_with_or_without_a_rest(table, mode, contact, rest):
    ui = table(replace(RESTING, mode=mode, contact=contact))
    ui.flick(ui.at(-3), ui.at(-2.4), rest)
    ui.frame(0.02)
    speed = 10 * math.tanh(0.6)  # of a finger at 6 m/s
    assert now(ui).velocities[0].tolist() == pytest.approx([speed, 0], abs=0.6)
    assert now(ui).hand_work == pytest.approx(now(ui).kinetic_energy)
    assert now(ui).hand_impulse == pytest.approx(now(ui).momentum)


@BOTH_WAYS
def test_a_moving_ball_is_caught_and_put_down_where_the_finger_goes(table, size):
    ui = table(replace(RESTING, balls=[Ball(1, (-3, 0), (2, 0)), Ball(1, (4, 2))]), size=size)
    run(ui, 0.5)
    ui.carry(on(ui, 0), ui.at(-4, 1))
    ui.wait(0.2, rate=20)
    assert now(ui).position_of(0) == pytest.approx((-4, 1), abs=0.05)
    assert (now(ui).kinetic_energy, now(ui).hand_work) == (0, pytest.approx(-2))
    assert ui.sentence.startswith("Hands took 2 J of energy from the balls.")


def test_a_flick_at_a_scattered_ball_does_not_rack_the_table(open_exhibit):
    ui = showing(open_exhibit, "pool-break")
    run(ui, 1.5)
    ui.tap("Pause")
    playback, (x, y) = ui.playback, now(ui).position_of(5)
    ui.flick(ui.at(x, y), ui.at(0.8 * x, 0.8 * y))
    assert (ui.playback is playback, ui.time > 1.5, playback.running) == (True, True, True)
    assert now(ui).hand_work != 0
    ui.tap("Rewind")
    assert (ui.time, now(ui).hand_work) == (0, 0)


@LAWS
@pytest.mark.parametrize(("mass", "e"), [(100, 1), (1, 0.1)])
def test_a_ball_squeezed_against_a_wall_stops_the_hand(table, mode, contact, mass, e):
    balls = [Ball(mass, (2, 0), radius=0.3), Ball(1, (4, 0))]
    ui = table(Scenario(balls, e, mode, contact=contact))
    hands = ui.visit.hands
    hands.down("hand", (2, 0))
    for frame in range(100):
        hands.move("hand", (min(2 + frame / 20, 5) - frame % 2 / 10, 0))
        ui.clock.now += 0.02
        ui.exhibit.tick()
        assert_nothing_overlaps(now(ui))
        assert now(ui).position_of(0) < now(ui).position_of(1)
    assert_books_balance(now(ui), peak_energy=50 * mass)
    assert 0 < ui.playback.history.events < 5000


def test_a_swipe_from_the_floor_bats_a_ball_and_a_resting_finger_does_not(table):
    ui = table()
    ui.down(ui.at(-1), finger=1)
    ui.flick(ui.at(1, -1.5), ui.at(1, -0.4))
    ui.frame(0.02)
    assert now(ui).velocities[1].tolist() == pytest.approx([0, 9.3], abs=0.5)
    ui.flick(ui.at(-3), ui.at(-2.5))
    ui.wait(0.6, rate=20)
    assert now(ui).position_of(0)[0] > -0.5
    ui.up(ui.at(-1), finger=1)
    ui.frame(0.02)
    assert len(ui.scenario.balls) == 2


def test_two_visitors_hold_two_balls_while_a_third_presses_a_button(table):
    ui = table()
    for finger, x in enumerate((-3, 1)):
        ui.down(ui.at(x), finger)
    for finger, x in enumerate((-3, 1)):
        ui.glide(ui.at(x), ui.at(x, 1), 0.1, finger)
    ui.wait(0.4, rate=20)
    assert now(ui).positions == pytest.approx(np.array([(-3, 1), (1, 1)]), abs=0.05)
    ui.tap("Rewind", finger=2)
    ui.wait(0.1, rate=20)
    assert now(ui).positions.tolist() == [[-3, 0], [1, 0]]


def test_a_palm_on_a_ball_keeps_it_from_nobody(table):
    ui = table()
    ui.down(ui.at(1), finger=1)
    ui.down(ui.at(-3, 0.1), finger=2)
    ui.wait(1, rate=20)
    ui.flick(ui.at(-3), ui.at(-2.5))
    ui.wait(1, rate=20)
    assert now(ui).velocities[:, 0].round().tolist() == [0, 5]


def test_a_finger_that_the_browser_takes_away_lets_go_alone(table):
    ui = table()
    for who, x in ((1.5, -3), (2.5, 1)):
        ui.scene.handle(Pointer("down", ui.at(x), who))
    ui.scene.handle(Pointer("cancel", (0, 0), 1.5))
    assert [finger.ball for finger in ui.visit.hands.fingers.values()] == [1]


@pytest.mark.parametrize(
    ("mode", "contact", "most"),
    [("2d", "smooth", MOST_BALLS), ("1d", "stick", 11), ("1d", "soft", 11), ("2d", "stick", 2)],
)
def test_taps_add_balls_until_the_table_says_that_it_is_full(table, mode, contact, most):
    ui = table(Scenario([Ball(1, (-4.6, 0))], mode=mode, contact=contact))
    spots = [(x, y) for y in (2, 1, 0) for x in np.arange(-3.8, 4.6, 0.8)]
    for spot in spots[: most - 1]:
        ui.tap(ui.at(*spot))
        ui.frame(0.02)
    assert now(ui).positions[1:, 0] == pytest.approx([x for x, _ in spots[: most - 1]], abs=0.03)
    ui.tap(ui.at(4.9, -1))
    ui.frame(0.02)
    words = "The table is full." if most > 2 else "This table is for two balls."
    assert (len(ui.scenario.balls), str(last_mark(ui).words)) == (most, words)
    ui.tap("Rewind")
    assert len(ui.scenario.balls) == 1


def test_balls_that_have_all_left_an_open_table_come_back(table):
    ui = table(Scenario([Ball(1, (3, 0))], arena=Arena(walls=False)))
    ui.flick(ui.at(3), ui.at(4))
    assert ui.playback.running
    ui.wait(0.5, rate=20)
    assert (now(ui).position_of(0), ui.playback.running) == ((3, 0), False)


def test_a_gas_is_stirred_and_a_tap_splashes_it(open_exhibit):
    ui = showing(open_exhibit, "gas-mixing")
    ui.flick(ui.at(-4), ui.at(-1))
    stirred = now(ui).hand_work
    assert now(ui).hand_impulse[0] > 100
    ui.tap(ui.at(3))
    ui.frame(0.02)
    assert (now(ui).hand_work > stirred > 0, last_mark(ui).kind) == (True, "splash")
    assert_books_balance(now(ui))


@BOTH_WAYS
def test_the_numbers_show_the_books(table, size):
    ui = table(
        replace(RESTING, balls=[Ball(1, (-3, 0), (1, 0)), Ball(1, (1, 0))], restitution=0),
        size=size,
    )
    now(ui).push(0, (4, 0))
    run(ui, 1.2)
    assert (
        ui.sentence == "Hands gave the balls 7.5 J of energy. Hits turned 4 J into heat and sound."
    )
    ui.tap("Numbers")
    momentum, _, energy = ui.table("What hands put in")[-3:]
    assert [*momentum[1:]] == ["1.00", "+3.00", "0.00", "–", "4.00"]
    assert [*energy[1:]] == ["0.50", "+7.50", "–", "−4.00", "4.00"]
    assert faults(ui) == []


def test_the_touch_that_wakes_the_exhibit_catches_the_ball_under_it(open_exhibit):
    ui = open_exhibit(awake=False)
    ui.down(on(ui, 0))
    assert not ui.exhibit.is_attracting
    assert [finger.ball for finger in ui.visit.hands.fingers.values()] == [0]


@pytest.mark.parametrize("rest", [0, 1])
def test_in_a_task_a_flick_throws_a_ball_from_where_it_was(table, rest):
    ui = table(locked=[])
    ui.flick(ui.at(-3), ui.at(-1), rest)  # 20 m/s, of which a throw takes 30%
    assert (ui.ball(1).position, ui.ball(1).velocity) == ((-3, 0), (6, 0))
    assert (ui.playback.running, ui.playback.is_pushed) == (True, False)


def test_in_a_task_a_dragged_ball_stops_at_another(table):
    ui = table(locked=[])
    ui.carry(ui.at(-3), ui.at(3))
    assert [ball.position for ball in ui.scenario.balls] == [pytest.approx((0.39, 0)), (1, 0)]
    assert not ui.playback.started


def test_a_ball_that_a_lesson_locks_says_so(open_exhibit):
    ui = open_exhibit('lesson = "lesson-momentum"')
    before, (x, y) = ui.scenario, ui.ball(1).position
    ui.flick(ui.at(x, y), ui.at(x + 1, y))
    assert (ui.scenario, str(last_mark(ui).words)) == (before, "This ball is locked for this task.")
