"""Finding discs that overlap, in time proportional to their number, whatever their sizes."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .contact import TOUCHING

Discs = NDArray[np.float64]  # a row of x, y and radius for each
Rows = NDArray[np.intp]

_COLUMN = 2**24  # more than the rows of the finest grid on the largest arena


def first_overlap(discs: Discs) -> tuple[int, int] | None:
    for these, those in _overlaps_with_larger(discs, discs):
        if pairs := [sorted(p) for p in np.c_[these, those][these != those].tolist()]:
            first, second = min(pairs)
            return first, second
    return None


def are_clear(discs: Discs, obstacles: Discs) -> NDArray[np.bool_]:
    """Which discs overlap no obstacle. The discs must not overlap each other."""
    clear = np.ones(len(discs), dtype=np.bool_)
    for these, _ in _overlaps_with_larger(discs, obstacles):
        clear[these] = False
    for _, those in _overlaps_with_larger(obstacles, discs):
        clear[those] = False
    return clear


def _overlaps_with_larger(probes: Discs, discs: Discs) -> Iterator[tuple[Rows, Rows]]:
    """Batches of rows of both. Sizes go by powers of two, and each has a grid of its own."""
    probe_sizes, sizes = (np.frexp(2 * rows[:, 2])[1] for rows in (probes, discs))
    for size in sorted(set(sizes.tolist())):
        members, askers = np.flatnonzero(sizes == size), np.flatnonzero(probe_sizes <= size)
        keys = _cell_keys(discs[members], size)
        order = np.argsort(keys, kind="stable")
        members, keys = members[order], keys[order]
        # Three cells of a column have consecutive keys, so nine cells are three stretches.
        homes = _cell_keys(probes[askers], size)
        order = np.argsort(homes)  # which makes the searches several times as fast
        askers, homes = askers[order], homes[order]
        middles = np.concatenate([homes - _COLUMN, homes, homes + _COLUMN])
        askers = np.tile(askers, 3)
        at, ends = np.searchsorted(keys, middles - 1), np.searchsorted(keys, middles + 2)
        while (left := at < ends).any():
            askers, at, ends = askers[left], at[left], ends[left]
            a, b = probes[askers], discs[members[at]]
            hit = np.hypot(a[:, 0] - b[:, 0], a[:, 1] - b[:, 1]) - a[:, 2] - b[:, 2] < -TOUCHING
            yield askers[hit], members[at[hit]]
            at = at + 1


def _cell_keys(discs: Discs, size: int) -> NDArray[np.int64]:
    cells = np.floor(discs[:, :2] / 2.0**size).astype(np.int64)
    return cells[:, 0] * _COLUMN + cells[:, 1]
