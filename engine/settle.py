"""The limit of a collapse: the smallest change of velocities after which no contact approaches.

That is a non-negative least-squares problem for the impulses, solved by Lawson and Hanson's
active-set method. It runs in decimal arithmetic, with as many digits as the masses call for: a
light ball between a heavy one and a wall makes it singular in floats beyond a ratio of 1e16.
"""

import math
from collections.abc import Mapping, Sequence
from decimal import Context, Decimal, localcontext
from typing import NamedTuple

from .body import Body
from .cluster import Touch
from .contact import STILL
from .events import Vector

Sparse = dict[int, Decimal]  # the non-zero entries of a vector

_ZERO = Decimal(0)
_STOPPED = Decimal(STILL / 10)


class Settled(NamedTuple):
    velocities: dict[int, Vector]
    wall_impulse: Vector
    kinetic_energy_lost: float


def settle(bodies: list[Body], members: Sequence[int], touches: Sequence[Touch]) -> Settled:
    exponents = [math.log10(bodies[ball].mass) for ball in members]
    with localcontext(Context(prec=100 + 2 * math.ceil(max(exponents) - min(exponents)))):
        # Ball b's x and y are the coordinates 2b and 2b + 1.
        masses = {2 * b + axis: Decimal(bodies[b].mass) for b in members for axis in (0, 1)}
        before = {k: Decimal(bodies[k // 2].velocity[k % 2]) for k in masses}
        normals = [_normal(touch) for touch in touches]
        kicks = [{k: value / masses[k] for k, value in normal.items()} for normal in normals]
        impulses = _stopping_impulses(
            [{j: c for j, kick in enumerate(kicks) if (c := _dot(n, kick))} for n in normals],
            [-_dot(normal, before) for normal in normals],
        )

        after = dict(before)
        from_walls = [_ZERO, _ZERO]
        for contact, impulse in impulses.items():
            for k, kick in kicks[contact].items():
                after[k] += impulse * kick
                if touches[contact].other < 0:
                    from_walls[k % 2] += impulse * normals[contact][k]
        lost = sum(masses[k] * (after[k] - before[k]) ** 2 for k in masses) / 2
        rounded = {k: float(v) if abs(v) > _STOPPED else 0.0 for k, v in after.items()}
    return Settled(
        {ball: (rounded[2 * ball], rounded[2 * ball + 1]) for ball in members},
        (float(from_walls[0]), float(from_walls[1])),
        float(lost),
    )


def _normal(touch: Touch) -> Sparse:
    """The unit push on each coordinate of the touching balls."""
    push = [Decimal(part) for part in touch.push]
    length = (push[0] ** 2 + push[1] ** 2).sqrt()
    return {
        2 * ball + axis: sign * push[axis] / length
        for ball, sign in ((touch.ball, 1), (touch.other, -1))
        for axis in (0, 1)
        if ball >= 0 and push[axis]
    }


def _dot(a: Sparse, b: Mapping[int, Decimal]) -> Decimal:
    return sum((value * b[k] for k, value in a.items() if k in b), _ZERO)


def _stopping_impulses(coupling: list[Sparse], approach: list[Decimal]) -> Sparse:
    """Impulses ≥ 0, where `coupling[i][j]` is how much impulse j slows contact i's approach."""
    impulses: Sparse = {}
    # Each round lowers the energy, so the method ends by itself, long before this bound.
    for _ in range(10 * len(approach)):
        left = [a - _dot(row, impulses) for a, row in zip(approach, coupling, strict=True)]
        if max(left) <= _STOPPED:
            break
        impulses[left.index(max(left))] = _ZERO
        while True:
            wanted = _solve(coupling, approach, sorted(impulses))
            pulling = [i for i in impulses if wanted[i] < 0]
            if not pulling:
                impulses = wanted
                break
            # A contact cannot pull: go as far as the first one that would, and release it.
            share, released = min((impulses[i] / (impulses[i] - wanted[i]), i) for i in pulling)
            impulses = {i: j + share * (wanted[i] - j) for i, j in impulses.items()}
            del impulses[released]
    return impulses


def _solve(coupling: list[Sparse], approach: list[Decimal], active: list[int]) -> Sparse:
    """Gaussian elimination on the active contacts. Their matrix is symmetric positive definite."""
    targets = {i: approach[i] for i in active}
    upper = {i: {j: c for j, c in coupling[i].items() if j >= i and j in targets} for i in active}
    for i in active:
        for j, entry in upper[i].items():
            if j > i:
                factor = entry / upper[i][i]
                targets[j] -= factor * targets[i]
                for k, value in upper[i].items():
                    if k >= j:
                        upper[j][k] = upper[j].get(k, _ZERO) - factor * value
    solution: Sparse = {}
    for i in reversed(active):
        solution[i] = (targets[i] - _dot(upper[i], solution)) / upper[i][i]
    return solution
