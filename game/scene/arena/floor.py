"""The arena without its balls: floor, grid, axes and walls."""

from collision_lab.engine import Scenario
from collision_lab.engine.scenario import Arena, Mode

from ...text.figures import round_ticks, rounded
from ...ui import theme
from ...ui.canvas import LABEL, Canvas
from ...ui.layout import Box
from ...ui.theme import Color
from .view import ArenaView

_WALL = 3
_AXIS_NAME_WIDTH = 40


def paint_floor(canvas: Canvas, view: ArenaView, scenario: Scenario) -> None:
    floor, arena = view.floor, scenario.arena
    canvas.card(view.box)
    canvas.fill(view.walled.within(floor) if arena.is_closed else floor, theme.WELL)
    if scenario.mode == "2d" and not arena.is_closed:
        _paint_walls_beyond(canvas, view, arena)
    _paint_grid(canvas, view, axes=(0, 1) if scenario.mode == "2d" else (0,))

    x_name = Box(floor.right - _AXIS_NAME_WIDTH + 6, floor.bottom + 6, _AXIS_NAME_WIDTH, 18)
    canvas.text("x (m)", x_name, LABEL, "right")
    for tick, x in _ticks(view, 0, view.grid_spacing):
        label = Box.around((x, x_name.center[1]), 40, x_name.height)
        if label.right - 4 < x_name.left:
            canvas.text(_tick_text(tick), label, LABEL, "center")

    if scenario.mode == "1d":
        rail = floor.with_height(6)
        canvas.fill(rail, theme.CHOSEN)
        canvas.fill(rail.inset(0, 1.5), theme.GRID)
    else:
        y_name = Box(floor.left - 43, floor.top - 6, 36, 18)
        canvas.text("y (m)", y_name, LABEL, "right")
        for tick, y in _ticks(view, 1, view.grid_spacing):
            label = y_name._replace(top=y - y_name.height / 2)
            if label.top > y_name.bottom and label.bottom < x_name.top:
                canvas.text(_tick_text(tick), label, LABEL, "right")

    with canvas.clipped(floor.inset(-_WALL, -_WALL)):
        paint_walls(canvas, view.walled, scenario)


def lettered_or_walled(view: ArenaView) -> list[Box]:
    """Where other text must not go."""
    floor = view.floor
    below = Box(floor.left - 24, floor.bottom + 4, floor.width + 32, 22)
    beside = Box(floor.left - 45, floor.top - 8, 42, floor.height + 16)
    scenario = view.lab.scenario
    return [
        below,
        beside,
        *_walls(view.walled.inset(-_WALL, -_WALL), scenario.arena, scenario.mode),
    ]


def paint_walls(canvas: Canvas, floor: Box, scenario: Scenario) -> None:
    for box in _walls(floor.inset(-_WALL, -_WALL), scenario.arena, scenario.mode):
        canvas.fill(box, theme.EDGE)


def _paint_grid(canvas: Canvas, view: ArenaView, axes: tuple[int, ...]) -> None:
    floor, options = view.floor, view.lab.view

    def line(axis: int, at: float, color: Color) -> None:
        if axis:
            canvas.rule((floor.left, at), (floor.right, at), color)
        else:
            canvas.rule((at, floor.top), (at, floor.bottom), color)

    for axis in axes if options.grid and options.snap_to_grid else ():
        for _, at in _ticks(view, axis, view.snap_spacing):
            line(axis, at, theme.mix(theme.GRID, theme.WELL, 0.45))
    for axis in axes:
        for tick, at in _ticks(view, axis, view.grid_spacing):
            if options.grid or not tick:
                line(axis, at, theme.GRID if tick else theme.AXIS)


def _paint_walls_beyond(canvas: Canvas, view: ArenaView, arena: Arena) -> None:
    """A wall has no end, so past an open side a ball still bounces off it."""
    outer, edge = view.walled.inset(-_WALL, -_WALL), view.box.inset(2, 2)
    left, top, right, bottom = (
        getattr(outer if arena.has_wall(side) else edge, side)
        for side in ("left", "top", "right", "bottom")
    )
    with canvas.clipped(edge):
        for box in _walls(Box(left, top, right - left, bottom - top), arena, "2d"):
            canvas.fill(box, theme.RULE)


def _walls(outer: Box, arena: Arena, mode: Mode) -> list[Box]:
    left, _, right = outer.columns(_WALL, None, _WALL)
    top, _, bottom = outer.rows(_WALL, None, _WALL)
    walls = {"left": left, "right": right} | (
        {"top": top, "bottom": bottom} if mode == "2d" else {}
    )
    return [box for side, box in walls.items() if arena.has_wall(side)]


def _ticks(view: ArenaView, axis: int, spacing: float) -> list[tuple[float, float]]:
    """Round coordinates in the frame, but none on the floor's edge, and where each is drawn."""
    scale, middle = view.units_per_meter, view.middle[axis]
    reach = (view.floor.height if axis else view.floor.width) / scale / 2 - 1e-6
    return [
        (tick, view.floor.center[axis] + (tick - middle) * (-scale if axis else scale))
        for tick in round_ticks(middle - reach, middle + reach, spacing)
    ]


def _tick_text(tick: float) -> str:
    """Far along a moving frame's axis, a tick has more digits than there is room for."""
    text = rounded(tick, 12)
    return text if len(text) <= 6 else ""
