"""The record of one instant at which velocities changed."""

from typing import Literal, NamedTuple

Vector = tuple[float, float]
ZERO: Vector = (0.0, 0.0)


class Event(NamedTuple):
    """One impact: its time `t`, its `kind`, and what it did.

    `balls` are row numbers, from 0. `before` and `after` are those balls' velocities, and
    `positions` their centers. For an explosion, `kinetic_energy_lost` is minus the energy released.

    The last of the balls gets `impulse` along the unit vector `normal`, from the first ball or
    from a wall. Both are None for a simultaneous impact and for a settle. `e` is the restitution
    that applied, and None for an explosion. `wall_impulse` is what walls gave to the balls.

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


def clock_reading(exact: float) -> float:
    """An event's reported time. One due at 1.26 s is not put off to 1.2600000000000002 s."""
    rounded = round(exact * 1e12) / 1e12 if exact < 100.0 else float(f"{exact:.13e}")
    return rounded if rounded < exact else exact
