"""Where the exhibit's panels go."""

from typing import NamedTuple

from ...session.kiosk.sizes import TARGET
from ...ui.layout import Box

GAP = 6

_MARGIN = 8
_DIAL_HEIGHT = 70
_TABLE_WIDTH = 468
_ORDERS = (
    ("attracting caption", "picture", "invitation"),
    ("picture", "invitation", "attracting caption"),
    ("invitation", "attracting caption", "picture"),
)


class Plan(NamedTuple):
    visit: object
    scene: int | None  # how many have been shown, while it attracts
    dialog: str | None
    shows_tables: bool
    shelf: tuple[int, int]  # and its page
    dials: tuple[object, ...]  # all that the controls are made from
    has_long_captions: bool
    is_low: bool


def lay_out(plan: Plan, window: Box) -> dict[str, Box]:
    room = window.inset(_MARGIN, _MARGIN)
    if plan.scene is not None:
        return _attracting(plan.scene, room)
    if plan.shows_tables:
        return _tables(room)
    return (_landscape if room.width >= room.height else _portrait)(plan, room)


def _landscape(plan: Plan, room: Box) -> dict[str, Box]:
    heading = 62 if plan.has_long_captions else 52
    room, controls = room.rows(None, _DIAL_HEIGHT, gap=GAP)
    dials, play = controls.columns(None, 172 if room.width > 800 else 138, gap=GAP)
    if plan.is_low:
        caption, story, arena, last = room.rows(heading, 58, None, 60, gap=GAP)
        cards, tools = last.columns(None, 150, gap=GAP)
    else:
        cards, room = room.columns(176, None, gap=GAP)
        top, arena, story = room.rows(heading, None, 58, gap=GAP)
        caption, tools = top.columns(None, 190 if room.width > 640 else 150, gap=GAP)
        tools = tools.with_height(48)
    return {
        "play": play,
        "dials": dials,
        "cards": cards,
        "arena": arena,
        "tools": tools,
        "caption": caption,
        "story": story,
    }


def _portrait(plan: Plan, room: Box) -> dict[str, Box]:
    is_tall = room.height > 880
    heights = {
        "caption": 84 if plan.has_long_captions else 64,
        "cards": TARGET + (2 if is_tall else 1) * (60 + GAP),
        "arena": None,
        "story": 102,
        "dials": (3 if is_tall else 2) * (_DIAL_HEIGHT + GAP) - GAP,
        "last": 52,
    }
    order = ("caption", "story", "arena", "cards", "dials", "last") if plan.is_low else (*heights,)
    boxes = dict(zip(order, room.rows(*map(heights.get, order), gap=GAP), strict=True))
    boxes["tools"], boxes["play"] = boxes.pop("last").columns(None, None, gap=GAP)
    return boxes


def _tables(room: Box) -> dict[str, Box]:
    """Both tables where there is room, and otherwise one at a time."""
    body, bar = room.rows(None, 48, gap=GAP)
    if body.width > 1.95 * _TABLE_WIDTH:
        left, collision = body.columns(None, None, gap=GAP)
        right_now, arena = left.rows(246, None, gap=GAP)
    elif body.height > 640:
        arena, right_now, collision = body.rows(None, 246, 380, gap=GAP)
    else:
        return {"tables bar": bar, "either table": body}
    boxes = {"tables bar": bar, "right now": right_now, "collision": collision}
    return boxes | ({"picture": arena} if arena.height > 130 else {})


def _attracting(scene: int, room: Box) -> dict[str, Box]:
    """Everything is somewhere else in each scene, so that nothing burns in."""
    room = room.inset(40, 24)
    dx, dy = (2 * (scene * step % 1) - 1 for step in (0.618034, 0.414214))
    room = room._replace(left=room.left + 40 * dx, top=room.top + 24 * dy)
    words = 72 if room.width >= room.height else 0.16 * room.height
    room = room.with_height(min(room.height, 2 * words + room.width))
    order = _ORDERS[scene % len(_ORDERS)]
    heights = (None if name == "picture" else words for name in order)
    return dict(zip(order, room.rows(*heights, gap=GAP), strict=True))
