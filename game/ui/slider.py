"""A slider that stops at round values."""

import math

from . import theme
from .canvas import Canvas
from .events import Key
from .frozen import frozen
from .geometry import Box, Point
from .node import Do, Layout, Span, State
from .theme import Color
from .widget import Press, Use, Widget, draw_focus

KEY_STEPS = {"←": -1, "↓": -1, "→": 1, "↑": 1, "Page Down": -10, "Page Up": 10}
_GRIP = 8


@frozen(kw_only=True)
class Slider(Widget):
    """A drag or a run of keys is one gesture, which ends in `on_finish` or `on_cancel`."""

    role = "slider"
    lets_scroll = True

    value: float
    words: str = ""  # the value with its unit, for a screen reader
    stops: tuple[float, ...]
    on_slide: Do
    on_finish: Do | None = None
    on_cancel: Do | None = None
    color: Color = theme.ACCENT
    is_logarithmic: bool = False
    knob: float = _GRIP
    height: float = 24

    def describe(self) -> tuple[str, object]:
        return self.name, self.value

    def spoken(self) -> str:
        return self.words

    def limits(self) -> tuple[float, float]:
        return self.stops[0], self.stops[-1]

    def widths(self, layout: Layout) -> Span:
        return Span(8 * self.knob, 16 * self.knob)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(self.height)

    def knob_at(self, box: Box, value: float) -> Point:
        warp = math.log if self.is_logarithmic else float
        low, high = warp(self.stops[0]), warp(self.stops[-1])
        share = min(max((warp(value) - low) / (high - low), 0), 1)
        track = box.inset(self.knob + 1, 0)
        return track.left + share * track.width, track.center[1]

    def press(self, press: Press) -> None:
        press.run(self.on_finish)
        # A click on the knob must not round a typed value to the nearest stop.
        if self._grip(press) is None:
            self._slide(press, press.point[0])

    def drag(self, press: Press) -> None:
        grip = self._grip(press)
        if grip is None or press.has_moved or abs(press.shift[0]) >= 2:
            self._slide(press, press.point[0] - (grip or 0))

    def cancel(self, use: Use) -> None:
        use.run(self.on_cancel)

    def finish(self, use: Use) -> None:
        use.run(self.on_finish)

    def key(self, key: Key, use: Use) -> bool:
        ends = {"Home": -len(self.stops), "End": len(self.stops)}
        if not (steps := (KEY_STEPS | ends).get(key.name)):
            return False
        ahead = [stop for stop in self.stops if (stop - self.value) * steps > 0]
        if reached := (ahead if steps > 0 else ahead[::-1])[: abs(steps)]:
            use.run(self.on_slide, reached[-1])
        return True

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        track = box.inset(self.knob - 1, 0).with_height(self.knob / 2)
        knob = self.knob_at(box, self.value)
        # A value with a sign fills the track from zero.
        start = self.knob_at(box, 0)[0] if self.stops[0] < 0 else track.left
        color = self.color if self.enabled else theme.DISABLED
        canvas.fill(track, theme.CHOSEN, track.height / 2)
        filled = track._replace(left=min(start, knob[0]), width=abs(knob[0] - start))
        canvas.fill(filled, color, track.height / 2)
        if state.hovered or state.pressed:
            glow = theme.mix(theme.PANEL, color, 0.6 if state.pressed else 0.35)
            canvas.disc(knob, self.knob + 4, glow)
        canvas.disc(knob, self.knob, theme.TEXT if self.enabled else theme.DISABLED)
        draw_focus(canvas, box, state)

    def _grip(self, press: Press) -> float | None:
        """How far from the knob's middle it was grabbed. None if it was missed."""
        grip = press.start[0] - self.knob_at(press.box, self.value)[0]
        return grip if abs(grip) <= _GRIP else None

    def _slide(self, press: Press, x: float) -> None:
        stop = min(self.stops, key=lambda stop: abs(self.knob_at(press.box, stop)[0] - x))
        if stop != self.value or press.has_moved:
            press.run_if_new(self.on_slide, stop)
