"""The balls' starting values: a row for each ball, and a column for each parameter."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...readings.frames import Notation
from ...readings.tables import ball_name
from ...session.actions.parts import on_setup
from ...session.setup.setup import Setup
from ...ui import icons, theme
from ...ui.canvas import LABEL
from ...ui.node import Node, do
from ...ui.table import Line, Table
from ...ui.text import Text
from . import values
from .parts import Badge, small_button
from .values import Value


def balls_table(
    rows: Mapping[int, Sequence[Value]],
    shades: Mapping[int, int],
    notation: Notation,
    *,
    selected: int,
    can_remove: bool,
    sliders: tuple[str, ...],
    is_roomy: bool = False,
    height: float = theme.FIELD_HEIGHT,
    id: str = "balls",
) -> Table:
    """`sliders` names the parameters that have a slider before their field."""
    head: list[Node | None] = [None]
    grows = [0.0]
    for value in next(iter(rows.values())):
        if value.field.name in sliders:
            head.append(None)
            grows.append(3)
        style = LABEL if value.is_used else LABEL._replace(color=theme.DISABLED)
        head.append(
            Text(values.heading(value.field, notation), style, "center", 120 if is_roomy else 0)
        )
        grows.append(1)

    def line(ball: int) -> Line:
        cells: list[Node] = [Badge(notation.show(ball_name(ball)), ball, shades[ball], 24)]
        for value in rows[ball]:
            if value.field.name in sliders:
                slider = values.slider(value, notation, theme.ball_color(shades[ball]))
                cells.append(replace(slider, height=height))
            cells.append(replace(values.field(value, notation), height=height))
        if can_remove:
            name = notation.say("Remove ball {ball}", ball=ball + 1)
            cells.append(small_button(name, icons.cross, do(on_setup, Setup.remove_ball, ball)))
        is_marked = ball == selected and len(rows) > 2
        return Line(tuple(cells), is_selected=is_marked, id=(id, ball))

    if can_remove:
        head.append(None)
        grows.append(0)
    return Table(
        id=id,
        name=notation.say("Starting values"),
        head=(Line(tuple(head)),),
        body=tuple(map(line, rows)),
        grows=tuple(grows),
        gap=6,
        line_gap=3,
        reveals=(id, selected),
    )
