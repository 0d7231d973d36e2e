"""Momenta to lay tip to tail: those of a collision's balls, or else those of the present."""

from collections.abc import Mapping
from math import fsum, hypot
from typing import NamedTuple

from collision_lab.engine import Scenario
from collision_lab.engine.events import Vector

from .figures import clean
from .frames import Frame
from .history import Collision


class Momenta(NamedTuple):
    name: str
    of_ball: dict[int, Vector]
    total: Vector


def around(collision: Collision, scenario: Scenario, frame: Frame) -> list[Momenta]:
    scales = {ball: collision.speed_scale(ball) for ball in collision.balls}
    return [
        momenta_of("Before", collision.before, scenario, frame, scales),
        momenta_of("After", collision.after, scenario, frame, scales),
    ]


def momenta_of(
    name: str,
    velocities: Mapping[int, Vector],
    scenario: Scenario,
    frame: Frame,
    speed_scales: Mapping[int, float] | None = None,
) -> Momenta:
    of_ball, scale = {}, 0.0
    for ball, velocity in sorted(velocities.items()):
        mass = scenario.balls[ball].mass
        speed = speed_scales[ball] if speed_scales else hypot(*velocity)
        vx, vy = clean(frame.velocity_of(velocity), speed)
        of_ball[ball] = mass * vx, mass * vy
        scale += mass * speed
    x, y = (fsum(momentum[axis] for momentum in of_ball.values()) for axis in (0, 1))
    return Momenta(name, of_ball, clean((x, y), scale))
