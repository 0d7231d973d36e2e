"""The “Before and after the collision” table."""

from collections.abc import Sequence
from dataclasses import replace

from ...readings import tables
from ...readings.frames import Notation
from ...readings.tables import BeforeAndAfter, Row
from ...ui import theme
from ...ui.boxes import Sized, column, row
from ...ui.canvas import Style
from ...ui.node import Node, Span
from ...ui.table import Line, Table
from ...ui.text import Text
from .parts import TABLE_SIZE, Badge
from .speech import Reworded

_BETWEEN = Sized(Node(), width=Span.of(theme.LARGE_GAP))  # a row's own gap would part its lines too


def before_and_after(
    table: BeforeAndAfter, shades: dict[int, int], notation: Notation, size: float = TABLE_SIZE
) -> Node:
    """The balls' rows scroll if they must, and the totals stay. A table may lack the last stage."""
    show, small = notation.show, Style(0.92 * size, theme.MUTED)
    stages = tables.STAGES[: len(table.rows[0].cells)]

    def lines(rows: Sequence[Row]) -> tuple[Line, ...]:
        return tuple(
            line(each, k == 0 or rows[k - 1].ball != each.ball) for k, each in enumerate(rows)
        )

    def line(each: Row, is_first: bool) -> Line:
        ball, name = each.ball, show(tables.ball_name(each.ball))
        badge: Node | None = None
        if is_first and ball is None:
            shown = name if notation.on_track else "Σ"
            badge = Reworded(shown, Style(0.92 * size, bold=True), words=name)
        elif is_first and ball is not None:
            badge = Badge(name, ball, shades[ball], 1.15 * size)
        label = Reworded(each.label, small, words="" if is_first else f"{name}, {each.label}")
        change = each.cells[2:] or (notation.number(0) if len({*each.cells}) == 1 else "",)
        is_kept = ball is None and change[0] == notation.number(0)
        styles = [Style(size)] * len(stages)
        if is_kept:
            styles[-1] = Style(size, theme.GOOD, bold=True)
        cells = (Text(c, style, "right", 400) for c, style in zip(each.cells, styles, strict=True))
        return Line((badge, label, *cells), has_rule=is_first)

    note = Text(table.note, small) if table.note else None
    head = Line((None, note, *(Text(show(stage), small, "right") for stage in stages)))
    lost = Text(table.energy_lost, Style(size, bold=True), least_width=600)
    wall = small._replace(color=theme.ACCENT)
    facts = [Text(fact.text(notation), Style(size), least_width=600) for fact in table.facts]
    # An impulse alone shares the last line, so that the table needs no more room for it.
    beside = [replace(facts.pop(), align="right", grow=1)] if len(facts) == 1 else []
    return column(
        Table(
            id="impact table",
            name=show(tables.BEFORE_AND_AFTER),
            head=(head,),
            body=lines([each for each in table.rows if each.ball is not None]),
            foot=lines([each for each in table.rows if each.ball is None]),
            labels=2,
            keys=("↑", "↓"),
        ),
        row(
            lost,
            Text(table.share_lost, small, least_width=600) if table.share_lost else None,
            *beside,
            Text(table.wall, wall, "right", 300, grow=1) if table.wall else None,
            gap=theme.SMALL_GAP,
        ),
        row(*(row(fact, _BETWEEN, gap=0) for fact in facts), gap=0) if facts else None,
        gap=3,
    )
