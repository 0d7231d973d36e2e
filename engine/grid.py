"""A grid of cells that says which balls are near enough to meet."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from itertools import pairwise
from math import inf, pi, sqrt

import numpy as np

from .body import Body, Cell, Sides
from .events import Vector
from .paths import Floats

_FEW = 12  # balls, which are best kept in one cell
_SPARE = 1e-6  # m of each cell's width, for touching tolerances and rounding
_LARGE = 3  # times the median radius: such a ball does not set the cells' size
_AHEAD = (slice(0, 3), slice(6, 9), slice(0, 9, 3), slice(2, 9, 3))  # of `Cell.around`, by side


class Grid:
    """Columns and rows hold equal shares of the balls, so the cells are small where the balls are.

    The outermost reach to infinity. A small ball is listed only in its home, the cell that its
    center is in. A large one is in as many more as it takes for balls that touch to be neighbors.
    """

    def __init__(self, positions: Floats, radii: Floats) -> None:
        self._xs, self._ys = xs, ys = _edges(positions, radii)
        narrowest = min(np.diff(xs).min(), np.diff(ys).min())
        self._small_radius = float(narrowest - _SPARE / 2) / 2
        self._has_large = bool(radii.max() > self._small_radius)
        # With a rim of cells that stay empty, every home has eight cells around it.
        self._height = len(ys) + 1
        self._cells: list[Cell] = []
        self._steps = (-self._height, self._height, -1, 1)  # by side

    def make_cells(self, walls: Sides) -> Iterator[None]:
        """Before any ball is added. It pauses after each column."""
        rows = _strips(self._ys, *walls[2:])
        for x, clearance in _strips(self._xs, *walls[:2]):
            numbered = enumerate(rows, len(self._cells))
            self._cells += [Cell(n, x, y, min(clearance, other)) for n, (y, other) in numbered]
            yield

    def add(self, body: Body, position: Vector) -> None:
        column, row = bisect_right(self._xs, position[0]), bisect_right(self._ys, position[1])
        body.home = home = self._home_cell(column * self._height + row)
        for cell in [home] if body.radius <= self._small_radius else self._covered(body):
            cell.balls.append(body)

    def near(self, body: Body) -> Collection[Body]:
        """Every ball that it can meet before either leaves its home, and itself."""
        if body.radius > self._small_radius:
            return {other for cell in self._covered(body, border=1) for other in cell.balls}
        a, b, c, d, e, f, g, h, i = body.home.around
        if self._has_large:
            return {*a, *b, *c, *d, *e, *f, *g, *h, *i}
        return [*a, *b, *c, *d, *e, *f, *g, *h, *i]

    def move(self, body: Body, side: int) -> Collection[Body]:
        """Move it through a side of its home, and return the balls that may have come near."""
        number = body.home.number + self._steps[side]
        new = self._cells[number]
        if body.radius > self._small_radius:
            for cell in self._covered(body):
                cell.balls.remove(body)
            self.add(body, (new.left, new.bottom))
            return self.near(body)
        body.home.balls.remove(body)
        new.balls.append(body)
        body.home = new
        a, b, c = (new.around or self._home_cell(number).around)[_AHEAD[side]]
        return [*a, *b, *c]

    def _home_cell(self, number: int) -> Cell:
        cells, height = self._cells, self._height
        if not cells[number].around:
            middles = (number - height, number, number + height)
            cells[number].around = tuple(c.balls for m in middles for c in cells[m - 1 : m + 2])
        return cells[number]

    def _covered(self, body: Body, border: int = 0) -> list[Cell]:
        home, excess = body.home, body.radius - self._small_radius
        columns = _span(self._xs, home.left - excess, home.right + excess, border)
        rows = _span(self._ys, home.bottom - excess, home.top + excess, border)
        starts = (column * self._height for column in columns)
        return [cell for at in starts for cell in self._cells[at + rows.start : at + rows.stop]]


def _strips(edges: list[float], low_wall: float, high_wall: float) -> list[tuple[Vector, float]]:
    """The limits of each column or row, and its clearance from two walls."""
    return [
        (
            (low, high),
            min(low - low_wall, high_wall - high) - _SPARE if -inf < low < high < inf else 0,
        )
        for low, high in pairwise([-inf, *edges, inf])
    ]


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
