"""The arena without its balls: floor, grid, axes, walls, and the key to the marks."""

from functools import lru_cache
from typing import NamedTuple

from collision_lab.engine import Arena
from collision_lab.engine.events import Vector
from collision_lab.engine.limits import LABELS, Contact

from ...readings.frames import Notation
from ...text.figures import exact, round_ticks, rounded, shortened
from ...text.messages import capitalized
from ...ui import theme
from ...ui.canvas import LABEL, Canvas, Style
from ...ui.geometry import Box
from ...ui.theme import Color
from . import marks
from .view import KEY_LENGTH, ArenaView

_WALL, _PADDED = 3, 6
_LAW = Style(theme.SMALL, bold=True)
_LINE = 16


class Floor(NamedTuple):
    box: Box
    floor: Box  # the part of the frame that is shown
    walled: Box  # inside the walls, which is the same in the lab frame
    rail: Box
    middle: Vector  # the floor's, in the frame's coordinates
    scale: float
    spacing: float
    has_grid: bool
    has_fine_grid: bool
    arena: Arena
    notation: Notation
    law: Contact
    keys: tuple[float, float | None, float | None]  # its arrows' speed, momentum and force

    def paint(self, canvas: Canvas) -> None:
        floor, on_track = self.floor, self.notation.on_track
        canvas.fill(self.box, theme.BACKGROUND)
        canvas.fill(self.box, theme.WELL if on_track else theme.PANEL, theme.PANEL_CORNER)
        canvas.outline(self.box, theme.PANEL_EDGE, theme.PANEL_CORNER)
        canvas.fill(self.walled.within(floor) if self.arena.is_closed else floor, theme.WELL)
        if not (on_track or self.arena.is_closed):
            self._paint_walls_beyond(canvas)
        for axis in (0,) if on_track else (0, 1):
            self._paint_grid(canvas, axis)
        if on_track:
            canvas.fill(self.rail, theme.CHOSEN)
        self._paint_ticks(canvas)
        with canvas.clipped(floor.inset(-_PADDED, -_WALL)):
            paint_walls(canvas, self.walled, self.arena, on_track)
        for text, box in self.wall_labels():
            canvas.text(text, box, LABEL, "center")
        self._paint_key(canvas, *self.keys)

    def wall_labels(self) -> list[tuple[str, Box]]:
        """Dull walls have their e beside them, in the floor's upper corners if they can."""
        if self.arena.restitution == 1:
            return []
        text = "e = " + self.notation.show(shortened(self.arena.restitution, 3))
        inside, width = self.walled.inset(3, 4), 6.6 * len(text) + 4
        left, right, low = inside.left, inside.right - width, inside.bottom - _LINE
        spots = {"left": (left, inside.top), "right": (right, inside.top)}
        if not (self.notation.on_track or any(map(self.arena.has_wall, spots))):
            spots = {"top": (left, inside.top), "bottom": (left, low)}
        boxes = (
            Box(*spot, width, _LINE) for side, spot in spots.items() if self.arena.has_wall(side)
        )
        return [(text, box) for box in boxes if self.floor.holds(box) and 2 * width < inside.width]

    @property
    def _indent(self) -> float:
        return 0 if self.notation.on_track else 50

    def _law_name(self) -> str:
        return capitalized(self.notation.show(LABELS[self.law]))

    def _paint_grid(self, canvas: Canvas, axis: int) -> None:
        def line(at: float, color: Color) -> None:
            if axis:
                canvas.rule((self.floor.left, at), (self.floor.right, at), color)
            else:
                canvas.rule((at, self.floor.top), (at, self.floor.bottom), color)

        for _, at in self._ticks(axis, self.spacing / 2) if self.has_fine_grid else ():
            line(at, theme.mix(theme.GRID, theme.WELL, 0.45))
        for tick, at in self._ticks(axis, self.spacing):
            if self.has_grid or not tick:
                line(at, theme.GRID if tick else theme.AXIS)

    def _paint_ticks(self, canvas: Canvas) -> None:
        floor = self.floor
        below = Box(floor.left, floor.bottom + _WALL, floor.width + _WALL, _LINE)
        canvas.text("x (m)", below, LABEL, "right")
        end = below.right - canvas.text_width("x (m)", LABEL) - 4
        for tick, x in self._ticks(0, self.spacing):
            text = self._tick_text(tick, canvas, 0.9 * self.spacing * self.scale)
            label = Box.around((x, below.center[1]), canvas.text_width(text, LABEL), _LINE)
            if label.left > self.box.left and label.right < end:
                canvas.text(text, label, LABEL, "center")
        if self.notation.on_track:
            return
        beside = Box(self.box.left + 2, 0, floor.left - _WALL - 5 - self.box.left, _LINE)
        canvas.text("y (m)", self._top_line(), LABEL)
        for tick, y in self._ticks(1, self.spacing):
            if floor.top + 7 < y < floor.bottom - 7:
                text = self._tick_text(tick, canvas, beside.width)
                canvas.text(text, beside._replace(top=y - _LINE / 2), LABEL, "right")

    def _top_line(self) -> Box:
        left = (
            max(self.floor.left - 20, self.box.left + 8)
            if not self.notation.on_track
            else self.floor.left
        )
        right = max(self.floor.right, min(left + 420, self.box.right - 8))
        return Box(left, self.floor.top - _WALL - _LINE, right - left, _LINE)

    def _paint_key(
        self, canvas: Canvas, speed: float, momentum: float | None, force: float | None
    ) -> None:
        """The law and the frame come first, and each key only if there is room for it."""
        notation, frame, say = self.notation, self.notation.frame, self.notation.say
        room = self._top_line().columns(self._indent, None)[1]
        name = notation.show(frame.name.capitalized())
        style = LABEL if frame.is_lab else Style(theme.SMALL, theme.ACCENT, bold=True)
        if self.law != "smooth":
            law = self._law_name()
            rest = room.columns(canvas.text_width(law, _LAW) + theme.LARGE_GAP, None)[1]
            has_both = canvas.text_width(name, style) <= rest.width
            if has_both or frame.is_lab:
                canvas.text(law, room, _LAW)
                room, name = rest, name if has_both else ""
        moving = say(
            "{name}, moving at {velocity}", name=name, velocity=notation.velocity(frame.velocity)
        )
        if not frame.is_lab and canvas.text_width(moving, style) < room.width - 190:
            name = moving
        canvas.text(name, room, style)
        room = room.columns(canvas.text_width(name, style) + theme.GAP, None)[1]
        keys = [(say("velocity, {speed} m/s", speed=exact(speed)), KEY_LENGTH, "velocity")]
        if force:
            keys.append((say("force, {force} N", force=exact(force)), KEY_LENGTH, "force"))
        if momentum:
            text = say("momentum, {momentum} kg·m/s", momentum=exact(momentum))
            keys.append((text, KEY_LENGTH, "momentum"))
        keys.append((say("center of mass"), 2 * marks.MARKER_RADIUS, "center"))
        for text, width, kind in keys:
            rest, mark, words = room.columns(None, width, canvas.text_width(text, LABEL), gap=6)
            if rest.width < 0:
                return
            room, tail = rest.columns(None, theme.GAP)[0], (mark.left, mark.center[1])
            canvas.text(text, words, LABEL)
            if kind == "velocity":
                marks.arrow(canvas, tail, (width, 0), theme.MUTED)
            elif kind == "force":
                marks.wide_arrow(canvas, tail, (width, 0), theme.MARK, width=5, flare=6)
            elif kind == "momentum":
                marks.wide_arrow(canvas, tail, (width, 0), theme.EDGE, width=7, flare=7)
            else:
                marks.center_of_mass(canvas, mark.center)

    def _paint_walls_beyond(self, canvas: Canvas) -> None:
        """A wall has no end, so past an open side a ball still bounces off it."""
        outer, edge = self.walled.inset(-_WALL, -_WALL), self.box.inset(2, 2)
        left, top, right, bottom = (
            getattr(outer if self.arena.has_wall(side) else edge, side)
            for side in ("left", "top", "right", "bottom")
        )
        with canvas.clipped(edge):
            for box in _walls(Box(left, top, right - left, bottom - top), self.arena, False):
                canvas.fill(box, theme.RULE)

    def _ticks(self, axis: int, spacing: float) -> list[tuple[float, float]]:
        """Round coordinates in the frame, but none on the floor's edge, and where each is drawn."""
        scale, middle = self.scale, self.middle[axis]
        reach = (self.floor.height if axis else self.floor.width) / scale / 2 - 1e-6
        return [
            (tick, self.floor.center[axis] + (tick - middle) * (-scale if axis else scale))
            for tick in round_ticks(middle - reach, middle + reach, spacing)
        ]

    def _tick_text(self, tick: float, canvas: Canvas, room: float) -> str:
        """Far along a moving frame's axis, a tick has more digits than there is room for."""
        text = self.notation.show(rounded(tick, 12))
        return text if canvas.text_width(text, LABEL) <= room else ""


def floor_of(view: ArenaView) -> Floor:
    moment, options = view.moment, view.moment.options
    momentum = moment.key_momentum if options.momentum_arrows else None
    return Floor(
        *(view.box, view.floor, view.walled, view.rail, view.middle),
        scale=view.units_per_meter,
        spacing=view.grid_spacing,
        has_grid=options.grid,
        has_fine_grid=options.grid and options.snap_to_grid,
        arena=moment.scenario.arena,
        notation=moment.notation,
        law=moment.scenario.contact,
        keys=(moment.key_speed, momentum, moment.key_force if moment.has_bumpers else None),
    )


@lru_cache(maxsize=1)
def lettered_or_walled(drawn: Floor) -> list[Box]:
    """Where other text must not go."""
    box, floor, on_track = drawn.box, drawn.floor, drawn.notation.on_track
    above = box._replace(top=floor.top - _WALL - _LINE, height=_LINE)
    below = box._replace(top=floor.bottom + _WALL, height=_LINE)
    beside = [] if on_track else [Box(floor.left - 45, floor.top, 42, floor.height)]
    walls = _walls(drawn.walled.inset(-_WALL, -_WALL), drawn.arena, on_track)
    return [above, below, *beside, *walls, *(box for _, box in drawn.wall_labels())]


def paint_walls(canvas: Canvas, floor: Box, arena: Arena, on_track: bool) -> None:
    for box in _walls(floor.inset(-_WALL, -_WALL), arena, on_track):
        if arena.restitution == 1:
            canvas.fill(box, theme.EDGE)
        else:
            _paint_padding(canvas, box, floor)


def _paint_padding(canvas: Canvas, wall: Box, floor: Box) -> None:
    """A dull wall has a row of cushions. Only an upright one has room to be thicker."""
    is_upright = wall.height > wall.width
    if is_upright:
        outward = (_PADDED - _WALL) * (wall.left < floor.left)
        wall = wall._replace(left=wall.left - outward, width=_PADDED)
    canvas.fill(wall, theme.mix(theme.WALLS, theme.WELL, 0.55))
    shares = [None] * max(round(max(wall.width, wall.height) / 10), 1)
    for cushion in (wall.rows if is_upright else wall.columns)(*shares, gap=1.5):
        canvas.fill(cushion, theme.WALLS, min(cushion.width, cushion.height) / 2)


def _walls(outer: Box, arena: Arena, on_track: bool) -> list[Box]:
    left, _, right = outer.columns(_WALL, None, _WALL)
    top, _, bottom = outer.rows(_WALL, None, _WALL)
    walls = {"left": left, "right": right} | ({} if on_track else {"top": top, "bottom": bottom})
    return [box for side, box in walls.items() if arena.has_wall(side)]
