"""The solver's before-and-after diagram, whose line of centers can be dragged."""

import math
from collections.abc import Hashable

from collision_lab.engine import Impact
from collision_lab.engine.events import Vector
from collision_lab.engine.phrases import Numerals, phrase

from ...readings.working import final_velocities
from ...session.worksheet import ANGLE, Worksheet
from ...text.figures import clean, direction, exact, rounded
from ...ui import theme
from ...ui.canvas import STRONG, Canvas, Style
from ...ui.keyboard import Key
from ...ui.labels import Labels
from ...ui.layout import Box, Point, along
from ...ui.widget import Press, Widget
from ..parts import contact_marks, marks

_RADIUS = 30
_KNOB = _BADGE = 9
_SUMS = 72  # the height of a pane's title and components
_TURNS = {"←": 1, "↑": 1, "→": -1, "↓": -1}


class SolverDiagram(Widget):
    def __init__(self, sheet: Worksheet) -> None:
        super().__init__(lambda: not sheet.on_track)
        self._sheet = sheet
        self._pane = Box()
        self._before_press = ""

    @property
    def panes(self) -> list[Box]:
        return self.box.columns(None, None, gap=10)

    def press(self, press: Press) -> None:
        self._pane = min(self.panes, key=lambda pane: math.dist(pane.center, press.point))
        self._before_press = self._sheet.texts[ANGLE]
        self.drag(press.point)

    def drag(self, point: Point) -> None:
        x, y = _picture_in(self._pane).center
        if math.dist(point, (x, y)) > _KNOB:
            self._sheet.type_text(ANGLE, exact(round(direction((point[0] - x, y - point[1])))))

    def cancel(self) -> None:
        self._sheet.type_text(ANGLE, self._before_press)

    def key(self, key: Key) -> bool:
        if key.name in _TURNS:
            self._sheet.nudge(ANGLE, _TURNS[key.name] * (10 if key.shift else 1))
        return key.name in _TURNS

    def value(self) -> Hashable:
        return self._sheet.impact, bool(self._sheet.errors), self._sheet.on_track

    def draw(self, canvas: Canvas) -> None:
        impact, (first, second) = self._sheet.impact, self.panes
        before, after = (impact.v1, impact.v2), final_velocities(impact)
        fastest = max(max(abs(x), abs(y)) for x, y in (*before, *after)) or 1
        # In two steps, so that neither the largest numbers nor the smallest overflow.
        longest = max(math.hypot(x / fastest, y / fastest) for x, y in (*before, *after)) or 1
        scale = (min(first.width, first.height - _SUMS) / 2 - 2 * _RADIUS + 8) / longest
        for name, pane, velocities in (
            (phrase("Before"), first, before),
            (phrase("After"), second, after),
        ):
            canvas.fill(pane, theme.WELL, theme.CORNER)
            canvas.text(name, pane.inset(10, 6).rows(20)[0].columns(60)[0], STRONG)
            self._draw_components(canvas, pane.inset(10, 6), velocities, "′" * (name == "After"))
            reaches = [(x / fastest * scale, -y / fastest * scale) for x, y in velocities]
            with canvas.clipped(pane):
                self._draw_picture(canvas, _picture_in(pane), reaches, is_after=name == "After")
            if self._sheet.errors:  # it still shows the last problem that could be solved
                canvas.dim(pane.inset(3, 3), theme.WELL, 0.8)
        self.draw_focus(canvas)

    def _draw_components(
        self, canvas: Canvas, room: Box, velocities: tuple[Vector, Vector], prime: str
    ) -> None:
        _, *lines = room.rows(None, 19, 19)
        for ball, (velocity, line) in enumerate(zip(velocities, lines, strict=True)):
            sizes = clean(self._sheet.impact.split(velocity), max(map(abs, velocity)))
            for axis, size, cell in zip("nt", sizes, line.columns(None, None, gap=6), strict=True):
                text = Numerals(f"v{ball + 1}{axis}{prime} = {rounded(size)}")
                canvas.text(text, cell, Style(13.5, theme.series_color(ball)))

    def _draw_picture(
        self, canvas: Canvas, room: Box, reaches: list[Point], is_after: bool
    ) -> None:
        """Before, each arrow ends at its ball. After, it starts there."""
        impact, point, labels = self._sheet.impact, room.center, Labels(canvas, room.inset(3, 0))
        n, reach = (impact.normal[0], -impact.normal[1]), min(room.width, room.height) / 2 - 20
        away = contact_marks.side_for_impulses(n, final_velocities(impact))
        impulses = along(point, away, _RADIUS + 38)
        axes = contact_marks.axes_through(point, n, (reach, reach - 16), impulses)
        axes.paint(canvas, labels)
        radii = _radii(impact)
        centers = [along(point, n, -radii[0]), along(point, n, radii[1])]
        for ball, (center, radius) in enumerate(zip(centers, radii, strict=True)):
            canvas.disc(center, radius, theme.mix(theme.series_color(ball), theme.WELL, 0.72))
            canvas.ring(center, radius, theme.series_color(ball), 1.6)
            labels.keep_clear(Box.around(center, 1.6 * radius, 1.6 * radius))
        names, splits = [], []
        for ball, (center, arrow) in enumerate(zip(centers, reaches, strict=True)):
            if length := math.hypot(*arrow):
                tail = center if is_after else along(center, arrow, -1 - _BADGE / length)
                splits.append(
                    contact_marks.paint_split(canvas, tail, arrow, n, theme.series_color(ball))
                )
                marks.arrow(canvas, tail, arrow, marks.arrow_color(ball))
                labels.keep_clear_along(tail, arrow)
                names.append((ball, along(tail, arrow, is_after)))
        for ball, center in enumerate(centers):
            canvas.disc(center, _BADGE, theme.series_color(ball))
            marks.ball_number(canvas, center, ball, theme.SMALL, theme.INK)
        if not is_after and self.enabled():
            self._draw_knob(canvas, labels, axes.line[1])
        elif is_after and impact.approaching:
            contact_marks.paint_impulses(canvas, labels, impulses, n)
            contact_marks.name_impulses(labels, impulses, n, away, rounded(impact.impulse), (0, 1))
        for ball, end in names:
            style = Style(16, marks.arrow_color(ball), bold=True)
            labels.put(f"v{'₁₂'[ball]}{'′' * is_after}", end, along(end, centers[ball], -1), style)
        if not is_after:
            axes.name(labels)
        for split in splits:
            split.name(labels)

    def _draw_knob(self, canvas: Canvas, labels: Labels, knob: Point) -> None:
        is_active = self.hovered or self.pressed
        canvas.disc(knob, _KNOB, theme.ACCENT_HOVER if is_active else theme.WELL)
        canvas.ring(knob, _KNOB, theme.ACCENT, 2)
        labels.keep_clear(Box.around(knob, 2 * _KNOB, 2 * _KNOB))
        text = phrase("n, at {angle}°", angle=rounded(direction(self._sheet.impact.normal), 5))
        labels.put(text, knob, (0, -1), Style(theme.SMALL, theme.ACCENT), gap=_KNOB + 2)


def _picture_in(pane: Box) -> Box:
    return pane.rows(27, None, _SUMS - 27)[1]


def _radii(impact: Impact) -> tuple[float, float]:
    """The heavier ball is drawn larger, as in the arena."""
    heavier = max(impact.m1, impact.m2)
    first, second = (max((m / heavier) ** (1 / 6), 0.5) for m in (impact.m1, impact.m2))
    return _RADIUS * first, _RADIUS * second
