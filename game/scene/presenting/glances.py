"""The two tables while presenting: few rows, so that their type can be large."""

from collections.abc import Hashable, Sequence

from collision_lab.engine.phrases import phrase

from ...readings import tables
from ...readings.tables import Row
from ...session.session import Session
from ...session.setup.fields import Field
from ...ui import theme
from ...ui.canvas import BODY, LABEL, STRONG, Canvas, Style
from ...ui.layout import Box
from ...ui.number_field import NumberField
from ...ui.widget import Widget
from ..parts import marks
from ..parts.panel import TABLE_HOLD, Panel
from ..setup.rows import number_field
from . import short_tables as glances

_GIVENS_HEIGHT, _FIELD_WIDTH = 22, 66
_LEAST = 0.45  # for values such as (−3.2e−9, −1.1e−11)
_COLUMNS = ((phrase("Velocity"), "m/s"), (phrase("Momentum"), "kg·m/s"), (phrase("Energy"), "J"))


class _Glance(Panel):
    holds_for = TABLE_HOLD
    shows_run = True

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.rows: list[Row] = []

    def paint_cells(
        self, canvas: Canvas, cells: list[list[Box]], marks_equals: bool = False
    ) -> None:
        """All in one size: the largest at which every one of them fits."""
        pieces = [
            (text, box.columns(6, None)[1], row)
            for row, boxes in zip(self.rows, cells, strict=False)
            for text, box in zip(row.cells, boxes, strict=True)
            if text
        ]
        shares = (box.width / canvas.text_width(text, _style_of(row)) for text, box, row in pieces)
        share = max(min(1, *shares), 0.7)
        for text, box, row in pieces:
            style = _style_of(row)._replace(size=BODY.size * share, least=_LEAST / share)
            is_kept = marks_equals and row.ball is None and len(set(row.cells)) == 1
            canvas.text(text, box, style._replace(color=theme.GOOD) if is_kept else style, "right")

    def rows_look(self) -> Hashable:
        """With the balls' colors, which in a crowd follow their masses."""
        balls = (row.ball for row in self.rows if row.ball is not None)
        return tuple(self.rows), tuple(map(self.lab.player.color_of, balls))

    def paint_name(self, canvas: Canvas, row: Row, box: Box) -> Box:
        """A ball's number, after a dot. Returns the room that is left."""
        if row.ball is None:
            return box
        name, rest = box.columns(marks.number_width(row.ball), None)
        marks.ball_name(canvas, name, str(row.ball + 1), self.lab.player.color_of(row.ball))
        return rest


class RightNowGlance(_Glance):
    """Its first line has the masses and e, so that a “what if?” needs no other screen."""

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self._givens: dict[Field, NumberField] = {}

    def widgets(self) -> Sequence[Widget]:
        if [*self._givens] != (fields := [*glances.givens(self.lab)]):
            self._givens = {f: self._givens.get(f) or number_field(self.lab, f) for f in fields}
        for widget, (_, box) in zip(self._givens.values(), self._places(), strict=False):
            widget.box = box
        return [*self._givens.values()]

    def content(self) -> Hashable:
        self.rows = glances.right_now(self.lab)
        return self.rows_look(), tuple(self._givens)

    def _places(self) -> list[list[Box]]:
        line = self.box.inset(9, 4).rows(_GIVENS_HEIGHT)[0]
        masses = [0.38 * line.width] * 2 if len(self._givens) > 2 else [0.55 * line.width]
        return [
            cell.columns(None, min(_FIELD_WIDTH, cell.width - 12), gap=3)
            for cell in line.columns(*masses, None, gap=3)
        ]

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        for given, (box, _) in zip(glances.givens(self.lab).values(), self._places(), strict=False):
            canvas.text(given, box, LABEL._replace(least=_LEAST), "right")
        table = self.box.inset(9, 4).rows(_GIVENS_HEIGHT, None)[1]
        names, units, *lines = table.rows(*[None] * (2 + len(self.rows)))
        first = marks.number_width(self.rows[0].ball)
        widths = (first, None, None, max(54, 0.22 * names.width * self.lab.notation.on_track))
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
        self.paint_cells(canvas, [line.columns(*widths)[1:] for line in lines])


class CollisionGlance(_Glance):
    def content(self) -> Hashable:
        collision = self.lab.playback.selected
        self.rows, self._energy = (
            glances.before_and_after(self.lab, collision) if collision else ([], "")
        )
        self._name = collision.name if collision else ""
        return self.rows_look(), self._energy, self._name

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        if not self.rows:
            quiet = BODY._replace(color=theme.MUTED)
            canvas.middle_paragraph(
                phrase("No collision yet."), self.box.inset(9, 5), quiet, "center"
            )
            return
        head, *lines, last = self.box.inset(9, 5).rows(*[None] * 6)
        widths = (0.33 * head.width, None, None)
        title, *stages = head.columns(*widths)
        canvas.text(self._name, title, STRONG._replace(least=_LEAST))
        for stage, box in zip(tables.STAGES, stages, strict=False):
            canvas.text(stage, box, LABEL, "right")
        for row, line in zip(self.rows, lines, strict=False):
            name = line.columns(*widths)[0]
            canvas.text(row.label, self.paint_name(canvas, row, name), LABEL._replace(least=_LEAST))
        self.paint_cells(canvas, [line.columns(*widths)[1:] for line in lines], marks_equals=True)
        canvas.rule((last.left, last.top), (last.right, last.top), theme.RULE)
        canvas.text(self._energy, last, LABEL._replace(color=theme.TEXT, least=_LEAST))


def _style_of(row: Row) -> Style:
    return STRONG if row.ball is None else BODY
