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


def test_speed_has_a_slider_with_a_sign_on_the_track(open_exhibit):
    ui = open_exhibit()
    for speed in (10, -0.5, 0):
        item = ui.find("Blue ball, speed", "slider")
        ui.tap(ui.pixel(item.node.knob_at(item.box, speed)))
        assert ui.ball(1).velocity == (speed, 0)


@pytest.mark.parametrize(
    ("config", "dial", "why"),
    [
        ('scenarios = ["catch"]', "Bounciness", "These balls are sticky"),
        ('lesson = "lesson-momentum"', "Blue ball, mass", "This step keeps that the same"),
    ],
)
def test_a_locked_dial_says_why_when_it_is_touched(open_exhibit, config, dial, why):
    ui = open_exhibit(config)
    scenario = ui.scenario
    ui.tap(ui.find(dial, "slider"))
    assert (ui.text_of("refusal").startswith(why), ui.scenario) == (True, scenario)
    ui.frame(5)
    assert ui.text_of("refusal") is None


def test_a_ball_has_its_own_name_and_color_on_the_table_and_its_dials(open_exhibit, tmp_path):
    ball = 'name = "Truck"\ncolor = "#c8102e"\nmass = 2\nposition = 0'
    (tmp_path / "own.toml").write_text(f'mode = "1d"\n[[ball]]\n{ball}')
    ui = open_exhibit('scenarios = ["own.toml"]', folder=tmp_path)
    assert (ui.has("Truck, mass", "slider"), "Truck" in {p.text for p in ui.lettering()}) == (
        True,
        True,
    )
    assert ui.window.get_surface().get_at(ui.at(-0.27))[:3] == (0xC8, 0x10, 0x2E)
