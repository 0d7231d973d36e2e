"""Where the focus goes: Tab moves between groups, and the arrow keys within one."""

from collections.abc import Hashable

from .buttons import Pressable
from .node import Item, Layout
from .widget import Group, Widget

_MARGIN = 4  # around what is revealed, for its focus ring


def is_usable(item: Item | None) -> bool:
    return item is not None and isinstance(item.node, Widget) and item.node.enabled


def stops(layout: Layout) -> list[Item]:
    """A group's buttons are one stop: the one that is lit, or else the first."""
    found: dict[Hashable, Item] = {}
    for item in _reachable(layout):
        key = _group_of(item) or (item.id,)
        if key not in found or (_is_lit(item) and not _is_lit(found[key])):
            found[key] = item
    return [*found.values()]


def next_stop(layout: Layout, start: Hashable, step: int) -> Item | None:
    """The stop after or before a widget, or the first one in a group."""
    listed, item = stops(layout)[::step], layout.find(start)
    if item is None or not listed:
        return next(iter(listed), None)
    row, group = layout.rows[start], _group_of(item)
    if isinstance(item.node, Group):
        return next((stop for stop in listed[::step] if layout.rows[stop.id] > row), listed[0])
    for place, stop in enumerate(listed):
        if stop.id == start or (group and _group_of(stop) == group):
            return listed[(place + 1) % len(listed)]
    return next((stop for stop in listed if (layout.rows[stop.id] - row) * step > 0), listed[0])


def neighbor(layout: Layout, item: Item, way: tuple[int, int]) -> Item | None:
    """Left and right go round a group in order. Up and down go to the nearest one that way."""
    group, (right, up) = _group_of(item), way
    members = [each for each in _reachable(layout) if group and _group_of(each) == group]
    if len(members) < 2:
        return None
    x, y = item.box.center
    beyond = [each for each in members if (y - each.box.center[1]) * up > item.box.height / 2]
    if beyond:
        return min(
            beyond, key=lambda e: (round(abs(e.box.center[1] - y) / 20), abs(e.box.center[0] - x))
        )
    place = [each.id for each in members].index(item.id)
    return members[(place + (right or -up)) % len(members)]


def reveal(layout: Layout, id: Hashable, only_in: Hashable = None) -> None:
    """Scroll the areas around a node until it is in sight."""
    if (item := layout.find(id)) is None:
        return
    box = item.box.inset(0, -_MARGIN)
    for area in reversed(item.within.scrolls):
        if (window := layout.find(area)) and only_in in (None, area):
            above, below = box.top - window.box.top, box.bottom - window.box.bottom
            if above > 0 or below < 0:  # or it fills the area already
                way = min(above, max(below, 0))
                layout.scrolls[area] += way
                box = box._replace(top=box.top - way)


def _reachable(layout: Layout) -> list[Item]:
    return [
        item
        for item in layout.items[layout.first_reachable :]
        if isinstance(item.node, Widget) and item.node.enabled and item.node.is_tab_stop
    ]


def _group_of(item: Item) -> Hashable:
    is_member = isinstance(item.node, Widget) and not item.node.uses_arrows
    return item.within.group if is_member else None


def _is_lit(item: Item) -> bool:
    return isinstance(item.node, Pressable) and item.node.lit and item.node.role != "checkbox"
