"""The record of one instant at which velocities changed."""

from typing import Literal, NamedTuple

Vector = tuple[float, float]


class Event(NamedTuple):
    """One impact. Read the fields by name, since more may be added.

    `balls` are row numbers, from 0. `before` and `after` are those balls' velocities.
    For an explosion, `kinetic_energy_lost` is minus the energy released.
    """

    t: float
    kind: Literal["collision", "wall", "settle", "explosion"]
    balls: tuple[int, ...]
    before: tuple[Vector, ...]
    after: tuple[Vector, ...]
    kinetic_energy_lost: float
