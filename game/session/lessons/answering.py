"""One step's questions: which is asked, what has been given, and when the verdicts are shown."""

from contextlib import suppress
from typing import NamedTuple

from collision_lab.engine import InputError

from ...files.hand_in import answer_text, changed_setup
from ...files.lesson import Step
from ...files.progress_file import Tried, Typed
from ...files.question import WORDS, Question
from ...files.reading import read_label
from ...files.trial_file import Trial
from ...readings import questions
from ...readings.frames import CENTER_OF_MASS
from ...readings.history import BURST_GAP
from ...readings.lessons import answers
from ...readings.lessons.judging import Verdict, read_guess
from ...readings.trials import gas_trial, trial_of
from ...text.messages import FieldText, Words
from ..playback import Playback
from ..player import Player
from ..setup.setup import Setup
from .coursework import Coursework, standing_of
from .given import Given

_RUNS_ON_FOR = 1.5  # s


class _Watched(NamedTuple):
    """A run that has shown its predicted collision, as of the last frame."""

    playback: Playback
    time: float
    events: int


class Answering:
    """While a result is hidden the run cannot leave t = 0, so little is left to give it away.

    Predictions and choices come first. No verdict is shown, and no written answer is asked for,
    until the run has reached all that was predicted.
    """

    def __init__(
        self, step: Step, index: int, variant: int, setup: Setup, player: Player, work: Coursework
    ) -> None:
        """The step has the numbers of that variant."""
        self.step, self.variant = step, variant
        self.skips_words = False
        self.error: Words = ""
        self._index, self._setup, self._player, self._work = index, setup, player, work
        self._given: dict[int, Given] = {}
        self._texts: dict[int | None, FieldText] = {  # as far as they have been typed
            each.question: each.text for each in work.progress.typed if each.step == index
        }
        self._chosen: int | None = None
        self._shows_working: bool | None = None  # None leaves it to the verdict
        self._watched: _Watched | None = None

    @property
    def rows(self) -> list[int]:
        """A question is dropped once its ball has gone, or under a law that it does not suit."""
        asked = enumerate(self.step.questions)
        rows = [row for row, question in asked if question.suits(self._setup.scenario)]
        return [row for row in rows if not (self.skips_words and self._is_written(row))]

    @property
    def open_rows(self) -> list[int]:
        """Those that can be answered now."""
        rows = [row for row in self.rows if not self.given(row)]
        first = [row for row in rows if not self._is_written(row)]
        return first or ([] if self.is_waiting else rows)

    @property
    def reachable_rows(self) -> list[int]:
        """While the result is hidden, so are the answers that have been given."""
        return self.open_rows if self.hides_result else sorted((*self.open_rows, *self._counted))

    @property
    def hides_result(self) -> bool:
        return not all(self.given(row) or self._is_written(row) for row in self.rows)

    @property
    def is_waiting(self) -> bool:
        """Whether the verdicts wait for the run."""
        return any(given.is_pending for given in self._counted.values())

    @property
    def shows_verdicts(self) -> bool:
        return not (self.hides_result or self.is_waiting)

    @property
    def is_done(self) -> bool:
        return self.shows_verdicts and not self.open_rows

    @property
    def row(self) -> int | None:
        """The question that is shown."""
        rows = self.reachable_rows
        return self._chosen if self._chosen in rows else next(iter(self.open_rows or rows), None)

    @property
    def next_row(self) -> int | None:
        """A later answer that was wrong, or else a question that is open."""
        row = self.row or 0
        wrong = (k for k, given in self._counted.items() if k > row and given.is_wrong)
        rows = *(wrong if self.shows_verdicts else ()), *self.open_rows
        return next((each for each in rows if each != row), None)

    @property
    def question(self) -> Question | None:
        return None if (row := self.row) is None else self.step.questions[row]

    @property
    def text(self) -> FieldText:
        return self._texts.get(self.row, "")

    @property
    def typed(self) -> list[Typed]:
        rows = filter(self._is_written, range(len(self.step.questions)))
        return [Typed(self._index, k, str(text)) for k in rows if (text := self._texts.get(k))]

    @property
    def shown(self) -> Given | None:
        """The answer to the question that is shown."""
        return None if (row := self.row) is None else self.given(row)

    @property
    def shows_working(self) -> bool:
        given = self.shown
        if not (given and self.shows_verdicts and given.question.is_prediction and given.outcome):
            return False
        is_wanted = given.is_wrong if self._shows_working is None else self._shows_working
        return is_wanted and not given.is_carried

    @property
    def follows(self) -> int | None:
        return CENTER_OF_MASS if self.step.has_moving_frame else None

    def given(self, row: int) -> Given | None:
        """A prediction counts only for the set-up that it was made for."""
        given = self._given.get(row)
        is_stale = (
            given and given.question.is_prediction and given.counts_for != self._setup.scenario
        )
        return None if is_stale else given

    def wording(self, question: Question) -> Words:
        return questions.wording(question, self._setup.scenario, self.step.has_moving_frame)

    def choose(self, row: int | None) -> None:
        self._chosen, self._shows_working, self.error = row, None, ""

    def switch_working(self) -> None:
        self._shows_working = not self.shows_working

    def type(self, text: FieldText) -> None:
        self._texts[self.row], self.error = text, ""

    def give(self, typed: FieldText) -> None:
        """A number as it was typed, a choice's key, or words. The last prediction plays the run."""
        row, scenario, was_hidden = self.row, self._setup.scenario, self.hides_result
        if row is None or row not in self.open_rows or self._setup.refused_text:
            return
        question = self.step.questions[row]
        try:
            read_guess(question, typed)  # whose error quotes it as it was typed
            text = read_label(answer_text(question, typed), "answer")  # as the marking reads it
            given = Given(question, self.step._replace(setup=scenario), text)
        except InputError as error:
            self.error = error.reason
            return
        self._given[row], self._texts[row] = given, ""
        if not given.trouble:
            setup = changed_setup(scenario, self.step.setup) if question.is_prediction else ""
            verdict = given.verdict.is_right
            self._work.record(Tried(self._index, row, given.text, self.variant, setup, verdict))
        self.choose(None if self.hides_result else row)
        if was_hidden and not self.hides_result:
            self._player.reset(scenario)
            self._player.choose_frame(self.follows)
            if self.is_waiting:
                self._player.playback.play()
            troubles = (each.trouble for each in self._counted.values() if each.trouble)
            self._setup.notice = next(troubles, "")

    def give_what_is_written(self) -> None:
        """Words for the teacher count without their button, since they cannot be wrong."""
        for _, row, text in self.typed:
            if row in self.open_rows and text.strip() and not self.step.questions[row].is_marked:
                self.choose(row)
                self.give(text)

    def take_back(self) -> None:
        """Ask again. The attempt stays on record. A prediction takes the other wrong ones along."""
        if not ((row := self.row) is not None and (shown := self.shown) and self.shows_verdicts):
            return
        for other, given in self._counted.items():
            if other == row or (shown.question.is_prediction and _is_missed(given)):
                del self._given[other]
        self.choose(row if shown.question.ask == WORDS else None)
        self._texts[row] = shown.text if shown.question.ask == WORDS else ""
        if self.hides_result:
            self._player.reset(self._setup.scenario)
            self._player.choose_frame(self.follows)

    def renumber(self, step: Step, variant: int) -> None:
        """What has been answered and still counts is not asked again."""
        for given in self._counted.values():
            given.counts_for, given.is_carried = step.setup, given.question.is_prediction
        self.step, self.variant = step, variant

    def recall(self) -> None:
        """Take up the answers that are on record, from an earlier day or another window."""
        progress, step = self._work.progress, self.step._replace(setup=self._setup.scenario)
        for row, question in enumerate(step.questions):
            attempts = progress.attempts_at(self._index, row)
            if row in self._given or not attempts:
                continue
            last = attempts[-1]
            is_other = question.is_prediction and not self._has_numbers_of(last)
            is_right = standing_of(attempts).startswith("right")
            if is_other and not (is_right and self._index in progress.new_numbers):
                continue
            with suppress(InputError):
                given = self._given[row] = Given(question, step, last.answer)
                given.is_revealed = last.is_seen and (is_other or not question.is_of_gas)
                if is_other:
                    given.is_carried, given.verdict = True, Verdict(True)

    def watch_run(self, title: str) -> list[Trial] | None:
        """Once the run has reached every outcome, show them, and return them for the trial log."""
        if self.hides_result:
            return None
        playback, counted = self._player.playback, self._counted
        hits = [g.outcome.collision for g in counted.values() if g.outcome and not g.is_carried]
        last = max(filter(None, hits), key=lambda hit: hit.serial, default=None)
        pending = {row: given for row, given in counted.items() if given.is_pending}
        if not pending:
            if last:
                self._hold_after(last.end)
            return None
        gases = [given for given in pending.values() if not given.outcome]
        if gases and not self._read_gases(gases, title):
            return None
        is_due = any(given.outcome and given.outcome.collision for given in pending.values())
        if is_due and last:
            if playback.history.events < last.serial:
                if gases:
                    playback.play()
                return None
            self._watched = _Watched(playback, playback.time, playback.history.events)
        return self._reveal(pending, title)

    @property
    def _counted(self) -> dict[int, Given]:
        return {row: given for row in self.rows if (given := self.given(row))}

    def _is_written(self, row: int) -> bool:
        return self.step.questions[row].ask == WORDS

    def _has_numbers_of(self, attempt: Tried) -> bool:
        is_same = attempt.variant == self.variant or not self.step.vary
        return is_same and attempt.setup == changed_setup(self._setup.scenario, self.step.setup)

    def _read_gases(self, unread: list[Given], title: str) -> bool:
        """The run stops at the very time that was asked about, whatever the frame rate."""
        playback, at = self._player.playback, min(given.question.at for given in unread)
        if playback.is_seeking or playback.time < at:
            return False
        playback.pause()
        if playback.time > at:
            playback.seek(at)
        if playback.is_seeking:
            return False
        frame = answers.frame_of(self._setup.scenario, self.step.has_moving_frame)
        for given in unread:
            if given.question.at == at:
                given.check(answers.gas_outcome(given.question, playback.simulation, frame))
                given.trial = gas_trial(playback.simulation, given.question.ball or 0, frame, title)
        if not (are_read := all(given.outcome for given in unread)):
            playback.play()
        return are_read

    def _reveal(self, pending: dict[int, Given], title: str) -> list[Trial]:
        trials = []
        for given in pending.values():
            given.is_revealed = True
            if given.question.is_prediction:
                trials.append(self._trial(given, title))
        verdicts = {(row, given.text): given.verdict.is_right for row, given in pending.items()}
        self._work.note_seen(self._index, verdicts)
        self.choose(next((row for row, given in pending.items() if given.is_wrong), max(pending)))
        return trials

    def _trial(self, given: Given, title: str) -> Trial:
        assert given.outcome
        (collision, answer), scenario = given.outcome, given.step.setup
        frame = answers.frame_of(scenario, self.step.has_moving_frame)
        trial = trial_of(collision, scenario, frame, title) if collision else given.trial
        assert trial
        return trial._replace(
            question=str(self.wording(given.question)),
            prediction=questions.as_logged(given.guess.value),
            outcome=questions.as_logged(answer),
            unit=questions.unit_of(given.question),
            verdict="right" if given.is_right else "wrong",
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


def _is_missed(given: Given) -> bool:
    return given.question.is_prediction and not given.is_right
