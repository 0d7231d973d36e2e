"""One graph against time: its axes, its curves and its cursor."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from collision_lab.engine.paths import Floats

from ...readings.tracks import extremes
from ...text.figures import round_below, round_ticks, rounded
from ...ui import theme
from ...ui.canvas import Canvas, Style
from ...ui.layout import Box
from ...ui.theme import Color

TICKS = Style(11.5, theme.MUTED)
TICK_WIDTH = 50

Span = tuple[float, float]

_TICKS_APART = 58  # at most, up the side; and at least two fifths of that
_MOST_POINTS = 600


class Curve(NamedTuple):
    points: Floats  # rows of time and value
    color: Color
    width: float
    slopes: bool  # rather than only jumping

    def at(self, time: float) -> float:
        """At a jump, the value after it. NaN where it has none."""
        times, values = self.points.T
        row = int(np.searchsorted(times, time, side="right"))
        if 0 < row < len(times):
            return float(np.interp(time, times[row - 1 : row + 1], values[row - 1 : row + 1]))
        return float(values[-1]) if time == times[-1] else np.nan


class Axes(NamedTuple):
    box: Box
    times: Span
    values: Span

    @property
    def time_ticks(self) -> list[float]:
        start, end = self.times
        return round_ticks(start, end, round_below((end - start) / (4 if end < 1e4 else 2)))

    @property
    def power(self) -> int:
        """Of ten, taken out of very large or small ticks and put into the unit."""
        power = math.floor(math.log10(max(map(abs, self.values))))
        return 0 if -3 < power < 5 else power

    def x_of(self, time: float) -> float:
        start, end = self.times
        return self.box.left + self.box.width * (time - start) / (end - start)

    def y_of(self, value: float) -> float:
        low, high = self.values
        return self.box.bottom - self.box.height * ((value - low) / (high - low))

    def paint(self, canvas: Canvas) -> None:
        box, (low, high) = self.box, self.values
        canvas.fill(box, theme.WELL)
        for x in map(self.x_of, self.time_ticks):
            canvas.rule((x, box.top), (x, box.bottom), theme.GRID)
        for tick in round_ticks(low, high, _spacing(self.values, box.height)):
            y = self.y_of(tick)
            canvas.rule((box.left, y), (box.right, y), theme.GRID if tick else theme.AXIS)
            label = Box(box.left - TICK_WIDTH, y - 8, TICK_WIDTH - 4, 16)
            canvas.text(rounded(tick / 10.0**self.power), label, TICKS, "right")

    def paint_curve(self, canvas: Canvas, curve: Curve) -> None:
        (start, end), (low, high), box = self.times, self.values, self.box
        shares = (curve.points - (start, low)) / (end - start, high - low)
        spots = shares * (box.width, -box.height) + (box.left, box.bottom)
        draw, width = canvas.line if curve.slopes else canvas.steps, curve.width
        if len(spots) > _MOST_POINTS:  # within a pixel, only the extremes can be seen
            spots = spots[extremes(np.floor(spots[:, 0] * canvas.scale), spots[:, 1:])]
            width = 1
        gaps = np.flatnonzero(np.isnan(spots[:, 1])).tolist()
        for after, before in pairwise([-1, *gaps, len(spots)]):
            draw(spots[after + 1 : before].tolist(), curve.color, width)


def value_span(curves: Sequence[Curve], height: float, least: float) -> Span:
    """Round ends that hold every value and zero. Values below `least` are rounding residue."""
    values = np.nan_to_num(np.concatenate([[0.0], *(curve.points[:, 1] for curve in curves)]))
    low, high = float(values.min()), float(values.max())
    if high - low <= max(least, 1e-290):
        low, high = -1.0, 1.0
    spacing = _spacing((low, high), height)
    ends = np.floor(low / spacing + 1e-6), np.ceil(high / spacing - 1e-6)
    margin = (ends[1] - ends[0]) * 8 / height  # so that no curve lies on the edge
    return float((ends[0] - margin) * spacing), float((ends[1] + margin) * spacing)


def _spacing(values: Span, height: float) -> float:
    return round_below((values[1] - values[0]) * min(_TICKS_APART / height, 0.6))
