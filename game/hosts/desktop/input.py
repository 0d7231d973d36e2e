"""SDL's events, as the scene takes them."""

import os
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Literal

import pygame

from ...ui.events import Dropped, Event, Key, Pasted, Pointer, Typed, Wheel, WindowEvent
from .keyboard import Keyboard
from .x11 import FULL_SCREEN

_Kind = Literal["down", "move", "up"]
_MOUSE: dict[int, _Kind] = {
    pygame.MOUSEBUTTONDOWN: "down",
    pygame.MOUSEMOTION: "move",
    pygame.MOUSEBUTTONUP: "up",
}
_FINGERS: dict[int, _Kind] = {
    pygame.FINGERDOWN: "down",
    pygame.FINGERMOTION: "move",
    pygame.FINGERUP: "up",
}


class Input:
    """Without `uses_fingers`, a touch arrives as the mouse event that SDL makes of it."""

    def __init__(self, window: pygame.Window, uses_fingers: bool) -> None:
        self._window, self._uses_fingers = window, uses_fingers
        self._keyboard = Keyboard()
        self._shift = False

    def events_in(self, batch: list[pygame.Event], has_text: bool) -> Iterator[Event]:
        """`has_text` says whether text input was on while SDL gathered the batch."""
        released_at = {e.scancode: at for at, e in enumerate(batch) if e.type == pygame.KEYUP}
        for at, (event, following) in enumerate(zip_longest(batch, batch[1:])):
            # Dragging a ball in a crowd takes a while, so only the last of a run of moves counts.
            if _mover(event) and _mover(event) == _mover(following):
                continue
            # pygame's timer repeats a key all through a slow frame, however soon it was released.
            is_repeat = event.type == pygame.KEYDOWN and self._keyboard.is_held(event.scancode)
            if is_repeat and released_at.get(event.scancode, -1) > at:
                continue
            if (translated := self._translated(event)) is not None:
                yield translated
            # A field may have been entered since text input was last switched, even by this key.
            is_typed = has_text or is_repeat or (following and following.type == pygame.TEXTINPUT)
            if isinstance(translated, Key) and translated.text and not is_typed:
                yield Typed(translated.text)

    def _translated(self, event: pygame.Event) -> Event | None:
        if event.type in _MOUSE or event.type in _FINGERS:
            return self._pointer(event)
        if event.type == FULL_SCREEN:
            return WindowEvent("full screen" if event.is_on else "windowed")
        match event.type:
            case pygame.KEYDOWN:
                self._shift = bool(event.mod & pygame.KMOD_SHIFT)
                return self._keyboard.press(event)
            case pygame.KEYUP:
                self._shift = bool(event.mod & pygame.KMOD_SHIFT)
                self._keyboard.release(event)
            case pygame.TEXTINPUT | pygame.TEXTEDITING:
                return Typed(event.text, is_composing=event.type == pygame.TEXTEDITING)
            case pygame.MOUSEWHEEL:
                return Wheel(-event.y)
            case pygame.DROPFILE:
                return Dropped(Path(event.file))
            case pygame.DROPTEXT:
                return Pasted(event.text)
            case pygame.QUIT | pygame.WINDOWCLOSE:
                return WindowEvent("close")
            case pygame.WINDOWLEAVE:
                return WindowEvent("pointer left")
            case pygame.WINDOWFOCUSLOST:  # the releases will go to another window
                self._keyboard.release_all()
                self._shift = False
                return WindowEvent("focus lost")
        return None

    def _pointer(self, event: pygame.Event) -> Pointer | None:
        width, height = self._window.get_surface().size
        if event.type in _FINGERS:
            pixel, who = (event.x * width, event.y * height), (event.touch_id, event.finger_id)
            return Pointer(_FINGERS[event.type], pixel, who) if self._uses_fingers else None
        is_twin = self._uses_fingers and getattr(event, "touch", False)
        if is_twin or getattr(event, "button", pygame.BUTTON_LEFT) != pygame.BUTTON_LEFT:
            return None
        # A high-DPI display reports the pointer in points, which are larger than pixels.
        ratio = width / self._window.size[0]
        pixel = event.pos[0] * ratio, event.pos[1] * ratio
        shift = bool(event.mod & pygame.KMOD_SHIFT) if hasattr(event, "mod") else self._shift
        return Pointer(_MOUSE[event.type], pixel, shift=shift)


def next_batch() -> list[pygame.Event]:
    """pygame fails on a dropped name that is not UTF-8, and loses the events fetched with it."""
    dropped = []
    for kind in (pygame.DROPFILE, pygame.DROPTEXT):
        try:
            dropped += pygame.event.get(kind, pump=kind == pygame.DROPFILE)
        except (SystemError, UnicodeDecodeError) as error:
            cause = error.__cause__ or error
            if not isinstance(cause, UnicodeDecodeError):
                raise
            name = os.fsdecode(cause.object)
            dropped.append(pygame.Event(kind, file=name, text=name))
    return [*pygame.event.get(pump=False), *dropped]


def _mover(event: pygame.Event | None) -> object:
    is_move = event and event.type in (pygame.MOUSEMOTION, pygame.FINGERMOTION)
    return event and is_move and (event.type, getattr(event, "finger_id", None))
