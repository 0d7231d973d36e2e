"""Scrolling on a touch screen, where a scroll bar is too thin for a finger."""

from collections.abc import Hashable
from dataclasses import replace

from .boxes import Padded
from .buttons import Button
from .events import Key
from .frozen import frozen
from .geometry import Box
from .node import Layout
from .scroll import LINE, ScrollArea, Scrollbar
from .widget import Press, Use


@frozen()
class WithoutScrollbars(Padded):
    """The child's scroll bars only show the position. A finger drags the area itself."""

    def place(self, layout: Layout, box: Box) -> None:
        super().place(layout, box)
        for row, item in enumerate(layout.items):
            if isinstance(item.node, Scrollbar):
                layout.items[row] = item._replace(node=replace(item.node, enabled=False))


@frozen(kw_only=True)
class ScrollButton(Button):
    """It scrolls every area that was placed before it, and is disabled at their ends."""

    lines: int  # downward
    areas: tuple[Hashable, ...] = ()

    def place(self, layout: Layout, box: Box) -> None:
        areas = tuple(
            node.area
            for node, *_ in layout.items
            if isinstance(node, ScrollArea)
            and (node.whole - node.room - node.offset if self.lines > 0 else node.offset) > 0.5
        )
        layout.add(replace(self, areas=areas, enabled=bool(areas)), box)

    def click(self, press: Press) -> None:
        if press.box.contains(press.point):
            self._scroll(press)

    def key(self, key: Key, use: Use) -> bool:
        if key.name == "Enter":
            self._scroll(use)
        return key.name == "Enter"

    def _scroll(self, use: Use) -> None:
        for area in self.areas:
            use.scrolls[area] += self.lines * LINE
