"""Moments and walls, as all the contact laws have them."""

from math import inf

from .events import Vector
from .kernel.balls import BOTTOM, LEFT, RIGHT, TOP
from .scenario import Arena

# A time as a float and that float's rounding error. One float alone resolves only 5e-10 s after
# a month, which is 2e-8 m at 50 m/s, and a squeezed ball can make a thousand impacts in that time.
Moment = tuple[float, float]

INWARD: dict[int, Vector] = {
    LEFT: (1.0, 0.0),
    RIGHT: (-1.0, 0.0),
    BOTTOM: (0.0, 1.0),
    TOP: (0.0, -1.0),
}

Sides = tuple[float, float, float, float]  # left, right, bottom and top, so indexed by wall


def later(moment: Moment, delay: float) -> Moment:
    # Knuth's two-sum: the rounded sum, and exactly what the rounding dropped.
    time, delay = moment[0], moment[1] + delay
    total = time + delay
    added = total - time
    return total, (time - (total - added)) + (delay - added)


def since(earlier: Moment, moment: Moment) -> float:
    return (moment[0] - earlier[0]) + (moment[1] - earlier[1])


def walls_of(arena: Arena) -> Sides:
    """An open side's wall is infinitely far away."""
    x, y = arena.width / 2, arena.height / 2
    return (
        -x if arena.has_wall("left") else -inf,
        x if arena.has_wall("right") else inf,
        -y if arena.has_wall("bottom") else -inf,
        y if arena.has_wall("top") else inf,
    )
