"""A challenge's own picture, which is drawn from its goals."""

import math

from ...files.challenge_file import Challenge, Goal
from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.frozen import frozen
from ...ui.geometry import Box, Point, along
from ...ui.node import Layout, Node, Span, State
from ...ui.theme import Color
from ..arena import marks
from ..arena.looks import color_of
from . import shapes


@frozen()
class Emblem(Node):
    is_opaque = True

    challenge: Challenge

    def widths(self, layout: Layout) -> Span:
        return Span(60, 90)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(34)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        canvas.backdrop(box, self, lambda: self._paint(canvas, box))

    def _paint(self, canvas: Canvas, box: Box) -> None:
        canvas.fill(box, theme.WELL)
        paint_emblem(canvas, box.center, min(box.height / 2.2, box.width / 4.9), self.challenge)


def partner_of(goal: Goal) -> int:
    return 0 if goal.ball else 1


def paint_emblem(canvas: Canvas, center: Point, size: float, challenge: Challenge) -> None:
    """It reaches `size` up and down, and 2.4 times that to each side."""
    goal, count = challenge.goals[0], len(challenge.start.balls)
    own, other = (color_of(challenge.start, ball % count) for ball in (goal.ball, partner_of(goal)))
    alike = [each for each in challenge.goals if each.kind == goal.kind]

    def at(x: float, y: float = 0) -> Point:
        return along(center, (x, y), size)

    def rolling(x: float, way: int, color: Color) -> None:
        shapes.speed_lines(canvas, at(x), 0.5 * size, (way, 0), theme.TEXT)
        shapes.disc(canvas, at(x), 0.5 * size, color)

    if goal.kind == "egg":
        canvas.fill(Box.around(at(1.9), 0.3 * size, 2 * size), theme.WALLS)
        coil = [at(0.3 + 0.24 * k, 0.45 * (-1) ** k * (0 < k < 6)) for k in range(7)]
        canvas.line(coil, theme.TEXT, size / 9)
        shapes.speed_lines(canvas, at(-0.45), 0.8 * size, (1, 0), theme.TEXT)
        shapes.egg(canvas, at(-0.4), 0.95 * size)
    elif goal.kind == "stick":
        rolling(-0.4, 1, own)
        shapes.disc(canvas, at(0.6), 0.5 * size, other)
        shapes.heart(canvas, at(0.1, -0.5), 0.42 * size)
        marks.wide_arrow(canvas, at(1.3), (0.9 * size, 0), theme.TEXT, size / 6, size / 2, size / 3)
    elif goal.kind == "spin":
        paint_spinning(canvas, center, size, (own, other), 0.15)
    elif goal.kind == "stop":
        is_pair = len(alike) > 1
        rolling(-1.4 if is_pair else -0.8, 1, own)
        shapes.stop_sign(canvas, at(0 if is_pair else 0.8), (0.9 if is_pair else 1) * size)
        if is_pair:
            rolling(1.4, -1, color_of(challenge.start, alike[1].ball))
    elif len(alike) > 1:
        for side, each in zip((1, -1), alike, strict=False):
            color = color_of(challenge.start, each.ball)
            canvas.stroke(at(-1.1), (0, 0), (1.6 * size, 0.4 * side * size), color, size / 7)
            shapes.star(canvas, at(1.1, 0.5 * side), 0.62 * size, color)
        shapes.disc(canvas, at(-1.2), 0.5 * size, own)
    else:
        ball = challenge.start.balls[goal.ball]
        way = -1 if goal.at[0] < ball.position[0] else 1
        if any(goal.velocity):
            shapes.speed_lines(canvas, at(1.5 * way), 0.7 * size, (way, 0), shapes.GOLD)
            rolling(-1.2 * way, way, own)
        elif way * ball.velocity[0] < 0:
            _paint_turn(canvas, at(-0.3 * way), size, way, own)
        else:
            rolling(-0.8 * way, way, own)
        shapes.star(canvas, at(1.5 * way), 0.9 * size, own)


def paint_spinning(
    canvas: Canvas, center: Point, size: float, colors: tuple[Color, Color], turns: float
) -> None:
    for half, color in zip((0.5, 0.0), colors, strict=True):
        shapes.disc(canvas, shapes.on_circle(center, 0.36 * size, turns + half), 0.36 * size, color)
        arc = [shapes.on_circle(center, 0.92 * size, turns + half + k / 32) for k in range(11)]
        canvas.line(arc, theme.TEXT, size / 9)
        heading = round(48 * (turns + half + 0.6)) % 48 / 48  # few shapes, for a host to keep
        ahead = shapes.on_circle((0, 0), 0.4 * size, heading)
        marks.wide_arrow(canvas, arc[-1], ahead, theme.TEXT, 0, math.inf, size / 5)


def _paint_turn(canvas: Canvas, center: Point, size: float, way: int, color: Color) -> None:
    """A ball, and an arrow that doubles back around it."""
    middle = along(center, (-0.7 * way, 0), size)
    bend = [shapes.on_circle(middle, 0.75 * size, -way * k / 16) for k in range(9)]
    canvas.line([along(bend[0], (way, 0), size), *bend], theme.TEXT, size / 7)
    reach = (1.5 * way * size, 0)
    marks.wide_arrow(canvas, bend[-1], reach, theme.TEXT, size / 7, size / 2, size / 3.5)
    shapes.disc(canvas, middle, 0.5 * size, color)
