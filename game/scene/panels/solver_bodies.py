"""The bodies in one pane of the solver's diagram, with their velocities and angles."""

import math
from itertools import pairwise
from typing import NamedTuple

from collision_lab.engine.solver import unit_vector
from collision_lab.engine.unknowns.problem import ANGLE, DIRECTION, Key, part

from ...readings.answers.names import symbol
from ...readings.frames import Notation
from ...session.solver.sketch import Sketch
from ...session.solver.typed_problem import AFTER, BEFORE
from ...text.figures import direction, exact, rounded
from ...text.messages import Numerals
from ...ui import theme
from ...ui.canvas import LABEL, Canvas, Style
from ...ui.geometry import Box, Point, along
from ...ui.labels import Labels
from ...ui.node import State
from ...ui.theme import Color
from ..arena import marks
from ..arena.contact_marks import tangent_of

KNOB = 8

_RADIUS, _ARC, _APART, _SYMBOL = 22, 20, 12, 16


class _Name(NamedTuple):
    """Words are placed last, so that they keep clear of every line."""

    text: str
    spot: Point
    toward: Point
    style: Style


def figure(value: float) -> Numerals:
    """Four digits, or a whole number where that saves a power of ten."""
    return exact(round(value)) if 1000 <= abs(value) < 1e6 else rounded(value, 4)


def velocity_symbol(sketch: Sketch, ball: int, stage: int) -> str:
    prime = "′" * stage
    return f"v₁{prime} = v₂{prime}" if sketch.are_joined(stage) else f"v{'₁₂'[ball]}{prime}"


class Bodies:
    """They meet at the `pivot`. On the screen, y runs down."""

    def __init__(
        self,
        canvas: Canvas,
        room: Box,
        pivot: Point,
        sketch: Sketch,
        stage: int,
        notation: Notation,
    ) -> None:
        self.labels = Labels(canvas, room.inset(-7, -3))
        self._canvas, self._room, self._pivot = canvas, room, pivot
        self._sketch, self._stage, self._notation = sketch, stage, notation
        self._names: list[_Name] = []
        self._n = (sketch.normal[0], -sketch.normal[1]) if sketch.normal else (1.0, 0.0)
        self._reach = min(room.width / 2, room.bottom - pivot[1], pivot[1] - room.top) - 4
        self._largest = (
            min(self._reach / 2.2, 28) if sketch.on_track else min(self._reach / 4.6, _RADIUS)
        )
        # The heavier ball is drawn larger, as in the arena.
        ratio = sketch.mass_ratio or 1
        self._radii = [self._largest * max(min(r, 1) ** (1 / 6), 0.6) for r in (ratio, 1 / ratio)]

    def draw(self, knob: State | None) -> None:
        """The line of centers has a `knob` if it can be dragged."""
        sketch, stage = self._sketch, self._stage
        centers = self._on_the_track() if sketch.on_track else self._on_the_plane(knob)
        for ball, center in enumerate(centers):
            radius = self._radii[ball]
            marks.ball(self._canvas, center, radius, ball)
            self.labels.keep_clear(Box.around(center, 1.7 * radius, 1.7 * radius))
        if sketch.are_joined(stage):
            marks.coupling(self._canvas, self._pivot, self._n, min(self._radii) * 0.7)
        for ball, center in enumerate(centers):
            marks.ball_number(self._canvas, center, ball, theme.SMALL, theme.ON_BALL)
        if stage and sketch.releases_energy:
            marks.spark(self._canvas, self._pivot)
        for ball in sketch.movers(stage):
            self._draw_velocity(ball, centers[ball])
        for name in self._names:
            self.labels.put(*name, gap=4)

    def _on_the_track(self) -> list[Point]:
        sketch, room, (x, y) = self._sketch, self._room, self._pivot
        rail = Box(room.left, y - 1.5, room.width, 3)
        self._canvas.fill(rail, theme.CHOSEN)
        self.labels.keep_clear(rail)
        if sketch.has_wall:
            self._draw_wall((x + self._n[0] * room.width / 3, y), self._largest + 14)
            return [self._pivot]
        if sketch.are_joined(self._stage):
            return self._centers(0)
        return [(x + side * self._n[0] * room.width / 4, y) for side in (-1, 1)]

    def _on_the_plane(self, knob: State | None) -> list[Point]:
        sketch = self._sketch
        if sketch.normal and not sketch.sticks:
            self._draw_line_of_centers(knob)
        if sketch.has_wall and sketch.normal:
            self._draw_wall(self._pivot, self._reach - 8)
        if sketch.has_wall:
            return self._centers(0)[:1]
        # Balls are drawn touching only where it is known how they touch.
        is_apart = not sketch.normal or (self._stage and sketch.releases_energy)
        return self._centers(_APART if is_apart and not sketch.are_joined(self._stage) else 0)

    def _centers(self, gap: float) -> list[Point]:
        sides = zip((-1, 1), self._radii, strict=True)
        return [along(self._pivot, self._n, side * (radius + gap)) for side, radius in sides]

    def _draw_wall(self, middle: Point, reach: float) -> None:
        t = tangent_of(self._n)
        start, count = along(middle, t, -reach), int(2 * reach / 9)
        for k in range(count):
            foot = along(start, t, 2 * reach * (k + 1) / count)
            self._canvas.line([foot, along(along(foot, self._n, 8), t, -8)], theme.EDGE, 1.2)
        self._canvas.line([start, along(middle, t, reach)], theme.WALLS, 3)
        for depth in (0, 6):
            self.labels.keep_clear_along(along(start, self._n, depth), along((0, 0), t, 2 * reach))

    def _draw_line_of_centers(self, knob: State | None) -> None:
        canvas, pivot, n, reach = self._canvas, self._pivot, self._n, self._reach - KNOB
        end = along(pivot, n, reach)
        self._draw_guide(along(pivot, n, -0.7 * reach), end, theme.MUTED)
        if self._stage:
            return
        if knob and not self._sketch.has_wall:
            ends = [along(pivot, tangent_of(n), side * 0.6 * reach) for side in (-1, 1)]
            self._draw_guide(ends[0], ends[1], theme.MUTED)
            self._names.append(_Name("t", ends[1], tangent_of(n), LABEL))
        degrees = direction((n[0], -n[1]))
        self._draw_angle(
            pivot, degrees, min(2 * self._largest + 12, reach - KNOB - 4), theme.ACCENT, ANGLE
        )
        if knob:
            canvas.disc(
                end, KNOB, theme.ACCENT_HOVER if knob.hovered or knob.pressed else theme.WELL
            )
            canvas.ring(end, KNOB, theme.ACCENT, 2)
            self.labels.keep_clear(Box.around(end, 2 * KNOB, 2 * KNOB))
        self._names.append(_Name("n", along(end, n, KNOB), n, Style(theme.BODY, theme.ACCENT)))

    def _draw_velocity(self, ball: int, center: Point) -> None:
        """On the plane, an arrow ends at its ball before the impact, and starts there after it."""
        sketch, stage, canvas = self._sketch, self._stage, self._canvas
        is_joined, velocity = sketch.are_joined(stage), sketch.stages[stage][ball]
        color = theme.TEXT if is_joined else theme.series_color(ball)
        style, text = Style(_SYMBOL, color, bold=True), velocity_symbol(sketch, ball, stage)
        center = self._pivot if is_joined else center
        degrees = sketch.values.get(key := part((BEFORE, AFTER)[stage][ball], DIRECTION))
        if velocity:
            degrees = direction(velocity) if any(velocity) else None
        if degrees is None:
            is_above = sketch.on_track or center[1] <= self._pivot[1]
            away = 0.0, -1.0 if is_above else 1.0
            spot = along(center, away, self._largest if is_joined else self._radii[ball])
            self._names.insert(0, _Name(f"{text} = {'0' if velocity else '?'}", spot, away, style))
            return
        way = unit_vector(-degrees)
        longest = (
            self._room.width / 2 - 24 if sketch.on_track else self._reach - 2 * self._largest - 4
        )
        length = longest * (sketch.share_of_fastest(velocity) if velocity else 0.7)
        if sketch.on_track:
            tail = center[0] - way[0] * length / 2, center[1] - self._largest - 10
            spot, toward = (center[0], tail[1] - 3), (0.0, -1.0)
        else:
            edge = self._edge(ball, way if stage else (-way[0], -way[1]), is_joined) + 2
            tail = along(center, way, edge if stage else -edge - max(length, 6))
            spot = along(tail, way, max(length, 6)) if stage else tail
            toward = along(spot, center, -1)
            self._draw_angle(tail, degrees, _ARC, color, key)
        reach = along((0, 0), way, max(length, 1))
        if velocity:
            marks.arrow(canvas, tail, reach, color if is_joined else marks.arrow_color(ball))
        else:  # Only its direction is known, so it is dashed and not to scale.
            marks.dashes(canvas, tail, along(tail, way, length - 8), color, 2, dash=4)
            marks.thin_arrow(canvas, along(tail, way, length - 9), along((0, 0), way, 9), color)
        self.labels.keep_clear_along(tail, reach)
        self._names.insert(0, _Name(text, spot, toward, style))

    def _edge(self, ball: int, way: Point, is_joined: bool) -> float:
        """How far it is to the outline: from a ball's center, or from where a pair is joined."""
        if not is_joined:
            return self._radii[ball]
        share = way[0] * self._n[0] + way[1] * self._n[1]
        return max(2 * self._radii[share > 0] * abs(share), 8)

    def _draw_angle(
        self, corner: Point, degrees: float, radius: float, color: Color, key: Key
    ) -> None:
        """An arc from +x, between two guides."""
        if abs(math.remainder(degrees, 180)) < 1e-9:  # along the x axis, which is plain to see
            return
        degrees = math.remainder(degrees, 360)
        count = math.ceil(abs(degrees) / 10)
        ways = [unit_vector(-degrees * k / count) for k in range(count + 1)]
        arc = [along(corner, way, radius) for way in ways]
        self._canvas.line(arc, color, 1.3)
        for start, end in pairwise(arc):
            self.labels.keep_clear_along(start, along(end, start, -1))
        for way in (ways[0], ways[-1]):
            self._draw_guide(corner, along(corner, way, radius + 7), color)
        middle, text = unit_vector(-degrees / 2), self._notation.show(figure(degrees))
        self._names.insert(
            0,
            _Name(
                f"{symbol(key, False)} = {text}°",
                along(corner, middle, radius),
                middle,
                Style(theme.SMALL, color),
            ),
        )

    def _draw_guide(self, start: Point, end: Point, color: Color) -> None:
        marks.dashes(self._canvas, start, end, color, 1, dash=3)
        self.labels.keep_clear_along(start, along(end, start, -1))
