"""The “Right now” table."""

from collections.abc import Hashable
from itertools import groupby

from ..state import tables
from ..state.lab import Lab
from ..widgets import theme
from ..widgets.canvas import BODY, HEADING, LABEL, STRONG, Canvas
from . import marks
from .panel import TABLE_HOLD, Panel


class RightNowPanel(Panel):
    holds_for = TABLE_HOLD

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.table = tables.RightNow((), ())
        self._source: object = None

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
        inner = self.box.inset(14, 8)
        title, names, axes, *lines = inner.rows(28, 18, 20, *[None] * len(rows))
        canvas.text(tables.RIGHT_NOW, title, HEADING)
        widths = (56, *[None] * (len(columns) - 1), 102 if columns[0].axis else None)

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
                marks.ball_name(canvas, label, row.label, row.ball)
            for text, cell in zip(row.cells, cells, strict=True):
                style = STRONG if row.ball is None else BODY
                canvas.text(text, cell.columns(5, None)[1], style, "right")
