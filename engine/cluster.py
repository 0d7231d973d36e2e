"""The balls and walls that touch a given ball, directly or through one another."""

from collections.abc import Iterable, Iterator
from math import hypot
from typing import NamedTuple

from .body import Bodies, Body
from .contact import SLOWEST_IMPACT, SLOWEST_IMPACT_SHARE, TOUCHING
from .events import Vector
from .motion import INWARD, Moment

CLUSTER_GAP = 4 * TOUCHING

_BATCH = 32  # balls between pauses


class Touch(NamedTuple):
    """`other`, a ball or a wall, can push `ball` along `push`, which need not have length 1."""

    ball: int
    other: int
    push: Vector
    gap: float

    def is_impact(self, bodies: Bodies, margin: float = 1.0) -> bool:
        """Whether it approaches fast enough, `margin` times over, for the impact law."""
        ball, other, (x, y), _ = self
        body = bodies[ball]
        if other < 0:
            return -(body.vx * x + body.vy * y) > margin * SLOWEST_IMPACT
        pusher = bodies[other]
        closing = (pusher.vx - body.vx) * x + (pusher.vy - body.vy) * y
        if closing <= 0.0:
            return False
        speeds = hypot(body.vx, body.vy) + hypot(pusher.vx, pusher.vy)
        return closing / hypot(x, y) > margin * max(SLOWEST_IMPACT, SLOWEST_IMPACT_SHARE * speeds)


class Cluster:
    """`touches` lists each ball's. It is empty until `gather` has run."""

    def __init__(self) -> None:
        self.touches: dict[int, list[Touch]] = {}

    def gather(self, first: Body, bodies: Bodies, now: Moment) -> Iterator[None]:
        """Spread outward from one ball, pausing now and then."""
        touches, members, visited = self.touches, [first], set()
        touches[first.index] = []
        for body in members:  # grows as neighbors are found
            visited.add(body.index)
            ball, (x, y) = body.index, body.position_at(now)
            touches[ball] += wall_touches(body, (x, y))
            for other in map(bodies.__getitem__, sorted({*body.near(now)} - visited)):
                other_x, other_y = other.position_at(now)
                push = (x - other_x, y - other_y)
                gap = hypot(*push) - body.radius - other.radius
                if gap <= CLUSTER_GAP and any(push):
                    if other.index not in touches:
                        touches[other.index] = []
                        members.append(other)
                    touch = Touch(ball, other.index, push, gap)
                    touches[ball].append(touch)
                    touches[other.index].append(touch)
            if len(visited) % _BATCH == 0:
                yield

    def touches_of(self, balls: Iterable[int]) -> list[Touch]:
        return list(dict.fromkeys(touch for ball in balls for touch in self.touches[ball]))


def wall_touches(body: Body, position: Vector) -> list[Touch]:
    (x, y), (left, right, bottom, top) = position, body.limits
    gaps = (x - left, right - x, y - bottom, top - y)
    if min(gaps) > CLUSTER_GAP:
        return []
    return [
        Touch(body.index, wall, inward, gaps[wall])
        for wall, inward in INWARD.items()
        if gaps[wall] <= CLUSTER_GAP
    ]
