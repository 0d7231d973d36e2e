"""A grid of cells that says which balls are near enough to meet. `layout.py` draws its lines."""

from typing import Any

from ..compiling import Doubles, Index, Indices, cclass, cfunc
from .balls import BOTTOM, LEFT, RIGHT, Balls

SPARE = 1e-6  # m of each cell's width, for touching tolerances and rounding
NOBODY = -9


@cclass
class Grid(Balls):
    """A ball's home is the cell that its center is in. Column c lies from `xs[c − 1]` to `xs[c]`.

    A rim of cells stays empty, so that every home has eight around it. Each cell lists its small
    balls, from `first` along `following`. A large ball would reach past those eight cells, so it
    is listed in a coarser grid instead, whose cells are blocks of homes.
    """

    xs: Doubles
    ys: Doubles
    column: Indices
    row: Indices
    first: Indices
    following: Indices
    near: Indices  # the latest that were gathered
    near_count: Index
    small_radius: float
    rows: Index
    block: Index  # homes along a coarse cell's side, or 0 where no ball is large
    coarse_rows: Index
    coarse_start: Index

    def __init__(self, state: Any) -> None:
        Balls.__init__(self, state)
        self.xs, self.ys, self.column, self.row = state.xs, state.ys, state.column, state.row
        self.first, self.following = state.first, state.following
        self.near, self.near_count = state.column[:], 0
        self.small_radius, self.block = state.small_radius, state.block
        self.rows = len(state.ys) + 1
        self.coarse_start = (len(state.xs) + 1) * self.rows
        self.coarse_rows = self.rows // max(self.block, 1) + 3

    def balls_near(self, ball: Index, time: float, error: float) -> list[int]:
        """Those that all but touch it at that moment."""
        self.gather_near(ball)
        elapsed = (time - self.time[ball]) + (error - self.time_error[ball])
        x, y = self.x[ball] + self.vx[ball] * elapsed, self.y[ball] + self.vy[ball] * elapsed
        found = []
        other: Index
        place: Index
        for place in range(self.near_count):
            other = self.near[place]
            elapsed = (time - self.time[other]) + (error - self.time_error[other])
            dx = self.x[other] + self.vx[other] * elapsed - x
            dy = self.y[other] + self.vy[other] * elapsed - y
            reach = self.radius[ball] + self.radius[other] + SPARE
            if dx * dx + dy * dy <= reach * reach:
                found.append(other)
        return found

    @cfunc
    def list_ball(self, ball: Index) -> None:
        cell: Index = self._cell_of(ball)
        self.following[ball] = self.first[cell]
        self.first[cell] = ball

    @cfunc
    def gather_near(self, ball: Index) -> None:
        """Every ball that it can meet before either leaves its home."""
        left: Index = self.column[ball] - 1
        bottom: Index = self.row[ball] - 1
        right: Index = left + 2
        top: Index = bottom + 2
        if self.block and self.radius[ball] > self.small_radius:
            reach = self.radius[ball] + self.small_radius + SPARE
            low_x, high_x = self.xs[left] - reach, self.xs[left + 1] + reach
            low_y, high_y = self.ys[bottom] - reach, self.ys[bottom + 1] + reach
            while left > 1 and self.xs[left - 1] > low_x:
                left -= 1
            while right < len(self.xs) and self.xs[right] < high_x:
                right += 1
            while bottom > 1 and self.ys[bottom - 1] > low_y:
                bottom -= 1
            while top < len(self.ys) and self.ys[top] < high_y:
                top += 1
        self._gather_homes(ball, left, right, bottom, top)

    @cfunc
    def cross(self, ball: Index, side: Index) -> None:
        """Move it through a side of its home, and gather the balls that may have come near."""
        cell: Index = self._cell_of(ball)
        before: Index = self.first[cell]
        if before == ball:
            self.first[cell] = self.following[ball]
        else:
            while self.following[before] != ball:
                before = self.following[before]
            self.following[before] = self.following[ball]
        step: Index = -1 if side == LEFT or side == BOTTOM else 1  # noqa: SIM109
        if side <= RIGHT:
            self.column[ball] += step
        else:
            self.row[ball] += step
        self.list_ball(ball)
        column: Index = self.column[ball]
        row: Index = self.row[ball]
        if self.block and self.radius[ball] > self.small_radius:
            self.gather_near(ball)
        elif side <= RIGHT:
            self._gather_homes(ball, column + step, column + step, row - 1, row + 1)
        else:
            self._gather_homes(ball, column - 1, column + 1, row + step, row + step)

    @cfunc
    def _cell_of(self, ball: Index) -> Index:
        if self.block and self.radius[ball] > self.small_radius:
            return self._coarse_cell_of(ball)
        return self.column[ball] * self.rows + self.row[ball]

    @cfunc
    def _coarse_cell_of(self, ball: Index) -> Index:
        column: Index = self.column[ball] // self.block + 1
        return self.coarse_start + column * self.coarse_rows + self.row[ball] // self.block + 1

    @cfunc
    def _gather_homes(
        self, ball: Index, left: Index, right: Index, bottom: Index, top: Index
    ) -> None:
        """The small balls in those homes, and all large ones nearby."""
        self.near_count = 0
        self._gather(ball, left * self.rows + bottom, right - left + 1, top - bottom + 1, self.rows)
        if self.block:
            corner: Index = self._coarse_cell_of(ball) - self.coarse_rows - 1
            self._gather(ball, corner, 3, 3, self.coarse_rows)

    @cfunc
    def _gather(self, ball: Index, cell: Index, columns: Index, rows: Index, stride: Index) -> None:
        count: Index = self.near_count
        other: Index
        end: Index
        while columns:
            end = cell + rows
            while cell < end:
                other = self.first[cell]
                while other >= 0:
                    if other != ball:
                        self.near[count] = other
                        count += 1
                    other = self.following[other]
                cell += 1
            cell += stride - rows
            columns -= 1
        self.near_count = count
