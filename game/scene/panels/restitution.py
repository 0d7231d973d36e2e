"""The slider and the field for e."""

from dataclasses import replace

from ...readings.frames import Notation
from ...ui.boxes import Row, column, row
from ...ui.canvas import LABEL
from ...ui.text import Text
from . import values
from .values import Value


def restitution(value: Value, notation: Notation, grow: float = 0) -> Row:
    ends = row(
        Text(notation.say("perfectly inelastic"), LABEL, least_width=200, grow=1),
        Text(notation.say("elastic"), LABEL, "right"),
        gap=20,
    )
    track = column(replace(values.slider(value, notation), height=18), ends, gap=0, grow=1)
    name = notation.show(value.field.label).replace(" e", "\u00a0e")  # or it would hang alone
    return row(
        Text(name, least_width=110),
        track,
        values.field(value, notation),
        grow=grow,
    )
