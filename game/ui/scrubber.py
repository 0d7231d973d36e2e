"""A bar for choosing a time, with marks along it."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from . import theme
from .canvas import Canvas
from .events import Key
from .frozen import frozen
from .geometry import Box, Point
from .node import Do, Layout, Span, State
from .slider import KEY_STEPS
from .widget import Press, Use, Widget, draw_focus

_KNOB = 7
_PULL = 4  # layout units within which a mark draws the pointer to it
_MOST_DIAMONDS = 30


def time_at(x: float, axis: Box, span: tuple[float, float], marks: Sequence[float]) -> float:
    """A mark's own time near one, and elsewhere a round time."""
    start, end = span
    per_unit = (end - start) / axis.width
    time = start + min(max(x - axis.left, 0), axis.width) * per_unit
    place = bisect_left(marks, time)
    near = [mark for mark in marks[max(place - 1, 0) : place + 1] if start <= mark <= end]
    mark = min(near, key=lambda mark: abs(mark - time), default=math.inf)
    if abs(mark - time) <= _PULL * per_unit and start < time < end:
        return mark
    return round(time, -math.floor(math.log10(per_unit)))


@frozen(kw_only=True)
class Scrubber(Widget):
    role = "slider"
    lets_scroll = True

    time: float
    furthest: float
    end: float
    marks: tuple[float, ...]  # in rising order
    go_to: Do
    words: str = ""  # the time with its unit, for a screen reader

    def describe(self) -> tuple[str, object]:
        return self.name, self.time

    def spoken(self) -> str:
        return self.words

    def limits(self) -> tuple[float, float]:
        return 0, self.end

    def widths(self, layout: Layout) -> Span:
        return Span(90, 200)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(theme.CONTROL_HEIGHT)

    def spot_of(self, box: Box, time: float) -> Point:
        axis = _axis_in(box)
        return axis.left + axis.width * min(time / self.end, 1), axis.center[1]

    def press(self, press: Press) -> None:
        self.drag(press)

    def drag(self, press: Press) -> None:
        time = time_at(press.point[0], _axis_in(press.box), (0, self.end), self.marks)
        press.run_if_new(self.go_to, time)

    def cancel(self, use: Use) -> None:
        use.run(self.go_to, self.time)

    def key(self, key: Key, use: Use) -> bool:
        if key.name in ("Home", "End"):
            use.run(self.go_to, 0 if key.name == "Home" else self.furthest)
        elif key.name in KEY_STEPS and not key.shift:
            time = round(self.time + KEY_STEPS[key.name] * self.end / 100, 3)
            use.run(self.go_to, min(max(time, 0), self.end))
        else:
            return False
        return True

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        track, knob = _axis_in(box).inset(-2, 0).with_height(4), self.spot_of(box, self.time)
        self._draw_marks(canvas, box, track.top - 1)
        canvas.fill(track, theme.CONTROL, 2)
        known = self.spot_of(box, self.furthest)[0]
        canvas.fill(track._replace(width=known - track.left), theme.EDGE, 2)
        color = theme.ACCENT if self.enabled else theme.DISABLED
        canvas.fill(track._replace(width=knob[0] - track.left), color, 2)
        if state.hovered or state.pressed:
            glow = theme.mix(theme.BACKGROUND, color, 0.6 if state.pressed else 0.35)
            canvas.disc(knob, _KNOB + 4, glow)
        canvas.disc(knob, _KNOB, theme.TEXT if self.enabled else color)
        draw_focus(canvas, box, state)

    def _draw_marks(self, canvas: Canvas, box: Box, bottom: float) -> None:
        if len(self.marks) <= _MOST_DIAMONDS:
            for mark in self.marks:
                spot = self.spot_of(box, mark)[0], box.top + 6
                canvas.polygon(spot, [(0, -5), (4, 0), (0, 5), (-4, 0)], theme.MARK)
            return
        axis = _axis_in(box)
        for x, count in _blocks(self.marks, axis.width / self.end):
            canvas.fill(Box(axis.left + x - 0.5, bottom - 7, count, 7), theme.MARK)


@lru_cache(maxsize=1)
def _blocks(marks: tuple[float, ...], scale: float) -> list[tuple[float, int]]:
    """Marks that touch are drawn as one block, with a start and a width."""
    places = np.unique(np.rint(np.multiply(marks, scale)))
    firsts = np.flatnonzero(np.diff(places, prepend=-2) > 1)
    counts = np.diff(firsts, append=len(places))
    return [*zip(places[firsts].tolist(), counts.tolist(), strict=True)]


def _axis_in(box: Box) -> Box:
    return box.inset(_KNOB + 4, 0).rows(6, None)[1]
