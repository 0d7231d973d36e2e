"""The scenarios and the challenges, as cards with pictures."""

from ....session.kiosk.actions import on_visit
from ....session.kiosk.visit import Visit
from ....ui import icons, theme
from ....ui.boxes import Aligned, Layers, column
from ....ui.buttons import Tile
from ....ui.canvas import Canvas, Style
from ....ui.frozen import frozen
from ....ui.geometry import Box
from ....ui.node import Layout, Node, Span, State, do
from ....ui.text import Text
from ...arena.tabletop.miniature import Miniature
from ...challenges.emblem import Emblem
from .parts import share

_LONGEST_TITLE = 44  # characters; a longer one is the user's own, and is shortened


def card_tile(visit: Visit, index: int) -> Tile:
    card, notation = visit.shelves[visit.shelf][index], visit.session.notation
    title = notation.show(card.title)
    picture: Node = Emblem(card.challenge) if card.challenge else share(Miniature(card.scenario))
    solved = notation.say("Solved: {title}", title=title) if visit.has_solved(card) else ""
    if solved:
        picture = Layers((picture, Aligned(_Tick(solved), at=(1, 0))))
    words = Text(title, Style(12), "center", shorten="end" if len(title) > _LONGEST_TITLE else "")
    return Tile(
        title,
        do(on_visit, Visit.choose_card, index),
        lit=visit.card is card,
        tip=solved,
        child=picture if card.challenge else column(picture, words, gap=0),
        padding=(5, 5),
        id=("card", index),
    )


@frozen()
class _Tick(Node):
    """It is square, so that it does not look like a ball."""

    role = "picture"

    name: str

    def describe(self) -> tuple[str, object]:
        return self.name, None

    def widths(self, layout: Layout) -> Span:
        return Span.of(20)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(16)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        canvas.fill(box, theme.GOOD, 4)
        icons.tick(canvas, box.center, theme.INK)
