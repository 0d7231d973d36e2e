"""The record of one impact, and of what the other contact laws have going on between two."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Vector = tuple[float, float]
Floats = NDArray[np.float64]
ZERO: Vector = (0.0, 0.0)


class Event(NamedTuple):
    """One impact: its time `t`, its `kind`, and what it did.

    `balls` are row numbers, from 0. `before` and `after` are those balls' velocities, and
    `positions` their centers. For an explosion, `kinetic_energy_lost` is minus the energy released.

    The last of the balls gets `impulse` along the unit vector `normal`, from the first ball or
    from a wall. Both are None for a simultaneous impact and for a settle. `e` is the restitution
    that applied, and None for an explosion. `wall_impulse` is what walls gave to the balls.

    A soft contact is one event, which appears when it ends. Its `t` and `positions` are those of
    the first touch. It has a `duration`, a `peak_force`, and `forces` as pairs of the time since
    `t` and the force. `still_pressed` are those of its balls that another bumper goes on pushing.
    Balls that are stuck together are all listed. `spin` is their angular velocity before and after.

    >>> from collision_lab.engine import Ball, Scenario, Simulation
    >>> (event,) = Simulation(Scenario([Ball(1, (0, 0), (1, 0))])).advance_to(5)
    >>> event.t, event.kind, event.balls, event.after
    (4.7, 'wall', (0,), ((-1.0, 0.0),))
    >>> event.positions, event.normal, event.impulse, event.e
    (((4.7, 0.0),), (-1.0, 0.0), 2.0, 1.0)
    """

    t: float
    kind: Literal["collision", "wall", "settle", "explosion"]
    balls: tuple[int, ...]
    before: tuple[Vector, ...]
    after: tuple[Vector, ...]
    kinetic_energy_lost: float
    positions: tuple[Vector, ...] = ()
    normal: Vector | None = None
    impulse: float | None = None
    e: float | None = None
    wall_impulse: Vector = ZERO
    duration: float = 0.0
    peak_force: float | None = None
    forces: tuple[Vector, ...] = ()
    still_pressed: tuple[int, ...] = ()
    spin: tuple[float, float] = (0.0, 0.0)


class Joined(NamedTuple):
    """Balls that have stuck together, from left to right on the track. Only a pair on the plane
    turns: counterclockwise, in radians, and about its center of mass.

    >>> from collision_lab.engine import Ball, Scenario, Simulation
    >>> balls = [Ball(1, (-3, 0), (2, 0)), Ball(1, (0, 0.36))]
    >>> simulation = Simulation(Scenario(balls, contact="stick"))
    >>> _ = simulation.advance_to(2)
    >>> round(simulation.joined[0].angular_momentum, 9)
    0.36
    """

    balls: tuple[int, ...]
    angle: float = 0.0  # since they met, from 0 to 2π
    angular_velocity: float = 0.0
    angular_momentum: float = 0.0
    spin_energy: float = 0.0  # ½·I·ω², which is all their kinetic energy but the center of mass's


class SoftContact(NamedTuple):
    """A bumper that is pushing. `t`, `balls`, `normal` and `forces` are as in its event.

    >>> from collision_lab.engine import Ball, Scenario, Simulation
    >>> simulation = Simulation(Scenario([Ball(1, 3.7, 1)], mode="1d", contact="soft"))
    >>> _ = simulation.advance_to(1.1)
    >>> [(contact.normal, round(contact.force, 2)) for contact in simulation.contacts]
    [((-1.0, 0.0), 8.41)]
    """

    t: float
    balls: tuple[int, ...]
    normal: Vector
    depth: float  # the overlap, in m
    force: float
    forces: tuple[Vector, ...]
    lone_duration: float  # that it would have if no other bumper took part


def clock_reading(exact: float) -> float:
    """An event's reported time. One due at 1.26 s is not put off to 1.2600000000000002 s."""
    rounded = round(exact * 1e12) / 1e12 if exact < 100.0 else float(f"{exact:.13e}")
    return rounded if rounded < exact else exact
