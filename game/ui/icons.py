"""Small pictures, drawn as shapes so that they are sharp at any size."""

import math
from itertools import pairwise

from .canvas import Canvas
from .geometry import Box, Point
from .theme import Color


def play(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.polygon(center, [(-5, -7), (7, 0), (-5, 7)], color)


def pause(canvas: Canvas, center: Point, color: Color) -> None:
    for offset in (-3.5, 3.5):
        canvas.fill(Box.around((center[0] + offset, center[1]), 4, 13), color, 1)


def earliest(canvas: Canvas, center: Point, color: Color) -> None:
    _chevrons(canvas, center, -1, color, offsets=(-3, 3))


def previous(canvas: Canvas, center: Point, color: Color) -> None:
    _chevrons(canvas, center, -1, color)


def following(canvas: Canvas, center: Point, color: Color) -> None:
    _chevrons(canvas, center, 1, color)


def latest(canvas: Canvas, center: Point, color: Color) -> None:
    _chevrons(canvas, center, 1, color, offsets=(-3, 3))


def jump_back(canvas: Canvas, center: Point, color: Color) -> None:
    _jump(canvas, center, -1, color)


def jump_ahead(canvas: Canvas, center: Point, color: Color) -> None:
    _jump(canvas, center, 1, color)


def undo(canvas: Canvas, center: Point, color: Color) -> None:
    turns = (step * math.pi / 6 for step in range(7))
    bend = [(2 + 5 * math.sin(turn), 2 - 5 * math.cos(turn)) for turn in turns]
    for start, end in pairwise([(-3, -3), *bend, (-2, 7)]):
        canvas.stroke(center, start, end, color, 1.9)
    canvas.polygon(center, [(-8, -3), (-2, -7.5), (-2, 1.5)], color)


def erase(canvas: Canvas, center: Point, color: Color) -> None:
    corners = [(-11, 0), (-4, -7), (10, -7), (10, 7), (-4, 7), (-11, 0)]
    for start, end in pairwise(corners):
        canvas.stroke(center, start, end, color, 1.6)
    for side in (-3, 3):
        canvas.stroke(center, (-0.5, side), (5.5, -side), color, 1.6)


def upward(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.polygon(center, [(-7, 4), (0, -5), (7, 4)], color)


def downward(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.polygon(center, [(-7, -4), (0, 5), (7, -4)], color)


def folder(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.fill(Box.around((center[0] - 3.5, center[1] - 4.5), 8, 4), color, 1)
    canvas.fill(Box.around((center[0], center[1] + 1), 15, 10), color, 1.5)


def minus(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.fill(Box.around(center, 10, 2), color)


def plus(canvas: Canvas, center: Point, color: Color) -> None:
    minus(canvas, center, color)
    canvas.fill(Box.around(center, 2, 10), color)


def menu(canvas: Canvas, center: Point, color: Color) -> None:
    for offset in (-5, 0, 5):
        canvas.fill(Box.around((center[0], center[1] + offset), 16, 2), color, 1)


def cross(canvas: Canvas, center: Point, color: Color) -> None:
    for side in (-4, 4):
        canvas.stroke(center, (-4, side), (4, -side), color, 1.6)


def tick(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.stroke(center, (-4.6, 0), (-0.8, 4), color, 2.2)
    canvas.stroke(center, (-1.9, 4), (4.6, -4), color, 2.2)


def caution(canvas: Canvas, center: Point, color: Color) -> None:
    x, y = center
    canvas.ring(center, 8, color, 1.5)
    canvas.stroke(center, (0, -4), (0, 1), color, 2)
    canvas.disc((x, y + 4), 1.2, color)


def table(canvas: Canvas, center: Point, color: Color) -> None:
    box = Box.around(center, 16, 14)
    canvas.outline(box, color, 2, 1.4)
    for line in (Box.around(center, 15, 1.4), Box.around(center, 1.4, 13)):
        canvas.fill(line, color)


def screen(canvas: Canvas, center: Point, color: Color) -> None:
    x, y = center
    canvas.outline(Box.around((x, y - 1.5), 15, 10), color, 1.5, 1.3)
    canvas.fill(Box.around((x, y + 5.5), 7, 1.4), color)


def globe(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.ring(center, 7, color, 1.2)
    canvas.stroke(center, (-6.5, 0), (6.5, 0), color, 1)
    turns = [step * math.pi / 6 for step in range(13)]
    for start, end in pairwise([(2.9 * math.sin(t), 6.4 * math.cos(t)) for t in turns]):
        canvas.stroke(center, start, end, color, 1)


def sound(canvas: Canvas, center: Point, color: Color) -> None:
    _speaker(canvas, center, color)
    for radius in (4, 7.5):
        turns = (step * math.pi / 8 for step in range(-2, 3))
        for start, end in pairwise([(radius * math.cos(t), radius * math.sin(t)) for t in turns]):
            canvas.stroke(center, start, end, color, 1.3)


def silence(canvas: Canvas, center: Point, color: Color) -> None:
    _speaker(canvas, center, color)
    for side in (-3, 3):
        canvas.stroke(center, (2.5, side), (8.5, -side), color, 1.4)


def _speaker(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.polygon(center, [(-8, -2.5), (-3, -2.5), (-3, 2.5), (-8, 2.5)], color)
    canvas.polygon(center, [(-5, -2.2), (0, -6), (0, 6), (-5, 2.2)], color)


def _jump(canvas: Canvas, center: Point, sign: int, color: Color) -> None:
    """An arrowhead that points at a mark like the scrubber's."""
    canvas.polygon(center, [(-9 * sign, -5), (-1.5 * sign, 0), (-9 * sign, 5)], color)
    x = 4.5 * sign
    canvas.polygon(center, [(x, -5.5), (x + 4.4, 0), (x, 5.5), (x - 4.4, 0)], color)


def _chevrons(
    canvas: Canvas, center: Point, sign: int, color: Color, offsets: tuple[int, ...] = (0,)
) -> None:
    for x in offsets:
        for side in (-1, 1):
            start, end = (x - 2.5 * sign, 5 * side), (x + 3.1 * sign, -0.6 * side)
            canvas.stroke(center, start, end, color, 1.8)


def fold(canvas: Canvas, center: Point, color: Color) -> None:
    for side in (-1, 1):
        canvas.stroke(center, (5 * side, 2.5), (-0.6 * side, -3.1), color, 1.8)


def unfold(canvas: Canvas, center: Point, color: Color) -> None:
    for side in (-1, 1):
        canvas.stroke(center, (5 * side, -2.5), (-0.6 * side, 3.1), color, 1.8)


def enlarge(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.stroke(center, (-4, 4), (4, -4), color, 1.5)
    for side in (-1, 1):
        canvas.polygon(center, [(6 * side, -6 * side), (0, -6 * side), (6 * side, 0)], color)


def shrink(canvas: Canvas, center: Point, color: Color) -> None:
    for side in (-1, 1):
        canvas.stroke(center, (7 * side, -7 * side), (3 * side, -3 * side), color, 1.5)
        canvas.polygon(center, [(side, -side), (7 * side, -side), (side, -7 * side)], color)


def gear(canvas: Canvas, center: Point, color: Color) -> None:
    canvas.ring(center, 5.6, color, 2.8)
    for step in range(8):
        x, y = math.cos(step * math.pi / 4), math.sin(step * math.pi / 4)
        canvas.stroke(center, (4.5 * x, 4.5 * y), (7.8 * x, 7.8 * y), color, 3)
