"""The Impact tab: the “Before and after the collision” table."""

from collections.abc import Sequence
from itertools import chain, groupby

from collision_lab.engine.phrases import phrase

from ...readings import tables
from ...readings.history import Collision
from ...session.session import Session
from ...ui import theme
from ...ui.canvas import BODY, LABEL, Canvas, Style
from ...ui.layout import Box
from ...ui.widget import Widget
from ..actions import file_actions
from ..parts import marks
from .collision_card import CollisionCard

_SHORTEST_ROW = 17
_TALLEST_ROW = 40
_WALL_LINE = 17


class ImpactPanel(CollisionCard):
    name = "impact"
    promise = phrase("This table fills in at the moment the balls hit.")

    def __init__(self, lab: Session, is_plain: bool = False) -> None:
        """A plain one leaves no room for buttons."""
        super().__init__(lab)
        self._is_plain = is_plain
        self.table: tables.BeforeAndAfter | None = None
        self._record = file_actions.RECORD.button(lab)

    def widgets(self) -> Sequence[Widget]:
        return *super().widgets(), *[self._record] * (self.lab.playback.selected is not None)

    def study(self, collision: Collision | None) -> None:
        lab = self.lab
        self.table = (
            tables.before_and_after(collision, lab.scenario, lab.notation, lab.ui.selected)
            if collision
            else None
        )
        is_explosion = collision is not None and collision.is_explosion
        self.title = tables.AROUND_EXPLOSION if is_explosion else tables.BEFORE_AND_AFTER
        self._fit_rows()

    def arrange(self, canvas: Canvas) -> None:
        super().arrange(canvas)
        self._stages, self._lines, _, last = self.body.rows(20, None, 5, 43)
        self._summary, self._record.box = last.columns(None, 76, gap=5)
        if self._is_plain:
            self._summary, self._title = last, self._title._replace(width=last.width)

    def paint_collision(self, canvas: Canvas) -> None:
        if (table := self.table) is None:
            return
        widths = (
            max(marks.name_width(canvas, row.ball) for row in table.rows),
            152,
            None,
            None,
            None,
        )
        for stage, box in zip(tables.STAGES, self._stages.columns(*widths)[2:], strict=True):
            canvas.text(stage, box, LABEL, "right")
        canvas.text(table.note, self._stages.columns(widths[0] + widths[1] + 20)[0], LABEL)
        rows = [*chain(*self.scrollbar.shown(self._balls), self._totals)]
        lines, summary = self._lines.rows(*[self._row_height] * len(rows)), self._summary
        for number, (row, line) in enumerate(zip(rows, lines, strict=True)):
            name, *cells = line.columns(*widths)
            if number == 0 or rows[number - 1].ball != row.ball:
                canvas.rule((line.left, line.top), (line.right, line.top), theme.RULE)
                shade = None if row.ball is None else self.lab.player.color_of(row.ball)
                marks.ball_name(canvas, name, tables.ball_name(row.ball), shade)
            _paint_cells(canvas, row, cells, zero=self.lab.notation.number(0))

        canvas.fill(summary, theme.CONTROL, theme.CORNER)
        lost, share = summary.inset(10, 3).rows(None, None)
        if table.wall:
            wall = self._lines.rows(None, _WALL_LINE)[1]
            canvas.text(table.wall, wall, LABEL._replace(color=theme.ACCENT), "right")
        canvas.text(table.energy_lost, lost, Style(13.6, bold=True))
        canvas.text(table.share_lost, share, LABEL)

    def _fit_rows(self) -> None:
        """The balls scroll if they must, a whole ball at a time, and the totals stay."""
        rows = self.table.rows if self.table else ()
        groups = [[*group] for _, group in groupby(rows, key=lambda row: row.ball)]
        *self._balls, self._totals = groups or [[]]
        each = len(groups[0]) if groups else 1
        height = self._lines.height - (_WALL_LINE if self.table and self.table.wall else 0)
        room = (int(height / _SHORTEST_ROW) - len(self._totals)) // each
        shown = each * min(room, len(self._balls))
        self._row_height = min(height / max(shown + len(self._totals), 1), _TALLEST_ROW)
        self.scrollbar.fit(len(self._balls), room)
        self.place_scrollbar(self._lines.rows(shown * self._row_height)[0])


def _paint_cells(canvas: Canvas, row: tables.Row, boxes: list[Box], zero: str) -> None:
    label, *cells = boxes
    canvas.text(row.label, label.columns(6, None)[1], LABEL)
    for stage, text, cell in zip(tables.STAGES, row.cells, cells, strict=True):
        conserved = stage == "Change" and row.ball is None and text == zero
        style = Style(color=theme.GOOD, bold=True) if conserved else BODY
        canvas.text(text, cell.columns(5, None)[1], style, "right")
