"""An answer that a student has given, and what came of it."""

from functools import cached_property

from collision_lab.engine import InputError

from ...files.lesson import Step
from ...files.question import Question
from ...files.trial_file import Trial
from ...readings.lessons import answers
from ...readings.lessons.judging import Guess, Verdict, judge, read_guess
from ...readings.lessons.working import working
from ...text.messages import Words


class Given:
    """`step` has the set-up that it was given for."""

    def __init__(self, question: Question, step: Step, text: str) -> None:
        """Raises `InputError` if the text is no answer to such a question."""
        self.question, self.step, self.text = question, step, text
        self.guess: Guess = read_guess(question, text)
        self.counts_for = step.setup
        self.is_carried = False  # over to new numbers, since it was right
        self.outcome: answers.Outcome | None = None  # None until a gas has been read
        self.verdict = Verdict(None)
        self.trouble: Words = ""  # why the set-up has no outcome
        self.trial: Trial | None = None  # of a gas, as it stood when it was read
        self.is_revealed = False
        if not question.is_of_gas:
            try:
                self.check(answers.outcome_of(question, step))
            except InputError as error:
                self.trouble = error.reason

    @property
    def is_right(self) -> bool:
        return bool(self.verdict.is_right)

    @property
    def is_wrong(self) -> bool:
        return self.verdict.is_right is False

    @property
    def is_pending(self) -> bool:
        return not (self.is_revealed or self.trouble)

    @cached_property
    def working(self) -> list[Words]:
        return working(self.question, self.step, self.outcome) if self.outcome else []

    def check(self, outcome: answers.Outcome) -> None:
        self.outcome, self.verdict = outcome, judge(self.question, self.step, self.guess, outcome)
