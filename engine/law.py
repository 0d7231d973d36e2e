"""What every contact law supplies: the motion, its events, and the books."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import partial
from math import inf
from typing import NamedTuple

from .batch import Batch
from .events import ZERO, Event, Floats, Joined, SoftContact, Vector
from .explosion import Explosion
from .scenario import Scenario
from .wording import Coded, coded

SNAPSHOT_OVERHEAD = 1500  # bytes


class OutOfEventsError(Exception):
    """The next event would be one too many. The law is as it was before that event."""


class Snapshot(NamedTuple):
    """A law packed away. Each that `restore` makes goes on exactly as that one would have."""

    restore: Callable[[], "Law"]
    size: int  # in bytes


class Law:
    """Only events change its motion, so results do not depend on how a run is cut up."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.time = 0.0
        self.collisions = self.wall_bounces = 0
        self.wall_impulse: Vector = ZERO
        self.hand_impulse: Vector = ZERO
        self.wall_push = self.hand_work = 0.0
        self.kinetic_energy_lost = self.kinetic_energy_released = self.energy_stored = 0.0
        self.missed_explosions: tuple[Explosion, ...] = ()

    def steps(self, until: float, max_events: int) -> Iterator[Event | None]:
        """None is a pause. Raises `OutOfEventsError`."""
        raise NotImplementedError

    def batches(
        self, until: float, max_events: int, watched: range
    ) -> Iterator[Batch | Event | None]:
        return self.steps(until, max_events)

    def run(self, until: float, max_events: int) -> None:
        for _ in self.steps(until, max_events):
            pass

    def push(self, ball: int, velocity: Vector) -> Vector:
        """Give a ball this velocity now, book that, and return the impulse that it took."""
        raise NotImplementedError

    def add(self, scenario: Scenario) -> None:
        """Go on with a scenario that has one more ball, which lies at rest in a free place."""
        raise NotImplementedError

    def most_energy(self) -> float:
        """That pushes may now bring the balls to, in J."""
        return inf

    def is_busy(self) -> bool:
        """Whether it has stopped in the middle of an impact, and so can take no push or ball."""
        return False

    def positions(self) -> Floats:
        raise NotImplementedError

    def velocities(self) -> Floats:
        raise NotImplementedError

    def position_of(self, ball: int) -> Vector:
        x, y = self.positions()[ball].tolist()
        return x, y

    def joined(self) -> tuple[Joined, ...]:
        return ()

    def contacts(self) -> tuple[SoftContact, ...]:
        return ()

    def gas_rule_since(self) -> float | None:
        return None

    def why_many_events(self) -> Coded:
        return coded("long_run")

    def snapshot(self) -> Snapshot | None:
        """This serves a law that replaces its values and never changes one in place."""
        size = SNAPSHOT_OVERHEAD + 400 * len(self.scenario.balls)
        return Snapshot(partial(copy, copy(self)), size)

    def _book_push(self, impulse: Vector, before: Vector, after: Vector) -> Vector:
        """The work of an impulse is itself times the mean velocity of the point that it acts on."""
        (x, y), (jx, jy) = self.hand_impulse, impulse
        self.hand_impulse = x + jx, y + jy
        self.hand_work += (jx * (before[0] + after[0]) + jy * (before[1] + after[1])) / 2
        return jx + 0.0, jy + 0.0

    def _book(self, event: Event) -> Event:
        self.collisions += event.kind == "collision"
        self.wall_bounces += event.kind == "wall"
        (x, y), (dx, dy) = self.wall_impulse, event.wall_impulse
        self.wall_impulse = x + dx, y + dy
        self.wall_push += abs(dx) + abs(dy)
        self.kinetic_energy_lost += event.kinetic_energy_lost
        return event
