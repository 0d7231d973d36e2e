"""What every control can do. `Controls` decides which one gets each piece of input."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import pygame

from . import theme
from .canvas import Canvas
from .keyboard import Key
from .layout import Box, Point


class Press(NamedTuple):
    point: Point
    clicks: int = 1  # 2 for a double click
    shift: bool = False


def always() -> bool:
    return True


class Widget:
    cursor = pygame.SYSTEM_CURSOR_HAND
    tip = ""  # what it does, for the status bar
    takes_text = False  # a click leaves the focus only on a widget that does

    def __init__(self, enabled: Callable[[], bool] = always) -> None:
        self.box = Box()
        self.enabled = enabled
        self.on_reach: Callable[[], None] = lambda: None  # by a press or by Tab
        self.in_sight = True  # rather than scrolled away
        self.hovered = False
        self.pressed = False
        self.focused = False

    def is_at(self, point: Point) -> bool:
        return self.in_sight and self.box.contains(point)

    def is_tab_stop(self) -> bool:
        return self.enabled()

    def press(self, press: Press) -> None:
        """The mouse button went down on it."""

    def drag(self, point: Point) -> None:
        """The pointer moved while it was pressed."""

    def release(self, point: Point | None) -> None:
        """The press ended, at a point, or at None if something else ended it."""

    def cancel(self) -> None:
        """Take back whatever this press did. `release` follows."""

    def focus(self) -> None:
        """It has just gained the focus."""

    def blur(self) -> None:
        """It has just lost the focus."""

    def key(self, key: Key) -> bool:
        """Whether it used a key pressed while it had the focus."""
        return False

    def type_text(self, text: str, composing: bool) -> None:
        """Text was typed into it. While `composing`, an input method may yet change the text."""

    def value(self) -> Hashable:
        """Whatever it shows that can change."""
        return None

    def look(self) -> Hashable:
        """Equal looks draw the same pixels, so an unchanged widget is not drawn again."""
        return self.value(), self.enabled(), self.hovered, self.pressed, self.focused

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw_focus(self, canvas: Canvas, corner: float = theme.CORNER) -> None:
        if self.focused:
            canvas.outline(self.box.inset(-3, -3), theme.FOCUS, corner + 3, width=2)
