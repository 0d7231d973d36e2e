"""The “Before and after the collision” table."""

from collections.abc import Hashable, Sequence
from itertools import chain, groupby

from ..state import tables
from ..state.lab import Lab
from ..widgets import icons, theme
from ..widgets.canvas import BODY, HEADING, LABEL, Canvas, Style
from ..widgets.layout import Box
from ..widgets.widget import Widget
from . import actions, marks
from .panel import TABLE_HOLD, ListPanel

_SHORTEST_ROW = 18.5
_TALLEST_ROW = 40
_WAITING = ("No collision yet.", "This table fills in at the moment the balls hit.")


class CollisionPanel(ListPanel):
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
        return (*self._buttons, self.scrollbar)

    def content(self) -> Hashable:
        lab, history = self.lab, self.lab.playback.history
        collision = history.selected
        if (source := (collision, history.events, lab.selected)) != self._source:
            self._source = source
            self.table = (
                tables.before_and_after(collision, lab.scenario, lab.selected)
                if collision
                else None
            )
        self._fit_rows()
        return self.table, lab.playback

    def arrange(self, canvas: Canvas) -> None:
        title, self._heading, self._body = self.box.inset(14, 10).rows(28, 22, None)
        self._title, *boxes = title.columns(None, 30, 30, 30, 30, gap=5)
        for button, box in zip(self._buttons, boxes, strict=True):
            button.box = box
        self._stages, self._lines, _ = self._body.rows(22, None, 52)

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        canvas.text(tables.BEFORE_AND_AFTER, self._title, HEADING)
        table = self.table
        if table is None:
            for text, box in zip(_WAITING, self._body.with_height(48).rows(24, 24), strict=True):
                canvas.text(text, box, BODY._replace(color=theme.MUTED), "center")
            return
        canvas.text(table.heading, self._heading, BODY._replace(color=theme.MUTED))

        widths = (max(marks.name_width(row.ball) for row in table.rows), 152, None, None, None)
        for stage, box in zip(tables.STAGES, self._stages.columns(*widths)[2:], strict=True):
            canvas.text(stage, box, LABEL, "right")
        rows = [*chain(*self.scrollbar.shown(self._balls), self._totals)]
        *lines, _, summary = self._lines.rows(*[self._row_height] * len(rows), 6, 46)
        for number, (row, line) in enumerate(zip(rows, lines, strict=True)):
            name, *cells = line.columns(*widths)
            if number == 0 or rows[number - 1].ball != row.ball:
                canvas.rule((line.left, line.top), (line.right, line.top), theme.RULE)
                shade = None if row.ball is None else self.lab.color_of(row.ball)
                marks.ball_name(canvas, name, tables.ball_name(row.ball), shade)
            _paint_cells(canvas, row, cells)

        canvas.fill(summary, theme.CONTROL, theme.CORNER)
        lost, share = summary.inset(12, 4).rows(None, None)
        canvas.text(table.energy_lost, lost, Style(14, bold=True))
        canvas.text(table.share_lost, share, LABEL)

    def _fit_rows(self) -> None:
        """The balls scroll if they must, a whole ball at a time, and the totals stay."""
        rows = self.table.rows if self.table else ()
        groups = [[*group] for _, group in groupby(rows, key=lambda row: row.ball)]
        *self._balls, self._totals = groups or [[]]
        each = len(groups[0]) if groups else 1
        room = (int(self._lines.height / _SHORTEST_ROW) - len(self._totals)) // each
        shown = each * min(room, len(self._balls))
        self._row_height = min(self._lines.height / max(shown + len(self._totals), 1), _TALLEST_ROW)
        self.scrollbar.fit(len(self._balls), room)
        self.place_scrollbar(self._lines.rows(shown * self._row_height)[0])


def _paint_cells(canvas: Canvas, row: tables.Row, boxes: list[Box]) -> None:
    label, *cells = boxes
    canvas.text(row.label, label.columns(6, None)[1], LABEL)
    for stage, text, cell in zip(tables.STAGES, row.cells, cells, strict=True):
        conserved = stage == "Change" and row.ball is None and text == "0.00"
        style = Style(color=theme.GOOD, bold=True) if conserved else BODY
        canvas.text(text, cell.columns(5, None)[1], style, "right")
