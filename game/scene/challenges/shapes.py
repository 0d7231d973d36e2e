"""The challenges' small pictures. A `size` is a radius."""

import math
from functools import lru_cache

from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.geometry import Box, Point, along
from ...ui.theme import Color


def _plain(red: int, green: int, blue: int) -> Color:
    return Color(*[(red, green, blue)] * 3)


GOLD, RED, GREEN = _plain(255, 200, 40), _plain(214, 40, 48), _plain(16, 140, 76)
GRAY = _plain(110, 118, 132)
WHITE, DARK = theme.ON_DARK, theme.ON_BALL
_SHELL, _YOLK = _plain(255, 240, 214), _plain(255, 176, 16)


def on_circle(center: Point, radius: float, turns: float) -> Point:
    """Clockwise from the top."""
    return along(center, (math.sin(math.tau * turns), -math.cos(math.tau * turns)), radius)


def star(canvas: Canvas, center: Point, size: float, color: Color = GOLD) -> None:
    """Its rims set it off from a floor of any color."""
    for share, shade in ((1, DARK), (0.9, WHITE), (0.74, color)):
        for kite in _kites(round(size) * share):
            canvas.polygon(center, kite, shade)


@lru_cache(maxsize=64)
def _kites(size: float) -> list[list[Point]]:
    """A canvas fills only convex shapes. These overlap, so that no seams show."""
    corners = ((1, 0), (0.52, 0.1), (0.3, 0.5), (0.52, -0.1))
    return [
        [on_circle((0, 0), size * share, tip / 5 + turn) for share, turn in corners]
        for tip in range(5)
    ]


def speed_lines(canvas: Canvas, center: Point, size: float, way: Point, color: Color) -> None:
    """Behind something of that size, which heads along the unit vector `way`."""
    for side, length in ((-0.5, 0.6), (0, 0.9), (0.5, 0.6)):
        start = along(along((0, 0), way, -1.15 * size), (-way[1], way[0]), side * size)
        canvas.stroke(center, start, along(start, way, -length * size), color, max(size / 8, 1.4))


def disc(canvas: Canvas, center: Point, size: float, color: Color) -> None:
    canvas.disc(center, size, DARK)
    canvas.disc(center, size - max(size / 12, 0.8), color)


def stop_sign(canvas: Canvas, center: Point, size: float) -> None:
    """With a raised hand, which needs no language."""
    for share, color in ((1, DARK), (0.96, WHITE), (0.86, RED)):
        corners = [on_circle((0, 0), share * size, (k + 0.5) / 8) for k in range(8)]
        canvas.polygon(center, corners, color)
    (x, y), finger = center, 0.14 * size
    for place, top in enumerate((0.42, 0.56, 0.5, 0.34)):
        left = x + (0.17 * place - 0.26) * size
        canvas.fill(Box(left, y - top * size, finger, (top + 0.2) * size), WHITE, finger / 2)
    palm = Box(x - 0.26 * size, y - 0.04 * size, 0.65 * size, 0.58 * size)
    canvas.fill(palm, WHITE, 0.22 * size)
    canvas.stroke(center, (-0.12 * size, 0.38 * size), (-0.48 * size, -0.02 * size), WHITE, finger)


def heart(canvas: Canvas, center: Point, size: float) -> None:
    for grown, color in ((1.2 * size, WHITE), (size, RED)):
        for side in (-1, 1):
            canvas.disc(along(center, (0.44 * side, -0.3), size), grown - 0.46 * size, color)
        corners = ((-0.84, 0.06), (0, -0.3), (0.84, 0.06), (0, 0.95))
        canvas.polygon(center, [(x * grown, y * grown) for x, y in corners], color)


def cross(canvas: Canvas, center: Point, size: float) -> None:
    _badge(canvas, center, size, RED, [((-0.4, -0.4), (0.4, 0.4)), ((-0.4, 0.4), (0.4, -0.4))])


def tick(canvas: Canvas, center: Point, size: float) -> None:
    strokes = [((-0.48, 0), (-0.08, 0.42)), ((-0.2, 0.4), (0.5, -0.36))]
    _badge(canvas, center, size, GREEN, strokes)


def _badge(
    canvas: Canvas, center: Point, size: float, color: Color, strokes: list[tuple[Point, Point]]
) -> None:
    """It is square, so that it does not look like a ball."""
    box = Box.around(center, 2 * size, 2 * size)
    canvas.fill(box, WHITE, 0.36 * size)
    canvas.fill(box.inset(size / 10, size / 10), color, 0.28 * size)
    for start, end in strokes:
        canvas.stroke(center, along((0, 0), start, size), along((0, 0), end, size), WHITE, size / 4)


def egg(canvas: Canvas, center: Point, size: float) -> None:
    for grown, color in ((1.06 * size, DARK), (size, _SHELL)):
        canvas.polygon(center, _outline(grown, 0, 1), color)
    for side in (-1, 1):
        canvas.disc(along(center, (0.24 * side, -0.02), size), 0.08 * size, DARK)
    smile = [on_circle(along(center, (0, 0.14), size), 0.3 * size, k / 20) for k in range(7, 14)]
    canvas.line(smile, DARK, max(size / 16, 1))


def broken_egg(canvas: Canvas, center: Point, size: float, spread: float = 1) -> None:
    """`spread`, from 0 to 1, is how far the shell has flown and the white has run."""
    for grown, color in ((1.08, DARK), (1, WHITE)):
        for turns, share in ((0.1, 0.5), (0.3, 0.42), (0.48, 0.55), (0.7, 0.45), (0.88, 0.4)):
            spot = on_circle(center, 0.55 * spread * size, turns)
            canvas.disc(spot, grown * share * size, color)
    disc(canvas, center, 0.42 * size, _YOLK)
    for side, first in ((1, 0.0), (-1, 0.5)):
        spot = along(center, (side * spread, -0.35 * spread), size)
        for grown, color in ((1.07, DARK), (1, _SHELL)):
            canvas.polygon(spot, _outline(0.8 * grown * size, first, first + 0.5), color)
            for y in (-0.52, 0, 0.52):
                tooth = ((0.04, y - 0.26), (-0.26 * grown**2, y), (0.04, y + 0.26))
                canvas.polygon(spot, [(side * a * size, b * size) for a, b in tooth], color)


def _outline(size: float, first: float, last: float) -> list[Point]:
    """Of an egg, between two turns."""
    steps = round(36 * (last - first))
    turns = (first + (last - first) * k / steps for k in range(steps + (last - first < 1)))
    return [
        (x * (0.76 + 0.11 * y / size), y) for x, y in (on_circle((0, 0), size, t) for t in turns)
    ]


def trophy(canvas: Canvas, center: Point, size: float) -> None:
    for rim, color in ((0.04 * size, DARK), (0, GOLD)):
        for side in (-1, 1):
            handle = along(center, (0.62 * side, -0.5), size)
            canvas.ring(handle, 0.3 * size + rim, color, 0.1 * size + 2 * rim)
        bowl = [on_circle((0, -0.4 * size), 0.6 * size + rim, k / 24) for k in range(6, 19)]
        lip = [(side * (0.64 * size + rim), -0.95 * size - rim) for side in (-1, 1)]
        canvas.polygon(center, [*bowl, *lip], color)
        for y, width, height in ((0.45, 0.2, 0.6), (0.82, 0.9, 0.24)):
            part = Box.around(along(center, (0, y), size), width * size, height * size)
            canvas.fill(part.inset(-rim, -rim), color, 0.05 * size)
    star(canvas, along(center, (0, -0.42), size), 0.38 * size, RED)
