"""The graph of force against time, with the area that is the impulse."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from collision_lab.engine.events import Floats

from ...readings.forces import Push, push_name
from ...readings.frames import Notation
from ...readings.graphs import Curve, ten_to
from ...ui import theme
from ...ui.canvas import LABEL, Canvas, Style
from ...ui.frozen import frozen
from ...ui.geometry import Box, Point, along
from ...ui.labels import Labels
from ...ui.node import Layout, Node, Span, State
from ...ui.theme import Color
from ..arena.marks import dashes
from .plot import TICK_HEIGHT, TICK_WIDTH, Axes, axes_for

_TITLE, _TITLE_HEIGHT = Style(theme.SMALL, bold=True), 18
_PREFIXES = {0: "", -3: "m", -6: "µ", -9: "n"}
_HATCHES_APART = 6


class Overlay(NamedTuple):
    name: str
    push: Push


class _Lobe(NamedTuple):
    push: Push
    sign: float
    color: Color
    name: str


def time_unit(duration: float) -> tuple[float, str]:
    """Its size in seconds, and its symbol.

    >>> time_unit(2.5), time_unit(0.02), time_unit(3e-100)
    ((1.0, 's'), (0.001, 'ms'), (1e-102, '10⁻¹⁰² s'))
    """
    power = 0 if not 1e-300 < duration < 1 else 3 * math.floor(math.log10(duration) / 3)
    return 10.0**power, _PREFIXES.get(power, ten_to(power)) + "s"


@frozen(kw_only=True)
class ForceGraph(Node):
    """A lone contact has a curve for each of its sides. Others are compared by their sizes."""

    role = "picture"
    is_opaque = True

    pushes: tuple[Push, ...]
    overlay: Overlay | None
    notation: Notation

    @property
    def is_mirrored(self) -> bool:
        return len(self.pushes) == 1 and not self.overlay

    @property
    def span(self) -> float:
        return max((push.start + push.duration for push in self._every_push()), default=0) or 1

    def describe(self) -> tuple[str, object]:
        return self.notation.say("Force against time"), tuple(lobe.name for lobe in self._lobes())

    def spoken(self) -> str:
        curves = [(lobe.name, lobe.push) for lobe in self._lobes()]
        if not (curves or self.overlay):
            return self.notation.say("No collision yet.")
        return "; ".join(
            self.notation.say(
                "{name}: it rises to {peak} N, and is back at 0 after {duration} s",
                name=name,
                peak=self.notation.number(push.peak),
                duration=self.notation.number(push.duration),
            )
            for name, push in (*curves, *([self.overlay] if self.overlay else []))
        )

    def widths(self, layout: Layout) -> Span:
        return Span(200, 400)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span(104, 190)

    def axes_in(self, box: Box) -> Axes:
        pane = box.rows(_TITLE_HEIGHT, None, TICK_HEIGHT + 2)[1].columns(TICK_WIDTH, None, 4)[1]
        peak = max((push.peak for push in self._every_push()), default=0) or 1
        ends = np.array([(0, peak), (0, -peak * self.is_mirrored)])
        return axes_for(pane, (0, 1.1 * self.span / time_unit(self.span)[0]), [Curve(ends, 0)])

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        axes, lobes = self.axes_in(box), [*self._lobes()]
        look = axes, self.is_mirrored, time_unit(self.span), self.notation
        canvas.backdrop(box, look, lambda: self._paint_axes(canvas, box, axes))
        labels = Labels(canvas, axes.box)
        with canvas.clipped(axes.box):
            for push, sign, color, _ in sorted(lobes, key=lambda lobe: -lobe.push.peak):
                if push.impulse is not None:
                    shade = theme.mix(color, theme.WELL, 0.7)
                    _shade(canvas, axes, self._points(push, sign), shade, 1, 1.6)
            if self.overlay:
                points = self._points(self.overlay.push, 1)
                _shade(canvas, axes, points, theme.EDGE, _HATCHES_APART, 1)
                _paint_line(canvas, labels, axes, points, theme.MUTED, 1.5)
            for push, sign, color, _ in lobes:
                end = _paint_line(canvas, labels, axes, self._points(push, sign), color, 2.2)
                if push.impulse is None:
                    canvas.disc(end, 3.6, color)
        average = self._paint_average(canvas, labels, axes)
        named = [
            *lobes,
            *(
                [_Lobe(self.overlay.push, 1, theme.MUTED, self.overlay.name)]
                if self.overlay
                else []
            ),
        ]
        for lobe in named:
            self._name(labels, axes, lobe)
        if average:
            labels.put(self.notation.say("average"), average, (1, -0.3), Style(theme.SMALL), gap=3)
        if not named:
            hint = self.notation.say("No contact yet.")
            labels.put(hint, axes.box.center, (0, -1), LABEL, gap=0)

    def _every_push(self) -> list[Push]:
        return [*self.pushes, *([self.overlay.push] if self.overlay else [])]

    def _lobes(self) -> Iterator[_Lobe]:
        say = self.notation.say
        for push in self.pushes:
            *other, ball = push.balls
            color = theme.series_color(ball)
            if not self.is_mirrored:
                ink = color if other or len(self.pushes) == 1 else theme.WALLS
                yield _Lobe(push, 1, ink, self.notation.show(push_name(push.balls)))
                continue
            yield _Lobe(push, push.way, color, say("on ball {ball}", ball=ball + 1))
            if other:
                name = say("on ball {ball}", ball=other[0] + 1)
                yield _Lobe(push, -push.way, theme.series_color(other[0]), name)
            else:
                yield _Lobe(push, -push.way, theme.WALLS, say("on the wall"))

    def _points(self, push: Push, sign: float) -> Floats:
        points = np.array(push.forces)
        times = (points[:, 0] + push.start) / time_unit(self.span)[0]
        return np.column_stack([times, sign * points[:, 1]])

    def _paint_axes(self, canvas: Canvas, box: Box, axes: Axes) -> None:
        canvas.fill(box, theme.PANEL)
        say = self.notation.say
        name = say("Force") if self.is_mirrored else say("Size of the force")
        line, title = box.rows(_TITLE_HEIGHT, None)[0], f"{name} ({ten_to(axes.power)}N)"
        canvas.text(title, line, _TITLE)
        origin = say("from the first touch")
        if canvas.text_width(title, _TITLE) + canvas.text_width(origin, LABEL) + 20 < line.width:
            canvas.text(origin, line.inset(4, 0), LABEL, "right")
        axes.paint(canvas, self.notation)
        axes.paint_times(canvas, self.notation, time_unit(self.span)[1])

    def _paint_average(self, canvas: Canvas, labels: Labels, axes: Axes) -> Point | None:
        """A rectangle with the curve's area. Returns its upper right corner."""
        if len(self.pushes) != 1 or (average := self.pushes[0].average) is None:
            return None
        right = axes.x_of(self.pushes[0].duration / time_unit(self.span)[0])
        left, top, zero = axes.box.left + 1, axes.y_of(average), axes.y_of(0)
        for start in ((left, top), (right, zero)):
            dashes(canvas, (right, top), start, theme.TEXT, 1.3, dash=5)
            labels.keep_clear_along((right, top), along(start, (right, top), -1))
        dashes(canvas, (left, top), (left, zero), theme.TEXT, 1.3, dash=5)
        return right, top

    def _name(self, labels: Labels, axes: Axes, lobe: _Lobe) -> None:
        """With its area, inside the curve if there is room, and otherwise beside its peak."""
        (push, sign, color, name), notation = lobe, self.notation
        points = self._points(push, sign)
        style = Style(theme.SMALL, theme.mix(color, theme.TEXT, 0.6))  # It may stand on shading.
        time, force = points[np.abs(points[:, 1]).argmax()].tolist()
        x, texts = axes.x_of(time), [name]
        if push.impulse is not None and len(self.pushes) <= 1:
            area = notation.number(sign * push.impulse, signed=self.is_mirrored)
            texts.insert(0, name + notation.say(": ") + f"{area} N·s")
            middle = axes.x_of(points[-1, 0] / 2), axes.y_of(0)
            is_wide = points[-1, 0] > axes.times[1] / 2
            inside = Style(theme.SMALL) if not self.overlay else None
            if is_wide and inside and labels.put(texts[0], middle, (0, -sign), inside, 2, False):
                return
        for text in texts:
            if labels.put(text, (x, axes.y_of(force)), (1, -sign / 3), style):
                return
        labels.put(name, (x, axes.y_of(force / 2)), (0, -1), style, gap=0)


def _shade(
    canvas: Canvas, axes: Axes, points: Floats, color: Color, apart: float, width: float
) -> None:
    """Upright strips, since a canvas fills only convex shapes."""
    times, forces = points.T
    xs = np.arange(axes.x_of(times[0]), axes.x_of(times[-1]), apart)
    zero, at = axes.y_of(0), (xs - axes.box.left) / axes.box.width * axes.times[1]
    for x, force in zip(xs.tolist(), np.interp(at, times, forces).tolist(), strict=True):
        y = axes.y_of(force)
        canvas.fill(Box(x, min(y, zero), width, abs(y - zero)), color)


def _paint_line(
    canvas: Canvas, labels: Labels, axes: Axes, points: Floats, color: Color, width: float
) -> Point:
    """Returns where it ends."""
    axes.paint_curve(canvas, Curve(points, 0), color, width)
    few = [*points[:: len(points) // 24 + 1].tolist(), points[-1].tolist()]
    spots = [(axes.x_of(time), axes.y_of(force)) for time, force in few]
    for start, end in pairwise(spots):
        labels.keep_clear_along(start, along(end, start, -1))
    return spots[-1]
