"""A grid of cells that says which balls are near enough to meet."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from copy import copy
from itertools import pairwise, product
from math import inf, pi, sqrt

import numpy as np

from .body import RIGHT, TOP, Body, Sides, Strip
from .events import Vector
from .paths import Floats

Cell = tuple[Body, ...]

_FEW = 12  # balls, which are best kept in one cell
_SPARE = 1e-6  # m of each cell's width, for touching tolerances and rounding
_LARGE = 3  # times the median radius: such a ball does not set the cells' size


class Grid:
    """Columns and rows hold equal shares of the balls, so the cells are small where the balls are.

    The outermost reach to infinity. A small ball is listed only in its home, the cell that its
    center is in. A large one is in as many more as it takes for balls that touch to be neighbors.
    """

    def __init__(self, positions: Floats, radii: Floats, walls: Sides) -> None:
        self._xs, self._ys = xs, ys = _edges(positions, radii)
        narrowest = min(np.diff(xs).min(), np.diff(ys).min())
        self._small_radius = float(narrowest - _SPARE / 2) / 2
        self._has_large = bool(radii.max() > self._small_radius)
        # With a rim of cells that stay empty, every home has eight cells around it.
        self._columns, self._rows = _strips(xs, *walls[:2]), _strips(ys, *walls[2:])
        self._cells = self._empty_cells()

    def layout(self) -> "Grid":
        """Its columns and rows alone, to be `filled` later."""
        layout = copy(self)
        layout._cells = []
        return layout

    def filled(self, bodies: list[Body], columns: list[int], rows: list[int]) -> "Grid":
        grid = copy(self)
        grid._cells = self._empty_cells()
        for body, column, row in zip(bodies, columns, rows, strict=True):
            grid._house(body, column, row)
        return grid

    def add(self, body: Body, position: Vector) -> None:
        self._house(body, bisect_right(self._xs, position[0]), bisect_right(self._ys, position[1]))

    def near(self, body: Body) -> Collection[Body]:
        """Every ball that it can meet before either leaves its home, and itself."""
        cells = self._cells
        if body.radius > self._small_radius:
            return {other for i, j in self._covered(body, border=1) for other in cells[i][j]}
        column, row = body.column.index, body.row.index
        left, middle, right = cells[column - 1], cells[column], cells[column + 1]
        below, above = row - 1, row + 1
        others = left[below] + left[row] + left[above]
        others += middle[below] + middle[row] + middle[above]
        others += right[below] + right[row] + right[above]
        return set(others) if self._has_large else others

    def move(self, body: Body, side: int) -> Collection[Body]:
        """Move it through a side of its home, and return the balls that may have come near."""
        cells, column, row = self._cells, body.column.index, body.row.index
        step = 1 if side in (RIGHT, TOP) else -1
        if body.radius > self._small_radius:
            for i, j in self._covered(body):
                cells[i][j] = _without(cells[i][j], body)
            column, row = (column + step, row) if side <= RIGHT else (column, row + step)
            self._house(body, column, row)
            return self.near(body)
        middle = cells[column]
        middle[row] = _without(middle[row], body) if len(middle[row]) > 1 else ()
        if side <= RIGHT:
            body.column = self._columns[column + step]
            cells[column + step][row] += (body,)
            ahead = cells[column + 2 * step]
            return ahead[row - 1] + ahead[row] + ahead[row + 1]
        body.row = self._rows[row + step]
        middle[row + step] += (body,)
        row += 2 * step
        return cells[column - 1][row] + middle[row] + cells[column + 1][row]

    def _empty_cells(self) -> list[list[Cell]]:
        """Tuples, since all empty ones are one object: an empty cell costs only a pointer."""
        return [[()] * len(self._rows) for _ in self._columns]

    def _house(self, body: Body, column: int, row: int) -> None:
        body.column, body.row = self._columns[column], self._rows[row]
        is_small = body.radius <= self._small_radius
        for i, j in [(column, row)] if is_small else self._covered(body):
            self._cells[i][j] += (body,)

    def _covered(self, body: Body, border: int = 0) -> Iterator[tuple[int, int]]:
        column, row, excess = body.column, body.row, body.radius - self._small_radius
        return product(
            _span(self._xs, column.low - excess, column.high + excess, border),
            _span(self._ys, row.low - excess, row.high + excess, border),
        )


def _without(cell: Cell, body: Body) -> Cell:
    place = cell.index(body)
    return cell[:place] + cell[place + 1 :]


def _strips(edges: list[float], low_wall: float, high_wall: float) -> list[Strip]:
    strips = []
    for index, (low, high) in enumerate(pairwise([-inf, *edges, inf])):
        clearance = min(low - low_wall, high_wall - high) - _SPARE if -inf < low < high < inf else 0
        strips.append(Strip(index, low, high, clearance))
    return strips


def _span(edges: list[float], low: float, high: float, border: int) -> range:
    return range(bisect_right(edges, low) - border, bisect_left(edges, high) + 1 + border)


def _edges(positions: Floats, radii: Floats) -> tuple[list[float], list[float]]:
    count = len(radii)
    if count <= _FEW:
        return [-inf, inf], [-inf, inf]
    median = np.sort(radii)[count // 2]
    least_width = 2 * float(radii[radii <= _LARGE * median].max()) + _SPARE
    xs, ys = np.sort(positions, axis=0).T.tolist()
    width, height = (v[3 * count // 4] - v[count // 4] + least_width for v in (xs, ys))
    # Small cells mean few neighbors but many crossings. These are the sizes that measured fastest.
    area_fraction = count / 4 * pi * float(median) ** 2 / (width * height)
    cells = count * min(max(2.7 * (area_fraction / 0.2) ** (1 / 3), 0.7), 3.3)
    columns = min(max(sqrt(cells * width / height), 1), cells)
    return _cuts(xs, round(columns), least_width), _cuts(ys, round(cells / columns), least_width)


def _cuts(ordered: list[float], parts: int, least_width: float) -> list[float]:
    edges = [-inf]
    for part in range(1, parts):
        wanted = ordered[len(ordered) * part // parts]
        # Far from the origin, a width can be lost to rounding.
        least = least_width + 1e-12 * abs(wanted)
        if wanted > edges[-1]:
            edges.append(max(wanted, edges[-1] + least))
    return [*edges, inf]
