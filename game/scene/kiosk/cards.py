"""The scenarios and the challenges, as cards with pictures."""

from collections.abc import Hashable, Sequence
from functools import partial

from collision_lab.engine.phrases import phrase

from ...session.kiosk.cards import Card
from ...session.kiosk.sizes import TARGET
from ...session.kiosk.visit import Visit
from ...ui import icons, theme
from ...ui.button import Button
from ...ui.canvas import Canvas, Style
from ...ui.layout import Box
from ...ui.widget import Widget
from ..arena.thumbnail import paint_thumbnail
from ..parts.panel import Panel
from .arrangement import GAP
from .buttons import BigButton

_LEAST_CARD = (86, 54)
_WIDEST_CARD = 176


class Cards(Panel):
    """Down a column, along a row or in a grid, as its box allows. The rest are a page away."""

    waits_for_input = True

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.lab)
        self._visit = visit
        first = phrase("Lesson") if visit.shelves[0][0].step is not None else phrase("Explore")
        self._shelves = [
            BigButton(
                partial(str, name),
                partial(visit.turn_to, shelf),
                lit=partial(self._is_at, shelf),
                size=14,
            )
            for shelf, name in enumerate((first, phrase("Challenges")))
        ] * (len(visit.shelves) > 1)
        self._cards = [[CardButton(visit, card) for card in shelf] for shelf in visit.shelves]
        self._more = BigButton(lambda: phrase("More"), self._turn_page, icons.following)
        self.shown: list[Button] = []

    def widgets(self) -> Sequence[Widget]:
        return *self._shelves, *self.shown

    def arrange(self, canvas: Canvas) -> None:
        room = self.box
        if self._shelves:
            if room.height > 2 * TARGET:
                shelves, room = room.rows(TARGET, None, gap=GAP)
            else:
                shelves, room = room.columns(min(176, room.width / 3.6), None, gap=GAP)
            for button, box in zip(
                self._shelves, shelves.columns(None, None, gap=GAP), strict=True
            ):
                button.box = box
        cards = self._cards[self._visit.shelf]
        cells = _cells(room, len(cards))
        self.shown = [*cards]
        if len(cards) > len(cells):
            each = len(cells) - 1
            first = self._visit.page % -(-len(cards) // each) * each
            self.shown, self._more.box = [*cards[first : first + each]], cells[-1]
        for card, cell in zip(self.shown, cells, strict=False):
            card.box = cell
        self.shown += [self._more] * (len(cards) > len(cells))

    def _is_at(self, shelf: int) -> bool:
        return self._visit.shelf == shelf

    def _turn_page(self) -> None:
        self._visit.page += 1


class CardButton(Button):
    def __init__(self, visit: Visit, card: Card) -> None:
        super().__init__(
            lambda: card.title, partial(visit.open, card), lit=lambda: visit.card is card
        )
        self._visit, self._card = visit, card

    def value(self) -> Hashable:
        return super().value(), self._visit.has_solved(self._card)

    def draw(self, canvas: Canvas) -> None:
        ink = self.draw_face(canvas, self._lit(), theme.PANEL_CORNER)
        picture, title = self.box.inset(5, 4).rows(None, 16 if self.box.width > 150 else 25, gap=1)
        paint_thumbnail(canvas, picture, self._card.scenario, zoom=2.5)
        canvas.fill_with(self.label, title, Style(theme.SMALL, ink), "center")
        if self._visit.has_solved(self._card):
            badge = Box(self.box.right - 20, self.box.top, 20, 16)  # square, to look like no ball
            canvas.fill(badge, theme.GOOD, 4)
            icons.tick(canvas, badge.center, theme.INK)


def _cells(room: Box, count: int) -> list[Box]:
    rows = max(min(int((room.height + GAP) / (_LEAST_CARD[1] + GAP)), count), 1)
    most = int((room.width + GAP) / (_LEAST_CARD[0] + GAP)) if room.width > _WIDEST_CARD else 1
    columns = min(-(-count // rows), most, 3 if rows > 1 else most)
    room = room._replace(height=min(room.height, 110 * rows))
    lines = room.rows(*[None] * rows, gap=GAP)
    return [cell for line in lines for cell in line.columns(*[None] * columns, gap=GAP)]
