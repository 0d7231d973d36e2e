"""The values that can be typed while presenting, each under its own heading."""

from collections.abc import Mapping, Sequence

from ...readings.frames import Notation
from ...readings.tables import ball_name
from ...ui import theme
from ...ui.boxes import Aligned, Card, Grid, Sized, column, row
from ...ui.canvas import HEADING, LABEL
from ...ui.fitting import FirstThatFits
from ...ui.node import Node, Span
from ...ui.text import Text
from . import values
from .balls import balls_table
from .parts import Badge
from .values import Value


def starting_values(
    rows: Mapping[int, Sequence[Value]], e: Value, shades: Mapping[int, int], notation: Notation
) -> Card:
    """A wide card has a row for each ball, and a narrow one has a column for each.

    For a lone ball, `e` is the walls' e or the stiffness.
    """
    title, show = notation.say("Starting values"), notation.show
    table = balls_table(rows, shades, notation, selected=-1, can_remove=False, sliders=())
    e_field = values.field(e, notation)
    symbol = "k" if e.field.unit else "e"
    e_column = column(Text(values.heading(e.field, notation), LABEL, "center"), e_field, gap=3)
    heading = Text(title, HEADING, grow=1)
    columns = (
        Sized(table, width=Span.of(30 + 70 * len(next(iter(rows.values())))), grow=2),
        Sized(e_column, width=Span.of(175)),
    )
    wide = [row(each, *columns, gap=theme.LARGE_GAP, align="top") for each in (heading, None)]
    just_e = column(Text(symbol, LABEL, "center"), e_field, gap=3)
    wide.append(row(columns[0], just_e, gap=theme.GAP, align="top"))

    def cells(nodes: Sequence[Node]) -> Node:
        return Grid(tuple(nodes), 50, gap=5)

    badges = [Aligned(Badge(show(ball_name(b)), b, shades[b], 18)) for b in rows]
    lines = [cells(badges)]
    for same in zip(*rows.values(), strict=True):
        lines.append(Text(values.heading(same[0].field, notation), LABEL, "center"))
        lines.append(cells([values.field(value, notation) for value in same]))
    narrow = column(
        *lines, Sized(cells([Aligned(Text(symbol), at=(0.9, 0.5)), e_field]), padding=(0, 4)), gap=0
    )
    return Card(FirstThatFits((*wide, narrow)), id="starting values", name=title)
