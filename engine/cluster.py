"""The balls and walls that touch a given ball, directly or through one another."""

from math import hypot
from typing import NamedTuple

from .body import INWARD, Body, Moment
from .contact import SLOWEST_IMPACT, SLOWEST_IMPACT_SHARE, TOUCHING
from .events import Vector

_CLUSTER_GAP = 4 * TOUCHING


class Touch(NamedTuple):
    """`other`, a ball or a wall, can push `ball` along `push`, which need not have length 1."""

    ball: int
    other: int
    push: Vector

    def is_impact(self, bodies: list[Body]) -> bool:
        """Whether it approaches fast enough for the impact law to deal with."""
        vx, vy = bodies[self.ball].velocity
        ux, uy = bodies[self.other].velocity if self.other >= 0 else (0.0, 0.0)
        approach = ((ux - vx) * self.push[0] + (uy - vy) * self.push[1]) / hypot(*self.push)
        speeds = hypot(vx, vy) + hypot(ux, uy) if self.other >= 0 else 0.0
        # Doubled, so that a contact forecast as creeping is never an impact here by rounding.
        return approach > 2 * max(SLOWEST_IMPACT, SLOWEST_IMPACT_SHARE * speeds)


def find_cluster(bodies: list[Body], first: int, now: Moment) -> tuple[list[int], list[Touch]]:
    positions = [body.position_at(now) for body in bodies]
    members, touches = [first], []
    unvisited = dict.fromkeys(range(len(bodies)))
    for ball in members:  # grows as neighbors are found
        del unvisited[ball]
        body, (x, y) = bodies[ball], positions[ball]
        for wall, inward in INWARD.items():
            if body.gap_to_wall(wall, (x, y)) <= _CLUSTER_GAP:
                touches.append(Touch(ball, wall, inward))
        for other in unvisited:
            dx, dy = x - positions[other][0], y - positions[other][1]
            if 0 < hypot(dx, dy) <= body.radius + bodies[other].radius + _CLUSTER_GAP:
                touches.append(Touch(ball, other, (dx, dy)))
                if other not in members:
                    members.append(other)
    return sorted(members), touches
