"""Whether what a student gave is right. The lesson and the marking both ask here."""

import re
import unicodedata
from typing import NamedTuple

from collision_lab.engine import InputError
from collision_lab.engine.values import quote

from ...files.lesson import Step
from ...files.question import CHOICE, WORDS, Question
from ...text.messages import FieldText, Words, input_error, message
from ...text.numbers import read_measure, unit_in
from .. import questions
from .answers import Outcome, outcome_of
from .slips import slips

LONGEST_ANSWER = 500  # characters


class Guess(NamedTuple):
    value: str | float  # a number, one of the question's `choices`, or a written answer
    leeway: float = 0.0


class Verdict(NamedTuple):
    is_right: bool | None  # None for a written answer that only a teacher can judge
    slip: Words = ""  # the likely cause of a wrong answer, if one would lead to it


def read_guess(question: Question, typed: FieldText) -> Guess:
    """A choice is given by its key, its English label or its letter. Raises `InputError`."""
    if question.ask == WORDS:
        if not 0 < len(text := str(typed).strip()) <= LONGEST_ANSWER:
            raise input_error("Write an answer of up to {count} characters.", count=LONGEST_ANSWER)
        return Guess(text)
    if keys := question.choice_keys:
        own = question.choices if question.ask == CHOICE else None
        labels = own or [str(questions.CHOICES[key]) for key in keys]
        for names in (keys, labels, "abcdef"):
            for key, name in zip(keys, names, strict=False):
                if _plain(name) == _plain(str(typed)) != "":
                    return Guess(key)
        raise input_error("{text} is not one of the choices.", text=quote(str(typed)))
    measure = read_measure(typed, message("Your prediction"), questions.unit_of(question))
    return Guess(measure.value, questions.leeway_for(measure))


def judge(question: Question, step: Step, guess: Guess, outcome: Outcome | None = None) -> Verdict:
    """`outcome` is that of a gas that has been run. Raises `InputError` if there is no answer."""
    if question.ask == WORDS:
        agrees = (_agrees(question, str(guess.value), each) for each in question.accepted)
        return Verdict(any(agrees) if question.accepted else None)
    outcome = outcome or outcome_of(question, step)

    def leads_to_guess(answer: str | float) -> bool:
        return questions.is_right(question, guess.value, answer, guess.leeway)

    if leads_to_guess(outcome.answer):
        return Verdict(True)
    likely = (slip for answer, slip in slips(question, step, outcome) if leads_to_guess(answer))
    return Verdict(False, next(likely, "") or _nearness(guess.value, outcome.answer))


def _agrees(question: Question, written: str, accepted: str) -> bool:
    """An accepted answer that is a number is met as a prediction is, in any unit of its kind."""
    try:
        unit = unit_in(accepted).removesuffix("%")
        given, right = (read_measure(text, "", unit) for text in (written, accepted))
    except InputError:
        return _plain(written) == _plain(accepted)
    return questions.is_right(question, given.value, right.value, questions.leeway_for(given))


def _nearness(guess: str | float, answer: str | float) -> Words:
    if isinstance(guess, str) or isinstance(answer, str) or abs(guess - answer) > 0.1 * abs(answer):
        return ""
    return message("Close. Keep more digits, and round only at the end.")


def _plain(text: str) -> str:
    """Capitals, spaces, the kind of apostrophe and a closing mark make no difference.

    >>> _plain("  Newton’s  THIRD law. ")
    "newton's third law"
    """
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("−", "-")
    return re.sub(r"\s+", " ", text).strip().rstrip(".!? ")
