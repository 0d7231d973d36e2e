"""A slider that stops at round values."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from . import theme
from .canvas import Canvas
from .keyboard import Key
from .layout import Point
from .theme import Color
from .widget import Press, Widget

_GRIP = 8
KEY_STEPS = {"←": -1, "↓": -1, "→": 1, "↑": 1, "Page Down": -10, "Page Up": 10}


class Sliding(NamedTuple):
    """A value that changes in gestures, each of which is finished or cancelled."""

    read: Callable[[], float]
    slide: Callable[[float], None]
    finish: Callable[[], None]
    cancel: Callable[[], None]


class Slider(Widget):
    def __init__(
        self,
        sliding: Sliding,
        stops: Sequence[float],
        color: Color,
        logarithmic: bool = False,
        knob: float = _GRIP,
    ) -> None:
        super().__init__()
        self._sliding = sliding
        self._stops = stops
        self._knob = knob
        self.color = color
        self._warp: Callable[[float], float] = math.log if logarithmic else float
        self._grip = 0.0
        self._pressed_at: float | None = None

    def knob_at(self, value: float) -> Point:
        low, high = self._warp(self._stops[0]), self._warp(self._stops[-1])
        share = min(max((self._warp(value) - low) / (high - low), 0), 1)
        track = self.box.inset(self._knob + 1, 0)
        return track.left + share * track.width, track.center[1]

    def press(self, press: Press) -> None:
        self._sliding.finish()
        x = press.point[0]
        self._grip = x - self.knob_at(self._sliding.read())[0]
        # A click on the knob must not round a typed value to the nearest stop.
        self._pressed_at = x if abs(self._grip) <= _GRIP else None
        if self._pressed_at is None:
            self._grip = 0
            self.drag(press.point)

    def drag(self, point: Point) -> None:
        if self._pressed_at is None or abs(point[0] - self._pressed_at) >= 2:
            self._pressed_at = None
            x = point[0] - self._grip
            self._go(min(self._stops, key=lambda stop: abs(self.knob_at(stop)[0] - x)))

    def release(self, point: Point | None) -> None:
        self._sliding.finish()

    def cancel(self) -> None:
        self._sliding.cancel()

    def blur(self) -> None:
        self._sliding.finish()

    def key(self, key: Key) -> bool:
        if key.name in ("Home", "End"):
            self._go(self._stops[0 if key.name == "Home" else -1])
        elif steps := KEY_STEPS.get(key.name):
            value = self._sliding.read()
            ahead = [stop for stop in self._stops if (stop > value if steps > 0 else stop < value)]
            if reached := (ahead if steps > 0 else ahead[::-1])[: abs(steps)]:
                self._go(reached[-1])
        else:
            return False
        return True

    def value(self) -> Hashable:
        return self._sliding.read()

    def draw(self, canvas: Canvas) -> None:
        track = self.box.inset(self._knob - 1, 0).with_height(self._knob / 2)
        knob = self.knob_at(self._sliding.read())
        canvas.fill(track, theme.CHOSEN, track.height / 2)
        canvas.fill(track._replace(width=knob[0] - track.left), self.color, track.height / 2)
        if self.hovered or self.pressed:
            glow = theme.mix(theme.PANEL, self.color, 0.6 if self.pressed else 0.35)
            canvas.disc(knob, self._knob + 4, glow)
        canvas.disc(knob, self._knob, theme.TEXT if self.enabled() else theme.DISABLED)
        self.draw_focus(canvas)

    def _go(self, stop: float) -> None:
        if stop != self._sliding.read():
            self._sliding.slide(stop)
