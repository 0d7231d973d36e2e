"""Where the balls have been: their trails, and their outlines at the selected collision."""

from itertools import pairwise

import numpy as np

from collision_lab.engine.events import Floats

from ...readings.crowd import MOST_NUMBERED
from ...readings.tracks import T, X, Y
from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.geometry import Box
from ...ui.theme import Color
from . import marks
from .view import ArenaView

_SHADES = (0.66, 0.54, 0.4, 0.25)  # the share of the floor's color, from the oldest part
_MOST_POINTS = 300
_MOST_FOLLOWED_POINTS = 1200  # Only one ball is followed, and a random walk is all turns.
_WIDTHS_IN_A_SPAN = 3
_DETAIL = 1.5  # layout units
_LANE_GAP = 4


def paint_trails(canvas: Canvas, view: ArenaView) -> None:
    moment = view.moment
    for ball in sorted(moment.trails, key=lambda ball: ball == moment.followed):
        color = (
            theme.FOCUS if ball == moment.followed else theme.series_color(moment.shade_of(ball))
        )
        with canvas.clipped(view.floor):
            _paint_trail(canvas, trail_of(view, ball), color, 1.7)


def trail_of(view: ArenaView, ball: int) -> Floats:
    """Points on the screen, up to the moment shown."""
    rows, spans = view.moment.trails[ball]
    points = view.to_screen_all(rows[:, X : Y + 1], rows[:, T])
    if view.moment.on_track:  # side by side, or they would hide each other
        points[:, 1] += (1 if ball % 2 else -1) * (2 + _LANE_GAP * (1 + ball // 2 % 3))
    moves = np.diff(np.floor(points / _DETAIL), axis=0, prepend=np.inf).any(axis=1)
    most = _MOST_FOLLOWED_POINTS if ball == view.moment.followed else _MOST_POINTS
    trail = points[moves][-most:]
    return _last_stretch(trail, spans * _WIDTHS_IN_A_SPAN * view.floor.width)


def paint_outlines(canvas: Canvas, view: ArenaView) -> None:
    collision = view.moment.collision
    if collision is None or collision in view.moment.touching or collision.t == view.moment.time:
        return
    if len(collision.places) > MOST_NUMBERED or (
        view.moment.mass_groups and view.moment.followed is None
    ):
        return  # they would flicker all over a gas
    for ball, place in collision.places.items():
        center, radius = view.to_screen(place, collision.t), max(float(view.radii[ball]), 3)
        if view.box.inset(-radius, -radius).contains(center):
            color = theme.mix(theme.series_color(view.moment.shade_of(ball)), theme.WELL, 0.45)
            if view.moment.has_carts:
                spot = center[0], float(view.centers[ball, 1])
                body = Box.around(spot, 2 * radius, 2 * marks.CART_HALF_HEIGHT * radius)
                canvas.outline(body, color, radius / 6)
            else:
                canvas.ring(center, radius, color, 1.2)


def paint_charges(canvas: Canvas, view: ArenaView) -> None:
    """A spark between the balls of each explosion that is still to come."""
    now = view.moment.time if view.moment.has_started else -1
    coming = {explosion.balls for explosion in view.moment.scenario.explosions if explosion.t > now}
    for a, b in coming:
        for near, far in ((a, b), (b, a)):
            toward = view.centers[far] - view.centers[near]
            x, y = view.centers[near] + toward * view.radii[near] / (np.hypot(*toward) or 1)
            if view.box.contains((x, y)):
                marks.spark(canvas, (x, y))


def _lengths_along(trail: Floats) -> Floats:
    return np.cumsum(np.hypot(*np.diff(trail, axis=0, prepend=trail[:1]).T))


def _last_stretch(trail: Floats, length: float) -> Floats:
    """A very fast ball would scribble all over the arena."""
    lengths = _lengths_along(trail)
    if not len(trail) or lengths[-1] <= length:
        return trail
    cut = lengths[-1] - length
    start = [np.interp(cut, lengths, column) for column in trail.T]
    return np.vstack([start, trail[lengths > cut]])


def _paint_trail(canvas: Canvas, trail: Floats, color: Color, width: float) -> None:
    if len(trail) < 2:
        return
    lengths = _lengths_along(trail)
    cuts = lengths[-1] * np.arange(len(_SHADES) + 1) / len(_SHADES)
    ends = np.column_stack([np.interp(cuts, lengths, column) for column in trail.T]).tolist()
    places = np.searchsorted(lengths, cuts).tolist()
    for (start, end), (first, last), shade in zip(
        pairwise(ends), pairwise(places), _SHADES, strict=True
    ):
        points = [start, *trail[first:last].tolist(), end]
        canvas.line(points, theme.mix(color, theme.WELL, shade), width)
