"""The students' sheets. They show how each step starts, and nothing of what follows."""

from collections.abc import Sequence

from ...files.lesson import Lesson, Step
from ...files.question import WORDS, Question
from ...text.language import Language
from ...text.markup import Markup, html_file, tag
from ..crowd import is_crowd
from ..history import Collision
from ..lessons.answers import first_collision
from ..notes import walls_are_the_subject
from ..questions import answer_words, unit_of, with_values, wording
from ..trials import is_direct
from . import paper
from .picture import picture

KIND = "worksheets"


def sheets_file(lesson: Lesson, sheets: Sequence[Markup], language: Language) -> bytes:
    title = paper.title_of(lesson, language)
    return html_file(KIND, title, language.code, paper.STYLE + paper.SHEET_STYLE, *sheets)


def sheet(lesson: Lesson, variant: int, language: Language) -> Markup:
    """The `lesson` has that variant's numbers already.

    It is a table, since browsers repeat a table's head on each page, and share out its height.
    """
    name = tag("div", language.say("Name"), tag("span", class_="line"), class_="name")
    head = tag("td", paper.heading(paper.title_of(lesson, language), variant, language), name)
    steps = (
        tag("tr", tag("td", _step(row, step, language)), class_="" if step.questions else "short")
        for row, step in enumerate(lesson.steps)
    )
    parts = tag("thead", tag("tr", head)), tag("tbody", *steps)
    return tag("article", tag("table", *parts, class_="sheet", role="presentation"))


def _step(row: int, step: Step, language: Language) -> Markup:
    setup = step.setup
    drawn, givens = picture(setup, _needs_walls(step), language), paper.given_values(step, language)
    are_brief = setup.mode == "1d"  # and so fit under the picture
    words = (
        paper.step_heading(row, step, language),
        tag("p", language.show(with_values(step.instruction, setup))),
        None if are_brief else givens,
        *(_question(letter, question, step, language) for letter, question in paper.lettered(step)),
    )
    figure = tag("div", drawn, givens if are_brief else None)
    return tag("section", figure, tag("div", *words), class_="step")


def _needs_walls(step: Step) -> bool:
    """They are left out where the step is about a collision that comes before any of them."""
    setup = step.setup
    if is_crowd(setup) or walls_are_the_subject(setup):
        return True
    if not any(question.is_prediction for question in step.questions):
        return setup.mode == "1d" and not setup.explosions
    first = first_collision(setup, None, False)
    return not (isinstance(first, Collision) and is_direct(first, setup))


def _question(letter: str, question: Question, step: Step, language: Language) -> Markup:
    asked = language.show(wording(question, step.setup, step.has_moving_frame))
    if letters := paper.choice_letters(question):
        choices = (
            tag("li", tag("b", mark), " ", language.show(answer_words(question, key, step.setup)))
            for key, mark in letters.items()
        )
        room = [tag("ul", *choices)]
    elif question.ask == WORDS:
        room = [tag("span", class_="line writing")] * (1 if question.accepted else 2)
    else:
        room = [tag("span", tag("span", class_="line"), unit_of(question), class_="blank")]
    return tag("div", tag("p", tag("b", letter and f"{letter}) ", asked)), *room, class_="question")
