"""The whole state of the lab: a set-up, its run, and how they are being looked at."""

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.phrases import phrase

from ..files.settings_file import View
from ..files.tabs import CROWD_TABS, TABS
from ..readings import tables
from ..readings.crowd import MOST_LISTED
from ..readings.explanation import impact_of
from ..readings.frames import CENTER_OF_MASS, LAB, Notation
from ..readings.trials import trial_of
from ..text.figures import round_below
from . import browsing
from .lessons.taking import Lessons
from .lessons.writing import LessonDraft
from .notices import Notices
from .playback import Clock, Playback
from .player import Player
from .saving.documents import Documents
from .saving.jobs import Jobs
from .saving.keeper import Keeper
from .saving.trial_log import TrialLog, record
from .settings import UserSettings
from .setup.fields import ball_fields
from .setup.setup import Setup
from .ui_state import UiState
from .worksheet import Worksheet

ZOOMS = range(-3, 5)  # steps along 1, 2, 5, 10 from the span of time that suits the set-up

_MOST_RIDES = 3


class Session:
    def __init__(self, scenario: Scenario, clock: Clock) -> None:
        self.clock, self.ui, self.notices = clock, UiState(), Notices()
        self.settings, self.worksheet, self.trials = UserSettings(), Worksheet(), TrialLog()
        self.setup = Setup(scenario, on_edit=self.reset, on_leave=lambda: self.keeper.leave_setup())
        self.player = Player(scenario, clock)
        self.lessons = Lessons(self.setup, self.player, self.ui, lambda: self.keeper.leave_lesson())
        self.draft = LessonDraft(self.lessons, self.setup)
        self.jobs = Jobs(clock, on_error=self.notices.complain)
        self.keeper: Keeper = Keeper(
            self.setup, self.lessons, self.worksheet, self.trials, self.notices
        )
        self.documents = Documents(
            self.setup, self.lessons, self.keeper, self.jobs, self.settings, self.ui, self.notices
        )
        self.display_count = 1
        self._loaded: Scenario | None = None
        self._watched: object = None
        self._page: str | None = None
        self._follow_setup()

    @property
    def playback(self) -> Playback:
        return self.player.playback

    @property
    def scenario(self) -> Scenario:
        return self.setup.scenario

    @property
    def view(self) -> View:
        return self.lessons.origin_to_save.view or self.settings.view

    @property
    def notation(self) -> Notation:
        on_track = self.scenario.mode == "1d"
        return Notation(
            self.player.frame, self.view.digits, on_track, self.view.speed_and_direction
        )

    @property
    def tabs(self) -> tuple[str, ...]:
        tabs = CROWD_TABS if self.player.kinds else TABS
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
    def tab(self) -> str:
        """Empty if a lesson's step shows none."""
        tabs, chosen = self.tabs, self.ui.chosen_tabs.get(self._setting, "")
        return chosen if chosen in tabs else next(iter(tabs), "")

    @property
    def _setting(self) -> str:
        return "lesson" if self.lessons.step else "crowd" if self.player.kinds else "lab"

    @property
    def graph_span(self) -> float:
        span = self.playback.span
        for _ in range(abs(self.ui.zoom)):
            span = round_below(span * (2.6 if self.ui.zoom > 0 else 0.9))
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
        return (
            list(range(len(self.scenario.balls))) if self.lists_every_ball else [self.ui.selected]
        )

    @property
    def frame_choices(self) -> list[int | None]:
        """What a frame can follow. Among more than a few balls, one rides on the selected one."""
        count, ridden = len(self.scenario.balls), self.player.frame.follows
        balls = range(count) if count <= _MOST_RIDES else (ridden, self.ui.selected)
        return [*dict.fromkeys([None, CENTER_OF_MASS, *balls])]

    @property
    def counts_impacts(self) -> bool:
        """With one end of the track open, the impacts come to an end, and their number can be π."""
        arena = self.scenario.arena
        return self.scenario.mode == "1d" and arena.has_wall("left") != arena.has_wall("right")

    @property
    def chosen_display(self) -> int:
        """To present on. 0 is where the window is, also when the chosen one is not plugged in."""
        display = self.settings.preferences.display
        return display if display <= self.display_count else 0

    def right_now(self, notation: Notation) -> tables.RightNow:
        """For the screen and the clipboard alike, so that neither gives a hidden result away."""
        simulation, history = self.playback.simulation, self.playback.history
        table = tables.right_now(simulation, history, self.listed_balls, notation)
        return tables.without_totals(table) if self.lessons.hides_result else table

    def select(self, ball: int) -> None:
        self.ui.selected = ball % len(self.scenario.balls)
        self._watch()

    def add_ball(self) -> None:
        count = len(self.scenario.balls)
        self.setup.add_ball(like=self.ui.selected)
        if len(self.scenario.balls) > count:
            self.select(count)

    def switch_following(self) -> None:
        self.ui.following = not self.ui.following
        self._watch()

    def switch_drawer(self, drawer: str) -> None:
        self.ui.drawer = None if self.ui.drawer == drawer else drawer

    def switch_view_panel(self) -> None:
        self.ui.view_is_open = not self.ui.view_is_open

    def show_tab(self, tab: str) -> None:
        self.ui.show_tab(self._setting, tab)
        self._watch()

    def turn_tab(self, steps: int) -> None:
        if self.tabs:
            self.show_tab(self.tabs[(self.tabs.index(self.tab) + steps) % len(self.tabs)])

    def zoom_graphs(self, steps: int) -> None:
        """Out, or in if negative."""
        self.ui.zoom = min(max(self.ui.zoom + steps, ZOOMS[0]), ZOOMS[-1])
        self._watch()

    def change_view(self, view: View) -> None:
        changes = {
            key: new for key, new in view._asdict().items() if new != getattr(self.view, key)
        }
        self.settings.view = self.settings.view._replace(**changes)
        if (origin := self.lessons.origin_to_save).view or origin.path:
            origin.view = view
        self._discard_hidden_text()
        self._watch()

    def turn_frame(self) -> None:
        choices = self.frame_choices
        self.player.choose_frame(
            choices[(choices.index(self.player.frame.follows) + 1) % len(choices)]
        )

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

    def type_time(self, text: str) -> None:
        if (time := self.player.time_entry.read(text)) is not None:
            self.go_to(time)

    def reset(self) -> None:
        self.player.reset(self.scenario)
        self.notices.clear()
        self._follow_setup()

    def _follow_setup(self) -> None:
        scenario, ui = self.scenario, self.ui
        if ui.drawer == "explosion" and len(scenario.balls) < 2:
            ui.drawer = None
        if self._loaded is not self.setup.as_loaded:
            self._loaded, ui.selected, ui.zoom = self.setup.as_loaded, 0, 0
            if scenario.explosions or ui.drawer == "explosion":  # or it would go off unexplained
                ui.drawer = "explosion" if scenario.explosions else None
        self.select(min(ui.selected, len(scenario.balls) - 1))

    def switch_speed(self) -> None:
        self.player.is_slow = not self.player.is_slow

    def switch_pause_at_impact(self) -> None:
        self.player.pause_at_impact(not self.player.pauses_at_impact)

    def switch_mode(self) -> None:
        self.setup.switch_mode("2d" if self.scenario.mode == "1d" else "1d")
        self._discard_hidden_text()

    def switch_cover(self, cover: str) -> None:
        if self.ui.page == cover:
            self.close_cover()
        else:
            self.open_cover(cover)

    def open_cover(self, cover: str) -> None:
        self.ui.page, self.notices.report = cover, None
        self.settle()

    def close_cover(self) -> None:
        was_writing, self.ui.page = self.ui.page == "lesson", None
        if was_writing:
            self.draft.end()

    def record_trial(self) -> None:
        if collision := self.playback.selected:
            trial = trial_of(collision, self.scenario, self.player.frame, self.lessons.trial_title)
            record(trial, self.trials, self.notices)

    def open_in_solver(self) -> None:
        collision = self.playback.selected
        if collision and (
            impact := impact_of(collision, self.playback.simulation, self.player.frame)
        ):
            is_first = not browsing.has_previous(self.playback) and self.player.frame.is_lab
            if not (is_first and self.worksheet.is_behind(self.scenario)):  # which keeps its units
                self.worksheet.load(impact)
            self.switch_cover("solver")

    def try_worksheet(self) -> None:
        if scenario := self.worksheet.as_scenario():
            self.player.frame, self.player.pauses_at_impact = LAB, True
            self.documents.load(scenario, is_users_work=self.worksheet.is_typed)

    def switch_full_screen(self) -> None:
        self.ui.full_screen = not self.ui.full_screen

    def switch_presentation(self) -> None:
        self.ui.is_presenting = not self.ui.is_presenting
        self.ui.page, self.ui.view_is_open = None, False
        for field in list(self.setup.refused_text):  # or it would block Play unseen
            self.setup.discard_text(field)

    def quit(self) -> None:
        self.jobs.finish()
        self.ui.is_quitting = self.keeper.allows_quitting()
        if not self.ui.is_quitting:
            self.ui.page = None

    def tick(self) -> None:
        self.player.tick()
        self.settle()
        self.keeper.tick(self.clock())
        self.jobs.tick()
        self.settle()

    def settle(self) -> None:
        """Bring the parts in step with each other, after time has passed or an action has run."""
        if self.ui.page != self._page:
            self._page = self.ui.page
            if self._page:
                self.playback.pause()
                self.trials.refresh()
            if self._page == "file":
                self.keeper.unsaved.look_again()
        self._watch()
        if trial := self.lessons.watch_run():
            record(trial, self.trials, self.notices, quietly=True)
        try:
            self.settings.write_changes()
        except InputError as error:
            self.setup.notice = str(error)

    def _discard_hidden_text(self) -> None:
        """Refused text in a field that has made way for another would block Play unseen."""
        shown = ball_fields(self.notation.is_polar)
        for field in list(self.setup.refused_text):
            if field.ball >= 0 and field.name not in shown:
                self.setup.discard_text(field)

    def clear_notices(self) -> None:
        self.player.time_entry.discard()
        self.setup.notice, self.notices.report = "", None

    def _watch(self) -> None:
        """Tracks cost time on every event, so they are kept only while something shows them."""
        followed = self.ui.selected if self.ui.following and not self.lists_every_ball else None
        has_graphs = self.tab == "graphs"
        needs_past = has_graphs or self.view.trails
        one, everyone = (
            range(self.ui.selected, self.ui.selected + 1),
            range(len(self.scenario.balls)),
        )
        balls = (
            (one if self.player.kinds else everyone)
            if needs_past or followed is not None
            else range(0)
        )
        wanted = followed, balls, self.graph_span if has_graphs else None, needs_past
        if (self.playback, wanted) != self._watched:
            self._watched = self.playback, wanted
            self.playback.watch(*wanted)
