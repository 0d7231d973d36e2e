"""The impact law and the wall law. The solver and the arena both get their answers here."""

from .compiling import Bounced, Collided, Flag, cfunc
from .events import Vector


@cfunc
def collide(
    m1: float, m2: float, v1: Vector, v2: Vector, nx: float, ny: float, e: float
) -> Collided:
    """Both velocities after an impact along the unit vector n, the impulse, and the energy lost.

    The balls must be approaching.

    >>> collide(1, 1, (2, 1), (-1, 0), 1, 0, e=1)
    ((-1.0, 1.0), (2.0, 0.0), 3.0, 0.0)
    """
    # Working from the heavier ball keeps the mass ratio within 0 to 1: nothing overflows.
    first_is_heavier: Flag = m1 >= m2
    heavy_x, heavy_y = v1 if first_is_heavier else v2
    light_x, light_y = v2 if first_is_heavier else v1
    light_mass = min(m1, m2)
    ratio = light_mass / max(m1, m2)
    if not first_is_heavier:
        nx, ny = -nx, -ny

    approach = (heavy_x - light_x) * nx + (heavy_y - light_y) * ny
    stopping = approach / (1.0 + ratio)  # the light ball's change in speed if e were 0
    slowing = (1.0 + e) * stopping * ratio
    heavy_after: Vector = (heavy_x - slowing * nx + 0.0, heavy_y - slowing * ny + 0.0)

    # The light ball follows from the definition of e, not from a second rounded mass fraction.
    # Energy then does not drift over millions of impacts, and e = 0 gives one shared velocity.
    normal = heavy_x * nx + heavy_y * ny - slowing + e * approach
    tangent = light_y * nx - light_x * ny
    light_after: Vector = (normal * nx - tangent * ny + 0.0, normal * ny + tangent * nx + 0.0)

    impulse = (1.0 + e) * stopping * light_mass
    lost = 0.5 * (1.0 - e) * impulse * approach
    if first_is_heavier:
        return heavy_after, light_after, impulse, lost
    return light_after, heavy_after, impulse, lost


@cfunc
def bounce(mass: float, velocity: Vector, normal: Vector, e: float) -> Bounced:
    """The velocity after a wall pushes along x or y, the impulse as a size and as a vector, and
    the energy lost.

    >>> bounce(2, (3.0, 1.0), normal=(-1, 0), e=0.5)
    ((-1.5, 1.0), 9.0, (-9.0, 0.0), 6.75)
    """
    vx, vy = velocity
    toward = vx if normal[0] else vy
    push, back = -(1.0 + e) * mass * toward, 0.0 - e * toward
    lost = 0.5 * (1.0 - e) * abs(push * toward)
    if normal[0]:
        return (back, vy), abs(push), (push, 0.0), lost
    return (vx, back), abs(push), (0.0, push), lost


def kinetic_energy(mass: float, velocity: Vector) -> float:
    # Mass first: the lightest balls can reach speeds whose squares overflow.
    vx, vy = velocity
    return (mass * vx * vx + mass * vy * vy) / 2


def spin_energy(mass: float, radius: float, angular_velocity: float) -> float:
    """Of a uniform disc that turns about its own center."""
    return mass * (radius * angular_velocity) ** 2 / 4
