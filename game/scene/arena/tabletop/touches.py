"""Drawing the answer to each finger: a ring while it is down, a ripple, and a word of advice."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from collision_lab.engine.events import Vector

from ....session.kiosk.hands import Mark
from ....ui import theme
from ....ui.canvas import Canvas, Style
from ....ui.geometry import Box
from ....ui.text import draw_lines, wrap
from .view import TableView

_RING = 26  # at least: wider than a fingertip, which would hide it
_RIPPLE_TIME, _RIPPLE_STEPS = 0.35, 7
_ADVICE = Style(18, bold=True)
_ABOVE_THE_FINGER = 62


class Touch(NamedTuple):
    place: Vector
    reach: float  # in meters
    is_resting: bool


def paint_touch(canvas: Canvas, view: TableView, touch: Touch) -> None:
    spot = view.box.nearest(view.to_screen(touch.place))
    radius = max(math.ceil(touch.reach * view.units_per_meter), _RING)
    canvas.ring(spot, radius, theme.TEXT, 1.5 if touch.is_resting else 4)
    if not touch.is_resting:
        canvas.ring(spot, radius + 7, theme.ACCENT, 3)


def paint_marks(
    canvas: Canvas, view: TableView, marks: Sequence[Mark], now: float, is_calm: bool
) -> None:
    for mark in marks:
        age = (now - mark.at) / _RIPPLE_TIME
        if 0 <= age < 1 and mark.kind in ("touch", "catch", "splash"):
            step = _RIPPLE_STEPS // 2 if is_calm else math.floor(age * _RIPPLE_STEPS)
            spot = view.box.nearest(view.to_screen(mark.place))
            canvas.ring(spot, _RING + 4 * step, theme.TEXT, (_RIPPLE_STEPS - step) / 2)
    if told := [mark for mark in marks if mark.words]:
        _paint_advice(canvas, view, told[-1])


def _paint_advice(canvas: Canvas, view: TableView, mark: Mark) -> None:
    room = view.box.inset(14, 14)
    lines = wrap(canvas, view.moment.notation.show(mark.words), _ADVICE, room.width - 28)
    width = max(canvas.text_width(line, _ADVICE) for line in lines) + 28
    height = len(lines) * _ADVICE.line_height + 16
    x, y = view.to_screen(mark.place)
    above = y - _ABOVE_THE_FINGER if y - _ABOVE_THE_FINGER > room.top else y + _ABOVE_THE_FINGER
    note = Box.around(room.inset(width / 2, height / 2).nearest((x, above)), width, height)
    canvas.fill(note, theme.NOTE_WELL, theme.PANEL_CORNER)
    canvas.outline(note, theme.TEXT, theme.PANEL_CORNER)
    draw_lines(canvas, lines, note, _ADVICE, "center")
