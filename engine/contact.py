"""The swept circle test, and the tolerances that decide what counts as a contact."""

from math import inf, sqrt

from .compiling import cfunc

TOUCHING = 1e-9  # m: a gap or an overlap this small is touching
GRAZE = 1e-12  # m: a pass that cuts less deep is a miss
SLOWEST_IMPACT = 1e-12  # m/s: touching balls that approach more slowly are creeping
SLOWEST_IMPACT_SHARE = 1e-14  # the same limit, as a share of the two speeds
DEEPEST_CREEP = 1e-10  # m: creeping is stopped at this depth
STILL = 1e-30  # m/s: too slow to move 1e-12 m in the longest run

_RESCALE = 2.0**600  # A power of two changes no digit.


@cfunc
def length(x: float, y: float) -> float:
    """`hypot` differs between Python and C in the last bit, and a square root does not."""
    square = x * x + y * y
    if 1e-280 < square < 1e280:
        return sqrt(square)
    scale = _RESCALE if square < 1.0 else 1.0 / _RESCALE
    return sqrt((x * scale) * (x * scale) + (y * scale) * (y * scale)) / scale


@cfunc
def time_to_contact(dx: float, dy: float, vx: float, vy: float, reach: float) -> float:
    """When two approaching circles come within `reach` of each other; infinity for a miss.

    d and v are the second circle's position and velocity relative to the first.

    >>> time_to_contact(6, 0, -3, 0, reach=1.5)
    1.5
    """
    # Lengths along the path, rather than the usual quadratic, so that no speed is squared.
    speed = length(vx, vy)
    ux, uy = vx / speed, vy / speed
    closest = abs(dx * uy - dy * ux)
    if reach - closest < GRAZE:
        return inf
    distance = length(dx, dy)
    if distance <= reach:
        return 0.0  # skipping a contact that rounding put in the past would let the balls tunnel
    half_chord = sqrt((reach - closest) * (reach + closest))
    to_closest = -(dx * ux + dy * uy)
    # Equal to `to_closest - half_chord`, which loses its digits when the gap is small.
    return (distance - reach) * ((distance + reach) / (to_closest + half_chord)) / speed
