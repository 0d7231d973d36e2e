"""All collisions at once, as the points of a space with eight coordinates.

The slopes of a problem's values in that space tell which of them depend on which. Searching it
finds what the equations cannot be solved for one letter at a time.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .problem import (
    ANGLE,
    DIRECTION,
    IMPULSE,
    LOST,
    M1,
    M2,
    MASS_RATIO,
    SPEED,
    VELOCITIES,
    E,
    Key,
    X,
    Y,
    part,
)

Array = NDArray[Any]

# The speeds of approach and of parting add up to the change, and `SHARE` is the first one's part
# of it: 1 ÷ (1 + e). So a collision is real if that is from 0, an explosion, to 1.
LOG_M1, LOG_M2, V2_X, V2_Y, TURN, LOG_CHANGE, SHARE, SLIDE = range(8)
_ORDINARY = (0.31, -0.43, 0.57, -0.23, 0.71, 0.19, 0.63, 0.47)
_NUDGE = 1e-30
_FLAT = 1e-7


class Family(NamedTuple):
    on_track: bool
    sticks: bool
    has_wall: bool

    @property
    def free(self) -> list[int]:
        """The coordinates that can vary."""
        fixed = (
            *((V2_Y, TURN, SLIDE) if self.on_track else ()),
            *((SHARE, SLIDE) if self.sticks else ()),
            *((LOG_M2, V2_X, V2_Y) if self.has_wall else ()),
        )
        return [each for each in range(len(_ORDINARY)) if each not in fixed]

    def pinned(self, points: Array) -> Array:
        """The last axis of `points` has the coordinates."""
        result = np.zeros_like(points)
        result[..., SHARE], result[..., TURN] = 1, np.pi * (np.cos(points[..., TURN]) < 0)
        result[..., self.free] = points[..., self.free]
        return result

    def values(self, points: Array) -> dict[Key, Array]:
        """Masses and the impulse are logarithms, angles are radians, and e is the share.

        A velocity has only its x and y.
        """
        log_m1, log_m2, x2, y2, turn, log_change, share, slide = np.moveaxis(points, -1, 0)
        nx, ny, change = np.cos(turn), np.sin(turn), np.exp(log_change)
        ratio = 0 * change if self.has_wall else np.exp(log_m1 - log_m2)
        slowing = change / (1 + ratio)
        x1, y1 = x2 + share * change * nx - slide * ny, y2 + share * change * ny + slide * nx
        log_impulse = log_m1 + np.log(slowing)
        values = {M1: log_m1, M2: log_m2, MASS_RATIO: log_m1 - log_m2, E: share, ANGLE: turn}
        values |= {IMPULSE: log_impulse, LOST: np.exp(log_impulse) * change * (share - 0.5)}
        after = (x1 - slowing * nx, y1 - slowing * ny)
        gain = slowing * ratio
        velocities = (x1, y1), (x2, y2), after, (x2 + gain * nx, y2 + gain * ny)
        for name, (x, y) in zip(VELOCITIES, velocities, strict=True):
            values[part(name, X)], values[part(name, Y)] = x, y
        return values

    def nudged(self, points: Array) -> Array:
        """A copy of each point for each free coordinate, which gets a tiny imaginary part.

        The imaginary part of any result is then its slope, with no rounding from a difference.
        """
        nudges = np.eye(len(_ORDINARY))[self.free] * (_NUDGE * 1j)
        return np.asarray(points[..., None, :] + nudges)

    def slopes(self, point: Array) -> dict[Key, Array]:
        """How each value changes with the free coordinates, as a vector of length 1 or 0."""
        values = self.values(self.nudged(point))
        rows = {key: slope_of(value) for key, value in values.items()}
        for name in VELOCITIES:
            (x, dx), (y, dy) = ((values[part(name, a)].real, rows[part(name, a)]) for a in (X, Y))
            rows[part(name, SPEED)], rows[part(name, DIRECTION)] = x * dx + y * dy, x * dy - y * dx
        lengths = np.linalg.norm(table := np.array([*rows.values()]), axis=1, keepdims=True)
        return dict(zip(rows, table / np.where(lengths > 1e-14, lengths, np.inf), strict=True))


class Span:
    """The directions in which some values hold a point still."""

    def __init__(self, slopes: Mapping[Key, Array], keys: Iterable[Key] = ()) -> None:
        self._slopes = slopes
        self._rest = np.eye(len(slopes[E]))  # which projects onto the other directions
        self.keys = [key for key in keys if self._add(key)]

    @property
    def freedom(self) -> int:
        return len(self._rest) - len(self.keys)

    def fixes(self, key: Key) -> bool:
        return bool(np.linalg.norm(self._rest @ self._slopes[key]) < _FLAT)

    def _add(self, key: Key) -> bool:
        new = self._rest @ self._slopes[key]
        if (length := np.linalg.norm(new)) >= _FLAT:
            self._rest -= np.outer(new, new) / length**2
        return bool(length >= _FLAT)


def slope_of(nudged: Array) -> Array:
    return np.asarray(nudged.imag / _NUDGE)


@lru_cache(maxsize=1024)
def independent(
    family: Family, keys: Sequence[Key], share: float | None, at_rest: str | None
) -> tuple[Key, ...]:
    """Those of the keys that do not follow from earlier ones.

    An elastic collision, an explosion or a body at rest makes more of them follow, so the point
    that stands for all others has that `share`, and that velocity `at_rest`.
    """
    point = np.array(_ORDINARY)
    if share is not None:
        point[SHARE], point[SLIDE] = share, point[SLIDE] if share else 0
    point = family.pinned(point)
    if at_rest and not family.has_wall:
        values = family.values(point)
        point[[V2_X, V2_Y]] -= values[part(at_rest, X)], values[part(at_rest, Y)]
    return tuple(Span(family.slopes(point), keys).keys)
