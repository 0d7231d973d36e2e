"""The arena while presenting, and its cards, which are docked beside it or dragged over it."""

from typing import Literal, NamedTuple

from ...session.actions import instruments
from ...ui import theme
from ...ui.boxes import Card, Face
from ...ui.canvas import Canvas
from ...ui.events import ARROWS, Key
from ...ui.frozen import frozen
from ...ui.geometry import Box, Point, along
from ...ui.node import Layout, Node, Span, State, do
from ...ui.scroll import Scroll
from ...ui.widget import Press, Use, Widget
from ..arena.picture import Arena

GAP = 5
VALUES, RIGHT_NOW, CARD = "starting values", "right now", "card"

_PADDING = (10, 4)
_KEY_STEP = 16
# The docks do not depend on what the tables hold, so that the arena stays still when one fills in.
_TABLE_WIDTH, _TABLE_HEIGHT, _NARROW_TABLE_HEIGHT = 345, 162, 187
_BUMPER_LINE = 22  # of forces in one table, and of stored energy in the other
_LEAST_TABLE_WIDTH = 240
_VALUES_WIDTH, _VALUES_HEIGHT = 520, 84
_NARROW_VALUES_WIDTH, _NARROW_VALUES_HEIGHT = 140, 100  # Narrow headings take two lines.
_LARGE_WIDTH, _LARGE_HEIGHT = 440, 220
_LEAST_ARENA = 110


class Dock(NamedTuple):
    box: Box
    side: Literal["right", "bottom"]


class Placed(NamedTuple):
    card: Card  # its id names its dock
    handle_name: str
    handle_words: str
    middle: Point | None  # where it was dragged to, as shares of the screen


@frozen()
class Stage(Node):
    arena: Arena
    cards: tuple[Placed, ...]
    has_large_card: bool

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(_LEAST_ARENA + 100)

    def place(self, layout: Layout, box: Box) -> None:
        names = [str(each.card.id) for each in self.cards]
        on_track = self.arena.moment.on_track
        more = _BUMPER_LINE if self.arena.moment.scenario.contact == "soft" else 0
        plans = _large_plans(box) if self.has_large_card else _plans(box, names, on_track, more)
        docks = max(plans, key=lambda plan: self._worth(_left_by(box, [plan[n] for n in names])))
        docked = [docks[str(each.card.id)] for each in self.cards if not each.middle]
        self.arena.place(layout, _left_by(box, docked))
        window = layout.window
        for card, name, words, middle in sorted(self.cards, key=lambda each: bool(each.middle)):
            room = docks[str(card.id)].box
            if middle:
                wanted = middle[0] * window.width, middle[1] * window.height
                above_the_bar = Box(box.left, GAP).through(box)
                spot = above_the_bar.inset(room.width / 2, room.height / 2).nearest(wanted)
                room = Box.around(spot, room.width, room.height)
            layout.add(Face(card.name, id=card.id), room)
            handle = Handle(
                id=(card.id, "handle"),
                name=name,
                words=words,
                card=str(card.id),
                middle=middle,
                window=window,
            )
            layout.add(handle, room)
            Scroll(card.child, id=(card.id, "scroll")).place(layout, room.inset(*_PADDING))

    def _worth(self, room: Box) -> float:
        """About how many layout units a meter would have."""
        moment = self.arena.moment
        size = moment.scenario.arena
        height = 0.1 * size.width if moment.on_track else size.height
        return min((room.width - 40) / size.width, (room.height - 42) / height)


def _plans(stage: Box, names: list[str], on_track: bool, more: float) -> list[dict[str, Dock]]:
    """The ways to dock the short tables and the starting values."""
    if stage.width < 2 * _LEAST_TABLE_WIDTH or stage.height > 1.1 * stage.width:
        strip = _NARROW_VALUES_HEIGHT if VALUES in names else -GAP
        height = min(_TABLE_HEIGHT + more, (stage.height - strip - _LEAST_ARENA) / 2 - 2 * GAP)
        boxes = stage.rows(None, height, height, strip, gap=GAP)[1:]
        return [
            {n: Dock(b, "bottom") for n, b in zip((RIGHT_NOW, CARD, VALUES), boxes, strict=True)}
        ]

    def tables_in(line: Box) -> dict[str, Dock]:
        first, second = line.columns(0.47 * line.width, None, gap=GAP)
        return {RIGHT_NOW: Dock(first, "bottom"), CARD: Dock(second, "bottom")}

    # In a narrow card a track's table wraps its lines, and a plane's has smaller type.
    wraps = on_track and 0.53 * stage.width < _TABLE_WIDTH
    height = min(
        (_NARROW_TABLE_HEIGHT if wraps else _TABLE_HEIGHT) + more, stage.height - _LEAST_ARENA - GAP
    )
    strip = _VALUES_HEIGHT if VALUES in names else -GAP
    _, line, under = stage.rows(None, height, strip, gap=GAP)
    plans = [tables_in(line) | {VALUES: Dock(under, "bottom")}]
    above, line = stage.rows(None, height, gap=GAP)
    beside = above.columns(None, _NARROW_VALUES_WIDTH)[1]
    plans.append(tables_in(line) | {VALUES: Dock(beside, "right")})
    left, right = stage.columns(None, _TABLE_WIDTH, gap=GAP)
    if stage.height >= 2 * _TABLE_HEIGHT and left.width >= _VALUES_WIDTH:
        first, second = right.rows(None, None, gap=GAP)
        under = left.rows(None, _VALUES_HEIGHT)[1]
        plans.append(
            {
                RIGHT_NOW: Dock(first, "right"),
                CARD: Dock(second, "right"),
                VALUES: Dock(under, "bottom"),
            }
        )
    return plans


def _large_plans(stage: Box) -> list[dict[str, Dock]]:
    height = min(max(0.52 * stage.height, _LARGE_HEIGHT), stage.height - _LEAST_ARENA - GAP)
    plans = [{CARD: Dock(stage.rows(None, height)[1], "bottom")}]
    if stage.width > _LARGE_WIDTH + 300:
        plans.append({CARD: Dock(stage.columns(None, _LARGE_WIDTH)[1], "right")})
    return plans


def _left_by(stage: Box, docks: list[Dock]) -> Box:
    right = min([stage.right, *(d.box.left - GAP for d in docks if d.side == "right")])
    bottom = min([stage.bottom, *(d.box.top - GAP for d in docks if d.side == "bottom")])
    return stage.through(Box(right, bottom))


@frozen(kw_only=True)
class Handle(Widget):
    """It lies under all that a card holds. A double click, or Enter, docks the card again."""

    role = "panel"
    cursor = "move"

    card: str
    middle: Point | None
    window: Box
    words: str

    def spoken(self) -> str:
        return self.words

    def press(self, press: Press) -> None:
        if press.clicks > 1:
            press.run(do(instruments.move_table, self.card, None))

    def drag(self, press: Press) -> None:
        if press.has_moved:
            self._move(press, press.shift)

    def cancel(self, use: Use) -> None:
        use.run(do(instruments.move_table, self.card, self.middle))

    def key(self, key: Key, use: Use) -> bool:
        if key.name == "Enter":
            use.run(do(instruments.move_table, self.card, None))
        elif key.name in ARROWS:
            right, up = ARROWS[key.name]
            self._move(use, (right * _KEY_STEP, -up * _KEY_STEP))
        return key.name in ("Enter", *ARROWS)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        if state.focused:
            canvas.outline(box, theme.FOCUS, theme.PANEL_CORNER, 2)
        elif state.hovered or self.middle:
            canvas.outline(box, theme.EDGE, theme.PANEL_CORNER)

    def _move(self, use: Use, shift: Point) -> None:
        x, y = along(use.box.center, shift, 1)
        middle = x / self.window.width, y / self.window.height
        use.run(do(instruments.move_table, self.card, middle))
