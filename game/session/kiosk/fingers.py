"""A finger on the table: where it is, how it moves, and which balls it meets."""

import math
from collections import deque

import numpy as np

from collision_lab.engine.events import ZERO, Floats, Vector

RESTS_AFTER = 0.6  # s without moving

_JITTER = 0.25  # of its reach
_REMEMBERED = 0.1  # s of its way, which give its velocity
_LONGEST_GAP, _SHORTEST_STROKE = 1 / 20, 1 / 60  # s. After a longer silence it had been still
_TAP_TIME = 0.5  # s


class Finger:
    """Its places are in meters, and its times are on the host's clock."""

    def __init__(self, place: Vector, reach: float, now: float) -> None:
        self.place = self.swept_to = place
        self.reach = reach
        self.ball: int | None = None  # that it holds
        self.grip: Vector = ZERO  # from the finger to that ball's center
        self.has_moved = False
        self.now = self.moved_at = self._landed_at = now
        self._anchor = place
        self._way = deque([(now, place)], maxlen=64)

    @property
    def is_resting(self) -> bool:
        return self.now - self.moved_at >= RESTS_AFTER

    @property
    def is_tap(self) -> bool:
        return not self.has_moved and self.now - self._landed_at < _TAP_TIME

    @property
    def velocity(self) -> Vector:
        """Over its last moments. A tremble has none."""
        if not self.has_moved or self.now - self.moved_at > _REMEMBERED:
            return ZERO
        end, (x, y) = self._way[-1]
        start, (x0, y0) = next(each for each in self._way if end - each[0] <= _REMEMBERED + 1e-9)
        seconds = max(end - start, _SHORTEST_STROKE)
        return (x - x0) / seconds, (y - y0) / seconds

    def move_to(self, place: Vector, now: float) -> None:
        self.now = now
        if place == self.place:
            return
        if now - self._way[-1][0] > _LONGEST_GAP:
            self._way.append((now - _LONGEST_GAP, self.place))
        self.place = place
        self._way.append((now, place))
        if math.dist(place, self._anchor) > _JITTER * self.reach:
            self._anchor, self.moved_at, self.has_moved = place, now, True


def gaps_to_way(start: Floats, way: Floats, points: Floats) -> Floats:
    """From each point to a straight stretch. Any of the three may have a row for each ball.

    >>> gaps_to_way(np.zeros(2), np.array([2.0, 0]), np.array([[1.0, 1], [5, 0]])).tolist()
    [1.0, 3.0]
    """
    offsets = points - start
    along = (offsets * way).sum(axis=-1) / np.maximum((way * way).sum(axis=-1), 1e-30)
    gaps: Floats = np.hypot(*(offsets - np.clip(along, 0, 1)[:, None] * way).T)
    return gaps


def first_touches(start: Floats, way: Floats, centers: Floats, reaches: Floats) -> Floats:
    """The share of a stretch at which it first comes within each reach of each center.

    It is infinite for a miss, and for a center that the stretch leads away from.

    >>> first_touches(np.zeros(2), np.array([4.0, 0]), np.array([[3.0, 0], [-1, 0]]), np.ones(2))
    array([0.5, inf])
    """
    offsets, square = centers - start, max(float(way @ way), 1e-30)
    along = offsets @ way / square
    spare = along**2 - ((offsets * offsets).sum(axis=1) - reaches**2) / square
    shares = np.maximum(along - np.sqrt(np.maximum(spare, 0)), 0)
    return np.where((spare > 0) & (along > 0) & (shares <= 1), shares, np.inf)
