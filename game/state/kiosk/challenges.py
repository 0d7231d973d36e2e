"""Short challenges. Each is judged by what the engine makes of the first collision."""

from collections.abc import Callable
from math import dist, hypot
from typing import NamedTuple

from collision_lab.engine import Ball, Scenario
from collision_lab.engine.events import Vector
from collision_lab.engine.phrases import phrase

from ..readings.working import angle_between
from ..run.history import Collision

_CLOSE_ENOUGH = 0.02  # of the speed at which the balls approached
_RIGHT_ANGLE_WITHIN = 2  # degrees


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
    name: str
    goal: str
    hint: str
    start: Scenario
    test: Callable[[Hit], bool]

    def is_met_by(self, collision: Collision) -> bool:
        return self.test(_hit_in(collision))

    def hint_after(self, collision: Collision) -> str:
        hit = _hit_in(collision)
        if (
            self.start.mode == "1d"
            or hit.is_still(hit.blue_after)
            or hit.is_still(hit.orange_after)
        ):
            return self.hint
        angle = round(angle_between(hit.blue_after, hit.orange_after))
        return phrase("They parted at {angle}°. {hint}", angle=angle, hint=self.hint)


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


CHALLENGES = (
    Challenge(
        phrase("Stop dead"),
        phrase("Make the blue ball stop dead."),
        phrase("What if both balls had the same mass?"),
        _on_track((5, 1), (2, 0), e=1),
        _stops_dead,
    ),
    Challenge(
        phrase("Bounce back"),
        phrase("Make the blue ball bounce back."),
        phrase("Try a heavier orange ball."),
        _on_track((2, 1), (2, 0), e=1),
        _bounces_back,
    ),
    Challenge(
        phrase("Stick together"),
        phrase("Make the balls stick together."),
        phrase("Try much less bounciness."),
        _on_track((1, 2), (3, 0), e=0.8),
        _sticks,
    ),
    Challenge(
        phrase("Speed it up"),
        phrase("Send the orange ball off faster than the blue one came."),
        phrase("Try a heavy blue ball, and a light orange one."),
        _on_track((1, 3), (2, 0), e=1),
        _speeds_up,
    ),
    Challenge(
        phrase("Stop both"),
        phrase("Make both balls stop when they hit."),
        phrase("Take away the bounciness, and make mass times speed the same for both."),
        _on_track((1, 1), (2, -1), e=0.5),
        _stops_both,
    ),
    Challenge(
        phrase("Right angle"),
        phrase("Make the balls part at a right angle."),
        phrase("Try equal masses, full bounciness, and a hit off center."),
        Scenario([Ball(4, (-3, 0), (2, 0)), Ball(1, (0, 0.4))], 1, "2d"),
        _parts_square,
    ),
)
