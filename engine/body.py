"""A ball in flight, as it was at its last event. Only events write to it."""

from dataclasses import dataclass
from functools import cache
from math import inf

from .contact import TOUCHING
from .events import Vector
from .scenario import Arena, Scenario, in_mode

# A time as a float and that float's rounding error. One float alone resolves only 5e-10 s after
# a month, which is 2e-8 m at 50 m/s, and a squeezed ball can make a thousand impacts in that time.
Moment = tuple[float, float]

# Walls are numbered below zero, so that they sort before balls when contacts coincide.
LEFT, RIGHT, BOTTOM, TOP = -4, -3, -2, -1
INWARD: dict[int, Vector] = {
    LEFT: (1.0, 0.0),
    RIGHT: (-1.0, 0.0),
    BOTTOM: (0.0, 1.0),
    TOP: (0.0, -1.0),
}

Sides = tuple[float, float, float, float]  # left, right, bottom and top, so indexed by wall
Build = tuple[float, float, Sides]  # mass, radius, and how far the center can go


def later(moment: Moment, delay: float) -> Moment:
    # Knuth's two-sum: the rounded sum, and exactly what the rounding dropped.
    time, delay = moment[0], moment[1] + delay
    total = time + delay
    added = total - time
    return total, (time - (total - added)) + (delay - added)


def since(earlier: Moment, moment: Moment) -> float:
    return (moment[0] - earlier[0]) + (moment[1] - earlier[1])


class Body:
    """Its numbers are separate attributes, which the forecast's inner loop reads fastest."""

    __slots__ = (
        "anchor",
        "column",
        "impacts_in_place",
        "index",
        "last_impact",
        "limits",
        "mass",
        "radius",
        "row",
        "time",
        "time_error",
        "version",
        "vx",
        "vy",
        "wall_due",
        "x",
        "y",
    )

    # Its home, set when a grid takes it in.
    column: "Strip"
    row: "Strip"

    def __init__(self, index: int, build: Build, position: Vector, velocity: Vector) -> None:
        self.index = index
        self.mass, self.radius, self.limits = build
        self.x, self.y = self.anchor = position
        self.vx, self.vy = velocity
        self.time = self.time_error = 0.0
        self.version = 0  # counts its changes of path
        self.impacts_in_place = 0
        self.last_impact = -inf
        self.wall_due = inf

    @property
    def velocity(self) -> Vector:
        return self.vx, self.vy

    def position_at(self, moment: Moment) -> Vector:
        elapsed = (moment[0] - self.time) + (moment[1] - self.time_error)
        return self.x + self.vx * elapsed, self.y + self.vy * elapsed

    def arrive(self, time: float, error: float) -> None:
        """Move to an event. Contacts forecast from the old path are stale from now on."""
        elapsed = (time - self.time) + (error - self.time_error)
        self.x += self.vx * elapsed
        self.y += self.vy * elapsed
        self.time = time
        self.time_error = error
        self.version += 1

    def packed(self) -> tuple[float, ...]:
        """All that events change, apart from its home."""
        return (
            *(self.x, self.y, self.vx, self.vy, self.time, self.time_error),
            *(self.last_impact, self.wall_due, *self.anchor, self.version, self.impacts_in_place),
        )

    def unpack(self, numbers: list[float]) -> None:
        self.x, self.y, self.vx, self.vy, self.time, self.time_error = numbers[:6]
        self.last_impact, self.wall_due, x, y, version, impacts = numbers[6:]
        self.anchor, self.version, self.impacts_in_place = (x, y), int(version), int(impacts)

    def count_impact(self) -> int:
        """How many impacts in a row it has now had without moving."""
        anchor_x, anchor_y = self.anchor
        if abs(self.x - anchor_x) > TOUCHING or abs(self.y - anchor_y) > TOUCHING:
            self.anchor = self.x, self.y
            self.impacts_in_place = 0
        self.impacts_in_place += 1
        return self.impacts_in_place


@dataclass(slots=True)
class Strip:
    """A column or a row of the grid."""

    index: int
    low: float
    high: float
    clearance: float  # a ball of a smaller radius can touch neither wall alongside it


def walls_of(arena: Arena) -> Sides:
    """An open side's wall is infinitely far away."""
    x, y = arena.width / 2, arena.height / 2
    return (
        -x if arena.has_wall("left") else -inf,
        x if arena.has_wall("right") else inf,
        -y if arena.has_wall("bottom") else -inf,
        y if arena.has_wall("top") else inf,
    )


def bodies_of(scenario: Scenario) -> list[Body]:
    left, right, bottom, top = walls_of(scenario.arena)

    @cache  # like balls share these numbers, which keeps more of a crowd in the processor's cache
    def build(mass: float, radius: float) -> Build:
        return mass, radius, (left + radius, right - radius, bottom + radius, top - radius)

    return [
        Body(
            index,
            build(ball.mass, radius),
            in_mode(scenario, ball.position),
            in_mode(scenario, ball.velocity),
        )
        for index, (ball, radius) in enumerate(
            zip(scenario.balls, scenario.discs[:, 2].tolist(), strict=True)
        )
    ]
