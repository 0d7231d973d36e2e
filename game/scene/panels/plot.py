"""One graph against time: its axes, and its curves."""

import math
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...readings.frames import Notation
from ...readings.graphs import Curve, Times
from ...readings.tracks import extremes
from ...text.figures import round_below, round_ticks, rounded
from ...ui import theme
from ...ui.canvas import Canvas, Style
from ...ui.geometry import Box
from ...ui.theme import Color

TICKS = Style(11.5, theme.MUTED)
TICK_WIDTH, TICK_HEIGHT = 46, 16

_TICKS_APART = 50  # at most, up the side; and at least two fifths of that
_MOST_POINTS = 600


class Axes(NamedTuple):
    box: Box
    times: Times
    values: tuple[float, float]

    @property
    def time_ticks(self) -> list[float]:
        start, end = self.times
        return round_ticks(start, end, round_below((end - start) / (4 if end < 1e4 else 2)))

    @property
    def power(self) -> int:
        """Of ten, taken out of very large or small ticks and put into the unit."""
        power = math.floor(math.log10(max(map(abs, self.values))))
        return 0 if -3 < power < 4 else power

    def x_of(self, time: float) -> float:
        start, end = self.times
        return self.box.left + self.box.width * (time - start) / (end - start)

    def y_of(self, value: float) -> float:
        low, high = self.values
        return self.box.bottom - self.box.height * ((value - low) / (high - low))

    def paint(self, canvas: Canvas, notation: Notation) -> None:
        box, (low, high) = self.box, self.values
        canvas.fill(box, theme.WELL)
        for x in map(self.x_of, self.time_ticks):
            canvas.rule((x, box.top), (x, box.bottom), theme.GRID)
        spacing = _spacing(self.values, box.height)
        is_dense = box.height * (spacing / (high - low)) < TICKS.size
        for tick in round_ticks(low, high, spacing):
            y = self.y_of(tick)
            canvas.rule((box.left, y), (box.right, y), theme.GRID if tick else theme.AXIS)
            if box.top + 3 < y < box.bottom - 3 and not (is_dense and round(tick / spacing) % 2):
                label = Box(box.left - TICK_WIDTH, y - 8, TICK_WIDTH - 4, 16)
                canvas.text(notation.show(rounded(tick / 10.0**self.power)), label, TICKS, "right")

    def paint_times(self, canvas: Canvas, notation: Notation, unit: str = "s") -> None:
        name = f"t ({unit})"
        line = Box(self.box.left, self.box.bottom + 1, self.box.width, TICK_HEIGHT - 1)
        canvas.text(name, line, TICKS, "right")
        start, end = line.left - TICK_WIDTH, line.right - canvas.text_width(name, TICKS)
        for tick in self.time_ticks:
            text = notation.show(rounded(tick, 12))
            width = canvas.text_width(text, TICKS) + 6
            label = Box.around((self.x_of(tick), line.center[1]), width, line.height)
            if start < label.left and label.right < end:
                canvas.text(text, label, TICKS, "center")
                start = label.right

    def paint_curve(self, canvas: Canvas, curve: Curve, color: Color, width: float) -> None:
        (start, end), (low, high), box = self.times, self.values, self.box
        shares = (curve.points - (start, low)) / (end - start, high - low)
        spots = shares * (box.width, -box.height) + (box.left, box.bottom)
        if len(spots) > _MOST_POINTS:  # Within a pixel, only the extremes can be seen.
            spots = spots[extremes(np.floor(spots[:, 0] * canvas.scale), spots[:, 1:])]
            width = 1
        draw = canvas.line if curve.slopes else canvas.steps
        gaps = np.flatnonzero(np.isnan(spots[:, 1])).tolist()
        for after, before in pairwise([-1, *gaps, len(spots)]):
            draw(spots[after + 1 : before].tolist(), color, width)


def axes_for(box: Box, times: Times, curves: Collection[Curve]) -> Axes:
    """Their ends are round, and hold every value and zero."""
    values = np.concatenate([[0.0], *(curve.points[:, 1] for curve in curves)])
    low, high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
    if high - low <= max([1e-290, *(curve.residue for curve in curves)]):
        low, high = -1.0, 1.0
    spacing = _spacing((low, high), box.height)
    first, last = math.floor(low / spacing + 1e-6), math.ceil(high / spacing - 1e-6)
    margin = (last - first) * 8 / box.height  # so that no curve lies on the edge
    return Axes(box, times, ((first - margin) * spacing, (last + margin) * spacing))


def _spacing(values: tuple[float, float], height: float) -> float:
    return round_below((values[1] - values[0]) * min(_TICKS_APART / height, 0.6))
