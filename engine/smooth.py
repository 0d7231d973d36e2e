"""Smooth discs, whose impacts take no time. The kernel runs them, and hands back hard contacts."""

from array import array
from collections.abc import Callable, Iterator
from copy import copy
from functools import partial
from itertools import islice
from math import hypot
from typing import Literal

import numpy as np

from . import kernel
from .batch import Batch, event_from
from .body import Bodies, Body
from .cascade import Change, Steps, cascade, settle
from .cluster import CLUSTER_GAP, Cluster
from .dissipation import Dissipation
from .events import Event, Floats, Vector, clock_reading
from .explosion import Explosion, explode
from .kernel import loop
from .kernel.balls import BOTTOM, LEFT, RIGHT, TOP
from .kernel.state import State
from .law import SNAPSHOT_OVERHEAD, Law, OutOfEventsError, Snapshot
from .motion import Moment, walls_of
from .scenario import Scenario
from .wording import Coded, coded

_CROWD = 100  # balls
_MOST_LOGGED = 2048  # events in a batch
_LOOKS = 40_000 if kernel.IS_COMPILED else 2500  # between pauses: about a millisecond
_NOBODY = range(0)


class Smooth(Law):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self._explosions = sorted(scenario.explosions, key=lambda explosion: explosion.t)
        self._explosions_past = 0
        self._until = 0.0  # the last time that was reached
        self._looked_to = 0.0  # the grid may have balls in the cells that they reach by this time
        self._dissipation = Dissipation(scenario)
        arrays = scenario.masses, scenario.discs, scenario.velocities
        self._state = State(*arrays, walls_of(scenario.arena))
        self._start_kernel(1)
        # A hard contact, which can take many events or much time, and its next change.
        self._unfinished: Steps | None = None
        self._planned: Change | None = None
        self._cluster, self._bodies = Cluster(), Bodies(self._state, self._kernel)

    def positions(self) -> Floats:
        return self._state.positions_at(*self._present)

    def velocities(self) -> Floats:
        return self._state.velocities()

    def position_of(self, ball: int) -> Vector:
        return Body(self._state, self._kernel, ball).position_at(self._present)

    def gas_rule_since(self) -> float | None:
        return self._dissipation.gas_rule_since

    def push(self, ball: int, velocity: Vector) -> Vector:
        now = self._come_to_the_present()
        if self._looked_to > self.time:
            self._lay_out_grid()
        body = Body(self._state, self._kernel, ball)
        before = body.velocity
        body.arrive(now)
        body.vx, body.vy = velocity
        body.put_back()
        body.count_anew(0)
        self._kernel.renew(ball)
        impulse = body.mass * (body.vx - before[0]), body.mass * (body.vy - before[1])
        return self._book_push(impulse, before, velocity)

    def add(self, scenario: Scenario) -> None:
        now, old, discs = self._come_to_the_present(), self._state, scenario.discs.copy()
        discs[:-1, :2] = self.positions()
        velocities = np.vstack([self.velocities(), (0, 0)])
        self.scenario = scenario
        self._state = state = State(scenario.masses, discs, velocities, old.walls)
        state.time, state.time_error = (array("d", [part]) * len(discs) for part in now)
        state.numbers = old.numbers
        self._lay_out_grid()

    def is_busy(self) -> bool:
        return self._unfinished is not None

    def snapshot(self) -> Snapshot | None:
        """None during a hard contact, whose generators cannot be copied."""
        if self._unfinished:
            return None
        packed = self._twin()
        del packed._kernel, packed._log, packed._bodies

        def restore() -> Law:
            law = packed._twin()
            law._start_kernel(1)
            law._bodies = Bodies(law._state, law._kernel)
            return law

        return Snapshot(restore, SNAPSHOT_OVERHEAD + self._state.size)

    def steps(self, until: float, max_events: int) -> Iterator[Event | None]:
        for step in self._steps(until, max_events, "each", _NOBODY):
            assert not isinstance(step, Batch)
            yield step

    def batches(
        self, until: float, max_events: int, watched: range
    ) -> Iterator[Batch | Event | None]:
        return self._steps(until, max_events, "batches", watched)

    def run(self, until: float, max_events: int) -> None:
        for _ in self._steps(until, max_events, "none", _NOBODY):
            pass

    @property
    def now(self) -> Moment:
        """Of the last event."""
        return self._state.numbers[loop.NOW], self._state.numbers[loop.NOW_ERROR]

    @property
    def _present(self) -> Moment:
        """`time`, to full precision."""
        return max(self.now, (self._until, 0.0))

    def _come_to_the_present(self) -> Moment:
        """What happens between two events must count as the last one, for the forecasts."""
        numbers = self._state.numbers
        numbers[loop.NOW], numbers[loop.NOW_ERROR] = now = self._present
        return now

    def _lay_out_grid(self) -> None:
        self._state.lay_out_grid()
        self._start_kernel(len(self._log) // loop.ROW)
        self._looked_to = self.time

    def _twin(self) -> "Smooth":
        twin = copy(self)
        twin._state, twin._dissipation = self._state.copy(), copy(self._dissipation)
        return twin

    def _start_kernel(self, most_logged: int) -> None:
        self._log = array("d", [0.0]) * (loop.ROW * most_logged)
        self._kernel = kernel.Kernel(self._state, self._log, self._dissipation)

    def _steps(
        self,
        until: float,
        max_events: int,
        told: Literal["each", "batches", "none"],
        watched: range,
    ) -> Iterator[Batch | Event | None]:
        """The caller may stop at any step, so all that it has seen must have happened by then."""
        at_once, numbers = 1 if told == "each" else _MOST_LOGGED, self._state.numbers
        if told == "batches" and len(self._log) < loop.ROW * at_once:
            self._start_kernel(at_once)
        explosion, stop, horizon = self._stretch(until)
        left, (first, end) = int(min(max_events, 1e18)), (watched.start, watched.stop)
        while True:
            if self._unfinished:
                event = self._resume(self._unfinished, may_change=left > 0)
                if event is None and self._planned:
                    raise OutOfEventsError
                left -= event is not None
                yield event
                continue
            if stop > self._looked_to:
                self._looked_to = stop
            most = min(left, at_once)
            why = self._kernel.run(stop, horizon, most, _LOOKS, told != "none", first, end)
            left -= (count := int(numbers[loop.LOGGED]))
            if count or why > loop.OUTGROWN:
                self._read_books()
            step: Batch | Event | None = None
            if count and told == "each":
                step = event_from(self._log[: loop.ROW])
            elif count and told == "batches":
                step = Batch(np.array(self._log[: loop.ROW * count]).reshape(count, loop.ROW))
            if why >= loop.OUTGROWN:
                self._take_over(why)
            elif count or why == loop.PAUSED:
                pass
            elif why == loop.ARRIVED and not explosion:
                self.time = self._until = max(self.time, until)
                return
            elif not left:
                raise OutOfEventsError
            elif explosion:  # it comes after any contacts at its instant
                left -= (step := self._explode(explosion)) is not None
                explosion, stop, horizon = self._stretch(until)
            yield step

    def _read_books(self) -> None:
        now, _, collisions, bounces, x, y, push, lost = self._state.numbers[: loop.LOST + 1]
        self.time, self.collisions, self.wall_bounces = (
            clock_reading(now),
            int(collisions),
            int(bounces),
        )
        self.wall_impulse, self.wall_push, self.kinetic_energy_lost = (x, y), push, lost

    def _book(self, event: Event) -> Event:
        super()._book(event)
        books = self.collisions, self.wall_bounces, *self.wall_impulse, self.wall_push
        self._state.numbers[loop.COLLISIONS : loop.LOST + 1] = array(
            "d", (*books, self.kinetic_energy_lost)
        )
        return event

    def _stretch(self, until: float) -> tuple[Explosion | None, float, float]:
        """The next explosion if it is due by `until`, when to stop, and how far to look ahead."""
        explosion = None
        for coming in self._explosions[self._explosions_past : self._explosions_past + 1]:
            if (t := clock_reading(coming.t)) <= until:
                explosion, until = coming, t
        return explosion, until, until * (1 + 1e-12) + 1e-11  # times are reported a little early

    def _explode(self, explosion: Explosion) -> Event | None:
        self._explosions_past += 1
        numbers, now = self._state.numbers, max(self.now, (explosion.t, 0.0))
        numbers[loop.NOW], numbers[loop.NOW_ERROR] = now
        self.time = clock_reading(explosion.t)
        a, b = (Body(self._state, self._kernel, ball) for ball in sorted(explosion.balls))
        (ax, ay), (bx, by) = places = a.position_at(now), b.position_at(now)
        distance = hypot(bx - ax, by - ay)
        if not 0 < distance <= a.radius + b.radius + CLUSTER_GAP:
            self.missed_explosions += (explosion,)
            return None
        before, normal = (a.velocity, b.velocity), ((bx - ax) / distance, (by - ay) / distance)
        u1, u2, j = explode(a.mass, b.mass, *before, normal, explosion.energy)
        balls, after, lost = (a.index, b.index), (u1, u2), -explosion.energy
        for body, velocity in zip((a, b), after, strict=True):
            body.arrive(now)
            body.vx, body.vy = velocity
            body.put_back()
            body.count_anew(0)
        for ball in balls:
            self._kernel.renew(ball)
        self.kinetic_energy_released += explosion.energy
        return Event(self.time, "explosion", balls, before, after, lost, places, normal, j)

    def _take_over(self, why: int) -> None:
        """Do what the kernel cannot: lay out a new grid, or begin on a hard contact."""
        if why == loop.OUTGROWN:
            self._lay_out_grid()
            return
        self._bodies = Bodies(self._state, self._kernel)
        numbers = self._state.numbers
        a, b = (self._bodies[int(numbers[place])] for place in (loop.HARD_BALL, loop.HARD_OTHER))
        if why == loop.CLUSTER:
            self._unfinished = self._hard(
                a, partial(cascade, due=(a, b), dissipation=self._dissipation)
            )
        else:
            self._unfinished = self._hard(a, partial(settle, collapsed=why == loop.COLLAPSE))

    def _hard(self, body: Body, plan: Callable[[Bodies, Cluster], Steps]) -> Steps:
        """The cluster that `body` is in. Its events come from `_resume`."""
        bodies, now = self._bodies, self.now
        self._cluster = cluster = Cluster()
        yield from cluster.gather(body, bodies, now)
        for ball in cluster.touches:
            bodies[ball].arrive(now)
        yield from plan(bodies, cluster)
        for count, ball in enumerate(cluster.touches, 1):
            self._kernel.renew(ball)
            if count % 32 == 0:
                yield None
        self._cluster = Cluster()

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
            if kind == "collision":
                body.last_impact = body.time
            elif kind == "settle":
                body.count_anew(0)
            body.put_back()
        if kind == "settle":
            self._dissipation.count_settle(self.time)
            self._state.numbers[loop.GAS_RULE] = self.gas_rule_since() is not None
        balls, after = tuple(velocities), tuple(velocities.values())
        places = tuple([(body.x, body.y) for body in bodies])
        event = Event(self.time, kind, balls, before, after, lost, places, normal, j, e, push)
        return self._book(event)

    def why_many_events(self) -> Coded:
        cluster, masses = self._cluster, self.scenario.masses
        if not self._unfinished:
            cluster, bodies = Cluster(), Bodies(self._state, self._kernel)
            latest = bodies[int(np.argmax(self._state.time))]
            list(islice(cluster.gather(latest, bodies, self.now), 20))
        walls = {touch.other for touch in cluster.touches_of(cluster.touches)}
        if {LEFT, RIGHT} <= walls or {BOTTOM, TOP} <= walls:
            return coded("jammed")
        events = self.collisions + self.wall_bounces
        if masses.max() >= 1e6 * masses.min() and events > 50 * len(masses) * self.time:
            return coded("rattling", ball=masses.argmin() + 1, other=masses.argmax() + 1)
        if len(cluster.touches) > 2 and self._unfinished:
            return coded("pile", count=len(cluster.touches))
        if len(masses) >= _CROWD:
            return coded("many_balls", count=len(masses))
        return coded("long_run")
