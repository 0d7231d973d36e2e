"""A ball in flight, as it was at its last event. Only events write to it."""

from math import inf

from .contact import TOUCHING
from .events import Vector
from .scenario import Scenario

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


class Body:
    __slots__ = (
        "anchor",
        "event_count",
        "impacts_in_place",
        "index",
        "limits",
        "mass",
        "moment",
        "position",
        "radius",
        "velocity",
    )

    def __init__(self, scenario: Scenario, index: int) -> None:
        ball = scenario.balls[index]
        self.index = index
        self.mass = ball.mass
        self.radius = ball.effective_radius
        self.position = scenario.in_mode(ball.position)
        self.velocity = scenario.in_mode(ball.velocity)
        self.moment: Moment = (0.0, 0.0)
        self.event_count = 0
        self.anchor = self.position
        self.impacts_in_place = 0
        arena = scenario.arena
        x, y = arena.width / 2 - self.radius, arena.height / 2 - self.radius
        # How far the center can go, indexed by wall.
        self.limits = (
            -x if arena.has_wall("left") else -inf,
            x if arena.has_wall("right") else inf,
            -y if arena.has_wall("bottom") else -inf,
            y if arena.has_wall("top") else inf,
        )

    def position_at(self, moment: Moment) -> Vector:
        then = self.moment
        if moment is then:
            return self.position
        elapsed = (moment[0] - then[0]) + (moment[1] - then[1])
        (x, y), (vx, vy) = self.position, self.velocity
        return x + vx * elapsed, y + vy * elapsed

    def arrive(self, moment: Moment) -> Vector:
        """Move to an event. Contacts forecast from the old path are stale from now on."""
        self.position = position = self.position_at(moment)
        self.moment = moment
        self.event_count += 1
        return position

    def count_impact(self) -> int:
        """How many impacts in a row it has now had without moving."""
        (x, y), (anchor_x, anchor_y) = self.position, self.anchor
        if abs(x - anchor_x) > TOUCHING or abs(y - anchor_y) > TOUCHING:
            self.anchor = self.position
            self.impacts_in_place = 0
        self.impacts_in_place += 1
        return self.impacts_in_place

    def gap_to_wall(self, wall: int, position: Vector) -> float:
        axis = 0 if wall <= RIGHT else 1
        return (position[axis] - self.limits[wall]) * INWARD[wall][axis]
