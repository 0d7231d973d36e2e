"""What came of a problem: its answers, how they were reached, or why there are none."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..events import Vector
from ..solver import Impact
from .laws import Equation
from .problem import Key, Problem, velocity_in

Fault = Literal["no_collision", "mass", "speed", "passes_through", "already_parting", "pulls"]


class Step(NamedTuple):
    """With the `known` values, those equations give what is `found`.

    That is one of the `roots` of a polynomial, whose coefficients run from the constant upward.
    Without one, it was found numerically.
    """

    equations: tuple[Equation, ...]
    known: Mapping[Key, float]
    found: Mapping[Key, float]
    coefficients: tuple[float, ...] = ()
    roots: tuple[float, ...] = ()


@dataclass(frozen=True)
class Solution:
    """`values` has all that is determined, the givens included, and no other key. A velocity
    that is determined has all four parts, except that one at rest has no direction."""

    values: Mapping[Key, float]
    steps: tuple[Step, ...] = ()
    checked: tuple[Key, ...] = ()  # givens that were not needed, and agree

    def velocity(self, name: str) -> Vector | None:
        return velocity_in(self.values, name)


class Dropped(NamedTuple):
    """A root of the equations that is no collision."""

    fault: Fault
    values: Mapping[Key, float]
    steps: tuple[Step, ...] = ()


class Lack(NamedTuple):
    """So many more values, from among those, would settle all that is still unknown."""

    more: int
    among: tuple[Key, ...]


class Misfit(NamedTuple):
    """The given `key` disagrees with `others`, which make it `would_be` or limit it to that."""

    key: Key
    others: tuple[Key, ...]
    would_be: tuple[float, ...] = ()
    is_limit: bool = False


@dataclass(frozen=True)
class Outcome:
    """A forward problem, which gives the masses, the velocities before, e and the line of
    centers, has its `impact` too. If that is not `approaching`, and no angle was given, the
    solution is that of the balls in the other order."""

    problem: Problem
    solutions: tuple[Solution, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    impact: Impact | None = None
    lack: Lack | None = None
    misfit: Misfit | None = None

    @property
    def is_refused(self) -> bool:
        return not (self.solutions or self.impact)
