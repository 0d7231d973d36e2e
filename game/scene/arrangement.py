"""Which panels are on screen, and where."""

from typing import NamedTuple

from ..state.lab import Lab
from ..widgets.layout import Box
from . import right_now_panel, setup_panel

DESIGN_SIZE = (1280, 720)

_GAP = 9
# At the design's size. The balls' other rows are a scroll away.
_SETUP_ROWS = {"1d": 5, "2d": 4}
_RIGHT_NOW_ROWS = 5


class Plan(NamedTuple):
    """All that the places depend on, apart from the window's size."""

    cover: str | None
    setup_rows: int
    has_arena_row: bool
    right_now_rows: int
    has_tabs: bool
    table: str


def plan_for(lab: Lab, window: Box) -> Plan:
    """A window taller than the design gives half of its extra height to more rows."""
    balls, spare = len(lab.listed_balls), (window.height - DESIGN_SIZE[1]) / 2
    setup_rows = _SETUP_ROWS[lab.scenario.mode] + int(spare / setup_panel.ROW_PITCH)
    return Plan(
        cover=lab.cover,
        setup_rows=min(balls, setup_rows - lab.arena_controls_open),
        has_arena_row=lab.arena_controls_open,
        right_now_rows=min(balls, _RIGHT_NOW_ROWS + int(spare / right_now_panel.ROW_PITCH)),
        has_tabs=lab.kinds is not None,
        table="speeds" if lab.kinds and lab.speeds_chosen else "collision",
    )


def lay_out(plan: Plan, window: Box) -> dict[str, Box]:
    """A larger window than the design's gives its extra room to the arena and the tables."""
    if plan.cover:
        return {plan.cover: window.inset(16, 16)}
    top_bar, body, status_bar = window.inset(16, 8).rows(32, None, 16, gap=_GAP)
    left, right = body.columns(None, 468, gap=12)
    setup_height = setup_panel.height_for(plan.setup_rows + plan.has_arena_row)
    arena, below, setup, message = left.rows(None, 36, setup_height, 40, gap=_GAP)
    transport, readout, legend = below.columns(408, None, 176, gap=12)
    right_now, table = right.rows(right_now_panel.height_for(plan.right_now_rows), None, gap=_GAP)
    boxes = {
        "top bar": top_bar,
        "arena": arena,
        "transport": transport,
        "readout": readout,
        "legend": legend,
        "setup": setup,
        "message": message,
        "right now": right_now,
        "status bar": status_bar,
    }
    if plan.has_tabs:
        boxes["tabs"], table = table.rows(30, None, gap=_GAP)
    return boxes | {plan.table: table}
