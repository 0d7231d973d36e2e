"""The kernel's arrays. `balls.py`, `grid.py` and `forecast.py` say what they hold."""

from array import array
from copy import copy
from math import ceil, inf
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..events import Floats
from .grid import NOBODY, SPARE
from .layout import edges
from .loop import NOW, NOW_ERROR, NUMBERS, PLACED, SPARE_LOOKS

_NEVER_CHANGED = ("mass", "radius", "xs", "ys")


class State:
    """Python's own arrays are the quickest for it to index, and Cython and numpy can share them."""

    crowded = 40  # balls near one
    looks_per_grid = 20  # in crowded cells, for each look that it took to start on the grid

    def __init__(
        self, masses: Floats, discs: Floats, velocities: Floats, walls: tuple[float, ...]
    ) -> None:
        self.walls, self.mass = walls, _doubles(masses)
        self.x, self.y, self.radius = map(_doubles, discs.T)
        self.vx, self.vy = map(_doubles, velocities.T)
        self.anchor_x, self.anchor_y = self.x[:], self.y[:]
        self.time, self.time_error, self.version, self.impacts_in_place = self._filled(4, 0.0)
        self.partner_version, self.partner_time, self.partner_error = self._filled(3, 0.0)
        self.last_impact, self.wall_due = self._filled(1, -inf) + self._filled(1, inf)
        self.numbers = array("d", [0.0]) * NUMBERS
        self.lay_out_grid()

    def lay_out_grid(self) -> None:
        """Around where the balls are now. A new kernel must then take the arrays over."""
        count, radii = len(self.x), np.asarray(self.radius)
        positions = self.positions_at(self.numbers[NOW], self.numbers[NOW_ERROR])
        self.xs, self.ys = lines = [*map(_doubles, edges(positions, radii))]
        self.column, self.row = (
            _indices(np.searchsorted(cuts, along, "right"))
            for cuts, along in zip(lines, positions.T, strict=True)
        )
        narrowest = float(min(np.diff(cuts).min() for cuts in lines))
        self.small_radius, largest = (narrowest - SPARE / 2) / 2, float(radii.max())
        self.block = ceil((2 * largest + SPARE) / narrowest) if largest > self.small_radius else 0
        columns, rows = len(self.xs) + 1, len(self.ys) + 1
        coarse = self.block and (columns // self.block + 3) * (rows // self.block + 3)
        self.first = array("i", [NOBODY]) * (columns * rows + coarse)
        self.following, self.partner, self.partner_creeps, self.due_creeps = (
            array("i", [NOBODY]) * count for _ in range(4)
        )
        # One more ball, which is never due, holds the places of those that are not placed yet.
        self.due, self.due_error = array("d", [inf]) * (count + 1), array("d", [0.0]) * (count + 1)
        self.due_with = array("i", [NOBODY]) * (count + 1)
        self.tree = array("i", [count]) * (2 << (count - 1).bit_length())
        self.numbers[PLACED] = self.numbers[SPARE_LOOKS] = 0.0

    def positions_at(self, time: float, error: float) -> Floats:
        """By the same arithmetic as the kernel's."""
        elapsed = (time - np.asarray(self.time)) + (error - np.asarray(self.time_error))
        positions = np.empty((len(self.x), 2))
        for axis, (start, speed) in enumerate(((self.x, self.vx), (self.y, self.vy))):
            positions[:, axis] = np.asarray(start) + np.asarray(speed) * elapsed
        return positions

    def velocities(self) -> Floats:
        return np.array([self.vx, self.vy]).T.copy()

    def copy(self) -> Self:
        twin = copy(self)
        vars(twin).update((name, each[:]) for name, each in self._changing().items())
        return twin

    @property
    def size(self) -> int:
        """Of a copy, in bytes."""
        return sum(100 + len(each) * each.itemsize for each in self._changing().values())

    def _changing(self) -> "dict[str, array[float]]":
        arrays = {name: each for name, each in vars(self).items() if isinstance(each, array)}
        return {name: each for name, each in arrays.items() if name not in _NEVER_CHANGED}

    def _filled(self, arrays: int, value: float) -> "list[array[float]]":
        return [array("d", [value]) * len(self.x) for _ in range(arrays)]


def _doubles(values: ArrayLike) -> "array[float]":
    return array("d", np.asarray(values, np.float64).tobytes())


def _indices(values: ArrayLike) -> "array[int]":
    return array("i", np.asarray(values, np.intc).tobytes())
