"""One run of a set-up: played on a fixed timestep, or sent to any time."""

import math
from collections import deque
from collections.abc import Callable, Iterator

from collision_lab.engine import Event, Scenario
from collision_lab.engine.simulation import explain_many_events

from ..readings.history import Collision
from ..readings.recording import NO_LIMIT, Recording, Start
from ..readings.tracks import Tracks, time_span

Clock = Callable[[], float]  # seconds, from any origin

TICKS_PER_SECOND = 1000
TICKS_PER_STEP = 20
TRAIL_SHARE = 0.3  # of the span of time that suits the set-up

_LONGEST_FRAME = 0.05  # s: the rest of a stall is dropped, not caught up on
_ENGINE_BUDGET = 0.012  # s of each frame, so that input is never kept waiting
_LAGGING_BUDGET = 0.025  # s: once the clock is slow, its pace matters more than smoothness
_LONGEST_HICCUP = 0.1  # s behind: any longer is a lag, and the user is told
_LAG_NOTE_STAYS = 1.5  # s, or an off-and-on lag would make it flicker
_UNSEEN_REPLAY = 0.6  # s: a shorter one is not shown, or going back would flicker


class Playback:
    def __init__(self, scenario: Scenario, clock: Clock) -> None:
        self.recording = Recording(scenario)
        self.span = time_span(scenario)
        self.started = False
        self.pauses_at_impact = False
        self.lag_cause = ""
        self.notice = ""  # why a search came to nothing
        self.followed: int | None = None
        self.chosen: Collision | None = None  # the one that the user went back to
        self.tracks: Tracks | None = None
        self.unheard: deque[Event] = deque(maxlen=6)  # the latest, apart from a replay's
        self._graph_span = self.span
        self._looks_back = 0.0  # how much of the past the tracks must hold after a seek
        self._clock = clock
        self._is_closed = scenario.arena.is_closed
        self._playing = False
        # Where the simulation is meant to be. A jump to a collision leaves it between two ticks.
        self._ticks, self._past_tick = 0, 0.0
        self._part_tick = 0.0
        self._seeking_since: float | None = None
        self._replay_from = (0.0, 0.0)  # on the clock, and in the run
        self._search: Iterator[None] | None = None
        self._behind_since: float | None = None
        self._lagged_at = self._explained_at = -math.inf
        self._go_on_from(None)

    @property
    def running(self) -> bool:
        """Playing, or still working toward a time."""
        return self._playing or self._behind_since is not None

    @property
    def target(self) -> float:
        return self._ticks / TICKS_PER_SECOND + self._past_tick

    @property
    def is_seeking(self) -> bool:
        return self._seeking_since is not None

    @property
    def is_searching(self) -> bool:
        return self._search is not None

    @property
    def time(self) -> float:
        """The moment chosen, even while a replay is still on its way there."""
        return self.target if self.is_seeking else self.simulation.time

    @property
    def is_between_moments(self) -> bool:
        since = self._seeking_since
        return since is not None and self._clock() - since < _UNSEEN_REPLAY

    @property
    def seconds_left(self) -> float:
        """Of a seek, at its pace so far."""
        (began, start), now = self._replay_from, self.simulation.time
        return (self._clock() - began) * (self.target - now) / max(now - start, 1e-300)

    @property
    def selected(self) -> Collision | None:
        return self.chosen or self.history.latest

    def play(self) -> None:
        self.started, self._playing, self.notice = True, True, ""

    def pause(self) -> None:
        if self._behind_since is not None and not self._search:
            self._ticks, self._past_tick = math.floor(self.simulation.time * TICKS_PER_SECOND), 0.0
        if self.is_seeking or self._search:
            self.lag_cause = ""
        self._playing, self._behind_since = False, None
        self._seeking_since = self._search = None

    def step(self) -> None:
        self.pause()
        self.started, self.notice = True, ""
        self._ticks += TICKS_PER_STEP
        self._catch_up()

    def back(self) -> None:
        if not self.is_seeking:  # or a held key would outrun the replay, and show nothing
            self.pause()
            self.seek(max((self._ticks - TICKS_PER_STEP) / TICKS_PER_SECOND + self._past_tick, 0))

    def seek(self, time: float) -> None:
        self.started, self._playing, self._search = True, False, None
        self.chosen, self.notice = None, ""
        self._aim_at(time)
        self._begin_replay()
        self._catch_up()

    def search(self, steps: Iterator[None]) -> None:
        """Work through `steps` before going on, in as many frames as they take."""
        self._search, self.notice = steps, ""
        self._catch_up()

    def go_to(self, collision: Collision) -> None:
        """For a search to call when it ends."""
        self._aim_at(collision.t)
        self.started, self.chosen = True, None
        self._begin_replay()

    def watch(
        self, followed: int | None, balls: range, graph_span: float | None, refill: bool
    ) -> None:
        """Keep tracks of some balls. With `refill`, a replay supplies the past that they lack."""
        if followed != self.followed:
            self.followed, self.chosen = followed, None
            self.history.keep_to(followed)
        self._looks_back = max(graph_span or 0, TRAIL_SHARE * self.span)
        if (
            not self.tracks
            or self.tracks.balls != balls
            or graph_span not in (None, self._graph_span)
        ):
            self._graph_span = graph_span or self.span
            self._start_tracks(balls)
        if refill and self.tracks and self.tracks.start > max(self.time - self._looks_back, 0):
            self._aim_at(self.time)
            self._begin_replay()
            self._catch_up()

    def record(self, event: Event) -> bool:
        """Whether it began a listed collision."""
        simulation, history, tracks = self.simulation, self.history, self.tracks
        is_new = history.record(event, simulation)
        if not self._is_closed:
            self.exits.record(event, simulation)
        if tracks and history.events > tracks.events:
            tracks.record(event, simulation)
        if is_new:
            self.recording.mark(event.t)
        return is_new

    def arrive(self) -> None:
        """Take note of how far the run has come."""
        recording, time = self.recording, self.simulation.time
        recording.furthest = max(recording.furthest, time)
        recording.most_events = max(recording.most_events, self.history.events)
        if self.tracks:
            self.tracks.end = max(self.tracks.end, time)

    def advance(self, elapsed: float, speed: float) -> None:
        """Let a frame of `elapsed` real seconds pass."""
        if self._playing and not (self.is_seeking or self._search):
            due = self._part_tick + min(elapsed, _LONGEST_FRAME) * speed * TICKS_PER_SECOND
            whole = math.floor(due + 1e-6)  # sixty sixtieths must make a whole second
            self._part_tick = due - whole
            # The clock waits for an engine that falls behind by more than a long frame.
            latest = math.ceil((self.simulation.time + _LONGEST_FRAME) * TICKS_PER_SECOND)
            self._ticks = min(self._ticks + whole, latest)
            self._past_tick *= not whole
        if self.running:
            self._catch_up()

    def _aim_at(self, time: float) -> None:
        self._ticks = round(time * TICKS_PER_SECOND)
        self._past_tick = time - self._ticks / TICKS_PER_SECOND

    def _begin_replay(self) -> None:
        """From the best place that also leaves no gap in the tracks."""
        if self._seeking_since is None:
            self._seeking_since = self._clock()
        tracks, latest = self.tracks, self.recording.checkpoints.latest
        since, start, afresh = max(self.target - self._looks_back, 0), latest(self.target), False
        if tracks and (tracks.start > since or (start and start.events > tracks.events)):
            start = latest(math.nextafter(since, -1))
            afresh = tracks.start > since or bool(start and start.events > tracks.events)
        skips_ahead = start and start.events > self.history.events
        if afresh or skips_ahead or self.simulation.time > self.target:
            self._go_on_from(start)
        if tracks and afresh:
            self._start_tracks(tracks.balls)
        self._replay_from = self._clock(), self.simulation.time

    def _go_on_from(self, start: Start) -> None:
        self._run = self.recording.run_from(start, self.followed)
        self.simulation, self.history, self.exits = self._run

    def _start_tracks(self, balls: range) -> None:
        events = self.history.events
        self.tracks = (
            Tracks(self.simulation, events, balls, self._graph_span, self.span) if balls else None
        )

    def _catch_up(self) -> None:
        now = self._clock()
        deadline = now + (_LAGGING_BUDGET if self.lag_cause else _ENGINE_BUDGET)
        is_done = self._search_until(deadline) and self._run_until(deadline)
        self.arrive()
        if not is_done:
            self._fall_behind(now)
            return
        if self.is_seeking or now - self._lagged_at > _LAG_NOTE_STAYS or not self._playing:
            self.lag_cause = ""
        self._behind_since = self._seeking_since = None

    def _search_until(self, deadline: float) -> bool:
        if self._search and any(self._clock() > deadline for _ in self._search):
            return False
        self._search = None
        return True

    def _run_until(self, deadline: float) -> bool:
        """Whether it reached the target."""
        clock, record, history, due = self._clock, self.record, self.history, self._checkpoint_due()
        target = max(self.target, self.simulation.time)
        stops = self.pauses_at_impact and not self.is_seeking
        hear = (deque(maxlen=0) if self.is_seeking else self.unheard).append
        for event in self.simulation.steps_until(target, NO_LIMIT):
            if event:
                hear(event)
            if event and record(event) and stops and (self._playing or event.t < target):
                self._playing = False
                self._aim_at(event.t)
                return self._run_until(deadline)  # through the rest of that instant
            if history.events >= due and self.recording.save(self._run):
                due = self._checkpoint_due()
            if clock() > deadline:
                return False
        return True

    def _checkpoint_due(self) -> int:
        events = self.history.events
        is_replay = self.is_seeking and events < self.recording.most_events
        return self.recording.checkpoints.next_due(events, is_replay)

    def _fall_behind(self, now: float) -> None:
        if self._behind_since is None:
            self._behind_since = now
        if now - self._behind_since > _LONGEST_HICCUP:
            self._lagged_at = now
            if not self.lag_cause or now - self._explained_at > _LAG_NOTE_STAYS:
                self.lag_cause, self._explained_at = explain_many_events(self.simulation), now
