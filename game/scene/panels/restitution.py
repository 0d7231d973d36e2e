"""The slider and the field for e."""

from dataclasses import replace

from ...readings.frames import Notation
from ...ui.boxes import Layers, Row, Sized, Space, column, row
from ...ui.canvas import LABEL
from ...ui.node import Span
from . import values
from .speech import Unspoken
from .values import Value


def restitution(value: Value, notation: Notation, is_narrow: bool, grow: float) -> Row:
    ends = row(
        Unspoken(notation.say("perfectly inelastic"), LABEL, least_width=200, grow=1),
        Unspoken(notation.say("elastic"), LABEL, "right"),
        gap=20,
    )
    slider, field = values.slider(value, notation), values.field(value, notation)
    name = notation.show(value.field.label).replace(" e", "\u00a0e")  # or it would hang alone
    if is_narrow:
        labeled = column(Unspoken(name, LABEL), column(slider, ends, gap=0), gap=0, grow=1)
        return row(Sized(labeled, width=Span(0, 0), grow=1), replace(field, height=32), gap=12)
    # To save height, the labels of the ends reach into the slider's blank lower edge.
    track = Sized(
        Layers((column(Space(), ends, gap=0), column(slider))), height=Span.of(36), grow=1
    )
    return row(Unspoken(name, least_width=110), track, field, grow=grow)
