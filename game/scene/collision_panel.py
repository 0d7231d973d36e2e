"""The “Before and after the collision” table."""

from collections.abc import Hashable, Sequence

from ..state import tables
from ..state.lab import Lab
from ..widgets import icons, theme
from ..widgets.canvas import BODY, HEADING, LABEL, Canvas, Style
from ..widgets.layout import Box
from ..widgets.widget import Widget
from . import actions, marks
from .panel import TABLE_HOLD, Panel

_COLUMNS = (58, 152, None, None, None)
_TALLEST_ROW = 40
_WAITING = ("No collision yet.", "This table fills in at the moment the balls hit.")


class CollisionPanel(Panel):
    holds_for = TABLE_HOLD

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.table: tables.BeforeAndAfter | None = None
        self._source: object = None
        self._buttons = (
            actions.EARLIEST.button(lab, icons.earliest),
            actions.PREVIOUS.button(lab, icons.previous),
            actions.NEXT.button(lab, icons.following),
            actions.LATEST.button(lab, icons.latest),
        )

    def widgets(self) -> Sequence[Widget]:
        return self._buttons

    def content(self) -> Hashable:
        collision = self.lab.playback.history.selected
        source = collision and (self.lab.playback, collision.number, collision.after)
        if source != self._source:
            self._source = source
            self.table = (
                tables.before_and_after(collision, self.lab.scenario) if collision else None
            )
        return self.table

    def arrange(self, canvas: Canvas) -> None:
        title, self._heading, self._body = self.box.inset(14, 10).rows(28, 22, None)
        self._title, *boxes = title.columns(None, 30, 30, 30, 30, gap=5)
        for button, box in zip(self._buttons, boxes, strict=True):
            button.box = box

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        canvas.text(tables.BEFORE_AND_AFTER, self._title, HEADING)
        table = self.table
        if table is None:
            for text, box in zip(_WAITING, self._body.with_height(48).rows(24, 24), strict=True):
                canvas.text(text, box, BODY._replace(color=theme.MUTED), "center")
            return
        heading = f"{table.heading}: {table.burst}" if table.burst else table.heading
        canvas.text(heading, self._heading, BODY._replace(color=theme.MUTED))

        height = min((self._body.height - 22 - 52) / len(table.rows), _TALLEST_ROW)
        stages, *lines, _, summary = self._body.rows(22, *[height] * len(table.rows), 6, 46)
        for stage, box in zip(tables.STAGES, stages.columns(*_COLUMNS)[2:], strict=True):
            canvas.text(stage, box, LABEL, "right")
        for number, (row, line) in enumerate(zip(table.rows, lines, strict=True)):
            _paint_row(canvas, row, line, number == 0 or table.rows[number - 1].ball != row.ball)

        canvas.fill(summary, theme.CONTROL, theme.CORNER)
        lost, share = summary.inset(12, 4).rows(None, None)
        canvas.text(table.energy_lost, lost, Style(14, bold=True))
        canvas.text(table.share_lost, share, LABEL)


def _paint_row(canvas: Canvas, row: tables.Row, line: Box, starts_group: bool) -> None:
    group, label, *cells = line.columns(*_COLUMNS)
    if starts_group:
        canvas.rule((line.left, line.top), (line.right, line.top), theme.RULE)
        marks.ball_name(canvas, group, tables.ball_name(row.ball), row.ball)
    canvas.text(row.label, label.columns(6, None)[1], LABEL)
    for stage, text, cell in zip(tables.STAGES, row.cells, cells, strict=True):
        conserved = stage == "Change" and row.ball is None and text == "0.00"
        style = Style(color=theme.GOOD, bold=True) if conserved else BODY
        canvas.text(text, cell.columns(5, None)[1], style, "right")
