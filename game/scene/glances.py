"""The two tables while presenting: few rows, so that their type can be large."""

from collections.abc import Hashable

from collision_lab.engine.phrases import phrase

from ..state import glances, tables
from ..state.lab import Lab
from ..state.tables import Row
from ..widgets import theme
from ..widgets.canvas import BODY, LABEL, STRONG, Canvas
from ..widgets.layout import Box
from . import marks
from .panel import TABLE_HOLD, Panel

_LINE = 18.5
_LEAST = 0.45  # for values such as (−3.2e−9, −1.1e−11)
_COLUMNS = ((phrase("Velocity"), "m/s"), (phrase("Momentum"), "kg·m/s"), (phrase("Energy"), "J"))


class _Glance(Panel):
    holds_for = TABLE_HOLD
    shows_run = True

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.rows: list[Row] = []

    @property
    def lines(self) -> list[Box]:
        return self.box.inset(9, 5).rows(*[_LINE] * 6)

    def paint_cells(self, canvas: Canvas, row: Row, cells: list[Box]) -> None:
        style = (STRONG if row.ball is None else BODY)._replace(least=_LEAST)
        for text, cell in zip(row.cells, cells, strict=True):
            canvas.text(text, cell.columns(4, None)[1], style, "right")

    def paint_name(self, canvas: Canvas, row: Row, box: Box) -> Box:
        """A ball's number, after a dot. Returns the room that is left."""
        if row.ball is None:
            return box
        name, rest = box.columns(marks.number_width(row.ball), None)
        marks.ball_name(canvas, name, str(row.ball + 1), self.lab.color_of(row.ball))
        return rest


class RightNowGlance(_Glance):
    def content(self) -> Hashable:
        self.rows = glances.right_now(self.lab)
        return tuple(self.rows), glances.givens(self.lab), self.lab.color_of(self.lab.selected)

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        givens, names, units, *lines = self.lines
        canvas.text(glances.givens(self.lab), givens, BODY._replace(least=_LEAST))
        first = max(40, marks.number_width(self.rows[0].ball))
        widths = (first, None, None, 58)
        heads = zip(_COLUMNS, names.columns(*widths)[1:], units.columns(*widths)[1:], strict=True)
        for (name, unit), above, below in heads:
            canvas.text(name, above.columns(4, None)[1], LABEL._replace(least=_LEAST), "right")
            canvas.text(f"({unit})", below.inset(0, 1), LABEL, "right")
        for row, line in zip(self.rows, lines, strict=False):
            label, *cells = line.columns(*widths)
            if row.ball is None:
                canvas.rule((line.left, line.top), (line.right, line.top), theme.RULE)
                canvas.text(row.label, label.through(cells[0]), LABEL)
            self.paint_name(canvas, row, label)
            self.paint_cells(canvas, row, cells)


class CollisionGlance(_Glance):
    def content(self) -> Hashable:
        collision = self.lab.playback.selected
        self.rows, self._energy = (
            glances.before_and_after(self.lab, collision) if collision else ([], "")
        )
        self._name = collision.name if collision else ""
        return tuple(self.rows), self._energy, self._name

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        if not self.rows:
            quiet = BODY._replace(color=theme.MUTED)
            canvas.middle_paragraph(
                phrase("No collision yet."), self.box.inset(9, 5), quiet, "center"
            )
            return
        head, *lines, last = self.lines
        widths = (0.42 * head.width, None, None)
        title, *stages = head.columns(*widths)
        canvas.text(self._name, title, STRONG._replace(least=_LEAST))
        for stage, box in zip(tables.STAGES, stages, strict=False):
            canvas.text(stage, box, LABEL, "right")
        for row, line in zip(self.rows, lines, strict=False):
            name, *cells = line.columns(*widths)
            canvas.text(row.label, self.paint_name(canvas, row, name), LABEL._replace(least=_LEAST))
            self.paint_cells(canvas, row, cells)
        canvas.rule((last.left, last.top), (last.right, last.top), theme.RULE)
        canvas.text(self._energy, last, LABEL._replace(color=theme.TEXT, least=_LEAST))
