"""The present run, and the choices about it that outlast a reset."""

from collision_lab.engine import Scenario

from ..readings.crowd import MassGroups, is_crowd
from ..readings.frames import LAB, frame_following
from .playback import Clock, Playback
from .time_entry import TimeEntry

SLOW = 0.2


class Player:
    def __init__(self, scenario: Scenario, clock: Clock) -> None:
        self.frame = LAB
        self.is_slow = self.pauses_at_impact = False
        self.time_entry = TimeEntry()
        self._clock, self._last_frame = clock, clock()
        self.reset(scenario)

    def reset(self, scenario: Scenario) -> None:
        self.playback = Playback(scenario, self._clock)
        self.pause_at_impact(self.pauses_at_impact)
        self.mass_groups = MassGroups(scenario) if is_crowd(scenario) else None
        self.time_entry.discard()
        follows = self.frame.follows
        self.choose_frame(follows if (follows or 0) < len(scenario.balls) else None)

    def pause_at_impact(self, is_on: bool) -> None:
        self.pauses_at_impact = self.playback.pauses_at_impact = is_on

    def choose_frame(self, follows: int | None) -> None:
        self.frame = frame_following(follows, self.playback.simulation)

    def color_of(self, ball: int) -> int:
        """A ball's place in the palette."""
        return int(self.mass_groups.of_ball[ball]) if self.mass_groups else ball

    def tick(self) -> None:
        """Move the run on by the time since the last frame."""
        now = self._clock()
        self.playback.advance(max(0.0, now - self._last_frame), SLOW if self.is_slow else 1.0)
        self._last_frame = now
