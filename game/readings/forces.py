"""The force in soft contacts against time: those going on, or those of a collision."""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot, sqrt
from typing import NamedTuple

from collision_lab.engine import Event, Scenario, Simulation
from collision_lab.engine.events import SoftContact, Vector

from ..files.trial_file import Trial
from ..text.messages import Words, message
from .history import Collision, History


class Push(NamedTuple):
    """One contact. The last of its balls is pushed along `way`."""

    balls: tuple[int, ...]
    way: float
    start: float  # since the first touch of all
    forces: tuple[Vector, ...]  # against the time since `start`
    duration: float  # that is expected, while it goes on
    peak: float  # likewise
    impulse: float | None  # None while it goes on

    @property
    def average(self) -> float | None:
        return self.impulse / self.duration if self.impulse and self.duration else None


def pushes_of(collision: Collision) -> list[Push]:
    return [_ended(event, collision.t) for event in collision.contacts]


def push_of_trial(trial: Trial) -> Push:
    peak = max(force for _, force in trial.forces)
    return Push((), 1, 0, trial.forces, trial.duration, trial.peak_force or peak, trial.impulse)


def pushes_now(simulation: Simulation, history: History) -> list[Push]:
    """The contacts that will be listed as a collision, with those of it that have ended."""
    ended, contacts = history.unlisted, simulation.contacts
    sides = [*(event.balls for event in ended), *(contact.balls for contact in contacts)]
    colliding = {ball for balls in sides if balls[1:] for ball in balls}
    going_on = [c for c in contacts if history.lists_walls or c.balls[0] in colliding]
    if not going_on:
        return []
    first = min([*(event.t for event in ended), *(contact.t for contact in going_on)])
    pushes = [_ended(event, first) for event in ended]
    pushes += (_going_on(contact, first, simulation) for contact in going_on)
    return sorted(pushes, key=lambda push: push.start)


def push_name(balls: Sequence[int]) -> Words:
    if len(balls) == 1:
        return message("Wall on {ball}", ball=balls[0] + 1)
    return message("{other} on {ball}", other=balls[0] + 1, ball=balls[1] + 1)


def first_peak(scenario: Scenario) -> float:
    """The greatest force among neighbors that start toward each other, or else at a wall."""
    balls = sorted(scenario.balls, key=lambda ball: ball.position[0])
    peaks = [
        (a.velocity[0] - b.velocity[0]) * sqrt(_reduced([a.mass, b.mass]))
        for a, b in pairwise(balls)
    ]
    at_a_wall = max(abs(ball.velocity[0]) * sqrt(ball.mass) for ball in balls)
    return (max([0.0, *peaks]) or at_a_wall) * sqrt(scenario.effective_stiffness)


def _ended(event: Event, first: float) -> Push:
    assert event.normal is not None
    way, peak = event.normal[0], event.peak_force or 0.0
    return Push(
        event.balls, way, event.t - first, event.forces, event.duration, peak, event.impulse
    )


def _going_on(contact: SoftContact, first: float, simulation: Simulation) -> Push:
    """Its peak is foreseen from the speed that is left, so that the axes hold still."""
    scenario, way = simulation.scenario, contact.normal[0]
    *other, own = simulation.velocities[[*contact.balls], 0].tolist()
    mass = _reduced([scenario.balls[ball].mass for ball in contact.balls])
    to_come = max((sum(other) - own) * way, 0) * sqrt(mass) * sqrt(scenario.effective_stiffness)
    peak = max(hypot(contact.force, to_come), *(force for _, force in contact.forces))
    duration = max(contact.lone_duration, contact.forces[-1][0])
    return Push(contact.balls, way, contact.t - first, contact.forces, duration, peak, None)


def _reduced(masses: list[float]) -> float:
    light, *heavy = sorted(masses)
    return light / (1 + light / heavy[0]) if heavy else light
