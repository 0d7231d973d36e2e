"""Drawing a view. Only what differs from the last one is drawn again."""

from collections.abc import Hashable, Mapping, Sequence

from . import theme
from .canvas import Canvas
from .geometry import Box
from .node import Item, Layout, Node, State

_AT_REST = State()
_MOST_PATCHES = 40


class Painter:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """The canvas no longer holds what was drawn."""
        self._items: Sequence[Item] = ()
        self._states: Mapping[Hashable, State] = {}
        self._areas: list[Box] = []

    def draw(self, layout: Layout, states: Mapping[Hashable, State]) -> bool:
        """Returns whether anything changed."""
        items, canvas = layout.items, layout.canvas
        patches = self._patches(layout, states) if self._items else [layout.window]
        self._items, self._states = [*items], states
        if len(patches) > _MOST_PATCHES or not self._areas:
            patches = [_around(patches)]
        self._areas = self._areas or [*map(_area_of, items)]
        for patch in patches:
            near = patch.inset(-1, -1)
            rows = [row for row, area in enumerate(self._areas) if area.overlaps(near)]
            covers = [r for r in rows if items[r].node.is_opaque and self._areas[r] == patch]
            with canvas.clipped(patch):
                if not covers:
                    canvas.fill(patch, theme.BACKGROUND)
                for row in rows[rows.index(covers[-1]) if covers else 0 :]:
                    self._draw(canvas, items[row], self._areas[row])
        return bool(patches)

    def _draw(self, canvas: Canvas, item: Item, area: Box) -> None:
        if area.width and area.height:
            with canvas.clipped(area):
                item.node.draw(canvas, item.box, self._states.get(item.id, _AT_REST))

    def _patches(self, layout: Layout, states: Mapping[Hashable, State]) -> list[Box]:
        old, new = self._items, layout.items
        changed = []
        if len(old) == len(new):
            for row, (before, after) in enumerate(zip(old, new, strict=True)):
                if before is not after and before != after:
                    changed += [before, after]
                    self._areas[row] = _area_of(after)
        else:
            changed, self._areas = [*{*old} ^ {*new}], [*map(_area_of, new)]
        for id in self._states.keys() | states.keys():
            if id in layout.rows and self._states.get(id) != states.get(id):
                changed.append(new[layout.rows[id]])
        areas = {_area_of(item) for item in changed if type(item.node).draw is not Node.draw}
        return [area for area in areas if area.width and area.height]


def _area_of(item: Item) -> Box:
    return item.box.inset(-item.node.bleed, -item.node.bleed).within(item.within.clip)


def _around(boxes: list[Box]) -> Box:
    corner = Box(min(box.left for box in boxes), min(box.top for box in boxes))
    return corner.through(Box(max(box.right for box in boxes), max(box.bottom for box in boxes)))
