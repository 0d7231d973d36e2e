"""The collisions of a run, with bursts merged, and the surprise that most lately needed a note."""

from bisect import bisect_left
from collections import deque
from dataclasses import dataclass
from math import dist, hypot, inf

from collision_lab.engine import Event, Scenario
from collision_lab.engine.events import Vector

from .crowd import MOST_NUMBERED, is_crowd
from .figures import clean, seconds
from .notes import name_balls

KEPT = 1000
BURST_GAP = 1e-3  # s

_NO_STICKING = (
    "{} did not stick. At e = 0 they stop closing along the line of centers, "
    "but they still slide past each other."
)
_AT_REST = (
    "{} has come to rest against the wall. The wall took its momentum, "
    "and the impacts used up its kinetic energy."
)
NO_STICKING_NOTE, AT_REST_NOTE = _NO_STICKING.format("The balls"), _AT_REST.format("The pair")


@dataclass(slots=True, eq=False)
class Collision:
    """One impact, or a burst of them, with each ball's overall velocity before and after."""

    number: int  # of its first impact, as the engine counts them
    t: float
    before: dict[int, Vector]
    after: dict[int, Vector]
    kinetic_energy_lost: float
    last_t: float
    impacts: int = 1

    @property
    def balls(self) -> list[int]:
        return sorted(self.before)

    def speed_scale(self, ball: int) -> float:
        """The size of the numbers that this ball's velocity came from."""
        return max(hypot(*self.before[ball]), hypot(*self.after[ball]))


class History:
    """Among a few balls, a burst takes in every ball that it reaches, as in Newton's cradle.

    In a crowd it keeps to the same balls, since one would otherwise never end.
    """

    def __init__(self, scenario: Scenario) -> None:
        self._count = count = len(scenario.balls)
        # Joining two bursts removes an entry, so more than two balls need some to spare.
        self.collisions: deque[Collision] = deque(maxlen=KEPT + MOST_NUMBERED * (count > 2))
        self.events = 0
        self._impacts = 0
        self._only: int | None = None
        self._is_crowd = is_crowd(scenario)
        self._surprise: Event | str = ""  # a wall bounce is put into words only when asked
        self._can_stick = scenario.restitution == 0
        self._can_stop = scenario.restitution < 1 and not self._is_crowd
        self._latest_of: list[Collision | None] = [None] * count
        self._last_bounce = -inf
        self._chosen: Collision | None = None

    def record(self, event: Event) -> None:
        self.events += 1
        t, kind, balls, _, after, lost = event[:6]
        if kind == "wall":
            self._last_bounce = t
            self._surprise = event
            return
        self._impacts += kind == "collision"
        latest_of = self._latest_of
        burst = latest_of[balls[0]]
        for ball in balls:
            if latest_of[ball] is not burst:
                burst = None
        if not (burst and t - burst.last_t < BURST_GAP):
            burst = None if self._is_crowd else self._widened_burst(event)
        if burst:
            burst.impacts += kind == "collision"
            burst.kinetic_energy_lost += lost
            burst.last_t = t
        elif kind == "collision":
            burst = Collision(self._impacts, t, {}, {}, lost, t)
            if self._only is None or self._only in balls:
                self.collisions.append(burst)
        else:
            return  # a settle that ends no burst has no entry to join
        for row, ball in enumerate(balls):
            if latest_of[ball] is not burst:
                latest_of[ball], burst.before[ball] = burst, event.before[row]
            burst.after[ball] = after[row]
        if self._can_stop:
            self._notice_surprise(burst)

    def keep_to(self, ball: int | None) -> None:
        """In a crowd, list only this ball's collisions, from its latest on."""
        if self._is_crowd and ball != self._only:
            self._only, self._chosen = ball, None
            if ball is not None:
                self.collisions.clear()
                self.collisions.extend(filter(None, [self._latest_of[ball]]))

    @property
    def note(self) -> str:
        if self._is_crowd:
            return ""  # its walls push all the time
        if isinstance(self._surprise, str):
            return self._surprise
        t, ball = seconds(self._surprise.t), self._surprise.balls[0] + 1
        return f"At t = {t} s the total momentum changed, because a wall pushed on ball {ball}."

    def speed_scale(self, ball: int) -> float:
        latest = self._latest_of[ball]
        return latest.speed_scale(ball) if latest else 0.0

    @property
    def selected(self) -> Collision | None:
        """The collision that the user went back to, or else the latest."""
        return self._chosen or (self.collisions[-1] if self.collisions else None)

    @property
    def has_previous(self) -> bool:
        return self.selected is not None and self.selected.number > self.collisions[0].number

    @property
    def has_next(self) -> bool:
        return self._chosen is not None

    def go(self, steps: int) -> None:
        """Select an earlier or later collision. At the latest, new ones take over again."""
        if self.selected is not None:
            row = bisect_left(self.collisions, self.selected.number, key=lambda entry: entry.number)
            is_kept = self.collisions[row] is self.selected
            row = max(0, row + steps - (not is_kept))
            self._chosen = self.collisions[row] if row < len(self.collisions) - 1 else None

    def go_to_earliest(self) -> None:
        self.go(-self.events)

    def go_to_latest(self) -> None:
        self._chosen = None

    def _widened_burst(self, event: Event) -> Collision | None:
        """The bursts still going on among an event's balls, joined into the earliest of them."""
        latest = {self._latest_of[ball] for ball in event.balls}
        going_on = [entry for entry in latest if entry and event.t - entry.last_t < BURST_GAP]
        if not going_on:
            return None
        burst, *others = sorted(going_on, key=lambda entry: entry.number)
        for other in others:
            burst.before |= other.before
            burst.after |= other.after
            burst.impacts += other.impacts
            burst.kinetic_energy_lost += other.kinetic_energy_lost
            for ball in other.before:
                self._latest_of[ball] = burst
            self.collisions.remove(other)
            if self._chosen is other:
                self._chosen = burst
        return burst

    def _notice_surprise(self, collision: Collision) -> None:
        by_a_wall = collision.t - self._last_bounce < BURST_GAP
        if not (by_a_wall or self._can_stick):
            return
        scale = max(map(collision.speed_scale, collision.after))
        after = [clean(velocity, scale) for velocity in collision.after.values()]
        if by_a_wall and set(after) == {(0, 0)}:
            who = f"The group of {name_balls(collision.balls)}"
            self._surprise = AT_REST_NOTE if self._count == 2 else _AT_REST.format(who)
        # Where two balls touch is known to rounding only, and tilts n by about that much.
        elif self._can_stick and len(after) == 2 and dist(*after) > 1e-9 * scale:
            who = name_balls(collision.balls).capitalize()
            self._surprise = NO_STICKING_NOTE if self._count == 2 else _NO_STICKING.format(who)
