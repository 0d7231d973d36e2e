"""A list with one row chosen, by the pointer or by the arrow keys."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from . import scrollbar, theme
from .button import Icon
from .canvas import BODY, Canvas
from .keyboard import Key
from .layout import Box
from .widget import Press, Widget

_PADDING = 4


class Item(NamedTuple):
    text: str
    icon: Icon | None = None


class Listing(NamedTuple):
    items: Callable[[], Sequence[Item]]
    chosen: Callable[[], int | None]
    choose: Callable[[int], None]
    accept: Callable[[], None] = lambda: None  # on Enter or a double click


class ListBox(Widget):
    def __init__(self, listing: Listing, row_height: float = 27, has_icons: bool = False) -> None:
        super().__init__(lambda: bool(listing.items()))
        self.scrollbar = scrollbar.Scrollbar()
        self._listing = listing
        self._row_height = row_height
        self._icon_width = 26 if has_icons else 0
        self.end_width = 0.0  # left free at the end of each row
        self._revealed: Hashable = None

    def place(self, box: Box) -> None:
        self.box, _, self.scrollbar.box = box.columns(None, 2, scrollbar.WIDTH)

    def widgets(self) -> tuple[Widget, Widget]:
        """Itself and its scrollbar. A newly chosen row scrolls into sight."""
        items, chosen = self._listing.items(), self._listing.chosen()
        self.scrollbar.fit(len(items), self._room)
        if (revealed := (chosen, len(items), tuple(items[:2]))) != self._revealed:
            self._revealed = revealed
            self.scrollbar.reveal(chosen or 0)
        return self, self.scrollbar

    def row_box(self, row: int) -> Box:
        top = self.box.top + _PADDING + (row - self.scrollbar.first) * self._row_height
        return self.box.inset(_PADDING, 0)._replace(top=top, height=self._row_height)

    def press(self, press: Press) -> None:
        for row in self.scrollbar.shown(range(len(self._listing.items()))):
            if self.row_box(row).contains(press.point):
                was_chosen = row == self._listing.chosen()
                self._listing.choose(row)
                if was_chosen and press.clicks > 1:
                    self._listing.accept()

    def key(self, key: Key) -> bool:
        count, chosen = len(self._listing.items()), self._listing.chosen()
        self.scrollbar.fit(count, self._room)
        strides = self.scrollbar.strides
        if key.name in strides:
            row = (-1 if chosen is None else chosen) + strides[key.name]
            self._listing.choose(min(max(row, 0), count - 1))
        elif key.name == "Enter" and not key.repeated:
            self._listing.accept()
        return key.name in (*strides, "Enter")

    def value(self) -> Hashable:
        shown = self.scrollbar.shown(self._listing.items())
        return tuple(shown), self.scrollbar.first, self._listing.chosen()

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(self.box, theme.WELL, theme.CORNER)
        shown = self.scrollbar.shown(self._listing.items())
        for row, (text, icon) in enumerate(shown, self.scrollbar.first):
            box = self.row_box(row)
            if row == self._listing.chosen():
                canvas.fill(box, theme.SELECTION, theme.CORNER - 2)
            picture, words, _ = box.inset(7, 0).columns(self._icon_width, None, self.end_width)
            if icon:
                icon(canvas, (picture.left + 9, picture.center[1]), theme.MUTED)
            canvas.text(canvas.abridged(text, BODY, 1.1 * words.width), words)
        self.draw_focus(canvas)

    @property
    def _room(self) -> int:
        return int((self.box.height - 2 * _PADDING) / self._row_height)
