"""A challenge's goals, drawn where they are to be met."""

import math

import numpy as np

from ...readings.challenge_tries import STAR_RADIUS, star_at
from ...session.kiosk.challenges import Tries
from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.geometry import Box, Point, along
from ..arena.looks import color_of
from ..arena.view import ArenaView
from . import shapes
from .emblem import paint_spinning, partner_of

_BEADS = 22
_GAUGE_FILLS_IN = 0.6  # s
_SPLASHES_IN = 0.3  # s


class GoalPicture:
    def __init__(self, view: ArenaView, tries: Tries, row: int, beat: float) -> None:
        challenge, goal, hit = tries.challenge, tries.challenge.goals[row], tries.hits[row]
        self._view, self._challenge, self._goal, self._hit = view, challenge, goal, hit
        self._result = tries.current.results[row] if tries.current else None
        self._last = tries.ghost.results[row] if tries.ghost and not tries.is_won else None
        self._beat = beat  # a time that drives whatever moves to catch the eye
        self._color = color_of(challenge.start, goal.ball)
        self._since_hit = max(view.moment.time - hit.t, 0) if hit else 0.0
        self.size = min(max(0.3 * view.units_per_meter, 20), 36, _room_for_a_sign(view))
        self._gauge_top = -0.25 if view.is_upright else 0  # in turns, clear of the balls' way
        self.place = self._place()
        self.sign = self._sign()

    def paint_under(self, canvas: Canvas, is_met: bool | None) -> None:
        kind = self._goal.kind
        if kind == "star":
            if not is_met:
                self._paint_star(canvas, is_missed=is_met is False)
        elif kind == "spin":
            self._paint_gauge(canvas)
        else:
            post = along(self.place, self.sign, -1)
            foot = 1 - (float(self._view.radii[self._goal.ball]) + 7) / (math.hypot(*post) or 1)
            canvas.line([along(self.sign, post, max(foot, 0)), self.sign], theme.WALLS, 3)
            if kind == "stop":
                self._paint_bay(canvas)
            else:
                board = Box.around(self.sign, 4 * self.size, 2.2 * self.size)
                canvas.fill(board, shapes.GOLD, self.size / 2)
                canvas.fill(board.inset(3, 3), theme.PANEL, self.size / 2 - 3)
                (self._paint_embrace if kind == "stick" else self._paint_wanted_egg)(canvas)

    def paint_egg(self, canvas: Canvas, broken_for: float | None) -> None:
        view, ball = self._view, self._goal.ball
        (x, y), size = view.centers[ball].tolist(), max(round(0.7 * view.radii[ball]), 12)
        if broken_for is None:
            shapes.egg(canvas, (x, y), size)
        else:
            shapes.broken_egg(canvas, (x, y), size, min(0.4 + broken_for / _SPLASHES_IN, 1))

    def paint_verdict(self, canvas: Canvas, is_met: bool) -> None:
        """Beside the sign, so that what was wanted can still be seen."""
        kind = self._goal.kind
        if kind == "star" and is_met:  # It lies over the balls, so that none rolls on to hide it.
            shapes.star(canvas, self.place, 1.5 * self._star_size())
        offset = (
            (3.0 if kind in ("stick", "egg") else 2.0),
            (-1.2 if kind in ("star", "spin") else 0),
        )
        if self._view.is_upright and kind != "star":
            offset = 0, -2
        size = round(0.8 * self.size)
        room = self._view.floor.inset(size, size)
        if self.sign[0] + offset[0] * self.size > room.right:
            offset = -offset[0], offset[1]
        spot = room.nearest(along(self.sign, offset, self.size))
        (shapes.tick if is_met else shapes.cross)(canvas, spot, size)

    def _place(self) -> Point:
        view, goal, hit = self._view, self._goal, self._hit
        if goal.kind == "star":
            fled_for = self._since_hit
            if hit and self._result and self._result.is_met:  # A caught star stays in sight.
                fled_for = min(fled_for, self._result.t - hit.t)
            return view.to_screen(star_at(goal, fled_for))
        if goal.kind == "spin" and self._since_hit:
            return view.to_screen(view.moment.center_of_mass)
        if hit and goal.kind in ("stop", "egg"):
            return view.to_screen(hit.positions[hit.balls.index(goal.ball)])
        starts = [ball.position for ball in view.moment.scenario.balls[:2]]
        x, y = np.mean(hit.positions if hit else starts, axis=0).tolist()
        return view.to_screen((x, y))

    def _sign(self) -> Point:
        view, goal = self._view, self._goal
        if goal.kind == "star":
            return self.place
        if goal.kind == "spin":
            return shapes.on_circle(self.place, self._gauge_radius(), self._gauge_top)
        half_width = (1.1 if goal.kind == "stop" else 2.1) * self.size
        clear = float(view.radii.max()) + 34
        # Of two signs side by side, the second stands across the track.
        side = -1 if self._challenge.goals.index(goal) % 2 else 1
        offset = (clear + half_width, 0) if view.is_upright else (0, -clear - 1.1 * self.size)
        room = view.box.inset(half_width + 3, 1.1 * self.size + 3)
        return room.nearest(along(self.place, offset, side))

    def _star_size(self) -> float:
        return max(1.25 * STAR_RADIUS * self._view.units_per_meter, 14)

    def _paint_star(self, canvas: Canvas, is_missed: bool) -> None:
        view, velocity, size = self._view, self._goal.velocity, self._star_size()
        if speed := math.hypot(*velocity):
            way = view.screen_way((velocity[0] / speed, velocity[1] / speed))
            shapes.speed_lines(canvas, self.place, round(0.8 * size), way, shapes.GOLD)
        if is_missed:
            shapes.star(canvas, self.place, 0.8 * size, shapes.GRAY)
        else:
            size *= 1 + 0.08 * math.sin(4 * self._beat)
            shapes.star(canvas, self.place, size, self._color)

    def _paint_bay(self, canvas: Canvas) -> None:
        radius = float(self._view.radii[self._goal.ball]) + 7
        spots = [shapes.on_circle(self.place, radius, k / 20 + self._beat / 20) for k in range(20)]
        canvas.discs(np.array(spots), 3, self._color)
        shapes.disc(canvas, self.sign, 1.1 * self.size, self._color)
        shapes.stop_sign(canvas, self.sign, 0.95 * self.size)

    def _paint_embrace(self, canvas: Canvas) -> None:
        """One ball rolls up to the other, and they go on as one."""
        size, phase = 0.42 * self.size, (self._beat + 1.6) % 2.4
        together = min(max(phase - 0.6, 0), 1.3) * 1.9
        first = -1.2 + together - max(0.6 - phase, 0) * 3.6
        middle = along(self.sign, (0, 0.5), size)
        other = color_of(self._challenge.start, partner_of(self._goal))
        shapes.disc(canvas, along(middle, (first, 0), size), size, self._color)
        shapes.disc(canvas, along(middle, (0.8 + together, 0), size), size, other)
        if together:
            shapes.heart(canvas, along(middle, (first + 1, -1.3), size), 0.8 * size)

    def _paint_wanted_egg(self, canvas: Canvas) -> None:
        shapes.egg(canvas, along(self.sign, (-0.85, 0), self.size), 0.8 * self.size)
        shapes.heart(canvas, along(self.sign, (0.85, 0), self.size), 0.6 * self.size)

    def _gauge_radius(self) -> float:
        view = self._view
        return min(float(view.radii.sum()) + 16, min(view.box.width, view.box.height) / 2 - 24)

    def _paint_gauge(self, canvas: Canvas) -> None:
        """Its beads light up with the spin, and must reach the star."""
        radius, lit, way, result = self._gauge_radius(), 0, 1, self._result
        if result and result.hit and self._since_hit:
            share = min(result.share, self._since_hit / _GAUGE_FILLS_IN, 1)
            lit, way = int(_BEADS * share), -1 if result.hit.spin[1] > 0 else 1
        else:
            colors = self._color, color_of(self._challenge.start, partner_of(self._goal))
            canvas.disc(self.place, 0.5 * radius, shapes.GOLD)
            canvas.disc(self.place, 0.5 * radius - 3, theme.PANEL)
            paint_spinning(canvas, self.place, round(0.38 * radius), colors, self._beat / 2)
        for bead in range(_BEADS):
            spot = shapes.on_circle(
                self.place, radius, self._gauge_top + way * (bead + 2) / (_BEADS + 3)
            )
            if bead < lit:
                shapes.disc(canvas, spot, 8, shapes.GOLD)
            elif self._last and bead < int(_BEADS * self._last.share):
                canvas.disc(spot, 5, theme.TEXT)
            else:
                canvas.ring(spot, 5, theme.TEXT, 1.5)
        shapes.star(canvas, self.sign, 0.9 * self.size)


def _room_for_a_sign(view: ArenaView) -> float:
    """Beside the track, on a small screen."""
    across = view.box.width / 2 if view.is_upright else view.box.height
    return max(across / 7, 12)
