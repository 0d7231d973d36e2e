"""The lesson that is open: the step being taken, and the prediction that it waits for."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.scenario import MAX_BALLS

from ...files.document import Document
from ...files.gases import values_of
from ...files.lesson import Lesson, Step, fitted
from ...files.question import Question
from ...files.trial_file import Trial
from ...readings import questions
from ...readings.frames import CENTER_OF_MASS, Frame
from ...readings.history import BURST_GAP
from ...readings.lessons import answers
from ...readings.trials import gas_trial, setup_text, step_title, trial_of
from ...text.messages import FieldText, Words, message
from ...text.numbers import read_measure
from ..playback import Playback
from ..player import Player
from ..setup.origin import Origin, is_same_setup
from ..setup.setup import Setup
from ..ui_state import UiState

_RUNS_ON_FOR = 1.5  # s


class Prediction(NamedTuple):
    scenario: Scenario
    frame: Frame
    guess: str | float
    outcome: answers.Outcome | None  # None if there was nothing to predict, or a gas is yet unread
    is_right: bool = False
    leeway: float = 0.0
    is_revealed: bool = False


class _Watched(NamedTuple):
    """A run that has shown its predicted collision, as of the last frame."""

    playback: Playback
    time: float
    events: int


class Lessons:
    """While a result is hidden the run cannot leave t = 0, so little is left to give it away."""

    def __init__(
        self, setup: Setup, player: Player, ui: UiState, on_leave: Callable[[], None]
    ) -> None:
        """`on_leave` is called before another lesson, or none, takes this one's place."""
        self.lesson: Lesson | None = None
        self.origin: Origin | None = None
        self.index: int | None = None  # None unless a step is being taken
        self.is_being_written = False
        self.guess_text: FieldText = ""
        self.guess_error: Words = ""
        self._setup, self._player, self._ui, self._on_leave = setup, player, ui, on_leave
        self._predictions: dict[int | None, Prediction] = {}
        self._as_left: dict[int, Scenario] = {}  # with the student's changes
        self._watched: _Watched | None = None
        self._hidden_setup: tuple[Scenario, set[str]] | None = None

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.index] if self.lesson and self.index is not None else None

    @property
    def question(self) -> Question | None:
        """There is no question once the ball that it asks about has been removed, or
        once the law is one under which it has no meaning.
        """
        asked = self.step.questions if self.step else ()
        return next((q for q in asked if q.is_prediction and q.suits(self._setup.scenario)), None)

    @property
    def prediction(self) -> Prediction | None:
        """A prediction counts only for the set-up that it was made for."""
        made = self._predictions.get(self.index)
        return made if made and made.scenario == self._setup.scenario else None

    @property
    def hides_result(self) -> bool:
        return self.question is not None and self.prediction is None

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
            title = self.lesson.steps[self.index].title or self.lesson.title
            return str(step_title(self.index + 1, title))
        return self._setup.scenario.title if self._setup.is_as_loaded else ""

    @property
    def changes(self) -> dict[int, Scenario]:
        """The steps' set-ups that have been changed while taking them."""
        if self.lesson is None:
            return {}
        shown = self._as_left | ({} if self.index is None else {self.index: self._setup.scenario})
        saved = self.origin and self.origin.saved
        if saved and saved.has_own_start and shown.get(saved.step or 0) == saved.scenario:
            del shown[saved.step or 0]  # The file made this change, not the user.
        return {row: setup for row, setup in shown.items() if setup != self.lesson.steps[row].setup}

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

    def hides(self, trial: Trial) -> bool:
        """An earlier trial of the same set-up would give the result away."""
        if not self.hides_result:
            return False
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
        self._on_leave()
        self.stop()
        self.lesson, self.is_being_written = lesson, lesson is not None and step is None
        self.origin = (origin or Origin(None)) if lesson else None
        if step is not None:
            self.go_to(step)

    def go_to(self, index: int) -> None:
        if self.lesson and 0 <= index < len(self.lesson.steps):
            setup, step = self._setup, self.lesson.steps[index]
            if self.index is not None:
                self._as_left[self.index] = setup.scenario
            self._ui.drawer = self._ui.page = None
            counts = [
                len(self._as_left.get(row, other.setup).balls)
                for row, other in enumerate(self.lesson.steps)
                if row != index
            ]
            setup.enter_step(step.setup, step.locked, most_balls=MAX_BALLS - sum(counts))
            self.index, self.guess_text, self.guess_error = index, "", ""
            if (as_left := self._as_left.pop(index, step.setup)) != step.setup:
                setup.edit_to(as_left)
            self._player.choose_frame(self._follows)
            self._ui.show_tab("lesson", "")

    def can_turn(self, steps: int) -> bool:
        count = len(self.lesson.steps) if self.lesson else 0
        return self.index is not None and 0 <= self.index + steps < count

    def turn(self, steps: int) -> None:
        self.go_to((self.index or 0) + steps)

    def stop(self) -> None:
        """The set-up stays, with nothing locked or hidden, and the steps keep their changes."""
        self.lesson = self.as_changed
        self._predictions.clear()
        self._as_left.clear()
        if self.index is not None:
            self.index = None
            self._setup.leave_steps()

    def type_guess(self, text: FieldText) -> None:
        self.guess_text, self.guess_error = text, ""

    def predict_number(self) -> None:
        try:
            unit = questions.unit_of(self.question) if self.question else ""
            guess = read_measure(self.guess_text, message("Your prediction"), unit)
            self.predict(guess.value, questions.leeway_for(guess))
        except InputError as error:
            self.guess_error = error.reason

    def predict(self, guess: str | float, leeway: float = 0.0) -> None:
        scenario, player, question = self._setup.scenario, self._player, self.question
        if question is None or not self.hides_result or self._setup.refused_text:
            return
        self.guess_text = ""
        player.reset(scenario)
        player.choose_frame(self._follows)
        try:
            assert self.step
            step = self.step._replace(setup=scenario)
            outcome = None if question.is_of_gas else answers.outcome_of(question, step)
        except InputError as error:
            self._predictions[self.index] = Prediction(scenario, player.frame, guess, None)
            self._setup.notice = error.reason
            return
        is_right = bool(outcome and questions.is_right(question, guess, outcome.answer, leeway))
        self._predictions[self.index] = Prediction(
            scenario, player.frame, guess, outcome, is_right, leeway
        )
        self._ui.show_tab("lesson", "predict")
        player.playback.play()

    def watch_run(self) -> Trial | None:
        """Once the run has reached the outcome, show it, and return it for the trial log."""
        playback, made, question = self._player.playback, self.prediction, self.question
        if not (made and question):
            return None
        if question.is_of_gas:
            return None if made.is_revealed else self._watch_gas(made, question)
        if not (made.outcome and (collision := made.outcome.collision)):
            return None
        if made.is_revealed:
            self._hold_after(collision.end)
        if made.is_revealed or playback.history.events < collision.serial:
            return None
        self._watched = _Watched(playback, playback.time, playback.history.events)
        trial = trial_of(collision, made.scenario, made.frame, self.trial_title)
        return self._reveal(made, question, trial)

    def _watch_gas(self, made: Prediction, question: Question) -> Trial | None:
        """The run stops at the very time that was asked about, whatever the frame rate."""
        playback = self._player.playback
        if playback.is_seeking or playback.time < question.at:
            return None
        playback.pause()
        if playback.time > question.at:
            playback.seek(question.at)
        if playback.is_seeking:
            return None
        outcome = answers.gas_outcome(question, playback.simulation, made.frame)
        is_right = questions.is_right(question, made.guess, outcome.answer, made.leeway)
        trial = gas_trial(playback.simulation, question.ball or 0, made.frame, self.trial_title)
        return self._reveal(made._replace(outcome=outcome, is_right=is_right), question, trial)

    def _reveal(self, made: Prediction, question: Question, trial: Trial) -> Trial:
        assert made.outcome
        self._predictions[self.index] = made._replace(is_revealed=True)
        self._ui.seek("card")
        return trial._replace(
            question=str(questions.wording(question, made.scenario, self._follows is not None)),
            prediction=questions.as_logged(made.guess),
            outcome=questions.as_logged(made.outcome.answer),
            unit=questions.unit_of(question),
            verdict="right" if made.is_right else "wrong",
        )

    def _hold_after(self, impact: float) -> None:
        """Pause once, while the tables still show what was predicted."""
        watched, playback, self._watched = self._watched, self._player.playback, None
        if (
            not (watched and watched.playback is playback and playback.running)
            or playback.is_seeking
        ):
            return
        if (
            watched.time >= impact
            and playback.history.events > watched.events
            and playback.time > impact + BURST_GAP
        ):
            playback.seek(watched.time)
        elif playback.time >= impact + _RUNS_ON_FOR:
            playback.pause()
        else:
            self._watched = _Watched(playback, playback.time, playback.history.events)

    @property
    def _follows(self) -> int | None:
        return CENTER_OF_MASS if self.step and self.step.has_moving_frame else None


def _physics_in(setup: str) -> str:
    """A set-up's text without its title and description."""
    return setup[setup.find("\nmode = ") :]
