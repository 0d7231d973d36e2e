"""The whole state of the lab: a set-up, its run, and how they are being looked at."""

from typing import Literal, NamedTuple

from collision_lab.engine import Scenario

from .crowd import MOST_LISTED, Kinds, is_crowd
from .figures import seconds
from .notes import departure_note, gas_rule_note
from .playback import Clock, Playback
from .setup import Setup

Cover = Literal["help", "more"]

SLOW = 0.2

_GENERAL_HINT = "The fields hold the starting values. Changing one returns the run to t = 0."


class Message(NamedTuple):
    kind: Literal["error", "note", "hint"]
    text: str


class Lab:
    def __init__(self, scenario: Scenario, clock: Clock) -> None:
        self.clock = clock
        self.setup = Setup(scenario, on_edit=self.reset)
        self.slow = False
        self.cover: Cover | None = None  # a page that hides the lab while it is open
        self.full_screen = False
        self.quitting = False
        self.selected = 0
        self.following = True
        self.arena_controls_open = False
        self.speeds_chosen = True  # rather than collisions, where there is the choice
        self._loaded = scenario
        self._last_frame = clock()
        self.reset()

    @property
    def scenario(self) -> Scenario:
        return self.setup.scenario

    @property
    def can_play(self) -> bool:
        return not self.setup.refused_text

    @property
    def can_remove_ball(self) -> bool:
        return len(self.scenario.balls) > 2

    @property
    def lists_every_ball(self) -> bool:
        return len(self.scenario.balls) <= MOST_LISTED

    @property
    def listed_balls(self) -> list[int]:
        """The balls that the set-up and the table have rows for."""
        return list(range(len(self.scenario.balls))) if self.lists_every_ball else [self.selected]

    @property
    def counts_impacts(self) -> bool:
        """With one end of the track open, the impacts come to an end, and their number can be π."""
        arena = self.scenario.arena
        return self.scenario.mode == "1d" and arena.has_wall("left") != arena.has_wall("right")

    @property
    def status(self) -> str:
        if self.playback.running:
            return "Simulation running."
        if self.playback.started:
            return f"Paused at t = {seconds(self.playback.simulation.time)} s."
        return "Set the masses and velocities, then press play."

    @property
    def message(self) -> Message:
        if self.setup.error:
            return Message("error", self.setup.error)
        if note := self.setup.notice or self._note():
            return Message("note", note)
        about = ": ".join(filter(None, (self.scenario.title, self.scenario.description)))
        return Message("hint", about if about and self.setup.is_as_loaded else _GENERAL_HINT)

    def color_of(self, ball: int) -> int:
        """A ball's place in the palette."""
        return int(self.kinds.of_ball[ball]) if self.kinds else ball

    def open(self, scenario: Scenario) -> None:
        self.setup.load(scenario)
        self.close_cover()

    def select(self, ball: int) -> None:
        self.selected = ball % len(self.scenario.balls)
        self.playback.follow(
            self.selected if self.following and not self.lists_every_ball else None
        )

    def add_ball(self) -> None:
        count = len(self.scenario.balls)
        self.setup.add_ball(like=self.selected)
        if len(self.scenario.balls) > count:
            self.select(count)

    def switch_following(self) -> None:
        self.following = not self.following
        self.select(self.selected)

    def switch_arena_controls(self) -> None:
        self.arena_controls_open = not self.arena_controls_open

    def switch_table(self) -> None:
        self.speeds_chosen = not self.speeds_chosen

    def play_or_pause(self) -> None:
        if self.playback.running:
            self.playback.pause()
        elif self.can_play:
            self.playback.play()

    def step(self) -> None:
        if self.can_play:
            self.playback.step()

    def reset(self) -> None:
        scenario = self.scenario
        self.playback = Playback(scenario, self.clock)
        self.kinds = Kinds(scenario) if is_crowd(scenario) else None
        if self._loaded is not self.setup.as_loaded:
            self._loaded, self.selected = self.setup.as_loaded, 0
        self.select(min(self.selected, len(scenario.balls) - 1))

    def switch_speed(self) -> None:
        self.slow = not self.slow

    def switch_mode(self) -> None:
        self.setup.switch_mode("2d" if self.scenario.mode == "1d" else "1d")

    def switch_cover(self, cover: Cover) -> None:
        self.cover = None if self.cover == cover else cover
        self.playback.pause()

    def close_cover(self) -> None:
        self.cover = None

    def switch_full_screen(self) -> None:
        self.full_screen = not self.full_screen

    def quit(self) -> None:
        self.quitting = True

    def tick(self) -> None:
        """Move the run on by the time since the last frame."""
        now = self.clock()
        self.playback.advance(max(0.0, now - self._last_frame), SLOW if self.slow else 1.0)
        self._last_frame = now

    def _note(self) -> str:
        playback = self.playback
        gas_rule = gas_rule_note(playback.simulation)
        if playback.lag_cause:
            cause = gas_rule or playback.lag_cause
            return f"The clock runs slow so that every impact is computed. {cause}"
        return gas_rule or departure_note(playback.simulation) or playback.history.note
