"""The teacher's key: a table of every variant's answers, and then each one's working."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...files.lesson import Lesson, Step
from ...files.question import CHOICE, WORDS, Question
from ...files.reading import errors_in
from ...text.abridging import abridged
from ...text.language import Language
from ...text.markup import Markup, html_file, tag
from ...text.messages import Words, message
from ..lessons.answers import outcome_of
from ..lessons.working import working
from ..questions import GAS_TOLERANCE, TOLERANCE, answer_words, with_values, wording
from . import paper

KIND = "key"

_MOST_COLUMNS = 9  # of answers, in one table


class Solved(NamedTuple):
    variant: int
    answers: dict[str, str]  # by their questions' labels, such as 2b
    working: Markup


def key_file(lesson: Lesson, solved: Sequence[Solved], language: Language) -> bytes:
    title = _title(lesson, language)
    labels = [*solved[0].answers]
    count = -(-len(labels) // _MOST_COLUMNS)
    parts = (
        labels[k * len(labels) // count : (k + 1) * len(labels) // count] for k in range(count)
    )
    tables = (_table(part, solved, language) for part in parts)
    note = tag("p", language.show(_how_to_mark(lesson)))
    summary = tag("article", paper.heading(title, 0, language), note, *tables)
    pages = summary, *(each.working for each in solved if labels)
    return html_file(KIND, title, language.code, paper.STYLE + paper.KEY_STYLE, *pages)


def solve(lesson: Lesson, variant: int, language: Language) -> Solved:
    """The `lesson` has that variant's numbers already. Raises `InputError` if one has no answer."""
    answers, steps = {}, []
    # Each step names its variant, since the working can run on to another page.
    whose = tag("small", language.say("Variant {number}", number=variant)) if variant else None
    for row, step in enumerate(lesson.steps):
        with errors_in(message("Step {number}", number=row + 1)):
            for letter, question in paper.lettered(step):
                answers[f"{row + 1}{letter}"] = _short_answer(question, step, language)
            if step.questions:
                steps.append(tag("section", whose, *_worked(row, step, language)))
    head = paper.heading(_title(lesson, language), variant, language)
    return Solved(variant, answers, tag("article", head, tag("div", *steps, class_="working")))


def _title(lesson: Lesson, language: Language) -> str:
    return language.say("Key: {title}", title=paper.title_of(lesson, language))


def _how_to_mark(lesson: Lesson) -> Words:
    questions = [question for step in lesson.steps for question in step.questions]
    if not questions:
        return message("This lesson has no questions.")
    is_of_gas = any(question.is_of_gas for question in questions)
    note = (
        message("The lab accepts a number within {near:g}%, or {gas:g}% for a gas.")
        if is_of_gas
        else message("The lab accepts a number within {near:g}%, and a direction within 1°.")
    )
    return note.filled(near=100 * TOLERANCE, gas=100 * GAS_TOLERANCE)


def _table(labels: Sequence[str], solved: Sequence[Solved], language: Language) -> Markup:
    head = (tag("th", label, scope="col") for label in (language.say("Variant"), *labels))
    rows = (
        tag(
            "tr",
            tag("th", str(each.variant), scope="row"),
            *(tag("td", each.answers[label]) for label in labels),
        )
        for each in solved
    )
    return tag("table", tag("thead", tag("tr", *head)), tag("tbody", *rows), class_="answers")


def _short_answer(question: Question, step: Step, language: Language) -> str:
    """A choice is its letter on the sheet."""
    answer = outcome_of(question, step).answer
    if letters := paper.choice_letters(question):
        return letters[str(answer)]
    return abridged(language.show(answer_words(question, answer, step.setup))) or "–"


def _worked(row: int, step: Step, language: Language) -> Iterator[Markup]:
    yield paper.step_heading(row, step, language)
    yield paper.given_values(step, language)
    for letter, question in paper.lettered(step):
        asked = language.show(wording(question, step.setup, step.has_moving_frame))
        yield tag("p", letter and f"{letter}) ", asked, class_="asked")
        for line in map(language.show, _lines(question, step)):
            yield _formula(line) if line.startswith(" ") else tag("p", line)
    if step.explanation:
        explanation = language.show(with_values(step.explanation, step.setup))
        yield tag("p", explanation, class_="explanation")


def _lines(question: Question, step: Step) -> list[Words]:
    if question.ask == CHOICE:
        right = answer_words(question, outcome_of(question, step).answer, step.setup)
        return [message("The answer: {answer}.", answer=right)]
    if question.ask == WORDS and question.accepted:
        return [message("The answer: {answer}.", answer=" / ".join(question.accepted))]
    return working(question, step) or [message("Read this answer yourself.")]


def _formula(line: str) -> Markup:
    """What follows an underscore is a subscript."""
    parts = enumerate(re.split(r"_([a-z]+)", line.strip()))
    return tag("p", *(tag("sub", part) if k % 2 else part for k, part in parts), class_="formula")
