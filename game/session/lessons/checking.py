"""Trying out a lesson that is being written: its answers and its variants, a little each frame."""

from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple

from collision_lab.engine import EventLimitError, InputError, Scenario, Simulation

from ...files.lesson import Lesson, Step
from ...files.question import Question
from ...files.varying import Range, value_in, values_in
from ...readings.lessons.answers import MOST_GAS_EVENTS, frame_of, gas_outcome, outcome_of
from ...readings.lessons.variants import varied
from ...readings.questions import answer_words
from ...text.messages import Words, joined, message
from ..playback import Clock

CHECKED, SAMPLED = 30, 4  # variants

_BUDGET = 0.008  # s of each frame
_EVENTS_AT_A_TIME = 250


class Answer(NamedTuple):
    words: Words  # or why there is none
    is_missing: bool = False


_Asked = tuple[Question, Scenario, str]


class Checks:
    """Words make no difference to any of it, so typing does not start it again."""

    def __init__(self) -> None:
        self.samples: dict[int, list[Scenario]] = {}  # by the step's row, from variant 1
        self.troubles: dict[int, Words] = {}  # with a step's ranges
        self.stuck: dict[int, Words] = {}  # about values that are the same in every variant
        self._lesson: Lesson | None = None
        self._steps: list[Step] = []
        self._answers: dict[_Asked, Answer | None] = {}
        self._gas_runs: dict[_Asked, Iterator[None]] = {}
        self._search: Iterator[int] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._search or self._gas_runs)

    @property
    def is_searching(self) -> bool:
        return self._search is not None

    def answer(self, question: Question, step: Step) -> Answer | None:
        """Of a prediction. It is None while a gas is still being run."""
        return self._answers[_asked(question, step)]

    def follow(self, lesson: Lesson) -> None:
        if lesson is self._lesson:
            return
        self._lesson, steps = lesson, [*map(_without_words, lesson.steps)]
        if steps == self._steps:
            return
        self._steps, self.samples, self.troubles, self.stuck = steps, {}, {}, {}
        self._search = self._searching(steps) if any(step.vary for step in steps) else None
        known, self._answers = self._answers, {}
        for step in steps:
            for question in step.questions:
                key = _asked(question, step)
                self._answers[key] = known.get(key) or _answer_at_once(question, step)
                if not (self._answers[key] or key in self._gas_runs):
                    self._gas_runs[key] = self._running(question, step)
        self._gas_runs = {key: run for key, run in self._gas_runs.items() if key in self._answers}

    def tick(self, clock: Clock) -> bool:
        """Returns whether there is anything new to show."""
        deadline = clock() + _BUDGET
        for key, run in self._gas_runs.items():
            if any(clock() > deadline for _ in run):
                return False
            del self._gas_runs[key]
            return True
        troubles = len(self.troubles)
        for finished in self._search or ():
            if finished or clock() > deadline:
                return 0 < finished <= SAMPLED or len(self.troubles) > troubles
        has_ended, self._search = self.is_searching, None
        return has_ended

    def _running(self, question: Question, step: Step) -> Iterator[None]:
        simulation, key = Simulation(step.setup), _asked(question, step)
        for _ in range(MOST_GAS_EVENTS // _EVENTS_AT_A_TIME):
            try:
                simulation.run_to(question.at, _EVENTS_AT_A_TIME)
            except EventLimitError:
                yield
                continue
            frame = frame_of(step.setup, step.has_moving_frame)
            answer = gas_outcome(question, simulation, frame).answer
            self._answers[key] = Answer(answer_words(question, answer, step.setup))
            return
        why = message("This gas takes too long to run to the time that is asked about.")
        self._answers[key] = Answer(why, is_missing=True)

    def _searching(self, steps: list[Step]) -> Iterator[int]:
        """It yields each variant's number when that is done, and 0 in between."""
        seen: dict[int, list[Scenario]] = {}
        for number in range(1, CHECKED + 1):
            drawn: dict[Range, float] = {}
            for row, step in enumerate(steps):
                if not step.vary or row in self.troubles or self.lacks_an_answer(step):
                    continue
                try:
                    setup = yield from _setup_of(step, number, drawn)
                except InputError as error:
                    self.troubles[row] = yield from _blamed(step, number, error.reason)
                    continue
                seen.setdefault(row, []).append(setup)
                self.samples[row] = seen[row][:SAMPLED]
            yield number
        for row, setups in seen.items():
            if row not in self.troubles and (words := _about_stuck(steps[row], setups)):
                self.stuck[row] = words

    def lacks_an_answer(self, step: Step) -> bool:
        """Then the question is at fault, and not a range."""
        answers = (self.answer(each, step) for each in step.questions if each.is_prediction)
        return any(answer and answer.is_missing for answer in answers)


def _asked(question: Question, step: Step) -> _Asked:
    return question._replace(text=""), step.setup, step.frame


def _without_words(step: Step) -> Step:
    predictions = (each._replace(text="") for each in step.questions if each.is_prediction)
    return Step(step.setup, frame=step.frame, questions=(*predictions,), vary=step.vary)


def _answer_at_once(question: Question, step: Step) -> Answer | None:
    if question.is_of_gas:
        return None
    try:
        return Answer(answer_words(question, outcome_of(question, step).answer, step.setup))
    except InputError as error:
        return Answer(error.reason, is_missing=True)


def _setup_of(step: Step, number: int, drawn: dict[Range, float]) -> Generator[int, None, Scenario]:
    search = varied(step, number, drawn)
    try:
        while True:
            yield 0
            next(search)
    except StopIteration as done:
        setup: Scenario = done.value.setup
        return setup


def _blamed(step: Step, number: int, why: Words) -> Generator[int, None, Words]:
    """It names the first range that fails even while the other values stay as they are."""
    culprits = step.vary
    for each in step.vary:
        try:
            yield from _setup_of(step._replace(vary=(each,)), number, {})
        except InputError as error:
            culprits, why = (each,), error.reason
            break
    return message(
        "No good variant comes from the range of {names}. With the last numbers tried: {why}",
        names=_names_of(step, culprits),
        why=why,
    )


def _about_stuck(step: Step, setups: list[Scenario]) -> Words:
    stuck = [
        each
        for each in step.vary
        if each.stops[1:] and len({value_in(setup, each.value) for setup in setups}) == 1
    ]
    words = message(
        "Every variant has the same {names}. Other numbers would change the collision, a choice "
        "or an answer of zero, so vary another value."
    )
    return words.filled(names=_names_of(step, stuck)) if stuck else ""


def _names_of(step: Step, ranges: Iterable[Range]) -> Words:
    known = values_in(step.setup)
    return joined(*(message("“{text}”", text=known[r.value].label) for r in ranges), by=" + ")
