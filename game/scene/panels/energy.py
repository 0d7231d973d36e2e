"""Where the starting energy now is: the bar, and its figures."""

from collections.abc import Sequence
from typing import NamedTuple

from ...readings.frames import Notation
from ...readings.graphs import EnergyShares
from ...ui import theme
from ...ui.boxes import Row, column, row
from ...ui.canvas import Canvas, Style
from ...ui.fitting import FirstThatFits
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.node import Layout, Node, Span, State
from ...ui.text import Text
from ...ui.theme import Color
from .bars import Bar


class Holder(NamedTuple):
    name: str
    energy: float
    color: Color


def energy(shares: EnergyShares, balls: Sequence[Holder], bar: Bar, notation: Notation) -> Node:
    say, number = notation.say, notation.number
    sources = [say("{starting} J at the start", starting=number(shares.starting))]
    if shares.released:
        sources.append(say("{released} J released", released=number(shares.released)))
    if shares.from_walls > 0:
        sources.append(say("{from_walls} J from walls", from_walls=number(shares.from_walls)))
    holders = [*balls, Holder(say("Lost"), shares.lost, theme.LOST)]
    if shares.from_walls < 0:
        holders.append(Holder(say("Walls"), -shares.from_walls, theme.WALLS))
    figures = (
        keyed(Swatch(color), f"{name} {number(joules)} J", Style(theme.SMALL))
        for name, joules, color in holders
    )
    caption = say("Where the energy is: {sources}", sources=" + ".join(sources))
    forms = caption, caption.replace(": ", ":\n", 1).replace(" + ", "\n+ ")
    heading = FirstThatFits(tuple(Text(form, Style(theme.SMALL, bold=True)) for form in forms))
    return column(heading, bar, Row(tuple(figures), gap=theme.SMALL_GAP), gap=3)


def keyed(swatch: "Swatch", text: str, style: Style, grow: float = 0) -> Node:
    """An entry of a key. It keeps clear of the next one."""
    words = Text(text, style, least_width=260)
    return row(swatch, words, Node(), gap=theme.SMALL_GAP, grow=grow)


@frozen()
class Swatch(Node):
    color: Color
    width: float = 9
    height: float = 9

    def widths(self, layout: Layout) -> Span:
        return Span.of(self.width)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(self.height)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        canvas.fill(box, self.color, 2)
