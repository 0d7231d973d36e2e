"""A lesson's question waits for a prediction, which is then shown beside the outcome."""

from ...files.question import Question
from ...readings import questions
from ...readings.frames import Notation
from ...session.actions import lessons
from ...session.actions.parts import on_lessons
from ...session.lessons.taking import Lessons, Prediction
from ...text.figures import exact, rounded
from ...text.messages import FieldText, Words
from ...ui import theme
from ...ui.boxes import Card, Grid, column, row
from ...ui.buttons import Button
from ...ui.canvas import LABEL, QUIET, Style
from ...ui.node import Node, Span, do
from ...ui.text import Text
from ...ui.widget import Group
from .speech import Announced, DescribedField, Reworded, Unspoken

_HEIGHT = 36


def asking(
    question: Question,
    wording: str,
    text: FieldText,
    error: Words,
    enabled: bool,
    notation: Notation,
    *,
    has_keys: bool,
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
    field = DescribedField(
        words=f"{wording} ({unit})" if unit else wording,
        name=say("Your prediction"),
        text=notation.show(text),
        commit=do(lessons.type_guess),
        submit=predict,
        is_refused=bool(error),
        enabled=enabled,
        commits_as_typed=True,  # so that turning to another step clears it
        catches_digits=True,  # a digit is more likely an answer than a step's number
        width=Span(122, 170),
        height=_HEIGHT,
        style=Style(16),
    )
    go = Button(say("Predict and play"), predict, is_main=True, enabled=enabled, height=_HEIGHT)
    advice = say("Type your prediction, and press Enter. The run waits for it.")
    remark = Text(advice, LABEL) if has_keys else None
    if error:
        remark = Announced(
            notation.show(error), Style(color=theme.ERROR), words=notation.show(error)
        )
    return column(row(field, Unspoken(unit, QUIET), go), remark)


def checking(
    question: Question, made: Prediction, onward: Node | None, has_keys: bool, notation: Notation
) -> Node:
    say, unit = notation.say, questions.unit_of(question)
    outcome = made.outcome if made.is_revealed else None
    figures = (
        _figure(say("Your prediction"), made.guess, unit, notation),
        _figure(say("The outcome"), outcome.answer if outcome else None, unit, notation),
    )
    if outcome:
        logged = (
            say("Your prediction and this collision are in the trial log (Shift+L).")
            if has_keys
            else say("Your prediction and this collision are in the trial log, under File.")
        )
        if question.is_of_gas:
            logged = say(
                "Chance plays a part in a gas, so within {share}% is right.",
                share=round(100 * questions.GAS_TOLERANCE),
            )
        verdict = _verdict(question, made, outcome.answer, notation)
        below: list[Node] = [row(verdict, onward), Text(logged, LABEL)]
    elif question.is_of_gas:
        below = [Text(say("Play on to t = {time} s.", time=exact(question.at)), QUIET)]
    elif made.outcome:
        below = [Text(say("Play on to the collision."), QUIET)]
    else:
        below = [Text(say("There is no outcome to check."), QUIET)]
    return column(Grid(figures, least_width=125), *below, gap=6)


def _written(value: str | float, unit: str, notation: Notation) -> str:
    if isinstance(value, str):
        return notation.show(questions.CHOICES[value])
    return notation.show(rounded(value, 4)) + (unit if unit in ("°", "%") else f" {unit}")


def _figure(name: str, value: str | float | None, unit: str, notation: Notation) -> Card:
    text = "…" if value is None else _written(value, unit, notation)
    words = name + notation.say(": ") + text
    figure = Reworded(text, Style(20, bold=True), "center", words=words)
    lines = column(Unspoken(name, LABEL, "center"), figure, gap=0)
    return Card(lines, name=name, padding=(6, 6), color=theme.CONTROL, edge=theme.CONTROL)


def _verdict(question: Question, made: Prediction, answer: str | float, notation: Notation) -> Text:
    say, guess = notation.say, made.guess
    text = say("✓ You were right.") if made.is_right else say("✗ Not quite.")
    is_number = not (made.is_right or isinstance(guess, str))
    if is_number and questions.is_right(question, -float(guess), answer, made.leeway):
        text += say(" The size is right, but not the sign.")
    outcome = _written(answer, questions.unit_of(question), notation)
    words = text.lstrip("✓✗ ") + " " + say("The outcome") + say(": ") + outcome
    style = Style(16, theme.GOOD if made.is_right else theme.TEXT, bold=True)
    return Announced(text, style, least_width=130, words=words, grow=1)
