"""The exhibit's pictures for those who do not read. Each fits a square of 32 layout units."""

import math
from collections.abc import Sequence
from itertools import pairwise

from ...ui import theme
from ...ui.canvas import Canvas, Style
from ...ui.geometry import Box, Point, along
from ...ui.theme import Color


def mass(canvas: Canvas, center: Point, color: Color, share: float) -> None:
    """A feather, and then a weight that grows. `share` is how far along its slider a value is."""
    if share < 0.25:
        vane = [(12, -13), (11, -3), (3, 6), (-6, 8), (-7, 0), (1, -10)]
        canvas.polygon(center, vane, color)
        canvas.stroke(center, (-11, 13), (-5, 6), color, 2)
        canvas.stroke(center, (-5, 6), (7, -8), theme.CONTROL, 1.2)
        return
    size = round(3 + 13 * share)
    top = 14 - 1.3 * size
    canvas.ring(along(center, (0, top - 0.24 * size), 1), 0.38 * size, color, max(size / 6, 1.5))
    canvas.polygon(
        center, [(-0.65 * size, top), (0.65 * size, top), (size, 14), (-size, 14)], color
    )


def speed(canvas: Canvas, center: Point, color: Color, share: float) -> None:
    """A speedometer."""
    hub = along(center, (0, 6), 1)
    _curve(canvas, hub, _arc(15, 200, -20), color, 2.6)
    turn = math.radians(195 - 210 * share)
    canvas.stroke(hub, (0, 0), (11.5 * math.cos(turn), -11.5 * math.sin(turn)), theme.TEXT, 2.6)
    canvas.disc(hub, 3.4, theme.TEXT)


def bounce(canvas: Canvas, center: Point, color: Color, share: float) -> None:
    """A ball that has been dropped: it comes back as high as it would, or lies in a splat."""
    canvas.fill(Box.around(along(center, (0, 13.5), 1), 32, 2), theme.TEXT, 1)
    if not share:
        splat = [(x * 1.0, 12 + y * 0.6) for x, y in _arc(12, 180, 0)]
        canvas.polygon(center, splat, color)
        return
    top = 7 - 17 * share**2
    for start, end in (((-13, -13), (-3, 11)), ((-3, 11), (7, top))):
        canvas.stroke(center, start, end, theme.MUTED, 1.8)
    canvas.disc(along(center, (8, top), 1), 5.5, color)


def spring(canvas: Canvas, center: Point, color: Color, share: float) -> None:
    """A stiffer one is shorter, and of thicker wire."""
    half = 15 - 6 * share
    coil = [(half * (step / 3.5 - 1), 9 if step % 2 else -9) for step in range(8)]
    _curve(canvas, center, coil, color, 1.2 + 2.6 * share)


def go(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.polygon(center, [(-10, -14), (14, 0), (-10, 14)], color)


def pause(canvas: Canvas, center: Point, color: Color) -> None:
    for side in (-6.5, 6.5):
        canvas.fill(Box.around(along(center, (side, 0), 1), 8, 26), color, 2)


def onward(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.fill(Box(center[0] - 14, center[1] - 4, 17, 8), color, 2)
    canvas.polygon(center, [(0, -13), (15, 0), (0, 13)], color)


def again(canvas: Canvas, center: Point, color: Color) -> None:
    _curve(canvas, along(center, (0, 1), 1), _arc(11, 95, -195), color, 3.6)
    canvas.polygon(center, [(-9, -10), (1, -17), (1, -3)], color)


def numbers(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.text("123", Box.around(center, 40, 24), Style(16, color, bold=True), "center")


def globe(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.ring(center, 12, color, 2)
    canvas.stroke(center, (-11, 0), (11, 0), color, 1.6)
    _curve(canvas, center, [(0.45 * x, y) for x, y in _arc(11, 0, 360)], color, 1.6)


def balls(canvas: Canvas, center: Point, color: Color) -> None:
    for offset, radius in (((-7, 5), 9), ((9, -3), 6.5), ((-3, -11), 4)):
        canvas.disc(along(center, offset, 1), radius, color)


def trophy(canvas: Canvas, center: Point, color: Color) -> None:
    for side in (-10, 10):
        canvas.ring(along(center, (side, -6), 1), 6, color, 2)
    canvas.polygon(center, [(-10, -14), (10, -14), (9, -2), (4, 4), (-4, 4), (-9, -2)], color)
    canvas.fill(Box.around(along(center, (0, 7), 1), 4, 8), color)
    canvas.fill(Box.around(along(center, (0, 12), 1), 17, 4.5), color, 2)


def padlock(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.ring(along(center, (0, -4), 1), 6, color, 2.2)
    canvas.fill(Box.around(along(center, (0, 3.5), 1), 16, 13), color, 2.5)


def _arc(radius: float, start: float, end: float) -> list[Point]:
    """Between two angles in degrees, counterclockwise from the right."""
    turns = (math.radians(start + (end - start) * step / 14) for step in range(15))
    return [(radius * math.cos(turn), -radius * math.sin(turn)) for turn in turns]


def _curve(
    canvas: Canvas, origin: Point, points: Sequence[Point], color: Color, width: float
) -> None:
    for start, end in pairwise(points):
        way = along(end, start, -1)
        overlap = 0.25 * width / math.hypot(*way)  # which closes the joints
        canvas.stroke(origin, along(start, way, -overlap), along(end, way, overlap), color, width)
