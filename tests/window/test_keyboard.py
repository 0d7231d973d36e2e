import pygame
import pytest

from collision_lab.game.session.actions.keys import ACTIONS
from collision_lab.game.ui.widget import Widget


def test_tab_and_the_arrows_reach_every_control_and_show_where_it_is(open_lab):
    ui = open_lab("equal-masses", (800, 450))
    ui.keys("d w " + "right " * 700 + "pageup")
    controls = [item for item in ui.items() if isinstance(item.node, Widget)]
    assert len(controls) == 77
    assert all(item.node.enabled for item in controls)
    # The arrow keys choose an option as they reach it, which has a test of its own.
    wanted = {item.id for item in controls if item.node.role != "option" or item.node.lit}
    ui.click((1, 1))
    pictures, stops, state = {}, [], ui.scene.controls
    while ui.keys("tab") or state.focused not in pictures:
        stops.append(state.focused)
        while state.focused not in pictures:
            pictures[state.focused] = ui.picture()
            ui.keys("right" if ui.focused[0] in ("button", "checkbox") else "")
    assert (pictures.keys(), len({*pictures.values()})) == (wanted, len(wanted))
    assert len(stops) < 0.7 * len(wanted)
    ui.keys("shift+tab")
    assert state.focused == stops[-1]


def test_tab_moves_between_groups_and_the_arrows_within_one(ui):
    ui.tab_to("Play")
    ui.keys("right right")
    assert (ui.focused, ui.time) == (("button", "Reset"), 0)
    ui.keys("right")
    assert ui.focused == ("button", "Play")
    ui.keys("left tab")
    assert ui.focused == ("option", "Normal")


def test_tab_leads_into_what_has_just_opened_and_the_status_bar_names_an_icon(ui):
    ui.keys("tab tab v tab")
    assert ui.focused == ("checkbox", "Trails")
    ui.keys("e tab")
    assert ui.focused == ("checkbox", "Explode")
    ui.keys("esc")
    ui.move(ui.spot("Go to the next collision"))
    assert "Move the clock to the next collision (Shift+→)" in ui.screen_text()


def test_enter_presses_and_space_still_plays(ui):
    ui.tab_to("Step")
    ui.keys("enter")
    assert ui.time == 0.02
    ui.keys("space")
    assert (ui.time, ui.playback.running) == (0.02, True)
    ui.tab_to("1D track")
    ui.keys("enter")
    assert ui.scenario.mode == "2d"


def test_arrows_move_a_slider_reached_by_tab(ui):
    ui.tab_to("Coefficient of restitution e", "slider")
    ui.keys("left left down right")
    assert (ui.scenario.restitution, ui.time) == (0.98, 0)
    ui.keys("r")
    assert ui.scenario.restitution == 0.98
    ui.tab_to("Ball 1, mass", "slider")
    ui.keys("end left")
    assert ui.ball(1).mass == 800


def test_arrows_move_a_ball_and_its_ring(open_lab):
    ui = open_lab("glancing")
    ui.tab_to("Ball 1", "handle")
    ui.keys("right right up shift+up")
    ui.tab_to("Aim ball 1")
    ui.keys("left down")
    assert (ui.ball(1).position, ui.ball(1).velocity) == ((-2.8, 0.11), (1.9, -0.1))


@pytest.mark.parametrize("target", ["button", "slider", "switch", "ball"])
def test_after_a_click_space_still_plays_and_the_arrow_still_steps(ui, target):
    slider, switch = ui.find("Coefficient of restitution e", "slider"), "2D plane"
    ui.click({"button": "Reset", "slider": slider, "switch": switch, "ball": ui.at(3)}[target])
    clicked = ui.scenario
    ui.keys("right space")
    assert (ui.time, ui.playback.running, ui.scenario) == (0.02, True, clicked)


def test_a_held_key_repeats_steps_but_not_switches(ui):
    for chord in ["right"] * 4 + ["space"] * 4:
        ui.key_event(pygame.KEYDOWN, chord)
    ui.frame()
    assert (ui.time, ui.playback.running) == (0.08, True)


def test_letters_work_on_a_cyrillic_layout_and_altgr_is_no_shortcut(ui):
    ui.post(pygame.KEYDOWN, key=ord("ы"), scancode=pygame.KSCAN_S, mod=0)
    ui.keys("ctrl+alt+q")
    assert (ui.session.player.is_slow, ui.scene.has_ended) == (True, False)


@pytest.mark.parametrize("chord", ["ctrl+q", "cmd+q"])
def test_quit_works_even_in_a_field(ui, chord):
    ui.click(ui.field("mass"))
    ui.keys(chord)
    assert ui.scene.has_ended


def test_closing_the_window_quits(ui):
    ui.post(pygame.QUIT)
    ui.frame()
    assert ui.scene.has_ended


def test_full_screen_by_key_and_by_button(ui):
    ui.keys("f11")
    assert ui.window.is_full_screen
    ui.keys("v")
    ui.click("Full screen")
    assert not ui.window.is_full_screen


def test_undo_and_redo_walk_through_the_changes(ui):
    versions = [ui.scenario]
    for change in (lambda: ui.enter("mass", 1, "3"), lambda: ui.keys("d"), lambda: ui.keys("4")):
        change()
        versions.append(ui.scenario)
    ui.enter("mass", 1, "oops")
    for version in reversed(versions):
        ui.keys("ctrl+z")
        assert (ui.scenario, ui.can_play) == (version, True)
    assert not ui.is_enabled("Undo")
    ui.keys("ctrl+shift+z ctrl+y")
    assert ui.scenario == versions[2]


def test_help_holds_the_keys_the_model_and_the_answers(ui):
    ui.keys("space f1")
    text = ui.screen_text()
    for page in ("Instruments", "Files", "Many balls", "Classroom"):
        ui.click(page)
        text += ui.screen_text()
    for action in ACTIONS:
        assert str(action.help) in text
    assert "opens no network connection" in text
    ui.click("Formulas")
    assert "j = −(1 + e)·(v_rel · n) ÷ (1/m₁ + 1/m₂)" in ui.screen_text()
    assert "idealized rigid-body, frictionless contact" in ui.screen_text()
    ui.keys("right")
    assert sum(name.endswith("?") for name in ui.names("text")) == 4
    assert "basketball is near 0.6" in ui.screen_text()


@pytest.mark.parametrize("way_out", ["esc", "f1", "Close"])
def test_help_pauses_the_lab_and_keeps_keys_from_it(ui, way_out):
    ui.keys("space")
    ui.click("Help")
    ui.keys("space 3")
    ui.wait(0.1)
    (ui.click if way_out == "Close" else ui.keys)(way_out)
    assert (ui.time, ui.scenario.title) == (0, "Equal masses, head-on")
    assert "Right now" in ui.screen_text()


def test_a_second_try_at_a_number_loads_no_preset_and_space_still_plays(ui):
    ui.keys("a enter")
    for mass in ("1.5", "2.5"):
        ui.type(mass)
        ui.keys("enter")
    assert [ball.mass for ball in ui.scenario.balls] == [1, 1, 2.5]
    ui.type(" ")
    assert (ui.playback.running, ui.ball(3).mass) == (True, 2.5)


def test_arrows_choose_within_a_switch(ui):
    ui.tab_to("1D track")
    ui.keys("right")
    assert (ui.scenario.mode, ui.time) == ("2d", 0)


def test_an_offer_is_the_first_stop(open_lab, tmp_path):
    ui = open_lab(data=tmp_path)
    ui.enter("mass", 1, "4")
    ui.keys("ctrl+q")
    ui = open_lab(data=tmp_path)
    ui.keys("tab enter")
    ui.finish_work()
    assert (ui.ball(1).mass, "Equal masses" in ui.message) == (4, False)


def test_the_keypad_without_num_lock_has_arrows(ui):
    ui.keys("kp_6")
    assert ui.time == pytest.approx(0.02)


@pytest.mark.parametrize("keycode", [pygame.K_SEMICOLON, pygame.K_SLASH], ids=["Greek", "Hebrew"])
def test_ctrl_q_where_that_key_is_no_letter(ui, keycode):
    ui.post(pygame.KEYDOWN, key=keycode, scancode=pygame.KSCAN_Q, mod=pygame.KMOD_LCTRL)
    ui.frame()
    assert ui.scene.has_ended
