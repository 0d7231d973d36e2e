"""Touches, drags and throws."""

import math

import pygame
import pytest

from collision_lab.game.files.document import preset
from support.visiting import BOTH_WAYS, ON_NOTHING, run, showing, type_in


@BOTH_WAYS
def test_drag_to_place_and_to_aim(open_exhibit, size):
    ui = open_exhibit('scenarios = ["glancing"]', size)
    ui.swipe(ui.at(-3), ui.at(-2, 1))
    assert ui.ball(1).position == pytest.approx((-2, 1), abs=0.03)
    ui.swipe(ui.ring(2), (size[0] - 1, ui.at(0, 0.36)[1]))
    assert 3 < ui.ball(2).velocity[0] <= 10
    for _ in range(3):
        ui.swipe(ui.ring(2), (0, 0))
    assert math.hypot(*ui.ball(2).velocity) <= 10.75  # rounded to whole m/s at that scale


def test_a_moving_ball_can_be_caught(open_exhibit):
    ui = open_exhibit()
    run(ui, 0.5)
    ui.swipe(ui.at(-2), ui.at(-4))
    assert (ui.ball(1).position[0], ui.time) == (pytest.approx(-4, abs=0.03), 0)


def test_one_tap_is_one_action_however_it_is_reported(open_exhibit):
    ui = open_exhibit()
    ui.tap("Blue ball, mass", "7")
    assert ui.text_of("typed") == "7 kg"
    spot = ui.spot("2", "button")
    for kinds in (
        (pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN, pygame.FINGERUP, pygame.MOUSEBUTTONUP),
        (pygame.FINGERDOWN, pygame.FINGERUP, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP),
        (pygame.MOUSEBUTTONDOWN, pygame.FINGERDOWN, pygame.MOUSEBUTTONUP, pygame.FINGERUP),
    ):
        ui.frame(1)
        for kind in kinds:
            if kind in (pygame.FINGERDOWN, pygame.FINGERUP):
                ui.finger(kind, spot, finger=3)
            else:
                ui.post(kind, pos=spot, button=1, touch=False)
        ui.frame()
    assert ui.text_of("typed") == "7222 kg"


def test_a_second_finger_does_not_take_a_drag_away(open_exhibit):
    ui = open_exhibit()
    ui.down(ui.at(-3))
    ui.move_finger(ui.at(-2))
    ui.tap("Pool break", finger=1)
    ui.move_finger(ui.at(-1))
    ui.wait(0.3)
    ui.up(ui.at(-1))
    assert (ui.ball(1).position[0], len(ui.scenario.balls)) == (pytest.approx(-1, abs=0.03), 2)


@pytest.mark.parametrize("palm_on", [ON_NOTHING, "Pool break"])
def test_a_resting_palm_blocks_nothing_and_does_nothing_when_it_lifts(open_exhibit, palm_on):
    ui = open_exhibit()
    ui.down(palm_on)
    ui.frame(1)
    ui.tap("Big and small", finger=1)
    ui.up(palm_on)
    assert ui.scenario == preset("heavy-hits-light")


def test_mouse_and_keys_work_and_the_pointer_shows_only_for_a_mouse(open_exhibit):
    ui = open_exhibit()
    assert ui.loop.wishes.cursor is None
    ui.frame(1)
    ui.click(ui.spot("Off center"))
    assert (ui.scenario, ui.loop.wishes.cursor) == (preset("glancing"), "hand")
    ui.tap(ON_NOTHING)
    assert (ui.loop.wishes.cursor, pygame.mouse.get_visible()) == (None, True)
    ui.keys("2")
    ui.tab_to("Blue ball, mass", "button")
    ui.keys("enter")
    ui.keys("2 0")
    ui.strike(pygame.KSCAN_PERIOD, pygame.K_PERIOD, ".")
    ui.keys("5 enter space")
    assert (ui.ball(1).mass, ui.ball(1).velocity, ui.playback.running) == (20.5, (1.5, 0), True)


def test_a_flick_throws_a_ball_from_where_it_was_and_its_arrow_grows(open_exhibit):
    ui = open_exhibit()
    arrow = ui.arena.balls[0].reach[0]
    ui.swipe(ui.at(-3), ui.at(-1), seconds=0.1)  # 20 m/s, of which a throw takes 30%
    assert (ui.ball(1).position, ui.ball(1).velocity) == ((-3, 0), (6, 0))
    assert ui.playback.running
    assert ui.arena.balls[0].reach[0] == pytest.approx(3 * arrow)


def test_a_run_in_which_nothing_moves_stops_and_says_so(open_exhibit):
    ui = open_exhibit()
    for ball in ("Blue", "Orange"):
        type_in(ui, f"{ball} ball, speed", "0")
    run(ui, 0.6)
    assert (ui.playback.running, ui.sentence[:18]) == (False, "Nothing is moving.")


def test_r_rewinds_and_q_mutes_but_cannot_turn_on_a_silent_exhibit(open_exhibit):
    ui = open_exhibit()
    run(ui, 0.5)
    ui.keys("r q")
    assert (ui.time, ui.session.settings.preferences.sound) == (0, False)
    ui = open_exhibit("sound = false")
    ui.keys("q")
    assert not ui.session.settings.preferences.sound


def test_a_pressed_bumper_is_not_the_end_of_the_run(open_exhibit):
    visit = showing(open_exhibit, "soft-bumper").visit
    visit.session.playback.simulation.advance_to(1.8 + 0.15707963267949)
    assert abs(visit.session.playback.simulation.velocities).max() < 1e-9
    assert not visit.is_at_rest


def test_a_dial_or_a_flick_stiffens_the_bumper_as_it_must(open_exhibit):
    visitor = showing(open_exhibit, "soft-bumper")
    visitor.set_slider(2, 10)
    assert "now 50 N/m" in visitor.text_of("caption")
    visitor.visit.throw(0, (100, 0))
    visitor.frame()
    assert visitor.visit.session.scenario.balls[0].velocity == (10, 0)
    assert visitor.slider(2).node.value == 1250


def test_a_locked_stiffness_limits_a_flick(open_exhibit):
    visit = showing(open_exhibit, "soft-bumper").visit
    visit.session.setup.enter_step(visit.session.scenario, ["stiffness"])
    visit.throw(0, (100, 0))
    assert visit.session.scenario.balls[0].velocity == (4, 0)  # 0.4 m · √(200 N/m ÷ 2 kg)
