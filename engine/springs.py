"""A row of balls with a springy bumper in each gap, and how it moves until a bumper changes.

Between two such changes the forces are linear, and a power series gives the motion to full
precision. For a lone contact that is the closed form's two quarter sine waves.
"""

from math import inf, sqrt
from typing import Literal, NamedTuple

from .kernel.forecast import FOREVER
from .series import Series, first_below_zero, integral, value

_TURN = 0.5  # radians of the fastest vibration in a step
_TERMS = 14  # after which such a step's series adds less than rounding does
_LEAST_STEP, _LARGEST_LEAST_STEP = 1e-13, 0.01  # as shares of a step

# A slack bumper still has its dent, so the balls overlap and feel no force.
Phase = Literal["clear", "closing", "opening", "slack"]


class Bumper(NamedTuple):
    """Walton and Braun's law: it closes along one line, and opens along a steeper one."""

    depth: float  # the overlap, which is negative for a gap
    e: float
    phase: Phase = "clear"
    deepest: float = 0.0  # where it last began to open
    least_step: float = _LEAST_STEP  # it grows while rounding alone keeps changing the phase

    @property
    def pushes(self) -> bool:
        return self.phase in ("closing", "opening")

    @property
    def dent(self) -> float:
        return self.deepest * (1 - self.e**2) if self.phase in ("opening", "slack") else 0.0

    def slope(self, stiffness: float) -> float:
        if not self.pushes:
            return 0.0
        return stiffness if self.phase == "closing" else stiffness / self.e**2

    def force(self, stiffness: float) -> float:
        return self.slope(stiffness) * max(self.depth - self.dent, 0.0) if self.pushes else 0.0

    def energy(self, stiffness: float) -> float:
        """That it can give back."""
        force = self.force(stiffness)
        return force / stiffness * force * self.e**2 / 2

    def let_go(self) -> "Bumper":
        if not self.pushes:
            return self
        return self._replace(depth=self.dent, phase="slack" if self.dent else "clear")

    def entering(self, phase: Phase) -> "Bumper":
        return self._replace(
            phase=phase,
            deepest=max(self.depth, 0.0) if self.phase == "closing" else self.deepest,
            least_step=min(2 * self.least_step, _LARGEST_LEAST_STEP),
        )


class Row(NamedTuple):
    """From left to right. Bumper i is on ball i's left, and the last is at the right wall."""

    xs: tuple[float, ...]
    vs: tuple[float, ...]
    bumpers: tuple[Bumper, ...]

    def approach(self, bumper: int) -> float:
        vs = (0.0, *self.vs, 0.0)
        return vs[bumper] - vs[bumper + 1]

    def wait(self, index: int) -> float:
        """Until a bumper would begin to push, at the present velocities."""
        bumper, approach = self.bumpers[index], self.approach(index)
        if bumper.pushes or approach <= 0:
            return inf
        return max(bumper.dent - bumper.depth, 0.0) / approach


class Step(NamedTuple):
    """The motion from a row on, as series in the time divided by `unit`."""

    start: Row
    unit: float  # s
    velocities: list[Series]
    depths: list[Series]
    end: float  # in that unit; infinite if nothing will ever change
    changes: dict[int, Phase]  # of the bumpers, at the end

    def at(self, s: float) -> Row:
        unit, (xs, _, bumpers) = self.unit, self.start
        return Row(
            tuple(x + unit * integral(v, s) for x, v in zip(xs, self.velocities, strict=True)),
            tuple(value(v, s) for v in self.velocities),
            tuple(self.bumper_at(index, s) for index in range(len(bumpers))),
        )

    def bumper_at(self, index: int, s: float) -> Bumper:
        return self.start.bumpers[index]._replace(depth=value(self.depths[index], s))

    def impulse(self, index: int, s: float, stiffness: float) -> float:
        bumper, (depth, *rest) = self.start.bumpers[index], self.depths[index]
        if not bumper.pushes:
            return 0.0
        return bumper.slope(stiffness) * integral([depth - bumper.dent, *rest], s) * self.unit

    def loss(self, index: int, s: float, stiffness: float) -> float:
        """The energy that a bumper takes for good, which it does while it closes."""
        bumper = self.start.bumpers[index]
        if bumper.phase != "closing":
            return 0.0
        then, now = bumper.depth, value(self.depths[index], s)
        return stiffness * (now - then) * (now + then) * (1 - bumper.e**2) / 2

    def last_row(self) -> Row:
        row, bumpers = self.at(self.end), []
        for index, bumper in enumerate(row.bumpers):
            if phase := self.changes.get(index):
                if phase in ("closing", "opening") and not bumper.pushes:
                    bumper = bumper._replace(depth=bumper.dent)  # so that its force begins at zero
                bumper = bumper.entering(phase)
            elif bumper.phase == "slack" and bumper.depth < 0:
                bumper = bumper.entering("clear")
            elif self.end >= 1:
                bumper = bumper._replace(least_step=_LEAST_STEP)
            bumpers.append(bumper)
        return row._replace(bumpers=tuple(bumpers))


def next_step(row: Row, masses: tuple[float, ...], stiffness: float) -> Step:
    waits = [*map(row.wait, range(len(row.bumpers)))]
    if min(waits) == 0 or not any(bumper.pushes for bumper in row.bumpers):
        return _flight(row, waits)
    slopes = [bumper.slope(stiffness) for bumper in row.bumpers]
    pushed = [ball for ball in range(len(masses)) if slopes[ball] or slopes[ball + 1]]
    # The roots come first, since the lightest masses would underflow in the quotient.
    unit = _TURN * min(sqrt(masses[b]) / sqrt(2 * (slopes[b] + slopes[b + 1])) for b in pushed)
    unit = min(unit, 4 * min(waits))  # or a very fast ball could cross its gap unnoticed
    velocities = [[v] for v in row.vs]
    depths = [[bumper.depth] for bumper in row.bumpers]
    presses = [bumper.depth - bumper.dent if bumper.pushes else 0.0 for bumper in row.bumpers]
    moving, terms = range(len(depths)), [0.0, *row.vs, 0.0]
    near = sorted({*pushed, *(ball + 1 for ball in pushed)})
    for power in range(1, _TERMS + 1):
        next_terms = [0.0] * len(terms)
        for b in pushed:
            rate = unit / masses[b] / power
            left, right = slopes[b] * rate * presses[b], slopes[b + 1] * rate * presses[b + 1]
            next_terms[b + 1] = left - right
            velocities[b].append(left - right)
        for index in moving if power == 1 else near:
            presses[index] = unit * (terms[index] - terms[index + 1]) / power
            depths[index].append(presses[index])
        terms = next_terms
    ends = [_first_change(*each) for each in zip(row.bumpers, depths, strict=True)]
    end = min(1.0, *(s for s, _ in ends))
    changes = {index: phase for index, (s, phase) in enumerate(ends) if s == end}
    return Step(row, unit, velocities, depths, end, changes)


def _flight(row: Row, waits: list[float]) -> Step:
    """With no force before the next touch, that is known at once, however far off it is."""
    end = min(waits) if min(waits) < FOREVER else inf
    changes: dict[int, Phase] = {
        index: "opening" if row.bumpers[index].phase == "slack" else "closing"
        for index, wait in enumerate(waits)
        if wait == end
    }
    depths = [[bumper.depth, row.approach(index)] for index, bumper in enumerate(row.bumpers)]
    return Step(row, 1.0, [[v] for v in row.vs], depths, end, changes)


def _first_change(bumper: Bumper, depth: Series) -> tuple[float, Phase]:
    def above(level: float) -> Series:
        return [depth[0] - level, *depth[1:]]

    def below(level: float) -> Series:
        return [-coefficient for coefficient in above(level)]

    holds: dict[Phase, Series]  # what stays positive until the bumper enters each phase
    match bumper.phase:
        case "clear":
            holds = {"closing": below(0.0)}
        case "closing":
            holds = {"opening": [power * each for power, each in enumerate(depth)][1:]}
        case "opening":
            holds = {"slack": above(bumper.dent), "closing": below(bumper.deepest)}
        case "slack":
            holds = {"clear": above(0.0), "opening": below(bumper.dent)}
    return min((first_below_zero(held, bumper.least_step), phase) for phase, held in holds.items())
