"""Which panels are on screen, and where."""

from typing import NamedTuple

from ..files.lesson import Step
from ..files.settings_file import View
from ..state.lab import Lab
from ..widgets.layout import Box
from . import lesson_strip, right_now_panel, setup_panel, transport

DESIGN_SIZE = (1280, 720)

_GAP = 8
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


def plan_for(lab: Lab, window: Box) -> Plan:
    """A window taller than the design gives half of its extra height to more rows."""
    balls, spare = len(lab.listed_balls), (window.height - DESIGN_SIZE[1]) / 2
    setup_rows = _SETUP_ROWS[lab.scenario.mode] + int(spare / setup_panel.ROW_PITCH)
    right_now_rows = _RIGHT_NOW_ROWS[lab.scenario.mode] + int(spare / right_now_panel.ROW_PITCH)
    step = lab.lessons.step
    setup_rows -= step is not None
    return Plan(
        cover=lab.cover,
        setup_rows=min(balls, setup_rows - bool(lab.drawer)),
        drawer=lab.drawer,
        right_now_rows=min(balls, right_now_rows) * lab.shows_right_now,
        card="view" if lab.view_is_open else lab.tab,
        step=step,
        step_count=len(lab.draft.lesson.steps),
        view=lab.view,
    )


def lay_out(plan: Plan, window: Box) -> dict[str, Box]:
    """A larger window than the design's gives its extra room to the arena and the tables."""
    if plan.cover:
        return {plan.cover: window.inset(16, 16)}
    top_bar, body, status_bar = window.inset(16, 8).rows(32, None, 16, gap=_GAP)
    left, right = body.columns(None, 468, gap=12)
    boxes = {}
    if plan.step:
        boxes["step"], left = left.rows(lesson_strip.height_for(plan.step), None, gap=5)
    setup_height = setup_panel.height_for(plan.setup_rows + bool(plan.drawer))
    arena, below, setup, message = left.rows(None, 32, setup_height, 39, gap=_GAP)
    legend, arena = arena.rows(19, None, gap=4)
    buttons, time_bar = below.columns(transport.WIDTH, None, gap=12)
    if plan.right_now_rows:
        height = right_now_panel.height_for(plan.right_now_rows)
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
    }
    if plan.card not in ("view", ""):
        boxes["tabs"], right = right.rows(28, None, gap=5)
    return boxes | ({plan.card: right} if plan.card else {})
