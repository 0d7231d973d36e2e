"""The slider and the field for e, and those for the stiffness."""

from dataclasses import replace

from ...readings.frames import Notation
from ...ui import theme
from ...ui.boxes import Layers, Row, Sized, Space, column, row
from ...ui.canvas import BODY, LABEL
from ...ui.fitting import FirstThatFits
from ...ui.node import Span
from . import values
from .speech import Unspoken
from .values import Value


def restitutions(value: Value, notation: Notation, is_narrow: bool) -> list[Row]:
    """Under ever shorter names."""
    names = notation.show(value.field.label), notation.say("Restitution e"), "e"
    return [_restitution(name, value, notation, is_narrow) for name in names]


def _restitution(name: str, value: Value, notation: Notation, is_narrow: bool) -> Row:
    say = notation.say
    small, large = (s if value.is_used else s._replace(color=theme.DISABLED) for s in (LABEL, BODY))
    lows = [say("perfectly inelastic"), say("inelastic")][value.least > 0 :]
    high = Unspoken(say("elastic"), small, "right")
    forms = [row(Unspoken(low, small, least_width=200, grow=1), high, gap=10) for low in lows]
    ends = FirstThatFits(tuple(forms)) if is_narrow else forms[0]
    slider, field = values.slider(value, notation), values.field(value, notation)
    if is_narrow:
        labeled = column(Unspoken(name, small), column(slider, ends, gap=0), gap=0, grow=1)
        return row(
            Sized(labeled, width=Span(0, 0), grow=1), replace(field, height=32), gap=8, grow=1
        )
    # To save height, the labels of the ends reach into the slider's blank lower edge.
    track = Sized(
        Layers((column(Space(), ends, gap=0), column(slider))), height=Span.of(36), grow=1
    )
    return row(Unspoken(name, large, least_width=92), track, field, gap=6, grow=1)


def stiffnesses(value: Value, notation: Notation, is_narrow: bool) -> list[Row]:
    """Under its name, and under its symbol."""
    tip = notation.say("A stiffer bumper pushes harder, for less time. Empty means automatic")
    slider = replace(values.slider(value, notation, grow=1), tip=tip)
    field = replace(values.field(value, notation), tip=tip)
    field, style = (replace(field, height=32), LABEL) if is_narrow else (field, BODY)
    return [
        row(
            Unspoken(name, style, least_width=140),
            Sized(slider, width=Span(64, 70), grow=1),
            field,
            grow=1,
        )
        for name in (values.heading(value.field, notation), "k (N/m)")
    ]
