"""How long until a ball meets a wall or another ball, by the rules for touching and creeping."""

from math import hypot, inf

from .body import BOTTOM, LEFT, RIGHT, TOP, Body
from .contact import (
    DEEPEST_CREEP,
    GRAZE,
    SLOWEST_IMPACT,
    SLOWEST_IMPACT_SHARE,
    STILL,
    TOUCHING,
    time_to_contact,
)

Delay = tuple[float, bool]  # the time until the contact, and whether it only creeps

_BURST = 3  # impacts in place
# The creeping tail of a collapse is stopped at once, but after any real impacts still to come.
_PAUSE_AFTER_BURST = 1e-4  # s


def wall_delay(body: Body) -> tuple[float, int, bool]:
    """The first wall that it meets after its last event: when, which, and whether it only creeps.

    The time is noted in the body.
    """
    left, right, bottom, top = body.limits
    vx, vy = body.vx, body.vy
    if vx > 0.0:
        wall, gap, approach = RIGHT, right - body.x, vx
    else:
        wall, gap, approach = LEFT, body.x - left, -vx
    if gap <= TOUCHING:
        soonest, creeping = _touching_wall_delay(body, gap, approach)
    else:
        soonest, creeping = gap / approach if approach else inf, False
    if vy:
        side, gap, approach = (
            (TOP, top - body.y, vy) if vy > 0.0 else (BOTTOM, body.y - bottom, -vy)
        )
        if gap <= TOUCHING:
            delay, creeps = _touching_wall_delay(body, gap, approach)
        else:
            delay, creeps = gap / approach, False
        if delay < soonest:
            soonest, wall, creeping = delay, side, creeps
    body.wall_due = body.time + soonest
    return soonest, wall, creeping


def _touching_wall_delay(body: Body, gap: float, approach: float) -> Delay:
    if approach > SLOWEST_IMPACT:
        # A gap left by rounding must not decide whether the wall or a ball comes first.
        return (gap / approach if gap > GRAZE else 0.0), False
    if approach <= STILL:
        return inf, False
    return _creep(max(0.0, gap + DEEPEST_CREEP) / approach, body.impacts_in_place >= _BURST)


def touching_pair_delay(a: Body, b: Body, dx: float, dy: float) -> Delay:
    """For balls that approach. d runs from a's center to b's."""
    vx, vy = b.vx - a.vx, b.vy - a.vy
    reach, distance = a.radius + b.radius, hypot(dx, dy)
    in_burst = a.impacts_in_place >= _BURST or b.impacts_in_place >= _BURST
    approach = -(dx * vx + dy * vy) / distance
    speeds = hypot(a.vx, a.vy) + hypot(b.vx, b.vy)
    if approach > SLOWEST_IMPACT and approach > SLOWEST_IMPACT_SHARE * speeds:
        # A burst's late impacts are all grazes. Missing them would cut it short of its limit.
        if in_burst and distance - reach <= GRAZE:
            return 0.0, False
        return time_to_contact(dx, dy, vx, vy, reach), False

    sizes = abs(dx) * (abs(a.vx) + abs(b.vx)) + abs(dy) * (abs(a.vy) + abs(b.vy))
    if approach <= STILL + 1e-15 * sizes / distance:
        return inf, False  # no velocities that floats can hold would approach less
    return _creep(time_to_contact(dx, dy, vx, vy, min(distance, reach - DEEPEST_CREEP)), in_burst)


def _creep(delay: float, in_burst: bool) -> Delay:
    return (min(delay, _PAUSE_AFTER_BURST) if in_burst and delay < inf else delay), True
