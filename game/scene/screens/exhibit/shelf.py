"""The cards' place: a rail beside the table, or a row under it."""

from ....session.kiosk.actions import on_visit
from ....session.kiosk.sizes import TARGET
from ....session.kiosk.visit import Visit
from ....ui.boxes import column, row
from ....ui.frozen import frozen
from ....ui.geometry import Box
from ....ui.node import Layout, Node, Span, do
from ....ui.widget import Group
from ...panels import pictograms
from .cards import card_tile
from .parts import GAP, PictureButton

_NARROWEST, _WIDEST = 2 * TARGET + 2 * GAP, 132
_LOWEST, _TALLEST = 44, 96
_BETWEEN = 4


def shelf(visit: Visit, is_rail: bool) -> Node:
    say = visit.session.notation.say
    tiles = tuple(card_tile(visit, index) for index in range(len(visit.shelves[visit.shelf])))
    more = PictureButton(say("More"), do(on_visit, Visit.turn_page), icon=pictograms.onward)
    chosen = next((at for at, tile in enumerate(tiles) if tile.lit), 0)
    cards = Group(
        _Pages(tiles, more, chosen, visit.pages_turned, is_rail), name=say("Scenarios"), grow=1
    )
    if is_rail:
        return column(_switch(visit), cards, gap=GAP)
    return row(_switch(visit), cards, gap=GAP, align="stretch")


def _switch(visit: Visit) -> Node | None:
    if len(visit.shelves) < 2:
        return None
    say = visit.session.notation.say
    names = say("Explore") if visit.shelves[0][0].step is None else say("Lesson"), say("Challenges")
    buttons = (
        PictureButton(name, do(on_visit, Visit.turn_to, at), visit.shelf == at, icon=icon, grow=1)
        for at, (name, icon) in enumerate(
            zip(names, (pictograms.balls, pictograms.trophy), strict=True)
        )
    )
    return Group(row(*buttons, gap=_BETWEEN, align="stretch"), name=", ".join(names))


@frozen()
class _Pages(Node):
    """Equal cells, as many as fit. If there are more cards, the last cell turns the page."""

    cards: tuple[Node, ...]
    more: Node
    chosen: int
    pages_turned: int  # from the chosen card's
    is_rail: bool

    def widths(self, layout: Layout) -> Span:
        """Enough for each title in two lines, within reason."""
        needed = max(max(word, 0.6 * title) for word, title in map(layout.widths, self.cards))
        return Span.of(min(max(needed, _NARROWEST), _WIDEST))

    def heights(self, layout: Layout, width: float) -> Span:
        if self.is_rail:
            return Span(2 * TARGET, 10 * _TALLEST)
        return Span.of(max(self._least_heights(layout, self.widths(layout).least)))

    def place(self, layout: Layout, box: Box) -> None:
        if self.is_rail:
            room, leasts = box.height, self._least_heights(layout, box.width)
        else:
            room, leasts = box.width, [self.widths(layout).least] * len(self.cards)
        shown = self.cards
        if has_pages := sum(leasts) + _BETWEEN * (len(leasts) - 1) > room:
            each = max(int((room - TARGET) / (max(leasts) + _BETWEEN)), 1)
            first = (self.chosen // each + self.pages_turned) % -(-len(shown) // each) * each
            shown, leasts = shown[first : first + each], [*[max(leasts)] * each, TARGET]
        spare = min((room + _BETWEEN - sum(leasts)) / len(leasts) - _BETWEEN, _TALLEST - _LOWEST)
        cut = box.rows if self.is_rail else box.columns
        cells = cut(*(least + spare for least in leasts), gap=_BETWEEN)
        for card, cell in zip(shown, cells, strict=False):
            card.place(layout, cell)
        if has_pages:
            self.more.place(layout, cells[-1])

    def _least_heights(self, layout: Layout, width: float) -> list[float]:
        return [max(layout.heights(card, width).least, _LOWEST) for card in self.cards]
