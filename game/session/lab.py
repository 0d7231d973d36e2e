"""The whole state of the lab: a set-up, its run, and how they are being looked at."""

from typing import Any, Literal

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.phrases import phrase

from ..files.settings_file import Preferences, View
from ..files.tabs import CROWD_TABS, TABS
from ..files.trial_file import Trial
from ..readings import tables
from ..readings.crowd import MOST_LISTED, Kinds, is_crowd
from ..readings.explanation import impact_of
from ..readings.frames import CENTER_OF_MASS, LAB, Notation, frame_following
from ..readings.trials import step_title, trial_of
from ..text.figures import round_below
from ..text.language import ENGLISH, Language, language_of
from ..text.region import Region
from . import browsing
from .lessons.taking import Lessons
from .lessons.writing import LessonDraft
from .notices import SHOW_LOG, Message
from .playback import Clock, Playback
from .presentation import Presentation
from .saving.desk import Desk
from .saving.trial_log import TrialLog
from .setup.fields import ball_fields
from .setup.origin import Origin
from .setup.setup import Setup
from .status import message_of, status_of
from .time_entry import TimeEntry
from .worksheet import Worksheet

Drawer = Literal["arena", "explosion"]

SLOW = 0.2
ZOOMS = range(-3, 5)  # steps along 1, 2, 5, 10 from the span of time that suits the set-up

_MOST_RIDES = 3


class Lab:
    def __init__(self, scenario: Scenario, clock: Clock) -> None:
        self.clock = clock
        self.setup = Setup(
            scenario, on_edit=self.reset, on_leave=lambda: self.desk.keeper.leave_setup()
        )
        self.time_entry = TimeEntry(self.go_to)
        self.worksheet = Worksheet()
        self.trials = TrialLog()
        self.lessons = Lessons(self)
        self.draft = LessonDraft(self)
        self.report: Message | None = None  # of the last thing done with a file or the log
        self.desk = Desk(self)
        self.own_view = View()  # the user's, which a file's view options hide while it is open
        self.preferences = Preferences()
        self.system_language, self.region = ENGLISH, Region()
        self.frame = LAB
        self.slow = False
        self.pauses_at_impact = False
        self.cover: str | None = None  # the name of the page that hides the lab
        self.drawer: Drawer | None = None  # a further row of the set-up
        self.view_is_open = False
        self.full_screen = False
        self.presentation = Presentation()
        self.display_count = 1
        self.quitting = False
        self.selected = 0
        self.following = True
        self.zoom = 0
        self._tabs_chosen: dict[tuple[str, ...], int] = {}
        self._loaded: Scenario | None = None
        self._last_frame = clock()
        self.reset()

    @property
    def scenario(self) -> Scenario:
        return self.setup.scenario

    @property
    def origin(self) -> Origin:
        """Of what Save would write: the lesson, if one is open."""
        return (self.lessons.can_start and self.lessons.origin) or self.setup.origin

    @property
    def view(self) -> View:
        return self.origin.view or self.own_view

    @property
    def notation(self) -> Notation:
        on_track = self.scenario.mode == "1d"
        return Notation(self.frame, self.view.digits, on_track, self.view.speed_and_direction)

    @property
    def tabs(self) -> tuple[str, ...]:
        tabs = CROWD_TABS if self.kinds else TABS
        if (step := self.lessons.step) is None:
            return tabs
        if self.lessons.hides_result:
            return (phrase("predict"),)
        shown = (tab for tab in tabs if tab.replace("speeds", "graphs") in step.panels)
        return (*[phrase("predict")] * bool(self.lessons.question), *shown)

    @property
    def shows_right_now(self) -> bool:
        return self.lessons.step is None or "right now" in self.lessons.step.panels

    @property
    def trial_title(self) -> str:
        lesson, index = self.lessons.lesson, self.lessons.index
        if lesson and index is not None:
            return step_title(index + 1, lesson.steps[index].title or lesson.title)
        return self.scenario.title if self.setup.is_as_loaded else ""

    @property
    def tab(self) -> str:
        """Empty if a lesson's step shows none."""
        tabs = self.tabs
        return tabs[self._tabs_chosen.get(tabs, 0)] if tabs else ""

    @property
    def graph_span(self) -> float:
        span = self.playback.span
        for _ in range(abs(self.zoom)):
            span = round_below(span * (2.6 if self.zoom > 0 else 0.9))
        return span

    @property
    def can_play(self) -> bool:
        return not (self.setup.refused_text or self.lessons.hides_result)

    @property
    def can_remove_ball(self) -> bool:
        return len(self.scenario.balls) > 2 and self.setup.allows("balls")

    @property
    def lists_every_ball(self) -> bool:
        return len(self.scenario.balls) <= MOST_LISTED

    @property
    def listed_balls(self) -> list[int]:
        """The balls that the set-up and the table have rows for."""
        return list(range(len(self.scenario.balls))) if self.lists_every_ball else [self.selected]

    @property
    def frame_choices(self) -> list[int | None]:
        """What a frame can follow. Among more than a few balls, one rides on the selected one."""
        count, ridden = len(self.scenario.balls), self.frame.follows
        balls = range(count) if count <= _MOST_RIDES else (ridden, self.selected)
        return [*dict.fromkeys([None, CENTER_OF_MASS, *balls])]

    @property
    def counts_impacts(self) -> bool:
        """With one end of the track open, the impacts come to an end, and their number can be π."""
        arena = self.scenario.arena
        return self.scenario.mode == "1d" and arena.has_wall("left") != arena.has_wall("right")

    @property
    def status(self) -> str:
        return status_of(self)

    @property
    def message(self) -> Message:
        return message_of(self)

    @property
    def chosen_display(self) -> int:
        """To present on. 0 is where the window is, also when the chosen one is not plugged in."""
        display = self.preferences.display
        return display if display <= self.display_count else 0

    def language(self) -> Language:
        """Another language than the system's writes numbers as its speakers there do."""
        chosen, region = self.preferences.language, self.region
        code = chosen or self.system_language
        return language_of(code, Region(chosen or region.language or code, region.territory))

    def prefer(self, **changes: Any) -> None:
        self.preferences = self.preferences._replace(**changes)

    def right_now(self, notation: Notation) -> tables.RightNow:
        """For the screen and the clipboard alike, so that neither gives a hidden result away."""
        simulation, history = self.playback.simulation, self.playback.history
        table = tables.right_now(simulation, history, self.listed_balls, notation)
        return tables.without_totals(table) if self.lessons.hides_result else table

    def color_of(self, ball: int) -> int:
        """A ball's place in the palette."""
        return int(self.kinds.of_ball[ball]) if self.kinds else ball

    def open(self, scenario: Scenario, is_users_work: bool = False) -> None:
        self.desk.load(scenario, is_users_work)
        self.cover = None

    def select(self, ball: int) -> None:
        self.selected = ball % len(self.scenario.balls)
        self._watch()

    def add_ball(self) -> None:
        count = len(self.scenario.balls)
        self.setup.add_ball(like=self.selected)
        if len(self.scenario.balls) > count:
            self.select(count)

    def switch_following(self) -> None:
        self.following = not self.following
        self._watch()

    def switch_drawer(self, drawer: Drawer) -> None:
        self.drawer = None if self.drawer == drawer else drawer

    def switch_view_panel(self) -> None:
        self.view_is_open = not self.view_is_open

    def show_tab(self, tab: str) -> None:
        self._tabs_chosen[self.tabs] = self.tabs.index(tab) if tab in self.tabs else 0
        self.view_is_open = False
        self.presentation.shows_tables = True
        self._watch()

    def turn_tab(self, steps: int) -> None:
        if self.tabs:
            self.show_tab(self.tabs[(self.tabs.index(self.tab) + steps) % len(self.tabs)])

    def zoom_graphs(self, steps: int) -> None:
        """Out, or in if negative."""
        self.zoom = min(max(self.zoom + steps, ZOOMS[0]), ZOOMS[-1])
        self._watch()

    def change_view(self, view: View) -> None:
        changes = {
            key: new for key, new in view._asdict().items() if new != getattr(self.view, key)
        }
        self.own_view = self.own_view._replace(**changes)
        if self.origin.view or self.origin.path:
            self.origin.view = view
        self._discard_hidden_text()
        self._watch()

    def choose_frame(self, follows: int | None) -> None:
        self.frame = frame_following(follows, self.playback.simulation)

    def turn_frame(self) -> None:
        choices = self.frame_choices
        self.choose_frame(choices[(choices.index(self.frame.follows) + 1) % len(choices)])

    def play_or_pause(self) -> None:
        if self.playback.running:
            self.playback.pause()
        elif self.can_play:
            self.clear_notices()
            self.playback.play()

    def step(self) -> None:
        if self.can_play:
            self.clear_notices()
            self.playback.step()

    def back(self) -> None:
        self.clear_notices()
        self.playback.back()

    def go_to(self, time: float) -> None:
        if self.can_play:
            self.clear_notices()
            self.playback.seek(time)

    def reset(self) -> None:
        scenario = self.scenario
        self.playback = Playback(scenario, self.clock)
        self.playback.pauses_at_impact = self.pauses_at_impact
        self.kinds = Kinds(scenario) if is_crowd(scenario) else None
        self.time_entry.discard()
        self.report = None
        if self.drawer == "explosion" and len(scenario.balls) < 2:
            self.drawer = None
        if self._loaded is not self.setup.as_loaded:
            self._loaded, self.selected, self.zoom = self.setup.as_loaded, 0, 0
            if scenario.explosions or self.drawer == "explosion":  # or it would go off unexplained
                self.drawer = "explosion" if scenario.explosions else None
        follows = self.frame.follows
        self.choose_frame(follows if (follows or 0) < len(scenario.balls) else None)
        self.select(min(self.selected, len(scenario.balls) - 1))

    def switch_speed(self) -> None:
        self.slow = not self.slow

    def switch_pause_at_impact(self) -> None:
        self.pauses_at_impact = self.playback.pauses_at_impact = not self.pauses_at_impact

    def switch_mode(self) -> None:
        self.setup.switch_mode("2d" if self.scenario.mode == "1d" else "1d")
        self._discard_hidden_text()

    def switch_cover(self, cover: str) -> None:
        if self.cover == cover:
            self.close_cover()
        else:
            self.open_cover(cover)

    def open_cover(self, cover: str) -> None:
        self.cover, self.report = cover, None
        self.playback.pause()
        self.trials.refresh()
        if cover == "file":
            self.desk.keeper.unsaved.look_again()

    def close_cover(self) -> None:
        was_writing, self.cover = self.cover == "lesson", None
        if was_writing:
            self.draft.end()

    def complain(self, text: str) -> None:
        self.report = Message("error", text)

    def record_trial(self) -> None:
        if collision := self.playback.selected:
            self.log(trial_of(collision, self.scenario, self.frame, self.trial_title))

    def log(self, trial: Trial, quietly: bool = False) -> None:
        try:
            number = self.trials.add(trial)
        except InputError as error:
            self.complain(str(error))
            return
        if self.trials.trouble:
            self.complain(self.trials.trouble)
        elif not quietly:
            self.report = Message(
                "note", phrase("Recorded as trial {number}.", number=number), SHOW_LOG
            )

    def open_in_solver(self) -> None:
        collision = self.playback.selected
        if collision and (impact := impact_of(collision, self.playback.simulation, self.frame)):
            is_first = not browsing.has_previous(self.playback) and self.frame.is_lab
            if not (is_first and self.worksheet.is_behind(self.scenario)):  # which keeps its units
                self.worksheet.load(impact)
            self.switch_cover("solver")

    def try_worksheet(self) -> None:
        if scenario := self.worksheet.as_scenario():
            self.frame, self.pauses_at_impact = LAB, True
            self.open(scenario, is_users_work=self.worksheet.is_typed)

    def switch_full_screen(self) -> None:
        self.full_screen = not self.full_screen

    def switch_presentation(self) -> None:
        self.presentation.is_on = not self.presentation.is_on
        self.cover, self.view_is_open = None, False
        for field in list(self.setup.refused_text):  # or it would block Play unseen
            self.setup.discard_text(field)

    def quit(self) -> None:
        self.desk.jobs.finish()
        self.quitting = self.desk.keeper.allows_quitting()

    def tick(self) -> None:
        """Move the run on by the time since the last frame."""
        now = self.clock()
        self.playback.advance(max(0.0, now - self._last_frame), SLOW if self.slow else 1.0)
        self._last_frame = now
        self.lessons.watch_run()
        self.desk.tick()

    def _discard_hidden_text(self) -> None:
        """Refused text in a field that has made way for another would block Play unseen."""
        shown = ball_fields(self.notation.is_polar)
        for field in list(self.setup.refused_text):
            if field.ball >= 0 and field.name not in shown:
                self.setup.discard_text(field)

    def clear_notices(self) -> None:
        self.time_entry.discard()
        self.setup.notice, self.report = "", None

    def _watch(self) -> None:
        """Tracks cost time on every event, so they are kept only while something shows them."""
        followed = self.selected if self.following and not self.lists_every_ball else None
        has_graphs = self.tab == "graphs"
        needs_past = has_graphs or self.view.trails
        one, everyone = range(self.selected, self.selected + 1), range(len(self.scenario.balls))
        balls = (
            (one if self.kinds else everyone) if needs_past or followed is not None else range(0)
        )
        self.playback.watch(
            followed, balls, self.graph_span if has_graphs else None, refill=needs_past
        )
