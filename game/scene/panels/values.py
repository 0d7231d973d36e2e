"""The field and the slider of one value of the set-up."""

from typing import NamedTuple

from ...readings.frames import Notation
from ...session.actions import edits
from ...session.actions.parts import on_setup
from ...session.setup import fields
from ...session.setup.setup import Setup
from ...text.figures import rounded, shortened
from ...text.messages import FieldText, capitalized
from ...ui import theme
from ...ui.field import Field
from ...ui.node import do
from ...ui.slider import Slider
from ...ui.theme import Color
from .speech import DescribedField


class Value(NamedTuple):
    field: fields.Field
    number: float
    text: FieldText  # the refused text, if there is any
    is_refused: bool
    is_automatic: bool
    is_used: bool
    is_locked: bool
    least: float


def heading(field: fields.Field, notation: Notation) -> str:
    name = notation.show(field.parameter.label)
    name = name if name.startswith("e ") else capitalized(name)  # The symbol keeps its case.
    return f"{name} ({field.unit})" if field.unit else name


def field(value: Value, notation: Notation, grow: float = 0) -> Field:
    show, which = notation.show, value.field
    return DescribedField(
        words=which.unit or "",
        id=which,
        name=show(which.label),
        text=show(value.text),
        shorter=() if value.is_refused else shorter_forms(value.number, str(value.text), notation),
        commit=do(edits.type_text, which),
        revert=do(on_setup, Setup.discard_text, which),
        nudge=do(edits.nudge, which),
        on_reach=do(edits.select, which.ball) if which.ball >= 0 else None,
        enabled=value.is_used and not value.is_locked,
        is_refused=value.is_refused,
        is_automatic=value.is_automatic,
        is_locked=value.is_used and value.is_locked,
        tip=notation.say("Enter applies a value, Esc takes it back, and ↑ and ↓ nudge it"),
        grow=grow,
    )


def shorter_forms(number: float, text: str, notation: Notation) -> tuple[str, ...]:
    digits = (4, 3, 2, 1) if len(text) > 5 else ()
    return tuple(notation.show(shortened(number, count)) for count in digits)


def slider(
    value: Value, notation: Notation, color: Color = theme.ACCENT, grow: float = 0
) -> Slider:
    which, name = value.field, notation.show(value.field.label)
    return Slider(
        id=(which, "slider"),
        name=name,
        tip=name,
        value=value.number,
        words=f"{notation.show(rounded(value.number))} {which.unit or ''}".rstrip(),
        stops=tuple(stop for stop in which.parameter.stops if stop >= value.least),
        is_logarithmic=which.parameter.is_logarithmic,
        on_slide=do(on_setup, Setup.slide, which),
        on_finish=do(on_setup, Setup.finish_gesture),
        on_cancel=do(on_setup, Setup.cancel_gesture),
        on_reach=do(edits.select, which.ball) if which.ball >= 0 else None,
        enabled=value.is_used and not value.is_locked,
        color=color,
        grow=grow,
    )
