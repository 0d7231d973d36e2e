"""Gaussian elimination in decimals, for a sparse matrix that is symmetric and positive definite."""

from collections.abc import Collection, Sequence
from decimal import Decimal, getcontext

from .pauses import PART, Work

Sparse = dict[int, Decimal]  # the non-zero entries of a vector

ZERO = Decimal(0)
_DIGITS_BETWEEN_PAUSES = 135_000  # that is 1,500 products of 90 digits


def solve(matrix: Sequence[Sparse], totals: Sparse, unknowns: Collection[int]) -> Work[Sparse]:
    """Each unknown's row, times the solution, is its total. All else in the solution is zero."""
    rows: dict[int, Sparse] = {}
    targets: Sparse = {}
    # The shortest row goes first, which keeps the others short.
    by_length: dict[int, dict[int, None]] = {}
    for i in unknowns:
        rows[i] = row = {j: entry for j, entry in matrix[i].items() if j in unknowns}
        targets[i] = totals[i]
        by_length.setdefault(len(row), {})[i] = None
        if len(rows) % PART == 0:
            yield
    done, work, most = [], 0, _DIGITS_BETWEEN_PAUSES // getcontext().prec
    while rows:
        while not by_length[shortest := min(by_length)]:
            del by_length[shortest]
        i, _ = by_length[shortest].popitem()
        pivot_row, target = rows.pop(i), targets[i]
        pivot = pivot_row.pop(i)
        others: list[tuple[int, Decimal, Sparse]] = []
        for j, entry in pivot_row.items():
            row = rows[j]
            del by_length[len(row)][j], row[i]
            pivot_row[j] = factor = entry / pivot
            targets[j] -= factor * target
            row[j] -= factor * entry
            for k, value, other in others:
                row[k] = other[j] = row.get(k, ZERO) - factor * value
            others.append((j, entry, row))
            if (work := work + len(others) + 4) > most:
                work = 0
                yield
        for j, _, row in others:
            by_length.setdefault(len(row), {})[j] = None
        done.append((i, target / pivot, pivot_row))
        if (work := work + 4) > most:
            work = 0
            yield
    solution: Sparse = {}
    while done:
        i, x, row = done.pop()
        for j, factor in row.items():
            x -= factor * solution[j]
        solution[i] = x
        if (work := work + len(row) + 1) > most:
            work = 0
            yield
    return solution
