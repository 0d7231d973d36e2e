"""The arena's unchanging part: floor, grid, axes and walls."""

import math

from collision_lab.engine import Arena, Scenario
from collision_lab.engine.scenario import Mode

from ..state.figures import rounded
from ..widgets import theme
from ..widgets.canvas import LABEL, Canvas
from ..widgets.layout import Box
from .arena_view import ArenaView, round_below

_WALL = 3
_TICKS_APART = 110  # at most; and at least two fifths of that
_AXIS_NAME_WIDTH = 40


def paint_floor(canvas: Canvas, view: ArenaView, scenario: Scenario) -> None:
    floor, arena = view.floor, scenario.arena
    canvas.fill(view.box, theme.BACKGROUND)
    canvas.fill(view.box, theme.PANEL, theme.PANEL_CORNER)
    canvas.fill(floor, theme.WELL)
    if scenario.mode == "2d":
        _paint_walls_beyond(canvas, view, arena)
    spacing = round_below(_TICKS_APART / view.units_per_meter)

    x_name = Box(floor.right - _AXIS_NAME_WIDTH + 6, floor.bottom + 6, _AXIS_NAME_WIDTH, 18)
    canvas.text("x (m)", x_name, LABEL, "right")
    for tick in _ticks(arena.width, spacing):
        x = view.to_screen((tick, 0))[0]
        canvas.rule((x, floor.top), (x, floor.bottom), theme.GRID if tick else theme.AXIS)
        label = Box.around((x, x_name.center[1]), 40, x_name.height)
        if label.right - 8 < x_name.left:
            canvas.text(rounded(tick), label, LABEL, "center")

    if scenario.mode == "1d":
        rail = floor.with_height(6)
        canvas.fill(rail, theme.CHOSEN)
        canvas.fill(rail.inset(0, 1.5), theme.GRID)
    else:
        y_name = Box(floor.left - 43, floor.top - 6, 36, 18)
        canvas.text("y (m)", y_name, LABEL, "right")
        for tick in _ticks(arena.height, spacing):
            y = view.to_screen((0, tick))[1]
            canvas.rule((floor.left, y), (floor.right, y), theme.GRID if tick else theme.AXIS)
            label = y_name._replace(top=y - y_name.height / 2)
            if label.top > y_name.bottom and label.bottom < x_name.top:
                canvas.text(rounded(tick), label, LABEL, "right")

    paint_walls(canvas, floor, scenario)


def paint_walls(canvas: Canvas, floor: Box, scenario: Scenario) -> None:
    for box in _walls(floor.inset(-_WALL, -_WALL), scenario.arena, scenario.mode):
        canvas.fill(box, theme.EDGE)


def _paint_walls_beyond(canvas: Canvas, view: ArenaView, arena: Arena) -> None:
    """A wall has no end, so past an open side a ball still bounces off it."""
    outer, edge = view.floor.inset(-_WALL, -_WALL), view.box.inset(2, 2)
    left, top, right, bottom = (
        getattr(outer if arena.has_wall(side) else edge, side)
        for side in ("left", "top", "right", "bottom")
    )
    reach = Box(left, top, right - left, bottom - top)
    for box in _walls(reach, arena, "2d"):
        canvas.fill(box, theme.RULE)


def _walls(outer: Box, arena: Arena, mode: Mode) -> list[Box]:
    left, _, right = outer.columns(_WALL, None, _WALL)
    top, _, bottom = outer.rows(_WALL, None, _WALL)
    walls = {"left": left, "right": right} | (
        {"top": top, "bottom": bottom} if mode == "2d" else {}
    )
    return [box for side, box in walls.items() if arena.has_wall(side)]


def _ticks(length: float, spacing: float) -> list[float]:
    """Multiples of `spacing` within a length centered on zero, its ends left out."""
    count = math.ceil(length / 2 / spacing - 1e-9) - 1
    return [step * spacing for step in range(-count, count + 1)]
