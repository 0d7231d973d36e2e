"""A small picture of how a scenario starts."""

from dataclasses import field

import numpy as np

from collision_lab.engine import Scenario

from ...readings.crowd import MassGroups, is_crowd
from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.node import Layout, Node, Span, State
from . import looks, marks
from .floor import paint_walls


@frozen()
class Thumbnail(Node):
    """The arena's whole width, and as much of its height as fits; or closer, around the balls."""

    scenario: Scenario = field(hash=False)
    height: Span = Span(60, 110)
    zoom: float = 1

    def widths(self, layout: Layout) -> Span:
        return Span(60, 200)

    def heights(self, layout: Layout, width: float) -> Span:
        return self.height

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        canvas.backdrop(box, self, lambda: _paint(canvas, box, self.scenario, self.zoom))


def _paint(canvas: Canvas, picture: Box, scenario: Scenario, zoom: float) -> None:
    arena, (xs, ys, sizes) = scenario.arena, scenario.discs.T
    scale, middle = (picture.width - 6) / arena.width, picture.center
    if zoom > 1 and not is_crowd(scenario):
        low, high = (xs - sizes).min(), (xs + sizes).max()
        bottom, top = (ys - sizes).min(), (ys + sizes).max()
        high, tallest = arena.width / 2 if len(xs) == 1 else high, top - bottom  # One needs a wall.
        scale = min(
            zoom * scale, (picture.width - 16) / (high - low), (picture.height - 4) / tallest
        )
        middle = middle[0] - scale * (low + high) / 2, middle[1] + scale * (bottom + top) / 2
    floor = Box.around(middle, arena.width * scale, arena.height * scale)
    centers = np.add(scenario.discs[:, :2] * (scale, -scale), middle)
    radii = scenario.discs[:, 2] * scale
    canvas.fill(picture, theme.WELL)
    if scenario.mode == "1d":
        canvas.fill(floor.with_height(3), theme.CHOSEN)
    paint_walls(canvas, floor, arena, scenario.mode == "1d")
    if is_crowd(scenario):
        marks.Crowd(radii, MassGroups(scenario).of_ball, floor.width * floor.height).draw(
            canvas, centers
        )
        return
    for index, (x, y) in enumerate(centers.tolist()):
        radius, color = max(radii[index], 3), looks.color_of(scenario, index)
        if scenario.contact == "soft":
            reach, radius = radius, max(marks.BODY_SHARE * radius, 2)
            for side in (-1, 1):
                marks.bumper(canvas, (x, y), radius, (side, 0), reach, color)
        marks.ball(canvas, (x, y), radius, index)
        if own := scenario.looks.get(index):
            vx, vy = scenario.balls[index].velocity
            canvas.disc((x, y), radius, color)
            looks.paint_picture(canvas, own.picture, (x, y), radius, (vx, -vy))
        if scenario.contact == "stick":
            marks.studs(canvas, (x, y), radius, 0, on_cart=False)
    for a, b in (explosion.balls for explosion in scenario.explosions):
        x, y = (centers[a] * radii[b] + centers[b] * radii[a]) / (radii[a] + radii[b])
        marks.spark(canvas, (x, y))
    for index, ball in enumerate(scenario.balls):
        if speed := float(np.hypot(*ball.velocity)):
            ux, uy = ball.velocity[0] / speed, -ball.velocity[1] / speed
            rim = np.multiply((ux, uy), radii[index])
            is_above = scenario.mode == "1d" and zoom == 1
            tail = centers[index] + ((0, -radii[index] - 9) if is_above else rim)
            length = min(30, picture.width / 7)
            color = theme.mix(
                looks.color_of(scenario, index), looks.line_color_of(scenario, index), 0.5
            )
            marks.arrow(canvas, tuple(tail), (length * ux, length * uy), color)
