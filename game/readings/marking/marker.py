"""Marking one hand-in. Its verdicts come from the lesson, and never from the hand-in."""

from collections.abc import Generator
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from collision_lab.engine import EventLimitError, InputError, Scenario, Simulation
from collision_lab.engine.simulation import batches_until
from collision_lab.engine.values import quote

from ...files.document import document_from_text
from ...files.fingerprint import fingerprint_of
from ...files.hand_in import Attempt, HandIn
from ...files.lesson import LOCK_LABELS, Lesson, Step
from ...files.question import WORDS, Question
from ...files.varying import value_in
from ...text.messages import Numerals, Words, input_error, message
from ..lessons import answers
from ..lessons.judging import LONGEST_ANSWER, judge, read_guess
from ..lessons.variants import variant_of
from ..questions import answer_words, wording
from .locks import broken_lock

UNREADABLE = message("The answer cannot be read.")
NOT_ACCEPTED = message("The attempt was made on a set-up that is not accepted.")

_MOST_GAS_EVENTS = 1_000_000
_OWN_NUMBERS = message("In step {step}, the student changed the variant’s numbers.")
_CHANGED = message(
    "The lesson has changed since this was handed out. It is marked by the present one."
)


class Asked(NamedTuple):
    """A question of the lesson. Steps and questions count from 1."""

    step: int
    number: int
    question: Question
    is_counted: bool  # if not, only a teacher can judge it
    label: str  # as on a worksheet: 3, or 3b in a step of several
    title: str  # of its step


class Judged(NamedTuple):
    """An attempt."""

    given: Words
    is_right: bool | None  # None if only a teacher can tell
    cause: Words = ""  # of a wrong one
    expected: Words = ""
    variant: int = 0
    has_own_setup: bool = False


class Marked(NamedTuple):
    place: Words
    hand_in: HandIn
    attempts: tuple[tuple[Judged, ...], ...]  # for each question of the lesson
    notes: tuple[Words, ...] = ()

    @property
    def right_at_first(self) -> int:
        return sum(bool(each and each[0].is_right) for each in self.attempts)

    @property
    def right_in_the_end(self) -> int:
        return sum(bool(each and each[-1].is_right) for each in self.attempts)


def is_same_title(first: str, second: str) -> bool:
    return first.casefold().split() == second.casefold().split()


class Marker:
    """It remembers its verdicts, since a class gives the same few answers many times."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self._fingerprint = lesson, fingerprint_of(lesson)
        self.asked = tuple(
            Asked(
                *(row, number, question, question.is_marked and _has_answer(question, step)),
                label=f"{row}{ascii_lowercase[number - 1] if step.questions[1:] else ''}",
                title=step.title,
            )
            for row, step in enumerate(lesson.steps, 1)
            for number, question in enumerate(step.questions, 1)
        )
        self._columns = {(each.step, each.number): k for k, each in enumerate(self.asked)}
        self._variants: dict[int, Lesson | Words] = {}
        self._verdicts: dict[tuple[int, Attempt], tuple[Judged, Words]] = {}
        self._gases: dict[tuple[Question, Scenario, bool], answers.Outcome | None] = {}

    @property
    def counted(self) -> int:
        return sum(each.is_counted for each in self.asked)

    def wording_of(self, asked: Asked, variant: int = 0) -> Words:
        step = self._variant(variant).steps[asked.step - 1]
        return wording(asked.question, step.setup, step.has_moving_frame)

    def marking(self, hand_in: HandIn, place: Words) -> Generator[None, None, Marked]:
        """It pauses after slow work. Raises `InputError` if the hand-in is another lesson's."""
        notes = dict.fromkeys(self._about_its_lesson(hand_in))
        self._variant(hand_in.variant)
        attempts: list[list[Judged]] = [[] for _ in self.asked]
        for step, number, tried in hand_in.answers:
            if (column := self._columns.get((step, number))) is None:
                stray = message("The lesson has no question {number} in step {step}.")
                notes[stray.filled(step=step, number=number)] = None
                continue
            for each in tried:
                variant = hand_in.variant if each.variant is None else each.variant
                if (key := (column, each._replace(variant=variant))) not in self._verdicts:
                    self._verdicts[key] = yield from self._judging(self.asked[column], key[1])
                    yield
                judged, note = self._verdicts[key]
                attempts[column].append(judged)
                notes[note] = None
        return Marked(place, hand_in, (*map(tuple, attempts),), (*filter(None, notes),))

    def _about_its_lesson(self, hand_in: HandIn) -> list[Words]:
        is_same = hand_in.fingerprint == self._fingerprint
        if not hand_in.lesson or is_same_title(hand_in.lesson, self.lesson.title):
            return [] if is_same or not hand_in.fingerprint else [_CHANGED]
        title = quote(hand_in.lesson)
        if not is_same:
            raise input_error("It is for another lesson, {title}.", title=title)
        return [message("It has the same questions, under the title {title}.", title=title)]

    def _variant(self, number: int) -> Lesson:
        if number not in self._variants:
            try:
                self._variants[number] = variant_of(self.lesson, number)
            except InputError as error:
                self._variants[number] = error.reason
        if not isinstance(variant := self._variants[number], Lesson):
            raise InputError(variant)
        return variant

    def _judging(
        self, asked: Asked, attempt: Attempt
    ) -> Generator[None, None, tuple[Judged, Words]]:
        """Also a note for the teacher, if the attempt is not accepted or not on its own numbers."""
        question, text, variant = asked.question, attempt.answer, attempt.variant or 0
        shown = text if len(text) <= LONGEST_ANSWER else f"{text[:LONGEST_ANSWER]}…"
        judged = Judged(shown, False, "", "", variant, bool(attempt.setup))
        if not asked.is_counted:
            return judged._replace(is_right=None), ""
        try:
            dealt = self._variant(variant).steps[asked.step - 1]
            step = _with_setup(dealt, question, attempt)
            outcome = yield from self._outcome(question, step)
        except InputError as error:
            note = message("An attempt at question {question} counts as wrong: {why}")
            return (
                judged._replace(cause=NOT_ACCEPTED),
                note.filled(question=asked.label, why=error.reason),
            )
        judged = judged._replace(expected=answer_words(question, outcome.answer, step.setup))
        try:
            guess = read_guess(question, text)
        except InputError:
            return judged._replace(cause=UNREADABLE), ""
        if isinstance(guess.value, str) and question.ask != WORDS:
            judged = judged._replace(given=answer_words(question, guess.value, step.setup))
        elif isinstance(guess.value, float) and "," not in text:
            judged = judged._replace(given=Numerals(shown))
        is_right, slip = judge(question, step, guess, outcome)
        is_dealt = all(
            value_in(step.setup, each.value) == value_in(dealt.setup, each.value)
            for each in dealt.vary
        )
        remark = "" if is_dealt else _OWN_NUMBERS.filled(step=asked.step)
        return judged._replace(is_right=is_right, cause=slip), remark

    def _outcome(self, question: Question, step: Step) -> Generator[None, None, answers.Outcome]:
        """A gas runs for seconds, so it is run here, with pauses."""
        if not (question.is_of_gas and question.suits(step.setup)):
            return answers.outcome_of(question, step)
        if (key := (question, step.setup, step.has_moving_frame)) not in self._gases:
            run, frame = Simulation(step.setup), answers.frame_of(*key[1:])
            try:
                for _ in batches_until(run, question.at, _MOST_GAS_EVENTS):
                    yield
                self._gases[key] = answers.gas_outcome(question, run, frame)
            except EventLimitError:
                self._gases[key] = None
        if (outcome := self._gases[key]) is None:
            raise input_error("This gas takes too long to run to the time that is asked about.")
        return outcome


def _has_answer(question: Question, step: Step) -> bool:
    """No student loses a mark for a question whose balls never meet."""
    try:
        return question.is_of_gas or bool(answers.outcome_of(question, step))
    except InputError:
        return False


def _with_setup(step: Step, question: Question, attempt: Attempt) -> Step:
    if not (attempt.setup and question.is_prediction):
        return step
    setup = _setup_in(attempt.setup)
    if lock := broken_lock(step, setup):
        raise input_error(
            "its set-up changes what the step locks ({lock}).", lock=LOCK_LABELS[lock]
        )
    return step._replace(setup=setup)


@lru_cache(maxsize=8)  # A step's questions share one.
def _setup_in(text: str) -> Scenario:
    return document_from_text(text).scenario
