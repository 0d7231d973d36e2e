"""The “Right now” table."""

from collections.abc import Hashable, Sequence
from itertools import groupby

from collision_lab.engine.phrases import phrase

from ...readings import tables
from ...readings.frames import name_now
from ...session.session import Session
from ...ui import theme
from ...ui.canvas import BODY, HEADING, LABEL, STRONG, Canvas, Style
from ...ui.layout import Box
from ...ui.widget import Widget
from ..parts import marks
from ..parts.panel import TABLE_HOLD, ListPanel

ROW_PITCH = 19

_WITHOUT_BALLS = 170
_TOTALS = len(tables.TOTALS)


def height_for(balls: int) -> float:
    return _WITHOUT_BALLS + ROW_PITCH * balls


class RightNowPanel(ListPanel):
    name = "right now"
    holds_for = TABLE_HOLD
    shows_run = True

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.table = tables.RightNow((), ())
        self.center_of_mass = self._frame_name = ""
        self._source: object = None

    def widgets(self) -> Sequence[Widget]:
        self.fit_balls(self._room)
        return (self.scrollbar,)

    def arrange(self, canvas: Canvas) -> None:
        self._room = round((self.box.height - _WITHOUT_BALLS) / ROW_PITCH)
        self._room = min(self._room, len(self.lab.listed_balls))
        rows = [None] * (self._room + _TOTALS)
        *self._lines, self._center = self.box.inset(14, 6).rows(25, 16, 18, *rows, 22)
        self.place_scrollbar(self._lines[3].through(self._lines[-1 - _TOTALS]))

    def content(self) -> Hashable:
        playback, listed, notation = self.lab.playback, self.lab.listed_balls, self.lab.notation
        is_hidden = self.lab.lessons.hides_result
        # Only an event can change these numbers.
        if (
            source := (playback, playback.history.events, listed, notation, is_hidden)
        ) != self._source:
            self._source = source
            self.table = self.lab.right_now(notation)
        self.center_of_mass = tables.center_of_mass(playback.simulation, notation)
        self._frame_name = name_now(notation.frame, playback.simulation)
        if is_hidden:
            self.center_of_mass = phrase("Center of mass: shown once you have made your prediction")
        return self._table_look(), self.center_of_mass, notation

    def _table_look(self) -> Hashable:
        color = self.lab.player.color_of(self.lab.ui.selected)  # in a crowd it follows the mass
        return self.table, self._has_met_a_wall, self._frame_name, self.scrollbar.first, color

    @property
    def _has_met_a_wall(self) -> bool:
        simulation = self.lab.playback.simulation
        return bool(simulation.wall_bounces) or any(simulation.wall_impulse)

    def paint(self, canvas: Canvas) -> None:
        canvas.keep(self.box, self._table_look(), lambda: self._paint_table(canvas))
        mark, words = self._center.rows(2, None)[1].columns(14, None, gap=6)
        marks.center_of_mass(canvas, mark.center)
        canvas.text(self.center_of_mass, words, Style(13.4))

    def _paint_table(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        columns, rows, note = self.table
        rows = (*self.scrollbar.shown(rows[:-_TOTALS]), *rows[-_TOTALS:])
        title, names, axes, *lines = self._lines
        ball_count = len(rows) - _TOTALS
        if not self._has_met_a_wall:  # until then, the two lines on the walls' share say nothing
            rows = (*rows[:-3], rows[-1])
            lines[-_TOTALS:] = lines[-_TOTALS].through(lines[-1]).rows(None, None)
        canvas.text(tables.RIGHT_NOW, title, HEADING)
        frame, style = self.lab.player.frame, LABEL._replace(color=theme.ACCENT, bold=True)
        beside = title.columns(canvas.text_width(tables.RIGHT_NOW, HEADING) + 10, None)[1]
        if not frame.is_lab:
            name = phrase("in the {frame}", frame=self._frame_name)
            canvas.text(name, beside, style, "right")
        else:
            canvas.text(note, beside, LABEL, "right")
        _paint_rule(canvas, self._center)
        widths = (
            marks.name_width(canvas, rows[ball_count - 1].ball),
            *[None] * (len(columns) - 1),
            100 if len(columns) > 3 else None,
        )

        if note and not frame.is_lab:  # whose name has taken its place
            canvas.text(tables.ROUNDED_SHORT, axes.columns(*widths)[0], LABEL._replace(least=0.6))
        name_boxes, axis_boxes = names.columns(*widths)[1:], axes.columns(*widths)[1:]
        for name, group in groupby(range(len(columns)), key=lambda k: columns[k].name):
            first, *rest = group
            unit = f"({columns[first].unit})"
            if rest:  # x and y, under one heading
                span = name_boxes[first].through(name_boxes[rest[-1]])
                canvas.text(name + " " + unit, span, LABEL, "right")
                for k in (first, *rest):
                    canvas.text(columns[k].axis, axis_boxes[k], LABEL, "right")
            else:
                canvas.text(name, name_boxes[first].columns(6, None)[1], LABEL, "right")
                canvas.text(unit, axis_boxes[first], LABEL, "right")

        for number, (row, line) in enumerate(zip(rows, lines, strict=True)):
            label, *cells = line.columns(*widths)
            is_books = row.label in tables.TOTALS[1:3]
            if number in (0, ball_count):
                _paint_rule(canvas, line)
            if row.ball is None:
                words = label._replace(width=170).columns(4 * is_books, None)[1]
                canvas.text(
                    row.label, words, LABEL if is_books else BODY._replace(color=theme.MUTED)
                )
            else:
                marks.ball_name(canvas, label, row.label, self.lab.player.color_of(row.ball))
            for text, cell in zip(row.cells, cells, strict=True):
                style = STRONG if row.ball is None and not is_books else BODY
                canvas.text(text, cell.columns(5, None)[1], style, "right")


def _paint_rule(canvas: Canvas, line: Box) -> None:
    canvas.rule((line.left, line.top), (line.right, line.top), theme.RULE)
