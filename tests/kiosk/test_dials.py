"""The sliders, and what the keypad does to them."""

import math

import pytest

from support.visiting import BOTH_WAYS, showing, type_in


@BOTH_WAYS
def test_sliders_and_the_keypad(open_exhibit, size):
    ui = open_exhibit(size=size)
    ui.set_slider(1, 5)
    ui.set_slider(0, 30)
    type_in(ui, "Orange ball, mass", ["2", ".", ".", "7", "Erase", "5"])
    type_in(ui, "Orange ball, speed", "3-")
    assert (ui.ball(1).mass, ui.scenario.restitution) == (5, 0.3)
    assert (ui.ball(2).mass, ui.ball(2).velocity) == (2.5, (3, 0))


@pytest.mark.parametrize(("keys", "mass"), [("0", 0.1), (".", 0.1), ("9999999", 100), ("", 1)])
def test_the_keypad_refuses_nothing(open_exhibit, keys, mass):
    ui = open_exhibit()
    type_in(ui, "Blue ball, mass", keys)
    assert (ui.ball(1).mass, ui.session.can_play, ui.has_dialog) == (mass, True, False)


def test_a_speed_typed_for_a_resting_ball_on_a_plane_aims_it_at_the_other(open_exhibit):
    ui = open_exhibit('scenarios = ["glancing"]')
    type_in(ui, "Orange ball, speed", "2")
    vx, vy = ui.ball(2).velocity
    assert (math.hypot(vx, vy), vy / vx) == pytest.approx((2, 0.12))


def test_the_bounciness_keeps_to_the_law(open_exhibit):
    assert not showing(open_exhibit, "catch").slider(0).node.enabled
    visitor = showing(open_exhibit, "truck-and-car")
    visitor.set_slider(0, 0)
    assert visitor.visit.session.scenario.restitution == 0.1
    visitor = showing(open_exhibit, "clay")
    visitor.set_slider(0, 80)
    assert visitor.visit.session.scenario.arena.restitution == 0.8
