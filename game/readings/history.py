"""The collisions of a run, with bursts merged, and the surprise that most lately needed a note."""

from bisect import bisect_left, bisect_right
from collections import deque
from copy import copy
from dataclasses import dataclass, replace
from math import dist, fsum, hypot, inf
from operator import attrgetter

from collision_lab.engine import Event, Scenario
from collision_lab.engine.events import Vector

from ..text.figures import clean, seconds
from ..text.messages import Words, message
from .crowd import MOST_NUMBERED, is_crowd
from .frames import Frame
from .notes import name_balls

KEPT = 1000
BURST_GAP = 1e-3  # s

_NO_STICKING = message(
    "{balls} did not stick. At e = 0 they stop closing along the line of centers, "
    "but they still slide past each other."
)
_AT_REST = message(
    "{group} has come to rest against the wall. The wall took its momentum, "
    "and the impacts used up its kinetic energy."
)
NO_STICKING_NOTE = _NO_STICKING.filled(balls=message("The balls"))
AT_REST_NOTE = _AT_REST.filled(group=message("The pair"))


@dataclass(slots=True, eq=False)
class Collision:
    """One impact, a burst or an explosion, with each ball's overall velocity before and after."""

    number: int  # of its first impact, as the engine counts them
    serial: int  # of its first event, among all events
    t: float
    before: dict[int, Vector]
    after: dict[int, Vector]
    places: dict[int, Vector]  # where each ball was first struck
    kinetic_energy_lost: float
    last_t: float
    # These three are those of its first event.
    normal: Vector | None
    impulse: float | None
    e: float | None
    rank: int = 0  # its place in the list, from 1
    impacts: int = 1  # none in an explosion
    has_settled: bool = False

    @property
    def balls(self) -> list[int]:
        return sorted(self.before)

    @property
    def is_explosion(self) -> bool:
        return self.impacts == 0

    @property
    def name(self) -> Words:
        if self.is_explosion:
            return message("Explosion")
        return message("Collision {number}", number=self.number)

    @property
    def is_simple(self) -> bool:
        """Whether one impulse between two balls is all that happened."""
        return self.impacts <= 1 and len(self.before) == 2 and not self.has_settled

    def speed_scale(self, ball: int) -> float:
        """The size of the numbers that this ball's velocity came from."""
        return max(hypot(*self.before[ball]), hypot(*self.after[ball]))

    def momentum_scale(self, scenario: Scenario) -> float:
        return fsum(scenario.balls[ball].mass * self.speed_scale(ball) for ball in self.before)

    def seen_from(self, frame: Frame) -> tuple[dict[int, Vector], dict[int, Vector]]:
        """The velocities before and after, in the balls' order, without rounding residue."""
        before, after = (
            {
                ball: clean(frame.velocity_of(stage[ball]), self.speed_scale(ball))
                for ball in self.balls
            }
            for stage in (self.before, self.after)
        )
        return before, after


class History:
    """Among a few balls, a burst takes in every ball that it reaches, as in Newton's cradle.

    In a crowd it keeps to the same balls, since one would otherwise never end.
    `collisions` is an unbroken run of the latest entries. Earlier ones take a replay.
    """

    def __init__(self, scenario: Scenario) -> None:
        self._count = count = len(scenario.balls)
        # Joining two bursts removes an entry, so more than two balls need some to spare.
        spare = MOST_NUMBERED if count > 2 else 0
        self.collisions: deque[Collision] = deque(maxlen=KEPT + spare)
        self.events = 0
        self.first_serial = 0  # of the run's first entry, once there is one
        self._impacts = self._entries = 0
        self._entries_of = [0] * count
        self.only: int | None = None
        self._is_crowd = is_crowd(scenario)
        self._surprise: Event | Words = ""  # a wall bounce is put into words only when asked
        self._can_stick = scenario.restitution == 0
        self._can_stop = scenario.restitution < 1 and not self._is_crowd
        self._latest_of: list[Collision | None] = [None] * count
        self.bounce: Event | None = None  # the latest, off a wall
        self.bounce_serial = 0

    def record(self, event: Event) -> None:
        self.events += 1
        t, kind, balls, _, after, lost = event[:6]
        if kind == "wall":
            self._surprise = self.bounce = event
            self.bounce_serial = self.events
            return
        self._impacts += kind == "collision"
        latest_of = self._latest_of
        if kind == "explosion":
            self._end_bursts(event)
        burst = latest_of[balls[0]]
        for ball in balls:
            if latest_of[ball] is not burst:
                burst = None
        if not (burst and t - burst.last_t < BURST_GAP):
            burst = None if self._is_crowd else self._widened_burst(event)
        if burst:
            burst.impacts += kind == "collision"
            burst.has_settled |= kind == "settle"
            burst.kinetic_energy_lost += lost
            burst.last_t = t
        elif kind == "settle":
            return  # it ends no burst, so it has no entry to join
        else:
            burst = Collision(
                self._impacts,
                self.events,
                t,
                {},
                {},
                {},
                lost,
                t,
                event.normal,
                event.impulse,
                event.e,
            )
            if kind == "explosion":  # which nothing joins
                burst.impacts, burst.last_t, self._surprise = 0, -inf, ""
            self.first_serial = self.first_serial or self.events
            self._entries += 1
            for ball in balls:
                self._entries_of[ball] += 1
            if self.only is None or self.only in balls:
                burst.rank = self._listed
                self.collisions.append(burst)
        for row, ball in enumerate(balls):
            if latest_of[ball] is not burst:
                latest_of[ball], burst.before[ball] = burst, event.before[row]
                burst.places[ball] = event.positions[row]
            burst.after[ball] = after[row]
        if self._can_stop and kind != "explosion":
            self._notice_surprise(burst)

    def keep_to(self, ball: int | None) -> None:
        """In a crowd, list only this ball's collisions, from its latest on."""
        if self._is_crowd and ball != self.only:
            self.only = ball
            self.collisions.clear()
            if ball is not None and (latest := self._latest_of[ball]):
                latest.rank = self._listed
                self.collisions.append(latest)

    def branch(self, time: float) -> "History":
        """A small copy, at `time`, that can go on by itself."""
        twin = copy(self)
        twin.only, twin._entries_of = None, [*self._entries_of]
        going_on = {
            entry: replace(
                entry, before={**entry.before}, after={**entry.after}, places={**entry.places}
            )
            for entry in {e for e in self._latest_of if e and time - e.last_t < BURST_GAP}
        }
        twin.collisions = deque(maxlen=self.collisions.maxlen)
        if self._is_crowd:
            twin._latest_of = [entry and going_on.get(entry) for entry in self._latest_of]
            return twin
        twin._latest_of = [entry and going_on.get(entry, entry) for entry in self._latest_of]
        since = min([entry.serial for entry in going_on], default=inf)
        for entry in reversed(self.collisions):
            twin.collisions.appendleft(going_on.get(entry, entry))
            if entry.serial <= since or not going_on:
                break
        return twin

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        entries = {*self.collisions, *filter(None, self._latest_of)}
        return 1000 + 48 * self._count + sum(850 + 300 * len(entry.before) for entry in entries)

    @property
    def latest(self) -> Collision | None:
        return self.collisions[-1] if self.collisions else None

    def neighbor(self, collision: Collision, steps: int) -> Collision | None:
        """The entry before (−1) or after (+1) another, if both are among those kept."""
        row = bisect_left(self.collisions, collision.serial, key=attrgetter("serial"))
        is_kept = row < len(self.collisions) and self.collisions[row].serial == collision.serial
        has_room = 0 <= row + steps < len(self.collisions)
        return self.collisions[row + steps] if is_kept and has_room else None

    def own(self, collision: Collision) -> Collision:
        """This history's entry for a collision from a replay, or the burst that it has joined."""
        end = bisect_right(self.collisions, collision.serial, key=attrgetter("serial"))
        earlier = (self.collisions[row] for row in reversed(range(end)))
        ball = next(iter(collision.before))
        return next((entry for entry in earlier if ball in entry.before), collision)

    def count_after(self, collision: Collision) -> int:
        """How many listed entries are newer, with those that are no longer kept."""
        end = bisect_right(self.collisions, collision.serial, key=attrgetter("serial"))
        kept = len(self.collisions) - end
        return kept if end else max(kept, self._listed - collision.rank)

    @property
    def _listed(self) -> int:
        return self._entries if self.only is None else self._entries_of[self.only]

    @property
    def note(self) -> Words:
        if self._is_crowd:
            return ""  # its walls push all the time
        if not isinstance(self._surprise, Event):
            return self._surprise
        t, ball = seconds(self._surprise.t), self._surprise.balls[0] + 1
        return message(
            "At t = {time} s the total momentum changed, because a wall pushed on ball {ball}.",
            time=t,
            ball=ball,
        )

    def speed_scale(self, ball: int) -> float:
        latest = self._latest_of[ball]
        return latest.speed_scale(ball) if latest else 0.0

    def _end_bursts(self, event: Event) -> None:
        for ball in event.balls:
            if (burst := self._latest_of[ball]) and event.t - burst.last_t < BURST_GAP:
                burst.last_t = -inf

    def _widened_burst(self, event: Event) -> Collision | None:
        """The bursts still going on among an event's balls, joined into the earliest of them."""
        latest = {self._latest_of[ball] for ball in event.balls}
        going_on = [entry for entry in latest if entry and event.t - entry.last_t < BURST_GAP]
        if not going_on:
            return None
        burst, *others = sorted(going_on, key=attrgetter("serial"))
        self._entries -= len(others)
        for other in others:
            burst.before |= other.before
            burst.places |= other.places
            burst.after |= other.after
            burst.impacts += other.impacts
            burst.has_settled |= other.has_settled
            burst.kinetic_energy_lost += other.kinetic_energy_lost
            for ball in other.before:
                self._latest_of[ball] = burst
            if other in self.collisions:
                self.collisions.remove(other)
        return burst

    def _notice_surprise(self, collision: Collision) -> None:
        by_a_wall = self.bounce and collision.t - self.bounce.t < BURST_GAP
        if not (by_a_wall or self._can_stick):
            return
        scale = max(map(collision.speed_scale, collision.after))
        after = [clean(velocity, scale) for velocity in collision.after.values()]
        if by_a_wall and set(after) == {(0, 0)}:
            who = message("The group of {balls}", balls=name_balls(collision.balls))
            self._surprise = AT_REST_NOTE if self._count == 2 else _AT_REST.filled(group=who)
        # Where two balls touch is known to rounding only, and tilts n by about that much.
        elif self._can_stick and len(after) == 2 and dist(*after) > 1e-9 * scale:
            who = name_balls(collision.balls).capitalized()
            self._surprise = (
                NO_STICKING_NOTE if self._count == 2 else _NO_STICKING.filled(balls=who)
            )
