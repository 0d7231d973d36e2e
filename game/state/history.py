"""The collisions of a run, with bursts merged, and the surprise that most lately needed a note."""

from collections import deque
from dataclasses import dataclass
from math import hypot, inf

from collision_lab.engine import Event, Scenario
from collision_lab.engine.events import Vector

from .figures import clean, seconds

KEPT = 1000
BURST_GAP = 1e-3  # s

NO_STICKING_NOTE = (
    "The balls did not stick. At e = 0 they stop closing along the line of centers, "
    "but they still slide past each other."
)
AT_REST_NOTE = (
    "The pair has come to rest against the wall. The wall took its momentum, "
    "and the impacts used up its kinetic energy."
)


@dataclass(slots=True)
class Collision:
    """One impact, or a burst of them among the same balls, with its overall before and after."""

    number: int
    t: float
    balls: tuple[int, ...]
    before: tuple[Vector, ...]
    after: tuple[Vector, ...]
    kinetic_energy_lost: float
    last_t: float
    impacts: int = 1

    def speed_scale(self, ball: int) -> float:
        """The size of the numbers that this ball's velocity came from."""
        row = self.balls.index(ball)
        return max(hypot(*self.before[row]), hypot(*self.after[row]))


class History:
    def __init__(self, scenario: Scenario) -> None:
        self.collisions: deque[Collision] = deque(maxlen=KEPT)
        self.events = 0
        self._surprise: Event | str = ""  # a wall bounce is put into words only when asked
        self._can_stick = scenario.restitution == 0
        self._can_stop = scenario.restitution < 1
        self._latest_of: dict[int, Collision] = {}
        self._last_bounce = -inf
        self._chosen: Collision | None = None

    def record(self, event: Event) -> None:
        self.events += 1
        t, balls = event.t, event.balls
        if event.kind == "wall":
            self._last_bounce = t
            self._surprise = event
            return
        latest = self._latest_of.get(balls[0])
        # A third ball's impact in between would make the overall change no longer theirs.
        is_same_pair = latest and latest.balls == balls and self._latest_of[balls[1]] is latest
        if latest and is_same_pair and t - latest.last_t < BURST_GAP:
            latest.impacts += event.kind == "collision"
            latest.after = event.after
            latest.kinetic_energy_lost += event.kinetic_energy_lost
            latest.last_t = t
        elif event.kind == "collision":
            latest = self._begin(event)
        else:
            return  # a settle that ends no burst of one pair has no entry to join
        if self._can_stop:
            self._notice_surprise(latest)

    @property
    def note(self) -> str:
        if isinstance(self._surprise, str):
            return self._surprise
        t, ball = seconds(self._surprise.t), self._surprise.balls[0] + 1
        return f"At t = {t} s the total momentum changed, because a wall pushed on ball {ball}."

    def speed_scale(self, ball: int) -> float:
        latest = self._latest_of.get(ball)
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
            row = max(0, self.selected.number + steps - self.collisions[0].number)
            self._chosen = self.collisions[row] if row < len(self.collisions) - 1 else None

    def go_to_earliest(self) -> None:
        self.go(-KEPT)

    def go_to_latest(self) -> None:
        self._chosen = None

    def _begin(self, event: Event) -> Collision:
        collision = Collision(
            number=self.collisions[-1].number + 1 if self.collisions else 1,
            t=event.t,
            balls=event.balls,
            before=event.before,
            after=event.after,
            kinetic_energy_lost=event.kinetic_energy_lost,
            last_t=event.t,
        )
        self.collisions.append(collision)
        self._latest_of.update(dict.fromkeys(event.balls, collision))
        return collision

    def _notice_surprise(self, collision: Collision) -> None:
        scale = max(map(collision.speed_scale, collision.balls))
        first, second = (clean(velocity, scale) for velocity in collision.after)
        if first == second == (0, 0) and collision.t - self._last_bounce < BURST_GAP:
            self._surprise = AT_REST_NOTE
        elif self._can_stick:
            # Where two balls touch is known to rounding only, and tilts n by about that much.
            slip = hypot(first[0] - second[0], first[1] - second[1])
            if slip > 1e-9 * scale:
                self._surprise = NO_STICKING_NOTE
