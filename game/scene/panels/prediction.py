"""A lesson's question waits for an answer, which is then shown beside the outcome."""

from ...files.question import CHOICE, WORDS, Question
from ...readings import questions
from ...readings.frames import Notation
from ...readings.lessons.judging import LONGEST_ANSWER
from ...session.actions import taking
from ...session.actions.taking import give_answer
from ...session.lessons.given import Given
from ...text.messages import FieldText, Words
from ...ui import theme
from ...ui.boxes import Card, Grid, column, row
from ...ui.buttons import Button, Tile
from ...ui.canvas import LABEL, QUIET, Style
from ...ui.field import Field
from ...ui.fitting import FirstThatFits
from ...ui.node import Node, Span, do
from ...ui.text import Text
from ...ui.text_box import TextBox
from ...ui.widget import Group
from .speech import Announced, DescribedField, Reworded, Unspoken

_HEIGHT = 36


def choosing(question: Question, labels: list[str], enabled: bool, notation: Notation) -> Node:
    """Side by side if they fit. An author's own choices have letters, as on a worksheet."""
    keys = zip(labels, question.choice_keys, strict=True)
    actions = [(label, do(give_answer, key)) for label, key in keys]
    buttons = [Button(*each, enabled=enabled, height=_HEIGHT, grow=1) for each in actions]
    choices: Node = row(*buttons, gap=6)
    if question.ask == CHOICE:
        tiles = (
            Tile(
                *(label, action),
                enabled=enabled,
                child=row(
                    Unspoken(letter, Style(bold=True)),
                    Unspoken(label, least_width=1, grow=1),
                    align="top",
                ),
                padding=(10, 7),
            )
            for letter, (label, action) in zip("ABCDEF", actions, strict=False)
        )
        choices = FirstThatFits((choices, Grid(tuple(tiles), least_width=280, gap=5)))
    return Group(choices, name=notation.say("Your prediction"), leads=True)


def typing(
    question: Question,
    wording: str,
    text: FieldText,
    error: Words,
    notation: Notation,
    *,
    enabled: bool,
    starts_run: bool,
) -> Node:
    say, is_words, unit = notation.say, question.ask == WORDS, questions.unit_of(question)
    submit = do(taking.submit_answer)
    field: Field = DescribedField(
        words=f"{wording} ({unit})" if unit else wording,
        name=say("Your answer") if is_words else say("Your prediction"),
        text=notation.show(text),
        commit=do(taking.type_answer),
        submit=submit,
        is_words=is_words,
        longest=LONGEST_ANSWER,
        is_refused=bool(error),
        enabled=enabled,
        commits_as_typed=True,  # so that it stays with its own question
        catches_digits=True,  # a digit is more likely an answer than a step's number
        width=Span(200, 300) if is_words else Span(122, 170),
        height=_HEIGHT,
        style=Style(15 if is_words else 16),
        grow=float(is_words),
    )
    if not question.is_marked:  # Its answer may run to several lines.
        field = TextBox(
            name=field.name,
            text=field.text,
            commit=field.commit,
            is_refused=field.is_refused,
            longest=LONGEST_ANSWER,
            width=field.width,
            grow=1,
        )
    name = say("Predict and play") if starts_run else say("Next question")
    if is_words:
        name = say("Check my answer") if question.is_marked else say("Keep my answer")
    go = Button(name, submit, is_main=True, enabled=enabled, height=_HEIGHT)
    refusal = notation.show(error)
    return column(
        row(field, Unspoken(unit, QUIET) if unit else None, go),
        Announced(refusal, Style(color=theme.ERROR), words=refusal) if error else None,
    )


def answer_shown(given: Given, answer: str | float, notation: Notation) -> str:
    return notation.show(questions.answer_words(given.question, answer, given.step.setup))


def figures(given: Given, is_revealed: bool, notation: Notation) -> Node:
    """What was given, and beside it what is right."""
    say, own = notation.say, answer_shown(given, given.guess.value, notation)
    right = given.outcome and answer_shown(given, given.outcome.answer, notation)
    if given.question.is_prediction:
        cards = [_figure(say("Your prediction"), own, 18, notation)]
        cards += [_figure(say("The outcome"), (is_revealed and right) or "…", 18, notation)]
        return Grid(tuple(cards), least_width=125, gap=6)
    cards = [_figure(say("Your answer"), own, theme.BODY, notation)]
    if is_revealed and right and given.is_wrong and given.question.ask == CHOICE:
        cards += [_figure(say("The right answer"), right, theme.BODY, notation)]
    return Grid(tuple(cards), least_width=160, gap=6)


def verdict(given: Given, notation: Notation) -> Text:
    say = notation.say
    text = say("✓ You were right.") if given.is_right else say("✗ Not quite.")
    if given.verdict.is_right is None:
        text = say("Your teacher will read this.")
    elif given.is_carried:
        text = say("✓ You were right, with the earlier numbers.")
    words = text.lstrip("✓✗ ")
    if given.question.is_prediction and given.outcome and not given.is_carried:
        outcome = answer_shown(given, given.outcome.answer, notation)
        words += " " + say("The outcome") + say(": ") + outcome
    style = Style(16, theme.GOOD if given.is_right else theme.TEXT, bold=True)
    return Announced(text, style, least_width=130, words=words, grow=1)


def _figure(name: str, text: str, size: float, notation: Notation) -> Card:
    words = name + notation.say(": ") + text
    figure = Reworded(text, Style(size, bold=size > theme.BODY), "center", words=words)
    lines = column(Unspoken(name, LABEL, "center"), figure, gap=0)
    return Card(lines, name=name, padding=(6, 3), color=theme.CONTROL, edge=theme.CONTROL)
