"""All that a challenge adds to the table: its goals, the last try's ghost, and how a try went."""

import math

import numpy as np

from ...files.challenge_file import is_in_the_arena
from ...readings.challenge_tries import RATE, Try
from ...session.kiosk.challenges import Tries
from ...session.kiosk.visit import Visit
from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.frozen import frozen
from ...ui.geometry import along
from ..arena import marks
from ..arena.looks import color_of
from ..arena.view import ArenaView
from . import shapes
from .celebration import paint_celebration
from .goals import GoalPicture
from .pointer import gesture_age, is_on_the_table, paint_gesture

_GHOST_RUNS_ON, _GHOST_RESTS = 1.0, 0.7  # s
_THROW_LENGTH = 1.6  # m
_BEAD_EVERY = 5  # of a try's places


@frozen(eq=False)
class Overlay:
    tries: Tries
    now: float
    is_still: bool  # for someone who has asked for reduced motion
    stars: int  # as many as there are challenges, if this win was the last of them

    def paint_under(self, canvas: Canvas, view: ArenaView) -> None:
        tries = self.tries
        with canvas.clipped(view.box):
            if tries.ghost and not tries.is_won:
                self._paint_ghost(canvas, view, tries.ghost)
            for row, picture in enumerate(self._pictures(view)):
                result = tries.current.results[row] if tries.current else None
                picture.paint_under(canvas, result, self._outcome(view, row) is not None)

    def paint_over(self, canvas: Canvas, view: ArenaView) -> None:
        tries, pictures = self.tries, self._pictures(view)
        since = self.now - tries.judged_at
        with canvas.clipped(view.box):
            for row, (goal, picture) in enumerate(
                zip(tries.challenge.goals, pictures, strict=True)
            ):
                is_met = self._outcome(view, row)
                if goal.kind == "egg":
                    is_broken = is_met is False and tries.hits[row]
                    picture.paint_egg(canvas, since if is_broken else None)
                if is_met is not None:
                    picture.paint_verdict(canvas, is_met)
            if not (tries.current or tries.is_won):
                self._paint_handling(canvas, view)
            if tries.is_won:
                spot, has_ended = pictures[0].sign, tries.current is None
                paint_celebration(
                    canvas, view.box, spot, None if self.is_still else since, has_ended, self.stars
                )

    def _paint_handling(self, canvas: Canvas, view: ArenaView) -> None:
        """Arrowheads say that a ball can be moved, and a hint's hand shows where to."""
        for ball in (c.ball for c in self.tries.challenge.controls if c.name == "position"):
            x, y = view.centers[ball].tolist()
            out = float(view.radii[ball]) + 8 + (0 if self.is_still else 3 * math.sin(5 * self.now))
            for axis in ((1, 0), (-1, 0)) if view.moment.on_track else ((0, 1), (0, -1)):
                way = view.screen_way(axis)
                tail, reach = along((x, y), way, out), along((0, 0), way, 26)
                marks.wide_arrow(canvas, tail, reach, shapes.GOLD, 8, 15, 12)
        if (hint := self.tries.hint_to_show) and is_on_the_table(hint):
            start = view.moment.scenario.balls[hint.control.ball].position
            end = hint.to
            if hint.control.name == "velocity":
                end = along(start, hint.to, _THROW_LENGTH / (math.hypot(*hint.to) or 1))
            age = gesture_age(self.now - self.tries.rewound_at, self.is_still)
            paint_gesture(canvas, view.to_screen(start), view.to_screen(end), age)

    def _pictures(self, view: ArenaView) -> list[GoalPicture]:
        challenge, beat = self.tries.challenge, 0 if self.is_still else self.now
        return [
            GoalPicture(view, challenge, goal, hit, beat)
            for goal, hit in zip(challenge.goals, self.tries.hits, strict=True)
        ]

    def _outcome(self, view: ArenaView, row: int) -> bool | None:
        """Whether a goal has been met, once that is plain. After a miss, none gets a tick."""
        tried = self.tries.current
        if not tried or view.moment.time < (result := tried.results[row]).t:
            return None
        if result.is_met and not tried.is_won and view.moment.time >= tried.decided_at:
            return None
        return result.is_met

    def _paint_ghost(self, canvas: Canvas, view: ArenaView, ghost: Try) -> None:
        """It runs beside a try, and between two it plays by itself."""
        end = ghost.decided_at + _GHOST_RUNS_ON
        if self.tries.current:
            t = view.moment.time
        else:
            t = end if self.is_still else (self.now - self.tries.judged_at) % (end + _GHOST_RESTS)
        if t > end:
            return
        for ball, (x, y) in enumerate(ghost.places_at(t).tolist()):
            color = theme.mix(color_of(self.tries.challenge.start, ball), theme.TEXT, 0.35)
            path = ghost.places[: int(t * RATE) + 1 : _BEAD_EVERY, ball]
            beads = [view.to_screen(p) for p in path.tolist() if is_in_the_arena(p, ghost.scenario)]
            if beads:
                canvas.discs(np.array(beads), 2, color)
            if is_in_the_arena((x, y), ghost.scenario):
                size = float(view.radii[ball]) * (
                    ghost.scenario.discs[ball, 2] / view.moment.scenario.discs[ball, 2]
                )
                canvas.ring(view.to_screen((x, y)), size, color, 1.6)


def overlay_of(visit: Visit) -> Overlay | None:
    if not visit.tries:
        return None
    host, stars = visit.session.host, len(visit.solved) if visit.has_won_all else 0
    return Overlay(visit.tries, host.clock(), host.reduces_motion, stars)
