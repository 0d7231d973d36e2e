"""Keyboards, input methods, window managers and devices, by the events that SDL sends for them."""

import struct
from unittest.mock import Mock, PropertyMock, patch

import pygame
import pytest

from collision_lab.game.hosts.desktop import keyboard, speaker, x11
from collision_lab.game.ui.events import Key
from support.driver import Window

SHIFT, NUM = pygame.KMOD_LSHIFT, pygame.KMOD_NUM
X_SHIFT, X_CONTROL = 1, 4


class Sdl:
    """It sends text only while text input is on, and switching that forgets a dead key."""

    def __init__(self, ui, monkeypatch):
        self.ui, self.is_on, self.rect, self.has_dead_key = ui, False, None, False
        monkeypatch.setattr(pygame.key, "start_text_input", lambda: self._switch(True))
        monkeypatch.setattr(pygame.key, "stop_text_input", lambda: self._switch(False))
        monkeypatch.setattr(pygame.key, "set_text_input_rect", lambda r: setattr(self, "rect", r))

    def _switch(self, is_on):
        self.is_on, self.has_dead_key = is_on, False

    def tap(self, name, text="", key=None, mod=0):
        """The events wait for the next frame. `unicode` is only a guess without text input."""
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        key = key or getattr(pygame, f"K_{name if len(name) == 1 else name.upper()}")
        text = "²" if self.has_dead_key and text == "2" else text
        unicode = text if self.is_on and text else chr(key) if key < 128 else ""
        self.ui.post(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod, unicode=unicode)
        if self.is_on and text:
            self.ui.post(pygame.TEXTINPUT, text=text)
        self.ui.post(pygame.KEYUP, key=key, scancode=scancode, mod=mod)

    def type(self, text):
        for character in text:
            self.tap({".": "period", "-": "minus"}.get(character, character), character)


@pytest.fixture
def sdl(ui, monkeypatch):
    return Sdl(ui, monkeypatch)


@pytest.fixture
def predicting(ui, sdl):
    ui.click("Lessons")
    ui.click("Is momentum conserved?")
    assert (ui.has("Your prediction", "field"), sdl.is_on) == (True, False)


def typed(ui):
    return ui.scene.controls.editing.editor.text


def keys_seen(ui):
    with patch.object(ui.scene, "handle") as handle:
        ui.frame()
    return [call.args[0] for call in handle.call_args_list if isinstance(call.args[0], Key)]


def by_the_window_manager(ui, is_on):
    ui.window.is_full_screen = is_on
    ui.post(x11.FULL_SCREEN, is_on=is_on)
    ui.frame()


def x11_press(ui, kind, state):
    """The X server's own event, which SDL sends just before the one that it makes of it."""
    event = struct.pack("iLiPL3L4iI", kind, *[0] * 11, state).ljust(192, b"\0")
    ui.post(pygame.SYSWMEVENT, event=event)


@pytest.mark.parametrize("key", ["esc", "f11"])
def test_one_press_leaves_a_full_screen_that_the_window_manager_set(ui, key):
    by_the_window_manager(ui, True)
    ui.keys(key)
    assert (ui.window.is_full_screen, ui.session.ui.full_screen) == (False, False)


@pytest.mark.parametrize("key", ["f11", "f5"])
def test_one_press_returns_to_a_full_screen_that_the_window_manager_left(ui, key):
    ui.keys(key)
    by_the_window_manager(ui, True)
    by_the_window_manager(ui, False)
    assert (ui.session.ui.full_screen, ui.session.ui.is_presenting) == (False, False)
    ui.keys(key)
    assert ui.window.is_full_screen


def test_a_key_in_the_same_batch_undoes_what_the_window_manager_did(ui):
    for is_on in (True, False):
        by_the_window_manager(ui, not is_on)
        ui.window.is_full_screen = is_on
        ui.post(x11.FULL_SCREEN, is_on=is_on)
        ui.keys("f11")
        assert ui.window.is_full_screen != is_on


def test_the_echo_of_presenting_does_not_keep_the_full_screen(ui):
    ui.keys("f5")
    by_the_window_manager(ui, True)
    ui.keys("esc")
    assert not ui.window.is_full_screen


def test_three_taps_around_a_slow_frame_are_three_steps(ui):
    down, up = pygame.KEYDOWN, pygame.KEYUP
    for batch in ([down], [down, down, down, up, down, up, down, up]):
        for kind in batch:
            ui.key_event(kind, "right")
        ui.frame()
    assert ui.time == pytest.approx(0.06)


def test_a_key_that_is_still_held_repeats_after_an_earlier_release(ui):
    ui.key_event(pygame.KEYUP, "right")
    for _ in range(3):
        ui.key_event(pygame.KEYDOWN, "right")
    ui.key_event(pygame.KEYUP, "left")
    ui.frame()
    assert ui.time == pytest.approx(0.06)


def test_backspace_tapped_before_a_slow_frame_deletes_one_character(ui):
    ui.keys("enter")
    ui.type("1234")
    ui.key_event(pygame.KEYDOWN, "backspace")
    ui.frame()
    for kind in (pygame.KEYDOWN, pygame.KEYDOWN, pygame.KEYUP):
        ui.key_event(kind, "backspace")
    ui.frame()
    assert typed(ui) == "123"


def test_the_window_opens_with_text_input_off(open_lab, monkeypatch):
    monkeypatch.setattr(pygame.key, "stop_text_input", stop := Mock())
    open_lab()
    stop.assert_called_once()


def test_text_input_is_on_only_in_a_field_and_knows_where_that_is(open_lab, monkeypatch):
    ui = open_lab(size=(1920, 1080))
    sdl = Sdl(ui, monkeypatch)
    for key, name in (("enter", "mass"), ("tab", "radius")):
        ui.keys(key)
        assert (sdl.is_on, tuple(sdl.rect)) == (True, ui.pixel(ui.field(name).box))
    ui.keys("esc")
    assert not sdl.is_on
    ui.tab_to("Play")
    assert not sdl.is_on


@pytest.mark.parametrize("early", range(5))
@pytest.mark.parametrize("way_in", ["enter", "tab", "click"])
def test_fast_typing_into_a_field_loses_and_doubles_nothing(ui, sdl, way_in, early):
    if way_in == "click":
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            ui.post(kind, pos=ui.spot(ui.field("mass")), button=1)
    elif way_in == "tab":
        ui.tab_to("Ball 1, mass", "slider")
        sdl.tap("tab")
    else:
        sdl.tap("return")
    for part in ("22.5"[:early], "22.5"[early:]):
        sdl.type(part)
        ui.frame()
    assert (ui.focused, typed(ui)) == (("field", "Ball 1, mass"), "22.5")


def test_fast_typing_from_one_field_into_the_next(ui, sdl):
    sdl.tap("return")
    sdl.type("3")
    sdl.tap("tab")
    sdl.type("0.4")
    sdl.tap("return")
    ui.frame()
    assert (ui.ball(1).mass, ui.ball(1).radius) == (3, 0.4)


def test_fast_typing_of_other_alphabets(ui, sdl):
    sdl.tap("return")
    sdl.tap("s", "Ы", ord("ы"), SHIFT)
    sdl.tap("c", mod=pygame.KMOD_LCTRL)
    ui.frame()
    assert typed(ui) == "Ы"


@pytest.mark.parametrize("before", ["", "enter"], ids=["outside a field", "in another field"])
def test_a_dead_key_pressed_earlier_is_forgotten(ui, sdl, before):
    ui.keys(before)
    sdl.has_dead_key = True
    ui.click(ui.field("mass", 2))
    sdl.type("2")
    ui.frame()
    assert typed(ui) == "2"


@pytest.mark.parametrize("early", [1, 2, 4])
@pytest.mark.parametrize("answer", ["2.25", "-0.5", "0.25", ".125"])
def test_a_prediction_catches_its_first_character_once(ui, sdl, predicting, answer, early):
    sdl.has_dead_key = True
    for part in (answer[:early], answer[early:]):
        sdl.type(part)
        ui.frame()
    assert typed(ui) == answer


def test_a_prediction_catches_the_keypad_and_a_french_minus(ui, sdl, predicting, monkeypatch):
    monkeypatch.setattr(keyboard, "_is_azerty", lambda: True)
    sdl.tap("6", "-")
    sdl.tap("6", "6", mod=SHIFT)
    sdl.tap("comma", ".", pygame.K_SEMICOLON, SHIFT)
    sdl.tap("kp_6", "6", mod=NUM)
    sdl.tap("kp_0", "0", mod=NUM)
    ui.frame()
    assert typed(ui) == "-6.60"


def test_the_top_row_and_the_keypad_are_digits_on_a_french_layout(ui, sdl):
    for digit, text in zip("1234567890", "&é\"'(-è_çà", strict=True):
        sdl.tap(digit, key=ord(text))
        sdl.tap(f"kp_{digit}", mod=NUM)
    assert "".join(key.name for key in keys_seen(ui)) == "11223344556677889900"


def test_w_on_a_hebrew_layout_but_not_the_comma_of_dvorak(ui, sdl):
    sdl.tap("w", key=pygame.K_QUOTE)
    sdl.tap("w", key=pygame.K_COMMA)
    sdl.tap("q", key=pygame.K_QUOTE)
    assert [key.name for key in keys_seen(ui)] == ["W", "", ""]


def test_the_keypad_deletes_and_pastes_without_num_lock(ui, sdl, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr(ui.host, "paste", lambda: "7")
    ui.keys("enter")
    ui.type("125")
    ui.keys("kp_7 kp_period shift+kp_0")
    assert typed(ui) == "725"


def test_the_keypad_del_types_no_point(ui, predicting):
    ui.post(pygame.KEYDOWN, key=pygame.K_KP_PERIOD, scancode=99, mod=0, unicode=".")
    with patch("sys.platform", "linux"):
        assert keys_seen(ui) == [Key("Delete")]


def test_a_sticky_ctrl_holds_for_one_key(ui, sdl):
    for state in (X_CONTROL, X_CONTROL | X_SHIFT, 0):
        x11_press(ui, 2, state)
        sdl.tap("s")
    sdl.tap("s")
    seen = [(key.name, key.shift) for key in keys_seen(ui)]
    assert seen == [("Ctrl+S", False), ("Ctrl+S", True), ("S", False), ("S", False)]


def test_caps_lock_as_ctrl_holds_for_the_repeats(ui):
    x11_press(ui, 2, X_CONTROL)
    for _ in range(2):
        ui.key_event(pygame.KEYDOWN, "z")
    assert [(key.name, key.repeated) for key in keys_seen(ui)] == [
        ("Ctrl+Z", False),
        ("Ctrl+Z", True),
    ]


def test_a_sticky_shift_holds_for_a_click(ui):
    x11_press(ui, 4, X_SHIFT)
    for _ in range(2):
        ui.post(pygame.MOUSEBUTTONDOWN, pos=(1, 1), button=1)
    with patch.object(ui.scene, "handle") as handle:
        ui.frame()
    assert [call.args[0].shift for call in handle.call_args_list] == [True, False]


def test_the_x_servers_other_events_do_not_wake_an_idle_window(ui):
    x11_press(ui, 35, 0)  # the pointer moves over another program
    with patch.object(ui.scene, "draw") as draw:
        ui.frame()
    draw.assert_not_called()


def test_presenting_finds_a_display_that_was_mirrored_at_the_start(ui, monkeypatch):
    boxes = [pygame.Rect(0, 0, 1920, 1080)]
    monkeypatch.setattr(x11, "displays", lambda: boxes)
    ui.prefer(display=2)
    ui.window.position = (10, 20)
    ui.keys("f5")
    assert ui.window.position == (10, 20)
    ui.keys("f5")
    boxes.append(pygame.Rect(1920, 0, 1280, 800))
    ui.keys("f5")
    assert (ui.window.position, ui.window.is_full_screen) == ((1920, 40), True)
    ui.keys("f5")
    assert ui.window.position == (10, 20)


@pytest.fixture
def opened(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setattr(pygame.mixer, "init", init := Mock(wraps=pygame.mixer.init))
    yield init
    pygame.mixer.quit()


def test_sound_returns_after_its_device_is_unplugged(ui, opened, monkeypatch):
    monkeypatch.setattr(speaker.Speaker, "_play", play := Mock())
    ui.keys("space")
    ui.wait(0.2, rate=10)
    ui.post(pygame.AUDIODEVICEREMOVED, which=0, iscapture=1)
    ui.frame()
    assert pygame.mixer.get_init()
    opened.side_effect = pygame.error
    ui.post(pygame.AUDIODEVICEREMOVED, which=2, iscapture=0)
    ui.wait(3, rate=10)
    assert (play.call_count, opened.call_count) == (0, 2)
    opened.side_effect = None
    ui.keys("r")
    ui.play(2)
    assert (play.call_count, opened.call_count) == (1, 3)


def test_a_high_dpi_display_gives_the_pointer_and_takes_the_field_in_points(open_lab, monkeypatch):
    ui = open_lab(size=(2560, 1440))
    sdl = Sdl(ui, monkeypatch)

    def in_points(pixels):
        return tuple(round(value / 2) for value in pixels)

    with patch.object(Window, "size", PropertyMock(return_value=(1280, 720))):
        ui.frame()
        ui.drag(in_points(ui.at(-3)), in_points(ui.at(-2)))
        assert ui.ball(1).position[0] == pytest.approx(-2, abs=0.02)
        ui.click(in_points(ui.spot(ui.field("mass", 2))))
        assert ui.focused == ("field", "Ball 2, mass")
        assert sdl.rect == pytest.approx(in_points(ui.pixel(ui.field("mass", 2).box)), abs=1)
