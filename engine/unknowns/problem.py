"""A problem's values, each under a key, and in units that fit each other.

With masses in M and velocities in V, an impulse is in M·V, an energy in M·V², a time in seconds
and a force in M·V/s. Angles are in degrees, counterclockwise from +x.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..events import Vector
from ..solver import unit_vector

Key = str

MASSES = M1, M2 = "m1", "m2"
VELOCITIES = V1, V2, V1_PRIME, V2_PRIME = "v1", "v2", "v1_prime", "v2_prime"
PARTS = X, Y, SPEED, DIRECTION = "x", "y", "speed", "direction"
COSINE, SINE = "cos", "sin"  # of a direction, in equations
ALONG, ACROSS = "n", "t"  # the line of centers, in equations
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


_WHOLE = (*MASSES, E, LOST, IMPULSE, FORCE, TIME)
_PART_KEYS = {name: [part(name, each) for each in PARTS] for name in VELOCITIES}
# In the order in which they are listed. A velocity's name stands for the whole of it.
ORDER = (M1, M2, MASS_RATIO, *VELOCITIES, E, ANGLE, IMPULSE, FORCE, TIME, LOST)
KEYS = frozenset((*_WHOLE, ANGLE, MASS_RATIO)).union(*_PART_KEYS.values())


def in_order(keys: Iterable[Key]) -> list[Key]:
    return sorted(keys, key=lambda key: (ORDER.index(key.partition(".")[0]), key))


def is_angle(key: Key) -> bool:
    return key == ANGLE or key.endswith(DIRECTION)


def whole_values(values: Mapping[Key, float]) -> set[str]:
    """What would count as an answer: neither the angle, nor a lone part of a velocity."""
    whole = {key for key in _WHOLE if key in values}
    return whole | {name for name in VELOCITIES if velocity_in(values, name)}


def completed(problem: Problem, values: dict[Key, float]) -> dict[Key, float]:
    """It adds each velocity's other form, and the masses' ratio."""
    for name, (x, y, speed, direction) in _PART_KEYS.items():
        if values.get(speed) == 0 or (problem.has_wall and name in (V2, V2_PRIME)):
            values[x] = values[y] = 0.0
        elif problem.on_track and x in values:
            values[y] = 0.0
        elif speed in values and direction in values and not (x in values and y in values):
            values[x], values[y] = from_polar(values[speed], values[direction])
        if x in values and y in values:
            values.setdefault(speed, math.hypot(values[x], values[y]))
            if values[x] or values[y]:
                values.setdefault(direction, math.degrees(math.atan2(values[y], values[x])))
            else:
                values.pop(direction, None)
    if values.get(M1) and values.get(M2) and 0 < (ratio := values[M1] / values[M2]) < math.inf:
        values[MASS_RATIO] = ratio
    return values


def from_polar(speed: float, degrees: float) -> Vector:
    """Without the last digit's noise, so that 5 m/s at 60° has an x of 2.5."""
    x, y = (float(f"{speed * each:.15g}") + 0.0 for each in unit_vector(degrees))
    return x, y
