"""The event loop: go to the next contact, and resolve it if it is a plain one."""

from typing import Any

from ..compiling import Doubles, Flag, Index, ccall, cclass, cfunc
from ..contact import length
from ..events import Vector, clock_reading
from ..impact import bounce, collide
from .balls import BOTTOM, LEFT, RIGHT, TOP
from .forecast import CELL_SIDE, Forecast

# Why `run` has returned. The last three are hard contacts, which it leaves to its caller.
GOING_ON, ARRIVED, PAUSED, ONE_MORE_IS_DUE, OUTGROWN, CREEP, COLLAPSE, CLUSTER = range(8)
# The places in `numbers`.
NOW, NOW_ERROR, COLLISIONS, WALL_BOUNCES, WALL_X, WALL_Y, WALL_PUSH, LOST = range(8)
HARD_BALL, HARD_OTHER, LOGGED, PLACED, SPARE_LOOKS, GAS_RULE, NUMBERS = range(8, 15)
# The places in a row of the log. A ball's six are its velocity before and after, and its center.
TIME, FIRST, SECOND, IMPULSE, ENERGY, RESTITUTION, NORMAL, FIRST_SIX = 0, 1, 2, 3, 4, 5, 6, 8
SECOND_SIX, ROW = 14, 20

CONTACT_TIME = 1e-4  # s, for the gas rule

_SOON = 1e-9  # s


@cclass
class Kernel(Forecast):
    """All that it changes is in the state's arrays, so a copy of those is a snapshot."""

    numbers: Doubles
    log: Doubles
    keeps_log: Flag
    e: float
    wall_e: float
    collapse_after: float
    collapse_at_a_wall: float
    is_lossy: Flag
    crowded: Index
    looks_per_grid: Index

    def __init__(self, state: Any, log: Any, dissipation: Any) -> None:
        Forecast.__init__(self, state)
        self.numbers, self.log, self.keeps_log = state.numbers, log, False
        self.e, self.wall_e = dissipation.e, dissipation.wall_e
        self.collapse_after = dissipation.collapse_after
        self.collapse_at_a_wall = dissipation.collapse_at_a_wall
        self.is_lossy = min(self.e, self.wall_e) < 1.0
        self.crowded, self.looks_per_grid = state.crowded, state.looks_per_grid

    @ccall
    def run(
        self,
        until: float,
        horizon: float,
        most_events: Index,
        most_looks: Index,
        keeps_log: Flag,
        watched_from: Index,
        watched_to: Index,
    ) -> Index:
        """Resolve the plain events up to `until`, and pause after any of a watched ball.

        Times are reported a little early, so it looks as far as the `horizon`.
        """
        ball: Index
        other: Index
        outcome: Index
        self.numbers[LOGGED], self.looks, self.keeps_log = 0.0, 0, keeps_log
        while self.numbers[PLACED] < len(self.x) and self.looks <= most_looks:
            self._place()
        while self.looks <= most_looks:
            if self.numbers[SPARE_LOOKS] < 0.0:
                return OUTGROWN
            ball = self.tree[1]
            time, error, other = self.due[ball], self.due_error[ball], self.due_with[ball]
            if time > horizon:
                return ARRIVED
            if other < LEFT or (other >= 0 and self.version[other] != self.partner_version[ball]):
                if time <= self.numbers[NOW]:  # rounding can put it just before the last event
                    time, error = self.numbers[NOW], self.numbers[NOW_ERROR]
                if other >= 0:
                    self.look_around(ball, time, error)
                else:
                    self.cross(ball, other - CELL_SIDE)
                    self.look_at_near(ball, time, error)
                continue
            if time > until and clock_reading(time) > until:
                return ARRIVED
            if self.numbers[LOGGED] >= most_events:
                return ONE_MORE_IS_DUE
            self.numbers[NOW], self.numbers[NOW_ERROR] = time, error
            if self.is_lossy and self.due_creeps[ball]:
                return self._hand_back(CREEP, ball, ball)
            if other < 0:
                outcome = self._bounce(ball, other)
            else:
                outcome = self._collide(min(ball, other), max(ball, other))
            if outcome != GOING_ON:
                return outcome
            if watched_from <= ball < watched_to or watched_from <= other < watched_to:
                break
        return PAUSED

    @ccall
    def renew(self, ball: Index) -> Index:
        """Forecast a ball from the event that it has arrived at, and count those touching it."""
        touching: Index = self.look_around(ball, self.numbers[NOW], self.numbers[NOW_ERROR])
        if self.near_count > self.crowded:
            self.numbers[SPARE_LOOKS] -= self.near_count
        return touching

    @cfunc
    def _place(self) -> None:
        """On a new grid, each ball looks at those placed before it, so a pair comes up once."""
        ball: Index = int(self.numbers[PLACED])
        self.list_ball(ball)
        self.look_around(ball, self.numbers[NOW], self.numbers[NOW_ERROR])
        self.numbers[SPARE_LOOKS] += self.looks_per_grid * (self.near_count + 1)
        self.numbers[PLACED] += 1.0

    @cfunc
    def _hand_back(self, why: Index, ball: Index, other: Index) -> Index:
        self.numbers[HARD_BALL], self.numbers[HARD_OTHER] = ball, other
        return why

    @cfunc
    def _bounce(self, ball: Index, wall: Index) -> Index:
        self.arrive(ball, self.numbers[NOW], self.numbers[NOW_ERROR])
        if self.is_lossy and self.count_impact(ball) > self.collapse_at_a_wall:
            return self._hand_back(COLLAPSE, ball, ball)
        before: Vector = self.vx[ball], self.vy[ball]
        normal: Vector = (
            1.0 if wall == LEFT else -1.0 if wall == RIGHT else 0.0,
            1.0 if wall == BOTTOM else -1.0 if wall == TOP else 0.0,
        )
        after: Vector
        push: Vector
        after, impulse, push, lost = bounce(self.mass[ball], before, normal, self.wall_e)
        self.vx[ball], self.vy[ball] = after
        self.numbers[WALL_BOUNCES] += 1.0
        self.numbers[WALL_X] += push[0]
        self.numbers[WALL_Y] += push[1]
        self.numbers[WALL_PUSH] += impulse
        self.renew(ball)
        self._book(ball, wall, before, before, normal, impulse, lost, self.wall_e)
        return GOING_ON

    @cfunc
    def _collide(self, a: Index, b: Index) -> Index:
        time, error = self.numbers[NOW], self.numbers[NOW_ERROR]
        wall: Index
        if self.wall_due[a] - time < _SOON or self.wall_due[b] - time < _SOON:
            # At one instant a wall goes first, whichever way rounding fell.
            wall = self.wall_being_hit(a, time, error)
            if wall:
                return self._bounce(a, wall)
            wall = self.wall_being_hit(b, time, error)
            if wall:
                return self._bounce(b, wall)
        self.arrive(a, time, error)
        self.arrive(b, time, error)
        e = self.e
        if self.is_lossy:
            fewest = min(self.count_impact(a), self.count_impact(b))
            if fewest == 1.0:  # a ball that is struck from afar again and again is not collapsing
                self.impacts_in_place[a] = self.impacts_in_place[b] = 1.0
            if fewest > self.collapse_after:
                return self._hand_back(COLLAPSE, a, a)
            latest = max(self.last_impact[a], self.last_impact[b])
            if self.numbers[GAS_RULE] and time - latest < CONTACT_TIME:
                e = 1.0
        v1: Vector = self.vx[a], self.vy[a]
        v2: Vector = self.vx[b], self.vy[b]
        dx, dy = self.x[b] - self.x[a], self.y[b] - self.y[a]
        if dx * (v1[0] - v2[0]) + dy * (v1[1] - v2[1]) <= 0.0:
            # Light-years outside an open arena, positions are too coarse to give a normal.
            dx, dy = v1[0] - v2[0], v1[1] - v2[1]
        distance = length(dx, dy)
        normal: Vector = dx / distance, dy / distance
        u1: Vector
        u2: Vector
        u1, u2, impulse, lost = collide(self.mass[a], self.mass[b], v1, v2, normal[0], normal[1], e)
        self.vx[a], self.vy[a] = u1
        self.vx[b], self.vy[b] = u2

        # Forecasting looks at the neighbors anyway, so that is when a third ball is noticed.
        touching: Index = self.renew(a)
        if touching + self.renew(b) > 2:
            self.vx[a], self.vy[a] = v1
            self.vx[b], self.vy[b] = v2
            self.impacts_in_place[a] -= 1.0
            self.impacts_in_place[b] -= 1.0
            return self._hand_back(CLUSTER, a, b)
        self.last_impact[a] = self.last_impact[b] = time
        self.numbers[COLLISIONS] += 1.0
        self._book(a, b, v1, v2, normal, impulse, lost, e)
        return GOING_ON

    @cfunc
    def _book(
        self,
        a: Index,
        b: Index,
        v1: Vector,
        v2: Vector,
        normal: Vector,
        impulse: float,
        lost: float,
        e: float,
    ) -> None:
        at: Index
        if self.keeps_log:
            at = int(self.numbers[LOGGED])
            at *= ROW
            self.log[at + TIME] = self.numbers[NOW]
            self.log[at + FIRST], self.log[at + SECOND] = a, b
            self.log[at + IMPULSE], self.log[at + ENERGY] = impulse, lost
            self.log[at + RESTITUTION] = e
            self.log[at + NORMAL], self.log[at + NORMAL + 1] = normal
            self._log_ball(at + FIRST_SIX, a, v1)
            self._log_ball(at + SECOND_SIX, b if b >= 0 else a, v2)
        self.numbers[LOST] += lost
        self.numbers[LOGGED] += 1.0

    @cfunc
    def _log_ball(self, at: Index, ball: Index, before: Vector) -> None:
        self.log[at], self.log[at + 1] = before
        self.log[at + 2], self.log[at + 3] = self.vx[ball], self.vy[ball]
        self.log[at + 4], self.log[at + 5] = self.x[ball], self.y[ball]
