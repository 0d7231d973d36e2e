"""Attracting, the warning, the reset, and the ways out. The clock is the test's own."""

import gc
import weakref

import pygame
import pytest

from collision_lab.game.files.document import preset

SIXTY_DAYS = 60 * 86_400.0
ON_A_CARD = (900, 40)


@pytest.mark.parametrize("now", [0, SIXTY_DAYS])
def test_attract_wake_warn_and_reset(open_exhibit, now):
    ui = open_exhibit(now=now, awake=False)
    ui.wait(3, rate=20)
    assert 2 < ui.time <= 3
    assert {"Head to head", "Touch the screen to play"} <= {*ui.names()}
    ui.frame(9.1)
    assert ui.scenario == preset("heavy-hits-light")

    showing = ui.exhibit.visit
    ui.keys("x")
    assert (ui.exhibit.is_attracting, ui.exhibit.visit is showing) == (False, True)
    ui.tap("Challenges", "English", "Deutsch")
    ui.set_slider(2, 10)
    ui.tap("Los")
    ui.wait(3, rate=20)
    assert (ui.session.settings.language.code, len(ui.visit.solved)) == ("de", 1)
    ui.frame(66.9)
    assert ui.exhibit.seconds_left is None
    ui.frame(0.2)
    assert (ui.exhibit.seconds_left, ui.has("Bist du noch da?")) == (20, True)
    ui.frame(19.8)
    assert (ui.exhibit.seconds_left, ui.exhibit.is_attracting) == (1, False)
    ui.frame(0.2)
    assert (ui.exhibit.is_attracting, ui.session.settings.language.code) == (True, "en")
    ui.keys("x")
    assert (ui.visit.solved, ui.visit.shelf) == (set(), 0)


def test_a_touch_cancels_the_warning_and_does_nothing_else(open_exhibit):
    ui = open_exhibit("idle_time = 30")
    ui.set_slider(1, 5)
    card = ui.spot("Pool break")
    ui.frame(29)
    assert "Are you still there?" in ui.screen_text()
    ui.tap(card)
    ui.frame(9.9)
    assert (ui.ball(1).mass, ui.exhibit.seconds_left) == (5, None)


def test_a_stuck_trembling_finger_does_not_keep_it_awake(open_exhibit):
    ui = open_exhibit()
    x, y = ui.spot(ui.slider(1))
    ui.down((x, y))
    for second in range(91):
        ui.finger(pygame.FINGERMOTION, (x + second % 2, y))
        ui.frame(1)
    assert ui.exhibit.is_attracting
    ui.tap((9, 200), "Pool break", finger=1)
    assert ui.scenario == preset("pool-break")


def test_a_clock_that_is_set_back_or_ahead(open_exhibit):
    ui = open_exhibit(now=SIXTY_DAYS)
    ui.tap("Go")
    ui.frame(-86_400)
    ui.wait(1, rate=20)
    assert ui.time == pytest.approx(1, abs=0.002)
    ui.frame(70.5)
    assert ui.exhibit.seconds_left == 19
    ui.frame(SIXTY_DAYS)
    ui.wait(2, rate=20)
    assert (ui.exhibit.is_attracting, 1 < ui.time <= 2) == (True, True)


@pytest.mark.parametrize("awake", [True, False])
def test_visitors_cannot_leave_or_reach_a_file(open_exhibit, tmp_path, awake):
    ui = open_exhibit(awake=awake)
    before = ui.picture()
    (path := tmp_path / "a.toml").write_text("[[ball]]\nmass = 1\nposition = [0, 0]")
    ui.keys("esc f11 ctrl+q cmd+q alt+f4 ctrl+o ctrl+s ctrl+shift+s ctrl+e ctrl+l ctrl+c")
    for kind in (pygame.QUIT, pygame.WINDOWCLOSE):
        ui.post(kind)
    ui.post(pygame.DROPFILE, file=str(path))
    ui.frame()
    assert (ui.exhibit.door.has_opened, ui.picture() == before) == (False, True)
    ui.keys("f1 f5 o m i l shift+l")
    assert (ui.session.ui.page, ui.session.jobs.doing, [*tmp_path.iterdir()]) == (None, "", [path])
    ui.keys("ctrl+shift+q")
    assert ui.exhibit.door.has_opened


@pytest.mark.parametrize("awake", [True, False])
def test_holding_the_corner_asks_for_the_pin(open_exhibit, awake):
    ui = open_exhibit("pin = 0420", awake=awake)
    ui.down((3, 3))
    ui.frame(2.9)
    assert not ui.exhibit.door.is_asking
    ui.frame(0.2)
    ui.up((3, 3))
    ui.tap(*"0420")
    assert "●●●●" in ui.screen_text()
    assert not ui.exhibit.door.has_opened
    ui.tap("OK", "Close the exhibit")
    assert ui.exhibit.door.has_opened


@pytest.mark.parametrize(("config", "ends_at"), [("", (3, 3)), ("pin = 1234", (200, 200))])
def test_but_not_without_a_pin_or_if_the_finger_leaves(open_exhibit, config, ends_at):
    ui = open_exhibit(config)
    ui.down((3, 3))
    ui.move_finger(ends_at)
    ui.frame(5)
    assert (ui.exhibit.door.is_asking, ui.exhibit.door.has_opened) == (False, False)


def test_wrong_pins_are_slowed_down_even_across_visits(open_exhibit):
    ui = open_exhibit("pin = 1234")
    door, waits = ui.exhibit.door, []
    for _ in range(10):
        ui.frame(door.seconds_to_wait)
        ui.keys("ctrl+shift+q 9 9 9 9 enter")
        waits.append(door.seconds_to_wait)
    assert waits == [0, 0, 5, 10, 20, 40, 80, 160, 300, 300]
    ui.frame(100)
    assert (door.is_asking, ui.exhibit.is_attracting) == (False, True)
    ui.keys("ctrl+shift+q 1 2 3 4 enter")
    assert (door.is_open, "Try again in 200 s." in ui.screen_text()) == (False, True)
    ui.frame(200)
    ui.keys("ctrl+shift+q 1 2 3 4 enter")
    assert door.is_open


def test_the_pin_can_be_typed_on_the_top_row_of_an_azerty_keyboard(open_exhibit):
    ui = open_exhibit("pin = 20486")
    ui.keys("ctrl+shift+q")
    for digit, text in zip("20486", "éà'_-", strict=True):
        ui.strike(getattr(pygame, f"KSCAN_{digit}"), ord(text), text)
    ui.keys("enter")
    assert ui.has("Close the exhibit")


def test_a_visit_is_freed_and_leaves_no_focus_behind(open_exhibit):
    ui = open_exhibit()
    ui.keys("tab")
    assert ui.focused == ("button", "Go")
    ui.keys("tab tab enter")
    session = weakref.ref(ui.session)
    gc.disable()
    try:
        ui.frame(91)
        assert session() is None
    finally:
        gc.enable()
    ui.tap(ON_A_CARD)
    assert (ui.focused, ui.has_dialog) == (None, False)
    ui.keys("tab")
    assert ui.focused == ("button", "Go")
