"""The event loop: go to the next contact, resolve it, and keep the books."""

from collections.abc import Iterator
from math import fsum, hypot, inf

import numpy as np
from numpy.typing import NDArray

from .body import BOTTOM, LEFT, RIGHT, TOP, Body, Moment
from .cluster import find_cluster
from .errors import EventLimitError, InputError
from .events import Event, Vector
from .forecast import Forecast
from .impact import collide, kinetic_energy
from .scenario import Scenario
from .settle import settle
from .values import finite_number, quote

MAX_EVENTS = 5_000_000
MAX_TIME = 1e18  # s: older than the universe, and no position overflows

_new = tuple.__new__  # makes an Event in half the time of its constructor


class Simulation:
    """A scenario in motion. One long advance equals any number of short ones, bit for bit.

    `collisions`, `wall_bounces`, `wall_impulse` and `kinetic_energy_lost` add up from t = 0.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.collisions = 0
        self.wall_bounces = 0
        self.wall_impulse: Vector = (0.0, 0.0)
        self.kinetic_energy_lost = 0.0
        self._time = 0.0
        self._last_event: Moment = (0.0, 0.0)
        self._present = self._last_event  # `_time` to full precision
        self._bodies = [Body(scenario, index) for index in range(len(scenario.balls))]
        self._forecast = Forecast(self._bodies, self._last_event)
        self._e = scenario.restitution
        self._can_collapse = self._e < 1
        # By then, any rebound still to come is below 1e-10 of the speeds that began the burst.
        self._collapse_after = 100 / (1 - self._e) if self._can_collapse else inf

    @property
    def time(self) -> float:
        return self._time

    @property
    def positions(self) -> NDArray[np.float64]:
        return np.array([body.position_at(self._present) for body in self._bodies])

    @property
    def velocities(self) -> NDArray[np.float64]:
        return np.array([body.velocity for body in self._bodies])

    @property
    def center_of_mass(self) -> Vector:
        masses = np.array([body.mass for body in self._bodies])
        x, y = (masses / masses.sum()) @ self.positions
        return float(x), float(y)

    @property
    def momentum(self) -> Vector:
        x, y = (fsum(b.mass * b.velocity[axis] for b in self._bodies) for axis in (0, 1))
        return x + 0.0, y + 0.0

    @property
    def kinetic_energy(self) -> float:
        return fsum(kinetic_energy(body.mass, body.velocity) for body in self._bodies)

    def advance_to(self, t: float, max_events: int = MAX_EVENTS) -> list[Event]:
        """Go forward to time `t`, and return the events on the way, those at `t` included.

        Raises `EventLimitError`, stopped at the last event, if more than `max_events` are needed.
        """
        events: list[Event] = []
        try:
            events.extend(self.events_until(t, max_events))
        except EventLimitError as error:
            error.events = events
            raise
        return events

    def events_until(self, t: float, max_events: int = MAX_EVENTS) -> Iterator[Event]:
        """Like `advance_to`, but an event at a time, keeping none. Stop reading to stop early."""
        t = finite_number(t, "Time")
        if not self._time <= t <= MAX_TIME:
            raise InputError(
                f"The time must be between {self._time:g} s and 1e18 s: a run only goes forward."
            )
        if not finite_number(max_events, "Event limit") >= 0:
            raise InputError(f"The event limit must be zero or more, not {quote(max_events)}.")
        return self._run(t, max_events)

    def _run(self, until: float, max_events: int) -> Iterator[Event]:
        earliest = self._forecast.earliest
        count, exact, t = 0, -1.0, 0.0
        while True:
            moment, other, ball, _, creeping = earliest(self._last_event)
            if moment[0] != exact:
                exact = moment[0]
                t = _clock_reading(exact)
            if t > until:
                self._time = max(self._time, until)
                self._present = max(self._present, (until, 0.0))
                return
            if count >= max_events:
                raise event_limit_error(self, max_events)
            count += 1
            self._last_event = self._present = moment
            self._time = t
            if creeping and self._can_collapse:
                yield self._settle(ball, collapsed=False)
            elif other < 0:
                yield self._bounce(ball, other)
            elif ball < other:
                yield self._collide(ball, other)
            else:
                yield self._collide(other, ball)

    def _bounce(self, ball: int, wall: int) -> Event:
        body, now = self._bodies[ball], self._last_event
        body.arrive(now)
        if self._can_collapse and body.count_impact() > self._collapse_after:
            return self._settle(ball, collapsed=True)
        vx, vy = before = body.velocity
        impulse_x, impulse_y = self.wall_impulse
        if wall <= RIGHT:
            body.velocity = (-vx, vy)
            self.wall_impulse = (impulse_x - 2.0 * body.mass * vx, impulse_y)
        else:
            body.velocity = (vx, -vy)
            self.wall_impulse = (impulse_x, impulse_y - 2.0 * body.mass * vy)
        self.wall_bounces += 1
        self._forecast.renew(ball, now)
        return _new(Event, (self._time, "wall", (ball,), (before,), (body.velocity,), 0.0))

    def _collide(self, first: int, second: int) -> Event:
        a, b, now = self._bodies[first], self._bodies[second], self._last_event
        (ax, ay), (bx, by) = a.arrive(now), b.arrive(now)
        if self._can_collapse:
            in_place = a.count_impact(), b.count_impact()
            if 1 in in_place:
                # A ball that is struck from afar again and again is not collapsing.
                a.impacts_in_place = b.impacts_in_place = 1
            elif min(in_place) > self._collapse_after:
                return self._settle(first, collapsed=True)
        v1, v2 = a.velocity, b.velocity
        dx, dy = bx - ax, by - ay
        if dx * (v1[0] - v2[0]) + dy * (v1[1] - v2[1]) <= 0.0:
            # Light-years outside an open arena, positions are too coarse to give a normal.
            dx, dy = v1[0] - v2[0], v1[1] - v2[1]
        distance = hypot(dx, dy)
        a.velocity, b.velocity, _, lost = collide(
            a.mass, b.mass, v1, v2, dx / distance, dy / distance, self._e
        )
        self.collisions += 1
        self.kinetic_energy_lost += lost
        self._forecast.renew(first, now)
        self._forecast.renew(second, now)
        after = (a.velocity, b.velocity)
        return _new(Event, (self._time, "collision", (first, second), (v1, v2), after, lost))

    def _settle(self, ball: int, collapsed: bool) -> Event:
        bodies, now = self._bodies, self._last_event
        members, touches = find_cluster(bodies, ball, now)
        if not collapsed:
            # Stopping a creep must not swallow a real impact elsewhere in the cluster.
            touches = [touch for touch in touches if not touch.is_impact(bodies)]
        before = tuple(bodies[member].velocity for member in members)
        velocities, (impulse_x, impulse_y), lost = settle(bodies, members, touches)
        for member in members:
            bodies[member].arrive(now)
            bodies[member].velocity = velocities[member]
            bodies[member].impacts_in_place = 0
        for member in members:
            self._forecast.renew(member, now)
        self.wall_impulse = (self.wall_impulse[0] + impulse_x, self.wall_impulse[1] + impulse_y)
        self.kinetic_energy_lost += lost
        return Event(self._time, "settle", tuple(members), before, tuple(velocities.values()), lost)


def _clock_reading(exact: float) -> float:
    """An event's reported time. One due at 1.26 s is not put off to 1.2600000000000002 s."""
    rounded = round(exact * 1e12) / 1e12 if exact < 100.0 else float(f"{exact:.13e}")
    return rounded if rounded < exact else exact


def event_limit_error(simulation: Simulation, max_events: int) -> EventLimitError:
    return EventLimitError(
        f"The run stopped at t = {simulation.time:g} s, at its limit of {max_events:,} events. "
        + explain_many_events(simulation)
    )


def explain_many_events(simulation: Simulation) -> str:
    """The likely reason why a run needs so many events, as a sentence."""
    bodies, now = simulation._bodies, simulation._last_event
    ball = simulation._forecast.earliest(now)[2]
    walls = {touch.other for touch in find_cluster(bodies, ball, now)[1]}
    if {LEFT, RIGHT} <= walls or {BOTTOM, TOP} <= walls:
        return "The balls are jammed from wall to wall, so their impacts never end. Leave a gap."
    masses = [body.mass for body in bodies]
    events = simulation.collisions + simulation.wall_bounces
    if max(masses) >= 1e6 * min(masses) and events > 100 * simulation.time:
        light, heavy = masses.index(min(masses)) + 1, masses.index(max(masses)) + 1
        return (
            f"Ball {light} is so much lighter than ball {heavy} "
            "that it rattles between that ball and a wall at enormous speed."
        )
    return "The balls keep bouncing, and that much time holds a great many impacts."
