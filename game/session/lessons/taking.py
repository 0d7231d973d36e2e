"""The lesson that is open, as its author wrote it, and the step that is being taken."""

from collections.abc import Callable
from dataclasses import replace

from collision_lab.engine import Scenario
from collision_lab.engine.scenario import MAX_BALLS

from ...files.document import Document
from ...files.gases import values_of
from ...files.lesson import Lesson, Step, fitted
from ...files.progress_file import Typed
from ...files.question import Question
from ...files.trial_file import Trial
from ...readings.trials import setup_text
from ...text.messages import FieldText
from ..player import Player
from ..setup.origin import Origin, is_same_setup
from ..setup.setup import Setup
from ..ui_state import UiState
from .answering import Answering
from .coursework import Coursework, can_keep
from .given import Given
from .progress_store import ProgressStore
from .sitting import Sitting, any_variant, trial_title, with_own_numbers


class Lessons:
    """`lesson` never holds a variant's numbers, so nothing that saves or shares it can."""

    def __init__(
        self, setup: Setup, player: Player, ui: UiState, on_leave: Callable[[], None]
    ) -> None:
        """`on_leave` is called before another lesson, or none, takes this one's place."""
        self.lesson: Lesson | None = None
        self.origin: Origin | None = None
        self.index: int | None = None  # None unless a step is being taken, like the next
        self.sitting: Sitting | None = None
        self.is_being_written = self.is_previewing = False
        self.store = ProgressStore()
        self.deal: Callable[[], int] = any_variant
        self._setup, self._player, self._ui, self._on_leave = setup, player, ui, on_leave
        self._is_for_a_visitor = False
        self._handed_out: Lesson | None = None  # as it was opened
        self._named_variant: int | None = 0  # A file names none, and so deals each student one.
        self._as_left: dict[int, Scenario] = {}  # with the student's changes
        # The lesson that `stop` made of a student's changes, and the one without them.
        self._joined: tuple[Lesson | None, Lesson | None] = None, None
        self._hidden_setup: tuple[Scenario, set[str]] | None = None

    @property
    def answering(self) -> Answering | None:
        return self.sitting.steps[self.index] if self.sitting and self.index is not None else None

    @property
    def step(self) -> Step | None:
        """With the variant's numbers."""
        return self.answering.step if self.answering else None

    @property
    def variant(self) -> int:
        return self.sitting.variant if self.sitting else 0

    @property
    def question(self) -> Question | None:
        return self.answering.question if self.answering else None

    @property
    def prediction(self) -> Given | None:
        """The answer to `question`."""
        return self.answering.shown if self.answering else None

    @property
    def typed(self) -> tuple[Typed, ...]:
        steps = self.sitting.steps if self.sitting else ()
        return tuple(each for step in steps for each in step.typed)

    @property
    def hides_result(self) -> bool:
        return self.answering is not None and self.answering.hides_result

    @property
    def has_secrets(self) -> bool:
        """Whether it came by a link or a file, and has answers that are yet to be given."""
        if not (self.sitting and self.origin) or self.is_being_written:
            return False
        is_handed_out = self._named_variant != 0 or self.origin.has_own_title
        return is_handed_out and "open" in self.sitting.work.all_standings

    @property
    def can_start(self) -> bool:
        return bool(self.lesson and self.lesson.steps)

    @property
    def origin_to_save(self) -> Origin:
        """Save writes the lesson if one is open, and otherwise the set-up."""
        return (self.can_start and self.origin) or self._setup.origin

    @property
    def trial_title(self) -> str:
        if self.lesson and self.index is not None:
            return trial_title(self.lesson, self.index)
        return self._setup.scenario.title if self._setup.is_as_loaded else ""

    @property
    def changes(self) -> dict[int, Scenario]:
        """The steps' set-ups that have been changed while taking them."""
        if self.lesson is None or self.is_previewing:
            return {}
        steps, saved = self.lesson.steps, self.origin and self.origin.saved
        shown = {row: with_own_numbers(steps[row], *pair) for row, pair in self._changed.items()}
        if saved and saved.has_own_start and shown.get(saved.step or 0) == saved.scenario:
            del shown[saved.step or 0]  # The file made this change, not the user.
        return {row: setup for row, setup in shown.items() if setup != steps[row].setup}

    @property
    def as_changed(self) -> Lesson | None:
        if not (self.lesson and (changes := self.changes)):
            return self.lesson
        steps = list(self.lesson.steps)
        for row, setup in changes.items():
            steps[row] = fitted(steps[row]._replace(setup=setup))
        return self.lesson._replace(steps=tuple(steps))

    @property
    def setups(self) -> list[Scenario]:
        steps = self.lesson.steps if self.lesson else ()
        present = [self._setup.scenario] if self.step else []
        return [*present, *(step.setup for step in steps), *self._as_left.values()]

    @property
    def document(self) -> Document:
        """The lesson with every change, set to open as its file does. It must have steps."""
        lesson, origin = self.as_changed, self.origin
        assert lesson and origin
        saved = origin.saved
        if not (saved and saved.lesson):
            return Document(lesson.steps[0].setup, origin.view, lesson, 0)
        if saved.step is None:
            own = origin.of_setup and origin.of_setup.latest
            is_changed = own and not is_same_setup(own, saved.scenario)
            return Document(own if own and is_changed else saved.scenario, origin.view, lesson)
        step = min(saved.step, len(lesson.steps) - 1)
        start = lesson.steps[step].setup
        is_as_saved = start == saved.lesson.steps[saved.step].setup
        return Document(saved.scenario if is_as_saved else start, origin.view, lesson, step)

    @property
    def is_unsaved(self) -> bool:
        saved = self.origin and self.origin.saved
        if not self.can_start:
            return bool(self.lesson and self.lesson.title and not saved)
        return not saved or replace(self.document, view=saved.view) != saved

    @property
    def is_kept_as_progress(self) -> bool:
        """Whether all that is unsaved is a student's changes, which come back with the lesson."""
        saved, (joined, plain) = self.origin and self.origin.saved, self._joined
        if not (saved and self.store.folder) or self.store.trouble:
            return False
        if not self.sitting:
            return joined is self.lesson and plain == saved.lesson
        return self.lesson == saved.lesson and self._keeps_changes

    def hides(self, trial: Trial) -> bool:
        """An earlier trial of the same set-up would give the result away, and so would the last
        student's prediction in a step that is yet to come.
        """
        if self.sitting and trial.verdict and trial.title in (titles := self.sitting.titles):
            standings = self.sitting.work.standings(titles.index(trial.title))
            if {*standings} == {"open"}:
                return True
        if not self.hides_result:
            return False
        if trial.swept:  # A sweep's neighboring values would give it away too.
            return True
        scenario = self._setup.scenario
        if not (self._hidden_setup and self._hidden_setup[0] is scenario):
            forms = [scenario]
            if self._setup.gases:  # A trial may list a gas ball by ball.
                forms.append(Scenario(**values_of(scenario)))
            self._hidden_setup = scenario, {_physics_in(setup_text(form)) for form in forms}
        return _physics_in(trial.setup) in self._hidden_setup[1]

    def take_up(
        self, lesson: Lesson | None, step: int | None, origin: Origin | None = None
    ) -> None:
        """With no origin it is for the exhibit, which keeps nothing and asks for no words."""
        self.keep_progress()
        self._on_leave()
        self.stop()
        self.lesson, self.is_being_written = lesson, lesson is not None and step is None
        self.origin = (origin or Origin(None)) if lesson else None
        self._is_for_a_visitor = lesson is not None and origin is None
        saved = origin.saved if origin else None
        self._handed_out = saved.lesson if saved else None
        self._named_variant = saved.variant if saved and origin and not origin.path else None
        if self.can_start and step is not None:
            self._resume(self._sit(), step)

    def preview(self, index: int, variant: int) -> None:
        """From a clean slate, and with nothing kept. Raises `InputError` for a lost variant."""
        self.stop()
        if self.lesson:
            sitting = self._sitting_in(ProgressStore())
            sitting.choose_variant(variant)
            self.sitting, self.is_previewing = sitting, True
            self.go_to(index)

    def go_to(self, index: int) -> None:
        if not (self.lesson and 0 <= index < len(self.lesson.steps)):
            return
        sitting, setup = self.sitting or self._sit(), self._setup
        answering = sitting.steps[index]
        if self.index is not None:
            sitting.steps[self.index].give_what_is_written()
            self._as_left[self.index] = setup.scenario
        self._ui.drawer = self._ui.page = None
        counts = [
            len(self._as_left.get(row, other.setup).balls)
            for row, other in enumerate(self.lesson.steps)
            if row != index
        ]
        step = answering.step
        setup.enter_step(step.setup, step.locked, most_balls=MAX_BALLS - sum(counts))
        self.index = index
        if (as_left := self._as_left.pop(index, step.setup)) != step.setup:
            setup.edit_to(as_left)
        self._player.choose_frame(answering.follows)
        sitting.turn_to(index)
        is_about_force = step.setup.contact == "soft" and not step.questions
        self._ui.show_tab("lesson", "force" if is_about_force else "")

    def can_turn(self, steps: int) -> bool:
        count = len(self.lesson.steps) if self.lesson else 0
        return self.index is not None and 0 <= self.index + steps < count

    def turn(self, steps: int) -> None:
        self.go_to((self.index or 0) + steps)

    def stop(self) -> None:
        """The set-up stays, with nothing locked or hidden, and the steps keep their changes.

        It gets the lesson's own numbers back, since it may be about to be edited.
        """
        if not (self.sitting and self.lesson):
            return
        self.keep_progress()
        lesson, own = self.as_changed, self.lesson
        assert lesson
        self._joined = (lesson, own) if self._keeps_changes else (None, None)
        if self.index is not None and self.step:
            if self.is_previewing or self.step.setup != own.steps[self.index].setup:
                origin = self._setup.origin
                origin.held = lesson.steps[self.index].setup
                self._setup.load(origin.held, origin)
            self._setup.leave_steps()
        self.lesson, self.index, self.sitting, self.is_previewing = lesson, None, None, False
        self._as_left.clear()

    def predict(self, guess: FieldText | float) -> None:
        """A number, the text of one, a choice's key, or a written answer."""
        if self.answering:
            self.answering.give(guess if isinstance(guess, FieldText) else repr(guess))
            self._ui.show_tab("lesson", "predict")

    def try_again(self) -> None:
        """A prediction gets new numbers, where the step varies, since its answer has been seen."""
        if not (self.sitting and self.answering and self.index is not None):
            return
        question = self.question
        self.answering.take_back()
        if question and question.is_prediction and self.sitting.renumber(self.index):
            self._enter_anew(self.index)
        self._ui.show_tab("lesson", "predict")

    def choose_variant(self, number: int) -> None:
        """Raises `InputError` if the lesson has none of that number."""
        if self.sitting and self.index is not None and number != self.variant:
            changed = self._changed
            self.sitting.work.note(typed=self.typed)
            self.sitting.choose_variant(number)
            steps = self.sitting.steps
            self._as_left = {k: new for k, (_, new) in changed.items() if not steps[k].step.vary}
            self._enter_anew(self.index)

    def change_student(self, name: str | None) -> None:
        """To the work of that name in the store, or with None, to a fresh start."""
        if sitting := self.sitting:
            self.keep_progress()
            sitting.work.go_back_to(name) if name else sitting.work.start_afresh()
            self.index, self._setup.origin.held = None, self._setup.scenario
            self._resume(self._sit(sitting.work), 0)

    def keep_progress(self) -> None:
        """Attempts are written at once, but typing and changes to the set-up wait for this."""
        if self.sitting:
            self.sitting.work.note(typed=self.typed)
        if self.sitting and self.index is not None and self.sitting.work.progress.is_begun:
            self.sitting.work.keep_setups(self._changed)
        self.store.write()

    def watch_run(self) -> list[Trial]:
        """Those for the trial log, once the run has reached what was predicted."""
        answering = self.answering
        if not (answering and answering.step.questions):
            return []
        if (trials := answering.watch_run(self.trial_title)) is None:
            return []
        self._ui.seek("card")
        return [] if self.is_previewing else trials

    @property
    def _changed(self) -> dict[int, tuple[Scenario, Scenario]]:
        """By step, its set-up in this variant and what the student has made of that."""
        steps = self.sitting.steps if self.sitting else []
        shown = self._as_left | ({} if self.index is None else {self.index: self._setup.scenario})
        pairs = {row: (steps[row].step.setup, setup) for row, setup in shown.items()}
        return {row: pair for row, pair in pairs.items() if pair[0] != pair[1]}

    @property
    def _keeps_changes(self) -> bool:
        is_begun = self.sitting and self.sitting.work.progress.is_begun and not self.is_previewing
        return bool(is_begun) and all(all(map(can_keep, two)) for two in self._changed.values())

    def _sitting_in(self, store: ProgressStore, work: Coursework | None = None) -> Sitting:
        assert self.lesson
        work = work or Coursework(self.lesson, store)
        return Sitting(work, self._setup, self._player, skips_words=self._is_for_a_visitor)

    def _sit(self, work: Coursework | None = None) -> Sitting:
        """A lesson that has been edited has its own numbers."""
        origin, (joined, plain) = self.origin, self._joined
        saved = origin.saved if origin else None
        if joined is self.lesson and not (saved and saved.lesson == joined):
            self.lesson = plain  # It was not edited, so it is still the one that was handed out.
        sitting = self._sitting_in(ProgressStore() if self._is_for_a_visitor else self.store, work)
        if self.lesson == self._handed_out:
            sitting.open(self._named_variant, self.deal)
        kept = (sitting.work.kept_setup(k, each.step.setup) for k, each in enumerate(sitting.steps))
        self._as_left = {row: setup for row, setup in enumerate(kept) if setup}
        self.sitting = sitting
        return sitting

    def _resume(self, sitting: Sitting, otherwise: int) -> None:
        step = sitting.work.progress.step
        self.go_to(step if 0 < step < len(sitting.steps) else otherwise)
        sitting.greet()

    def _enter_anew(self, index: int) -> None:
        self.index = None  # so that the old numbers are not taken for the student's changes
        self._setup.origin.held = self._setup.scenario
        self.go_to(index)


def _physics_in(setup: str) -> str:
    """A set-up's text without its title and description."""
    return setup[setup.find("\nmode = ") :]
