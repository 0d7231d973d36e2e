"""Short challenges. Each is judged by what the engine makes of the first collision."""

from collections.abc import Callable
from math import dist, hypot
from typing import NamedTuple

from collision_lab.engine import Ball, Scenario
from collision_lab.engine.events import Vector

from ...readings.history import Collision
from ...readings.working import angle_between
from ...text.messages import Message, Words, message

_CLOSE_ENOUGH = 0.02  # of the speed at which the balls approached
_RIGHT_ANGLE_WITHIN = 2  # degrees
_NO_BOUNCE = message("Take away all the bounciness.")
_ORANGE_AT_REST = message("Let the orange ball wait, and send the blue one at it.")
_BALANCED = message("Try two equal balls, coming at each other just as fast.")
_OFF_CENTER = message("Try a hit off center.")


class Hit(NamedTuple):
    """The blue and the orange ball's velocities."""

    blue: Vector
    orange: Vector
    blue_after: Vector
    orange_after: Vector

    def is_slight(self, speed: float) -> bool:
        return speed <= _CLOSE_ENOUGH * dist(self.blue, self.orange)

    def is_still(self, velocity: Vector) -> bool:
        return self.is_slight(hypot(*velocity))


class Challenge(NamedTuple):
    name: Message
    goal: Message
    hint: Callable[[Scenario], Words]  # says what is still wrong with a try
    start: Scenario
    test: Callable[[Hit], bool]

    def is_met_by(self, collision: Collision) -> bool:
        return self.test(_hit_in(collision))

    def hint_after(self, collision: Collision, tried: Scenario) -> Words:
        hit, hint = _hit_in(collision), self.hint(tried)
        if (
            self.start.mode == "1d"
            or hit.is_still(hit.blue_after)
            or hit.is_still(hit.orange_after)
        ):
            return hint
        angle = round(angle_between(hit.blue_after, hit.orange_after))
        return message("They parted at {angle}°. {hint}", angle=angle, hint=hint)


def _hit_in(collision: Collision) -> Hit:
    return Hit(collision.before[0], collision.before[1], collision.after[0], collision.after[1])


def _on_track(masses: Vector, velocities: Vector, e: float) -> Scenario:
    balls = [Ball(m, (x, 0), (v, 0)) for m, x, v in zip(masses, (-3, 0.5), velocities, strict=True)]
    return Scenario(balls, e, "1d")


def _stops_dead(hit: Hit) -> bool:
    return hit.is_still(hit.blue_after) and not hit.is_still(hit.blue)


def _bounces_back(hit: Hit) -> bool:
    is_moving = not (hit.is_still(hit.blue) or hit.is_still(hit.blue_after))
    return is_moving and hit.blue[0] * hit.blue_after[0] < 0


def _sticks(hit: Hit) -> bool:
    return hit.is_slight(dist(hit.blue_after, hit.orange_after))


def _stops_both(hit: Hit) -> bool:
    return hit.is_still(hit.blue_after) and hit.is_still(hit.orange_after)


def _speeds_up(hit: Hit) -> bool:
    return hypot(*hit.orange_after) > 1.02 * max(hypot(*hit.blue), hypot(*hit.orange))


def _parts_square(hit: Hit) -> bool:
    is_moving = not (hit.is_still(hit.blue_after) or hit.is_still(hit.orange_after))
    angle = angle_between(hit.blue_after, hit.orange_after)
    return is_moving and abs(angle - 90) <= _RIGHT_ANGLE_WITHIN


def _with_bounce(tried: Scenario) -> Words:
    return message("Turn the bounciness all the way up.") if tried.restitution < 1 else ""


def _fair_hit(tried: Scenario) -> Words:
    is_equal = tried.balls[0].mass == tried.balls[1].mass
    return _with_bounce(tried) if is_equal else message("What if both balls had the same mass?")


def _outweighing(tried: Scenario, ball: int) -> Words:
    if tried.balls[ball].mass >= 2 * tried.balls[1 - ball].mass:
        return ""
    return (
        message("Make the blue ball much heavier than the orange one."),
        message("Make the orange ball much heavier than the blue one."),
    )[ball]


CHALLENGES = (
    Challenge(
        message("Stop dead"),
        message("Make the blue ball stop dead."),
        lambda tried: _fair_hit(tried) or _ORANGE_AT_REST,
        _on_track((5, 1), (2, 0), e=1),
        _stops_dead,
    ),
    Challenge(
        message("Bounce back"),
        message("Make the blue ball bounce back."),
        lambda tried: _with_bounce(tried) or _outweighing(tried, 1) or _ORANGE_AT_REST,
        _on_track((2, 1), (2, 0), e=1),
        _bounces_back,
    ),
    Challenge(
        message("Stick together"),
        message("Make the balls stick together."),
        lambda _: _NO_BOUNCE,
        _on_track((1, 2), (3, 0), e=0.8),
        _sticks,
    ),
    Challenge(
        message("Speed it up"),
        message("Send the orange ball off faster than the blue one came."),
        lambda tried: _with_bounce(tried) or _outweighing(tried, 0) or _ORANGE_AT_REST,
        _on_track((1, 3), (2, 0), e=1),
        _speeds_up,
    ),
    Challenge(
        message("Stop both"),
        message("Make both balls stop when they hit."),
        lambda tried: _NO_BOUNCE if tried.restitution else _BALANCED,
        _on_track((1, 1), (2, -1), e=0.5),
        _stops_both,
    ),
    Challenge(
        message("Right angle"),
        message("Make the balls part at a right angle."),
        lambda tried: (
            _fair_hit(tried) or (_ORANGE_AT_REST if any(tried.balls[1].velocity) else _OFF_CENTER)
        ),
        Scenario([Ball(4, (-3, 0), (2, 0)), Ball(1, (0, 0.4))], 1, "2d"),
        _parts_square,
    ),
)
