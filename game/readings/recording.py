"""What is known of a run so far: checkpoints to replay it from, and when its collisions were."""

import math
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from collision_lab.engine import Event, Scenario
from collision_lab.engine.batch import Batch
from collision_lab.engine.timeline import Notes, Playhead, Start

from .crowd import is_crowd
from .crowd_history import history_for
from .exits import Exits
from .history import BURST_GAP, Collision, History

NO_LIMIT = 10**18  # events: the window is bounded by its frame's time instead

_MOST_MARKS = 2000


@dataclass
class RunNotes(Notes):
    history: History
    exits: Exits

    @property
    def size(self) -> int:
        return self.history.size + self.exits.size

    def record(self, event: Event) -> None:
        self.history.record(event)
        self.exits.record(event)

    def record_batch(self, batch: Batch) -> None:
        self.history.record_batch(batch)
        self.exits.record_batch(batch)

    def branch(self, time: float) -> "RunNotes":
        return RunNotes(self.history.branch(time), self.exits.branch())


def landing(collision: Collision) -> float:
    """The time to go to for a collision. A soft one has its results only when it ends."""
    return collision.end if collision.contacts else collision.t


class Found(NamedTuple):
    collision: Collision
    playhead: Playhead[RunNotes]

    def finish(self) -> Iterator[None]:
        """A burst is found at its first impact. This replays the rest of it."""
        if self.collision.contacts:
            return
        while self.playhead.simulation.time - self.collision.last_t < BURST_GAP:
            until = self.collision.last_t * (1 + 1e-15) + 2 * BURST_GAP
            yield from (None for _ in self.playhead.steps_until(until, NO_LIMIT))


Test = Callable[[Collision], bool]
Search = Generator[None, None, Found | None]  # it pauses now and then


class Recording:
    def __init__(self, scenario: Scenario) -> None:
        self.playhead = Playhead(scenario, RunNotes(history_for(scenario), Exits(scenario)))
        self.checkpoints = self.playhead.checkpoints
        self.furthest = 0.0
        self.marks: list[float] = []  # a crowd has none, since they would fill the whole bar
        self._is_crowd = is_crowd(scenario)
        self._marks_apart = math.inf if self._is_crowd else 0.0

    def watched(self, followed: int | None, needs_each: bool = False) -> range | None:
        """How to read the run. With `needs_each`, every listed collision must end a step."""
        if not self._is_crowd or (needs_each and followed is None):
            return None
        return range(followed, followed + 1) if needs_each and followed is not None else range(0)

    def start_for(self, time: float) -> Start[RunNotes]:
        """A crowd's checkpoint lists no collisions, so those at that very time are replayed."""
        return self.checkpoints.before(time) if self._is_crowd else self.checkpoints.latest(time)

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
            start = self.checkpoints.before(time)
            playhead = self.playhead.fork(start)
            history = playhead.notes.history
            history.keep_to(followed)
            for _ in self._replay(playhead, (time, time), followed):
                if history.latest and not is_early(history.latest):
                    break
                yield
            if found := next(filter(is_early, reversed(history.collisions)), None):
                return Found(found, playhead)
            if start is None:
                return None
            time = start.time

    def find_first(self, is_late: Test, span: tuple[float, float], followed: int | None) -> Search:
        """The first collision that `is_late`, within a span of time."""
        playhead = self.playhead.fork(self.checkpoints.before(span[0]))
        history = playhead.notes.history
        history.keep_to(followed)
        for _ in self._replay(playhead, span, followed):
            if history.latest and is_late(history.latest):
                return Found(history.latest, playhead)
            yield
        return None

    def _replay(
        self, playhead: Playhead[RunNotes], span: tuple[float, float], followed: int | None
    ) -> Iterator[object]:
        """To the end of a span, within which no step passes over a listed collision."""
        if self._is_crowd and playhead.simulation.time < (early := math.nextafter(span[0], 0)):
            yield from playhead.steps_until(early, NO_LIMIT, watched=range(0))
        yield from playhead.steps_until(span[1], NO_LIMIT, watched=self.watched(followed, True))
