"""A run at any time, in any order."""

from dataclasses import dataclass, fields

from .checkpoints import Checkpoint, Checkpoints
from .errors import InputError
from .events import Vector
from .explosion import Explosion
from .paths import Floats
from .scenario import Scenario
from .simulation import MAX_EVENTS, Simulation
from .snapshot import Snapshot, restored, snapshot_of
from .values import MAX_TIME, finite_number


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
    kinetic_energy_lost: float
    kinetic_energy_released: float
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
        self._simulation = Simulation(scenario)
        self._checkpoints: Checkpoints[Snapshot] = Checkpoints(len(scenario.balls))
        self._events = self._most_events = 0

    def at(self, t: float, max_events: int = MAX_EVENTS) -> Instant:
        """The run at time `t`, after any events at `t`.

        Raises `EventLimitError` if getting there takes more than `max_events`. The work is kept,
        so asking again goes on from there.
        """
        t = finite_number(t, "Time")
        if not 0 <= t <= MAX_TIME:
            raise InputError("The time must be between 0 and 1e18 s.")
        self._start_before(t)
        simulation, due = self._simulation, self._next_due()
        for event in simulation.steps_until(t, max_events):
            self._events += event is not None
            if self._events >= due and (snapshot := snapshot_of(simulation)):
                checkpoint = Checkpoint(self._events, simulation.time, snapshot, snapshot.size)
                self._checkpoints.add(checkpoint)
                due = self._next_due()
        return Instant(**{field.name: getattr(simulation, field.name) for field in fields(Instant)})

    def _start_before(self, t: float) -> None:
        self._most_events = max(self._most_events, self._events)
        checkpoint, has_passed = self._checkpoints.latest(t), self._simulation.time > t
        if checkpoint and (has_passed or checkpoint.events > self._events):
            self._simulation = restored(self.scenario, checkpoint.state)
            self._events = checkpoint.events
        elif has_passed:
            self._simulation, self._events = Simulation(self.scenario), 0

    def _next_due(self) -> int:
        return self._checkpoints.next_due(self._events, self._events < self._most_events)
