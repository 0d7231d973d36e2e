"""What a visitor can do, by touch."""

import math
import re
from pathlib import Path

import pygame
import pytest

from collision_lab.game.files.document import LESSONS, preset
from collision_lab.game.files.kiosk_file import kiosk_from_text
from collision_lab.game.scene.arena.grips import AimGrip, BallGrip
from collision_lab.game.session.kiosk.cards import cards_of
from collision_lab.game.session.kiosk.challenges import CHALLENGES
from collision_lab.game.session.kiosk.story import story_of
from collision_lab.game.ui.widget import Widget
from support.look import faults, lowest_contrast
from support.visitor import LANDSCAPE, PORTRAIT

BOTH_WAYS = pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT])
ON_NOTHING = (480, 95)  # the caption


def type_in(ui, button, keys):
    ui.tap(
        button, *({"-": "Change the sign", ".": "Decimal mark"}.get(key, key) for key in keys), "OK"
    )


def widgets(ui):
    """A scroll bar is not one, since it only shows the position."""
    found = [item for item in ui.items() if isinstance(item.node, Widget) and item.node.is_tab_stop]
    return [item for item in found if item.node.enabled or item.node.role != "scrollbar"]


def run(ui, seconds):
    ui.tap("Go")
    ui.wait(seconds, rate=20)


@BOTH_WAYS
def test_a_card_go_and_the_sentence_with_its_bars(open_exhibit, size):
    ui = open_exhibit(size=size)
    ui.tap("No bounce")
    assert ui.scenario == preset("perfectly-inelastic")
    run(ui, 1.5)
    story = story_of(ui.session)
    assert (story.before, story.after) == ((3, 4.5, "→"), (3, pytest.approx(1.5), "→"))
    assert (ui.value("Energy (J), Before"), ui.value("Energy (J), After")) == (
        (1,),
        pytest.approx((1 / 3,)),
    )
    assert "kept all their momentum, but 67% of their energy became heat" in ui.screen_text()
    ui.tap("Numbers")
    assert {"Right now", "Kinetic energy lost in the impact: 3.00 J"} <= {
        p.text for p in ui.lettering()
    }
    ui.tap("Close", "Rewind")
    assert (ui.time, ui.playback.running) == (0, False)


@pytest.mark.parametrize(
    ("name", "seconds", "words"),
    [
        ("equal-masses", 2.5, "The balls kept all their momentum and all their energy."),
        ("recoil", 1.1, "The explosion gave the balls energy, but their total momentum stayed"),
        ("pool-break", 3, "The walls changed the momentum, and"),
        ("gas-equilibrium", 1.1, "The walls changed the balls’ momentum, but not their energy."),
    ],
)
def test_the_sentence_says_what_happened(open_exhibit, name, seconds, words):
    ui = open_exhibit(f'scenarios = ["{name}"]')
    run(ui, seconds)
    assert ui.sentence.startswith(words)


def test_the_story_stays_with_the_first_hit_and_shows_which_way_momentum_points(open_exhibit):
    ui = open_exhibit('scenarios = ["perfectly-inelastic", "cradle"]')
    run(ui, 7)
    assert ui.playback.simulation.collisions > 1
    assert ui.sentence.startswith("First hit: The balls kept all their momentum, but 67%")
    ui.tap("Newton’s cradle")
    run(ui, 3.2)
    assert {"2 →", "2 ←"} <= {piece.text for piece in ui.lettering()}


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


def test_the_keypad_is_left_by_cancel_or_by_a_tap_beside_it(open_exhibit):
    ui = open_exhibit()
    for way_out in ("Cancel", ui.spot("Big and small")):
        ui.tap("Blue ball, mass", "7", way_out)
        assert (ui.has_dialog, ui.scenario) == (False, preset("equal-masses"))


def test_a_speed_typed_for_a_resting_ball_on_a_plane_aims_it_at_the_other(open_exhibit):
    ui = open_exhibit('scenarios = ["glancing"]')
    type_in(ui, "Orange ball, speed", "2")
    vx, vy = ui.ball(2).velocity
    assert (math.hypot(vx, vy), vy / vx) == pytest.approx((2, 0.12))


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


SOLUTIONS = {
    "Stop dead": [(1, 1)],
    "Bounce back": [(2, 5)],
    "Stick together": [(0, 0)],
    "Speed it up": [(1, 10)],
    "Stop both": [(0, 0), (2, 2)],
    "Right angle": [(1, 1)],
}


@pytest.mark.parametrize("challenge", CHALLENGES, ids=lambda challenge: str(challenge.name).lower())
def test_a_challenge_is_failed_as_it_starts_and_can_be_met(open_exhibit, challenge):
    ui = open_exhibit()
    ui.tap("Challenges", str(challenge.name))
    run(ui, 3)
    assert (ui.verdict.endswith(str(challenge.hint(challenge.start))), ui.visit.solved) == (
        True,
        set(),
    )
    assert not ui.playback.running
    for slider, value in SOLUTIONS[str(challenge.name)]:
        ui.set_slider(slider, value)
    assert ui.verdict is None
    run(ui, 2)
    assert (ui.visit.solved, "You did it!" in ui.screen_text()) == ({challenge}, True)
    assert ui.has(f"Solved: {challenge.name}")


def test_a_ball_that_never_moved_has_not_stopped_dead_and_a_miss_is_said(open_exhibit):
    ui = open_exhibit()
    ui.tap("Challenges")
    type_in(ui, "Blue ball, speed", "0")
    run(ui, 0.2)
    assert (ui.verdict[:23], ui.playback.running) == (
        "The balls did not meet.",
        False,
    )
    ui.set_slider(1, 100)
    ui.set_slider(2, 0.1)
    type_in(ui, "Orange ball, speed", "-3")
    run(ui, 1.5)
    assert ui.verdict.startswith("Not quite")


def test_after_a_challenge_a_touch_brings_the_balls_back_and_a_miss_times_out(open_exhibit):
    ui = open_exhibit()
    ui.tap("Challenges", "Right angle")
    run(ui, 3)
    # sin θ = 0.4 ÷ 0.68, and blue keeps 3/5 of its velocity along n: atan(tan θ ÷ 0.6).
    assert "They parted at 50°." in ui.verdict
    start, end = ui.pixel(ui.arena.balls[0].center), ui.at(-3, 2)
    ui.swipe(start, end)
    assert (ui.time, ui.session.setup.is_as_loaded) == (0, True)
    ui.swipe(ui.at(-3), end)
    run(ui, 10.2)
    assert ui.verdict.startswith("The balls did not meet.")


def test_a_lesson_asks_before_it_runs_and_keeps_its_locks(open_exhibit):
    ui = open_exhibit('lesson = "lesson-momentum"\nchallenges = false')
    ui.set_slider(1, 10)
    assert (ui.ball(1).mass, ui.sentence) == (1, "Make your guess first.")
    ui.tap("Guess")
    assert "1: 1 kg  +2.00 m/s" in ui.screen_text()
    ui.tap("OK")
    type_in(ui, "Guess", "2")
    ui.wait(2, rate=20)
    assert (ui.visit.verdict.is_good, str(ui.visit.verdict.text)) == (
        True,
        "You were right: 2 kg·m/s.",
    )
    ui.tap("Your own", "Guess", "Larger")
    ui.wait(4, rate=20)
    assert (ui.visit.verdict.is_good, str(ui.visit.verdict.text)) == (
        False,
        "Not quite. The answer: The same.",
    )


def test_a_step_in_the_center_of_mass_frame_has_its_bars_in_that_frame(open_exhibit):
    ui = open_exhibit('lesson = "lesson-center-of-mass"')
    ui.keys("2")
    type_in(ui, "Guess", "0")
    ui.wait(3, rate=20)
    story = story_of(ui.session)
    assert (story.before.momentum, story.after.momentum, "cancel out" in str(story.sentence)) == (
        0,
        0,
        True,
    )


def test_more_cards_than_fit_are_a_page_away(open_exhibit):
    names = ["glancing"] * 8 + ["cradle"]
    ui = open_exhibit(f"scenarios = {names}")
    ui.tap("More", "Newton’s cradle", "More")
    shown = [item for item in ui.items("button") if item.within.group == "Scenarios"]
    assert (ui.scenario, len(shown)) == (preset("cradle"), 6)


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


SCREENS = [
    ((1920, 1080), 21.5),
    ((1080, 1920), 15.6),
    ((1366, 768), 13),
    ((768, 1024), 13),
    ((1280, 1024), 17),
]


@pytest.mark.parametrize("low", ["true", "false"])
@pytest.mark.parametrize(("size", "inches"), SCREENS)
def test_every_target_is_at_least_15_mm(open_exhibit, size, inches, low):
    ui = open_exhibit(f"screen_size = {inches}\nlow_controls = {low}\npin = 1234", size)
    least = 15 * math.hypot(*size) / (25.4 * inches) / ui.scene.canvas.scale

    def check():
        for item in widgets(ui):
            if isinstance(item.node, BallGrip | AimGrip):
                assert 2 * item.node.view.reach >= least
            else:
                assert min(item.box.width, item.box.height) >= least, item.node.name
                assert ui.scene.layout().window.holds(item.box)

    for taps in (
        (),
        ("Numbers",),
        ("Close", "Challenges"),
        ("English",),
        ("Cancel", "Blue ball, mass"),
    ):
        ui.tap(*taps)
        check()
    ui.keys("ctrl+shift+q")
    check()


@BOTH_WAYS
def test_low_controls_are_all_in_the_lower_half(open_exhibit, size):
    ui = open_exhibit("low_controls = true", size)
    buttons = [item for item in widgets(ui) if not isinstance(item.node, BallGrip | AimGrip)]
    assert min(item.box.top for item in buttons) > ui.scene.layout().window.height / 2


@pytest.mark.parametrize(
    ("name", "sliders", "hint"),
    [
        ("Bounce back", [(2, 100), (0, 0)], "Turn the bounciness all the way up."),
        ("Stop dead", [(1, 1), (0, 0)], "Turn the bounciness all the way up."),
        ("Stop both", [(0, 0)], "coming at each other just as fast."),
    ],
)
def test_a_hint_is_about_what_is_still_wrong(open_exhibit, name, sliders, hint):
    ui = open_exhibit()
    ui.tap("Challenges", name)
    for slider, value in sliders:
        ui.set_slider(slider, value)
    run(ui, 2)
    assert ui.verdict.endswith(hint)


def test_a_win_leads_to_the_next_challenge(open_exhibit):
    ui = open_exhibit()
    ui.tap("Challenges")
    ui.set_slider(1, 1)
    run(ui, 3)
    ui.tap("Next")
    assert (ui.value("Bounce back"), ui.text_of("caption")) == (
        True,
        "Make the blue ball bounce back.",
    )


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


def test_nearly_all_is_not_called_all(open_exhibit):
    ui = open_exhibit()
    ui.tap("No bounce")
    ui.set_slider(1, 0.1)
    ui.set_slider(2, 100)
    run(ui, 1.6)
    assert "but over 99% of their energy" in ui.sentence


@pytest.mark.parametrize("name", LESSONS)
def test_a_built_in_lesson_names_no_key_or_tab_that_the_exhibit_lacks(name):
    captions = " ".join(
        str(card.caption) for card in cards_of(kiosk_from_text(f'lesson = "{name}"', Path()))
    )
    assert re.findall(r"\b(?:[CL]|tab|Tick|Right now|row|fields|marker)\b", captions) == []


def test_the_keypad_takes_an_azerty_keyboards_digits_comma_and_minus(open_exhibit):
    ui = open_exhibit()
    ui.tap("Blue ball, speed")
    ui.strike(pygame.KSCAN_6, pygame.K_MINUS, "-")
    ui.strike(pygame.KSCAN_M, pygame.K_COMMA, ",")
    ui.strike(pygame.KSCAN_0, ord("à"), "à")
    ui.strike(pygame.KSCAN_5, pygame.K_5, "5", pygame.KMOD_LSHIFT)
    assert ui.text_of("typed") == "6.05 m/s"
    ui.strike(pygame.KSCAN_KP_MINUS, pygame.K_KP_MINUS, "-")
    ui.keys("enter")
    assert (ui.ball(1).velocity, ui.value("Blue ball, speed")) == ((-6.05, 0), "−6.05 m/s")


def test_r_rewinds_and_q_mutes_but_cannot_turn_on_a_silent_exhibit(open_exhibit):
    ui = open_exhibit()
    run(ui, 0.5)
    ui.keys("r q")
    assert (ui.time, ui.session.settings.preferences.sound) == (0, False)
    ui = open_exhibit("sound = false")
    ui.keys("q")
    assert not ui.session.settings.preferences.sound


def test_a_small_screen_shows_one_table_at_a_time_and_buttons_scroll_it(open_exhibit):
    ui = open_exhibit('scenarios = ["cradle"]\nscreen_size = 13', (1366, 768))
    run(ui, 2.5)
    ui.tap("Pause", "Numbers")
    assert ui.names("table") == ["Before and after the collision"]
    assert (ui.value(ui.items("scrollbar")[0]), ui.is_enabled("Scroll up")) == (0, False)
    ui.tap("Scroll down")
    assert ui.value(ui.items("scrollbar")[0]) > 0
    ui.tap("Scroll up")
    assert ui.value(ui.items("scrollbar")[0]) == 0
    ui.tap("Other table")
    assert ui.names("table") == ["Right now"]


def test_the_track_spans_the_screen_and_the_plane_two_thirds_of_it(open_exhibit):
    ui = open_exhibit()
    assert ui.arena.floor.width > 0.9 * LANDSCAPE[0]
    ui.tap("Off center")
    assert ui.arena.floor.width > 0.66 * LANDSCAPE[0]


@pytest.mark.parametrize(
    ("size", "config"),
    [
        ((1024, 600), 'screen_size = 13\ntheme = "light"'),
        ((600, 1024), 'screen_size = 13\ntheme = "contrast"\nlow_controls = true'),
        ((1280, 720), 'lesson = "lesson-components"'),
    ],
)
def test_german_fits_and_can_be_read(open_exhibit, size, config):
    ui = open_exhibit(f'languages = ["de", "en"]\n{config}', size)
    for key in "146":
        ui.keys(f"{key} space")
        ui.wait(2, rate=20)
        assert (faults(ui), lowest_contrast(ui)[0] >= 4.5) == ([], True)
        ui.tap(*(["Abbrechen"] if ui.has_dialog else []))
