"""A card's picture: how its scenario starts, with the balls drawn close together and large."""

from dataclasses import field

import numpy as np

from collision_lab.engine import Scenario

from ....readings.crowd import MassGroups, is_crowd
from ....ui import theme
from ....ui.canvas import Canvas
from ....ui.frozen import frozen
from ....ui.geometry import Box, along
from ....ui.node import Layout, Node, Span, State
from .. import looks, marks
from .ball import paint_ball
from .colors import FELT

_WIDEST_GAP = 3.2  # between neighbors, in the mean radius
_LARGEST = 17  # a ball's radius
_ARROW = 13


@frozen()
class Miniature(Node):
    scenario: Scenario = field(hash=False)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(20)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        canvas.fill(box, FELT, theme.CORNER - 2)
        scenario, room = self.scenario, box.inset(3, 2)
        if is_crowd(scenario):
            sizes = scenario.arena.width, scenario.arena.height
            scale = max(room.width / sizes[0], room.height / sizes[1])
            centers = np.add(scenario.discs[:, :2] * (scale, -scale), box.center)
            radii, area = scenario.discs[:, 2] * scale, sizes[0] * sizes[1] * scale**2
            with canvas.clipped(room):
                marks.Crowd(radii, MassGroups(scenario).of_ball, area).draw(canvas, centers)
        else:
            _paint_few(canvas, room, scenario)


def _paint_few(canvas: Canvas, room: Box, scenario: Scenario) -> None:
    xs, ys, radii = scenario.discs.T.copy()
    order = np.argsort(xs)
    gaps = np.diff(xs[order]) - radii[order][1:] - radii[order][:-1]
    xs[order[1:]] -= np.cumsum(np.maximum(gaps - _WIDEST_GAP * radii.mean(), 0))
    low, high = (
        np.array([pick(xs + side * radii), pick(ys + side * radii)])
        for pick, side in ((min, -1), (max, 1))
    )
    scale = min(*np.divide(room[2:], high - low), _LARGEST / radii.max())
    centers = (np.column_stack([xs, ys]) - (low + high) / 2) * (scale, -scale) + room.center
    for index, ((x, y), ball) in enumerate(zip(centers.tolist(), scenario.balls, strict=True)):
        radius, color = max(float(radii[index] * scale), 2), looks.color_of(scenario, index)
        way = ball.velocity[0], -ball.velocity[1]
        if speed := float(np.hypot(*way)):
            length = min(_ARROW, 0.45 * _WIDEST_GAP * radii.mean() * scale + 1)
            tail, reach = along((x, y), way, radius / speed), along((0, 0), way, length / speed)
            marks.wide_arrow(canvas, tail, reach, theme.TEXT, width=2.5, head=7, flare=4.5)
        if scenario.contact == "soft":
            reach_of_plate, radius = radius, marks.BODY_SHARE * radius
            for side in (-1, 1):
                marks.bumper(canvas, (x, y), radius, (side, 0), reach_of_plate, color)
        paint_ball(canvas, (x, y), radius, 1 if ball.picture else ball.mass, color)
        looks.paint_picture(canvas, ball.picture, (x, y), radius, way)
        if scenario.contact == "stick":
            marks.studs(canvas, (x, y), radius, 0, on_cart=False)
    for a, b in (explosion.balls for explosion in scenario.explosions):
        x, y = (centers[a] * radii[b] + centers[b] * radii[a]) / (radii[a] + radii[b])
        marks.spark(canvas, (x, y))
