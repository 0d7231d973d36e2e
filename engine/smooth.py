"""Smooth discs, whose impacts take no time: go to the next contact, and resolve it."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import partial
from itertools import islice
from math import hypot
from operator import attrgetter

import numpy as np

from .body import BOTTOM, INWARD, LEFT, RIGHT, TOP, Body, Moment, bodies_of, walls_of
from .cascade import Change, Steps, cascade, settle
from .cluster import CLUSTER_GAP, Cluster, wall_touches
from .contact import GRAZE
from .crowd import CrowdForecast
from .dissipation import Dissipation
from .events import ZERO, Event, Vector, clock_reading
from .explosion import Explosion, explode
from .forecast import Forecast, PairForecast
from .impact import bounce, collide
from .law import SNAPSHOT_OVERHEAD, Law, OutOfEventsError, Snapshot
from .paths import Floats, Paths
from .scenario import Scenario
from .wording import Coded, coded

_SOON = 1e-9  # s
_CROWD = 100  # balls
_new = tuple.__new__  # makes an Event in half the time of its constructor
_AT_ONCE = tuple(Event._field_defaults.values())[-5:]  # its fields for the other laws
_PACKED = (
    *("time", "collisions", "wall_bounces", "wall_impulse"),
    *("kinetic_energy_lost", "kinetic_energy_released", "missed_explosions"),
    *("now", "_until", "_explosions_past"),
)
_packed_of = attrgetter(*_PACKED)


class Smooth(Law):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self._explosions = sorted(scenario.explosions, key=lambda explosion: explosion.t)
        self._explosions_past = 0
        self.now: Moment = (0.0, 0.0)  # of the last event
        self._until = 0.0  # the last time that was reached
        self._bodies = bodies_of(scenario)
        self._paths = Paths(self._bodies)
        self._forecast: Forecast = (
            PairForecast(self._bodies)
            if len(self._bodies) <= 2
            else CrowdForecast(self._bodies, self._paths, walls_of(scenario.arena))
        )
        self._dissipation = Dissipation(scenario)
        self._is_lossy = min(scenario.restitution, scenario.arena.restitution) < 1
        # Work that takes many events or much time, and the change that it has planned next.
        self._unfinished: Steps | None = self._forecast.upkeep(self.now)
        self._planned: Change | None = None
        self._cluster = Cluster()  # the one being worked on

    def positions(self) -> Floats:
        return self._paths.positions_at(self._present)

    def velocities(self) -> Floats:
        return self._paths.velocities()

    def position_of(self, ball: int) -> Vector:
        return self._bodies[ball].position_at(self._present)

    def gas_rule_since(self) -> float | None:
        return self._dissipation.gas_rule_since

    def snapshot(self) -> Snapshot | None:
        """None during a cascade or the forecast's upkeep, whose generators cannot be copied."""
        if self._unfinished:
            return None
        scenario, values, dissipation = self.scenario, _packed_of(self), copy(self._dissipation)
        bodies = np.array([body.packed() for body in self._bodies])
        forecast = self._forecast.packed()

        def restore() -> Law:
            law = Smooth(scenario)
            for name, value in zip(_PACKED, values, strict=True):
                setattr(law, name, value)
            for body, numbers in zip(law._bodies, bodies.tolist(), strict=True):
                body.unpack(numbers)
            law._forecast.unpack(forecast)
            law._dissipation, law._unfinished = copy(dissipation), None
            return law

        size = bodies.nbytes + sum(getattr(part, "nbytes", 0) for part in forecast)
        return Snapshot(restore, SNAPSHOT_OVERHEAD + size)

    @property
    def _present(self) -> Moment:
        """`time`, to full precision."""
        return max(self.now, (self._until, 0.0))

    def steps(self, until: float, max_events: int) -> Iterator[Event | None]:
        earliest, bodies, paths = self._forecast.earliest, self._bodies, self._paths
        explosion, stop, horizon = self._stretch(until)
        count, exact, t = 0, -1.0, 0.0
        while True:
            paths.may_have_changed = True
            if self._unfinished:
                event = self._resume(self._unfinished, may_change=count < max_events)
                if event is None and self._planned:
                    raise OutOfEventsError
            elif contact := earliest(horizon, self.now):
                time, error, other, ball, _, _, creeping = contact
                if time != exact:
                    exact, t = time, clock_reading(time) if time <= horizon else time
                if t > stop and not explosion:
                    self.time = self._until = max(self.time, until)
                    return
                if count >= max_events:
                    raise OutOfEventsError
                if t > stop and explosion:  # it comes after any contacts at its instant
                    event, exact = self._explode(explosion), -1.0
                    explosion, stop, horizon = self._stretch(until)
                    count += event is not None
                    yield event
                    continue
                self.now, self.time = (time, error), t
                if creeping and self._is_lossy:
                    event = self._begin_settle(bodies[ball], collapsed=False)
                elif other < 0:
                    event = self._bounce(bodies[ball], other)
                elif ball < other:
                    event = self._collide(bodies[ball], bodies[other])
                else:
                    event = self._collide(bodies[other], bodies[ball])
            else:
                event, self._unfinished = None, self._forecast.upkeep(self.now)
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
        self.now = now = max(self.now, (explosion.t, 0.0))
        self.time = clock_reading(explosion.t)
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
        return Event(self.time, "explosion", balls, before, after, lost, places, normal, j)

    def _bounce(self, body: Body, wall: int) -> Event | None:
        time, error = self.now
        body.arrive(time, error)
        if self._is_lossy and body.count_impact() > self._dissipation.collapse_at_a_wall:
            return self._begin_settle(body, collapsed=True)
        v, n, place = (body.vx, body.vy), INWARD[wall], (body.x, body.y)
        e = self._dissipation.wall_e
        u, j, push, lost = bounce(body.mass, v, n, e)
        self.kinetic_energy_lost += lost
        body.vx, body.vy = u
        self.wall_impulse = (self.wall_impulse[0] + push[0], self.wall_impulse[1] + push[1])
        self.wall_bounces += 1
        self._forecast.renew(body, time, error)
        fields = self.time, "wall", (body.index,), (v,), (u,), lost, (place,), n, j, e, push
        return _new(Event, fields + _AT_ONCE)

    def _collide(self, a: Body, b: Body) -> Event | None:
        time, error = self.now
        if a.wall_due - time < _SOON or b.wall_due - time < _SOON:
            for body in (a, b):  # at one instant a wall goes first, whichever way rounding fell
                for touch in wall_touches(body, body.position_at(self.now)):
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
        t, balls, places = self.time, (a.index, b.index), ((a.x, a.y), (b.x, b.y))
        fields = t, "collision", balls, (v1, v2), (u1, u2), lost, places, (nx, ny), j, e, ZERO
        return _new(Event, fields + _AT_ONCE)

    def _begin_settle(self, body: Body, collapsed: bool) -> Event | None:
        return self._begin(body, partial(settle, collapsed=collapsed))

    def _begin(self, body: Body, plan: Callable[[list[Body], Cluster], Steps]) -> Event | None:
        """Start on the cluster that `body` is in. Its events come from `_resume`."""

        def steps() -> Steps:
            self._cluster = cluster = Cluster()
            yield from cluster.gather(body, self._forecast, self.now)
            members = [self._bodies[ball] for ball in cluster.touches]
            for member in members:
                member.arrive(*self.now)
            yield from plan(self._bodies, cluster)
            for count, member in enumerate(members, 1):
                self._forecast.renew(member, *self.now)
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
            self._dissipation.count_settle(self.time)
        balls, after = tuple(velocities), tuple(velocities.values())
        places = tuple([(body.x, body.y) for body in bodies])
        event = Event(self.time, kind, balls, before, after, lost, places, normal, j, e, push)
        return self._book(event)

    def why_many_events(self) -> Coded:
        bodies, cluster = self._bodies, self._cluster
        if not self._unfinished:
            cluster, latest = Cluster(), max(bodies, key=lambda body: body.time)
            list(islice(cluster.gather(latest, self._forecast, self.now), 20))
        walls = {touch.other for touch in cluster.touches_of(cluster.touches)}
        if {LEFT, RIGHT} <= walls or {BOTTOM, TOP} <= walls:
            return coded("jammed")
        masses = self._paths.masses
        events = self.collisions + self.wall_bounces
        if masses.max() >= 1e6 * masses.min() and events > 50 * len(bodies) * self.time:
            return coded("rattling", ball=masses.argmin() + 1, other=masses.argmax() + 1)
        if len(cluster.touches) > 2 and self._unfinished:
            return coded("pile", count=len(cluster.touches))
        if len(bodies) >= _CROWD:
            return coded("many_balls", count=len(bodies))
        return coded("long_run")
