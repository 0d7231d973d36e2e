"""Detection: which contact comes next."""

from math import hypot, inf

from .body import BOTTOM, LEFT, RIGHT, TOP, Body, Moment
from .contact import (
    DEEPEST_CREEP,
    GRAZE,
    SLOWEST_IMPACT,
    SLOWEST_IMPACT_SHARE,
    STILL,
    TOUCHING,
    time_to_contact,
)

# When; the other ball or the wall; the ball; the other ball's event count; whether it only creeps.
# A plain tuple, because it sorts by time and is made millions of times.
Contact = tuple[Moment, int, int, int, bool]

_NEVER: Contact = ((inf, 0.0), LEFT, 0, 0, False)
_BURST = 3  # impacts in place
# The creeping tail of a collapse is stopped at once, but after any real impacts still to come.
_PAUSE_AFTER_BURST = 1e-4  # s


class Forecast:
    """Each ball's next contact. It depends on past events only, never on when it is asked for."""

    def __init__(self, bodies: list[Body], start: Moment) -> None:
        self._bodies = bodies
        self._contacts = [_NEVER] * len(bodies)
        for ball in range(len(bodies)):
            self.renew(ball, start)

    def earliest(self, now: Moment) -> Contact:
        while True:
            contact = min(self._contacts)
            other = contact[1]
            if other < 0 or self._bodies[other].event_count == contact[3]:
                return contact
            self.renew(contact[2], now)

    def renew(self, ball: int, now: Moment) -> None:
        """This runs for every ball of every event, so its common cases make no calls."""
        body = self._bodies[ball]
        x, y = body.position if body.moment is now else body.position_at(now)
        vx, vy = body.velocity
        left, right, bottom, top = body.limits
        soonest, partner, count, creeping = inf, LEFT, 0, False

        if vx > 0.0:
            partner, gap, approach = RIGHT, right - x, vx
        else:
            gap, approach = x - left, -vx
        if gap <= TOUCHING:
            soonest, creeping = _touching_wall_delay(body, gap, approach)
        elif approach:
            soonest = gap / approach
        if vy:
            wall, gap, approach = (TOP, top - y, vy) if vy > 0.0 else (BOTTOM, y - bottom, -vy)
            if gap <= TOUCHING:
                delay, creeps = _touching_wall_delay(body, gap, approach)
            else:
                delay, creeps = gap / approach, False
            if delay < soonest:
                soonest, partner, creeping = delay, wall, creeps

        for other in self._bodies:
            if other is body:
                continue
            other_x, other_y = other.position if other.moment is now else other.position_at(now)
            other_vx, other_vy = other.velocity
            dx, dy, dvx, dvy = other_x - x, other_y - y, other_vx - vx, other_vy - vy
            if dx * dvx + dy * dvy < 0.0:
                delay, creeps = _pair_delay(body, other, dx, dy, dvx, dvy)
                if delay < soonest:
                    soonest, partner, count, creeping = (
                        delay,
                        other.index,
                        other.event_count,
                        creeps,
                    )

        if soonest == inf:
            self._contacts[ball] = _NEVER
            return
        # Knuth's two-sum: the rounded sum, and exactly what the rounding dropped.
        time, delay = now[0], now[1] + soonest
        total = time + delay
        added = total - time
        moment = (total, (time - (total - added)) + (delay - added))
        self._contacts[ball] = (moment, partner, ball, count, creeping)


def _touching_wall_delay(body: Body, gap: float, approach: float) -> tuple[float, bool]:
    """The time until a ball meets a wall that it all but touches, and whether it only creeps."""
    if approach > SLOWEST_IMPACT:
        # A gap left by rounding must not decide whether the wall or a ball comes first.
        return (gap / approach if gap > GRAZE else 0.0), False
    if approach <= STILL:
        return inf, False
    return _creep(max(0.0, gap + DEEPEST_CREEP) / approach, body.impacts_in_place >= _BURST)


def _pair_delay(a: Body, b: Body, dx: float, dy: float, vx: float, vy: float) -> tuple[float, bool]:
    """The time until two approaching balls meet, and whether they only creep."""
    reach = a.radius + b.radius
    distance = hypot(dx, dy)
    if distance - reach > TOUCHING:
        return time_to_contact(dx, dy, vx, vy, reach), False

    in_burst = a.impacts_in_place >= _BURST or b.impacts_in_place >= _BURST
    approach = -(dx * vx + dy * vy) / distance
    (ax, ay), (bx, by) = a.velocity, b.velocity
    speeds = hypot(ax, ay) + hypot(bx, by)
    if approach > SLOWEST_IMPACT and approach > SLOWEST_IMPACT_SHARE * speeds:
        # A burst's late impacts are all grazes. Missing them would cut it short of its limit.
        if in_burst and distance - reach <= GRAZE:
            return 0.0, False
        return time_to_contact(dx, dy, vx, vy, reach), False

    rounding = 1e-15 * (abs(dx) * (abs(ax) + abs(bx)) + abs(dy) * (abs(ay) + abs(by))) / distance
    if approach <= STILL + rounding:
        return inf, False  # no velocities that floats can hold would approach less
    return _creep(time_to_contact(dx, dy, vx, vy, min(distance, reach - DEEPEST_CREEP)), in_burst)


def _creep(delay: float, in_burst: bool) -> tuple[float, bool]:
    return (min(delay, _PAUSE_AFTER_BURST) if in_burst and delay < inf else delay), True
