"""The trials as points on two labeled axes, with their fitted line."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...readings.frames import Notation
from ...readings.trial_plot import Fit, distinct
from ...text.figures import round_below, round_ticks, rounded
from ...ui import theme
from ...ui.boxes import Column, column
from ...ui.canvas import STRONG, Canvas
from ...ui.frozen import frozen
from ...ui.geometry import Box, Point
from ...ui.node import Layout, Node, Span, State
from ...ui.text import Text
from ..arena.marks import dashes
from .plot import TICK_HEIGHT, TICKS

_MARGIN = 0.06  # of the values' spread, so that no point lies on an edge
_MOST_SPOKEN = 12  # points


class _Scale(NamedTuple):
    low: float
    high: float

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)

    def ticks(self, count: float) -> list[float]:
        """At least `count` of them, and at most two and a half times as many."""
        return round_ticks(*self, round_below((self.high - self.low) / max(count, 2)))


def _scale_for(values: Sequence[float]) -> _Scale:
    """It takes in zero, which shows a proportion, unless that would crowd the points together."""
    low, high = min(values, default=0), max(values, default=0)
    if distinct(values) < 2 or high - low > max(-low, high) / 4:
        low, high = min(low, 0), max(high, 0)
    spread = high - low or 1 / _MARGIN
    return _Scale(low - _MARGIN * spread, high + _MARGIN * spread)


def scatter(fit: Fit, x_title: str, y_title: str, notation: Notation) -> Column:
    name = notation.say("{y} against {x}", x=x_title, y=y_title)
    picture = _Scatter(id="trial plot", name=name, fit=fit, notation=notation, grow=1)
    return column(Text(y_title, STRONG), picture, Text(x_title, STRONG, "right"), gap=2, grow=1)


@frozen(kw_only=True)
class _Scatter(Node):
    role = "picture"

    name: str
    fit: Fit
    notation: Notation

    def describe(self) -> tuple[str, object]:
        return self.name, self.fit.points

    def spoken(self) -> str:
        points = sorted(self.fit.points)
        some = points[:: math.ceil(len(points) / _MOST_SPOKEN) or 1]
        return "; ".join(self.notation.pair([*map(self.notation.number, each)]) for each in some)

    def widths(self, layout: Layout) -> Span:
        return Span(220, 400)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span(200, 260)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        across, up = (_scale_for([point[k] for point in self.fit.points]) for k in (0, 1))
        labels = {tick: self._label(tick) for tick in up.ticks(box.height / 90)}
        side = max(canvas.text_width(label, TICKS) for label in labels.values()) + 6
        pane = box.rows(None, TICK_HEIGHT + 2)[0].columns(side, None)[1]

        def spot(x: float, y: float) -> Point:
            return pane.left + pane.width * across.share(x), pane.bottom - pane.height * up.share(y)

        canvas.fill(pane, theme.WELL)
        for tick, label in labels.items():
            y = spot(across.low, tick)[1]
            canvas.rule((pane.left, y), (pane.right, y), theme.GRID if tick else theme.EDGE)
            if y > box.top + TICK_HEIGHT / 2:
                line = Box(box.left, y - TICK_HEIGHT / 2, side - 5, TICK_HEIGHT)
                canvas.text(label, line, TICKS, "right")
        taken = pane.left - 4
        for tick in across.ticks(pane.width / 150):
            x, label = spot(tick, up.low)[0], self._label(tick)
            canvas.rule((x, pane.top), (x, pane.bottom), theme.GRID if tick else theme.EDGE)
            width = canvas.text_width(label, TICKS) + 8
            line = Box(x - width / 2, pane.bottom + 2, width, TICK_HEIGHT)
            if taken <= line.left and line.right <= box.right + 4:
                canvas.text(label, line, TICKS, "center")
                taken = line.right
        with canvas.clipped(pane):
            if fitted := self.fit.line:
                start, end = (spot(x, fitted.slope * x + fitted.intercept) for x in across)
                if fitted.is_exact:
                    canvas.line([start, end], theme.series_color(1), 2)
                else:
                    dashes(canvas, start, end, theme.series_color(1), 2, dash=8)
            for point in {*self.fit.points}:
                canvas.disc(spot(*point), 4.5 if len(self.fit.points) <= 50 else 3, theme.ACCENT)

    def _label(self, tick: float) -> str:
        digits = len(f"{abs(tick):.11e}".partition("e")[0].replace(".", "").rstrip("0"))
        return self.notation.show(rounded(tick, max(digits, 6)))
