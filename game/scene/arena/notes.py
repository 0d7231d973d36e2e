"""What the arena tells about a run: the arrows' values, where balls left, the impacts' count."""

import math
from functools import lru_cache

import numpy as np

from ...readings.frames import Notation
from ...session.slow_motion import times_slower
from ...ui import theme
from ...ui.canvas import LABEL, Canvas, Style
from ...ui.geometry import Box, Point, along
from ...ui.labels import Labels
from ...ui.theme import Color
from . import marks
from .view import COUNTER_HEIGHT, ArenaView

_SLOWING = Style(theme.SMALL, theme.ACCENT, bold=True)
_EXIT_RADIUS = 10
_TALLY_SIZE = (110, 22)


def paint_values(labels: Labels, view: ArenaView) -> None:
    moment, notation = view.moment, view.moment.notation
    for ball in moment.listed:
        if any((seen := view.balls[ball]).reach) and view.is_visible(seen):
            text = _velocity(seen.velocity, notation)
            if moment.options.momentum_arrows:
                momentum = along((0, 0), seen.velocity, moment.scenario.balls[ball].mass)
                text += "\n" + notation.vector(momentum, "kg·m/s")
            style = Style(theme.SMALL, theme.series_color(moment.shade_of(ball)))
            if not labels.put(text, seen.tip, seen.reach, style, gap=view.ring_radius):
                labels.put(text, seen.center, seen.reach, style, gap=seen.radius + 4)


@lru_cache(maxsize=32)
def _velocity(velocity: Point, notation: Notation) -> str:
    return notation.velocity(velocity)


def paint_slowing(labels: Labels, view: ArenaView, style: Style = _SLOWING) -> None:
    """The presenter's screen, the exhibit and a phone have no status line to say it."""
    if pace := view.moment.slowed_to:
        text = view.moment.notation.say("Slowed {times} times", times=times_slower(pace))
        floor = view.floor
        for x, way in ((floor.left, 1), (floor.right, -1)):
            if labels.put(text, (x, floor.bottom), (way, -1), style):
                return


def paint_exits(canvas: Canvas, view: ArenaView) -> list[Point]:
    """A ball's number in a ring that points the way it went. Returns the spots covered."""
    if not len(view.moment.departed):
        return []
    floor = view.floor
    room = floor.inset(_EXIT_RADIUS + 12, _EXIT_RADIUS + 12)
    taken = _paint_tallies(canvas, view) if view.moment.mass_groups else []
    for index, (x, y) in view.exits.items():
        sideways = abs(x - floor.center[0]) >= floor.width / 2 - 1e-6
        dx = math.copysign(1, x - floor.center[0]) if sideways else 0
        dy = 0 if sideways else math.copysign(1, y - floor.center[1])
        spot = _free_spot(room.nearest((x, y)), (dx, dy), room, taken)
        taken.append(spot)
        color = theme.series_color(view.moment.shade_of(index))
        canvas.disc(spot, _EXIT_RADIUS, theme.WELL)
        canvas.ring(spot, _EXIT_RADIUS, color, 1.5)
        if not view.moment.mass_groups:
            marks.ball_number(canvas, spot, index, 11, color)
        _paint_pointer(canvas, spot, (dx, dy), _EXIT_RADIUS + 2, color)
    return taken


def _paint_tallies(canvas: Canvas, view: ArenaView) -> list[Point]:
    """At each open side, how many of a crowd are beyond it."""
    floor, taken = view.floor, []
    offsets = (view.centers[view.moment.departed] - floor.center) / (floor.width, floor.height)
    sideways = np.abs(offsets[:, 0]) >= np.abs(offsets[:, 1])
    for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        if count := np.count_nonzero((sideways == bool(dx)) & (offsets @ (dx, dy) > 0)):
            width, height = _TALLY_SIZE
            x = floor.center[0] + dx * max(floor.width / 2 - width / 2 - 12, width / 2)
            y = floor.center[1] + dy * max(floor.height / 2 - height / 2 - 12, height)
            tally = Box.around((x, y), width, height)
            canvas.fill(tally, theme.CONTROL, theme.CORNER)
            canvas.text(
                view.moment.notation.say("{count:,} out", count=count),
                tally.inset(4, 0),
                Style(theme.SMALL),
                "center",
            )
            _paint_pointer(canvas, (x, y), (dx, dy), (width if dx else height) / 2 + 2, theme.TEXT)
            taken += [part.center for part in tally.columns(*[None] * 4)]
    return taken


def _paint_pointer(canvas: Canvas, origin: Point, way: Point, start: float, color: Color) -> None:
    (dx, dy), corners = way, ((start + 8, 0), (start, 5.5), (start, -5.5))
    canvas.polygon(origin, [(dx * a - dy * b, dy * a + dx * b) for a, b in corners], color)


def _free_spot(wanted: Point, outward: Point, room: Box, taken: list[Point]) -> Point:
    """Along the edge first, and then further in."""
    (x, y), (dx, dy), step = wanted, outward, 2 * _EXIT_RADIUS + 3
    spots = (
        (x - (dy * along + 1.5 * dx * inward) * step, y + (dx * along - 1.5 * dy * inward) * step)
        for inward in range(12)
        for along in (0, -1, 1, -2, 2, -3, 3)
    )
    inside = room.inset(-1, -1)
    is_free = (
        s for s in spots if inside.contains(s) and all(math.dist(s, t) > step - 1 for t in taken)
    )
    return next(is_free, wanted)


def paint_counter(canvas: Canvas, view: ArenaView, has_small_print: bool = True) -> None:
    if not view.moment.count:
        return
    (collisions, bounces, is_over), say = view.moment.count, view.moment.notation.say
    count, box = collisions + bounces, counter_box(view)
    total = (
        say("Impacts in all: {count:,}", count=count)
        if is_over
        else say("Impacts so far: {count:,}", count=count)
    )
    parts = say(
        "{collisions:,} between balls + {bounces:,} with the wall",
        collisions=collisions,
        bounces=bounces,
    )
    style = Style(17, theme.GOOD if is_over else theme.TEXT, True)
    widths = canvas.text_width(total, style), canvas.text_width(parts, LABEL)
    margin, first, second, _ = box.columns(None, *widths, None, gap=12)
    has_parts = has_small_print and margin.width >= 0
    canvas.text(total, first if has_parts else box, style, "center")
    if has_parts:
        canvas.text(parts, second, LABEL)


def counter_box(view: ArenaView) -> Box:
    return view.box.inset(4, 0).rows(2 if view.has_lanes else 20, COUNTER_HEIGHT)[1]
