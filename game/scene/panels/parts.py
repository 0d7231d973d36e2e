"""Small things that several panels are made of."""

from typing import NamedTuple

from ...readings.frames import Notation
from ...session.actions import showing
from ...ui import icons, theme
from ...ui.boxes import Card, Space, column, largest, row
from ...ui.buttons import Button, Icon
from ...ui.canvas import HEADING, Canvas, Style
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.node import Do, Layout, Node, Span, State, do
from ...ui.text import Text
from ...ui.widget import Group
from ..arena import marks

SMALL_BUTTON, FINGER = 24, 34  # the least height of a control, and its height on a phone
TABLE_SIZE, NARROW_SIZE, ENLARGED_SIZE = 13.5, 13, 22


class Folding(NamedTuple):
    """A table's card can be folded away to its title, or enlarged."""

    card: str
    is_folded: bool = False
    is_enlarged: bool = False


def titled_card(
    id: str,
    title: str,
    beside: Node | None,
    body: Node | None,
    folding: Folding | None,
    notation: Notation,
    remark: Node | None = None,
) -> Card:
    """`beside` goes under the title if there is no room for it. With no `body`, it is one line."""
    buttons = folding and _folding_buttons(title, folding, notation)
    shown = None if folding and folding.is_folded else body
    named = row(
        Text(title, HEADING, least_width=400),
        buttons,
        remark and Space(),
        remark,
        gap=theme.SMALL_GAP,
        grow=1,
    )
    content = column(row(named, beside, gap=2), shown, gap=0)
    return Card(content, id=id, name=title, grow=shown.grow if shown else 0)


def small_button(
    name: str, icon: Icon, action: Do, enabled: bool = True, id: object = None
) -> Button:
    return Button(
        name,
        action,
        icon=icon,
        label="",
        look="flat",
        height=SMALL_BUTTON,
        enabled=enabled,
        tip=name,
        id=id,
    )


def _folding_buttons(title: str, folding: Folding, notation: Notation) -> Group:
    card, is_folded, is_enlarged = folding
    say = notation.say
    fold = small_button(
        say("Unfold “{title}”", title=title)
        if is_folded
        else say("Fold “{title}” away", title=title),
        icons.unfold if is_folded else icons.fold,
        do(showing.switch_folded, card),
        id=("fold", card),
    )
    enlarge = small_button(
        say("Shrink “{title}”", title=title)
        if is_enlarged
        else say("Enlarge “{title}”", title=title),
        icons.shrink if is_enlarged else icons.enlarge,
        do(showing.switch_enlarged, card),
        id=("enlarge", card),
    )
    return Group(row(fold, enlarge, gap=0), name=title)


@frozen()
class Badge(Node):
    """A ball's number on its color."""

    role = "text"
    bleed = 1

    name: str
    ball: int
    shade: int
    size: float = 16

    def describe(self) -> tuple[str, object]:
        return self.name, None

    def widths(self, layout: Layout) -> Span:
        text = layout.canvas.text_width(str(self.ball + 1), self._style)
        return Span.of(self.size if self.ball < 9 else max(self.size, text + 8))

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(self.size)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        width = self.size if self.ball < 9 else box.width
        box = box.with_height(self.size)._replace(width=width)
        canvas.fill(box, theme.ball_color(self.shade), self.size / 2)
        canvas.text(str(self.ball + 1), box, self._style, "center")

    @property
    def _style(self) -> Style:
        return Style(min(0.72 * self.size, 0.3 * self.size + 7), theme.ON_BALL, bold=True)


@frozen()
class CenterOfMassMark(Node):
    bleed = 1

    def widths(self, layout: Layout) -> Span:
        return Span.of(2 * marks.MARKER_RADIUS + 2)

    def heights(self, layout: Layout, width: float) -> Span:
        return self.widths(layout)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        marks.center_of_mass(canvas, box.center)


@frozen()
class Halves(Node):
    """An x and a y in one cell, each in a column of its own."""

    children: tuple[Node, ...]

    def describe(self) -> tuple[str, object]:
        return "", tuple(child.describe()[0] for child in self.children)

    def widths(self, layout: Layout) -> Span:
        widest, count = largest(map(layout.widths, self.children)), len(self.children)
        return Span.of(count * (widest.natural + theme.GAP) - theme.GAP)

    def heights(self, layout: Layout, width: float) -> Span:
        return layout.heights(self.children[0], width)

    def place(self, layout: Layout, box: Box) -> None:
        cells = box.columns(*[None] * len(self.children), gap=theme.GAP)
        for child, cell in zip(self.children, cells, strict=True):
            child.place(layout, cell)
