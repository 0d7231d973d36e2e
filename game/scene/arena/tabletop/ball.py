"""A ball that looks as heavy as it is: a bubble, a solid ball, or one with an iron core."""

import math
from functools import lru_cache

import numpy as np

from collision_lab.engine.events import Floats

from ....ui import theme
from ....ui.canvas import Canvas, Style
from ....ui.geometry import Box, Point, along
from ....ui.theme import Color
from .colors import IRON, SHADOW, STEEL

_HOLLOW_UP_TO, _IRON_FROM, _BOLTED_FROM = 0.5, 3, 20  # kg
_TO_THE_LAMP = (-0.6, -0.8)
_SMALLEST_SHADED = 7
_SMALLEST_TEXT = 11


def paint_shadow(canvas: Canvas, center: Point, radius: float, mass: float, felt: Color) -> None:
    shade = theme.mix(felt, SHADOW, 0.3 + 0.3 * _heaviness(mass))
    canvas.disc(along(center, _TO_THE_LAMP, -0.16 * radius), radius, shade)


def paint_ball(canvas: Canvas, center: Point, radius: float, mass: float, color: Color) -> Color:
    """Returns the color of its middle."""
    canvas.disc(center, radius, theme.mix(color, theme.ON_BALL, 0.28))
    canvas.disc(along(center, _TO_THE_LAMP, 0.07 * radius), 0.92 * radius, color)
    if radius < _SMALLEST_SHADED:
        return color
    if mass >= _IRON_FROM:
        core = (0.5 + 0.36 * _heaviness(mass)) * radius
        canvas.disc(center, core, STEEL)
        canvas.disc(center, core - max(0.03 * radius, 1), IRON)
        if mass >= _BOLTED_FROM:
            for bolt in _bolts(core, 6 if mass < 50 else 12).tolist():
                canvas.disc(along(center, bolt, 1), 0.065 * core, STEEL)
        return IRON
    if mass <= _HOLLOW_UP_TO:
        color = theme.mix(color, theme.ON_DARK, 0.55)
        canvas.disc(center, 0.78 * radius, color)
    shine = along(center, _TO_THE_LAMP, 0.68 * radius)
    canvas.disc(shine, 0.13 * radius, theme.mix(color, theme.ON_DARK, 0.8))
    return color


def paint_lettering(
    canvas: Canvas, center: Point, radius: float, lines: tuple[str, str], on: Color
) -> None:
    """A large line and a small one, or as much of them as the ball has room for."""
    ink, (first, second) = theme.ink_on(on), lines
    room = radius * (0.74 if on == IRON else 0.9)
    size = round(min(0.9 * room, 2.3 * room / (len(first) + 0.3)))
    small = Style(max(round(0.5 * size), _SMALLEST_TEXT), ink, bold=True)
    if size < _SMALLEST_TEXT - 1:
        return
    if (
        second
        and math.hypot(canvas.text_width(second, small) / 2, 0.4 * size + small.size) < room + 2
    ):
        canvas.text(second, _line(center, 0.46 * size + 2.5, radius), small, "center")
        center = center[0], center[1] - 0.55 * small.size  # clear of a decimal comma
    canvas.text(first, _line(center, 0, radius), Style(size, ink, bold=True), "center")


def _line(center: Point, drop: float, radius: float) -> Box:
    return Box.around((center[0], center[1] + drop), 2 * radius, radius)


def _heaviness(mass: float) -> float:
    """From 0 at 1 kg to 1 at 100 kg."""
    return min(max(math.log10(mass) / 2, 0), 1)


@lru_cache(maxsize=16)
def _bolts(core: float, count: int) -> Floats:
    turns = np.arange(count) * math.tau / count
    return np.column_stack([0.83 * core * np.cos(turns), 0.83 * core * np.sin(turns)])
