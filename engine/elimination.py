"""Gaussian elimination in decimals, for a sparse matrix that is symmetric and positive definite."""

from collections.abc import Collection, Sequence
from decimal import Decimal, getcontext
from heapq import heappop, heappush

from .pauses import PART, Work

Sparse = dict[int, Decimal]  # the non-zero entries of a vector

ZERO = Decimal(0)
_DIGITS_BETWEEN_PAUSES = 135_000  # that is 1,500 products of 90 digits


def solve(matrix: Sequence[Sparse], totals: Sparse, unknowns: Collection[int]) -> Work[Sparse]:
    """Each unknown's row, times the solution, is its total. All else in the solution is zero."""
    rows: dict[int, Sparse] = {}
    targets: Sparse = {}
    queue: list[tuple[int, int]] = []  # the shortest row goes first, which keeps the others short
    for i in unknowns:
        rows[i] = row = {j: entry for j, entry in matrix[i].items() if j in unknowns}
        targets[i] = totals[i]
        heappush(queue, (len(row), i))
        if len(rows) % PART == 0:
            yield
    done, work, most = [], 0, _DIGITS_BETWEEN_PAUSES // getcontext().prec
    while rows:
        length, i = heappop(queue)
        work += 4
        if len(rows.get(i, ())) == length:  # else the row has changed since it was queued
            pivot_row, target = rows.pop(i), targets[i]
            pivot = pivot_row.pop(i)
            others: list[tuple[int, Decimal, Sparse]] = []
            for j, entry in pivot_row.items():
                row = rows[j]
                del row[i]
                pivot_row[j] = factor = entry / pivot
                targets[j] -= factor * target
                row[j] -= factor * entry
                for k, value, other in others:
                    row[k] = other[j] = row.get(k, ZERO) - factor * value
                others.append((j, entry, row))
                work += len(others) + 4
                if work > most:
                    work = 0
                    yield
            for j, _, row in others:
                heappush(queue, (len(row), j))
            done.append((i, target / pivot, pivot_row))
        if work > most:
            work = 0
            yield
    solution: Sparse = {}
    while done:
        i, x, row = done.pop()
        for j, factor in row.items():
            x -= factor * solution[j]
        solution[i] = x
        work += len(row) + 1
        if work > most:
            work = 0
            yield
    return solution
