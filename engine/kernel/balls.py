"""The balls in flight, each as it was at its last event, and how long until one meets something."""

from math import inf
from typing import Any

from ..compiling import Doubles, Flag, Index, ccall, cclass, cfunc
from ..contact import (
    DEEPEST_CREEP,
    GRAZE,
    SLOWEST_IMPACT,
    SLOWEST_IMPACT_SHARE,
    STILL,
    TOUCHING,
    length,
    time_to_contact,
)

# Walls are numbered below zero, so that they sort before balls when contacts coincide.
LEFT, RIGHT, BOTTOM, TOP = -4, -3, -2, -1

_BURST = 3  # impacts in place
# The creeping tail of a collapse is stopped at once, but after any real impacts still to come.
_PAUSE_AFTER_BURST = 1e-4  # s


@cclass
class Balls:
    """Only events write to these arrays. A time is a float and that float's rounding error.

    A method that gives a delay also sets `creeps`, to whether that contact only creeps.
    """

    mass: Doubles
    radius: Doubles
    x: Doubles
    y: Doubles
    vx: Doubles
    vy: Doubles
    time: Doubles
    time_error: Doubles
    version: Doubles  # counts its changes of path
    anchor_x: Doubles
    anchor_y: Doubles
    impacts_in_place: Doubles
    last_impact: Doubles
    wall_due: Doubles
    left: float
    right: float
    bottom: float
    top: float
    creeps: Flag
    wall: Index  # the one that `wall_delay` found

    def __init__(self, state: Any) -> None:
        self.mass, self.radius, self.x, self.y = state.mass, state.radius, state.x, state.y
        self.vx, self.vy, self.version = state.vx, state.vy, state.version
        self.time, self.time_error = state.time, state.time_error
        self.anchor_x, self.anchor_y = state.anchor_x, state.anchor_y
        self.impacts_in_place, self.last_impact = state.impacts_in_place, state.last_impact
        self.wall_due = state.wall_due
        self.left, self.right, self.bottom, self.top = state.walls
        self.creeps, self.wall = False, LEFT

    @ccall
    def arrive(self, ball: Index, time: float, error: float) -> None:
        """Move it to an event. Contacts forecast from its old path are stale from now on."""
        elapsed = (time - self.time[ball]) + (error - self.time_error[ball])
        self.x[ball] += self.vx[ball] * elapsed
        self.y[ball] += self.vy[ball] * elapsed
        self.time[ball] = time
        self.time_error[ball] = error
        self.version[ball] += 1.0

    @ccall
    def count_impact(self, ball: Index) -> float:
        """How many impacts in a row it has now had without moving."""
        x, y = self.x[ball], self.y[ball]
        if abs(x - self.anchor_x[ball]) > TOUCHING or abs(y - self.anchor_y[ball]) > TOUCHING:
            self.anchor_x[ball], self.anchor_y[ball] = x, y
            self.impacts_in_place[ball] = 0.0
        self.impacts_in_place[ball] += 1.0
        return self.impacts_in_place[ball]

    @cfunc
    def wall_delay(self, ball: Index) -> float:
        """From its last event to the first wall that it meets."""
        vx, vy, radius = self.vx[ball], self.vy[ball], self.radius[ball]
        if vx > 0.0:
            self.wall = RIGHT
            soonest = self._delay_over(ball, self.right - radius - self.x[ball], vx)
        else:
            self.wall = LEFT
            soonest = self._delay_over(ball, self.x[ball] - (self.left + radius), -vx)
        creeps: Flag = self.creeps
        if vy > 0.0:
            delay = self._delay_over(ball, self.top - radius - self.y[ball], vy)
        else:
            delay = self._delay_over(ball, self.y[ball] - (self.bottom + radius), -vy)
        if delay < soonest:
            soonest, self.wall = delay, TOP if vy > 0.0 else BOTTOM
        else:
            self.creeps = creeps
        self.wall_due[ball] = self.time[ball] + soonest
        return soonest

    @cfunc
    def _delay_over(self, ball: Index, gap: float, approach: float) -> float:
        self.creeps = False
        if gap > TOUCHING:
            return gap / approach if approach else inf
        if approach > SLOWEST_IMPACT:
            # A gap left by rounding must not decide whether the wall or a ball comes first.
            return gap / approach if gap > GRAZE else 0.0
        if approach <= STILL:
            return inf
        delay = max(0.0, gap + DEEPEST_CREEP) / approach
        return self._creep(delay, self.impacts_in_place[ball] >= _BURST)

    @cfunc
    def touching_pair_delay(self, a: Index, b: Index, dx: float, dy: float) -> float:
        """For balls that approach. d runs from a's center to b's."""
        ax, ay, bx, by = self.vx[a], self.vy[a], self.vx[b], self.vy[b]
        vx, vy = bx - ax, by - ay
        reach, distance = self.radius[a] + self.radius[b], length(dx, dy)
        in_burst: Flag = self.impacts_in_place[a] >= _BURST or self.impacts_in_place[b] >= _BURST
        approach = -(dx * vx + dy * vy) / distance
        speeds = length(ax, ay) + length(bx, by)
        self.creeps = False
        if approach > SLOWEST_IMPACT and approach > SLOWEST_IMPACT_SHARE * speeds:
            # A burst's late impacts are all grazes. Missing them would cut it short of its limit.
            if in_burst and distance - reach <= GRAZE:
                return 0.0
            return time_to_contact(dx, dy, vx, vy, reach)

        sizes = abs(dx) * (abs(ax) + abs(bx)) + abs(dy) * (abs(ay) + abs(by))
        if approach <= STILL + 1e-15 * sizes / distance:
            return inf  # no velocities that floats can hold would approach less
        delay = time_to_contact(dx, dy, vx, vy, min(distance, reach - DEEPEST_CREEP))
        return self._creep(delay, in_burst)

    @cfunc
    def _creep(self, delay: float, in_burst: Flag) -> float:
        self.creeps = True
        return min(delay, _PAUSE_AFTER_BURST) if in_burst and delay < inf else delay

    @cfunc
    def wall_being_hit(self, ball: Index, time: float, error: float) -> Index:
        """One that it touches and approaches at that moment, or else 0."""
        elapsed = (time - self.time[ball]) + (error - self.time_error[ball])
        vx, vy, radius = self.vx[ball], self.vy[ball], self.radius[ball]
        x, y = self.x[ball] + vx * elapsed, self.y[ball] + vy * elapsed
        if -vx > SLOWEST_IMPACT and x - (self.left + radius) <= GRAZE:
            return LEFT
        if vx > SLOWEST_IMPACT and self.right - radius - x <= GRAZE:
            return RIGHT
        if -vy > SLOWEST_IMPACT and y - (self.bottom + radius) <= GRAZE:
            return BOTTOM
        return TOP if vy > SLOWEST_IMPACT and self.top - radius - y <= GRAZE else 0
