"""Touches, drags and throws."""

import math

import pygame
import pytest

from collision_lab.game.files.document import preset
from support.visiting import BOTH_WAYS, ON_NOTHING, run, showing, type_in


@BOTH_WAYS
def test_a_ring_aims_a_ball_before_the_run(open_exhibit, size):
    ui = open_exhibit('scenarios = ["glancing"]', size)
    ui.swipe(ui.ring(1), ui.at(4))
    assert (3 < ui.ball(1).velocity[0] <= 10, ui.playback.started) == (True, False)
    for _ in range(3):
        ui.swipe(ui.ring(1), (0, 0))
    assert math.hypot(*ui.ball(1).velocity) <= 10.75  # rounded to whole m/s at that scale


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


def test_two_fingers_move_two_sliders_at_once(open_exhibit):
    ui = open_exhibit()
    sliders = ui.items("slider")[0], ui.items("slider")[-1]
    ways = [
        [ui.pixel(s.node.knob_at(s.box, value)) for value in (s.node.value, 50)] for s in sliders
    ]
    for finger, (start, _) in enumerate(ways):
        ui.down(start, finger)
    for finger, way in enumerate(ways):
        ui.glide(*way, 0.1, finger)
    assert (ui.ball(1).mass, ui.scenario.restitution) == (50, 0.5)


def test_a_palm_that_has_just_landed_and_trembles_blocks_no_button(open_exhibit):
    ui = open_exhibit()
    x, y = ui.spot("Rewind")
    ui.down((x, y))
    ui.move_finger((x + 6, y))
    ui.tap("Go", finger=1)
    assert ui.playback.running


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
    ui.pick(2)
    ui.tab_to("Orange ball, mass", "button")
    ui.keys("enter")
    ui.keys("2 0")
    ui.strike(pygame.KSCAN_PERIOD, pygame.K_PERIOD, ".")
    ui.keys("5 enter space")
    assert (ui.ball(2).mass, ui.ball(1).velocity, ui.playback.running) == (20.5, (1.5, 0), True)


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
    item = visitor.find("Stiffness", "slider")
    visitor.tap(visitor.pixel(item.node.knob_at(item.box, 10)))
    assert "now 50 N/m" in visitor.text_of("caption")
    visitor.visit.throw(0, (100, 0))
    visitor.frame()
    assert visitor.visit.session.scenario.balls[0].velocity == (10, 0)
    assert visitor.value("Stiffness", "slider") == 1250


def test_a_locked_stiffness_limits_a_flick(open_exhibit):
    visit = showing(open_exhibit, "soft-bumper").visit
    visit.session.setup.enter_step(visit.session.scenario, ["stiffness"])
    visit.throw(0, (100, 0))
    assert visit.session.scenario.balls[0].velocity == (4, 0)  # 0.4 m · √(200 N/m ÷ 2 kg)
