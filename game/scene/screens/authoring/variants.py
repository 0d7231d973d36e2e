"""The values of a step that vary from student to student, their ranges, and a few variants."""

from itertools import groupby

from collision_lab.engine import Scenario

from ....files.parameters import owner_called
from ....files.varying import MOST_RANGES, Range, Value, value_in, values_in
from ....readings.questions import with_unit
from ....session.actions import authoring
from ....session.lessons import step_edits
from ....session.lessons.checking import CHECKED
from ....session.lessons.step_texts import in_braces
from ....text.figures import exact
from ....text.messages import Words, capitalized, joined, message, plural
from ....ui import theme
from ....ui.boxes import Whole, column, row
from ....ui.canvas import BODY, HEADING, LABEL, QUIET, Style
from ....ui.node import Node, do
from ....ui.table import Line, Table
from ....ui.text import Text
from .parts import (
    SMALL,
    Form,
    NamedCheckbox,
    checkboxes,
    labeled,
    number_field,
    small_button,
    warnings,
)

_ON_A_TRACK = {"position x": message("position"), "velocity x": message("velocity")}
_MOST_STOPS_SHOWN = 7


def variants_form(form: Form) -> Node:
    say, known = form.notation.say, values_in(form.step.setup)
    about = say("Tick the values that may differ, and each student gets numbers of their own.")
    lines = [Text(about, QUIET), column(*_ticks(form, known), gap=4)]
    if form.step.vary:
        example = in_braces(form.step.vary[0].value)
        lines += (
            Text(say("Ranges"), HEADING),
            *(_range(form, each, known[each.value]) for each in form.step.vary),
            *_samples(form, known),
            Text(
                say(
                    "In an instruction, a question or an explanation, write {name} where the "
                    "number goes. The buttons under each text insert it.",
                    name=example,
                ),
                QUIET,
            ),
        )
    return column(*lines, gap=10)


def _label(form: Form, value: Value) -> str:
    row = value.parameter
    names = _ON_A_TRACK if form.step.setup.mode == "1d" else {}
    return form.notation.show(names.get(row.id, row.label))


def _capitalized(label: str) -> str:
    return label if label.startswith("e ") else capitalized(label)  # The symbol keeps its case.


def _whole_name(form: Form, value: Value) -> str:
    owner = form.notation.show(owner_called(value.parameter.owner, value.index))
    return f"{owner}, {_label(form, value)}" if owner else _capitalized(_label(form, value))


def _ticks(form: Form, known: dict[str, Value]) -> list[Node]:
    varying = {each.value for each in form.step.vary}

    def box(name: str) -> NamedCheckbox:
        return NamedCheckbox(
            _capitalized(_label(form, known[name])),
            do(authoring.edit, step_edits.switch_varying, name),
            name in varying,
            whole_name=_whole_name(form, known[name]),
            enabled=name in varying or len(varying) < MOST_RANGES,
        )

    def owner(name: str) -> str:
        value = known[name]
        called = owner_called(value.parameter.owner, value.index)
        return form.notation.show(called or message("Collision"))

    return [labeled(title, checkboxes(title, map(box, of))) for title, of in groupby(known, owner)]


def _range(form: Form, stored: Range, value: Value) -> Node:
    say, name, stops = form.notation.say, _whole_name(form, value), stored.stops
    typed, unit = form.draft.entries.as_typed(stored), value.parameter.unit
    round_step = float(f"{stops[1] - stops[0]:.12g}") if stops[1:] else 0
    parts = (
        ("least", say("from"), typed.least),
        ("most", say("to"), typed.most),
        ("by", say("in steps of"), typed.by or round_step),
    )
    fields = (
        row(
            Text(label, QUIET),
            number_field(
                *(form, (stored.value, part), f"{name}, {label}", number),
                do(authoring.type_in_range, stored.value, part),
                is_automatic=part == "by" and not typed.by,
            ),
            gap=6,
        )
        for part, label, number in parts
    )
    listed = Text(form.notation.show(_stops(stops)), LABEL, least_width=150)
    return labeled(f"{name} ({unit})" if unit else name, row(*fields, listed, gap=10), width=170)


def _stops(stops: list[float]) -> Words:
    if len(stops) > _MOST_STOPS_SHOWN:
        return plural("{count:,} value", "{count:,} values", len(stops))
    if len(stops) == 1:
        return message("Only {number}, so it does not vary", number=exact(stops[0]))
    return joined(*map(exact, stops), by=" · ")


def _samples(form: Form, known: dict[str, Value]) -> list[Node]:
    say, checks, index = form.notation.say, form.draft.checks, form.draft.chosen
    if troubles := warnings(form, (remark for remark in form.remarks if remark.place is None)):
        return troubles
    if checks.lacks_an_answer(form.step):
        return [Text(say("There are no variants until each prediction has an answer."))]
    setups = [form.step.setup, *checks.samples.get(index, ())]

    def cell(setup: Scenario, name: str) -> Node:
        number = with_unit(value_in(setup, name) or 0, known[name].parameter.unit or "", 6)
        return Text(form.notation.show(number), BODY, "center")

    def head(variant: int) -> Node:
        name = say("Variant {number}", number=variant) if variant else say("Your numbers")
        preview = do(authoring.preview, index, variant)
        return small_button(say("Preview: {name}", name=name), preview, label=name, grow=1)

    table = Table(
        id="sample variants",
        name=say("Sample variants"),
        head=(Line((None, *map(head, range(len(setups))))),),
        body=tuple(
            Line((Text(_whole_name(form, known[name]), QUIET), *(cell(s, name) for s in setups)))
            for name, *_ in form.step.vary
        ),
        line_gap=theme.SMALL_GAP,
    )
    verdict = say(
        "✓ Variants 1 to {count} have the same kind of collision, and an answer. Numbers that "
        "would spoil the step are passed over.",
        count=CHECKED,
    )
    status = Text(verdict, Style(SMALL.size, theme.GOOD))
    if checks.is_searching:
        status = Text(say("Checking the variants…"), Style(SMALL.size, theme.MUTED))
    return [Text(table.name, HEADING), Whole(table), status]
