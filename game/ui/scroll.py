"""An area that scrolls when its child is too tall, and a list that is built on it."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from . import theme
from .boxes import Padded
from .buttons import Icon
from .canvas import BODY, Canvas
from .events import Key
from .frozen import frozen
from .geometry import Box, Point
from .node import Do, Layout, Node, Span, State
from .text import shortened
from .widget import Press, Use, Widget, draw_focus

LINE = 36  # that a key or a click of the wheel scrolls
_BAR, _SHORTEST_THUMB, _OVERHANG = 10, 22, 5
_ROW = 27


@frozen(kw_only=True)
class Scroll(Padded):
    """Its bar lies just beyond its right edge, in the padding around it. It needs an id."""

    least_height: float = 60
    reveals: Hashable = None  # the id of a node, which scrolls into sight whenever this changes
    keys: tuple[str, ...] = ()  # that scroll it while nothing has the focus
    name: str = ""

    def heights(self, layout: Layout, width: float) -> Span:
        least, natural = super().heights(layout, width)
        return Span(min(least, self.least_height), natural)

    def place(self, layout: Layout, box: Box) -> None:
        height = max(super().heights(layout, box.width).least, box.height)
        if height < box.height + 0.5:
            super().place(layout, box)
            return
        offset = min(max(layout.scrolls.get(self.id, 0), 0), height - box.height)
        layout.scrolls[self.id] = offset
        shared = {"name": self.name, "area": self.id}
        shared |= {"offset": offset, "room": box.height, "whole": height}
        layout.add(ScrollArea(id=self.id, reveals=self.reveals, keys=self.keys, **shared), box)  # type: ignore[arg-type]
        layout.begin()
        with layout.inside(clip=box.inset(-_OVERHANG, 0), scroll=self.id):
            super().place(layout, box._replace(top=box.top - offset, height=height))
        layout.end()
        bar = Box(box.right + 1, box.top, _BAR, box.height)
        layout.add(Scrollbar(id=(self.id, "bar"), **shared), bar)  # type: ignore[arg-type]


@frozen(kw_only=True)
class _Scrolling(Widget):
    area: Hashable
    offset: float
    room: float
    whole: float

    def key(self, key: Key, use: Use) -> bool:
        down = {"↓": LINE, "Page Down": 0.9 * self.room, "End": self.whole}
        strides = down | {"↑": -LINE, "Page Up": -0.9 * self.room, "Home": -self.whole}
        use.scrolls[self.area] = self.offset + strides.get(key.name, 0)
        return key.name in strides


@frozen(kw_only=True)
class ScrollArea(_Scrolling):
    """It lies under what it holds, and a finger can drag it."""

    cursor = "arrow"
    is_tab_stop = False
    lets_scroll = True
    bleed = 0

    reveals: Hashable
    keys: tuple[str, ...]

    def drag(self, press: Press) -> None:
        press.scrolls[self.area] = self.offset - press.shift[1]


@frozen(kw_only=True)
class Scrollbar(_Scrolling):
    role = "scrollbar"

    def describe(self) -> tuple[str, object]:
        return self.name, self.offset / (self.whole - self.room)

    def press(self, press: Press) -> None:
        self.drag(press)

    def drag(self, press: Press) -> None:
        thumb, y = self._thumb(press.box), press.start[1]
        grip = y - thumb.top if thumb.top <= y <= thumb.bottom else thumb.height / 2
        share = (press.point[1] - grip - press.box.top) / max(press.box.height - thumb.height, 1)
        press.scrolls[self.area] = share * (self.whole - self.room)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        is_held = state.focused or state.pressed
        color = theme.FOCUS if is_held else theme.MUTED if state.hovered else theme.EDGE
        canvas.fill(box.inset(2.5, 0), theme.CONTROL, 2.5)
        canvas.fill(self._thumb(box).inset(2.5, 0), color, 2.5)

    def _thumb(self, box: Box) -> Box:
        height = min(max(box.height * self.room / self.whole, _SHORTEST_THUMB), box.height)
        share = self.offset / (self.whole - self.room)
        return box._replace(top=box.top + share * (box.height - height), height=height)


class Entry(NamedTuple):
    text: str
    icon: Icon | None = None


@frozen(kw_only=True)
class ListBox(Widget):
    """A list of any length, with one row chosen. It needs an id."""

    role = "list"
    lets_scroll = True

    entries: tuple[Entry, ...]
    chosen: int | None
    choose: Do  # with the row
    accept: Do | None = None  # on Enter or a double click
    rows: Span = Span(3, 8)  # that it asks room for

    def describe(self) -> tuple[str, object]:
        return self.name, None if self.chosen is None else self.entries[self.chosen].text

    def widths(self, layout: Layout) -> Span:
        return Span(150, 260)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span(self.rows.least * _ROW, self.rows.natural * _ROW).plus(2 * theme.SMALL_GAP)

    def place(self, layout: Layout, box: Box) -> None:
        layout.add(_Well(), box)
        marker = self.id, self.chosen or 0, len(self.entries), self.entries[:2]
        inside = box.inset(theme.SMALL_GAP, theme.SMALL_GAP).columns(None, _BAR - 2)[0]
        Scroll(_Rows(self, marker), id=(self.id, "area"), reveals=marker).place(layout, inside)

    def row_box(self, box: Box, row: int) -> Box:
        return box._replace(top=box.top + row * _ROW, height=_ROW)

    def press(self, press: Press) -> None:
        row = self._row_at(press.box, press.point)
        press.run(self.choose, row)
        if row == self.chosen and press.clicks > 1:
            press.run(self.accept)

    def key(self, key: Key, use: Use) -> bool:
        down = {"↓": 1, "Page Down": 10, "End": len(self.entries)}
        strides = down | {"↑": -1, "Page Up": -10, "Home": -len(self.entries)}
        if key.name in strides and self.entries:
            row = (-1 if self.chosen is None else self.chosen) + strides[key.name]
            use.run(self.choose, min(max(row, 0), len(self.entries) - 1))
        elif key.name == "Enter" and not key.repeated:
            use.run(self.accept)
        return key.name in (*strides, "Enter")

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        seen, has_icons = canvas.visible, any(entry.icon for entry in self.entries)
        first, last = (self._row_at(box, (0, y)) for y in (seen.top, seen.bottom))
        for row, (text, icon) in enumerate(self.entries[first : last + 1], first):
            line = self.row_box(box, row)
            if row == self.chosen:
                canvas.fill(line, theme.SELECTION, theme.CORNER - 2)
            picture, words = line.inset(7, 0).columns(26 if has_icons else 0, None)
            if icon:
                icon(canvas, (picture.left + 9, picture.center[1]), theme.MUTED)
            canvas.text(shortened(canvas, text, BODY, words.width), words)
        draw_focus(canvas, self.row_box(box, self.chosen or 0).inset(3, 3), state)

    def _row_at(self, box: Box, point: Point) -> int:
        return max(min(math.floor((point[1] - box.top) / _ROW), len(self.entries) - 1), 0)


@frozen()
class _Well(Node):
    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        canvas.fill(box, theme.WELL, theme.CORNER)


@frozen()
class _Rows(Node):
    owner: ListBox
    marker: Hashable

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(len(self.owner.entries) * _ROW)

    def place(self, layout: Layout, box: Box) -> None:
        layout.add(self.owner, box._replace(height=len(self.owner.entries) * _ROW))
        layout.add(Node(id=self.marker), self.owner.row_box(box, self.owner.chosen or 0))
