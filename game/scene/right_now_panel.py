"""The “Right now” table."""

from collections.abc import Hashable, Sequence
from itertools import groupby

from ..state import tables
from ..state.lab import Lab
from ..widgets import theme
from ..widgets.canvas import BODY, HEADING, LABEL, STRONG, Canvas
from ..widgets.widget import Widget
from . import marks
from .panel import TABLE_HOLD, ListPanel

ROW_PITCH = 19

_WITHOUT_BALLS = 146


def height_for(balls: int) -> float:
    return _WITHOUT_BALLS + ROW_PITCH * balls


class RightNowPanel(ListPanel):
    holds_for = TABLE_HOLD

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.table = tables.RightNow((), ())
        self._source: object = None

    def widgets(self) -> Sequence[Widget]:
        self.fit_balls(self._room)
        return (self.scrollbar,)

    def arrange(self, canvas: Canvas) -> None:
        self._room = round((self.box.height - _WITHOUT_BALLS) / ROW_PITCH)
        self._lines = self.box.inset(14, 8).rows(28, 18, 20, *[None] * (self._room + 2))
        self.place_scrollbar(self._lines[3].through(self._lines[-3]))

    def content(self) -> Hashable:
        playback, listed = self.lab.playback, self.lab.listed_balls
        # Only an event can change these numbers.
        if (source := (playback, playback.history.events, listed)) != self._source:
            self._source = source
            self.table = tables.right_now(playback.simulation, playback.history, listed)
        return self.table

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        columns, rows = self.table
        rows = (*self.scrollbar.shown(rows[:-2]), *rows[-2:])
        title, names, axes, *lines = self._lines
        canvas.text(tables.RIGHT_NOW, title, HEADING)
        widths = (
            marks.name_width(rows[-3].ball),
            *[None] * (len(columns) - 1),
            102 if columns[0].axis else None,
        )

        name_boxes, axis_boxes = names.columns(*widths)[1:], axes.columns(*widths)[1:]
        for name, group in groupby(range(len(columns)), key=lambda k: columns[k].name):
            first, *rest = group
            unit = f"({columns[first].unit})"
            if rest:  # x and y, under one heading
                span = name_boxes[first].through(name_boxes[rest[-1]])
                canvas.text(f"{name} {unit}", span, LABEL, "right")
                for k in (first, *rest):
                    canvas.text(columns[k].axis, axis_boxes[k], LABEL, "right")
            else:
                canvas.text(name, name_boxes[first].columns(6, None)[1], LABEL, "right")
                canvas.text(unit, axis_boxes[first], LABEL, "right")

        for number, (row, line) in enumerate(zip(rows, lines, strict=True)):
            label, *cells = line.columns(*widths)
            if number in (0, len(rows) - 2):
                canvas.rule((line.left, line.top), (line.right, line.top), theme.RULE)
            if row.ball is None:
                canvas.text(row.label, label._replace(width=170), BODY._replace(color=theme.MUTED))
            else:
                marks.ball_name(canvas, label, row.label, self.lab.color_of(row.ball))
            for text, cell in zip(row.cells, cells, strict=True):
                style = STRONG if row.ball is None else BODY
                canvas.text(text, cell.columns(5, None)[1], style, "right")
