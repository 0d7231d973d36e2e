"""A lesson's question waits for a prediction, which is then shown beside the outcome."""

from ...files.lesson import Question
from ...readings import questions
from ...readings.frames import Notation
from ...session.actions import lessons
from ...session.actions.parts import on_lessons
from ...session.lessons.taking import Lessons, Prediction
from ...text.figures import rounded
from ...text.messages import FieldText, Words
from ...ui import theme
from ...ui.boxes import Card, Grid, column, row
from ...ui.buttons import Button
from ...ui.canvas import LABEL, QUIET, Style
from ...ui.field import Field
from ...ui.node import Node, Span, do
from ...ui.text import Text
from ...ui.widget import Group

_HEIGHT = 36


def asking(
    question: Question, text: FieldText, error: Words, enabled: bool, notation: Notation
) -> Node:
    say = notation.say
    if choices := questions.choices(question):
        buttons = (
            Button(
                notation.show(questions.CHOICES[choice]),
                do(on_lessons, Lessons.predict, choice),
                enabled=enabled,
                height=_HEIGHT,
                grow=1,
            )
            for choice in choices
        )
        return column(
            Group(row(*buttons, gap=6), name=say("Your prediction"), leads=True),
            Text(say("The run waits until you have chosen."), LABEL),
        )
    predict, unit = do(on_lessons, Lessons.predict_number), questions.unit_of(question)
    field = Field(
        name=say("Your prediction"),
        text=notation.show(text),
        commit=do(lessons.type_guess),
        submit=predict,
        is_refused=bool(error),
        enabled=enabled,
        commits_as_typed=True,  # so that turning to another step clears it
        catches_digits=True,  # a digit is more likely an answer than a step's number
        width=Span(130, 170),
        height=_HEIGHT,
        style=Style(16),
    )
    go = Button(say("Predict and play"), predict, lit=True, enabled=enabled, height=_HEIGHT)
    advice = say("Type your prediction, and press Enter. The run waits for it.")
    return column(
        row(field, Text(unit, QUIET), go),
        Text(notation.show(error), Style(color=theme.ERROR)) if error else Text(advice, LABEL),
    )


def checking(question: Question, made: Prediction, notation: Notation) -> Node:
    say, unit = notation.say, questions.unit_of(question)
    outcome = made.outcome if made.is_revealed else None
    figures = (
        _figure(say("Your prediction"), made.guess, unit, notation),
        _figure(say("The outcome"), outcome.answer if outcome else None, unit, notation),
    )
    if outcome:
        logged = say("Your prediction and this collision are in the trial log (Shift+L).")
        below = [_verdict(question, made, outcome.answer, notation), Text(logged, LABEL)]
    elif made.outcome:
        below = [Text(say("Play on to the collision."), QUIET)]
    else:
        below = [Text(say("There is no outcome to check."), QUIET)]
    return column(Grid(figures, least_width=125), *below, gap=6)


def _figure(name: str, value: str | float | None, unit: str, notation: Notation) -> Card:
    if value is None:
        text = "…"
    elif isinstance(value, str):
        text = notation.show(questions.CHOICES[value])
    else:
        text = notation.show(rounded(value, 4)) + (unit if unit in ("°", "%") else f" {unit}")
    lines = column(Text(name, LABEL, "center"), Text(text, Style(20, bold=True), "center"), gap=0)
    return Card(lines, name=name, padding=(6, 6), color=theme.CONTROL, edge=theme.CONTROL)


def _verdict(question: Question, made: Prediction, answer: str | float, notation: Notation) -> Text:
    if made.is_right:
        return Text(notation.say("✓ You were right."), Style(16, theme.GOOD, bold=True))
    text, guess = notation.say("✗ Not quite."), made.guess
    if not isinstance(guess, str) and questions.is_right(question, -guess, answer, made.leeway):
        text += notation.say(" The size is right, but not the sign.")
    return Text(text, Style(16, bold=True))
