"""Places to replay a run from, in bounded memory."""

from bisect import bisect_right
from collections import deque
from math import nextafter
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

MOST_BYTES = 100_000_000
MOST_RECENT_BYTES = 50_000_000
MOST_KEPT = 512  # more would grow the window for over an hour; fewer would slow its seeks

# Between checkpoints. Packing one costs about a tenth of an event for each ball.
_EVENTS_PER_BALL = 4
_FEWEST_EVENTS = 128
_RECENT = 8

State = TypeVar("State")


class Checkpoint(NamedTuple, Generic[State]):
    events: int  # how many came before it
    time: float
    state: State
    size: int  # in bytes


class Checkpoints(Generic[State]):
    """They are spread evenly over the run's events. When they are too many, every second one goes.

    A replay also leaves a few close together, so that going back a little further costs little.
    """

    def __init__(self, balls: int) -> None:
        self._spacing = max(_FEWEST_EVENTS, _EVENTS_PER_BALL * balls)
        self._close_spacing = max(_FEWEST_EVENTS // _RECENT, balls)
        self._spread: list[Checkpoint[State]] = []
        self._recent: deque[Checkpoint[State]] = deque(maxlen=_RECENT)
        self._spread_size = 0

    @property
    def size(self) -> int:
        return self._spread_size + sum(checkpoint.size for checkpoint in self._recent)

    def next_due(self, events: int, is_replay: bool) -> int:
        """After how many events a run that has had `events` should leave the next one."""
        due = (self._spread[-1].events if self._spread else 0) + self._spacing
        return min(due, events + self._close_spacing) if is_replay else due

    def add(self, checkpoint: Checkpoint[State]) -> None:
        if checkpoint.events < self.next_due(checkpoint.events, is_replay=False):
            self._recent.append(checkpoint)
            while sum(kept.size for kept in self._recent) > MOST_RECENT_BYTES:
                self._recent.popleft()
            return
        self._spread.append(checkpoint)
        self._spread_size += checkpoint.size
        if len(self._spread) > MOST_KEPT or self._spread_size > MOST_BYTES:
            del self._spread[-2::-2]
            self._spread_size = sum(kept.size for kept in self._spread)
            self._spacing *= 2

    def before(self, time: float) -> Checkpoint[State] | None:
        """The last one that comes before all the events at a time."""
        return self.latest(nextafter(time, -1))

    def latest(self, time: float) -> Checkpoint[State] | None:
        """The last one at or before a time, if there is one."""
        place = bisect_right(self._spread, time, key=attrgetter("time"))
        recent = (checkpoint for checkpoint in self._recent if checkpoint.time <= time)
        candidates = [*self._spread[max(place - 1, 0) : place], *recent]
        return max(candidates, key=attrgetter("events"), default=None)
