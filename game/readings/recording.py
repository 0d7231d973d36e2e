"""What is known of a run so far: checkpoints to replay it from, and when its collisions were."""

import math
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple

from collision_lab.engine import Scenario, Simulation
from collision_lab.engine.checkpoints import Checkpoint, Checkpoints
from collision_lab.engine.snapshot import Snapshot, restored, snapshot_of

from .crowd import is_crowd
from .exits import Exits
from .history import BURST_GAP, Collision, History

NO_LIMIT = 10**18  # events: the window is bounded by its frame's time instead

_MOST_MARKS = 2000


class Run(NamedTuple):
    """A simulation and what has been noted of it, which are rewound together."""

    simulation: Simulation
    history: History
    exits: Exits


class _Saved(NamedTuple):
    snapshot: Snapshot
    history: History
    exits: Exits


class Found(NamedTuple):
    collision: Collision
    run: Run

    def finish(self) -> Iterator[None]:
        """A burst is found at its first impact. This replays the rest of it."""
        while self.run.simulation.time - self.collision.last_t < BURST_GAP:
            yield from _replay(self.run, self.collision.last_t * (1 + 1e-15) + 2 * BURST_GAP)


Start = Checkpoint[_Saved] | None  # None is t = 0
Test = Callable[[Collision], bool]
Search = Generator[None, None, Found | None]  # it pauses now and then


class Recording:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.checkpoints: Checkpoints[_Saved] = Checkpoints(len(scenario.balls))
        self.furthest = 0.0
        self.most_events = 0
        self.marks: list[float] = []  # a crowd has none, since they would fill the whole bar
        self._marks_apart = math.inf if is_crowd(scenario) else 0.0

    def run_from(self, start: Start, followed: int | None) -> Run:
        scenario = self.scenario
        if start is None:
            run = Run(Simulation(scenario), History(scenario), Exits(scenario.arena))
        else:
            snapshot, history, exits = start.state
            run = Run(restored(scenario, snapshot), history.branch(start.time), exits.branch())
        run.history.keep_to(followed)
        return run

    def save(self, run: Run) -> bool:
        """Whether it could leave a checkpoint."""
        if snapshot := snapshot_of(run.simulation):
            time = run.simulation.time
            history, exits = run.history.branch(time), run.exits.branch()
            saved, size = (
                _Saved(snapshot, history, exits),
                snapshot.size + history.size + exits.size,
            )
            self.checkpoints.add(Checkpoint(history.events, time, saved, size))
        return snapshot is not None

    def mark(self, time: float) -> None:
        """Once the marks are very many, those too close to tell apart are left out."""
        if time - (self.marks[-1] if self.marks else -1e300) > self._marks_apart:
            self.marks.append(time)
        if len(self.marks) > _MOST_MARKS:
            self._marks_apart = 2 * time / _MOST_MARKS
            self.marks = [*{t // self._marks_apart: t for t in self.marks}.values()]

    def find_last(self, is_early: Test, time: float, followed: int | None) -> Search:
        """The last collision that `is_early`. None of those is after `time`."""
        while True:
            start = self._start_before(time)
            run = self.run_from(start, followed)
            for _ in _replay(run, time):
                if run.history.latest and not is_early(run.history.latest):
                    break
                yield
            if found := next(filter(is_early, reversed(run.history.collisions)), None):
                return Found(found, run)
            if start is None:
                return None
            time = start.time

    def find_first(self, is_late: Test, span: tuple[float, float], followed: int | None) -> Search:
        """The first collision that `is_late`, within a span of time."""
        run = self.run_from(self._start_before(span[0]), followed)
        for _ in _replay(run, span[1]):
            if run.history.latest and is_late(run.history.latest):
                return Found(run.history.latest, run)
            yield
        return None

    def _start_before(self, time: float) -> Start:
        return self.checkpoints.latest(math.nextafter(time, -1))


def _replay(run: Run, until: float) -> Iterator[None]:
    simulation, history, _ = run
    for event in simulation.steps_until(max(until, simulation.time), NO_LIMIT):
        if event:
            history.record(event, simulation)
        yield
