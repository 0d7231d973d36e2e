"""The event loop: go to the next contact, resolve it, and keep the books."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import fsum, hypot

import numpy as np
from numpy.typing import NDArray

from .body import BOTTOM, INWARD, LEFT, RIGHT, TOP, Body, Moment, bodies_of, walls_of
from .cascade import Change, Steps, cascade, settle
from .cluster import CLUSTER_GAP, Cluster, wall_touches
from .contact import GRAZE
from .crowd import CrowdForecast
from .dissipation import Dissipation
from .errors import EventLimitError, InputError
from .events import ZERO, Event, Vector, clock_reading
from .explosion import Explosion, explode
from .forecast import Forecast, PairForecast
from .impact import bounce, collide
from .paths import Paths
from .scenario import Scenario
from .values import MAX_TIME, TIME, finite_number, quote
from .wording import Coded, coded

MAX_EVENTS = 5_000_000

_SOON = 1e-9  # s
_CROWD = 100  # balls
_new = tuple.__new__  # makes an Event in half the time of its constructor


class Simulation:
    """A scenario in motion. One long advance equals any number of short ones, bit for bit.

    `collisions`, `wall_bounces`, `wall_impulse` (on the balls), `kinetic_energy_lost`,
    `kinetic_energy_released` and `missed_explosions` add up from t = 0. Balls that bounce off the
    walls meet again, so for one impact alone give the scenario `Arena(walls=False)`.

    >>> from collision_lab.engine import Ball
    >>> simulation = Simulation(Scenario([Ball(1, (-1.6, 0), (2, 0)), Ball(1, (0, 0))], 0))
    >>> [(event.kind, event.t) for event in simulation.advance_to(1)]
    [('collision', 0.5)]
    >>> simulation.momentum, simulation.kinetic_energy, simulation.kinetic_energy_lost
    ((2.0, 0.0), 1.0, 1.0)
    """

    # So that `simulation.restitution = 0.5` is an error, and not quietly ignored.
    __slots__ = (
        "__weakref__",
        "_bodies",
        "_cluster",
        "_dissipation",
        "_explosions",
        "_explosions_past",
        "_forecast",
        "_is_lossy",
        "_now",
        "_paths",
        "_planned",
        "_time",
        "_unfinished",
        "_until",
        "collisions",
        "kinetic_energy_lost",
        "kinetic_energy_released",
        "missed_explosions",
        "scenario",
        "wall_bounces",
        "wall_impulse",
    )

    def __init__(self, scenario: Scenario) -> None:
        if not isinstance(scenario, Scenario):
            raise InputError(coded("not_a_scenario", text=quote(scenario)))
        self.scenario = scenario
        self.collisions = 0
        self.wall_bounces = 0
        self.wall_impulse: Vector = (0.0, 0.0)
        self.kinetic_energy_lost = 0.0
        self.kinetic_energy_released = 0.0
        self.missed_explosions: tuple[Explosion, ...] = ()
        self._explosions = sorted(scenario.explosions, key=lambda explosion: explosion.t)
        self._explosions_past = 0
        self._time = 0.0
        self._now: Moment = (0.0, 0.0)  # of the last event
        self._until = 0.0  # the last time that was reached
        self._bodies = bodies_of(scenario)
        self._paths = Paths(self._bodies)
        self._forecast: Forecast = (
            PairForecast(self._bodies)
            if len(self._bodies) <= 2
            else CrowdForecast(self._bodies, self._paths, walls_of(scenario.arena))
        )
        self._dissipation = Dissipation(scenario)
        self._is_lossy = scenario.restitution < 1
        # Work that takes many events or much time, and the change that it has planned next.
        self._unfinished: Steps | None = self._forecast.upkeep(self._now)
        self._planned: Change | None = None
        self._cluster = Cluster()  # the one being worked on

    @property
    def time(self) -> float:
        """In seconds from the start."""
        return self._time

    @property
    def positions(self) -> NDArray[np.float64]:
        """A new N × 2 array, in m."""
        return self._paths.positions_at(self._present)

    @property
    def velocities(self) -> NDArray[np.float64]:
        """A new N × 2 array, in m/s."""
        return self._paths.velocities()

    @property
    def center_of_mass(self) -> Vector:
        """In m."""
        x, y = map(fsum, (self._paths.shares * self.positions.T).tolist())
        return x, y

    @property
    def momentum(self) -> Vector:
        """Of all the balls, in kg·m/s."""
        x, y = map(fsum, (self._paths.masses * self.velocities.T).tolist())
        return x + 0.0, y + 0.0

    @property
    def kinetic_energy(self) -> float:
        """Of all the balls, in J."""
        velocities = self.velocities.T  # mass first, or the lightest balls' speeds could overflow
        return fsum((self._paths.masses * velocities * velocities).sum(axis=0).tolist()) / 2

    @property
    def gas_rule_since(self) -> float | None:
        """When the gas rule began to apply, if it has."""
        return self._dissipation.gas_rule_since

    def position_of(self, ball: int) -> Vector:
        """One row of `positions`, at a cost that does not grow with their number."""
        return self._bodies[ball].position_at(self._present)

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
        return filter(None, self.steps_until(t, max_events))

    def steps_until(self, t: float, max_events: int = MAX_EVENTS) -> Iterator[Event | None]:
        """Like `events_until`, with a None now and then during long work between two events."""
        t = finite_number(t, TIME)
        if not self._time <= t <= MAX_TIME:
            raise InputError(coded("time_in_the_past", time=self._time))
        if not finite_number(max_events, coded("event_limit")) >= 0:
            raise InputError(coded("negative_event_limit", text=quote(max_events)))
        return self._run(t, max_events)

    @property
    def _present(self) -> Moment:
        """`time`, to full precision."""
        return max(self._now, (self._until, 0.0))

    def _run(self, until: float, max_events: int) -> Iterator[Event | None]:
        earliest, bodies, paths = self._forecast.earliest, self._bodies, self._paths
        explosion, stop, horizon = self._stretch(until)
        count, exact, t = 0, -1.0, 0.0
        while True:
            paths.may_have_changed = True
            if self._unfinished:
                event = self._resume(self._unfinished, may_change=count < max_events)
                if event is None and self._planned:
                    raise event_limit_error(self, max_events)
            elif contact := earliest(horizon, self._now):
                time, error, other, ball, _, _, creeping = contact
                if time != exact:
                    exact, t = time, clock_reading(time) if time <= horizon else time
                if t > stop and not explosion:
                    self._time = self._until = max(self._time, until)
                    return
                if count >= max_events:
                    raise event_limit_error(self, max_events)
                if t > stop and explosion:  # it comes after any contacts at its instant
                    event, exact = self._explode(explosion), -1.0
                    explosion, stop, horizon = self._stretch(until)
                    count += event is not None
                    yield event
                    continue
                self._now, self._time = (time, error), t
                if creeping and self._is_lossy:
                    event = self._begin_settle(bodies[ball], collapsed=False)
                elif other < 0:
                    event = self._bounce(bodies[ball], other)
                elif ball < other:
                    event = self._collide(bodies[ball], bodies[other])
                else:
                    event = self._collide(bodies[other], bodies[ball])
            else:
                event, self._unfinished = None, self._forecast.upkeep(self._now)
            count += event is not None
            yield event

    def _stretch(self, until: float) -> tuple[Explosion | None, float, float]:
        """The next explosion if it is due by `until`, when to stop, and how far to look ahead."""
        explosion = None
        for coming in self._explosions[self._explosions_past : self._explosions_past + 1]:
            if (t := clock_reading(coming.t)) <= until:
                explosion, until = coming, t
        return explosion, until, until * (1 + 1e-12) + 1e-11  # times are reported a little early

    def _explode(self, explosion: Explosion) -> Event | None:
        self._explosions_past += 1
        self._now = now = max(self._now, (explosion.t, 0.0))
        self._time = clock_reading(explosion.t)
        a, b = (self._bodies[ball] for ball in sorted(explosion.balls))
        (ax, ay), (bx, by) = places = a.position_at(now), b.position_at(now)
        distance = hypot(bx - ax, by - ay)
        if not 0 < distance <= a.radius + b.radius + CLUSTER_GAP:
            self.missed_explosions += (explosion,)
            return None
        before, normal = (a.velocity, b.velocity), ((bx - ax) / distance, (by - ay) / distance)
        u1, u2, j = explode(a.mass, b.mass, *before, normal, explosion.energy)
        balls, after, lost = (a.index, b.index), (u1, u2), -explosion.energy
        for body, velocity in zip((a, b), after, strict=True):
            body.arrive(*now)
            (body.vx, body.vy), body.impacts_in_place = velocity, 0
        for body in (a, b):
            self._forecast.renew(body, *now)
        self.kinetic_energy_released += explosion.energy
        return Event(self._time, "explosion", balls, before, after, lost, places, normal, j)

    def _bounce(self, body: Body, wall: int) -> Event | None:
        time, error = self._now
        body.arrive(time, error)
        if self._is_lossy and body.count_impact() > self._dissipation.collapse_after:
            return self._begin_settle(body, collapsed=True)
        v, n, place = (body.vx, body.vy), INWARD[wall], (body.x, body.y)
        u, j, push = bounce(body.mass, v, n)
        body.vx, body.vy = u
        self.wall_impulse = (self.wall_impulse[0] + push[0], self.wall_impulse[1] + push[1])
        self.wall_bounces += 1
        self._forecast.renew(body, time, error)
        fields = self._time, "wall", (body.index,), (v,), (u,), 0.0, (place,), n, j, 1.0, push
        return _new(Event, fields)

    def _collide(self, a: Body, b: Body) -> Event | None:
        time, error = self._now
        if a.wall_due - time < _SOON or b.wall_due - time < _SOON:
            for body in (a, b):  # at one instant a wall goes first, whichever way rounding fell
                for touch in wall_touches(body, body.position_at(self._now)):
                    if touch.gap <= GRAZE and touch.is_impact(self._bodies):
                        return self._bounce(body, touch.other)
        a.arrive(time, error)
        b.arrive(time, error)
        e = 1.0
        if self._is_lossy:
            dissipation, pair = self._dissipation, (a, b)
            if dissipation.collapses(pair):
                return self._begin_settle(a, collapsed=True)
            e = dissipation.restitution(pair)
        v1, v2 = (a.vx, a.vy), (b.vx, b.vy)
        dx, dy = b.x - a.x, b.y - a.y
        if dx * (a.vx - b.vx) + dy * (a.vy - b.vy) <= 0.0:
            # Light-years outside an open arena, positions are too coarse to give a normal.
            dx, dy = a.vx - b.vx, a.vy - b.vy
        distance = hypot(dx, dy)
        nx, ny = dx / distance, dy / distance
        u1, u2, j, lost = collide(a.mass, b.mass, v1, v2, nx, ny, e)
        (a.vx, a.vy), (b.vx, b.vy) = u1, u2

        # Forecasting looks at the neighbors anyway, so that is when a third ball is noticed.
        renew = self._forecast.renew
        if renew(a, time, error) + renew(b, time, error) > 2:
            (a.vx, a.vy), (b.vx, b.vy) = v1, v2
            a.impacts_in_place -= 1
            b.impacts_in_place -= 1
            return self._begin(a, partial(cascade, due=(a, b), dissipation=self._dissipation))
        a.last_impact = b.last_impact = time
        self.collisions += 1
        self.kinetic_energy_lost += lost
        t, balls, places = self._time, (a.index, b.index), ((a.x, a.y), (b.x, b.y))
        fields = t, "collision", balls, (v1, v2), (u1, u2), lost, places, (nx, ny), j, e, ZERO
        return _new(Event, fields)

    def _begin_settle(self, body: Body, collapsed: bool) -> Event | None:
        return self._begin(body, partial(settle, collapsed=collapsed))

    def _begin(self, body: Body, plan: Callable[[list[Body], Cluster], Steps]) -> Event | None:
        """Start on the cluster that `body` is in. Its events come from `_resume`."""

        def steps() -> Steps:
            self._cluster = cluster = Cluster()
            yield from cluster.gather(body, self._forecast, self._now)
            members = [self._bodies[ball] for ball in cluster.touches]
            for member in members:
                member.arrive(*self._now)
            yield from plan(self._bodies, cluster)
            for count, member in enumerate(members, 1):
                self._forecast.renew(member, *self._now)
                if count % 32 == 0:
                    yield None
            self._cluster = Cluster()

        self._unfinished = steps()
        return None

    def _resume(self, steps: Steps, may_change: bool) -> Event | None:
        if self._planned is None:
            try:
                self._planned = next(steps)
            except StopIteration:
                self._unfinished = None
        if self._planned is None or not may_change:
            return None
        (kind, (velocities, push, lost), e, normal, j), self._planned = self._planned, None
        bodies = [self._bodies[ball] for ball in velocities]
        before = tuple([body.velocity for body in bodies])
        for body in bodies:
            body.vx, body.vy = velocities[body.index]
            body.version += 1
            if kind == "collision":
                body.last_impact = body.time
            elif kind == "settle":
                body.impacts_in_place = 0
        if kind == "settle":
            self._dissipation.count_settle(self._time)
        self.collisions += kind == "collision"
        self.wall_bounces += kind == "wall"
        self.wall_impulse = (self.wall_impulse[0] + push[0], self.wall_impulse[1] + push[1])
        self.kinetic_energy_lost += lost
        balls, after = tuple(velocities), tuple(velocities.values())
        places = tuple([(body.x, body.y) for body in bodies])
        return Event(self._time, kind, balls, before, after, lost, places, normal, j, e, push)


def event_limit_error(simulation: Simulation, max_events: int) -> EventLimitError:
    return EventLimitError(
        str(
            coded(
                "stopped_at_event_limit",
                time=simulation.time,
                count=max_events,
                cause=explain_many_events(simulation),
            )
        )
    )


def explain_many_events(simulation: Simulation) -> Coded:
    """The likely reason why a run needs so many events, as a sentence."""
    bodies, cluster = simulation._bodies, simulation._cluster
    if not simulation._unfinished:
        cluster, latest = Cluster(), max(bodies, key=lambda body: body.time)
        list(islice(cluster.gather(latest, simulation._forecast, simulation._now), 20))
    walls = {touch.other for touch in cluster.touches_of(cluster.touches)}
    if {LEFT, RIGHT} <= walls or {BOTTOM, TOP} <= walls:
        return coded("jammed")
    masses = simulation._paths.masses
    events = simulation.collisions + simulation.wall_bounces
    if masses.max() >= 1e6 * masses.min() and events > 50 * len(bodies) * simulation.time:
        return coded("rattling", ball=masses.argmin() + 1, other=masses.argmax() + 1)
    if len(cluster.touches) > 2 and simulation._unfinished:
        return coded("pile", count=len(cluster.touches))
    if len(bodies) >= _CROWD:
        return coded("many_balls", count=len(bodies))
    return coded("long_run")
