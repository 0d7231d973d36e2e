"""Which panels are on screen, and where."""

from typing import NamedTuple

from ..files.lesson import Step
from ..files.settings_file import View
from ..session.session import Session
from ..text.language import Language
from ..ui.canvas import Look
from ..ui.layout import Box, Point
from .bars import lesson_strip, transport
from .cards import right_now
from .setup import panel as setup_panel

DESIGN_SIZE = (1280, 720)

# By text size. The lab's own layout is full, so there text grows only as far as its box has room.
_PRESENTATION_SIZES = {"normal": (700, 525), "large": (620, 465), "larger": (560, 420)}
_GROWTHS = {"normal": 1, "large": 1.1, "larger": 1.2}

_GAP = 8
_CARD_WIDTH = 468
_ROOM_BAR_WIDTH = 236
_GLANCE_HEIGHT = 122
# At the design's size. The balls' other rows are a scroll away.
_SETUP_ROWS = {"1d": 5, "2d": 4}
_RIGHT_NOW_ROWS = {"1d": 5, "2d": 4}


class Plan(NamedTuple):
    """All that the places depend on, apart from the window's size."""

    cover: str | None
    setup_rows: int
    drawer: str | None
    right_now_rows: int
    card: str  # empty if there is none
    step: Step | None
    step_count: int  # for the top bar
    view: View  # it moves nothing, but every panel must be drawn again
    is_plane: bool
    overlays: tuple[tuple[str, Point | None], ...] | None  # while presenting, and where moved to


def look_for(lab: Session, size: tuple[int, int]) -> Look:
    preferences, is_presenting = lab.settings.preferences, _is_presenting(lab)
    width, height = _PRESENTATION_SIZES[preferences.text_size] if is_presenting else DESIGN_SIZE
    growth = 1 if is_presenting else _GROWTHS[preferences.text_size]
    return Look(
        min(size[0] / width, size[1] / height), preferences.theme, lab.settings.language, growth
    )


def plan_for(lab: Session, window: Box) -> Plan:
    """A window taller than the design gives half of its extra height to more rows."""
    balls, spare = len(lab.listed_balls), (window.height - DESIGN_SIZE[1]) / 2
    setup_rows = _SETUP_ROWS[lab.scenario.mode] + int(spare / setup_panel.ROW_PITCH)
    right_now_rows = _RIGHT_NOW_ROWS[lab.scenario.mode] + int(spare / right_now.ROW_PITCH)
    step = lab.lessons.step
    setup_rows -= step is not None
    return Plan(
        cover=lab.ui.page,
        setup_rows=min(balls, setup_rows - bool(lab.ui.drawer)),
        drawer=lab.ui.drawer,
        right_now_rows=min(balls, right_now_rows) * lab.shows_right_now,
        card="view" if lab.ui.view_is_open else lab.tab,
        step=step,
        step_count=len(lab.draft.lesson.steps),
        view=lab.view,
        is_plane=lab.scenario.mode == "2d",
        overlays=_overlays(lab) if _is_presenting(lab) else None,
    )


def lay_out(plan: Plan, window: Box, language: Language) -> dict[str, Box]:
    """A larger window than the design's gives its extra room to the arena and the tables."""
    if plan.cover:
        return {plan.cover: window.inset(16, 16)}
    top_bar, body, status_bar = window.inset(16, 8).rows(32, None, 16, gap=_GAP)
    status_bar, room_bar = status_bar.columns(None, _ROOM_BAR_WIDTH, gap=12)
    left, right = body.columns(None, _CARD_WIDTH, gap=12)
    boxes = {}
    if plan.step:
        boxes["step"], left = left.rows(
            lesson_strip.height_for(plan.step, language, left.width), None, gap=5
        )
    setup_height = setup_panel.height_for(plan.setup_rows + bool(plan.drawer))
    arena, below, setup, message = left.rows(None, 32, setup_height, 39, gap=_GAP)
    legend, arena = arena.rows(19, None, gap=4)
    buttons, time_bar = below.columns(transport.width_for(language), None, gap=12)
    if plan.right_now_rows:
        height = right_now.height_for(plan.right_now_rows)
        boxes["right now"], right = right.rows(height, None, gap=_GAP)
    boxes |= {
        "top bar": top_bar,
        "arena": arena,
        "transport": buttons,
        "time bar": time_bar,
        "legend": legend,
        "setup": setup,
        "message": message,
        "status bar": status_bar,
        "room bar": room_bar._replace(top=room_bar.top - 1, height=21),
    }
    if plan.card not in ("view", ""):
        boxes["tabs"], right = right.rows(28, None, gap=5)
    return boxes | ({plan.card: right} if plan.card else {})


def lay_out_presentation(plan: Plan, window: Box, language: Language) -> dict[str, Box]:
    """The arena has all the room, except that it keeps clear of tables that are docked."""
    room = window.inset(6, 6)
    height = lesson_strip.height_for(plan.step, language, room.width) if plan.step else 39
    top, legend, stage, bar = room.rows(height, 15, None, 30, gap=6)
    boxes = {"step" if plan.step else "message": top, "legend": legend.inset(0, -2)}
    boxes["play bar"], boxes["time bar"], boxes["tables bar"] = bar.columns(
        156, None, 164, gap=_GAP
    )
    arena, overlays = stage, dict(plan.overlays or ())
    docks = _docks(stage, plan.card if plan.card in overlays else "", plan.is_plane)
    is_beside = all(dock.left > stage.left for dock in docks.values())
    for name, moved_to in overlays.items():
        if (dock := docks.get(name)) is None:
            continue
        if moved_to:
            x, y = stage.inset(dock.width / 2, dock.height / 2).nearest(
                (moved_to[0] * window.width, moved_to[1] * window.height)
            )
            dock = Box.around((x, y), dock.width, dock.height)
        elif is_beside:
            arena = arena._replace(width=dock.left - _GAP - arena.left)
        else:
            arena = arena._replace(height=min(arena.height, dock.top - 6 - arena.top))
        boxes[name] = dock
    return boxes | {"arena": arena}


def _docks(stage: Box, card: str, is_plane: bool) -> dict[str, Box]:
    """Where the tables are until they are moved. A large card leaves no room for “right now”."""
    is_wide = stage.width > 1.9 * stage.height
    if card in ("impact", "predict", ""):
        if is_wide and is_plane and stage.height > 2 * _GLANCE_HEIGHT + _GAP:
            first, second = stage.columns(None, 316)[1].rows(None, None, gap=_GAP)
        else:
            first, second = stage.rows(None, _GLANCE_HEIGHT)[1].columns(None, None, gap=_GAP)
        return {"right now": first, card: second}
    if is_wide and stage.width > _CARD_WIDTH + 220:
        return {card: stage.columns(None, _CARD_WIDTH)[1]}
    return {card: stage.rows(None, max(0.58 * stage.height, 196))[1]}


def _is_presenting(lab: Session) -> bool:
    return lab.ui.is_presenting and not (lab.ui.page or lab.ui.view_is_open)


def _overlays(lab: Session) -> tuple[tuple[str, Point | None], ...]:
    names = filter(None, (lab.tab, "right now" * lab.shows_right_now))
    shown = names if lab.ui.shows_tables or lab.lessons.hides_result else ()
    return tuple((name, lab.ui.moved.get(name)) for name in shown)
