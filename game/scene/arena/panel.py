"""The arena: balls, their velocity arrows, and the center of mass."""

import math
from collections.abc import Hashable, Sequence

from ...readings.crowd import MOST_LISTED, Kinds
from ...session.session import Session
from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.labels import Labels
from ...ui.layout import Box, Point
from ...ui.widget import Widget
from ..parts import marks
from ..parts.panel import Panel
from . import notes, paths
from .contact import collisions_now, diagram_among, paint_touches
from .floor import lettered_or_walled, paint_floor
from .grips import AimGrip, AnyBallGrip, BallGrip
from .view import ArenaView, BallView

_MOST_RINGS = 4  # beyond this, a ball at rest has a ring only while it is selected


class ArenaPanel(Panel):
    shows_run = True

    def __init__(self, lab: Session, is_plain: bool = False) -> None:
        """A plain one leaves out the marks that need explaining."""
        super().__init__(lab)
        self._is_plain = is_plain
        self.view = view = ArenaView(lab)
        self._ball_grips = [BallGrip(view, index) for index in range(MOST_LISTED)]
        self._aim_grips = [AimGrip(view, index) for index in range(MOST_LISTED)]
        self._crowd_grips = (AnyBallGrip(view), AimGrip(view, None))
        self._crowd: tuple[object, marks.Crowd] | None = None

    def widgets(self) -> Sequence[Widget]:
        """Balls come before rings, so that a press on a ball grabs it. A crowd is all balls."""
        self.view.refresh()
        lab, balls = self.lab, self.view.balls
        if not lab.lists_every_ball:
            return self._crowd_grips[::-1] if lab.player.kinds else self._crowd_grips
        rings = (self._aim_grips[index] for index in balls if self._has_ring(index))
        return (*self._ball_grips[: len(balls)], *rings)

    def content(self) -> Hashable:
        lab, playback = self.lab, self.lab.playback
        moment = playback, playback.simulation.time, playback.history.events
        picked = (
            lab.ui.selected,
            playback.followed,
            playback.selected,
            playback.tracks,
            lab.player.frame,
        )
        return moment, picked, playback.running, playback.started, self.view.aiming

    def arrange(self, canvas: Canvas) -> None:
        self.view.box = self.box
        self.view.refresh()

    def paint(self, canvas: Canvas) -> None:
        view, lab = self.view, self.lab
        floor_look = view.floor, view.walled, view.middle, lab.scenario.mode, lab.scenario.arena
        canvas.surface.set_clip(canvas.pixels(self.box))
        canvas.keep(
            self.box, (floor_look, lab.view), lambda: paint_floor(canvas, view, lab.scenario)
        )
        labels = Labels(canvas, self.box.inset(3, 3))
        now = [] if self._is_plain else collisions_now(view)
        diagram = diagram_among(view, now)

        if lab.player.kinds:
            self._paint_crowd(canvas, lab.player.kinds)
        paths.paint_trails(canvas, view)
        if not self._is_plain:
            paths.paint_outlines(canvas, view)
        if diagram:
            diagram.paint_lines(canvas, labels)
        visible = {index: ball for index, ball in view.balls.items() if view.is_visible(ball)}
        self._paint_balls(canvas, visible)
        paths.paint_charges(canvas, view)
        for collision in now:
            if not (diagram and diagram.collision is collision):
                paint_touches(canvas, view, collision)

        taken = notes.paint_exits(canvas, view)
        if lab.counts_impacts:
            notes.paint_counter(canvas, view)
        if not lab.player.kinds:
            taken = self._paint_numbers(canvas, visible, taken)
        if diagram or lab.view.values_on_arrows:
            self._keep_clear(labels, visible, taken)
        if lab.view.values_on_arrows:
            notes.paint_values(labels, view)
        if diagram:
            diagram.paint_words(labels)

    def _paint_crowd(self, canvas: Canvas, kinds: Kinds) -> None:
        view = self.view
        if not (self._crowd and self._crowd[0] is view.radii):
            self._crowd = view.radii, marks.Crowd(view.radii, kinds.of_ball)
        with canvas.clipped(view.floor):  # or those that leave would cover the axes' labels
            self._crowd[1].draw(canvas, view.centers)

    def _keep_clear(self, labels: Labels, balls: dict[int, BallView], taken: list[Point]) -> None:
        if self.lab.scenario.mode == "1d":
            labels.keep_clear(self.view.floor.with_height(6))
        counter = [notes.counter_box(self.view)] * self.lab.counts_impacts
        for box in (
            *lettered_or_walled(self.view),
            *counter,
            *(Box.around(t, 24, 22) for t in taken),
        ):
            labels.keep_clear(box)
        for index, ball in balls.items():
            if self.lab.view.momentum_arrows:
                labels.keep_clear_along(ball.tail, self.view.momentum_arrow(index)[0])
            labels.keep_clear(Box.around(ball.center, 1.7 * ball.radius, 1.7 * ball.radius))
            labels.keep_clear_along(ball.tail, ball.reach)

    def _has_ring(self, index: int) -> bool:
        is_few = len(self.lab.scenario.balls) <= _MOST_RINGS
        return is_few or index == self.lab.ui.selected or any(self.view.balls[index].reach)

    def _aims(self, index: int) -> bool:
        lab = self.lab
        return (
            lab.player.frame.is_lab
            and not lab.playback.running
            and lab.setup.allows("velocity", index)
        )

    def _paint_balls(self, canvas: Canvas, balls: dict[int, BallView]) -> None:
        shaded = [(index, self.lab.player.color_of(index), ball) for index, ball in balls.items()]
        for index, shade, ball in shaded:
            # A stem says whose arrow or ring is in the lane.
            is_aimed = any(ball.reach) or (self._has_ring(index) and self._aims(index))
            if self.lab.scenario.mode == "1d" and is_aimed:
                top, bottom = sorted([ball.center, ball.tail])
                canvas.rule(top, bottom, theme.mix(theme.series_color(shade), theme.WELL, 0.4), 1.5)
            marks.ball(canvas, ball.center, ball.radius, shade)
        for index, shade, ball in shaded if self.lab.view.momentum_arrows else ():
            color = theme.mix(theme.series_color(shade), theme.WELL, 0.5)
            marks.wide_arrow(canvas, ball.tail, self.view.momentum_arrow(index)[0], color)
        for _, shade, ball in shaded:
            marks.arrow(canvas, ball.tail, ball.reach, marks.arrow_color(shade), ball.broken)
        if self.box.contains(self.view.center_of_mass) and not self._is_plain:
            marks.center_of_mass(canvas, self.view.center_of_mass)
            for _, shade, ball in shaded:
                if ball.radius < marks.MARKER_RADIUS - 1:  # or the marker would hide it
                    marks.ball(canvas, ball.center, ball.radius, shade)

    def _paint_numbers(
        self, canvas: Canvas, balls: dict[int, BallView], taken: list[Point]
    ) -> list[Point]:
        """Returns the spots that are then taken."""
        rings = taken
        taken = [*rings, *(ball.center for ball in balls.values()), self.view.center_of_mass]
        for index, ball in balls.items():
            is_listed = self.lab.lists_every_ball or index == self.lab.ui.selected
            is_covered = any(math.dist(ball.center, ring) < 24 for ring in rings)
            if (is_covered or not self._paint_number_inside(canvas, index, ball)) and is_listed:
                taken.append(self._spot_beside(ball, taken))
                marks.ball_number(canvas, taken[-1], index, theme.SMALL, theme.series_color(index))
        return taken

    def _paint_number_inside(self, canvas: Canvas, index: int, ball: BallView) -> bool:
        """Whether there was room."""
        size = min(max(12, round(0.75 * ball.radius)), 20)
        clearance = marks.MARKER_RADIUS + min(size / 2 - 2 + ball.radius / 24, size)
        spot = _clear_of(self.view.center_of_mass, ball.center, clearance * (not self._is_plain))
        fits = math.dist(spot, ball.center) + size / 2 + 3 < ball.radius
        if fits and self.box.inset(size, size).contains(spot):
            marks.ball_number(canvas, spot, index, size, theme.INK)
        return fits

    def _spot_beside(self, ball: BallView, taken: list[Point]) -> Point:
        """For a small ball's number: away from its arrow, its neighbors and the axes' labels."""
        room = self.view.floor.inset(5, 5)
        apart = 14 if len(self.view.balls) < 10 else 20  # two digits are wider

        def drawbacks(spot: Point) -> tuple[bool, ...]:
            crowded = any(math.dist(spot, other) < apart for other in taken)
            on_a_ball = any(
                math.dist(spot, b.center) < b.radius + 5 for b in self.view.balls.values()
            )
            toward_arrow = math.dist(spot, ball.tip) < math.dist(ball.center, ball.tip)
            out_of_view = not self.box.inset(8, 8).contains(spot)
            return out_of_view, crowded, not room.contains(spot), on_a_ball, toward_arrow

        best = []
        for further in range(0, 10 * apart, apart):  # only where the nearer spots are no good
            spots = ball.surroundings(max(ball.radius, marks.MARKER_RADIUS) + 10 + further)
            spots.sort(key=lambda spot: abs(spot[0] - ball.center[0]))  # above or below is best
            best.append(min(spots, key=drawbacks))
            if not any(drawbacks(best[-1])[:3]):
                break
        return min(best, key=lambda spot: drawbacks(spot)[:3])


def _clear_of(marker: Point, spot: Point, clearance: float) -> Point:
    """A heavy ball has the center of mass on it. Its number slides up or down to stay readable."""
    dx, dy = spot[0] - marker[0], spot[1] - marker[1]
    if math.hypot(dx, dy) >= clearance:
        return spot
    return spot[0], marker[1] + math.sqrt(clearance**2 - dx**2) * (1 if dy > 2 else -1)
