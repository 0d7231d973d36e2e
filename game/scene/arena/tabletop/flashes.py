"""Drawing a hit's flash and sparks. Sizes go in steps, so that a host can keep their pictures."""

import math

import numpy as np

from ....session.kiosk.effects import FLASH_TIME, SPARK_TIME, Burst, Flash
from ....ui.canvas import Canvas
from ....ui.geometry import Point
from .colors import FLASH, SPARKS
from .view import TableView

LARGEST_FLASH = 84  # its radius, so that it covers under a twentieth of the screen
_SMALLEST_FLASH, _SMALLEST_RINGED = 10, 30
_SPARKS_FLY = 200


def paint_flash(canvas: Canvas, view: TableView, flash: Flash, now: float, is_calm: bool) -> None:
    """A star that shrinks inside a ring that spreads. A calm one is a ring that holds still."""
    age, center = (now - flash.born) / FLASH_TIME, view.to_screen(flash.place)
    if not (0 <= age < 1 and view.box.contains(center)):
        return
    size = _stepped(_SMALLEST_FLASH + (LARGEST_FLASH - _SMALLEST_FLASH) * flash.strength, 6)
    if is_calm:
        canvas.ring(center, size / 2, FLASH, 2)
        return
    age = math.floor(8 * age) / 8
    width = max((1 - age) * size / 9, 1)
    if size >= _SMALLEST_RINGED and age > 0.2:
        canvas.ring(center, _stepped(size * (1 - 0.7 * (1 - age) ** 2), 3), FLASH, round(width))
    if age < 0.6:
        _paint_star(canvas, center, _stepped(size * (0.9 - 1.3 * age), 3))


def paint_burst(canvas: Canvas, view: TableView, burst: Burst, now: float, is_calm: bool) -> None:
    """Sparks fly out, slow down and cool. Calm ones lie where they would end."""
    age, center = (now - burst.born) / SPARK_TIME, view.to_screen(burst.place)
    if not (0 <= age < 1 and view.box.contains(center)):
        return
    ways = np.multiply(burst.sparks, _SPARKS_FLY)
    if is_calm:
        canvas.discs(ways / 2 + center, 2, SPARKS[1])
        return
    size, heat = _stepped(2.6 * (1 - age**3), 0.4), int(len(SPARKS) * age)
    heads = ways * (1 - (1 - age) ** 3) + center
    step = ways / np.hypot(*ways.T)[:, None] * 2.6 * (1 - age)
    for part, share in ((2, 0.45), (1, 0.7), (0, 1)):  # A streak is a row of dots that tapers.
        dots = np.vstack([heads - (3 * part + dot) * step for dot in range(3)])
        canvas.discs(dots, share * size, SPARKS[min(heat + part, len(SPARKS) - 1)])


def _paint_star(canvas: Canvas, center: Point, size: float) -> None:
    for step in range(4):
        x, y = math.cos(step * math.pi / 4), math.sin(step * math.pi / 4)
        long, waist = size * (0.6 if step % 2 else 1), size / 7
        corners = [(long * x, long * y), (-waist * y, waist * x)]
        canvas.polygon(center, [*corners, *((-a, -b) for a, b in corners)], FLASH)


def _stepped(size: float, step: float) -> float:
    return max(round(size / step), 1) * step
