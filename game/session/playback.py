"""One run of a set-up: played on a fixed timestep, or sent to any time."""

import math
from collections import deque
from collections.abc import Callable, Iterator

from collision_lab.engine import Event, Scenario, Simulation
from collision_lab.engine.batch import Batch
from collision_lab.engine.simulation import explain_many_events
from collision_lab.engine.timeline import Playhead

from ..readings.curved_tracks import tracks_for
from ..readings.exits import Exits
from ..readings.history import Collision, History
from ..readings.recording import NO_LIMIT, Recording, RunNotes, landing
from ..readings.tracks import Tracks, time_span
from ..text.messages import Words
from .slow_motion import STEPS_IN_A_CONTACT, SlowMotion, shortest_contact, step_within, stops_before

Clock = Callable[[], float]  # seconds, from any origin

TICKS_PER_SECOND = 1000
TICKS_PER_STEP = 20
TRAIL_SHARE = 0.3  # of the span of time that suits the set-up

_STEP = TICKS_PER_STEP / TICKS_PER_SECOND
_HEARD = 6  # of a frame's events
_LONGEST_FRAME = 0.05  # s: the rest of a stall is dropped, not caught up on
_ENGINE_BUDGET = 0.012  # s of each frame, so that input is never kept waiting
_LAGGING_BUDGET = 0.025  # s: once the clock is slow, its pace matters more than smoothness
_LONGEST_HICCUP = 0.1  # s behind: any longer is a lag, and the user is told
_LAG_NOTE_STAYS = 1.5  # s, or an off-and-on lag would make it flicker
_UNSEEN_REPLAY = 0.6  # s: a shorter one is not shown, or going back would flicker


class Playback:
    def __init__(self, scenario: Scenario, clock: Clock) -> None:
        self.recording = Recording(scenario)
        self.span = self._graph_span = time_span(scenario)
        self.started = self.pauses_at_impact = False
        self.is_pushed = False  # by hands, and so no replay can come to the same present
        self.lag_cause: Words = ""
        self.notice: Words = ""  # why a search came to nothing
        self.followed: int | None = None
        self.chosen: Collision | None = None  # the one that is held, or that the user went back to
        self.tracks: Tracks | None = None
        self.unheard: deque[Event] = deque(maxlen=_HEARD)  # the latest, apart from a replay's
        self._looks_back = 0.0  # how much of the past the tracks must hold after a seek
        self._looks_ahead = 0.0  # how much of the known future they must hold
        self._playhead = self.recording.playhead
        self._ahead: Playhead[RunNotes] | None = None  # replays that future for the tracks
        self._holds_collision = self._playing = False
        self._clock = clock
        # Where the simulation is meant to be. A jump to a collision leaves it between two ticks.
        self._ticks, self._past_tick, self._part_tick = 0, 0.0, 0.0
        self._is_soft, self._slow_motion = scenario.contact == "soft", SlowMotion()
        self._stops_below = 0.0  # the run stops at the first touch of a shorter contact
        self._stops_at_parting = False
        self._seeking_since: float | None = None
        self._replay_from = (0.0, 0.0)  # on the clock, and in the run
        self._search: Iterator[None] | None = None
        self._behind_since: float | None = None
        self._lagged_at = self._explained_at = -math.inf

    @property
    def simulation(self) -> Simulation:
        return self._playhead.simulation

    @property
    def history(self) -> History:
        return self._playhead.notes.history

    @property
    def exits(self) -> Exits:
        return self._playhead.notes.exits

    @property
    def holds_collision(self) -> bool:
        """Whether `selected` stays as it is when later collisions come."""
        return self._holds_collision

    @holds_collision.setter
    def holds_collision(self, holds: bool) -> None:
        if holds != self._holds_collision:
            self._holds_collision = holds
            self.choose(self.chosen if holds else None)

    @property
    def is_filling_tracks(self) -> bool:
        """Whether `advance` has work to do for the graphs, even while the run is paused."""
        if not (self.tracks and self._looks_ahead):
            return False
        return self.tracks.end < self._tracks_goal

    @property
    def running(self) -> bool:
        """Playing, or still working toward a time."""
        return self._playing or self._behind_since is not None

    @property
    def slowed_to(self) -> float:
        """The clock's pace, while it is slowed to show a contact. Otherwise it is 0."""
        return self._slow_motion.pace if self._playing else 0.0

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

    def choose(self, collision: Collision | None) -> None:
        """None is the latest. Newer ones then take over, unless the collision is held."""
        self.chosen = collision
        if self._holds_collision and not self.is_seeking:
            self.chosen = self.history.own(collision) if collision else self.history.latest

    def play(self) -> None:
        self.started, self._playing, self.notice = True, True, ""
        self._slow_motion.rest()

    def hand_over(self) -> None:
        """Hands are about to change the run. It keeps their pace, even through a soft contact."""
        self.started = self.is_pushed = True
        self._playhead.saves, self._stops_below = False, 0.0
        self._slow_motion.rest()

    def pause(self) -> None:
        if self._behind_since is not None and self._is_soft and not self._search:
            self._aim_at(self.simulation.time)
        elif self._behind_since is not None and not self._search:
            self._ticks, self._past_tick = math.floor(self.simulation.time * TICKS_PER_SECOND), 0.0
        if self.is_seeking or self._search:
            self.lag_cause = ""
        self._playing, self._behind_since = False, None
        self._seeking_since = self._search = None
        self._stops_below, self._stops_at_parting = 0.0, False
        self._leave_if_after(self.simulation.time)

    def step(self) -> None:
        self.pause()
        self.started, self.notice = True, ""
        shortest, too_short = shortest_contact(self.simulation), STEPS_IN_A_CONTACT * _STEP
        if shortest < too_short:
            self._aim_at(self.simulation.time + step_within(shortest))
            self._stops_below, self._stops_at_parting = shortest / 2, True
        else:
            self._ticks += TICKS_PER_STEP
            self._stops_below = too_short if self._is_soft else 0.0
        self._catch_up()

    def back(self) -> None:
        if not self.is_seeking:  # or a held key would outrun the replay, and show nothing
            self.pause()
            usual = (self._ticks - TICKS_PER_STEP) / TICKS_PER_SECOND + self._past_tick
            self.seek(max(usual, 0, *stops_before(self.simulation, self.history)))

    def seek(self, time: float) -> None:
        self.started, self._playing, self._search = True, False, None
        self.chosen, self.notice = self.chosen if self._holds_collision else None, ""
        self._aim_at(time)
        self._begin_replay()
        self._leave_if_after(time)
        self._catch_up()

    def search(self, steps: Iterator[None]) -> None:
        """Work through `steps` before going on, in as many frames as they take."""
        self._search, self.notice = steps, ""
        self._catch_up()

    def go_to(self, collision: Collision) -> None:
        """For a search to call when it ends."""
        self._aim_at(landing(collision))
        self.started, self.chosen = True, None
        self._begin_replay()

    def watch(
        self, followed: int | None, balls: range, graph_span: float | None, refill: bool
    ) -> None:
        """Keep tracks of some balls. With `refill`, a replay supplies the past that they lack."""
        if followed != self.followed:
            self.followed = followed
            self.history.keep_to(followed)
            self.choose(None)
        self._looks_ahead = graph_span or 0.0
        self._looks_back = max(graph_span or 0, TRAIL_SHARE * self.span)
        if (
            not self.tracks
            or self.tracks.balls != balls
            or graph_span not in (None, self._graph_span)
        ):
            self._graph_span = graph_span or self.span
            self._start_tracks(balls)
        lacks_past = self.tracks and self.tracks.start > max(self.time - self._looks_back, 0)
        if refill and lacks_past and not self.is_pushed:
            self._aim_at(self.time)
            self._begin_replay()
            self._catch_up()

    def record(self, step: Batch | Event | None) -> None:
        """Take in a step, for a caller that advances `simulation` by itself."""
        if step:
            self._playhead.record(step)
            self._note(step)
        self._sample(self._playhead)

    def arrive(self) -> None:
        """Take note of how far the run has come."""
        time = self.simulation.time
        self.recording.furthest = max(self.recording.furthest, time)
        if self.tracks:
            self._reach(self.tracks, self._playhead)

    def advance(self, elapsed: float, speed: float) -> None:
        """Let a frame of `elapsed` real seconds pass."""
        awaits_engine = self.is_pushed and self._behind_since is not None  # or hands get no turn
        if self._playing and not (self.is_seeking or self._search or awaits_engine):
            self._wind(min(elapsed, _LONGEST_FRAME), speed)
        if self.running:
            self._catch_up()
        elif self.is_filling_tracks:
            self._fill_tracks(self._clock() + _ENGINE_BUDGET)

    @property
    def _tracks_goal(self) -> float:
        """A graph's page has the present on it, so it ends at most one span later."""
        return min(self.time + self._looks_ahead, self.recording.furthest)

    def _wind(self, elapsed: float, speed: float) -> None:
        slow, simulation = self._slow_motion, self.simulation
        if self._is_soft and not self.is_pushed:
            self._stops_below = slow.follow(simulation, self.history.events, elapsed, speed)
            self._stops_at_parting = False
        rate = slow.pace / slow.tick if slow.pace else speed * TICKS_PER_SECOND
        due = self._part_tick + elapsed * rate
        whole = math.floor(due + 1e-6)  # sixty sixtieths must make a whole second
        self._part_tick = due - whole
        if slow.pace:
            self._aim_at(simulation.time + whole * slow.tick)
            return
        # The clock waits for an engine that falls behind by more than a long frame.
        latest = math.ceil((simulation.time + _LONGEST_FRAME) * TICKS_PER_SECOND)
        self._ticks = min(self._ticks + whole, latest)
        self._past_tick *= not whole

    def _sample(self, playhead: Playhead[RunNotes]) -> None:
        if self.tracks and playhead.events == self.tracks.events:
            self.tracks.sample(playhead.simulation)

    def _reach(self, tracks: Tracks, playhead: Playhead[RunNotes]) -> None:
        if playhead.simulation.time > tracks.end:
            tracks.end = playhead.simulation.time
            if playhead.simulation.contacts:
                self._sample(playhead)

    def _note(self, step: Batch | Event) -> bool:
        """Whether its last event began a listed collision."""
        events, latest = self._playhead.events, self.history.latest
        if self.tracks:
            self.tracks.take_in(step, events)
        if not (latest and latest.serial == events):
            return False
        self.recording.mark(landing(latest))
        if self._holds_collision and not self.chosen:
            self.choose(None)
        return True

    def _leave_if_after(self, time: float) -> None:
        """A collision that has not happened yet cannot stay chosen."""
        self.choose(self.chosen if self.chosen and landing(self.chosen) <= time else None)

    def _aim_at(self, time: float) -> None:
        self._ticks = round(time * TICKS_PER_SECOND)
        self._past_tick = time - self._ticks / TICKS_PER_SECOND

    def _begin_replay(self) -> None:
        """From the best place that also leaves no gap in the tracks."""
        if self._seeking_since is None:
            self._seeking_since = self._clock()
        tracks, checkpoints = self.tracks, self.recording.checkpoints
        since, start = max(self.target - self._looks_back, 0), self.recording.start_for(self.target)
        if tracks and not tracks.can_serve(since, start.events if start else 0):
            start = checkpoints.before(since)
        if tracks and not tracks.can_serve(since, start.events if start else 0):
            self._playhead.go_to(start)
            self._start_tracks(tracks.balls)
        else:
            self._playhead.prepare_for(self.target, start)
        self.history.keep_to(self.followed)
        self._replay_from = self._clock(), self.simulation.time

    def _start_tracks(self, balls: range) -> None:
        events, kind = self.history.events, tracks_for(self.simulation.scenario)
        self.tracks = (
            kind(self.simulation, events, balls, self._graph_span, self.span) if balls else None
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
        self.choose(self.chosen)
        if self.is_filling_tracks:
            self._fill_tracks(deadline)

    def _fill_tracks(self, deadline: float) -> None:
        assert self.tracks
        tracks, ahead = self.tracks, self._ahead
        start = self.recording.checkpoints.before(tracks.end)
        is_of_use = ahead and (start.events if start else 0) <= ahead.events <= tracks.events
        if not (ahead and is_of_use and ahead.simulation.time <= tracks.end):
            ahead = self._ahead = self._playhead.fork(start)
        watched = self.recording.watched(None)
        for step in ahead.steps_until(self._tracks_goal, NO_LIMIT, watched=watched):
            if step:
                tracks.take_in(step, ahead.events)
            self._sample(ahead)
            if self._clock() > deadline:
                break
        self._reach(tracks, ahead)

    def _search_until(self, deadline: float) -> bool:
        if self._search and any(self._clock() > deadline for _ in self._search):
            return False
        self._search = None
        return True

    def _run_until(self, deadline: float) -> bool:
        """Whether it reached the target."""
        clock, note = self._clock, self._note
        target = max(self.target, self.simulation.time)
        stops = self.pauses_at_impact and not self.is_seeking
        awaits_one = self._holds_collision and not (self.chosen or self.is_seeking)
        watched = self.recording.watched(self.followed, needs_each=stops or awaits_one)
        is_curved = self.tracks and self.tracks.is_curved
        watches = self._stops_below and not self.is_seeking
        for step in self._playhead.steps_until(target, NO_LIMIT, self.is_seeking, watched):
            if step and not self.is_seeking:
                self.unheard += (
                    Batch(step.rows[-_HEARD:]).events() if isinstance(step, Batch) else [step]
                )
            hit = self.history.latest if step and note(step) and stops else None
            if is_curved:
                self._sample(self._playhead)
            if hit and (self._playing or landing(hit) < target):
                self._playing, self._stops_below = False, 0.0
                self._aim_at(landing(hit))
                return self._run_until(deadline)  # through the rest of that instant
            if watches and self._meets_or_parts():
                self._stops_below = 0.0
                self._aim_at(self.simulation.time)
                return self._run_until(deadline)
            if clock() > deadline:
                return False
        return True

    def _meets_or_parts(self) -> bool:
        if self._stops_at_parting and not self.simulation.contacts:
            return True
        return shortest_contact(self.simulation) < self._stops_below

    def _fall_behind(self, now: float) -> None:
        if self._behind_since is None:
            self._behind_since = now
        if now - self._behind_since > _LONGEST_HICCUP:
            self._lagged_at = now
            if not self.lag_cause or now - self._explained_at > _LAG_NOTE_STAYS:
                self.lag_cause, self._explained_at = explain_many_events(self.simulation), now
