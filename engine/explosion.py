"""Energy released between two touching balls: its legal values, and its law."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, sqrt

from .errors import InputError
from .events import Vector
from .values import MAX_TIME, components, finite_number, part_of, quote
from .wording import Label, coded

MAX_EXPLOSIONS = 1000
MAX_ENERGY = 1e6  # J
MAX_KICK = 20_000.0  # m/s: enough for the most energy on 0.01 kg


@dataclass(frozen=True)
class Explosion:
    """At time `t`, `energy` in J pushes two `balls` apart. They are row numbers, from 0.

    If the two are not touching then, nothing happens, and the run lists it as missed.

    >>> from collision_lab.engine import Ball, Scenario, Timeline
    >>> pair = Scenario([Ball(1, (-0.3, 0)), Ball(1, (0.3, 0))], explosions=[Explosion(1, 4)])
    >>> Timeline(pair).at(1).velocities.tolist()
    [[-2.0, 0.0], [2.0, 0.0]]
    """

    t: float
    energy: float
    balls: tuple[int, int] = (0, 1)


def valid_explosion(explosion: object, name: Label, masses: Sequence[float]) -> Explosion:
    if not isinstance(explosion, Explosion):
        raise InputError(coded("not_an_explosion", name=name, text=quote(explosion)))
    t = finite_number(explosion.t, part_of(name, coded("time")))
    if not 0 <= t <= MAX_TIME:
        raise InputError(coded("explosion_time_out_of_range", name=name))
    energy = finite_number(explosion.energy, part_of(name, coded("energy")))
    if not 0 < energy <= MAX_ENERGY:
        raise InputError(coded("explosion_energy_out_of_range", name=name))
    rows = [
        finite_number(ball, part_of(name, coded("ball"))) for ball in components(explosion.balls)
    ]
    if len(rows) != 2 or rows[0] == rows[1]:
        raise InputError(coded("explosion_needs_two_balls", name=name))
    for row in rows:
        if not (row.is_integer() and 0 <= row < len(masses)):
            raise InputError(coded("explosion_ball_missing", name=name, number=row + 1))
    first, second = map(int, rows)
    lighter = min(first, second, key=masses.__getitem__)
    if 2 * energy > masses[lighter] * MAX_KICK**2:
        raise InputError(coded("explosion_too_strong", name=name, energy=energy, ball=lighter + 1))
    return Explosion(t, energy, (first, second))


def explode(
    m1: float, m2: float, v1: Vector, v2: Vector, normal: Vector, energy: float
) -> tuple[Vector, Vector, float]:
    """Both velocities and the impulse, once `energy` has parted the balls along `normal`.

    >>> explode(1, 3, (0, 0), (0, 0), (1, 0), energy=6)
    ((-3.0, 0.0), (1.0, 0.0), 3.0)
    """
    (nx, ny), light = normal, min(m1, m2)
    ratio = light / max(m1, m2)
    from_rest = sqrt(2 * energy * (1 + ratio) / light)
    before = (v2[0] - v1[0]) * nx + (v2[1] - v1[1]) * ny
    after = hypot(before, from_rest)
    # Equal to `after - before`, which loses its digits when the balls already part quickly.
    gain = from_rest * (from_rest / (after + before)) if before > 0 else after - before
    kick = gain / (1 + ratio)  # the lighter ball's
    kick1, kick2 = (kick, kick * ratio) if m1 <= m2 else (kick * ratio, kick)
    return (
        (v1[0] - kick1 * nx + 0.0, v1[1] - kick1 * ny + 0.0),
        (v2[0] + kick2 * nx + 0.0, v2[1] + kick2 * ny + 0.0),
        kick * light,
    )
