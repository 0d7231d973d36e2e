"""Visitors' hands on the table. A hand is not a body: it only pushes, and the engine books that.

A held ball is steered toward its finger, so the engine's own contacts stop it at other balls.
"""

import math
from collections import deque
from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple

import numpy as np

from collision_lab.engine.events import ZERO, Floats, Vector
from collision_lab.engine.scenario import in_mode

from ...readings.notes import departed_balls
from ...text.messages import Words, message
from ..session import Session
from .aiming import Aim
from .fingers import Finger, first_touches, gaps_to_way
from .table import Table

MARK_TIME = 2.5  # s

_REACH = 0.025  # of the arena's width, for a finger that is not given one
_STIRRING_REACH = 2.5  # times the usual
_REACTION = 0.1  # s: a visitor touches where a ball was this long ago
_CATCH_UP = 0.05  # s in which a held ball would reach its finger. No frame is longer
_CARRYING = 1.5  # times the top speed
_SLIPS_AFTER = 0.2  # s of knocks that keep a held ball from its finger
_BAT = 1.5  # times the finger's speed toward the ball
_SPLASH_REACH, _SPLASH_SPEED = 3, 0.4  # times the finger's reach, and the top speed
_MOST_SWEPT = 150  # by a finger in a frame, which bounds a frame's time in a dense gas
_BETWEEN_BATS = 0.1  # s between their marks
_NO_ROOM = message("There is no room for a ball here.")
_LOCKED = message("This ball is locked for this task.")
_FLICK_ONE = message("Flick a ball.")

Kind = Literal["touch", "catch", "throw", "bat", "slip", "add", "splash", "refusal"]


class Mark(NamedTuple):
    """Something that a hand has just done, for the picture to answer."""

    kind: Kind
    place: Vector
    at: float  # on the host's clock
    ball: int | None = None
    strength: float = 0.0  # from 0 to 1
    words: Words = ""


class _Hold:
    def __init__(self) -> None:
        self.is_firm = True  # a resting hand lets other balls knock its own away
        self.given: Vector | None = None  # the velocity that the ball last left the hand with
        self.knocked_for = 0.0


class Hands:
    """Places are in meters. Where the table is not live, a flick calls `throw`."""

    def __init__(self, session: Session, throw: Callable[[int, Vector], None]) -> None:
        self.fingers: dict[Hashable, Finger] = {}
        self.marks: deque[Mark] = deque(maxlen=40)
        self._session, self._throw, self._clock = session, throw, session.host.clock
        self._is_challenge = False
        self._holds: dict[Finger, _Hold] = {}
        self._aims: dict[Finger, Aim] = {}
        self._due: dict[int, Vector] = {}  # throws and splashes, for the next tick
        self._taps: deque[Finger] = deque(maxlen=10)
        self._table = Table(session.playback)
        self._ticked_at = self._batted_at = self._clock()

    @property
    def is_live(self) -> bool:
        step = self._session.lessons.step
        is_task = self._is_challenge or bool(step and (step.locked or step.questions))
        return self._session.player.frame.is_lab and not is_task

    @property
    def is_holding(self) -> bool:
        return any(hold.is_firm for hold in self._holds.values())

    def begin(self, is_challenge: bool) -> None:
        """Another card is on the table."""
        self._is_challenge = is_challenge
        self.lift_all()
        self.marks.clear()

    def lift_all(self) -> None:
        for who in [*self.fingers]:
            self.cancel(who)

    def down(
        self, who: Hashable, place: Vector, reach: float | None = None, seen: Vector | None = None
    ) -> None:
        """`seen` is the place that was meant, if the picture has moved under the finger."""
        self.cancel(who)
        self._follow_run()
        reach = reach or _REACH * self._table.scenario.arena.width
        self.fingers[who] = finger = Finger(place, reach, self._clock())
        ball = self._ball_at(seen or place, reach)
        self._mark("touch" if ball is None else "catch", place, ball)
        if ball is not None:
            self._take(finger, ball)
        elif self._session.player.mass_groups:
            finger.reach *= _STIRRING_REACH

    def move(self, who: Hashable, place: Vector) -> bool:
        """Returns whether that was more than a tremble."""
        if not (finger := self.fingers.get(who)):
            return False
        last = finger.moved_at, finger.has_moved
        if aim := self._aims.get(finger):
            aim.follow(place, self._clock())
        else:
            finger.move_to(place, self._clock())
            if finger.has_moved and not self.is_live:
                self._aim_in_passing(finger)
        return last != (finger.moved_at, finger.has_moved)

    def up(self, who: Hashable, place: Vector) -> None:
        self._follow_run()
        self.move(who, place)
        if not (finger := self.fingers.get(who)):
            return
        if not self.is_live:
            self._finish_aim(finger)
        elif finger.ball is not None:
            self._let_fly(finger, finger.ball)
        elif finger.is_tap:
            self._taps.append(finger)
        else:
            self._due |= self._swept(finger)
        self.cancel(who)

    def cancel(self, who: Hashable) -> None:
        if finger := self.fingers.pop(who, None):
            self._let_go(finger)

    def tick(self) -> None:
        """Push the balls, just before the run moves on."""
        if (self.fingers or self._session.playback.is_pushed) and self.is_live:
            self._refill()
        self._follow_run()
        now, table = self._clock(), self._table
        elapsed, self._ticked_at = min(now - self._ticked_at, _CATCH_UP), now
        while self.marks and not 0 <= now - self.marks[0].at < MARK_TIME:
            self.marks.popleft()
        for finger in self.fingers.values():
            finger.now = now
        if not ((self.fingers or self._due or self._taps) and self.is_live):
            return
        if not table.is_ready:
            table.playback.hand_over()
            return
        while self._taps:
            self._answer_tap(self._taps.popleft())
        wanted, self._due = self._due, {}
        for finger in self.fingers.values():
            wanted |= self._swept(finger) if finger.ball is None else {}
        for finger, hold in [*self._holds.items()]:
            wanted |= self._steered(finger, hold, elapsed)
        if wanted:
            table.playback.hand_over()
            table.playback.play()
            table.push(wanted)
            self._session.ui.holds_collision = False  # the first hit is no longer the subject
        for finger, hold in self._holds.items():
            hold.given = self._motion_of(finger)[1]

    def _refill(self) -> None:
        """Once every ball has left through an open side, they all come back."""
        playback = self._session.playback
        gone = playback.exits.that_have_left(
            departed_balls(playback.simulation), playback.simulation
        )
        if len(gone) == len(self._session.scenario.balls):
            self._session.reset()

    def _follow_run(self) -> None:
        """Rewind or a dial has put the balls back, out of every hand."""
        if self._table.playback is not self._session.playback:
            self._table, self._due = Table(self._session.playback), {}
            self._taps.clear()
            for finger in [*self._holds]:
                self._let_go(finger)

    def _mark(
        self,
        kind: Kind,
        place: Vector,
        ball: int | None = None,
        speed: float = 0,
        words: Words = "",
    ) -> None:
        strength = min(speed / self._table.top_speed, 1)
        self.marks.append(Mark(kind, place, self._clock(), ball, strength, words))

    def _flat(self, vector: Vector) -> Floats:
        """On the track, a finger above or below a ball is on it."""
        return np.array(in_mode(self._table.scenario, vector))

    def _motion_of(self, finger: Finger) -> tuple[Vector, Vector]:
        simulation, ball = self._session.playback.simulation, finger.ball or 0
        vx, vy = simulation.velocities[ball].tolist()
        return simulation.position_of(ball), (vx, vy)

    def _ball_at(self, place: Vector, reach: float) -> int | None:
        """A gas is stirred, so in a crowd only a large ball can be held."""
        playback, radii = self._session.playback, self._table.scenario.discs[:, 2]
        positions, spot = playback.simulation.positions, self._flat(place)
        gaps = np.hypot(*(positions - spot).T) - radii
        if playback.running and gaps.min() > 0:
            way = -_REACTION * playback.simulation.velocities
            gaps = gaps_to_way(positions, way, spot[None]) - radii
        if self._session.player.mass_groups:
            gaps[radii < reach / 2] = np.inf
        ball = int(gaps.argmin())
        return ball if gaps[ball] <= max(reach - radii[ball], reach / 2) else None

    def _take(self, finger: Finger, ball: int) -> None:
        """The last finger to land on a ball has it, so a palm keeps it from nobody."""
        session = self._session
        for other in self.fingers.values():
            if other.ball == ball:
                self._let_go(other)
        finger.ball = ball
        grip = self._motion_of(finger)[0] - self._flat(finger.place)
        radius = float(self._table.scenario.discs[ball, 2])
        x, y = (grip * radius / max(math.hypot(*grip), radius)).tolist()
        finger.grip = x, y
        if ball < len(session.setup.scenario.balls):  # an added ball has no dials
            session.ui.selected = ball
        if self.is_live:
            self._holds[finger] = _Hold()
        else:
            may_place = not (finger.has_moved or session.playback.started)
            self._aims[finger] = Aim(session, finger, ball, may_place)

    def _let_go(self, finger: Finger) -> None:
        finger.ball, finger.swept_to = None, finger.place
        self._holds.pop(finger, None)
        self._aims.pop(finger, None)

    def _steered(self, finger: Finger, hold: _Hold, elapsed: float) -> dict[int, Vector]:
        assert finger.ball is not None
        ball, table, (place, velocity) = finger.ball, self._table, self._motion_of(finger)
        radius = float(table.scenario.discs[ball, 2])
        x, y = table.inside(np.add(finger.place, finger.grip).tolist(), radius * (1 + 1e-3))
        dx, dy = x - place[0], y - place[1]
        distance = math.hypot(dx, dy)
        is_away = distance > radius + finger.reach
        is_knocked = is_away and hold.given not in (None, velocity)
        hold.knocked_for = (hold.knocked_for + elapsed * is_knocked) if is_away else 0.0
        if (is_away and not hold.is_firm and finger.is_resting) or hold.knocked_for > _SLIPS_AFTER:
            self._mark("slip", place, ball)
            self._let_go(finger)
            return {}
        if finger.is_resting and not is_away:
            was_firm, hold.is_firm = hold.is_firm, False
            return {ball: ZERO} if was_firm else {}
        hold.is_firm = True
        rate = min(1 / _CATCH_UP, _CARRYING * table.top_speed / (distance or 1))
        # A ball that has arrived is stopped, or it would creep for ever.
        wanted = (rate * dx, rate * dy) if distance > radius / 50 else ZERO
        return {ball: wanted} if wanted != velocity or hold.given is None else {}

    def _throw_velocity(self, finger: Finger, gain: float = 1) -> Floats:
        """A slow hand gives its own speed, and the fastest gives the top speed."""
        velocity, top = gain * self._flat(finger.velocity), self._table.top_speed
        speed = math.hypot(*velocity)
        return velocity * (top * math.tanh(speed / top) / (speed or 1))

    def _let_fly(self, finger: Finger, ball: int) -> None:
        vx, vy = self._throw_velocity(finger).tolist()
        if vx or vy:
            self._mark("throw", self._motion_of(finger)[0], ball, math.hypot(vx, vy))
        if vx or vy or self._holds[finger].is_firm:
            self._due[ball] = vx, vy

    def _swept(self, finger: Finger) -> dict[int, Vector]:
        """A moving finger that holds nothing bats the balls in its way."""
        start, way = self._sweep(finger)
        if not (any(way.tolist()) and any(finger.velocity)):
            return {}
        positions = self._session.playback.simulation.positions
        shares = first_touches(start, way, positions, self._reaches(finger))
        balls = np.flatnonzero(shares <= 1)[:_MOST_SWEPT]
        if not balls.size:
            return {}
        normals = _units(positions[balls] - start - shares[balls, None] * way)
        speeds = normals @ self._throw_velocity(finger, _BAT)
        batted = self._sent_off(balls, normals, speeds)
        if batted and not 0 <= finger.now - self._batted_at < _BETWEEN_BATS:
            self._batted_at, ball = finger.now, next(iter(batted))
            x, y = positions[ball].tolist()
            self._mark("bat", (x, y), ball, math.hypot(*batted[ball]))
        return batted

    def _sweep(self, finger: Finger) -> tuple[Floats, Floats]:
        """Where it was when this was last asked, and its way since."""
        start, finger.swept_to = self._flat(finger.swept_to), finger.place
        return start, self._flat(finger.place) - start

    def _reaches(self, finger: Finger) -> Floats:
        return self._table.scenario.discs[:, 2] + finger.reach

    def _sent_off(self, balls: np.ndarray, normals: Floats, speeds: Floats) -> dict[int, Vector]:
        """Each gets at least that speed along its normal. A hand adds nothing to a faster one."""
        velocities = self._session.playback.simulation.velocities[balls]
        gains = speeds - (velocities * normals).sum(axis=1)
        after = (velocities + gains[:, None] * normals).tolist()
        return {
            ball: (vx, vy)
            for ball, gain, (vx, vy) in zip(balls.tolist(), gains, after, strict=True)
            if gain > 0
        }

    def _answer_tap(self, finger: Finger) -> None:
        """It adds a ball. Where it cannot, it sends the balls around it away."""
        table, simulation = self._table, self._session.playback.simulation
        if not table.why_full and (ball := table.add_ball(finger.place)) is not None:
            self._mark("add", simulation.position_of(ball), ball)
            return
        offsets = simulation.positions - self._flat(finger.place)
        gaps = np.hypot(*offsets.T) - table.scenario.discs[:, 2]
        balls = np.flatnonzero(gaps < _SPLASH_REACH * finger.reach)[: 4 * _MOST_SWEPT]
        speed = _SPLASH_SPEED * table.top_speed
        self._due |= self._sent_off(balls, _units(offsets[balls]), np.full(len(balls), speed))
        words = "" if self._session.player.mass_groups else table.why_full or _NO_ROOM
        self._mark("splash", finger.place, speed=speed, words=words)

    def _aim_in_passing(self, finger: Finger) -> None:
        """A swipe that crosses a ball throws it as well as one that begins on it."""
        positions = self._session.playback.simulation.positions
        shares = first_touches(*self._sweep(finger), positions, self._reaches(finger))
        if shares.min() <= 1:
            self._take(finger, int(shares.argmin()))

    def _finish_aim(self, finger: Finger) -> None:
        session, ball, aim = self._session, finger.ball, self._aims.get(finger)
        if aim and ball is not None and (flick := aim.flick()):
            is_free = session.setup.allows("velocity", ball) and session.player.frame.is_lab
            if is_free or self._is_challenge:  # where any flick starts a try
                session.reset()
                self._throw(ball, flick)
            else:
                self._mark("refusal", finger.place, ball, words=_LOCKED)
        elif finger.is_tap and session.playback.started and not session.playback.running:
            session.reset()
        elif finger.is_tap and not session.playback.running:
            self._mark("refusal", finger.place, ball, words=self._advice(ball))

    def _advice(self, ball: int | None) -> Words:
        allows = self._session.setup.allows
        balls = range(len(self._session.scenario.balls)) if ball is None else [ball]
        if any(allows("velocity", each) for each in balls):
            return _FLICK_ONE
        return message("Press Go.") if ball is None else _LOCKED


def _units(vectors: Floats) -> Floats:
    lengths: Floats = np.maximum(np.hypot(*vectors.T), 1e-30)[:, None]
    return vectors / lengths
