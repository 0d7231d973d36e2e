"""Momenta to lay tip to tail: those of a collision's balls, or else those of the present."""

from collections.abc import Mapping
from math import fsum, hypot
from typing import NamedTuple

from collision_lab.engine import Scenario, Simulation
from collision_lab.engine.events import Vector

from ..text.figures import clean
from ..text.messages import Message, message
from .frames import Frame
from .history import Collision


class Momenta(NamedTuple):
    name: Message
    of_ball: dict[int, Vector]
    total: Vector


def around(collision: Collision, scenario: Scenario, frame: Frame) -> list[Momenta]:
    scale, (before, after) = collision.momentum_scale(scenario), collision.seen_from(frame)
    return [
        _momenta(message("Before"), before, scenario, scale),
        _momenta(message("After"), after, scenario, scale),
    ]


def now(simulation: Simulation, frame: Frame) -> Momenta:
    scenario, velocities = simulation.scenario, simulation.velocities.tolist()
    seen = {ball: clean(frame.velocity_of(v), hypot(*v)) for ball, v in enumerate(velocities)}
    scale = fsum(ball.mass * hypot(*v) for ball, v in zip(scenario.balls, velocities, strict=True))
    return _momenta(message("Now"), seen, scenario, scale)


def _momenta(
    name: Message, velocities: Mapping[int, Vector], scenario: Scenario, scale: float
) -> Momenta:
    of_ball = {
        ball: (scenario.balls[ball].mass * vx, scenario.balls[ball].mass * vy)
        for ball, (vx, vy) in velocities.items()
    }
    x, y = (fsum(momentum[axis] for momentum in of_ball.values()) for axis in (0, 1))
    return Momenta(name, of_ball, clean((x, y), scale))
