"""Where the focus goes: Tab moves between groups, and the arrow keys within one."""

from collections.abc import Hashable
from itertools import groupby

from .buttons import Pressable
from .geometry import Box
from .node import Item, Layout
from .widget import Group, Widget

_MARGIN = 4  # around what is revealed, for its focus ring


def is_usable(item: Item | None) -> bool:
    return item is not None and isinstance(item.node, Widget) and item.node.enabled


def next_stop(layout: Layout, start: Hashable, step: int) -> Item | None:
    """The stop after or before a widget, or the first one in a group."""
    runs, item = _runs(layout)[::step], layout.find(start)
    if item and isinstance(item.node, Group):
        runs, step = runs[::step], 1
    later = (
        run
        for run in runs
        if item and all((layout.rows[each.id] - layout.rows[start]) * step > 0 for each in run)
    )
    return _stop_of(next(later, runs[0])) if runs else None


def stops(layout: Layout, focused: Hashable) -> list[Hashable]:
    """The ids that Tab reaches, in order. The focused widget stands for its group."""
    return [
        focused if any(item.id == focused for item in run) else _stop_of(run).id
        for run in _runs(layout)
    ]


def neighbor(layout: Layout, item: Item, way: tuple[int, int]) -> Item | None:
    """Left and right go round a group in order. Up and down go to the nearest one that way."""
    right, up = way
    members = next((run for run in _runs(layout) if item in run), [])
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


def reveal(layout: Layout, id: Hashable, only_in: Hashable = None, part: Box | None = None) -> None:
    """Scroll the areas around a node until it is in sight, or that part of it is."""
    if (item := layout.find(id)) is None:
        return
    box = (part or item.box).inset(0, -_MARGIN)
    for area in reversed(item.within.scrolls):
        if (window := layout.find(area)) and only_in in (None, area):
            above, below = box.top - window.box.top, box.bottom - window.box.bottom
            if above > 0 or below < 0:  # or it fills the area already
                way = min(above, max(below, 0))
                layout.scrolls[area] += way
                box = box._replace(top=box.top - way)


def _runs(layout: Layout) -> list[list[Item]]:
    """Tab's stops. A group's buttons that follow each other are one stop."""
    widgets = (
        item
        for item in layout.items[layout.first_reachable :]
        if isinstance(item.node, Widget) and item.node.enabled and item.node.is_tab_stop
    )
    return [[*run] for _, run in groupby(widgets, lambda item: _group_of(item) or (item.id,))]


def _stop_of(run: list[Item]) -> Item:
    return next(filter(_is_lit, run), run[0])


def _group_of(item: Item) -> Hashable:
    is_member = isinstance(item.node, Widget) and not item.node.uses_arrows
    return item.within.group if is_member else None


def _is_lit(item: Item) -> bool:
    return isinstance(item.node, Pressable) and item.node.lit and item.node.role != "checkbox"
