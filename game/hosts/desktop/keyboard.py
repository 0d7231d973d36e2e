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


class Keyboard:
    """Remembers the keys held down, since pygame does not say which presses are repeats."""

    def __init__(self) -> None:
        self._held: set[int] = set()

    def press(self, event: pygame.Event) -> Key:
        repeated = event.scancode in self._held
        self._held.add(event.scancode)
        name = _name(event.key, event.scancode)
        has_num_lock = event.mod & pygame.KMOD_NUM or sys.platform == "darwin"  # a Mac has none
        if event.scancode in _KEYPAD and not has_num_lock:
            name = _KEYPAD[event.scancode]
        if event.mod & pygame.KMOD_ALT:  # also AltGr
            name = f"Alt+{name}"
        elif event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            name = f"Ctrl+{name}"
        return Key(
            name, bool(event.mod & pygame.KMOD_SHIFT), repeated, getattr(event, "unicode", "")
        )

    def release(self, event: pygame.Event) -> None:
        self._held.discard(event.scancode)

    def release_all(self) -> None:
        self._held.clear()


def _name(keycode: int, scancode: int) -> str:
    if name := _DIGITS.get(scancode) or _NAMED.get(keycode):
        return name
    if pygame.K_a <= keycode <= pygame.K_z:
        return chr(keycode).upper()
    if keycode > 127 and pygame.KSCAN_A <= scancode <= pygame.KSCAN_Z:
        return chr(ord("A") + scancode - pygame.KSCAN_A)  # a Cyrillic or Greek layout
    return _NO_LETTER.get((scancode, keycode), "")
