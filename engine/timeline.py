"""A run at any time, in any order."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, fields
from typing import Generic, Self, TypeVar

from .batch import Batch
from .checkpoints import Checkpoint, Checkpoints
from .errors import InputError
from .events import Event, Floats, Joined, SoftContact, Vector
from .explosion import Explosion
from .law import Snapshot
from .scenario import Scenario
from .simulation import MAX_EVENTS, Simulation, batches_until, restored, snapshot_of
from .values import MAX_TIME, TIME, finite_number
from .wording import coded

_FEW_BALLS = 30  # their checkpoints are much closer together than a batch is long


class Notes:
    """What a caller keeps of a run's events, to be rewound with it. This base keeps nothing."""

    @property
    def size(self) -> int:
        return 0  # bytes

    def record(self, event: Event) -> None:
        pass

    def record_batch(self, batch: Batch) -> None:
        pass

    def branch(self, time: float) -> Self:
        """A copy that can go on by itself."""
        return self


Kept = TypeVar("Kept", bound=Notes)
Start = Checkpoint[tuple[Snapshot, Kept]] | None  # None is t = 0


class Playhead(Generic[Kept]):
    """A place in a run, which can go to any other.

    A seek is `prepare_for` and then `steps_until`. A caller can stop reading the steps at any
    point, and resume with another call of `steps_until`.
    """

    def __init__(self, scenario: Scenario, blank_notes: Kept) -> None:
        self._scenario, self._blank_notes = scenario, blank_notes
        self.go_to(None)
        self.checkpoints: Checkpoints[tuple[Snapshot, Kept]] = Checkpoints(len(scenario.balls))
        self._most_events, self.saves = 0, True

    def go_to(self, start: Start[Kept]) -> None:
        snapshot, notes = start.state if start else (None, self._blank_notes)
        self.simulation = restored(snapshot) if snapshot else Simulation(self._scenario)
        self.notes: Kept = notes.branch(self.simulation.time)
        self.events = self._saved_at = start.events if start else 0

    def prepare_for(self, t: float, start: Start[Kept]) -> None:
        """Go to `start`, unless the present place is a nearer way to `t`."""
        if self.simulation.time > t or (start and start.events > self.events):
            self.go_to(start)

    def fork(self, start: Start[Kept]) -> Self:
        """Another playhead. It leaves no checkpoints, so this one skips no event that is new."""
        twin = copy(self)
        twin.saves = False
        twin.go_to(start)
        return twin

    def record(self, step: Batch | Event) -> None:
        if isinstance(step, Batch):
            self.events += len(step)
            self.notes.record_batch(step)
        else:
            self.events += 1
            self.notes.record(step)

    def steps_until(
        self, t: float, max_events: int, is_seek: bool = False, watched: range | None = None
    ) -> Iterator[Batch | Event | None]:
        """As on a `Simulation`, and in batches if `watched` is a range, even an empty one.

        A seek through known events leaves checkpoints close together.
        """
        due, simulation = self._next_due(is_seek), self.simulation
        t = max(t, simulation.time)
        for step in (
            simulation.steps_until(t, max_events)
            if watched is None
            else batches_until(simulation, t, max_events, watched)
        ):
            if step:
                self.record(step)
                if self.events > self._most_events:
                    self._most_events = self.events
            if self.events >= due and self.saves and (snapshot := snapshot_of(self.simulation)):
                time = self.simulation.time
                notes = self.notes.branch(time)
                size = snapshot.size + notes.size
                self.checkpoints.add(Checkpoint(self.events, time, (snapshot, notes), size))
                self._saved_at = self.events
                due = self._next_due(is_seek)
            yield step

    def _next_due(self, is_seek: bool) -> int:
        """It counts from the last one, since a seek may be cut into many short calls."""
        is_replay = is_seek and self.events < self._most_events
        return self.checkpoints.next_due(self._saved_at, is_replay)


@dataclass(frozen=True, kw_only=True, eq=False)
class Instant:
    """What a `Simulation` reads at one time, under the same names. Later seeks leave it alone.

    >>> from collision_lab.engine import Ball
    >>> Timeline(Scenario([Ball(2, (0, 0), (1, 0))])).at(3).positions.tolist()
    [[3.0, 0.0]]
    """

    time: float
    positions: Floats
    velocities: Floats
    center_of_mass: Vector
    momentum: Vector
    kinetic_energy: float
    collisions: int
    wall_bounces: int
    wall_impulse: Vector
    wall_push: float
    kinetic_energy_lost: float
    kinetic_energy_released: float
    energy_stored: float
    joined: tuple[Joined, ...]
    contacts: tuple[SoftContact, ...]
    missed_explosions: tuple[Explosion, ...]
    gas_rule_since: float | None


class Timeline:
    """It replays from checkpoints, so each instant is that of a straight run, bit for bit.

    >>> from collision_lab.engine import Ball
    >>> timeline = Timeline(Scenario([Ball(1, -1.6, 1), Ball(1, 0)], restitution=0, mode="1d"))
    >>> [timeline.at(t).velocities[:, 0].tolist() for t in (2, 0.5)]
    [[0.5, 0.5], [1.0, 0.0]]
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._playhead = Playhead(scenario, Notes())

    def at(self, t: float, max_events: int = MAX_EVENTS) -> Instant:
        """The run at time `t`, after any events at `t`.

        Raises `EventLimitError` if getting there takes more than `max_events`. The work is kept,
        so asking again goes on from there.
        """
        t = finite_number(t, TIME)
        if not 0 <= t <= MAX_TIME:
            raise InputError(coded("time_out_of_range"))
        playhead = self._playhead
        playhead.prepare_for(t, playhead.checkpoints.latest(t))
        watched = range(0) if len(self.scenario.balls) > _FEW_BALLS else None
        for _ in playhead.steps_until(t, max_events, is_seek=True, watched=watched):
            pass
        return Instant(**{f.name: getattr(playhead.simulation, f.name) for f in fields(Instant)})
