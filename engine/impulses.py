"""Several contacts at once: the least impulses after which none approaches, times 1 + e.

That is a non-negative least-squares problem, solved by Lawson and Hanson's active-set method. It
runs in decimal arithmetic, with as many digits as the masses call for: a light ball between a
heavy one and a wall makes it singular in floats beyond a ratio of 1e16.
"""

import math
from collections.abc import Generator, Mapping, Sequence
from decimal import Context, Decimal, localcontext
from typing import NamedTuple

from .body import Bodies
from .cluster import Touch
from .contact import STILL
from .events import Vector

Sparse = dict[int, Decimal]  # the non-zero entries of a vector

_ZERO = Decimal(0)
_STOPPED = Decimal(STILL / 10)
_SPARE_DIGITS = 45


class Outcome(NamedTuple):
    velocities: dict[int, Vector]
    wall_impulse: Vector
    kinetic_energy_lost: float


def push_apart(
    bodies: Bodies, balls: Sequence[int], touches: Sequence[Touch], e: float
) -> Generator[None, None, Outcome]:
    """Changes nothing, and pauses now and then, since a large pile takes seconds."""
    exponents = [math.log10(bodies[ball].mass) for ball in balls]
    digits = _SPARE_DIGITS + math.ceil(max(exponents) - min(exponents))
    steps = _push_apart(bodies, balls, touches, Decimal(e), softness=Decimal(f"1e-{digits}"))
    context = Context(prec=2 * digits)
    while True:
        with localcontext(context):  # entered for each step, so that a pause does not leak it
            try:
                next(steps)
            except StopIteration as done:
                outcome: Outcome = done.value
                return outcome
        yield


def _push_apart(
    bodies: Bodies,
    balls: Sequence[int],
    touches: Sequence[Touch],
    e: Decimal,
    softness: Decimal,
) -> Generator[None, None, Outcome]:
    # Ball b's x and y are the coordinates 2b and 2b + 1.
    masses = {2 * b + axis: Decimal(bodies[b].mass) for b in balls for axis in (0, 1)}
    before = {k: Decimal(bodies[k // 2].velocity[k % 2]) for k in masses}
    normals: list[Sparse] = []
    kicks: dict[int, Sparse] = {k: {} for k in masses}  # by coordinate, then by contact
    coupling: list[Sparse] = []
    for i, touch in enumerate(touches):
        normals.append(_normal(touch))
        row: Sparse = {}
        for k, push in normals[i].items():
            kicks[k][i] = push / masses[k]
            for j, kick in kicks[k].items():
                row[j] = row.get(j, _ZERO) + push * kick
        # A pile has more contacts than it needs, and that would make the system singular.
        row[i] *= 1 + softness
        coupling.append(row)
        for j, entry in row.items():
            coupling[j][i] = entry
        if i % 64 == 63:
            yield
    impulses = yield from _stopping_impulses(coupling, [-_dot(n, before) for n in normals])

    stopping = {k: _dot(kicks[k], impulses) for k in masses}
    after = {k: before[k] + (1 + e) * stopping[k] for k in masses}
    rounded = {k: float(v) if abs(v) > _STOPPED else 0.0 for k, v in after.items()}
    from_walls = [(j, touches[i].push) for i, j in impulses.items() if touches[i].other < 0]
    x, y = (float(sum(j * Decimal(push[axis]) for j, push in from_walls)) for axis in (0, 1))
    lost = (1 - e * e) * sum(masses[k] * stopping[k] ** 2 for k in masses) / 2
    return Outcome({b: (rounded[2 * b], rounded[2 * b + 1]) for b in balls}, (x, y), float(lost))


def _normal(touch: Touch) -> Sparse:
    """The push on each coordinate of the touching balls. Its length makes no difference."""
    return {
        2 * ball + axis: Decimal(sign * touch.push[axis])
        for ball, sign in ((touch.ball, 1), (touch.other, -1))
        for axis in (0, 1)
        if ball >= 0 and touch.push[axis]
    }


def _dot(a: Sparse, b: Mapping[int, Decimal]) -> Decimal:
    return sum([value * b[k] for k, value in a.items() if k in b], _ZERO)


def _stopping_impulses(
    coupling: list[Sparse], approach: list[Decimal]
) -> Generator[None, None, Sparse]:
    """Impulses ≥ 0, where `coupling[i][j]` is how much impulse j slows contact i's approach."""
    # Most contacts end up pushing, so it starts from all of them, and adds many at a time.
    impulses = dict.fromkeys(range(len(approach)), _ZERO)
    # Each round lowers the energy, so the method ends by itself, long before this bound.
    for _ in range(10 * len(approach)):
        while True:
            wanted = yield from _solve(coupling, approach, sorted(impulses))
            shares = {i: j / (j - wanted[i]) for i, j in impulses.items() if wanted[i] < 0}
            if not shares:
                break
            # A contact cannot pull: go as far as the first ones that would, and release them.
            share = min(shares.values())
            impulses = {
                i: max(_ZERO, j + share * (wanted[i] - j))
                for i, j in impulses.items()
                if shares.get(i) != share
            }
        closing = [
            i
            for i, row in enumerate(coupling)
            if i not in wanted and approach[i] - _dot(row, wanted) > _STOPPED
        ]
        impulses = wanted | dict.fromkeys(closing, _ZERO)
        if not closing:
            break
    return impulses


def _solve(
    coupling: list[Sparse], approach: list[Decimal], active: list[int]
) -> Generator[None, None, Sparse]:
    """Gaussian elimination on the active contacts. Their matrix is symmetric positive definite."""
    targets = {i: approach[i] for i in active}
    upper = {i: {j: c for j, c in coupling[i].items() if j >= i and j in targets} for i in active}
    pivots, work = {}, 0
    for i in active:
        pivots[i] = pivot = upper[i].pop(i)
        entries = sorted(upper[i].items())
        for start, (j, entry) in enumerate(entries):
            factor, row = entry / pivot, upper[j]
            targets[j] -= factor * targets[i]
            for k, value in entries[start:]:
                row[k] = row.get(k, _ZERO) - factor * value
        work += (len(entries) + 2) ** 2
        if work > 2000:
            work = 0
            yield
    solution: Sparse = {}
    for i in reversed(active):
        solution[i] = (targets[i] - _dot(upper[i], solution)) / pivots[i]
    return solution
