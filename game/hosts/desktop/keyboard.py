"""Key presses under names that mean the same on every keyboard layout."""

import sys

import pygame

from ...ui.events import Key

_NAMED = {
    pygame.K_SPACE: "Space",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_TAB: "Tab",
    pygame.K_ESCAPE: "Esc",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_DELETE: "Delete",
    pygame.K_INSERT: "Insert",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "Page Up",
    pygame.K_PAGEDOWN: "Page Down",
    pygame.K_LEFT: "←",
    pygame.K_RIGHT: "→",
    pygame.K_UP: "↑",
    pygame.K_DOWN: "↓",
    pygame.K_F1: "F1",
    pygame.K_F5: "F5",
    pygame.K_F11: "F11",
}
# By position, since the top row of an AZERTY keyboard types & é " ' ( without Shift.
_DIGITS = {
    scancode: digit
    for first in (pygame.KSCAN_1, pygame.KSCAN_KP_1)
    for scancode, digit in enumerate("1234567890", first)
}
# What the keypad's 1 to 9, 0 and point are without Num Lock.
_KEYPAD = dict(
    enumerate(
        ("End", "↓", "Page Down", "←", "", "→", "Home", "↑", "Page Up", "Insert", "Delete"),
        pygame.KSCAN_KP_1,
    )
)
# Greek and Hebrew have punctuation on these keys, and no Latin letters elsewhere.
_NO_LETTER = {
    (pygame.KSCAN_Q, pygame.K_SEMICOLON): "Q",
    (pygame.KSCAN_Q, pygame.K_SLASH): "Q",
    (pygame.KSCAN_W, pygame.K_QUOTE): "W",
}
# The minus and the point of an AZERTY keyboard, by SDL's keycode and Shift.
_AZERTY = {("6", False): "-", (";", True): "."}


class Keyboard:
    """Remembers the keys held down, since pygame does not say which presses are repeats."""

    def __init__(self) -> None:
        self._held: dict[int, Key] = {}

    def is_held(self, scancode: int) -> bool:
        return scancode in self._held

    def press(self, event: pygame.Event) -> Key:
        if held := self._held.get(event.scancode):
            return held._replace(repeated=True)
        name = _name(event.key, event.scancode)
        text = _text(event, name)
        has_num_lock = event.mod & pygame.KMOD_NUM or sys.platform == "darwin"  # a Mac has none
        if event.scancode in _KEYPAD and not has_num_lock:
            name, text = _KEYPAD[event.scancode], ""
        if event.mod & pygame.KMOD_ALT:  # also AltGr
            name, text = f"Alt+{name}", text if hasattr(event, "text") else ""
        elif event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            name, text = f"Ctrl+{name}", ""
        key = self._held[event.scancode] = Key(name, bool(event.mod & pygame.KMOD_SHIFT), text=text)
        return key

    def release(self, event: pygame.Event) -> None:
        self._held.pop(event.scancode, None)

    def release_all(self) -> None:
        self._held.clear()


def _text(event: pygame.Event, name: str) -> str:
    """X11 says what a key types. Elsewhere, with text input off, only its keycode is known."""
    text: str = getattr(event, "text", "")
    if not text:
        is_shifted = bool(event.mod & pygame.KMOD_SHIFT)
        text = getattr(event, "unicode", "")
        if not text and name.isdecimal():
            text = name
        elif not text and 127 < event.key <= sys.maxunicode:
            text = chr(event.key).upper() if is_shifted else chr(event.key)
        is_plain = event.scancode not in _KEYPAD and not event.mod & pygame.KMOD_CAPS
        if (text, is_shifted) in _AZERTY and is_plain and _is_azerty():
            text = _AZERTY[text, is_shifted]
    return text if text.isprintable() else ""


def _is_azerty() -> bool:
    """The wrapper looks a keycode up under its scancode, which pygame offers in no other way."""
    is_q = pygame.key.ScancodeWrapper(scancode == pygame.KSCAN_Q for scancode in range(512))
    return is_q[pygame.K_a]


def _name(keycode: int, scancode: int) -> str:
    if name := _DIGITS.get(scancode) or _NAMED.get(keycode):
        return name
    if pygame.K_a <= keycode <= pygame.K_z:
        return chr(keycode).upper()
    if keycode > 127 and pygame.KSCAN_A <= scancode <= pygame.KSCAN_Z:
        return chr(ord("A") + scancode - pygame.KSCAN_A)  # a Cyrillic or Greek layout
    return _NO_LETTER.get((scancode, keycode), "")
