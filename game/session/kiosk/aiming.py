"""Where the table is not live, a finger sets a ball's start: its place, or by a flick its speed."""

import math

import numpy as np

from collision_lab.engine.events import Vector
from collision_lab.engine.scenario import in_mode

from ..session import Session
from .fingers import Finger, first_touches

_FLICK = 0.3  # of the arena's width in a second, at least
_PAUSE = 0.15  # s without moving, after which a new stroke begins
_SLOW_THROW = 0.25  # s: a drag that cannot place the ball counts as a flick of this duration
_CLEARANCE = 0.01  # m


class Aim:
    """One finger's hold on one ball of the set-up."""

    def __init__(self, session: Session, finger: Finger, ball: int, may_place: bool) -> None:
        self._session, self._finger, self._ball = session, finger, ball
        self._may_place = may_place and session.setup.allows("position", ball)
        self._begin_stroke()

    def follow(self, place: Vector, now: float) -> None:
        finger = self._finger
        if now - finger.moved_at > _PAUSE and self._may_place:
            self._begin_stroke()
        finger.move_to(place, now)
        if finger.has_moved and self._may_place:
            self._carry_to((place[0] + finger.grip[0], place[1] + finger.grip[1]))

    def flick(self) -> Vector | None:
        """The finger's velocity, if it lifts in a throw. The ball goes back to where that began."""
        scenario, finger = self._session.scenario, self._finger
        velocity = in_mode(scenario, finger.velocity)
        x, y = in_mode(scenario, np.subtract(finger.place, self._stroke_from).tolist())
        if math.hypot(x, y) < finger.reach:
            return None
        if math.hypot(*velocity) < _FLICK * scenario.arena.width:
            return None if self._may_place else (x / _SLOW_THROW, y / _SLOW_THROW)
        if self._may_place:
            self._put(self._ball_from)
        return velocity

    def _begin_stroke(self) -> None:
        self._stroke_from = self._finger.place
        self._ball_from = self._session.scenario.balls[self._ball].position

    def _carry_to(self, target: Vector) -> None:
        """It stops at the first ball in its way."""
        scenario = self._session.scenario
        places, radii, arena = scenario.discs[:, :2], scenario.discs[:, 2], scenario.arena
        start, radius = places[self._ball], radii[self._ball]
        room = np.maximum(np.array([arena.width, arena.height]) / 2 - radius - _CLEARANCE, 0)
        way = np.clip(in_mode(scenario, target), -room, room) - start
        share = first_touches(start, way, places, radii + radius + _CLEARANCE).min()
        x, y = (start + min(share, 1) * way).tolist()
        self._put((x, y))

    def _put(self, place: Vector) -> None:
        session = self._session
        # Another finger may have thrown a ball since this one landed.
        if not session.playback.started and place != session.scenario.balls[self._ball].position:
            session.setup.move_ball(self._ball, place)
            session.setup.finish_gesture()
