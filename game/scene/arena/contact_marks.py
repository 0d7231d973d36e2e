"""The parts of an impact's diagram in the arena. `n` is on the screen."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from collision_lab.engine.events import Vector

from ...readings.frames import Notation
from ...ui import theme
from ...ui.canvas import LABEL, Canvas, Style
from ...ui.geometry import Point, along
from ...ui.labels import Labels
from ...ui.theme import Color
from . import marks

IMPULSE_LENGTH = 44

_SHORTEST_PART = 3


def tangent_of(n: Point) -> Point:
    return n[1], -n[0]


class Axes(NamedTuple):
    """The ends of the line of centers and of the tangent. Each is named at its first end."""

    line: tuple[Point, Point]
    tangent: tuple[Point, Point]

    def paint(self, canvas: Canvas, labels: Labels) -> None:
        for start, end in self:
            marks.dashes(canvas, start, end, theme.MUTED, 1.1)
            labels.keep_clear_along(start, along(end, start, -1))

    def name(self, labels: Labels, notation: Notation) -> None:
        for name, ends in zip(
            (notation.say("line of centers, n"), notation.say("tangent, t")), self, strict=True
        ):
            for end, other in (ends, ends[::-1]):
                if labels.put(name, end, along(end, other, -1), LABEL, gap=5):
                    break


class Split(NamedTuple):
    tail: Point
    tips: list[Point]
    color: Color

    def name(self, labels: Labels) -> None:
        for name, tip in zip("nt", self.tips, strict=False):
            style = Style(theme.SMALL, self.color)
            labels.put(name, tip, along(tip, self.tail, -1), style, gap=2, may_stray=False)


def axes_through(contact: Point, n: Point, reaches: Point, impulses: Point) -> Axes:
    """On one side the tangent ends at the impulses, which leaves room for their value."""
    distance = math.dist(contact, impulses) or 1
    far = along(contact, along(contact, impulses, -1), reaches[1] / distance)
    return Axes((along(contact, n, -reaches[0]), along(contact, n, reaches[0])), (far, impulses))


def side_for_impulses(n: Point, after: Sequence[Vector]) -> Point:
    """Along the tangent, away from where the balls go."""
    x, y = tangent_of(n)
    return (-x, -y) if sum(vx * x - vy * y for vx, vy in after) > 0 else (x, y)


def paint_split(canvas: Canvas, tail: Point, reach: Point, n: Point, color: Color) -> Split:
    """An arrow's components along n and t, as the sides of a rectangle."""
    sizes = [reach[0] * way[0] + reach[1] * way[1] for way in (n, tangent_of(n))]
    tips = [along(tail, way, size) for way, size in zip((n, tangent_of(n)), sizes, strict=True)]
    if min(map(abs, sizes)) <= _SHORTEST_PART:  # the arrow is its own component
        return Split(tail, [], color)
    for tip in tips:
        marks.dashes(canvas, tip, along(tail, reach, 1), color, 1, dash=2)
        marks.thin_arrow(canvas, tail, along(tip, tail, -1), color)
    return Split(tail, tips, color)


def paint_impulses(
    canvas: Canvas, labels: Labels, middle: Point, n: Point, gaps: Point = (2, 2)
) -> None:
    """The push on each ball, back to back, at the `gaps` from the middle."""
    for sign, gap in zip((-1, 1), gaps, strict=True):
        tail, reach = along(middle, n, sign * gap), along((0, 0), n, sign * IMPULSE_LENGTH)
        marks.wide_arrow(canvas, tail, reach, theme.MARK, width=5)
        labels.keep_clear_along(tail, reach)


def name_impulses(
    labels: Labels,
    notation: Notation,
    middle: Point,
    n: Point,
    away: Point,
    size: str,
    balls: tuple[int, int],
    gaps: Point = (2, 2),
) -> None:
    style = Style(theme.SMALL, theme.MARK)
    tips = [
        along(middle, n, sign * (gap + IMPULSE_LENGTH))
        for sign, gap in zip((-1, 1), gaps, strict=True)
    ]
    is_apart = max(gaps) > 2
    spot, way = (along(tips[1], n, 60), (0, -1)) if is_apart else (middle, away)
    labels.put(notation.say("impulse j = {size}", size=size), spot, way, style, gap=9)
    names = (
        notation.say("−j on {ball}", ball=balls[0] + 1),
        notation.say("j on {ball}", ball=balls[1] + 1),
    )
    for name, tip in zip(names, tips, strict=True):
        labels.put(name, tip, (0, 1) if is_apart else along(tip, middle, -1), style, gap=9)
