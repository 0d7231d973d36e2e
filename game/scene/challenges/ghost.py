"""The last try, faintly. It runs beside the next one, and until then shows how it ended."""

import math

import numpy as np

from ...files.challenge_file import Challenge, is_in_the_arena
from ...readings.challenge_tries import RATE, STAR_RADIUS, Try, star_at
from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.geometry import Point, along
from ..arena import marks
from ..arena.looks import color_of
from ..arena.tabletop.colors import FELT
from ..arena.view import ArenaView
from . import shapes

_ENDS_AFTER = 0.25  # s past its verdict
_DOT_EVERY = 4  # of a try's places, so that the dots' spacing shows the speed
_ARROW_TIME = 0.25  # s of motion that an arrow stands for
_SHORTEST_ARROW, _LONGEST_ARROW = 14, 70
_CROSS = 11


def paint_ghost(
    canvas: Canvas, view: ArenaView, challenge: Challenge, ghost: Try, is_running: bool
) -> None:
    end = min(round((ghost.decided_at + _ENDS_AFTER) * RATE), len(ghost.places) - 2)
    for goal, result in zip(challenge.goals, ghost.results, strict=True):
        if any(goal.velocity) and result.hit and not is_running:
            star = view.to_screen(star_at(goal, max(end / RATE - result.hit.t, 0)))
            shapes.star(canvas, star, STAR_RADIUS * view.units_per_meter, shapes.GRAY)
    for ball, path in enumerate(ghost.places[: end + 1].swapaxes(0, 1).tolist()):
        own = color_of(challenge.start, ball)
        line, fill = theme.mix(own, theme.TEXT, 0.35), theme.mix(own, FELT, 0.78)
        seen = [step for step, place in enumerate(path) if is_in_the_arena(place, ghost.scenario)]
        if not seen:
            continue
        canvas.discs(np.array([view.to_screen(path[s]) for s in seen[::_DOT_EVERY]]), 1.8, line)
        t = view.moment.time if is_running else seen[-1] / RATE
        if t > seen[-1] / RATE:
            continue
        here, soon = (
            view.to_screen(ghost.places_at(t + dt)[ball].tolist()) for dt in (0, 1 / RATE)
        )
        # It keeps its own size when the ball has since been given another mass.
        size = (
            view.radii[ball] * ghost.scenario.discs[ball, 2] / view.moment.scenario.discs[ball, 2]
        )
        canvas.disc(here, size, fill)
        canvas.ring(here, size, line, 1.5)
        if not is_running and (step := math.dist(here, soon)) > 0.01:
            way = along((0, 0), along(soon, here, -1), 1 / step)
            length = min(max(step * RATE * _ARROW_TIME, _SHORTEST_ARROW), _LONGEST_ARROW)
            marks.wide_arrow(
                canvas, along(here, way, size), along((0, 0), way, length), line, 4, 13
            )
        for goal, result in zip(challenge.goals, ghost.results, strict=True):
            if goal.ball != ball:
                continue
            if goal.kind == "egg":
                is_broken = result.share > 1 and t >= result.t
                (shapes.broken_egg if is_broken else shapes.egg)(canvas, here, round(0.4 * size))
            if not (result.is_met or is_running):
                _paint_cross(canvas, view, here, max(size, float(view.radii.max())))


def _paint_cross(canvas: Canvas, view: ArenaView, ghost: Point, clear: float) -> None:
    """A ghost stands still, so without this a near miss would look like a ball that has stopped."""
    spot = along(ghost, view.screen_way((0, -1)), clear + _CROSS + 2)
    shapes.cross(canvas, view.floor.inset(_CROSS, _CROSS).nearest(spot), _CROSS)
