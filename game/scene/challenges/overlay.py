"""All that a challenge adds to the table: its goals, the last try's ghost, and how a try went."""

import math

from collision_lab.engine.events import Vector

from ...session.kiosk.challenges import Tries
from ...session.kiosk.visit import Visit
from ...ui.canvas import Canvas
from ...ui.frozen import frozen
from ...ui.geometry import along
from ..arena import marks
from ..arena.view import ArenaView
from . import shapes
from .celebration import paint_celebration
from .ghost import paint_ghost
from .goals import GoalPicture
from .pointer import SHOWS_THE_WAY_AFTER, gesture_age, is_on_the_table, paint_gesture

_THROW_LENGTH = 1.6  # m


@frozen(eq=False)
class Overlay:
    tries: Tries
    now: float
    is_still: bool  # for someone who has asked for reduced motion
    stars: int  # as many as there are challenges, if this win was the last of them

    def paint_under(self, canvas: Canvas, view: ArenaView) -> None:
        tries = self.tries
        with canvas.clipped(view.box):
            if tries.ghost:
                paint_ghost(canvas, view, tries.challenge, tries.ghost, bool(tries.current))
            for row, picture in enumerate(self._pictures(view)):
                picture.paint_under(canvas, self._outcome(view, row))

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
                    canvas,
                    view.floor,
                    spot,
                    None if self.is_still else since,
                    has_ended,
                    self.stars,
                )

    def _paint_handling(self, canvas: Canvas, view: ArenaView) -> None:
        """Arrowheads say that a ball can be moved, and a hint's hand shows where to."""
        if gesture := self._gesture(view):
            start, end = map(view.to_screen, gesture)
            age = gesture_age(self.now - self.tries.rewound_at, self.is_still)
            hint = self.tries.hint_to_show
            if hint and hint.control.name == "position":
                canvas.ring(end, float(view.radii[hint.control.ball]), shapes.GOLD, 4)
            paint_gesture(canvas, start, end, age)
            return
        for ball in (c.ball for c in self.tries.challenge.controls if c.name == "position"):
            x, y = view.centers[ball].tolist()
            out = float(view.radii[ball]) + 8 + (0 if self.is_still else 3 * math.sin(5 * self.now))
            for axis in ((1, 0), (-1, 0)) if view.moment.on_track else ((0, 1), (0, -1)):
                way = view.screen_way(axis)
                tail, reach = along((x, y), way, out), along((0, 0), way, 26)
                marks.wide_arrow(canvas, tail, reach, shapes.GOLD, 8, 15, 12)

    def _gesture(self, view: ArenaView) -> tuple[Vector, Vector] | None:
        """A hint's; or before the first try, a plain throw of a ball that can be thrown."""
        tries, balls = self.tries, view.moment.scenario.balls
        if hint := tries.hint_to_show:
            control, to = hint.control, hint.to
        elif (throw := tries.first_throw) and self.now - tries.rewound_at > SHOWS_THE_WAY_AFTER:
            control, to = throw, balls[throw.ball].velocity
        else:
            return None
        if not is_on_the_table(control):
            return None
        start = balls[control.ball].position
        if control.name == "velocity":
            to = along(start, to, _THROW_LENGTH / (math.hypot(*to) or 1))
        return start, to

    def _pictures(self, view: ArenaView) -> list[GoalPicture]:
        beat = 0 if self.is_still else self.now
        return [GoalPicture(view, self.tries, row, beat) for row in range(len(self.tries.hits))]

    def _outcome(self, view: ArenaView, row: int) -> bool | None:
        """Whether a goal has been met, once that is plain. After a miss, none gets a tick."""
        tried = self.tries.current
        if not tried or view.moment.time < (result := tried.results[row]).t:
            return None
        if result.is_met and not tried.is_won and view.moment.time >= tried.decided_at:
            return None
        return result.is_met


def overlay_of(visit: Visit) -> Overlay | None:
    if not visit.tries:
        return None
    host, stars = visit.session.host, len(visit.solved) if visit.has_won_all else 0
    return Overlay(visit.tries, host.clock(), host.reduces_motion, stars)
