"""Confetti and a star for a win, and a cup for winning every challenge."""

import math

import numpy as np

from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.geometry import Box, Point, along
from . import shapes

_COLORS = (shapes.GOLD, theme.MARK, theme.GOOD, theme.ball_color(0), theme.TEXT)
_PIECES = 24  # of each color
_FALLS_FOR = 3.5  # s
_CUP_WAITS, _GROWS_IN = 1.0, 0.4  # s
_BURSTS_FOR_THE_CUP = 6
_GOLDEN = (5**0.5 - 1) / 2  # Its multiples spread evenly, and never line up.


def paint_celebration(
    canvas: Canvas, box: Box, spot: Point, since: float | None, has_ended: bool, stars: int
) -> None:
    """Nothing moves without a time `since` the win. The prize waits until the try `has_ended`."""
    size = min(box.width, box.height)
    if stars and (has_ended or since is None or since > _CUP_WAITS):
        age = _GROWS_IN if since is None or has_ended else since - _CUP_WAITS
        grown = min(math.ceil(8 * age / _GROWS_IN), 8) / 8  # few sizes, for a host to keep
        _paint_cup(canvas, box.center, 0.44 * size * grown, stars, since or 0)
    elif has_ended:
        prize = along((box.left, box.top), (0.18, 0.19), size)
        shapes.star(canvas, prize, 0.16 * size)
        shapes.tick(canvas, prize, 0.04 * size)
    if since is None:
        return
    bursts = [(0.0, box.nearest(spot))]
    for turn in range(_BURSTS_FOR_THE_CUP if stars else 0):
        bursts.append((_CUP_WAITS + turn, along(box.center, ((-1) ** turn / 4, 0), box.width)))
    for delay, start in bursts:
        if 0 <= since - delay < _FALLS_FOR:
            _paint_confetti(canvas, start, max(size, 260), since - delay)


def _paint_cup(canvas: Canvas, center: Point, size: float, stars: int, since: float) -> None:
    canvas.disc(center, size, shapes.GOLD)
    canvas.disc(center, 0.97 * size, theme.PANEL)
    shapes.trophy(canvas, center, 0.48 * size)
    for star in range(stars):
        spot = shapes.on_circle(center, 0.78 * size, star / stars + since / 20)
        shapes.star(canvas, spot, min(0.17, 2.2 / stars) * size)


def _paint_confetti(canvas: Canvas, start: Point, reach: float, age: float) -> None:
    """It bursts out, is slowed by the air, and sinks."""
    for row, color in enumerate(_COLORS):
        pieces = np.arange(row, _PIECES * len(_COLORS), len(_COLORS))
        angles = 2 * np.pi * _GOLDEN * pieces
        out = reach * np.sqrt((pieces * 0.37 + 0.1) % 1) * (1 - np.exp(-3.5 * age))
        xs = 1.3 * out * np.cos(angles) + 6 * np.sin(5 * age + pieces)
        ys = 0.8 * out * np.sin(angles) + 0.09 * reach * age**2
        size = round(min(3 + row % 3, 6 * (_FALLS_FOR - age)) * 2) / 2
        if size:
            canvas.discs(np.column_stack((xs, ys)) + start, size, color)
