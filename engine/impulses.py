"""Several contacts at once: the least impulses after which none approaches, times 1 + e.

That is a non-negative least-squares problem, solved by Lawson and Hanson's active-set method. It
runs in decimal arithmetic, with as many digits as the masses call for: a light ball between a
heavy one and a wall makes it singular in floats beyond a ratio of 1e16. In a large pile it starts
from a guess in floats. A wrong guess only costs time.
"""

import math
from collections.abc import Collection, Sequence
from decimal import Context, Decimal, localcontext
from typing import NamedTuple

from .body import Bodies
from .cluster import Touch
from .contact import STILL
from .elimination import ZERO, Sparse, solve
from .events import Vector
from .guess import guess_impulses
from .pauses import PART, Work, mapped

_STOPPED = STILL / 10
_SPARE_DIGITS = 45
_WORTH_A_GUESS = 80  # contacts


class Outcome(NamedTuple):
    velocities: dict[int, Vector]
    wall_impulse: Vector
    kinetic_energy_lost: float


class Pile:
    """Balls that touch, at one instant. What it learns of a contact serves all later impacts.

    Ball b's x and y are the coordinates 2b and 2b + 1. Contacts are numbered as they come up.
    """

    def __init__(self, bodies: Bodies, balls: Collection[int]) -> None:
        self._bodies, self._balls = bodies, balls
        self._context: Context | None = None
        self._softness = ZERO
        self._masses: Sparse = {}
        self._numbers: dict[Touch, int] = {}
        self._pushes: list[Sparse] = []  # by contact, then by coordinate
        self._kicks: dict[int, Sparse] = {}  # changes of velocity, by coordinate, then by contact
        self._coupling: list[Sparse] = []  # [i][j] is how much impulse j slows contact i's approach

    def push_apart(self, balls: Sequence[int], touches: Sequence[Touch], e: float) -> Work[Outcome]:
        """Changes no ball, and pauses now and then, since a large pile takes seconds."""
        if self._context is None:
            masses = yield from mapped(lambda ball: self._bodies[ball].mass, list(self._balls))
            digits = _SPARE_DIGITS + math.ceil(math.log10(max(masses)) - math.log10(min(masses)))
            self._context, self._softness = Context(prec=2 * digits), Decimal(f"1e-{digits}")
        steps = self._push_apart(balls, touches, Decimal(e))
        while True:
            with localcontext(self._context):  # entered for each step, so a pause does not leak it
                try:
                    next(steps)
                except StopIteration as done:
                    outcome: Outcome = done.value
                    break
            yield
        if len(balls) > PART:
            yield  # making the event is work enough for one stretch
        return outcome

    def forget(self) -> Work[None]:
        """Even freeing a large pile's numbers takes too long to do at once."""
        while len(self._coupling) > PART:
            del self._pushes[-PART:], self._coupling[-PART:]
            for _ in range(min(PART, len(self._kicks))):
                del self._masses[self._kicks.popitem()[0]]
            yield

    def _push_apart(
        self, balls: Sequence[int], touches: Sequence[Touch], e: Decimal
    ) -> Work[Outcome]:
        before: Sparse = {}
        for count, ball in enumerate(balls, 1):
            before[2 * ball], before[2 * ball + 1] = map(Decimal, self._bodies[ball].velocity)
            if count % PART == 0:
                yield
        approach: Sparse = {}
        for touch in touches:
            i = self._numbers[touch] if touch in self._numbers else self._add(touch)
            approach[i] = -_dot(self._pushes[i], before)
            if len(approach) % PART == 0:
                yield
        # Contacts that all approach, and close few rings, mostly all push. They need no guess.
        if len(touches) >= _WORTH_A_GUESS and (
            len(touches) > 1.5 * len(balls) or min(approach.values()) <= 0
        ):
            impulses = yield from self._guess(touches, approach)
        else:
            impulses = dict.fromkeys(approach, ZERO)
        impulses = yield from _stopping_impulses(self._coupling, approach, impulses)

        after, scale = [], 1 + e
        lost = x = y = ZERO
        for k, velocity in before.items():
            if stopping := _dot(self._kicks.get(k, {}), impulses):
                lost += self._masses[k] * stopping * stopping
            rounded = float(velocity + scale * stopping)
            after.append(rounded if abs(rounded) > _STOPPED else 0.0)
            if len(after) % PART == 0:
                yield
        for touch, i in zip(touches, approach, strict=True):
            if touch.other < 0 and i in impulses:
                x += impulses[i] * Decimal(touch.push[0])
                y += impulses[i] * Decimal(touch.push[1])
            if i % PART == PART - 1:
                yield
        velocities = dict(zip(balls, zip(after[::2], after[1::2], strict=True), strict=True))
        return Outcome(velocities, (float(x), float(y)), float((1 - e * e) * lost / 2))

    def _add(self, touch: Touch) -> int:
        self._numbers[touch] = i = len(self._numbers)
        # The length of a push makes no difference.
        pushes = {2 * touch.ball + axis: Decimal(x) for axis, x in enumerate(touch.push) if x}
        if touch.other >= 0:
            pushes |= {2 * touch.other + k % 2: x.copy_negate() for k, x in pushes.items()}
        row: Sparse = {}
        for k, push in pushes.items():
            if k not in self._kicks:
                self._masses[k], self._kicks[k] = Decimal(self._bodies[k // 2].mass), {}
            self._kicks[k][i] = push / self._masses[k]
            for j, kick in self._kicks[k].items():
                row[j] = row.get(j, ZERO) + push * kick
        # A pile has more contacts than it needs, and that would make the system singular.
        row[i] *= 1 + self._softness
        self._pushes.append(pushes)
        self._coupling.append(row)
        for j, entry in row.items():
            self._coupling[j][i] = entry
        return i

    def _guess(self, touches: Sequence[Touch], approach: Sparse) -> Work[Sparse]:
        """The impulses to start from. It also moves `approach`, by far less than any rounding."""
        guess = yield from guess_impulses(self._bodies, touches)
        impulses: Sparse = {}
        for i, impulse in zip(list(approach), guess.tolist(), strict=True):
            if impulse > 0:
                impulses[i] = Decimal(impulse)
                # Many sets of impulses give the same velocities. This makes the softness favor
                # the set nearest the guess, where the smallest set might have to pull.
                approach[i] += self._softness * self._coupling[i][i] * impulses[i]
                if len(impulses) % PART == 0:
                    yield
        return impulses


def _dot(short: Sparse, long: Sparse) -> Decimal:
    total = ZERO
    for k, value in short.items():
        if k in long:
            total += value * long[k]
    return total


def _stopping_impulses(coupling: list[Sparse], approach: Sparse, impulses: Sparse) -> Work[Sparse]:
    """Impulses ≥ 0 for the contacts in `approach`, starting from any that are ≥ 0."""
    # Each round lowers the energy, so the method ends by itself, long before this bound.
    for _ in range(10 * len(approach)):
        while True:
            wanted = yield from solve(coupling, approach, impulses)
            pulling = [i for i, impulse in wanted.items() if impulse < ZERO]
            if not pulling:
                break
            impulses = yield from _released(impulses, wanted, pulling)
        closing = []
        for count, i in enumerate(approach, 1):
            if i not in wanted and float(approach[i] - _dot(coupling[i], wanted)) > _STOPPED:
                closing.append(i)
            if count % PART == 0:
                yield
        impulses = wanted | dict.fromkeys(closing, ZERO)
        if not closing:
            break
    return impulses


def _released(impulses: Sparse, wanted: Sparse, pulling: list[int]) -> Work[Sparse]:
    """A contact cannot pull: go as far as the first ones that would, and release them."""
    shares = yield from mapped(lambda i: impulses[i] / (impulses[i] - wanted[i]), pulling)
    share = min(shares)
    first = {i for i, own in zip(pulling, shares, strict=True) if own == share}
    moved: Sparse = {}
    for count, (i, impulse) in enumerate(impulses.items(), 1):
        if i not in first:
            moved[i] = max(ZERO, impulse + share * (wanted[i] - impulse))
        if count % PART == 0:
            yield
    return moved
