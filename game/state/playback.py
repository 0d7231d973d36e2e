"""One run of a set-up, on a fixed timestep."""

import math
from collections.abc import Callable

from collision_lab.engine import Scenario, Simulation
from collision_lab.engine.simulation import explain_many_events

from .history import History

Clock = Callable[[], float]  # seconds, from any origin

TICKS_PER_SECOND = 1000
TICKS_PER_STEP = 20

_LONGEST_FRAME = 0.05  # s: the rest of a stall is dropped, not caught up on
_ENGINE_BUDGET = 0.012  # s of each frame, so that input is never kept waiting
_LAG_NOTE_STAYS = 1.5  # s, or an off-and-on lag would make it flicker


class Playback:
    def __init__(self, scenario: Scenario, clock: Clock) -> None:
        self.simulation = Simulation(scenario)
        self.history = History(scenario)
        self.started = False
        self.lag_note = ""
        self._clock = clock
        self._playing = False
        self._ticks = 0  # where the simulation is meant to be
        self._part_tick = 0.0
        self._behind = False
        self._lagged_at = -math.inf

    @property
    def running(self) -> bool:
        """Playing, or still working through a step with very many impacts."""
        return self._playing or self._behind

    def play(self) -> None:
        self.started = self._playing = True

    def pause(self) -> None:
        if self._behind:
            self._ticks = math.floor(self.simulation.time * TICKS_PER_SECOND)
        self._playing = self._behind = False

    def step(self) -> None:
        self.pause()
        self.started = True
        self._ticks += TICKS_PER_STEP
        self._catch_up()

    def advance(self, elapsed: float, speed: float) -> None:
        """Let a frame of `elapsed` real seconds pass."""
        if self._playing and not self._behind:
            due = self._part_tick + min(elapsed, _LONGEST_FRAME) * speed * TICKS_PER_SECOND
            whole = math.floor(due + 1e-6)  # sixty sixtieths must make a whole second
            self._ticks += whole
            self._part_tick = due - whole
        if self.running:
            self._catch_up()

    def _catch_up(self) -> None:
        clock, record = self._clock, self.history.record
        deadline = clock() + _ENGINE_BUDGET
        target = max(self._ticks / TICKS_PER_SECOND, self.simulation.time)
        for event in self.simulation.events_until(target):
            record(event)
            if clock() > deadline:
                self._behind, self._lagged_at = True, deadline
                cause = explain_many_events(self.simulation)
                self.lag_note = f"The clock runs slow so that every impact is computed. {cause}"
                return
        self._behind = False
        if deadline - self._lagged_at > _LAG_NOTE_STAYS or not self._playing:
            self.lag_note = ""
