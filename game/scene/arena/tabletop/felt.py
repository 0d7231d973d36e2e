"""The empty table: its felt, a rim where there are walls, and the track's lane."""

from typing import NamedTuple

from collision_lab.engine import Arena

from ....ui import theme
from ....ui.canvas import Canvas
from ....ui.geometry import Box
from ....ui.theme import Color
from .colors import SHADOW
from .view import RIM, TableView

_OUTWARD = {"left": (-1, 0), "right": (1, 0), "top": (0, 1), "bottom": (0, -1)}
_GLOW_STEPS = 14
_LANE = 0.9  # m


def lane_width(view: TableView) -> float:
    return min(max(_LANE * view.units_per_meter, 24), 90) if view.moment.on_track else 0


class Felt(NamedTuple):
    box: Box
    floor: Box
    lane: Box | None
    color: Color
    surround: Color

    @classmethod
    def of(cls, view: TableView, color: Color, surround: Color) -> "Felt":
        floor, lane = view.floor, None
        if broad := lane_width(view):
            size = (broad, floor.height) if view.is_upright else (floor.width, broad)
            lane = Box.around(floor.center, *size).within(floor)
        return cls(view.box, floor, lane, color, surround)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(self.box, self.surround)
        edge = theme.mix(self.color, SHADOW, 0.2)
        canvas.fill(self.floor.inset(-RIM, -RIM), edge, RIM + 6)
        canvas.outline(self.floor.inset(-RIM, -RIM), theme.RULE, RIM + 6)
        short = min(self.floor.width, self.floor.height)
        for step in range(1, _GLOW_STEPS + 1):  # A lamp hangs over the middle.
            share = step / _GLOW_STEPS
            inset, color = 0.2 * short * share**1.5, theme.mix(edge, self.color, share)
            canvas.fill(self.floor.inset(inset, inset), color, 2.2 * inset)
        if lane := self.lane:
            canvas.fill(lane, theme.mix(self.color, SHADOW, 0.32))
            cut = lane.columns if lane.height > lane.width else lane.rows
            for rail in cut(2, None, 2)[::2]:
                canvas.fill(rail, theme.mix(self.color, theme.TEXT, 0.35))


class Walls(NamedTuple):
    """A moving frame leaves them behind, so they are apart from the felt."""

    inside: Box
    sides: tuple[tuple[float, float], ...]  # the way to each, on the screen
    are_dull: bool
    color: Color

    @classmethod
    def of(cls, view: TableView, color: Color) -> "Walls":
        arena: Arena = view.moment.scenario.arena
        sides = (
            view.screen_way(way)
            for side, way in _OUTWARD.items()
            if arena.has_wall(side) or (view.moment.on_track and way[1])
        )
        return cls(view.walled, tuple(sides), arena.restitution < 1, color)

    def paint(self, canvas: Canvas) -> None:
        outer = self.inside.inset(-RIM, -RIM)
        if is_closed := len(self.sides) == 4:
            canvas.outline(outer, self.color, RIM + 5, RIM)
        left, _, right = outer.columns(RIM, None, RIM)
        top, _, bottom = outer.rows(RIM, None, RIM)
        for x, y in self.sides:
            wall = (left if x < 0 else right) if x else (top if y < 0 else bottom)
            if not is_closed:
                canvas.fill(wall, self.color, RIM / 2)
            if self.are_dull:  # A row of stitches makes it a cushion.
                stitches = [None] * max(round(max(wall.width, wall.height) / 16), 1)
                for stitch in (wall.rows if x else wall.columns)(*stitches)[1:-1]:
                    canvas.disc(stitch.center, 2, theme.INK)
