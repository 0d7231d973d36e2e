"""What the lesson editor's forms are made of."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from ....files.lesson import Step
from ....readings.frames import Notation
from ....readings.questions import with_values
from ....session.actions import authoring
from ....session.lessons.remarks import Remark
from ....session.lessons.step_texts import Place, in_braces, names_for
from ....session.lessons.writing import LessonDraft
from ....text.figures import exact
from ....ui import theme
from ....ui.boxes import Aligned, Card, Sized, column, row
from ....ui.buttons import Button, Checkbox, Icon
from ....ui.canvas import BODY, LABEL, QUIET, Style
from ....ui.field import Field
from ....ui.frozen import frozen
from ....ui.node import Do, Node, Span, do
from ....ui.text import Text
from ....ui.text_box import Snippet, TextBox
from ....ui.widget import Group
from ...panels.speech import Announced
from ...panels.values import shorter_forms

SMALL = Style(theme.SMALL + 0.5)

_UNDER_A_FINGER = Style(16)  # A tablet types no smaller, and the box must be as tall as its lines.


class Form(NamedTuple):
    """The chosen step, and what its form needs to know."""

    draft: LessonDraft
    step: Step
    remarks: list[Remark]
    notation: Notation
    has_keys: bool


@frozen(kw_only=True)
class NamedCheckbox(Checkbox):
    """One of a row, whose label alone would not say whose it is."""

    whole_name: str

    def describe(self) -> tuple[str, object]:
        return self.whole_name, self.lit


def labeled(name: str, content: Node, width: float = 100) -> Node:
    """Where there is no room beside it, the label goes above."""
    label = Sized(Aligned(Text(name, QUIET), at=(0, 0), padding=(0, 6)), width=Span.of(width))
    beside = Sized(content, width=Span(330, 330), grow=1)
    return row(label, beside, gap=theme.SMALL_GAP, align="stretch")


def checkboxes(name: str, boxes: Iterable[Checkbox]) -> Node:
    return Group(
        row(*(Sized(box, padding=(5, 0)) for box in boxes), gap=2), name=name, padding=(0, 3)
    )


def icon_button(name: str, icon: Icon, action: Do, **options: Any) -> Button:
    return Button(name, action, icon=icon, label="", tip=name, **options)


def small_button(name: str, action: Do, **options: Any) -> Button:
    return Button(name, action, style=SMALL, height=theme.FIELD_HEIGHT, **options)


def line_field(
    draft: LessonDraft, place: Place | None, name: str, notation: Notation, **options: Any
) -> Field:
    return Field(
        id=("text", place and draft.chosen, place),
        name=name,
        text=draft.text(place, notation.language),
        commit=do(authoring.write, place),
        commits_as_typed=True,
        is_words=True,
        keeps_focus=False,
        width=Span(120, 300),
        height=theme.CONTROL_HEIGHT,
        **options,
    )


def text_box(form: Form, place: Place, hint: str, **options: Any) -> TextBox:
    return TextBox(
        id=("text", form.draft.chosen, place),
        name=form.notation.show(place.name),
        text=form.draft.text(place, form.notation.language),
        commit=do(authoring.write, place),
        hint=hint,
        style=BODY if form.has_keys else _UNDER_A_FINGER,
        **options,
    )


def with_value_names(form: Form, place: Place, box: TextBox) -> Node:
    """Under the box are buttons that name a varying value in it, and how the text then reads."""
    say, names = form.notation.say, names_for(form.step, place)
    snippets = (
        Snippet(
            say("Insert {name} in: {place}", name=in_braces(name), place=box.name),
            into=box.id,
            text=in_braces(name),
            label=in_braces(name),
            style=Style(theme.SMALL),
            height=24,
        )
        for name in names
    )
    inserts = row(Text(say("Insert a value:"), LABEL), *snippets, gap=theme.SMALL_GAP)
    read = form.notation.show(with_values(box.text, form.step.setup)) if "{" in box.text else ""
    reads = read not in ("", box.text) and place.part != "text"  # A question's card shows that.
    return column(
        box,
        Text(say("Reads: {text}", text=read), LABEL) if reads else None,
        Group(inserts, name=say("Values for: {place}", place=box.name)) if names else None,
        gap=theme.SMALL_GAP,
    )


def number_field(
    form: Form, id: Hashable, name: str, number: float, commit: Do, **options: Any
) -> Field:
    refusal = form.draft.entries.refusal
    refusal = refusal if refusal and refusal.field == id else None
    return Field(
        id=("number", form.draft.chosen, id),
        name=name,
        text=form.notation.show(refusal.text if refusal else exact(number)),
        shorter=() if refusal else shorter_forms(number, str(exact(number)), form.notation),
        commit=commit,
        revert=do(authoring.withdraw_number),
        is_refused=refusal is not None,
        width=Span(64, 76),
        **options,
    )


def warnings(form: Form, remarks: Iterable[Remark]) -> list[Node]:
    return [_warning(remark, form.notation) for remark in remarks]


def _warning(remark: Remark, notation: Notation) -> Node:
    def remedy(name: str) -> Button:
        label = notation.say("Write {name} there", name=in_braces(name))
        return small_button(label, do(authoring.name_the_number, remark.place, name))

    text, buttons = notation.show(remark.words), [*map(remedy, remark.names)]
    mark = Text("!", Style(color=theme.ERROR if remark.is_fault else theme.TEXT, bold=True))
    words = Sized(Announced(text, SMALL, words=text), width=Span(0, 0), grow=1)
    message = Sized(row(mark, words), width=Span(220, 220), grow=1)
    remedies = Group(row(*buttons, gap=theme.SMALL_GAP), name=text) if buttons else None
    well = theme.ERROR_WELL if remark.is_fault else theme.NOTE_WELL
    return Card(row(message, remedies), padding=(10, 4), color=well, edge=well)
