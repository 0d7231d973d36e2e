"""The record of one instant at which velocities changed."""

from typing import Literal, NamedTuple

Vector = tuple[float, float]


class Event(NamedTuple):
    """One impact: its time `t`, its `kind`, and what it did.

    `balls` are row numbers, from 0. `before` and `after` are those balls' velocities.
    For an explosion, `kinetic_energy_lost` is minus the energy released.

    >>> from collision_lab.engine import Ball, Scenario, Simulation
    >>> (event,) = Simulation(Scenario([Ball(1, (0, 0), (1, 0))])).advance_to(5)
    >>> event.t, event.kind, event.balls, event.after
    (4.7, 'wall', (0,), ((-1.0, 0.0),))
    """

    t: float
    kind: Literal["collision", "wall", "settle", "explosion"]
    balls: tuple[int, ...]
    before: tuple[Vector, ...]
    after: tuple[Vector, ...]
    kinetic_energy_lost: float
