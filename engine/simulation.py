"""A run of a scenario, under whichever contact law it names."""

from collections.abc import Iterator
from dataclasses import fields
from math import fsum
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from .balls import Ball
from .batch import Batch
from .bumpers import Bumpers
from .errors import EventLimitError, InputError
from .events import Event, Joined, SoftContact, Vector
from .explosion import Explosion
from .impact import spin_energy
from .law import Law, OutOfEventsError, Snapshot
from .scenario import MAX_VELOCITY, Scenario, in_mode
from .smooth import Smooth
from .trains import Trains
from .turning import TurningPair
from .values import MAX_TIME, TIME, finite_number, finite_vector, quote
from .wording import Coded, coded

MAX_EVENTS = 5_000_000

_Step = TypeVar("_Step")


class Simulation:
    """A scenario in motion. One long advance equals any number of short ones, bit for bit.

    `collisions`, `wall_bounces`, `wall_impulse` (on the balls), `kinetic_energy_lost`,
    `kinetic_energy_released`, `missed_explosions`, `hand_impulse` and `hand_work` add up from
    t = 0. Balls that bounce off the walls meet again, so for one impact alone give the scenario
    `Arena(walls=False)`.

    >>> simulation = Simulation(Scenario([Ball(1, (-1.6, 0), (2, 0)), Ball(1, (0, 0))], 0))
    >>> [(event.kind, event.t) for event in simulation.advance_to(1)]
    [('collision', 0.5)]
    >>> simulation.momentum, simulation.kinetic_energy, simulation.kinetic_energy_lost
    ((2.0, 0.0), 1.0, 1.0)
    """

    # So that `simulation.restitution = 0.5` is an error, and not quietly ignored.
    __slots__ = ("__weakref__", "_law")

    def __init__(self, scenario: Scenario) -> None:
        if not isinstance(scenario, Scenario):
            raise InputError(coded("not_a_scenario", text=quote(scenario)))
        stick = Trains if scenario.mode == "1d" else TurningPair
        laws: dict[str, type[Law]] = {"smooth": Smooth, "stick": stick, "soft": Bumpers}
        self._law = laws[scenario.contact](scenario)

    @property
    def scenario(self) -> Scenario:
        return self._law.scenario

    @property
    def time(self) -> float:
        """In seconds from the start."""
        return self._law.time

    @property
    def positions(self) -> NDArray[np.float64]:
        """A new N × 2 array, in m."""
        return self._law.positions()

    @property
    def velocities(self) -> NDArray[np.float64]:
        """A new N × 2 array, in m/s."""
        return self._law.velocities()

    @property
    def center_of_mass(self) -> Vector:
        """In m."""
        masses = self.scenario.masses
        x, y = map(_total, masses / masses.sum() * self.positions.T)
        return x, y

    @property
    def momentum(self) -> Vector:
        """Of all the balls, in kg·m/s."""
        x, y = map(_total, self.scenario.masses * self.velocities.T)
        return x + 0.0, y + 0.0

    @property
    def kinetic_energy(self) -> float:
        """Of all the balls, with a joined pair's spin, in J."""
        velocities = self.velocities.T  # mass first, or the lightest balls' speeds could overflow
        moving = _total((self.scenario.masses * velocities * velocities).sum(axis=0)) / 2
        balls = self.scenario.balls
        return moving + fsum(
            spin_energy(balls[ball].mass, balls[ball].effective_radius, body.angular_velocity)
            for body in self.joined
            if body.angular_velocity
            for ball in body.balls
        )

    @property
    def collisions(self) -> int:
        return self._law.collisions

    @property
    def wall_bounces(self) -> int:
        return self._law.wall_bounces

    @property
    def wall_impulse(self) -> Vector:
        return self._law.wall_impulse

    @property
    def wall_push(self) -> float:
        """The sizes of the walls' impulses, added up, in N·s. Its rate is the force on them."""
        return self._law.wall_push

    @property
    def kinetic_energy_lost(self) -> float:
        return self._law.kinetic_energy_lost

    @property
    def kinetic_energy_released(self) -> float:
        return self._law.kinetic_energy_released

    @property
    def hand_impulse(self) -> Vector:
        """The momentum that pushes have given to the balls."""
        return self._law.hand_impulse

    @property
    def hand_work(self) -> float:
        """The energy that pushes have put in, less what they have taken out, in J."""
        return self._law.hand_work

    @property
    def missed_explosions(self) -> tuple[Explosion, ...]:
        return self._law.missed_explosions

    @property
    def energy_stored(self) -> float:
        """What the bumpers hold, and will give back, in J."""
        return self._law.energy_stored

    @property
    def joined(self) -> tuple[Joined, ...]:
        """Each body that balls have made by sticking together."""
        return self._law.joined()

    @property
    def contacts(self) -> tuple[SoftContact, ...]:
        """The bumpers that are pushing just now."""
        return self._law.contacts()

    @property
    def gas_rule_since(self) -> float | None:
        """When the gas rule began to apply, if it has."""
        return self._law.gas_rule_since()

    def position_of(self, ball: int) -> Vector:
        """One row of `positions`, at a cost that does not grow with a crowd."""
        return self._law.position_of(ball)

    def push(self, ball: int, velocity: Vector) -> Vector:
        """Give a ball this velocity now, by a push at its center. Returns the impulse.

        Whatever is stuck to the ball goes along. A push takes no time, and is not an event.

        >>> simulation = Simulation(Scenario([Ball(2, (0, 0), (1, 0))]))
        >>> simulation.push(0, (3, 0)), simulation.hand_work
        ((4.0, 0.0), 8.0)
        """
        if not (isinstance(ball, int | np.integer) and 0 <= ball < len(self.scenario.balls)):
            raise InputError(coded("no_ball_in_that_row", text=quote(ball)))
        x, y = in_mode(self.scenario, finite_vector(velocity, coded("velocity")))
        if max(abs(x), abs(y)) > MAX_VELOCITY:
            raise InputError(coded("velocity_too_large", number=ball + 1))
        if self._law.is_busy():
            raise InputError(coded("push_during_an_impact"))
        return self._law.push(int(ball), (x, y))

    def advance_to(self, t: float, max_events: int = MAX_EVENTS) -> list[Event]:
        """Go forward to time `t`, and return the events on the way, those at `t` included.

        Raises `EventLimitError`, stopped at the last event, if more than `max_events` are needed.
        """
        events: list[Event] = []
        try:
            for step in filter(None, batches_until(self, t, max_events)):
                events += step.events() if isinstance(step, Batch) else [step]
        except EventLimitError as error:
            error.events = events
            raise
        return events

    def run_to(self, t: float, max_events: int = MAX_EVENTS) -> None:
        """Like `advance_to`, but with no list of events, which makes it the fast way forward."""
        t = self._valid_goal(t, max_events)
        try:
            self._law.run(t, max_events)
        except OutOfEventsError:
            raise event_limit_error(self, max_events) from None

    def events_until(self, t: float, max_events: int = MAX_EVENTS) -> Iterator[Event]:
        """Like `advance_to`, but an event at a time, keeping none. Stop reading to stop early."""
        return filter(None, self.steps_until(t, max_events))

    def steps_until(self, t: float, max_events: int = MAX_EVENTS) -> Iterator[Event | None]:
        """Like `events_until`, with a None now and then during long work between two events."""
        return self._limited(
            self._law.steps(self._valid_goal(t, max_events), max_events), max_events
        )

    def _valid_goal(self, t: float, max_events: int) -> float:
        t = finite_number(t, TIME)
        if not self.time <= t <= MAX_TIME:
            raise InputError(coded("time_in_the_past", time=self.time))
        if not finite_number(max_events, coded("event_limit")) >= 0:
            raise InputError(coded("negative_event_limit", text=quote(max_events)))
        return t

    def _limited(self, steps: Iterator[_Step], max_events: int) -> Iterator[_Step]:
        try:
            yield from steps
        except OutOfEventsError:
            raise event_limit_error(self, max_events) from None


def _total(values: NDArray[np.float64]) -> float:
    """Exact for a few. In a crowd that would take a frame's time, and pairwise sums are close."""
    return (
        fsum(values.tolist()) if len(values) <= 1000 else float(np.ascontiguousarray(values).sum())
    )


def batches_until(
    simulation: Simulation, t: float, max_events: int = MAX_EVENTS, watched: range = range(0)
) -> Iterator[Batch | Event | None]:
    """Like `steps_until`, with plain events in batches. One ends at a watched ball's event."""
    batches = simulation._law.batches(simulation._valid_goal(t, max_events), max_events, watched)
    return simulation._limited(batches, max_events)


def is_busy(simulation: Simulation) -> bool:
    """Whether it has stopped in the middle of an impact, and so can take no push or ball."""
    return simulation._law.is_busy()


def most_energy(simulation: Simulation) -> float:
    """Beyond this a push is refused, since it could press a bumper past its ball's radius."""
    return simulation._law.most_energy()


def put_down(simulation: Simulation, like: int, place: Vector) -> None:
    """Add a ball at rest, of the mass and size of another. The caller has found room for it.

    The run's scenario then lists it with that place, which may have been taken at the start.
    """
    old = simulation.scenario
    ball = Ball(old.balls[like].mass, place, radius=old.balls[like].radius)
    scenario = object.__new__(Scenario)
    vars(scenario).update({field.name: getattr(old, field.name) for field in fields(Scenario)})
    vars(scenario).update(balls=(*old.balls, ball))
    simulation._law.add(scenario)


def snapshot_of(simulation: Simulation) -> Snapshot | None:
    """None during work whose generators cannot be copied."""
    return simulation._law.snapshot()


def restored(snapshot: Snapshot) -> Simulation:
    simulation = object.__new__(Simulation)
    simulation._law = snapshot.restore()
    return simulation


def event_limit_error(simulation: Simulation, max_events: int) -> EventLimitError:
    cause = explain_many_events(simulation)
    stopped = coded("stopped_at_event_limit", time=simulation.time, count=max_events, cause=cause)
    return EventLimitError(str(stopped))


def explain_many_events(simulation: Simulation) -> Coded:
    """The likely reason why a run needs so many events, as a sentence."""
    return simulation._law.why_many_events()
