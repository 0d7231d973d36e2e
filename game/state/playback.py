"""One run of a set-up, on a fixed timestep."""

import math
from collections import deque
from collections.abc import Callable

from collision_lab.engine import Event, Scenario, Simulation
from collision_lab.engine.events import Vector
from collision_lab.engine.simulation import explain_many_events

from .exits import Exits
from .history import History

Clock = Callable[[], float]  # seconds, from any origin

TICKS_PER_SECOND = 1000
TICKS_PER_STEP = 20

_LONGEST_FRAME = 0.05  # s: the rest of a stall is dropped, not caught up on
_ENGINE_BUDGET = 0.012  # s of each frame, so that input is never kept waiting
_LAGGING_BUDGET = 0.025  # s: once the clock is slow, its pace matters more than smoothness
_LONGEST_HICCUP = 0.1  # s behind: any longer is a lag, and the user is told
_LAG_NOTE_STAYS = 1.5  # s, or an off-and-on lag would make it flicker
_TRAIL_POINTS = 200
_TRAIL_DETAIL = 1 / 400  # of the arena's width


class Playback:
    def __init__(self, scenario: Scenario, clock: Clock) -> None:
        self.simulation = Simulation(scenario)
        self.history = History(scenario)
        self.exits = Exits(self.simulation)
        self.started = False
        self.lag_cause = ""
        self.followed: int | None = None
        self.trail: deque[Vector] = deque(maxlen=_TRAIL_POINTS)  # where that ball has turned
        self._clock = clock
        self._is_closed = scenario.arena.is_closed
        self._playing = False
        self._ticks = 0  # where the simulation is meant to be
        self._part_tick = 0.0
        self._behind_since: float | None = None
        self._lagged_at = self._explained_at = -math.inf

    @property
    def running(self) -> bool:
        """Playing, or still working through a step with very many impacts."""
        return self._playing or self._behind_since is not None

    def play(self) -> None:
        self.started = self._playing = True

    def pause(self) -> None:
        if self._behind_since is not None:
            self._ticks = math.floor(self.simulation.time * TICKS_PER_SECOND)
        self._playing, self._behind_since = False, None

    def step(self) -> None:
        self.pause()
        self.started = True
        self._ticks += TICKS_PER_STEP
        self._catch_up()

    def follow(self, ball: int | None) -> None:
        if ball != self.followed:
            self.followed = ball
            self.history.keep_to(ball)
            self.trail.clear()
            if ball is not None:
                self.trail.append(self.simulation.position_of(ball))

    def record(self, event: Event) -> None:
        self.history.record(event)
        if not self._is_closed:
            self.exits.record(event)
        if self.followed in event.balls:
            place = self.simulation.position_of(self.followed)
            detail = _TRAIL_DETAIL * self.simulation.scenario.arena.width
            if math.dist(place, self.trail[-1]) > detail:
                self.trail.append(place)

    def advance(self, elapsed: float, speed: float) -> None:
        """Let a frame of `elapsed` real seconds pass."""
        if self._playing:
            due = self._part_tick + min(elapsed, _LONGEST_FRAME) * speed * TICKS_PER_SECOND
            whole = math.floor(due + 1e-6)  # sixty sixtieths must make a whole second
            self._part_tick = due - whole
            # The clock waits for an engine that falls behind by more than a long frame.
            latest = math.ceil((self.simulation.time + _LONGEST_FRAME) * TICKS_PER_SECOND)
            self._ticks = min(self._ticks + whole, latest)
        if self.running:
            self._catch_up()

    def _catch_up(self) -> None:
        clock = self._clock
        record = self.history.record if self.followed is None and self._is_closed else self.record
        now = clock()
        deadline = now + (_LAGGING_BUDGET if self.lag_cause else _ENGINE_BUDGET)
        target = max(self._ticks / TICKS_PER_SECOND, self.simulation.time)
        for event in self.simulation.steps_until(target):
            if event:
                record(event)
            if clock() > deadline:
                self._fall_behind(now)
                return
        self._behind_since = None
        if now - self._lagged_at > _LAG_NOTE_STAYS or not self._playing:
            self.lag_cause = ""

    def _fall_behind(self, now: float) -> None:
        if self._behind_since is None:
            self._behind_since = now
        if now - self._behind_since > _LONGEST_HICCUP:
            self._lagged_at = now
            if not self.lag_cause or now - self._explained_at > _LAG_NOTE_STAYS:
                self.lag_cause, self._explained_at = explain_many_events(self.simulation), now
