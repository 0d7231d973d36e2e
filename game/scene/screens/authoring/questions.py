"""A step's questions, each as a student reads it and with its answer. One can be open to edit."""

from ....files.question import (
    CHOICE,
    FEWEST_CHOICES,
    LONGEST_CHOICE,
    MAX_QUESTIONS,
    MOST_CHOICES,
    WORDS,
    Question,
)
from ....readings.questions import with_values, wording
from ....session.actions import authoring
from ....session.actions.parts import on_draft
from ....session.lessons import step_edits
from ....session.lessons.step_texts import Place, letter_of
from ....session.lessons.writing import LessonDraft
from ....text.messages import Words, from_scenario, joined, message
from ....ui import icons, theme
from ....ui.boxes import Card, Sized, column, row
from ....ui.buttons import Button, Switch
from ....ui.canvas import LABEL, QUIET, STRONG, Style
from ....ui.node import Node, Span, do
from ....ui.text import Text
from ....ui.widget import Group
from .parts import (
    SMALL,
    Form,
    icon_button,
    labeled,
    line_field,
    small_button,
    text_box,
    warnings,
    with_value_names,
)
from .prediction import prediction_lines

_LABEL_WIDTH = 92
_ANSWER = Style(SMALL.size, theme.GOOD)


def questions(form: Form) -> Node:
    say, listed = form.notation.say, form.step.questions
    kinds = (
        ("", say("+ Prediction"), say("The lab works out the answer, and the run shows it")),
        (CHOICE, say("+ Multiple choice"), say("You write the choices, and say which is right")),
        (WORDS, say("+ Written answer"), say("A few words or a number, after the run")),
    )
    has_room = len(listed) < MAX_QUESTIONS
    adds = (
        Button(name, do(authoring.change, LessonDraft.ask, ask), tip=tip, enabled=has_room)
        for ask, name, tip in kinds
    )
    full = say("A step can have up to {count} questions.", count=MAX_QUESTIONS)
    return column(
        *(_card(form, index, question) for index, question in enumerate(listed)),
        Group(row(*adds, gap=6), name=say("Add a question")),
        None if has_room else Text(full, LABEL),
        gap=6,
    )


def card_id(draft: LessonDraft, index: int | None) -> object:
    return "question", draft.chosen, index


def _card(form: Form, index: int, question: Question) -> Node:
    notation, step, is_open = form.notation, form.step, form.draft.opened == index
    asked = notation.show(wording(question, step.setup, step.has_moving_frame))
    answer = notation.show(_answer(form, question))
    words = column(Text(asked), Text(answer, _ANSWER) if answer else None, gap=2)
    number = Sized(Text(str(index + 1), STRONG), width=Span.of(12))
    summary = row(number, Sized(words, width=Span(0, 0), grow=1), align="top")
    head = row(Sized(summary, width=Span(220, 220), grow=1), _tools(form, index), align="top")
    remarks = (
        remark
        for remark in form.remarks
        if remark.place
        and remark.place.part in ("text", "choice")
        and remark.place.question == index
    )
    lines = _lines(form, index, question) if is_open else []
    details = (labeled(name, content, _LABEL_WIDTH) for name, content in lines)
    return Card(
        column(head, *details, *warnings(form, remarks)),
        id=card_id(form.draft, index),
        name=notation.say("Question {number}", number=index + 1),
        padding=(10, 8),
        edge=theme.ACCENT if is_open else theme.EDGE,
    )


def _answer(form: Form, question: Question) -> Words:
    """It is empty if a warning says why there is none."""
    if question.ask == WORDS:
        if not question.accepted:
            return message("You read the answers yourself.")
        accepted = joined(*map(from_scenario, question.accepted), by=" · ")
        return message("Answer: {answer}", answer=accepted)
    if question.ask == CHOICE:
        choice = with_values(question.choices[question.right], form.step.setup)
        return message(
            "Answer: {answer}", answer=joined(letter_of(question.right), choice, by=" · ")
        )
    if (answer := form.draft.checks.answer(question, form.step)) is None:
        return message("Running the gas…")
    return "" if answer.is_missing else message("Answer: {answer}", answer=answer.words)


def _tools(form: Form, index: int) -> Node:
    say, number, is_open = form.notation.say, index + 1, form.draft.opened == index
    name = say("Close question {number}", number=number)
    edit = small_button(
        name if is_open else say("Edit question {number}", number=number),
        do(on_draft, LessonDraft.switch_question, index),
        label=say("Done") if is_open else say("Edit"),
        id=("edit question", index),
    )
    moves = (
        icon_button(
            name,
            icon,
            do(authoring.change, LessonDraft.move_question, index, by),
            enabled=0 <= index + by < len(form.step.questions),
            height=theme.FIELD_HEIGHT,
        )
        for name, icon, by in (
            (say("Move question {number} up", number=number), icons.upward, -1),
            (say("Move question {number} down", number=number), icons.downward, 1),
        )
        if len(form.step.questions) > 1
    )
    remove = icon_button(
        say("Remove question {number}", number=number),
        icons.cross,
        do(authoring.remove_question, index),
        height=theme.FIELD_HEIGHT,
    )
    buttons = row(edit, *moves, remove, gap=theme.SMALL_GAP)
    return Group(buttons, name=say("Question {number}", number=number))


def _lines(form: Form, index: int, question: Question) -> list[tuple[str, Node]]:
    say, place, is_own = form.notation.say, Place("text", index), not question.is_prediction
    hint = say("What you ask") if is_own else say("Your own wording, if you like")
    box = text_box(
        form, place, hint, least_lines=1, takes_focus=is_own and place == form.draft.added
    )
    worded = say("Wording"), with_value_names(form, place, box)
    if question.is_prediction:
        return [*prediction_lines(form, index, question), worded]
    if question.ask == CHOICE:
        return [worded, (say("Choices"), _choices(form, index, question)), _right(form, index)]
    accepted = text_box(form, Place("accepted", index), say("Optional: one on each line"))
    how = say("Capitals make no difference, and a number is right within 2%.")
    return [worded, (say("Accepted"), column(accepted, Text(how, LABEL), gap=theme.SMALL_GAP))]


def _choices(form: Form, index: int, question: Question) -> Node:
    say, count = form.notation.say, len(question.choices)

    def line(choice: int) -> Node:
        place, letter = Place("choice", index, choice), letter_of(choice)
        field = line_field(
            *(form.draft, place, form.notation.show(place.name), form.notation),
            longest=LONGEST_CHOICE,
            takes_focus=place == form.draft.added,
            grow=1,
        )
        remove = icon_button(
            say("Remove choice {letter}", letter=letter),
            icons.cross,
            do(authoring.edit, step_edits.remove_choice, index, choice),
            enabled=count > FEWEST_CHOICES and choice != question.right,
            look="flat",
        )
        return row(Sized(Text(letter, QUIET), width=Span.of(14)), field, remove, gap=4)

    add = do(authoring.change, LessonDraft.add_choice, index)
    more = row(small_button(say("+ Choice"), add)) if count < MOST_CHOICES else None
    return column(*map(line, range(count)), more, gap=theme.SMALL_GAP)


def _right(form: Form, index: int) -> tuple[str, Node]:
    name, question = form.notation.say("Right choice"), form.step.questions[index]
    letters = tuple(map(letter_of, range(len(question.choices))))
    choose = do(authoring.edit, step_edits.change_question, index, "right")
    return name, row(Switch(name, letters, question.right, choose))
