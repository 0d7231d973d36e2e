"""One oblique impact on paper: any masses, any velocities, any unit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from .errors import InputError
from .events import Vector
from .impact import collide
from .values import (
    ball_called,
    components,
    finite_number,
    finite_vector,
    part_of,
    positive_mass,
    valid_restitution,
)
from .wording import coded

MODEL = coded("model")

_BALL_1, _BALL_2 = ball_called(1), ball_called(2)
_V1, _V2 = part_of(_BALL_1, coded("velocity")), part_of(_BALL_2, coded("velocity"))


@dataclass(frozen=True, kw_only=True)
class Impact:
    """A solved impact, in the units it was given in.

    `normal` is the unit vector from ball 1 to ball 2, and `v1_prime` and `v2_prime` are the
    velocities afterward. Ball 2 gets `impulse` along the normal, and ball 1 the opposite. If the
    balls are not `approaching` along it, there is no impact, and nothing changes.

    >>> impact = solve_impact(m1=2, m2=1, v1=3, v2=0, e=0)
    >>> impact.v2_prime, impact.impulse, impact.kinetic_energy_lost
    ((2.0, 0.0), 2.0, 3.0)
    """

    m1: float
    m2: float
    v1: Vector
    v2: Vector
    e: float
    normal: Vector
    approaching: bool
    v1_prime: Vector
    v2_prime: Vector
    impulse: float
    kinetic_energy_lost: float

    @property
    def tangent(self) -> Vector:
        """The normal, turned 90° counterclockwise."""
        return -self.normal[1] + 0.0, self.normal[0]

    def split(self, velocity: Vector) -> Vector:
        """A velocity's components along the normal and along the tangent."""
        (vx, vy), (nx, ny) = velocity, self.normal
        return vx * nx + vy * ny, vy * nx - vx * ny


def solve_impact(
    m1: float,
    m2: float,
    v1: Sequence[float] | float,
    v2: Sequence[float] | float,
    e: float,
    *,
    angle_deg: float | None = None,
    normal: Sequence[float] | None = None,
) -> Impact:
    """Solve one impact, or raise `InputError`.

    The line of centers runs from ball 1 to ball 2. Give it as `angle_deg`, counterclockwise from
    +x, or as a `normal` of any length. One number for each velocity means head-on along x.

    >>> impact = solve_impact(m1=1, m2=1, v1=(2, 1), v2=(-1, 0), e=1, angle_deg=0)
    >>> impact.v1_prime, impact.v2_prime
    ((-1.0, 1.0), (2.0, 0.0))
    """
    m1, m2 = positive_mass(m1, _BALL_1), positive_mass(m2, _BALL_2)
    given1, given2 = components(v1), components(v2)
    v1, v2 = finite_vector(given1, _V1), finite_vector(given2, _V2)
    # A lone 0 is a ball at rest, whichever way the other is given.
    sizes = {len(given) for given, v in ((given1, v1), (given2, v2)) if given[1:] or any(v)}
    if len(sizes) > 1:
        raise InputError(coded("mixed_components"))
    e = valid_restitution(e)
    nx, ny = _line_of_centers(angle_deg, normal, head_on=2 not in sizes)

    along_x, along_y = (v1[0] - v2[0]) * nx, (v1[1] - v2[1]) * ny
    # Sliding past at exactly 90° to n is no approach, however the sine and cosine round.
    approaching = along_x + along_y > 4e-16 * abs(along_x) + 4e-16 * abs(along_y)
    after1, after2, impulse, lost = (
        collide(m1, m2, v1, v2, nx, ny, e) if approaching else (v1, v2, 0.0, 0.0)
    )
    if not all(map(math.isfinite, (along_x, along_y, *after1, *after2, impulse, lost))):
        raise InputError(coded("overflow"))
    return Impact(
        m1=m1,
        m2=m2,
        v1=v1,
        v2=v2,
        e=e,
        normal=(nx, ny),
        approaching=approaching,
        v1_prime=after1,
        v2_prime=after2,
        impulse=impulse,
        kinetic_energy_lost=lost,
    )


def _line_of_centers(angle_deg: object, normal: object, head_on: bool) -> Vector:
    from_angle = (
        None if angle_deg is None else unit_vector(finite_number(angle_deg, coded("impact_angle")))
    )
    if normal is None:
        if from_angle is None and not head_on:
            raise InputError(coded("needs_direction"))
        return from_angle or (1.0, 0.0)

    parts = components(normal)
    if len(parts) != 2:
        raise InputError(coded("not_a_pair", label=coded("normal"), count=len(parts)))
    x, y = finite_vector(parts, coded("normal"))
    largest = max(abs(x), abs(y))
    if largest == 0:
        raise InputError(coded("normal_is_zero"))
    length = math.hypot(x / largest, y / largest)
    nx, ny = x / largest / length, y / largest / length
    if from_angle is None:
        return nx, ny

    ax, ay = from_angle
    apart = abs(math.degrees(math.atan2(ax * ny - ay * nx, ax * nx + ay * ny)))
    if apart > 0.1 + 1e-9:
        raise InputError(coded("angle_and_normal_differ", angle=apart))
    # A length of nearly 1 betrays a rounded unit vector, such as (0.866, 0.5) for 30°.
    return from_angle if 1e-12 < abs(length * largest - 1) < 0.01 else (nx, ny)


def unit_vector(angle_deg: float) -> Vector:
    """(cos θ, sin θ), exact at every multiple of 90°."""
    within_turn = math.fmod(angle_deg, 360)
    quarters = round(within_turn / 90)
    rest = math.radians(within_turn - 90 * quarters)
    x, y = math.cos(rest), math.sin(rest)
    for _ in range(quarters % 4):
        x, y = -y, x
    return x + 0.0, y + 0.0
