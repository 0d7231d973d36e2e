"""Balls that stick together on the track. Each run of joined balls moves as one train."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from .contact import GRAZE, SLOWEST_IMPACT, TOUCHING
from .events import Event, Floats, Joined, Vector, clock_reading
from .impact import bounce, collide
from .kernel.balls import LEFT, RIGHT
from .kernel.forecast import FOREVER
from .law import Law, OutOfEventsError
from .motion import INWARD, Moment, later, since, walls_of
from .scenario import Scenario
from .wording import Coded, coded


class _Train(NamedTuple):
    """As it was at the run's last event."""

    rear: float  # its left end
    v: float
    mass: float
    length: float
    offsets: dict[int, float]  # of each ball's center from the rear

    def moved(self, elapsed: float) -> "_Train":
        return self._replace(rear=self.rear + self.v * elapsed)


class Trains(Law):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self._walls = walls_of(scenario.arena)[:2]
        self._now: Moment = (0.0, 0.0)  # of the last event
        self._trains = sorted(map(self._lone, range(len(scenario.balls))))

    def steps(self, until: float, max_events: int) -> Iterator[Event | None]:
        count = 0
        while True:
            delay, gap = min(self._delays(), default=(inf, 0))
            moment = later(self._now, delay)
            if delay >= FOREVER or (t := clock_reading(moment[0])) > until:
                self.time = max(self.time, until)
                return
            if count >= max_events:
                raise OutOfEventsError
            self._now, self.time, count = moment, max(self.time, t), count + 1
            self._trains = [train.moved(delay) for train in self._trains]
            yield self._book(self._bounce(gap) if gap < 0 else self._join(gap))

    def push(self, ball: int, velocity: Vector) -> Vector:
        self._come_to_the_present()
        row, train = next(each for each in enumerate(self._trains) if ball in each[1].offsets)
        self._trains[row] = train._replace(v=velocity[0])
        impulse = train.mass * (velocity[0] - train.v), 0.0
        return self._book_push(impulse, (train.v, 0.0), velocity)

    def add(self, scenario: Scenario) -> None:
        self._come_to_the_present()
        self.scenario = scenario
        self._trains = sorted([*self._trains, self._lone(len(scenario.balls) - 1)])

    def positions(self) -> Floats:
        elapsed, rows = max(since(self._now, (self.time, 0.0)), 0), self._blank_rows()
        for train in self._trains:
            rear = train.rear + train.v * elapsed
            rows[[*train.offsets], 0] = [rear + offset for offset in train.offsets.values()]
        return rows

    def velocities(self) -> Floats:
        rows = self._blank_rows()
        for train in self._trains:
            rows[[*train.offsets], 0] = train.v
        return rows

    def joined(self) -> tuple[Joined, ...]:
        return tuple(Joined(tuple(t.offsets)) for t in self._trains if len(t.offsets) > 1)

    def why_many_events(self) -> Coded:
        room = self._walls[1] - self._walls[0] - sum(train.length for train in self._trains)
        return coded("jammed") if room <= 2 * TOUCHING else coded("long_run")

    def _lone(self, row: int) -> _Train:
        ball = self.scenario.balls[row]
        (x, _), radius = ball.position, ball.effective_radius
        return _Train(x - radius, ball.velocity[0], ball.mass, 2 * radius, {row: radius})

    def _come_to_the_present(self) -> None:
        elapsed = max(since(self._now, (self.time, 0.0)), 0)
        self._now = later(self._now, elapsed)
        self._trains = [train.moved(elapsed) for train in self._trains]

    def _blank_rows(self) -> Floats:
        return np.zeros((len(self.scenario.balls), 2))

    def _delays(self) -> Iterator[tuple[float, int]]:
        """Until each gap closes. Walls are numbered below zero, so at one instant they go first."""
        trains, (left, right) = self._trains, self._walls
        gaps = [
            (trains[0].rear - left, -trains[0].v, LEFT),
            (right - trains[-1].rear - trains[-1].length, trains[-1].v, RIGHT),
        ]
        gaps += (
            (b.rear - a.rear - a.length, a.v - b.v, row)
            for row, (a, b) in enumerate(pairwise(trains))
        )
        for gap, approach, name in gaps:
            if approach > 0:
                yield (gap / approach if gap > GRAZE else 0.0), name

    def _bounce(self, wall: int) -> Event:
        row = 0 if wall == LEFT else -1
        train = self._trains[row]
        # A train that is wedged between dull walls would otherwise bounce without end.
        e = self.scenario.arena.restitution if abs(train.v) > SLOWEST_IMPACT else 0.0
        after, impulse, push, lost = bounce(train.mass, (train.v, 0.0), INWARD[wall], e)
        self._trains[row] = train._replace(v=after[0])
        event = self._event([train], after, lost)
        return event._replace(
            kind="wall", normal=INWARD[wall], impulse=impulse, e=e, wall_impulse=push
        )

    def _join(self, row: int) -> Event:
        a, b = self._trains[row : row + 2]
        after, _, impulse, lost = collide(a.mass, b.mass, (a.v, 0.0), (b.v, 0.0), 1.0, 0.0, e=0)
        apart = b.rear - a.rear
        offsets = a.offsets | {ball: apart + offset for ball, offset in b.offsets.items()}
        joined = _Train(a.rear, after[0], a.mass + b.mass, apart + b.length, offsets)
        self._trains[row : row + 2] = [joined]
        way = 1.0 if max(b.offsets) > max(a.offsets) else -1.0
        return self._event([a, b], after, lost)._replace(normal=(way, 0.0), impulse=impulse, e=0.0)

    def _event(self, trains: list[_Train], after: Vector, lost: float) -> Event:
        """It lists every ball of the trains, in the order of their rows."""
        balls, before, places = zip(
            *sorted(
                (ball, (train.v, 0.0), (train.rear + offset, 0.0))
                for train in trains
                for ball, offset in train.offsets.items()
            ),
            strict=True,
        )
        return Event(self.time, "collision", balls, before, (after,) * len(balls), lost, places)
