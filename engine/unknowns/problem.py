"""A problem's values, each under a key, and in units that fit each other.

With masses in M and velocities in V, an impulse is in M·V, an energy in M·V², a time in seconds
and a force in M·V/s. Angles are in degrees, counterclockwise from +x.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..events import Vector

Key = str

MASSES = M1, M2 = "m1", "m2"
VELOCITIES = V1, V2, V1_PRIME, V2_PRIME = "v1", "v2", "v1_prime", "v2_prime"
PARTS = X, Y, SPEED, DIRECTION = "x", "y", "speed", "direction"
E, ANGLE, LOST = "e", "impact_angle_deg", "kinetic_energy_lost"
IMPULSE, FORCE, TIME = "impulse", "force", "contact_time"
MASS_RATIO = "mass_ratio"  # m₁ ÷ m₂, which can be found but not given


def part(velocity: str, name: str) -> Key:
    """A velocity has no key of its own, since one part of it can be known without the others."""
    return f"{velocity}.{name}"


def velocity_in(values: Mapping[Key, float], velocity: str) -> Vector | None:
    x, y = values.get(part(velocity, X)), values.get(part(velocity, Y))
    return None if x is None or y is None else (x, y)


class Given(NamedTuple):
    value: float
    rounding: float = 0.0  # half a unit in the last place that was typed


@dataclass(frozen=True)
class Problem:
    """What is left out is unknown. A velocity is given by x and y, or by speed and direction, or
    by one of those four; on the track, by x alone. A wall has no `m2`, `v2` or `v2_prime`."""

    givens: Mapping[Key, Given]
    on_track: bool = False
    sticks: bool = False
    has_wall: bool = False
    normal: Vector | None = None  # the angle as a unit vector, where it was given as one
    only_checks: bool = False  # so that it is no fault if nothing new follows, as in an answer key
