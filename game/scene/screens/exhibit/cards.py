"""The scenarios and the challenges, as cards with pictures."""

from ....session.kiosk.actions import on_visit
from ....session.kiosk.sizes import TARGET
from ....session.kiosk.visit import Visit
from ....ui import icons, theme
from ....ui.boxes import Aligned, Layers, column, row
from ....ui.buttons import Button, Tile
from ....ui.canvas import Canvas, Style
from ....ui.frozen import frozen
from ....ui.geometry import Box
from ....ui.node import Layout, Node, Span, State, do
from ....ui.text import Text
from ....ui.widget import Group
from ...arena.thumbnail import Thumbnail
from ...challenges.emblem import Emblem
from .parts import GAP, share

_LEAST_WIDTH, _WIDEST, _HEIGHT = 86, 220, 60
_MOST_SHOWN = 6
_LONGEST_TITLE = 44  # characters; a longer one is the user's own, and is shortened


def shelves(visit: Visit) -> Node | None:
    if len(visit.shelves) < 2:
        return None
    say = visit.session.notation.say
    first = say("Explore") if visit.shelves[0][0].step is None else say("Lesson")
    buttons = (
        Button(
            name, do(on_visit, Visit.turn_to, shelf), visit.shelf == shelf, height=TARGET, grow=1
        )
        for shelf, name in enumerate((first, say("Challenges")))
    )
    return Group(row(*buttons, gap=GAP, align="stretch"), name=f"{first}, " + say("Challenges"))


def cards(visit: Visit, rows: int) -> Node:
    say = visit.session.notation.say
    tiles = tuple(card_tile(visit, index) for index in range(len(visit.shelves[visit.shelf])))
    more = Button(say("More"), do(on_visit, Visit.turn_page))
    return Group(_Pages(tiles, more, visit.page, rows), name=say("Scenarios"))


def card_tile(visit: Visit, index: int) -> Tile:
    card, notation = visit.shelves[visit.shelf][index], visit.session.notation
    title = notation.show(card.title)
    picture: Node = share(
        Emblem(card.challenge)
        if card.challenge
        else Thumbnail(card.scenario, Span.of(20), zoom=2.5)
    )
    solved = notation.say("Solved: {title}", title=title) if visit.has_solved(card) else ""
    if solved:
        picture = Layers((picture, Aligned(_Tick(solved), at=(1, 0))), grow=1)
    words = Text(title, Style(12), "center", shorten="end" if len(title) > _LONGEST_TITLE else "")
    return Tile(
        title,
        do(on_visit, Visit.choose_card, index),
        lit=visit.card is card,
        tip=solved,
        child=column(picture, words, gap=0),
        padding=(5, 5),
        id=("card", index),
    )


@frozen()
class _Pages(Node):
    """Equal cells, as many as fit. If there are more cards, the last cell turns the page."""

    cards: tuple[Tile, ...]
    more: Node
    page: int
    rows: int

    def widths(self, layout: Layout) -> Span:
        return Span.of(2 * self._least_width(layout) + GAP)

    def heights(self, layout: Layout, width: float) -> Span:
        columns, cell = self._columns(layout, width)
        rows = min(self.rows, -(-len(self.cards) // columns))
        height = max(_HEIGHT, *(layout.heights(card, cell).least for card in self.cards))
        return Span.of(rows * (height + GAP) - GAP)

    def place(self, layout: Layout, box: Box) -> None:
        columns, width = self._columns(layout, box.width)
        lines = box.rows(*[None] * min(self.rows, -(-len(self.cards) // columns)), gap=GAP)
        cells = [cell for line in lines for cell in line.columns(*[width] * columns, gap=GAP)]
        shown, each = self.cards, len(cells) - 1
        if has_pages := len(shown) > len(cells):
            first = self.page % -(-len(shown) // each) * each
            shown = shown[first : first + each]
        for card, cell in zip(shown, cells, strict=False):
            card.place(layout, cell)
        if has_pages:
            self.more.place(layout, cells[-1])

    def _least_width(self, layout: Layout) -> float:
        """Enough for each title in two lines, within reason."""
        needed = max(max(word, 0.6 * title) for word, title in map(layout.widths, self.cards))
        return min(max(needed, _LEAST_WIDTH), 1.6 * _LEAST_WIDTH)

    def _columns(self, layout: Layout, room: float) -> tuple[int, float]:
        """How many there are, and how wide."""
        fitting = max(int((room + GAP) / (self._least_width(layout) + GAP)), 2)
        count = min(fitting, _MOST_SHOWN // self.rows, len(self.cards))
        return count, min((room + GAP) / count - GAP, _WIDEST)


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
