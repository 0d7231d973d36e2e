"""Drawing a view. Only what differs from the last one is drawn again."""

from collections.abc import Hashable, Mapping, Sequence

from . import theme
from .canvas import Canvas
from .geometry import Box
from .node import Item, Layout, Node, State

_AT_REST = State()
_FEW, _MOST_PATCHES = 5, 40


class Painter:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """The canvas no longer holds what was drawn."""
        self._layout: Layout | None = None
        self._items: Sequence[Item] = ()
        self._states: Mapping[Hashable, State] = {}
        self._areas: dict[int, Box] = {}  # of the rows that draw anything
        self._pictures: list[Box] = []  # the areas of the opaque rows
        self._rows_in: dict[Box, list[int]] = {}

    def draw(self, layout: Layout, states: Mapping[Hashable, State]) -> bool:
        """Returns whether anything changed."""
        items, canvas = layout.items, layout.canvas
        patches = self._patches(layout, states) if self._layout else [layout.window]
        if layout is not self._layout:
            self._follow(layout)
        self._states, layout.replaced = states, []
        # A smooth line comes out a little differently when it is cut, so a picture goes on whole.
        touched = [p for p in self._pictures if any(p != x and p.overlaps(x) for x in patches)]
        if touched and patches != [layout.window]:
            patches = [*(patch for patch in patches if patch not in touched), *touched]
        for patch in patches:
            if patch not in self._rows_in:
                self._rows_in[patch] = [
                    r for r, area in self._areas.items() if area.overlaps(patch)
                ]
            rows = self._rows_in[patch]
            covers = [r for r in rows if items[r].node.is_opaque and self._areas[r] == patch]
            with canvas.clipped(patch):
                if not covers:
                    canvas.fill(patch, theme.BACKGROUND)
                for row in rows[rows.index(covers[-1]) if covers else 0 :]:
                    self._draw(canvas, items[row], self._areas[row])
        return bool(patches)

    def _draw(self, canvas: Canvas, item: Item, area: Box) -> None:
        with canvas.clipped(area):
            item.node.draw(canvas, item.box, self._states.get(item.id, _AT_REST))

    def _follow(self, layout: Layout) -> None:
        old, new, areas = self._items, layout.items, self._areas
        is_in_step = len(old) == len(new)
        self._layout, self._items, self._areas = layout, new, {}
        for row, item in enumerate(new):
            area = areas.get(row) if is_in_step and item is old[row] else _area_of(item)
            if area:
                self._areas[row] = area
        self._pictures = [area for row, area in self._areas.items() if new[row].node.is_opaque]
        if self._areas != areas or len(self._rows_in) > 1000:
            self._rows_in = {}

    def _patches(self, layout: Layout, states: Mapping[Hashable, State]) -> list[Box]:
        old, new = self._items, layout.items
        changed = [new[row] for row in layout.replaced]
        if self._layout and layout is not self._layout:
            changed += [old[row] for row in self._layout.replaced]
            if len(old) == len(new):
                for before, after in zip(old, new, strict=True):
                    if before is not after and before != after:
                        changed += [before, after]
            else:
                changed += {*filter(_draws, old)} ^ {*filter(_draws, new)}
        for id in self._states.keys() | states.keys():
            if id in layout.rows and self._states.get(id) != states.get(id):
                changed.append(new[layout.rows[id]])
        areas = {*filter(None, map(_area_of, changed))}
        # An opaque picture is drawn whole, and once.
        for whole in filter(None, [_area_of(item) for item in changed if item.node.is_opaque]):
            areas = {area for area in areas if not whole.holds(area)} | {whole}
        # Many changes in one card cost less as one patch.
        for card in (item.box for item in new if item.node.is_solid) if len(areas) > _FEW else ():
            if len(inside := [area for area in areas if card.holds(area)]) > _FEW:
                areas = (areas - {*inside}) | {_around(inside)}
        return [layout.window] if len(areas) > _MOST_PATCHES else [*areas]


def _draws(item: Item) -> bool:
    return type(item.node).draw is not Node.draw


def _area_of(item: Item) -> Box | None:
    """None if it draws nothing that can be seen."""
    if not _draws(item):
        return None
    area, clip = item.box.inset(-item.node.bleed, -item.node.bleed), item.within.clip
    if not clip.holds(area):
        if not clip.overlaps(area):
            return None
        area = area.within(clip)
    return area if area.width > 0 and area.height > 0 else None


def _around(boxes: list[Box]) -> Box:
    corner = Box(min(box.left for box in boxes), min(box.top for box in boxes))
    return corner.through(Box(max(box.right for box in boxes), max(box.bottom for box in boxes)))
