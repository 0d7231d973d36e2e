"""The lab's pictures: a ball, a crowd, a velocity arrow, and the center of mass."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...ui import theme
from ...ui.canvas import Canvas, Style
from ...ui.geometry import Box, Point, along
from ...ui.theme import Color

MARKER_RADIUS = 7
HEAD_LENGTH = 12
CART_HALF_HEIGHT = 0.68  # of its radius
BODY_SHARE = 0.64  # of the radius of a ball with bumpers

_SMALLEST_DOT, _FINEST_DOT = 0.75, 0.25
_MOST_COVERED = 0.25  # of the floor, by dots that are drawn larger than their balls
_SMALLEST_HEAD = 6
_SHAFT_WIDTH = 2.8
_GAP = 7
_DARK_QUARTERS = [
    (
        (0, 0),
        *((size * math.cos(k * math.pi / 10), size * math.sin(k * math.pi / 10)) for k in range(6)),
    )
    for size in (MARKER_RADIUS - 1.2, 1.2 - MARKER_RADIUS)
]


class Crowd:
    """Many balls, sorted once into groups that look alike. `colors` are places in the palette."""

    def __init__(self, radii: NDArray[np.float64], colors: NDArray[np.int_], area: float) -> None:
        least = min(_SMALLEST_DOT, math.sqrt(_MOST_COVERED * area / math.pi / len(radii)))
        # Rounded down to a few sizes, so that there are few sprites and none looks too large.
        sizes = np.maximum(radii, max(least, _FINEST_DOT))
        sizes = np.where(sizes < 8, np.floor(sizes * 8) / 8, np.floor(sizes * 2) / 2)
        looks, groups = np.unique(sizes + 1j * colors, return_inverse=True)  # the quickest pairs
        self._groups = [
            (np.flatnonzero(groups == group), look.real, theme.ball_color(int(look.imag)))
            for group, look in enumerate(looks.tolist())
        ]

    def draw(self, canvas: Canvas, centers: NDArray[np.float64]) -> None:
        for balls, size, color in self._groups:
            canvas.discs(centers.T.take(balls, axis=1).T, size, color)


def ball(canvas: Canvas, center: Point, radius: float, shade: int) -> None:
    color = theme.ball_color(shade)
    canvas.disc(center, radius, theme.mix(color, theme.FOCUS, 0.4))
    canvas.disc(center, radius - 1.3, color)


def cart(canvas: Canvas, center: Point, radius: float, shade: int) -> None:
    """It is as long as the ball that it stands for is wide, and its wheels end where that does."""
    color = theme.ball_color(shade)
    body = Box.around(center, 2 * radius, 2 * CART_HALF_HEIGHT * radius)
    canvas.fill(body, theme.mix(color, theme.FOCUS, 0.4), radius / 6)
    canvas.fill(body.inset(1.3, 1.3), color, radius / 6 - 1)
    for side in (-1, 1):
        hub = center[0] + 0.56 * side * radius, center[1] + 0.78 * radius
        canvas.disc(hub, 0.22 * radius, theme.MUTED)
        canvas.disc(hub, 0.09 * radius, theme.WELL)


def bumper(
    canvas: Canvas, center: Point, radius: float, way: Point, reach: float, color: Color
) -> None:
    """A spring from a body of that radius to a plate, whose face is `reach` along an axis."""
    thickness, swing = min(max(radius / 8, 1.5), 5), 0.36 * radius
    start, end = 0.96 * radius, reach - thickness
    if end > start:
        bends = 2 if radius < 12 else 4
        coil = [((k + 0.5) / bends, swing if k % 2 else -swing) for k in range(bends)]
        across = abs(way[1]), abs(way[0])
        points = [
            along(along(center, way, start + share * (end - start)), across, aside)
            for share, aside in [(0, 0), *coil, (1, 0)]
        ]
        canvas.line(points, theme.TEXT, min(max(radius / 18, 1), 2.5))
    size = (thickness, 1.5 * radius) if way[0] else (1.5 * radius, thickness)
    canvas.fill(Box.around(along(center, way, end + thickness / 2), *size), color, 1)


def studs(canvas: Canvas, center: Point, radius: float, angle: float, on_cart: bool) -> None:
    """The rim of a body that sticks. It turns with the body."""
    if radius < 7:
        return
    size = min(max(radius / 18, 0.9), 3)
    inner, count = radius - 1.3 - 1.4 * size, 12 if radius < 20 else 18
    turns = (angle + math.tau * k / count for k in range(count))
    spots = [(inner * math.cos(turn), -inner * math.sin(turn)) for turn in turns]
    if on_cart:
        spots = [(side * inner, row * radius / 4.5) for side in (-1, 1) for row in range(-2, 3)]
    canvas.discs(np.add(spots, center), size, theme.ON_BALL)


def coupling(canvas: Canvas, joint: Point, way: Point, radius: float) -> None:
    """A link between two bodies that move as one, with a pin in each."""
    size = min(max(radius / 3, 3), 11)
    ends = [along((0, 0), way, side * size / math.hypot(*way)) for side in (-1, 1)]
    canvas.stroke(joint, ends[0], ends[1], theme.ON_BALL, size)
    for end in ends:
        canvas.disc(along(joint, end, 1), size / 2, theme.ON_BALL)
    canvas.stroke(joint, ends[0], ends[1], theme.ON_DARK, size / 3)


def ball_number(canvas: Canvas, center: Point, index: int, size: float, color: Color) -> None:
    box = Box.around(center, 4 * size, size)
    canvas.text(str(index + 1), box, Style(size, color, bold=True), "center")


def arrow_color(shade: int) -> Color:
    return theme.mix(theme.ball_color(shade), theme.series_color(shade), 0.5)


def arrow(canvas: Canvas, tail: Point, reach: Point, color: Color, broken: bool = False) -> None:
    """A `broken` arrow has a gap, as on an axis, to say that it is longer than it is drawn."""
    if not any(reach):
        return
    neck = math.hypot(*reach) - HEAD_LENGTH
    if broken and neck > _GAP + 2:
        # Its length changes from frame to frame, so its shaft is not worth keeping as a sprite.
        at, half = _along_and_aside(reach), (neck - _GAP) / 2
        near, far, base = (along(tail, at(way, 0), 1) for way in (half, neck - half, neck))
        for ends in ((tail, near), (far, along(base, at(1, 0), 1))):
            canvas.line(ends, color, _SHAFT_WIDTH)
        for edge in (near, far):
            canvas.stroke(edge, at(-2, -6), at(2, 6), color, 1.6)
        canvas.polygon(base, _head(at, 0, HEAD_LENGTH), color)
    else:
        for corners in _arrow_parts(reach):
            canvas.polygon(tail, corners, color)


@lru_cache(maxsize=32)
def _arrow_parts(reach: Point) -> tuple[tuple[Point, ...], tuple[Point, ...]]:
    """The corners of its shaft and of its head."""
    length = max(math.hypot(*reach), _SMALLEST_HEAD)  # however slow, a ball shows its direction
    at, neck, side = _along_and_aside(reach), max(length - HEAD_LENGTH, 0), _SHAFT_WIDTH / 2
    shaft = at(0, side), at(neck + 1, side), at(neck + 1, -side), at(0, -side)
    return shaft, _head(at, neck, length - neck)


def _head(at: Callable[[float, float], Point], neck: float, size: float) -> tuple[Point, ...]:
    return at(neck + size, 0), at(neck, 0.46 * size), at(neck, -0.46 * size)


def _along_and_aside(reach: Point) -> Callable[[float, float], Point]:
    # Rounded, or the same heading at another length would miss its sprites by a rounding error.
    ux, uy = (round(part / math.hypot(*reach), 9) for part in reach)
    return lambda ahead, aside: (ux * ahead - uy * aside, uy * ahead + ux * aside)


def thin_arrow(canvas: Canvas, tail: Point, reach: Point, color: Color) -> None:
    wide_arrow(canvas, tail, reach, color, width=1.4, head=8, flare=3.4)


def wide_arrow(
    canvas: Canvas,
    tail: Point,
    reach: Point,
    color: Color,
    width: float = 9,
    head: float = 14,
    flare: float = 0,
) -> None:
    """`flare` is half the head's width."""
    if length := math.hypot(*reach):
        way, head = (reach[0] / length, reach[1] / length), min(head, max(length, _SMALLEST_HEAD))
        neck, across = along((0, 0), way, max(length - head, 0)), (-way[1], way[0])
        if length > head:
            canvas.stroke(tail, (0, 0), along(neck, way, 1), color, width)
        barbs = [along(neck, across, side * (flare or width / 2 + 4.5)) for side in (-1, 1)]
        canvas.polygon(tail, [along(neck, way, head), *barbs], color)


def spark(canvas: Canvas, center: Point) -> None:
    canvas.disc(center, 5.5, theme.INK)
    for step in range(4):
        way = math.cos(step * math.pi / 4), math.sin(step * math.pi / 4)
        ray = [along((0, 0), way, side * (8 if step % 2 else 11)) for side in (-1, 1)]
        waist = [along((0, 0), (-way[1], way[0]), side * 2.2) for side in (-1, 1)]
        canvas.polygon(center, [ray[0], waist[0], ray[1], waist[1]], theme.FOCUS)


def center_of_mass(canvas: Canvas, center: Point) -> None:
    canvas.disc(center, MARKER_RADIUS + 1, theme.INK)
    canvas.disc(center, MARKER_RADIUS, theme.TEXT)
    for quarter in _DARK_QUARTERS:
        canvas.polygon(center, quarter, theme.INK)


def dashes(
    canvas: Canvas, start: Point, end: Point, color: Color, width: float, dash: float = 6
) -> None:
    length, way = math.dist(start, end), along(end, start, -1)
    for step in range(math.ceil(length / (dash + 3))):
        shares = step * (dash + 3) / length, min((step * (dash + 3) + dash) / length, 1)
        canvas.line([along(start, way, share) for share in shares], color, width)
