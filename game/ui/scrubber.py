"""A bar for choosing a time, with marks along it."""

import math
from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from . import theme
from .canvas import Canvas
from .keyboard import Key
from .layout import Box, Point
from .slider import KEY_STEPS
from .widget import Press, Widget

_KNOB = 7
_PULL = 4  # layout units within which a mark draws the pointer to it
_MOST_DIAMONDS = 30


class Scrubbing(NamedTuple):
    time: Callable[[], float]
    furthest: Callable[[], float]
    end: Callable[[], float]
    marks: Callable[[], Sequence[float]]  # in rising order; a list is only ever added to
    go_to: Callable[[float], None]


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


class _Ticks:
    """The whole units along the bar that have a mark. Each mark is looked at once at most."""

    def __init__(self, marks: Sequence[float], axis: Box, end: float) -> None:
        self._marks, self._axis, self._end = marks, axis, end
        self._places: list[float] = []
        self._row, self._free_from = 0, 0.0

    def are_of(self, marks: Sequence[float], axis: Box, end: float) -> bool:
        return marks is self._marks and (axis, end) == (self._axis, self._end)

    def places(self) -> tuple[float, ...]:
        marks, per_second = self._marks, self._axis.width / self._end
        while (row := bisect_left(marks, self._free_from, lo=self._row)) < len(marks):
            place = round(marks[row] * per_second)
            self._places.append(self._axis.left + place)
            self._row, self._free_from = row + 1, (place + 0.5) / per_second
        return tuple(self._places)


class Scrubber(Widget):
    def __init__(self, scrubbing: Scrubbing, enabled: Callable[[], bool]) -> None:
        super().__init__(enabled)
        self._scrubbing = scrubbing
        self._before_press = self._asked = 0.0
        self._ticks: _Ticks | None = None

    def spot_of(self, time: float) -> Point:
        axis = self._axis
        return axis.left + axis.width * min(time / self._scrubbing.end(), 1), axis.center[1]

    def press(self, press: Press) -> None:
        self._before_press, self._asked = self._scrubbing.time(), -1.0
        self.drag(press.point)

    def drag(self, point: Point) -> None:
        scrubbing = self._scrubbing
        time = time_at(point[0], self._axis, (0, scrubbing.end()), scrubbing.marks())
        if time != self._asked:
            self._asked = time
            scrubbing.go_to(time)

    def cancel(self) -> None:
        self._scrubbing.go_to(self._before_press)

    def key(self, key: Key) -> bool:
        scrubbing, end = self._scrubbing, self._scrubbing.end()
        if key.name in ("Home", "End"):
            scrubbing.go_to(0 if key.name == "Home" else scrubbing.furthest())
        elif key.name in KEY_STEPS and not key.shift:
            time = round(scrubbing.time() + KEY_STEPS[key.name] * end / 100, 3)
            scrubbing.go_to(min(max(time, 0), end))
        else:
            return False
        return True

    def value(self) -> Hashable:
        scrubbing = self._scrubbing
        return scrubbing.time(), scrubbing.furthest(), scrubbing.end(), len(scrubbing.marks())

    def draw(self, canvas: Canvas) -> None:
        scrubbing, track = self._scrubbing, self._axis.inset(-2, 0).with_height(4)
        marks, knob = scrubbing.marks(), self.spot_of(scrubbing.time())
        strip = self.box._replace(height=track.top - self.box.top - 1)
        places, is_sparse = self._places(marks), len(marks) <= _MOST_DIAMONDS
        paint = partial(_paint_marks, canvas, strip, places, is_sparse)
        canvas.keep(strip, (places, is_sparse), paint)
        canvas.fill(track, theme.CONTROL, 2)
        known = self.spot_of(scrubbing.furthest())[0]
        canvas.fill(track._replace(width=known - track.left), theme.EDGE, 2)
        color = theme.ACCENT if self.enabled() else theme.DISABLED
        canvas.fill(track._replace(width=knob[0] - track.left), color, 2)
        if self.hovered or self.pressed:
            glow = theme.mix(theme.BACKGROUND, color, 0.6 if self.pressed else 0.35)
            canvas.disc(knob, _KNOB + 4, glow)
        canvas.disc(knob, _KNOB, theme.TEXT if self.enabled() else color)
        self.draw_focus(canvas)

    def _places(self, marks: Sequence[float]) -> tuple[float, ...]:
        axis, end = self._axis, self._scrubbing.end()
        if not (self._ticks and self._ticks.are_of(marks, axis, end)):
            self._ticks = _Ticks(marks, axis, end)
        return self._ticks.places()

    @property
    def _axis(self) -> Box:
        return self.box.inset(_KNOB + 4, 0).rows(6, None)[1]


def _paint_marks(canvas: Canvas, strip: Box, places: Sequence[float], is_sparse: bool) -> None:
    canvas.fill(strip, theme.BACKGROUND)
    if is_sparse:
        for x in places:
            canvas.polygon((x, strip.top + 7), [(0, -5), (4, 0), (0, 5), (-4, 0)], theme.MARK)
        return
    for _, neighbors in groupby(
        enumerate(places), key=lambda place: round(place[1] - places[0]) - place[0]
    ):
        (_, x), *others = neighbors
        canvas.fill(Box(x - 0.5, strip.bottom - 7, 1 + len(others), 7), theme.MARK)
