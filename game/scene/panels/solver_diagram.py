"""The solver's before-and-after diagram. On the plane, its line of centers can be dragged."""

import math

from collision_lab.engine import Impact
from collision_lab.engine.events import Vector

from ...readings.frames import Notation
from ...readings.narration import formula_words, listing
from ...readings.tables import STAGES
from ...readings.working import final_velocities
from ...session.actions import solving
from ...session.actions.parts import on_worksheet
from ...session.worksheet import ANGLE, Worksheet
from ...text.figures import clean, direction, rounded
from ...text.messages import FieldText, Numerals
from ...ui import theme
from ...ui.canvas import STRONG, Canvas, Style
from ...ui.events import Key
from ...ui.frozen import frozen
from ...ui.geometry import Box, Point, along
from ...ui.labels import Labels
from ...ui.node import Layout, Node, Span, State, do
from ...ui.widget import Press, Use, Widget, draw_focus
from ..arena import contact_marks, marks

_RADIUS = 30
_KNOB = _BADGE = 9
_GAP, _PADDING, _TITLE, _LINE = 10, (10, 6), 20, 21
_NARROWEST_PANE = 250
_VALUE = Style(14.5)  # a smaller subscript would blur
_IMPULSES = 46  # their height, on the track
_TURNS = {"←": 1, "↑": 1, "→": -1, "↓": -1}


@frozen(kw_only=True)
class TrackDiagram(Node):
    role = "picture"

    impact: Impact
    is_stale: bool  # it shows the last problem that could be solved
    notation: Notation

    def describe(self) -> tuple[str, object]:
        return self.notation.say("Before and after"), None

    def spoken(self) -> str:
        return _stage_words([self._values(0), self._values(1)], self.notation)

    def widths(self, layout: Layout) -> Span:
        return Span(_NARROWEST_PANE, 600)

    def heights(self, layout: Layout, width: float) -> Span:
        lines = 1 if self._are_side_by_side(layout.canvas, width) else 2
        return Span(200, 300).plus(2 * lines * _LINE + _IMPULSES + _GAP)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        impact, is_wide = self.impact, self._are_side_by_side(canvas, box.width)
        panes = box.rows((box.height - _GAP - _IMPULSES) / 2, None, gap=_GAP)
        arrows = _arrows(impact, longest=box.width / 4 - 14)
        for stage, pane in enumerate(panes):
            inside = _draw_pane(canvas, pane, stage, self.notation)
            picture, values, impulses = inside.rows(
                None, _LINE if is_wide else 2 * _LINE, _IMPULSES if stage else 0
            )
            self._draw_balls(canvas, picture, arrows[stage])
            cells = values.columns(None, None) if is_wide else values.rows(None, None)
            for ball, (text, cell) in enumerate(zip(self._values(stage), cells, strict=True)):
                canvas.text(text, cell, _VALUE._replace(color=theme.series_color(ball)), "center")
            if stage and impact.approaching:
                middle = impulses.center[0], impulses.top + 14
                _draw_impulses(canvas, Labels(canvas, impulses), middle, (1, 0), (0, 1), self)
            if self.is_stale:
                canvas.dim(pane.inset(3, 3), theme.WELL, 0.8)

    def _draw_balls(self, canvas: Canvas, room: Box, arrows: list[Point]) -> None:
        above, track = room.rows(16, None)
        largest = min(track.height / 2 - 3, 36)
        canvas.fill(track.with_height(3), theme.CHOSEN)
        for ball, half in enumerate(track.columns(None, None)):
            (x, y), radius = half.center, largest * _sizes(self.impact)[ball]
            marks.ball(canvas, (x, y), radius, ball)
            marks.ball_number(canvas, (x, y), ball, theme.HEADING, theme.ON_BALL)
            tail = x, y - largest - above.height + 4
            marks.arrow(canvas, tail, (arrows[ball][0], 0), marks.arrow_color(ball))

    def _values(self, stage: int) -> list[str]:
        velocities = enumerate(_stages(self.impact)[stage])
        return [_value(ball, "", stage, v[0], self.notation) for ball, v in velocities]

    def _are_side_by_side(self, canvas: Canvas, width: float) -> bool:
        return _fit_in_halves(canvas, [*self._values(0), *self._values(1)], width)


@frozen(kw_only=True)
class PlaneDiagram(Widget):
    role = "slider"

    impact: Impact
    angle_text: FieldText
    is_stale: bool  # it shows the last problem that could be solved
    notation: Notation

    def describe(self) -> tuple[str, object]:
        return self.name, direction(self.impact.normal)

    def spoken(self) -> str:
        angle = self.notation.show(rounded(direction(self.impact.normal), 4))
        values = [[text for pair in self._values(stage) for text in pair] for stage in (0, 1)]
        return f"{angle}°. {_stage_words(values, self.notation)}"

    def limits(self) -> tuple[float, float]:
        return -180, 180

    def widths(self, layout: Layout) -> Span:
        return Span(_NARROWEST_PANE, 600)

    def heights(self, layout: Layout, width: float) -> Span:
        boxes = _panes(Box(0, 0, width, 0))
        pane = Span(230, 300).plus(self._values_height(layout.canvas, boxes[0].width))
        if boxes[0].width < width:
            return pane
        return Span(2 * pane.least + _GAP, 2 * pane.natural + _GAP)

    def pivots(self, box: Box) -> list[Point]:
        """The points of contact. They hold still while the values under them change."""
        return [(pane.center[0], pane.center[1] - _LINE / 2) for pane in _panes(box)]

    def press(self, press: Press) -> None:
        self.drag(press)

    def drag(self, press: Press) -> None:
        x, y = min(self.pivots(press.box), key=lambda pivot: math.dist(pivot, press.start))
        if math.dist(press.point, (x, y)) > _KNOB:
            angle = direction((press.point[0] - x, y - press.point[1]))
            press.run_if_new(do(solving.turn_to), round(angle))

    def cancel(self, use: Use) -> None:
        use.run(do(on_worksheet, Worksheet.type_text, ANGLE, self.angle_text))

    def key(self, key: Key, use: Use) -> bool:
        if key.name in _TURNS:
            steps = _TURNS[key.name] * (10 if key.shift else 1)
            use.run(do(on_worksheet, Worksheet.nudge, ANGLE, steps))
        return key.name in _TURNS

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        for stage, (pane, pivot) in enumerate(zip(_panes(box), self.pivots(box), strict=True)):
            inside = _draw_pane(canvas, pane, stage, self.notation)
            room, values = inside.rows(None, self._values_height(canvas, pane.width))
            self._draw_values(canvas, values, stage)
            reach = min(room.width / 2, room.bottom - pivot[1], pivot[1] - room.top)
            labels = Labels(canvas, room.inset(-7, 0))
            self._draw_contact(canvas, labels, pivot, reach, stage, state)
            if self.is_stale:
                canvas.dim(pane.inset(3, 3), theme.WELL, 0.8)
        draw_focus(canvas, box, state)

    def _values(self, stage: int) -> list[tuple[str, ...]]:
        values = []
        for ball, velocity in enumerate(_stages(self.impact)[stage]):
            parts = clean(self.impact.split(velocity), max(map(abs, velocity)))
            named = zip("ₙₜ", parts, strict=True)
            values.append(tuple(_value(ball, k, stage, part, self.notation) for k, part in named))
        return values

    def _values_height(self, canvas: Canvas, width: float) -> float:
        texts = [text for stage in (0, 1) for pair in self._values(stage) for text in pair]
        return 2 * _LINE if _fit_in_halves(canvas, texts, width) else 4 * _LINE

    def _draw_values(self, canvas: Canvas, room: Box, stage: int) -> None:
        for ball, line in enumerate(room.rows(None, None)):
            cells = line.rows(None, None) if line.height > _LINE + 1 else line.columns(None, None)
            for text, cell in zip(self._values(stage)[ball], cells, strict=True):
                canvas.text(text, cell, _VALUE._replace(color=theme.series_color(ball)))

    def _draw_contact(
        self, canvas: Canvas, labels: Labels, point: Point, reach: float, stage: int, state: State
    ) -> None:
        """Before the impact, each arrow ends at its ball. After it, the arrow starts there."""
        impact, largest = self.impact, min(_RADIUS, reach / 3.6)
        n = impact.normal[0], -impact.normal[1]
        away = contact_marks.side_for_impulses(n, final_velocities(impact))
        impulses = along(point, away, min(largest + 38, 0.62 * reach))
        axes = contact_marks.axes_through(point, n, (reach - 12, reach - 26), impulses)
        axes.paint(canvas, labels)
        radii = [largest * size for size in _sizes(impact)]
        centers = [along(point, n, -radii[0]), along(point, n, radii[1])]
        for ball, (center, radius) in enumerate(zip(centers, radii, strict=True)):
            canvas.disc(center, radius, theme.mix(theme.ball_color(ball), theme.WELL, 0.72))
            canvas.ring(center, radius, theme.series_color(ball), 1.6)
            labels.keep_clear(Box.around(center, 1.6 * radius, 1.6 * radius))
        ends, splits = {}, []
        for ball, arrow in enumerate(_arrows(impact, reach - largest - 2 * _BADGE)[stage]):
            if length := math.hypot(*arrow):
                center, color = centers[ball], theme.series_color(ball)
                tail = center if stage else along(center, arrow, -1 - _BADGE / length)
                splits.append(contact_marks.paint_split(canvas, tail, arrow, n, color))
                marks.arrow(canvas, tail, arrow, marks.arrow_color(ball))
                labels.keep_clear_along(tail, arrow)
                ends[ball] = along(tail, arrow, 1) if stage else tail
        for ball, center in enumerate(centers):
            canvas.disc(center, _BADGE, theme.ball_color(ball))
            marks.ball_number(canvas, center, ball, theme.SMALL, theme.ON_BALL)
        if not stage:
            self._draw_knob(canvas, labels, axes.line[1], state)
        elif impact.approaching:
            _draw_impulses(canvas, labels, impulses, n, away, self)
        for ball, end in ends.items():
            style = Style(16, theme.series_color(ball), bold=True)
            labels.put(_symbol(ball, "", stage), end, along(end, centers[ball], -1), style)
        if not stage:
            axes.name(labels, self.notation)
        for split in splits:
            split.name(labels)

    def _draw_knob(self, canvas: Canvas, labels: Labels, knob: Point, state: State) -> None:
        canvas.disc(
            knob, _KNOB, theme.ACCENT_HOVER if state.hovered or state.pressed else theme.WELL
        )
        canvas.ring(knob, _KNOB, theme.ACCENT, 2)
        labels.keep_clear(Box.around(knob, 2 * _KNOB, 2 * _KNOB))
        text = self.notation.say("n, at {angle}°", angle=rounded(direction(self.impact.normal), 5))
        labels.put(text, knob, (0, -1), Style(theme.SMALL, theme.ACCENT), gap=_KNOB + 2)


def _panes(box: Box) -> list[Box]:
    is_wide = box.width >= 2 * _NARROWEST_PANE + _GAP
    return box.columns(None, None, gap=_GAP) if is_wide else box.rows(None, None, gap=_GAP)


def _draw_pane(canvas: Canvas, pane: Box, stage: int, notation: Notation) -> Box:
    """Returns the room under its title."""
    canvas.fill(pane, theme.WELL, theme.CORNER)
    title, rest = pane.inset(*_PADDING).rows(_TITLE, None)
    canvas.text(notation.say("After") if stage else notation.say("Before"), title, STRONG)
    return rest


def _draw_impulses(
    canvas: Canvas,
    labels: Labels,
    middle: Point,
    n: Point,
    away: Point,
    diagram: TrackDiagram | PlaneDiagram,
) -> None:
    size = diagram.notation.show(rounded(diagram.impact.impulse))
    contact_marks.paint_impulses(canvas, labels, middle, n)
    contact_marks.name_impulses(labels, diagram.notation, middle, n, away, size, (0, 1))


def _stage_words(values: list[list[str]], notation: Notation) -> str:
    named = zip(map(notation.show, STAGES), values, strict=False)
    return formula_words(" ".join(listing(*each, notation) for each in named), notation)


def _stages(impact: Impact) -> tuple[tuple[Vector, Vector], tuple[Vector, Vector]]:
    """Stage 0 is before the impact, and stage 1 is after it."""
    return (impact.v1, impact.v2), final_velocities(impact)


def _arrows(impact: Impact, longest: float) -> list[list[Point]]:
    """Each stage's velocities on the screen, to one scale."""
    stages = _stages(impact)
    # They are scaled in two steps, so that neither the largest numbers nor the smallest overflow.
    largest = max(abs(part) for stage in stages for v in stage for part in v) or 1
    shares = [[(x / largest, -y / largest) for x, y in stage] for stage in stages]
    scale = longest / (max(math.hypot(*v) for stage in shares for v in stage) or 1)
    return [[(x * scale, y * scale) for x, y in stage] for stage in shares]


def _sizes(impact: Impact) -> list[float]:
    """The heavier ball is drawn larger, as in the arena."""
    heavier = max(impact.m1, impact.m2)
    return [max((mass / heavier) ** (1 / 6), 0.5) for mass in (impact.m1, impact.m2)]


def _symbol(ball: int, axis: str, stage: int) -> str:
    return f"v{'₁₂'[ball]}{axis}{'′' if stage else ''}"


def _value(ball: int, axis: str, stage: int, value: float, notation: Notation) -> str:
    return notation.show(Numerals(f"{_symbol(ball, axis, stage)} = {rounded(value)}"))


def _fit_in_halves(canvas: Canvas, texts: list[str], width: float) -> bool:
    return all(canvas.text_width(text, _VALUE) + 3 <= width / 2 - _PADDING[0] for text in texts)
