"""The “Right now” table."""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ...readings import tables
from ...readings.frames import Notation
from ...readings.tables import RightNow, Row
from ...ui import theme
from ...ui.boxes import Card, column, row
from ...ui.canvas import Style
from ...ui.node import Node
from ...ui.table import Line, Table
from ...ui.text import Text
from .bars import Bar
from .parts import TABLE_SIZE, Badge, CenterOfMassMark, Folding, Halves, titled_card
from .speech import Reworded, Unspoken


class Extras(NamedTuple):
    """What the lab shows besides the numbers. A screen with little room leaves it out."""

    momentum_bars: tuple[Bar, ...] = ()
    energy_bar: Bar | None = None
    center_of_mass: str = ""
    frame: str = ""  # its name, unless it is the lab's


def right_now(
    table: RightNow,
    shades: dict[int, int],
    notation: Notation,
    *,
    has_met_a_wall: bool,
    selected: int = 0,
    extras: Extras = Extras(),  # noqa: B008
    folding: Folding | None = None,
    size: float = TABLE_SIZE,
    gap: float = 3,
) -> Card:
    title = notation.show(tables.RIGHT_NOW)
    small = Style(0.92 * size, theme.MUTED)
    *balls, momentum, walls, starting, energy = table.rows
    groups = [[*group] for _, group in groupby(enumerate(table.columns), lambda c: c[1].name)]
    head: list[Node | None] = [None]
    for group in groups:
        quantity = group[0][1]
        name = Text(quantity.name, small, "right")
        axes = Halves(tuple(Unspoken(each.axis, small, "right") for _, each in group))
        if group[1:]:
            head.append(column(Text(f"{name.text} ({quantity.unit})", small, "right"), axes, gap=0))
        else:
            head.append(Text(f"{name.text}\n({quantity.unit})", small, "right"))

    def line(ball: Row) -> Line:
        assert ball.ball is not None
        cells = [
            Reworded(cell, Style(size), "right", words=f"{quantity.axis} {cell}".lstrip())
            for cell, quantity in zip(ball.cells, table.columns, strict=True)
        ]
        values = (
            Halves(tuple(cells[k] for k, _ in g)) if g[1:] else cells[g[0][0]] for g in groups
        )
        badge = Badge(ball.label, ball.ball, shades[ball.ball], 1.15 * size)
        return Line((badge, *values), has_rule=ball is balls[0], id=("right now", ball.ball))

    def total(each: Row, unit: str, is_main: bool = True) -> Node:
        cells = [cell for cell in each.cells if cell]
        is_hidden = tables.HIDDEN in cells
        value = Reworded(
            f"{notation.pair(cells)} {unit}",
            Style(size, bold=True) if is_main else small,
            "right",
            400,
            words=notation.say("Hidden until you have made your prediction.") if is_hidden else "",
        )
        return row(Text(each.label, Style(size, theme.MUTED) if is_main else small, grow=1), value)

    remarks = [
        table.note,
        extras.frame and notation.say("in the {frame}", frame=extras.frame),
    ]
    body = column(
        Table(
            id="right now table",
            name=title,
            head=(Line(tuple(head)),),
            body=tuple(map(line, balls)),
            reveals=("right now", selected),
            line_gap=max(gap - 3, 0),
        ),
        total(momentum, "kg·m/s"),
        _by_axis(extras.momentum_bars, small) if extras.momentum_bars else None,
        # Until a ball meets a wall, the two lines on the walls' share say nothing.
        *(
            total(each, "kg·m/s", is_main=False)
            for each in (walls, starting)
            if has_met_a_wall and any(each.cells)
        ),
        total(energy, "J"),
        extras.energy_bar,
        *(total(Row(name, values), unit, is_main=False) for name, values, unit in table.facts),
        row(CenterOfMassMark(), center_of_mass(extras.center_of_mass, size), gap=6)
        if extras.center_of_mass
        else None,
        gap=gap,
    )
    remark = "  ·  ".join(filter(None, remarks))
    style = Style(theme.SMALL, theme.ACCENT if extras.frame else theme.MUTED)
    beside = Text(remark, style, "right") if remark else None
    return titled_card("right now", title, beside, body, folding, notation)


def center_of_mass(text: str, size: float) -> Text:
    return Text(text, Style(0.92 * size, theme.MUTED), id="center of mass", grow=1)


def _by_axis(bars: tuple[Bar, ...], style: Style) -> Node:
    if len(bars) == 1:
        return bars[0]
    labeled = (
        row(Unspoken(axis, style), replace(bar, grow=1), gap=6)
        for axis, bar in zip("xy", bars, strict=True)
    )
    return column(*labeled, gap=0)
