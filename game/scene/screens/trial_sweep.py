"""The trial log's form for a sweep."""

from ...files.parameters import owner_called
from ...readings.trial_table import as_heading
from ...session.actions import trials as actions
from ...session.session import Session
from ...session.setup import fields
from ...ui import theme
from ...ui.boxes import Sized, column, row
from ...ui.buttons import Button
from ...ui.canvas import QUIET
from ...ui.field import Field
from ...ui.node import Node, Span, do
from ...ui.text import Text
from ..panels.choices import choice, choice_list, opener
from ..panels.speech import Unspoken
from .trial_study import remark

_OPENER, _SWITCH = "swept value", do(actions.switch_list, "swept")


def sweep_form(session: Session) -> Node:
    notation, say, show = session.notation, session.notation.say, session.notation.show
    if obstacle := actions.sweep_obstacle(session):
        return remark(show(obstacle))
    swept, name = actions.swept_field(session), say("Value to change")
    if session.trials.study.choosing:
        return choice_list(name, _choices(session, swept), _SWITCH, notation)

    def entry(part: str, text: str) -> Node:
        label, unit = show(actions.SWEEP_FORM[part]), part != "count" and swept.unit
        field = Field(
            id=("sweep", swept, part),
            name=label,
            text=text,
            commit=do(actions.type_for_sweep, swept, part),
            commits_as_typed=True,
            width=Span(90, 110),
        )
        return column(Unspoken(f"{label} ({unit})" if unit else label, QUIET), field, gap=2)

    about = say(
        "A sweep runs the present set-up again and again, with one value changed each time. It "
        "records the first collision of each run as a trial, and plots them."
    )
    chosen = opener(_OPENER, name, as_heading(show(swept.label)), _SWITCH, notation)
    texts = actions.sweep_texts(session, swept)
    form = column(
        Text(about),
        column(Unspoken(name, QUIET), row(chosen), gap=2),
        row(*(entry(part, show(text)) for part, text in texts.items()), gap=12),
        row(Button(say("Run the sweep"), do(actions.start_sweep), is_main=True)),
        gap=theme.LARGE_GAP,
    )
    return row(Sized(form, width=Span(240, 620)), align="top", grow=1)


def _choices(session: Session, swept: fields.Field) -> dict[str, list[Node]]:
    show, groups = session.notation.show, dict[str, list[Node]]()
    for field in actions.free_fields(session):
        group = show(owner_called(field.parameter.owner, field.row))
        name, label = (as_heading(show(each)) for each in (field.label, field.parameter.label))
        node = choice(name, label, do(actions.choose_swept, field), field == swept, _OPENER)
        groups.setdefault(group or session.notation.say("Set-up"), []).append(node)
    return groups
