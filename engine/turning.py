"""Two discs that stick together on the plane, and then turn as one rigid body."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from math import asin, atan2, cos, fmod, hypot, inf, pi, sin, tau
from typing import NamedTuple

import numpy as np

from .contact import DEEPEST_CREEP, GRAZE
from .events import Event, Floats, Joined, Vector, clock_reading
from .kernel.forecast import FOREVER
from .law import SNAPSHOT_OVERHEAD, Law, OutOfEventsError, Snapshot
from .motion import INWARD, Moment, later, since, walls_of
from .scenario import Scenario
from .smooth import Smooth
from .wording import Coded, coded

_CLEAR_APPROACH = 1e-4  # of the disc's greatest speed


class _Pair(NamedTuple):
    """As it was at its last event. Its inertia is per kilogram, so no tiny mass underflows."""

    center: Vector  # of mass
    velocity: Vector
    heading: float  # from the first disc to the second, in radians
    omega: float
    arms: tuple[float, float]  # along the heading, from the center of mass to each disc's
    inertia: float

    def moved(self, elapsed: float) -> "_Pair":
        (x, y), (vx, vy) = self.center, self.velocity
        center = x + vx * elapsed, y + vy * elapsed
        return self._replace(center=center, heading=fmod(self.heading + self.omega * elapsed, tau))

    def arm(self, disc: int) -> Vector:
        return self.arms[disc] * cos(self.heading), self.arms[disc] * sin(self.heading)

    def places(self) -> tuple[Vector, ...]:
        return tuple((self.center[0] + x, self.center[1] + y) for x, y in map(self.arm, (0, 1)))

    def velocities(self) -> tuple[Vector, ...]:
        (vx, vy), omega = self.velocity, self.omega
        return tuple((vx - omega * y + 0.0, vy + omega * x + 0.0) for x, y in map(self.arm, (0, 1)))


class _Touch(NamedTuple):
    """The wait comes in two parts, since a long one would blur the angle that the pair has."""

    wait: float
    rest: float
    wall: int
    disc: int


class TurningPair(Law):
    """Until they meet, the discs move as smooth ones do."""

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        elastic = replace(scenario.arena, restitution=1)
        self._apart = Smooth(replace(scenario, contact="smooth", restitution=1, arena=elastic))
        self._pair: _Pair | None = None
        self._now: Moment = (0.0, 0.0)  # of the pair's last event
        self._next: _Touch | None = None
        self._first_heading, self._mass = 0.0, sum(scenario.masses.tolist())

    def steps(self, until: float, max_events: int) -> Iterator[Event | None]:
        count = 0
        for event in () if self._pair else self._apart.steps(until, max_events):
            self.time, count = self._apart.time, count + (event is not None)
            yield event and self._book(self._join(event) if event.kind == "collision" else event)
            if self._pair:
                break
        while self._pair and (touch := self._next):
            moment = later(later(self._now, touch.wait), touch.rest)
            if (t := clock_reading(moment[0])) > until:
                break
            if count >= max_events:
                raise OutOfEventsError
            self._now, self.time, count = moment, max(self.time, t), count + 1
            yield self._book(self._bounce(self._pair.moved(touch.wait).moved(touch.rest), touch))
        self.time = max(self.time, until)

    def push(self, ball: int, velocity: Vector) -> Vector:
        """A push at one disc's center turns the pair too, so it gives way more across its arm."""
        before: Vector = tuple(self.velocities()[ball].tolist())
        if not (pair := self._present()):
            return self._book_push(self._apart.push(ball, velocity), before, velocity)
        self._now = max(self._now, (self.time, 0.0))
        (ax, ay), (vx, vy) = pair.arm(ball), pair.velocity
        dx, dy = velocity[0] - before[0], velocity[1] - before[1]
        turn = (ax * dy - ay * dx) / (pair.inertia + ax * ax + ay * ay)
        kx, ky = dx + turn * ay, dy - turn * ax
        self._take(pair._replace(velocity=(vx + kx, vy + ky), omega=pair.omega + turn))
        return self._book_push((self._mass * kx, self._mass * ky), before, velocity)

    def add(self, scenario: Scenario) -> None:
        self.scenario, self._mass = scenario, sum(scenario.masses.tolist())
        self._apart.add(scenario)

    def is_busy(self) -> bool:
        return not self._pair and self._apart.is_busy()

    def positions(self) -> Floats:
        return np.array(pair.places()) if (pair := self._present()) else self._apart.positions()

    def velocities(self) -> Floats:
        pair = self._present()
        return np.array(pair.velocities()) if pair else self._apart.velocities()

    def joined(self) -> tuple[Joined, ...]:
        if not (pair := self._present()):
            return ()
        angle, momentum = (pair.heading - self._first_heading) % tau, pair.inertia * pair.omega
        energy = self._mass * momentum * pair.omega / 2
        return (Joined((0, 1), angle, pair.omega, self._mass * momentum, energy),)

    def why_many_events(self) -> Coded:
        if not self._pair:
            return self._apart.why_many_events()
        is_scraping = self.wall_bounces > 1000 * (self.time + 1)
        return coded("scraping") if is_scraping else coded("long_run")

    def snapshot(self) -> Snapshot | None:
        if self._pair:
            return super().snapshot()
        if not (apart := self._apart.snapshot()):
            return None
        twin = copy(self)

        def restore() -> Law:
            law, inner = copy(twin), apart.restore()
            assert isinstance(inner, Smooth)
            law._apart = inner
            return law

        return Snapshot(restore, SNAPSHOT_OVERHEAD + apart.size)

    def _present(self) -> _Pair | None:
        return self._pair and self._pair.moved(max(since(self._now, (self.time, 0.0)), 0))

    def _join(self, meeting: Event) -> Event:
        (m1, m2), (r1, r2) = self.scenario.masses.tolist(), self.scenario.discs[:, 2].tolist()
        ((x1, y1), (x2, y2)), ((u1, w1), (u2, w2)) = meeting.positions, meeting.before
        s1, s2, dx, dy, du, dw = (
            m1 / self._mass,
            m2 / self._mass,
            x2 - x1,
            y2 - y1,
            u2 - u1,
            w2 - w1,
        )
        distance = hypot(dx, dy)
        inertia = s1 * s2 * distance**2 + (s1 * r1**2 + s2 * r2**2) / 2
        # A hit that is off center only by rounding must not set the pair turning.
        twist = dx * dw - dy * du
        omega = s1 * s2 * twist / inertia if abs(twist) > GRAZE * hypot(du, dw) else 0.0
        center, velocity = (x1 + s2 * dx, y1 + s2 * dy), (s1 * u1 + s2 * u2, s1 * w1 + s2 * w2)
        self._first_heading, self._now = atan2(dy, dx), self._apart.now
        arms = -s2 * distance, s1 * distance
        pair = self._take(_Pair(center, velocity, self._first_heading, omega, arms, inertia))
        reduced = min(m1, m2) * max(s1, s2)
        kick = -omega * dy - du, omega * dx - dw  # the change of the relative velocity
        size = hypot(*kick)
        return meeting._replace(
            after=pair.velocities(),
            kinetic_energy_lost=reduced * (du**2 + dw**2 - twist * omega) / 2,
            normal=(kick[0] / size + 0.0, kick[1] / size + 0.0),
            impulse=reduced * size,
            e=0.0,
            spin=(0.0, omega),
        )

    def _bounce(self, pair: _Pair, touch: _Touch) -> Event:
        (nx, ny), (ax, ay), before = INWARD[touch.wall], pair.arm(touch.disc), pair.velocities()
        lever, (vx, vy) = ax * ny - ay * nx, pair.velocity
        # Each bounce would multiply a turn that began as rounding.
        lever = lever if abs(lever) > GRAZE * hypot(ax, ay) else 0.0
        approach = max(-(vx * nx + vy * ny + pair.omega * lever), 0.0)
        kick = 2 * approach / (1 + lever**2 / pair.inertia)
        velocity, omega = (vx + kick * nx, vy + kick * ny), pair.omega + kick * lever / pair.inertia
        after = self._take(pair._replace(velocity=velocity, omega=omega)).velocities()
        impulse = self._mass * kick
        return Event(
            *(self.time, "wall", (0, 1), before, after, 0.0, pair.places(), (nx, ny), impulse, 1.0),
            wall_impulse=(impulse * nx + 0.0, impulse * ny + 0.0),
            spin=(pair.omega, omega),
        )

    def _take(self, pair: _Pair) -> _Pair:
        """Go on with this motion, and find the first wall that it meets."""
        walls, touches = walls_of(self.scenario.arena), []
        for wall, (nx, ny) in INWARD.items():
            (x, y), (vx, vy) = pair.center, pair.velocity
            room = (x - walls[wall]) * nx if nx else (y - walls[wall]) * ny
            for disc, radius in enumerate(self.scenario.discs[:, 2].tolist()):
                if room < inf:
                    arm, toward = pair.arms[disc], atan2(-ny, -nx) + (pi if disc == 0 else 0)
                    swing = _Swing(room - radius, -(vx * nx + vy * ny), abs(arm), pair.omega)
                    touches.append(_Touch(*swing.first_touch(pair.heading - toward), wall, disc))
        touch = min(touches, key=lambda touch: touch.wait + touch.rest, default=None)
        self._pair, self._next = (
            pair,
            touch if touch and touch.wait + touch.rest < FOREVER else None,
        )
        return pair


class _Swing(NamedTuple):
    """A disc's gap to a wall: `room` − `drift`·t − `arm`·cos(angle + `omega`·t)."""

    room: float
    drift: float
    arm: float
    omega: float

    def first_touch(self, angle: float) -> tuple[float, float]:
        """The wait until the disc's circle can reach the wall, and then until the disc does."""
        room, drift, arm, omega = self
        out_of_reach = room - arm + 2 * DEEPEST_CREEP
        if out_of_reach > 3 * DEEPEST_CREEP and drift <= 0:
            return inf, 0.0
        wait = max(room - arm, 0.0) / drift if drift > 0 else 0.0
        if wait >= FOREVER:
            return inf, 0.0
        angle = fmod(angle + omega * wait, tau)
        # A turn the other way is the mirror image of this one.
        swing = _Swing(room - drift * wait, drift, arm, abs(omega))
        return wait, swing._touch_within_reach(angle if omega >= 0 else -angle)

    def _touch_within_reach(self, angle: float) -> float:
        room, drift, arm, omega = self

        def gap(t: float) -> float:
            return room - drift * t - arm * cos(angle + omega * t)

        if gap(0) <= GRAZE and drift - arm * omega * sin(angle) > _CLEAR_APPROACH * (
            abs(drift) + arm * omega
        ):
            return 0.0
        for span in self._approaches(angle):
            start, end = (min(t, FOREVER) for t in span)
            # A disc that only leans on the wall must sink a little, to have a speed to reverse.
            level = min(gap(start) - DEEPEST_CREEP, 0.0)
            if gap(end) < level:
                while start < (middle := (start + end) / 2) < end:
                    start, end = (middle, end) if gap(middle) > level else (start, middle)
                return start
        return inf

    def _approaches(self, angle: float) -> Iterator[tuple[float, float]]:
        """The spans of time in which the gap only shrinks, as far as a touch could first come."""
        room, drift, arm, omega = self
        if abs(drift) >= arm * omega:
            if drift > 0:
                yield 0.0, (abs(room) + arm + 3 * DEEPEST_CREEP) / drift
            return
        least = asin(drift / (arm * omega))  # the angle at which the gap is least
        length, end = pi + 2 * least, (least - angle) % tau
        for turn in range(2):
            yield max(end + turn * tau - length, 0) / omega, (end + turn * tau) / omega
        if drift > 0:  # so slowly that those two only grazed, and it must be later
            turns = (3 * DEEPEST_CREEP + max(room - arm, 0)) / drift * omega // tau + 2
            if turns < FOREVER:
                yield (end + turns * tau - length) / omega, (end + turns * tau) / omega
