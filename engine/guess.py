"""A guess in floats at the impulses that stop a pile, which leaves the exact solve little to do.

It is projected gradient descent, with Nesterov's momentum and O'Donoghue and Candès's restarts.
Every sum is taken in a fixed order, and none by BLAS, so all computers make the same guess.
"""

from collections.abc import Sequence
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from .body import Bodies
from .cluster import Touch
from .pauses import PART, Work

_Floats = NDArray[np.float64]

_LIGHTEST = 1e-5  # of the heaviest mass. Lighter balls would make the descent too slow.
_SETTLED = 1e-13  # of the largest impulse
_CONTACTS_BETWEEN_PAUSES = 10_000


def guess_impulses(bodies: Bodies, touches: Sequence[Touch]) -> Work[_Floats]:
    """For each touch, as a multiple of its `push`."""
    count = len(touches)
    rows: dict[int, int] = {}
    # Each column holds x and y of the ball that is pushed, then of the one that pushes.
    table = np.empty((4, 4, count))
    for start in range(0, count, PART):
        columns = []
        for ball, other, (x, y), _ in touches[start : start + PART]:
            # A wall stands in as the same ball again, with no push.
            a, b, back = bodies[ball], bodies[ball if other < 0 else other], -float(other >= 0)
            i, j = (2 * rows.setdefault(body.index, len(rows)) for body in (a, b))
            placed = i, i + 1, j, j + 1, x, y, back * x, back * y
            columns.append((*placed, a.mass, a.mass, b.mass, b.mass, *a.velocity, *b.velocity))
        table.reshape(16, count)[:, start : start + PART] = np.transpose(columns)
        yield
    places, pushes, masses, velocities = table
    coordinates, heaviest = places.astype(np.intp), masses.max()
    approach = -_total(pushes * velocities)
    yield
    kicks = pushes / np.maximum(masses / heaviest, _LIGHTEST)
    # In these units each contact's own impulse slows it by just that much.
    units = 1 / np.sqrt(_total(pushes * kicks))
    pushes, kicks, approach = pushes * units, kicks * units, approach * units
    yield

    def slowing(pushes: _Floats, kicks: _Floats, impulses: _Floats) -> _Floats:
        changes = np.bincount(coordinates.ravel(), (kicks * impulses).ravel())
        return _total(pushes * changes[coordinates])

    # By Gershgorin's theorem, steps of this size never overshoot.
    step = 1 / slowing(abs(pushes), abs(kicks), np.ones(count))
    impulses = ahead = np.zeros(count)
    streak = 0
    for turn in range(250 * isqrt(count)):
        if turn % (1 + _CONTACTS_BETWEEN_PAUSES // (count + 500)) == 0:
            yield
        better = np.maximum(0, ahead + step * (approach - slowing(pushes, kicks, ahead)))
        downhill, moved, impulses = better - ahead, better - impulses, better
        if not (steepest := abs(downhill).max()) > _SETTLED * better.max():
            break
        streak = streak + 1 if (downhill / steepest * moved).cumsum()[-1] >= 0 else 0
        ahead = better + streak / (streak + 3) * moved
    guess: _Floats = impulses * units * heaviest
    return guess


def _total(terms: _Floats) -> _Floats:
    total: _Floats = terms[0] + terms[1] + terms[2] + terms[3]
    return total
