"""A table or a card while presenting. It is docked beside the arena, or dragged over it."""

import math
from collections.abc import Callable, Hashable, Sequence

import pygame

from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.keyboard import ARROWS, Key
from ...ui.layout import Box, Point, along
from ...ui.widget import Press, Widget
from ..parts.panel import Panel

_DRAG_BEGINS = 5
_KEY_STEP = 16


class Overlay(Panel):
    floats = True

    def __init__(self, name: str, inner: Panel, window: Callable[[], Box]) -> None:
        super().__init__(inner.lab)
        self.inner = inner
        self.shows_run = inner.shows_run
        self.handle = _Handle(name, inner.lab.ui.moved, window)

    def widgets(self) -> Sequence[Widget]:
        return *self.inner.widgets(), self.handle

    def content(self) -> Hashable:
        self.holds_for = self.inner.holds_for
        return self.inner.content()

    def arrange(self, canvas: Canvas) -> None:
        self.handle.box = self.box
        self.inner.place(self.box, canvas)

    def paint(self, canvas: Canvas) -> None:
        canvas.surface.set_clip(canvas.pixels(self.box))
        self.inner.paint(canvas)

    def scroll(self, rows: int) -> None:
        self.inner.scroll(rows)


class _Handle(Widget):
    """The whole of an overlay. A double click, or Enter, docks it again."""

    cursor = pygame.SYSTEM_CURSOR_SIZEALL

    def __init__(self, name: str, moved: dict[str, Point], window: Callable[[], Box]) -> None:
        super().__init__()
        self._name, self._moved, self._window = name, moved, window
        self._pressed_at: Point | None = None
        self._grip: Point = (0.0, 0.0)

    def press(self, press: Press) -> None:
        self._pressed_at, self._grip = press.point, along(self.box.center, press.point, -1)
        if press.clicks > 1:
            self._moved.pop(self._name, None)

    def drag(self, point: Point) -> None:
        if self._pressed_at is None or math.dist(point, self._pressed_at) > _DRAG_BEGINS:
            self._pressed_at = None
            self._move_to(along(point, self._grip, 1))

    def key(self, key: Key) -> bool:
        if key.name == "Enter":
            self._moved.pop(self._name, None)
        elif key.name in ARROWS:
            right, up = ARROWS[key.name]
            self._move_to(along(self.box.center, (right, -up), _KEY_STEP))
        return key.name in ("Enter", *ARROWS)

    def draw(self, canvas: Canvas) -> None:
        if self.focused or self.hovered or self._name in self._moved:
            color = theme.FOCUS if self.focused else theme.EDGE
            canvas.outline(self.box, color, theme.PANEL_CORNER, 2 if self.focused else 1)

    def _move_to(self, middle: Point) -> None:
        window = self._window()
        self._moved[self._name] = middle[0] / window.width, middle[1] / window.height
