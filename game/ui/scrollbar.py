"""A scrollbar for a list that moves by whole rows."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

from . import theme
from .canvas import Canvas
from .keyboard import Key
from .layout import Box, Point
from .widget import Press, Widget

WIDTH = 12

_SHORTEST_THUMB = 22
_Row = TypeVar("_Row")


class Scrollbar(Widget):
    """It is there only while some rows are out of sight."""

    def __init__(self) -> None:
        super().__init__(lambda: self._count > self._room)
        self.first = 0
        self._count = self._room = 0
        self._grip = 0.0

    def fit(self, count: int, room: int) -> None:
        """The list has `count` rows, and there is `room` for so many."""
        self._count, self._room = count, room
        self.scroll(0)

    @property
    def strides(self) -> dict[str, int]:
        """How many rows each key moves."""
        down = {"↓": 1, "Page Down": self._room, "End": self._count}
        return down | {"↑": -1, "Page Up": -self._room, "Home": -self._count}

    def shown(self, rows: Sequence[_Row]) -> Sequence[_Row]:
        return rows[self.first : self.first + self._room]

    def scroll(self, rows: int) -> None:
        self.first = max(0, min(self.first + rows, self._count - self._room))

    def can_scroll(self, rows: int) -> bool:
        return 0 <= self.first + rows <= self._count - self._room

    def reveal(self, row: int) -> None:
        self.scroll(min(row - self.first, 0) + max(row - self.first - self._room + 1, 0))

    def press(self, press: Press) -> None:
        thumb, y = self._thumb(), press.point[1]
        self._grip = y - thumb.top if thumb.top <= y <= thumb.bottom else thumb.height / 2
        self.drag(press.point)

    def drag(self, point: Point) -> None:
        if self.enabled():
            travel = max(self.box.height - self._thumb().height, 1)
            share = (point[1] - self._grip - self.box.top) / travel
            self.scroll(round(share * (self._count - self._room)) - self.first)

    def key(self, key: Key) -> bool:
        strides = self.strides
        self.scroll(strides.get(key.name, 0))
        return key.name in strides

    def value(self) -> Hashable:
        return self.first, self._count, self._room

    def draw(self, canvas: Canvas) -> None:
        if self.enabled():
            active = theme.FOCUS if self.focused or self.pressed else theme.MUTED
            color = active if self.hovered or self.focused or self.pressed else theme.EDGE
            canvas.fill(self.box.inset(3, 0), theme.CONTROL, 3)
            canvas.fill(self._thumb().inset(3, 0), color, 3)

    def _thumb(self) -> Box:
        height = max(self.box.height * self._room / self._count, _SHORTEST_THUMB)
        share = self.first / (self._count - self._room)
        return self.box._replace(
            top=self.box.top + share * (self.box.height - height), height=height
        )
