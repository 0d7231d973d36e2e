"""The arena: balls, their velocity arrows, and the center of mass."""

import math
from collections.abc import Hashable, Sequence

import pygame

from ..state.lab import Lab
from ..widgets import theme
from ..widgets.canvas import Canvas
from ..widgets.layout import Point
from ..widgets.widget import Widget
from . import marks
from .arena_floor import paint_floor
from .arena_view import ArenaView, BallView
from .grips import AimGrip, BallGrip
from .panel import Panel

_MOST_OUTSIDE_NUMBERS = 12


class ArenaPanel(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.view = ArenaView(lab)
        self._ball_grips: list[BallGrip] = []
        self._aim_grips: list[AimGrip] = []
        self._floor: tuple[Hashable, pygame.Surface] | None = None

    def widgets(self) -> Sequence[Widget]:
        """Balls come before rings, so that a press on a ball always grabs the ball."""
        self.view.refresh()
        count = len(self.view.balls)
        for index in range(len(self._ball_grips), count):
            self._ball_grips.append(BallGrip(self.view, index))
            self._aim_grips.append(AimGrip(self.view, index))
        return (*self._ball_grips[:count], *(self._aim_grips[i] for i in self.lab.listed_balls))

    def content(self) -> Hashable:
        return tuple(self.view.balls), self.view.center_of_mass, self._floor_look()

    def arrange(self, canvas: Canvas) -> None:
        self.view.box = self.box
        self.view.refresh()
        self._floor = None

    def paint(self, canvas: Canvas) -> None:
        view = self.view
        rect = canvas.pixels(self.box)
        if self._floor and self._floor[0] == self._floor_look():
            canvas.surface.blit(self._floor[1], rect)
        else:
            paint_floor(canvas, view, self.lab.scenario)
            self._floor = self._floor_look(), canvas.surface.subsurface(rect).copy()
        canvas.surface.set_clip(rect)

        visible = [(i, ball) for i, ball in enumerate(view.balls) if view.is_visible(ball)]
        for index, ball in visible:
            if self.lab.scenario.mode == "1d":  # a stem says whose arrow is in the lane
                top, bottom = sorted([ball.center, ball.tail])
                canvas.rule(top, bottom, theme.mix(theme.series_color(index), theme.WELL, 0.4), 1.5)
            marks.ball(canvas, ball.center, ball.radius, index)
        for index, ball in visible:
            color = theme.mix(theme.series_color(index), theme.FOCUS, 0.5)
            marks.arrow(canvas, ball.tail, ball.reach, color, ball.broken)
        if self.box.contains(view.center_of_mass):
            marks.center_of_mass(canvas, view.center_of_mass)
            for index, ball in visible:
                if ball.radius < marks.MARKER_RADIUS - 1:  # or the marker would hide it
                    marks.ball(canvas, ball.center, ball.radius, index)
        taken = [ball.center for _, ball in visible] + [view.center_of_mass]
        for index, ball in visible:
            if not self._paint_number_inside(canvas, index, ball) and self._needs_number(index):
                taken.append(self._spot_beside(ball, taken))
                marks.ball_number(canvas, taken[-1], index, theme.SMALL, theme.series_color(index))

    def _floor_look(self) -> Hashable:
        return self.view.floor, self.lab.scenario.mode, self.lab.scenario.arena

    def _paint_number_inside(self, canvas: Canvas, index: int, ball: BallView) -> bool:
        """Whether there was room."""
        size = min(max(12, round(0.75 * ball.radius)), 20)
        clearance = marks.MARKER_RADIUS + min(size / 2 - 2 + ball.radius / 24, size)
        spot = _clear_of(self.view.center_of_mass, ball.center, clearance)
        fits = math.dist(spot, ball.center) + size / 2 + 3 < ball.radius
        if fits and self.box.inset(size, size).contains(spot):
            marks.ball_number(canvas, spot, index, size, theme.INK)
        return fits

    def _needs_number(self, index: int) -> bool:
        return len(self.view.balls) <= _MOST_OUTSIDE_NUMBERS or index in self.lab.listed_balls

    def _spot_beside(self, ball: BallView, taken: list[Point]) -> Point:
        """For a small ball's number: away from its arrow, its neighbors and the axes' labels."""
        room = self.view.floor.inset(5, 5)
        spots = ball.surroundings(max(ball.radius, marks.MARKER_RADIUS) + 10)
        spots.sort(key=lambda spot: abs(spot[0] - ball.center[0]))  # above or below, if it can be

        def drawbacks(spot: Point) -> tuple[bool, ...]:
            crowded = any(math.dist(spot, other) < 14 for other in taken)
            on_a_ball = any(math.dist(spot, b.center) < b.radius + 5 for b in self.view.balls)
            toward_arrow = math.dist(spot, ball.tip) < math.dist(ball.center, ball.tip)
            out_of_view = not self.box.inset(8, 8).contains(spot)
            return out_of_view, crowded, not room.contains(spot), on_a_ball, toward_arrow

        return min(spots, key=drawbacks)


def _clear_of(marker: Point, spot: Point, clearance: float) -> Point:
    """A heavy ball has the center of mass on it. Its number slides up or down to stay readable."""
    dx, dy = spot[0] - marker[0], spot[1] - marker[1]
    if math.hypot(dx, dy) >= clearance:
        return spot
    return spot[0], marker[1] + math.sqrt(clearance**2 - dx**2) * (1 if dy > 2 else -1)
