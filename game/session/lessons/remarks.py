"""What is unfinished or amiss in a step. None of it keeps a lesson from being saved."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from collision_lab.engine.values import quote

from ...files.lesson import MAX_STEPS, TITLE_ROOM, Step
from ...files.question import CHOICE
from ...readings.questions import with_values
from ...text.language import Language
from ...text.messages import Words, message
from .checking import Checks
from .step_texts import Place, letter_of, places_that_take_values, spelled_out, text_at

LONG_TITLE = message(
    "A small screen may show only a title’s first {count} characters.", count=TITLE_ROOM
)

_MOST_NAMES = 4
_IN_BRACES = re.compile(r"\{[^{}\n]*\}")


class Remark(NamedTuple):
    place: Place | None  # None if it is about the ranges
    words: Words
    names: tuple[str, ...] = ()  # of values, each of which could stand in for a number
    is_fault: bool = False  # so the step cannot be taken as it is


def remarks_on(step: Step, row: int, checks: Checks, language: Language) -> list[Remark]:
    return [
        *_on_questions(step, checks),
        *_kept_on_texts(step, language),
        *([Remark(None, checks.troubles[row], is_fault=True)] if row in checks.troubles else ()),
        *([Remark(None, checks.stuck[row])] if row in checks.stuck else ()),
    ]


def _on_questions(step: Step, checks: Checks) -> Iterator[Remark]:
    for row, question in enumerate(step.questions):
        place = Place("text", row)
        if question.is_prediction:
            if (answer := checks.answer(question, step)) and answer.is_missing:
                yield Remark(place, answer.words, is_fault=True)
        elif not question.text:
            yield Remark(place, message("The question has no wording yet."))
        if question.ask == CHOICE:
            choices = question.choices
            if "" in choices:
                letter = letter_of(choices.index(""))
                yield Remark(place, message("Choice {letter} is empty.", letter=letter))
            elif len({*choices}) < len(choices):
                yield Remark(place, message("Two of the choices are the same."))


@lru_cache(maxsize=2 * MAX_STEPS)  # Each key that is typed asks about every step.
def _kept_on_texts(step: Step, language: Language) -> tuple[Remark, ...]:
    return (*_on_texts(step, language),)


def _on_texts(step: Step, language: Language) -> Iterator[Remark]:
    title = text_at(step, Place("title"), language)
    if len(title) > TITLE_ROOM:
        yield Remark(Place("title"), LONG_TITLE)
    for found, _ in spelled_out(step, title):
        words = message("{text} varies, but a title is the same in every variant.")
        yield Remark(Place("title"), words.filled(text=quote(found[0])))
    for place in places_that_take_values(step):
        text = text_at(step, place, language)
        if "{" in text and (unknown := _IN_BRACES.search(str(with_values(text, step.setup)))):
            words = message("{text} is not the name of a value here, so it is shown as it is.")
            yield Remark(place, words.filled(text=quote(unknown[0])))
        for found, names in spelled_out(step, text):
            words = message("{text} is written out, but that value varies.")
            yield Remark(place, words.filled(text=quote(found[0])), (*names[:_MOST_NAMES],))
