"""The whole state of the lab: a set-up, its run, and how they are being looked at."""

from typing import Literal, NamedTuple

from collision_lab.engine import InputError, Scenario

from .figures import seconds
from .playback import Clock, Playback
from .setup import Setup

SLOW = 0.2
# Every edit forecasts every pair, which keeps up with a drag to about this many.
MOST_BALLS = 200

_GENERAL_HINT = "The fields hold the starting values. Changing one returns the run to t = 0."


class Message(NamedTuple):
    kind: Literal["error", "note", "hint"]
    text: str


class Lab:
    def __init__(self, scenario: Scenario, clock: Clock) -> None:
        if len(scenario.balls) > MOST_BALLS:
            raise InputError(
                f"The window shows up to {MOST_BALLS} balls, and this scenario has "
                f"{len(scenario.balls):,}. “collision-lab run” takes any number."
            )
        self.clock = clock
        self.setup = Setup(scenario, on_edit=self.reset)
        self.playback = Playback(scenario, clock)
        self.slow = False
        self.help_open = False
        self.full_screen = False
        self.quitting = False
        self._listed = [0, 1]
        self._last_frame = clock()

    @property
    def scenario(self) -> Scenario:
        return self.setup.scenario

    @property
    def can_play(self) -> bool:
        return not self.setup.refused_text

    @property
    def listed_balls(self) -> list[int]:
        """The two balls that the set-up and the table have rows for."""
        count = len(self.scenario.balls)
        return sorted(self._listed) if max(self._listed) < count else list(range(min(count, 2)))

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
        if note := self.setup.notice or self.playback.lag_note or self.playback.history.note:
            return Message("note", note)
        about = ": ".join(filter(None, (self.scenario.title, self.scenario.description)))
        return Message("hint", about if about and self.setup.is_as_loaded else _GENERAL_HINT)

    def list_ball(self, ball: int) -> None:
        """Give a ball a row, in place of the one chosen longest ago. Refused text keeps its row."""
        if ball in self._listed:
            self._listed.sort(key=lambda listed: listed == ball)
        elif self.can_play:
            self._listed = [self._listed[-1], ball]

    def play_or_pause(self) -> None:
        if self.playback.running:
            self.playback.pause()
        elif self.can_play:
            self.playback.play()

    def step(self) -> None:
        if self.can_play:
            self.playback.step()

    def reset(self) -> None:
        self.playback = Playback(self.scenario, self.clock)

    def switch_speed(self) -> None:
        self.slow = not self.slow

    def switch_mode(self) -> None:
        self.setup.switch_mode("2d" if self.scenario.mode == "1d" else "1d")

    def switch_help(self) -> None:
        self.help_open = not self.help_open
        self.playback.pause()

    def switch_full_screen(self) -> None:
        self.full_screen = not self.full_screen

    def quit(self) -> None:
        self.quitting = True

    def tick(self) -> None:
        """Move the run on by the time since the last frame."""
        now = self.clock()
        self.playback.advance(max(0.0, now - self._last_frame), SLOW if self.slow else 1.0)
        self._last_frame = now
