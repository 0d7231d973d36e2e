"""Balls that move as one: the band around them, their couplings, and a pair's spin."""

import math
from itertools import pairwise

import numpy as np

from collision_lab.engine.contact import TOUCHING

from ...ui import theme
from ...ui.canvas import Canvas, Style
from ...ui.geometry import Box, along
from ...ui.labels import Labels
from . import marks
from .view import ArenaView

_BAND = 2.5
_SPIN_GAP, _SPIN_ARC = 12, 0.9  # from the pair's circle to its arrows; and their length, in radians


def paint_bands(canvas: Canvas, view: ArenaView) -> None:
    """One outline goes around each body. It is drawn first, and the balls cover its inside."""
    moment = view.moment
    for body in moment.joined:
        if moment.mass_groups:  # Its balls are too small for more than a line under them.
            left, right = (view.floor.nearest(tuple(view.centers[body.balls[k]])) for k in (0, -1))
            drop = float(view.radii.max()) + 4
            canvas.rule(along(left, (-1, drop), 1), along(right, (1, drop), 1), theme.TEXT, 2)
            continue
        for ball in filter(view.is_visible, (view.balls[index] for index in body.balls)):
            if moment.has_carts:
                box = Box.around(
                    ball.center, 2 * ball.radius, 2 * marks.CART_HALF_HEIGHT * ball.radius
                )
                canvas.fill(box.inset(-_BAND, -_BAND), theme.TEXT, ball.radius / 6 + _BAND)
            else:
                canvas.disc(ball.center, ball.radius + _BAND, theme.TEXT)


def paint_couplings(canvas: Canvas, view: ArenaView) -> None:
    for first, second in _coupled(view):
        a, b = view.balls[first], view.balls[second]
        x, y = along(b.center, a.center, -1)
        way = x, 0 if view.moment.has_carts else y
        joint = along(a.center, way, a.radius / (a.radius + b.radius))
        if view.moment.has_carts:  # at the height of the lower one
            joint = joint[0], max(a.center[1], b.center[1])
        if view.box.contains(joint) and any(way):
            marks.coupling(canvas, joint, way, min(a.radius, b.radius))


def paint_spin(canvas: Canvas, labels: Labels, view: ArenaView, has_value: bool) -> None:
    """Two curved arrows turn with the pair, beside its waist."""
    omega = view.moment.joined[0].angular_velocity if view.moment.joined else 0
    if not (omega and view.box.contains(middle := view.center_of_mass)):
        return
    a, b = view.balls.values()
    heading = math.atan2(b.center[1] - a.center[1], b.center[0] - a.center[0])
    radius = max(a.radius, b.radius) + _SPIN_GAP
    radius += min(math.dist(middle, ball.center) for ball in (a, b)) / 2
    for side in (-1, 1):
        sweep = np.linspace(0.5, -0.5, 9) * math.copysign(_SPIN_ARC, omega)
        angles = (heading + side * math.pi / 2 + sweep).tolist()
        arc = [along(middle, (math.cos(angle), math.sin(angle)), radius) for angle in angles]
        canvas.line(arc, theme.MARK, 2)
        way = along(arc[-1], arc[-2], -1)
        marks.thin_arrow(canvas, arc[-1], along((0, 0), way, 8 / math.hypot(*way)), theme.MARK)
        labels.keep_clear_along(arc[0], along(arc[-1], arc[0], -1))
    if has_value:
        text = f"ω = {view.moment.notation.number(omega)} rad/s"
        reach = max(radius, *(math.dist(middle, ball.center) + ball.radius for ball in (a, b)))
        labels.put(text, middle, (0, 1), Style(theme.SMALL, theme.MARK), gap=reach + 4)


def _coupled(view: ArenaView) -> list[tuple[int, int]]:
    """Neighbors that are joined, or that touch and move as one after a smooth hit at e = 0."""
    moment = view.moment
    if moment.mass_groups:
        return []
    if moment.scenario.contact != "smooth" or moment.scenario.restitution or not moment.collision:
        return [pair for body in moment.joined for pair in pairwise(body.balls)]
    radii, positions, velocities = moment.scenario.discs[:, 2], moment.positions, moment.velocities
    gaps = np.linalg.norm(positions - positions[:, None], axis=2) - radii - radii[:, None]
    slips = np.linalg.norm(velocities - velocities[:, None], axis=2)
    pairs = np.argwhere(np.triu((gaps < 100 * TOUCHING) & (slips < 1e-9), 1)).tolist()
    return [(first, second) for first, second in pairs]
