"""The parts of one person's work in the lab, and what follows from several of them together."""

from collision_lab.engine import Event, InputError, Scenario

from ..files.settings_file import View
from ..files.tabs import CROWD_TABS, SOFT_TABS, TABS
from ..readings import tables
from ..readings.clicks import Clicks
from ..readings.crowd import MOST_LISTED
from ..readings.frames import Notation
from ..text.figures import round_below
from .arrow_scale import ArrowScale
from .host import Host
from .lessons.taking import Lessons
from .lessons.writing import LessonDraft
from .marking.marking import Marking
from .notices import Notices
from .playback import Playback
from .player import Player
from .saving.documents import Documents
from .saving.downloads import Downloads
from .saving.jobs import Jobs
from .saving.keeper import Keeper
from .saving.trial_log import TrialLog, record
from .settings import UserSettings
from .setup.setup import Setup
from .sharing import Sharing
from .solver.worksheet import Worksheet
from .ui_state import UiState


class Session:
    def __init__(self, scenario: Scenario, host: Host) -> None:
        self.host, self.ui, self.notices = host, UiState(), Notices()
        self.settings = UserSettings(host.language, host.region)
        self.worksheet, self.trials, self.arrows = Worksheet(), TrialLog(), ArrowScale()
        self.setup = Setup(
            scenario, self.reset, lambda: self.keeper.leave_setup(), self.notices.clear
        )
        self.player = Player(scenario, host.clock)
        self.lessons = Lessons(self.setup, self.player, self.ui, lambda: self.keeper.leave_lesson())
        self.draft = LessonDraft(self.lessons, self.setup)
        self.jobs = Jobs(host.clock, on_error=self.notices.complain)
        self.marking = Marking(self.lessons, self.jobs, self.notices)
        self.keeper: Keeper = Keeper(
            self.setup, self.lessons, self.worksheet, self.trials, self.notices
        )
        self.documents = Documents(
            *(self.setup, self.lessons, self.keeper, self.jobs, self.settings, self.ui),
            self.notices,
            Downloads(host.picker, host.data_folder) if host.picker and host.data_folder else None,
        )
        self.sharing = Sharing(self.setup, self.lessons, self.settings, host.address)
        self.impacts: tuple[Event, ...] = ()  # the latest of the last frame
        self._clicks = Clicks()
        self._loaded: Scenario | None = None
        self._page: str | None = None
        self._watched: object = None
        if host.settings_file and (trouble := self.settings.keep_in(host.settings_file)):
            self.notices.tell(trouble)
        if host.data_folder:
            self.keeper.keep_in(host.data_folder)
        self._follow_setup()

    @property
    def scenario(self) -> Scenario:
        """The set-up, with any balls that hands have added to its run."""
        return self.playback.simulation.scenario

    @property
    def playback(self) -> Playback:
        return self.player.playback

    @property
    def view(self) -> View:
        """A file's view options hide the user's own while it is open."""
        return self.lessons.origin_to_save.view or self.settings.view

    @property
    def notation(self) -> Notation:
        view, on_track = self.view, self.scenario.mode == "1d"
        return Notation(
            *(self.player.frame, view.digits, on_track, view.speed_and_direction),
            language=self.settings.language,
        )

    @property
    def tabs(self) -> tuple[str, ...]:
        usual = SOFT_TABS if self.scenario.contact == "soft" else TABS
        tabs = CROWD_TABS if self.player.mass_groups else usual
        if (step := self.lessons.step) is None:
            return tabs
        if self.lessons.hides_result:
            return ("predict",)
        shown = tuple(tab for tab in tabs if tab.replace("speeds", "graphs") in step.panels)
        return ("predict", *shown) if self.lessons.question else shown

    @property
    def tab(self) -> str:
        """It is empty if a lesson's step shows none."""
        tabs, chosen = self.tabs, self.ui.chosen_tabs.get(self.tab_setting, "")
        return chosen if chosen in tabs else next(iter(tabs), "")

    @property
    def tab_setting(self) -> str:
        return "lesson" if self.lessons.step else "crowd" if self.player.mass_groups else "lab"

    @property
    def shows_right_now(self) -> bool:
        return self.lessons.step is None or "right now" in self.lessons.step.panels

    @property
    def shows_force_with_answer(self) -> bool:
        """Once the run may play, a question about bumpers has the graph of their force."""
        return self.tab == "predict" and "force" in self.tabs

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
    def lists_every_ball(self) -> bool:
        return len(self.scenario.balls) <= MOST_LISTED

    @property
    def listed_balls(self) -> list[int]:
        """The balls that the set-up and the tables have rows for."""
        return [*range(len(self.scenario.balls))] if self.lists_every_ball else [self.ui.selected]

    def right_now(self, notation: Notation) -> tables.RightNow:
        """The screen and the clipboard both use this, so neither gives a hidden result away."""
        simulation, history = self.playback.simulation, self.playback.history
        table = tables.right_now(simulation, history, self.listed_balls, notation)
        return tables.without_totals(table) if self.lessons.hides_result else table

    def reset(self) -> None:
        self.player.reset(self.setup.scenario)
        self.notices.clear()
        self._follow_setup()

    def tick(self) -> None:
        """Move on by the time since the last frame."""
        self.player.tick()
        self.settle()
        self.keeper.tick(self.host.clock())
        if self.jobs.doing:
            self.jobs.tick()
            self.settle()
        unheard = self.playback.unheard
        self.impacts = tuple(unheard)
        if self.settings.preferences.sound and (self.playback.running or unheard):
            self.host.sound(self._clicks.loudest(unheard, self.scenario, self.host.clock()))
        unheard.clear()

    def settle(self) -> None:
        """Bring the parts in step with each other, after time has passed or an action has run."""
        if self.ui.page != self._page:
            self._page = self.ui.page
            if self._page:
                self.playback.pause()
                self.trials.refresh()
            else:
                self.draft.end()
            if self._page == "file":
                self.keeper.unsaved.look_again()
        self._watch()
        if sitting := self.lessons.sitting:
            sitting.follow_log(self.trials.trials)
            for trial in self.lessons.watch_run():
                record(trial, self.trials, self.notices, quietly=True)
            sitting.follow_log(self.trials.trials)
            self.notices.report = sitting.take_news() or self.notices.report
        try:
            self.settings.write_changes()
        except InputError as error:
            self.setup.notice = error.reason

    def _follow_setup(self) -> None:
        scenario, ui = self.scenario, self.ui
        is_new, self._loaded = self._loaded is not self.setup.as_loaded, self.setup.as_loaded
        self.arrows.follow(scenario, is_new)
        if ui.drawer == "explosion" and len(scenario.balls) < 2:
            ui.drawer = None
        if is_new:
            ui.selected = ui.zoom = ui.explosion = 0
            ui.seek("top")
            if scenario.explosions or ui.drawer == "explosion":  # or it would go off unexplained
                ui.drawer = "explosion" if scenario.explosions else None
            if (
                scenario.arena.restitution < 1
                and self.setup.allows("arena")
                and not scenario.explosions
            ):
                ui.drawer = "arena"
        ui.selected = min(ui.selected, len(scenario.balls) - 1)
        self._watch()

    @property
    def _sticks_once(self) -> bool:
        """Such a pair has one collision to study, and its wall hits would replace that."""
        scenario = self.scenario
        is_pair = scenario.mode == "1d" and len(scenario.balls) == 2
        return is_pair and scenario.restitution == 0 and not scenario.explosions

    def _watch(self) -> None:
        """Tracks cost time on every event, so they are kept only while something shows them."""
        ui, playback = self.ui, self.playback
        followed = ui.selected if ui.following and not self.lists_every_ball else None
        has_graphs = self.tab == "graphs"
        needs_past = has_graphs or self.view.trails
        balls = range(len(self.scenario.balls))
        if not needs_past and followed is None:
            balls = range(0)
        elif self.player.mass_groups:
            balls = range(ui.selected, ui.selected + 1)
        wanted = followed, balls, self.graph_span if has_graphs else None, needs_past
        holds = ui.is_presenting or ui.holds_collision or self._sticks_once
        if (playback, wanted, holds) != self._watched:
            self._watched, playback.holds_collision = (playback, wanted, holds), holds
            playback.watch(*wanted)
