import pygame
import pytest

from collision_lab.engine import Ball
from support.scenes import track


@pytest.mark.parametrize(
    ("name", "ball", "text", "message"),
    [
        ("mass", 1, "heavy", "Ball 1, mass: “heavy” is not a number."),
        ("position x", 2, "", "Ball 2, position x: “” is not a number."),
        ("position y", 1, "1.2.3", "Ball 1, position y: “1.2.3” is not a number."),
        ("velocity x", 1, "nan", "Ball 1, velocity x: “nan” is not a number."),
        ("velocity y", 2, "2²", "Ball 2, velocity y: “2²” is not a number."),
        ("mass", 2, "0", "Ball 2: the mass must be greater than zero."),
        ("mass", 1, "1000.1", "Ball 1: masses above 1000 kg are outside this demo’s range."),
        ("velocity y", 2, "-51", "Ball 2: keep each velocity component within ±50 m/s."),
        (
            "position y",
            1,
            "2.3",
            "Ball 1 starts outside the arena — move it back inside the walls.",
        ),
        (
            "position x",
            1,
            "0.2",
            "The two balls overlap at the start — move them apart before running.",
        ),
        ("e", 1, "1.5", "The coefficient of restitution e must be between 0 and 1."),
    ],
)
def test_bad_input(open_lab, name, ball, text, message):
    ui = open_lab("glancing")
    valid = ui.scenario
    ui.enter(name, ball, text)
    ui.click("Play")
    ui.click("Step")
    ui.keys("space right")
    ui.wait(0.1)
    assert f"! {message}" in ui.screen_text()
    assert ui.screen_text().count("!") == 2  # the field's mark, and the message's
    assert (ui.value(ui.field(name, ball)), ui.scenario, ui.time) == (text, valid, 0)

    ui.click(ui.field(name, ball))
    ui.keys("esc space")
    ui.wait(0.1)
    assert message not in ui.screen_text()
    assert (ui.scenario, ui.time) == (valid, 0.1)


def test_a_mass_that_needs_more_room_says_how_much(ui):
    ui.enter("position x", 2, "4.5")
    ui.enter("mass", 2, "1000")
    assert "inside the walls. A ball of 1000 kg has a radius of 0.95 m." in ui.screen_text()


def test_every_field_sets_its_value_unaltered(open_lab):
    ui = open_lab("glancing")
    ui.enter("e", 1, "0,123456")
    ui.tab_to("Ball 1, mass", "slider")
    first, second = ["2.5", ".4", "−1.23456", "１", "5e1", " .5"], "1e-9 0,2 +4 -2 -50 0.001"
    for row in (first, second.split()):
        for text in row:
            ui.keys("tab")
            ui.type(text)
        ui.keys("tab")
    assert ui.scenario.restitution == 0.123456
    assert ui.scenario.balls == (
        Ball(2.5, (-1.23456, 1), (50, 0.5), 0.4),
        Ball(1e-9, (4, -2), (-50, 0.001), 0.2),
    )


def test_an_edit_returns_the_run_to_its_start_but_a_visit_does_not(ui):
    ui.keys("space")
    ui.click(ui.field("mass"))
    ui.keys("enter")
    ui.wait(0.5)
    assert ui.time == 0.5
    ui.enter("mass", 1, "2")
    ui.wait(0.5)
    assert ui.time == 0


def test_clicking_play_commits_a_corrected_field_and_plays(ui):
    ui.enter("mass", 1, "x")
    ui.type("4")
    ui.click("Play")
    assert (ui.ball(1).mass, ui.status) == (4, "Simulation running.")


def test_keys_typed_in_a_field_are_never_shortcuts(ui):
    before = ui.scenario
    ui.click(ui.field("mass"))
    ui.type("25 rsd")
    ui.keys("right")
    assert "25 rsd" in ui.screen_text()
    assert (ui.scenario, ui.session.player.is_slow, ui.playback.started) == (
        before,
        False,
        False,
    )


def test_two_texts_that_are_legal_only_together_are_both_accepted(ui):
    ui.enter("position x", 1, "3")
    assert not ui.can_play
    ui.enter("position x", 2, "-3")
    assert (ui.ball(1).position, ui.ball(2).position, ui.can_play) == (
        (3, 0),
        (-3, 0),
        True,
    )


def test_dragging_the_other_ball_away_lets_a_refused_position_in(ui):
    ui.enter("position x", 1, "3")
    ui.drag(ui.at(3), ui.at(0))
    assert (ui.ball(1).position, ui.can_play) == ((3, 0), True)
    assert ui.ball(2).position == pytest.approx((0, 0), abs=0.02)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("", "9"),
        ("home", "912.345"),
        ("end", "12.3459"),
        ("left right right", "129.345"),
        ("right left backspace", "12.395"),
        ("home delete", "92.345"),
        ("end shift+left shift+left", "12.39"),
        ("home right shift+end", "19"),
        ("end left ctrl+backspace", "95"),
        ("end cmd+a", "9"),
        ("delete ctrl+z end", "12.3459"),
        ("end shift+left ctrl+x home ctrl+v", "5912.34"),
        ("ctrl+c end ctrl+v", "12.34512.3459"),
    ],
)
def test_editing_keys(ui, keys, expected):
    ui.enter("mass", 1, "12.345")
    ui.click(ui.field("mass"))
    ui.keys(keys)
    ui.type("9")
    assert expected in [piece.text for piece in ui.lettering()]


def test_the_mouse_places_the_caret_and_selects(ui):
    ui.enter("velocity x", 1, "12.345")
    ui.keys("esc")
    (ink,) = (piece.ink for piece in ui.lettering() if piece.text == "12.345")
    ui.clock.now += 1
    ui.click(ink.midleft)
    assert ui.scene.controls.editing.editor.selection == (0, 6)
    ui.clock.now += 1
    ui.click(ink.midleft)
    assert ui.scene.controls.editing.editor.selection == (0, 0)
    ui.click(ink.midleft)
    assert ui.scene.controls.editing.editor.selection == (0, 6)
    ui.clock.now += 1
    ui.drag(ink.midright, (ink.right - 26, ink.centery))
    assert ui.scene.controls.editing.editor.selection == (3, 6)


@pytest.mark.parametrize(
    ("pasted", "mass"),
    [("2,5\r\n", 2.5), ("1\t2", 1), ("1." + "0" * 2999 + "e2", 1), ("\u0301", 1)],
    ids=range(4),
)
def test_pasting(ui, pasted, mass):
    pygame.scrap.put_text(pasted)
    ui.click(ui.field("mass"))
    ui.keys("ctrl+v enter")
    assert (ui.ball(1).mass, ui.can_play) == (mass, mass != 1)


def test_a_held_key_repeats_in_a_field(ui):
    ui.enter("mass", 1, "12.345")
    ui.click(ui.field("mass"))
    ui.keys("end")
    for _ in range(4):
        ui.key_event(pygame.KEYDOWN, "backspace")
    ui.keys("tab")
    assert ui.ball(1).mass == 12


def test_an_input_method_shows_its_text_before_it_is_final(ui):
    ui.click(ui.field("mass"))
    ui.post(pygame.TEXTEDITING, text="７７", start=0, length=2)
    ui.keys("enter")
    assert " 77 " in ui.screen_text()
    assert ui.ball(1).mass == 1
    ui.type("７７")
    ui.keys("enter")
    assert ui.ball(1).mass == 77


def test_escape_reverts_what_was_typed(ui):
    ui.click(ui.field("mass"))
    ui.type("7")
    ui.keys("esc")
    assert (ui.value(ui.field("mass")), ui.ball(1).mass, ui.focused) == ("1", 1, None)


@pytest.mark.parametrize(
    ("name", "keys", "text"),
    [
        ("mass", "up up", "2"),
        ("mass", "shift+down shift+down", "1e−6"),
        ("position x", "up up up", "−2.7"),
        ("velocity x", "shift+down down", "0.9"),
        ("velocity x", "shift+up " * 60, "50"),
        ("e", "up down", "0.99"),
    ],
)
def test_the_up_and_down_arrows_nudge_as_one_step_to_undo(ui, name, keys, text):
    before = ui.scenario
    ui.click(ui.field(name))
    ui.keys(keys)
    assert (ui.value(ui.field(name)), ui.can_play) == (text, True)
    ui.keys("ctrl+z enter")
    assert ui.scenario == before


def test_escape_takes_back_refused_text_after_the_field_was_left(ui):
    ui.enter("mass", 1, "x")
    ui.click((2, 2))
    ui.keys("esc")
    assert (ui.value(ui.field("mass")), ui.can_play) == ("1", True)


def test_undo_can_remove_the_ball_whose_field_has_the_focus(open_lab):
    ui = open_lab(track(1, (7, 0)))
    ui.keys("1")
    ui.click(ui.field("mass", 2))
    ui.key_event(pygame.KEYDOWN, "ctrl+z")
    ui.type("9")
    assert (ui.scenario.balls, ui.focused) == ((Ball(7, (0, 0)),), None)


def test_the_caret_blinks_and_then_rests(ui):
    ui.click(ui.field("mass"))
    ui.keys("end")
    on = ui.picture()
    ui.frame(0.6)
    assert ui.picture() != on
    for pause in (20, 0.6):
        ui.frame(pause)
        assert ui.picture() == on


def test_the_track_grays_the_y_fields_and_the_plane_restores_them(open_lab):
    ui = open_lab("glancing")
    ui.enter("velocity y", 1, "oops")
    ui.click("1D track")
    ui.click(ui.field("position y", 2))
    assert (ui.focused, ui.can_play) == (None, True)
    assert ui.playback.simulation.positions[1].tolist() == [0, 0]
    ui.click("2D plane")
    assert ui.playback.simulation.positions[1].tolist() == [0, 0.36]


def test_a_field_converts_a_unit_and_names_one_of_the_wrong_kind(open_lab):
    ui = open_lab("glancing")
    for name, text in {"mass": "200 g", "position x": "–250cm", "e": "60%"}.items():
        ui.enter(name, 1, text)
    ui.enter("velocity x", 1, "36@90 km/h")
    assert (ui.ball(1).mass, ui.ball(1).position, ui.ball(1).velocity) == (0.2, (-2.5, 0), (0, 10))
    assert ui.scenario.restitution == 0.6
    ui.enter("mass", 2, "2 m/s")
    assert "Ball 2, mass: “2 m/s” is in m/s, which is not a unit of mass." in ui.screen_text()
    assert not ui.is_enabled("Play")
