"""The two panes of the solver's diagram, and the values under each. Stage 0 is before."""

from typing import NamedTuple

from collision_lab.engine.unknowns.problem import DIRECTION, IMPULSE, SPEED, X, Y, part

from ...readings.answers.names import symbol
from ...readings.frames import Notation
from ...readings.narration import formula_words, listing
from ...readings.tables import STAGES
from ...session.solver.sketch import Sketch
from ...session.solver.typed_problem import AFTER, BEFORE, parts_of
from ...text.figures import clean
from ...text.messages import Numerals
from ...text.problem_units import Units
from ...ui import theme
from ...ui.canvas import QUIET, STRONG, Canvas, Style
from ...ui.geometry import Box, Point
from ...ui.node import Span, State
from ...ui.text import draw_lines, wrap
from .solver_bodies import Bodies, figure, velocity_symbol

WIDTHS = Span(250, 600)

_GAP, _PADDING, _TITLE, _LINE = 10, (10, 6), 20, 20
_VALUE = Style(14.5)  # a smaller subscript would blur


class Picture(NamedTuple):
    sketch: Sketch
    units: Units
    has_given_angle: bool
    cover: str  # words that stand in place of the second pane
    notation: Notation

    def spoken(self) -> str:
        before, after = ([" ".join(each) for each in self._values(stage)] for stage in (0, 1))
        stages = before, [self.cover] if self.cover else [*after, *filter(None, [self._impulse])]
        named = zip(map(self.notation.show, STAGES), stages, strict=False)
        words = " ".join(listing(*each, self.notation) for each in named)
        return formula_words(words, self.notation)

    def heights(self, canvas: Canvas, width: float) -> Span:
        first = _panes(Box(0, 0, width, 0))[0]
        pane = Span(150, 170) if self.sketch.on_track else Span(180, 260)
        pane = pane.plus(_LINE * self._line_count(canvas, first.width))
        if first.width < width:
            return pane
        return Span(2 * pane.least + _GAP, 2 * pane.natural + _GAP)

    def pivots(self, box: Box) -> list[Point]:
        """The points of contact. They hold still while the values under them change."""
        rise = 0 if self.sketch.on_track else _LINE - 4  # On the track, the arrows are above.
        return [(pane.center[0], pane.center[1] - rise) for pane in _panes(box)]

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        for stage, (pane, pivot) in enumerate(zip(_panes(box), self.pivots(box), strict=True)):
            canvas.fill(pane, theme.WELL, theme.CORNER)
            inside, title = pane.inset(*_PADDING), self.notation.show(STAGES[stage])
            heading = inside._replace(width=canvas.text_width(title, STRONG) + 4, height=_TITLE)
            canvas.text(title, heading, STRONG)
            if stage and self.cover:
                lines = wrap(canvas, self.cover, QUIET, inside.width)
                draw_lines(canvas, lines, inside, QUIET, "center")
                continue
            room, below = inside.rows(None, _LINE * self._line_count(canvas, pane.width))
            for row, (text, ball) in enumerate(self._lines(canvas, stage, pane.width)):
                line = below._replace(top=below.top + row * _LINE, height=_LINE)
                canvas.text(text, line, _VALUE._replace(color=self._color(ball, stage)))
            bodies = Bodies(canvas, room, pivot, self.sketch, stage, self.notation)
            bodies.labels.keep_clear(heading)
            if stage and self._impulse:
                style = Style(theme.SMALL, theme.MARK)
                bodies.labels.put(self._impulse, (room.right, room.top + 10), (-1, 0), style, 0)
            bodies.draw(state if self.has_given_angle else None)

    @property
    def _impulse(self) -> str:
        if (impulse := self.sketch.values.get(IMPULSE)) is None:
            return ""
        unit, factor = self.units.customary(IMPULSE)
        size = figure(impulse * factor)
        return self.notation.show(Numerals(f"{symbol(IMPULSE, True)} = {size} {unit}"))

    def _color(self, ball: int, stage: int) -> theme.Color:
        return theme.TEXT if self.sketch.are_joined(stage) else theme.series_color(ball)

    def _line_count(self, canvas: Canvas, width: float) -> int:
        return max(2, *(len(self._lines(canvas, stage, width)) for stage in (0, 1)))

    def _lines(self, canvas: Canvas, stage: int, width: float) -> list[tuple[str, int]]:
        """Each with its ball. A ball's values share a line if they fit."""
        lines = []
        for ball, pieces in enumerate(self._values(stage)):
            fits = canvas.text_width(" ".join(pieces), _VALUE) <= width - 2 * _PADDING[0]
            lines += [(text, ball) for text in ([" ".join(pieces)] if fits else pieces)]
        return lines

    def _values(self, stage: int) -> list[list[str]]:
        return [self._velocity(ball, stage) for ball in self.sketch.movers(stage)]

    def _velocity(self, ball: int, stage: int) -> list[str]:
        """In the pieces between which a line may break. What is not known is a question mark."""
        sketch, notation, unit = self.sketch, self.notation, self.units.speed
        velocity, name = sketch.stages[stage][ball], (BEFORE, AFTER)[stage][ball]
        known = {
            k: sketch.values[part(name, k)]
            for k in (X, Y, SPEED, DIRECTION)
            if part(name, k) in sketch.values
        }
        known = parts_of(velocity) if velocity else known

        def shown(value: float | None) -> str:
            return "?" if value is None else notation.show(figure(value))

        called = velocity_symbol(sketch, ball, stage)
        if not known or (velocity and not any(velocity)):
            return [f"{called} = {'0' if known else '?'}"]
        if sketch.on_track:
            return [f"{called} =", f"{shown(known.get(X))} {unit}"]
        if velocity and sketch.normal and self.has_given_angle and not sketch.are_joined(stage):
            (x, y), (nx, ny) = velocity, sketch.normal
            n, t = clean((x * nx + y * ny, y * nx - x * ny), max(abs(x), abs(y)))
            stem, prime = f"v{'₁₂'[ball]}", "′" * stage
            comma = notation.language.between_numbers.strip()
            return [f"{stem}ₙ{prime} = {shown(n)}{comma}", f"{stem}ₜ{prime} = {shown(t)} {unit}"]
        if notation.is_polar if velocity else not {X, Y} & {*known}:
            angle = f"{shown(known.get(DIRECTION))}°" if DIRECTION in known else "?"
            return [
                f"{called} = {shown(known.get(SPEED))} {unit}",
                notation.say("at {angle}", angle=angle),
            ]
        comma = notation.language.between_numbers.strip()
        return [f"{called} = ({shown(known.get(X))}{comma}", f"{shown(known.get(Y))}) {unit}"]


def _panes(box: Box) -> list[Box]:
    is_wide = box.width >= 2 * WIDTHS.least + _GAP
    return box.columns(None, None, gap=_GAP) if is_wide else box.rows(None, None, gap=_GAP)
