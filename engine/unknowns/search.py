"""Finding collisions that have some given values, by Newton's method from many starts.

One such collision shows that the values are possible, and which others they determine.
"""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from .family import (
    LOG_CHANGE,
    LOG_M1,
    LOG_M2,
    SHARE,
    TURN,
    V2_X,
    V2_Y,
    Array,
    Family,
    Span,
    slope_of,
)
from .problem import (
    ANGLE,
    DIRECTION,
    IMPULSE,
    LOST,
    M1,
    M2,
    MASS_RATIO,
    MASSES,
    SPEED,
    V2,
    VELOCITIES,
    E,
    Key,
    X,
    Y,
    is_angle,
    part,
)

FEW_STARTS, MANY_STARTS = 12, 96
_MOST_STEPS, _PATIENCE = 40, 14
_PROMISING = 3e-3  # A start that misses by more, after so many steps, is given up.
_CLOSE, _SAME = 1e-12, 1e-5
_VANISHING = 1e-7  # of the problem's own sizes: a root at no speed or no mass is no collision
_LOGARITHMS = (M1, M2, MASS_RATIO, IMPULSE)


class Example(NamedTuple):
    values: dict[Key, float]  # all of them
    determined: set[Key]
    freedom: int  # how many more values it would take to determine all


class Search:
    """It works in units that make the problem's own masses and speeds about 1."""

    def __init__(self, family: Family, known: Mapping[Key, float]) -> None:
        self._family, self._seen = family, list[dict[Key, float]]()
        self._log_mass, self._log_speed = _logarithms_of_units(known)
        self._line = math.radians(known[ANGLE]) if ANGLE in known else None
        self._targets = {
            key: self._scaled(key, value)
            for key, value in known.items()
            if not (key == ANGLE and (family.sticks or family.on_track))
        }

    def examples(self, starts: int) -> Iterator[Example]:
        """Those that converge first come first, and none repeats what an earlier one determined."""
        family, points = self._family, self._starts(starts)
        identity = np.eye(len(family.free))
        for count in range(_MOST_STEPS):
            with np.errstate(all="ignore"):
                misses = self._misses(family.nudged(points))
                miss, slopes = misses[:, 0].real, slope_of(misses)
                size = np.linalg.norm(miss, axis=1)
                # Damping that fades with the miss keeps Newton's speed where roots form a curve.
                damping = (1e-14 + 0.02 * np.minimum(size, 1) ** 2)[:, None, None] * identity
                normal = slopes @ slopes.transpose(0, 2, 1)
                goes_on = (size > _CLOSE) & (np.abs(normal).max(axis=(1, 2)) < 1e14)
                goes_on &= (size < _PROMISING) | (count < _PATIENCE)
                damping = damping + 1e-15 * normal * identity
                pull = slopes[goes_on] @ miss[goes_on, :, None]
                steps = np.linalg.solve((normal + damping)[goes_on], pull)[..., 0]
            yield from self._arrivals(points[size <= _CLOSE])
            if not len(points := points[goes_on]):
                return
            points[:, family.free] -= (
                steps / np.maximum(np.abs(steps).max(axis=1) / 1.5, 1)[:, None]
            )

    def _starts(self, count: int) -> Array:
        points, targets = _scattered()[:count].copy(), self._targets
        for key, place in {M1: LOG_M1, M2: LOG_M2, E: SHARE, part(V2, X): V2_X}.items():
            points[:, place] = targets.get(key, points[:, place])
        points[:, V2_Y] = targets.get(part(V2, Y), points[:, V2_Y])
        if self._line is not None:
            points[:, TURN] = self._line
        return self._family.pinned(points)

    def _misses(self, points: Array) -> Array:
        """A limit that is passed counts twice, so that the step goes back inside it."""
        values, misses = self._family.values(points), []
        limits = [values[E], 1 - values[E]]
        for key, target in self._targets.items():
            name, _, kind = key.partition(".")
            if kind in (SPEED, DIRECTION):
                x, y = values[part(name, X)], values[part(name, Y)]
                if kind == SPEED:
                    misses += [np.sqrt(x * x + y * y) - target]
                else:
                    misses += [y * math.cos(target) - x * math.sin(target)]
                    limits += [x * math.cos(target) + y * math.sin(target)]
            elif key == LOST:
                size = np.exp(values[IMPULSE] + points[..., LOG_CHANGE])
                misses += [(values[LOST] - target) / (size + abs(target))]
            else:
                misses += [values[key] - target]
        if self._line is not None and self._family.sticks:
            limits += [np.cos(values[ANGLE] - self._line)]
        return np.stack([*misses, *(2 * each * (each.real < 0) for each in limits)], axis=-1)

    def _arrivals(self, points: Array) -> Iterator[Example]:
        values = self._family.values(points) if len(points) else {}
        for point, row in zip(points, np.array([*values.values()]).T.tolist(), strict=True):
            if example := self._example(point, dict(zip(values, row, strict=True))):
                yield example

    def _example(self, point: Array, scaled: dict[Key, float]) -> Example | None:
        family, targets = self._family, self._targets
        scaled[ANGLE] %= math.tau
        for name in VELOCITIES:
            x, y = scaled[part(name, X)], scaled[part(name, Y)]
            scaled[part(name, SPEED)], scaled[part(name, DIRECTION)] = (
                math.hypot(x, y),
                math.atan2(y, x),
            )
        aimed = [name for name in VELOCITIES if part(name, DIRECTION) in targets]
        sizes = [math.exp(point[LOG_CHANGE]), *(scaled[part(name, SPEED)] for name in aimed)]
        sizes += [math.exp(-abs(scaled[key])) for key in MASSES if key not in targets]
        if min(sizes) < _VANISHING:
            return None
        if any(all(abs(scaled[k] - x) < _SAME for k, x in seen.items()) for seen in self._seen):
            return None
        span = Span(family.slopes(point), targets)
        fixed = {*filter(span.fixes, scaled)}
        self._seen.append({key: scaled[key] for key in fixed})
        if scaled[E] < _VANISHING:  # an explosion
            del scaled[E]
        values = {key: self._unscaled(key, value) for key, value in scaled.items()}
        return Example(values, fixed & values.keys(), span.freedom)

    def _scaled(self, key: Key, value: float) -> float:
        if is_angle(key):
            return math.radians(value)
        if key == E:
            return 1 / (1 + value)
        size = math.log(abs(value)) - self._log_unit(key) if value else -math.inf
        return size if key in _LOGARITHMS else math.copysign(math.exp(min(size, 700)), value)

    def _unscaled(self, key: Key, value: float) -> float:
        if is_angle(key):
            return round(math.degrees(math.remainder(value, math.tau)), 9) + 0.0
        if key == E:
            return round(1 / value - 1, 10) + 0.0
        if key in _LOGARITHMS:
            number = float(np.exp(value + self._log_unit(key)))
        else:
            number = float(np.exp(self._log_unit(key))) * value if abs(value) > 1e-10 else 0.0
        return float(f"{number:.10g}")

    def _log_unit(self, key: Key) -> float:
        mass, speed = self._log_mass, self._log_speed
        units = {M1: mass, M2: mass, MASS_RATIO: 0, IMPULSE: mass + speed, LOST: mass + 2 * speed}
        return units.get(key, speed)


def _logarithms_of_units(known: Mapping[Key, float]) -> tuple[float, float]:
    """Of a typical mass and a typical speed. An impulse or an energy can stand in for either."""
    sizes = {key: math.log(abs(value)) for key, value in known.items() if value}
    speeds = [size for key, size in sizes.items() if key.endswith((f".{X}", f".{Y}", SPEED))]
    mass = min((sizes[key] for key in MASSES if key in sizes), default=None)
    if mass is not None:
        speeds += [(sizes[key] - mass) / n for key, n in ((IMPULSE, 1), (LOST, 2)) if key in sizes]
    elif IMPULSE in sizes and LOST in sizes:
        speeds.append(sizes[LOST] - sizes[IMPULSE])
    speed = max(speeds, default=0.0)
    if mass is None:
        mass = sizes.get(IMPULSE, sizes.get(LOST, 2 * speed) - speed) - speed
    return mass, speed


@cache
def _scattered() -> Array:
    """Evenly spread, and the same each time. The later ones reach farther."""
    counts = np.arange(1, MANY_STARTS + 1)[:, None]
    shares = 2 * (counts * np.sqrt([2, 3, 5, 7, 11, 13, 17, 19]) % 1) - 1
    reach = 1 + 2 * counts / MANY_STARTS
    points = shares * reach * (1.5, 1.5, 1, 1, 0, 1, 0, 1)
    points[:, TURN], points[:, SHARE] = np.pi * shares[:, TURN], 0.5 + 0.5 * shares[:, SHARE]
    return np.asarray(points)
