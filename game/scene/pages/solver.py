"""The impact solver: a textbook problem, its diagram, its result and its working."""

from collections.abc import Hashable, Sequence
from functools import partial
from math import hypot

from collision_lab.engine.phrases import Numerals, phrase
from collision_lab.engine.solver import MODEL
from collision_lab.engine.values import RESTITUTION

from ...readings.sums import pair
from ...readings.tables import ball_name
from ...readings.working import final_velocities, sliding_note, working
from ...session.notices import Notice
from ...session.session import Session
from ...session.worksheet import ANGLE, COMPONENTS, MASS_UNITS, POLAR, UNITS, label_of
from ...text.figures import direction, rounded, shortened
from ...ui import scrollbar, theme
from ...ui.button import Button
from ...ui.canvas import BODY, HEADING, LABEL, STRONG, Canvas
from ...ui.controls import Controls
from ...ui.keyboard import Key
from ...ui.layout import Box
from ...ui.number_field import NumberField, Typing
from ...ui.switch import Switch
from ...ui.widget import Widget
from ..parts import marks
from ..parts.panel import CLOSE_WIDTH, Page
from ..parts.working_text import WorkingText
from .solver_diagram import SolverDiagram

_HINT = phrase(
    "The line of centers runs from ball 1 to ball 2: "
    "type its angle from +x, or drag it on the diagram. The model is "
    "{model}.",
    model=MODEL,
)
_NO_IMPACT = phrase(
    "There is no impact: the balls do not approach along the line of centers. "
    "Check that it runs from ball 1 to ball 2."
)
_WAYS = (phrase("To the left"), phrase("To the right"))
_TRACK_HINT = phrase(
    "Ball 1 is on the left, and a velocity to the left is negative. The model is {model}.",
    model=MODEL,
)
_NO_IMPACT_ON_THE_TRACK = phrase(
    "There is no impact: ball 1 is on the left, and does not gain on ball 2. "
    "Check the signs, or swap the balls."
)


class SolverPage(Page):
    name = "solver"
    title = phrase("Impact solver")

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self._sheet = sheet = lab.worksheet
        names = ("mass", *COMPONENTS, *POLAR)
        labels = [*(label_of(ball, name) for ball in (0, 1) for name in names), ANGLE, RESTITUTION]
        self.fields = {label: self._field(label) for label in labels}
        self.mode = Switch(
            (phrase("1D track"), phrase("2D plane")),
            lambda: int(not sheet.on_track),
            lambda index: sheet.choose_mode(on_track=not index),
        )
        self.form = Switch(
            (phrase("Components"), phrase("Speed and direction")),
            lambda: int(sheet.is_polar),
            lambda index: sheet.choose_form(bool(index)),
        )
        self.units = Switch(
            UNITS, lambda: UNITS.index(sheet.unit), lambda index: sheet.choose_unit(UNITS[index])
        )
        self.mass_units = Switch(
            MASS_UNITS,
            lambda: MASS_UNITS.index(sheet.mass_unit),
            lambda index: sheet.choose_mass_unit(MASS_UNITS[index]),
        )
        self.diagram = SolverDiagram(sheet)
        self.scrollbar = scrollbar.Scrollbar()
        self._try = Button(
            lambda: phrase("Try it in the arena"), lab.try_worksheet, lambda: not sheet.errors
        )
        self._source: object = None

    @property
    def message(self) -> Notice:
        sheet = self._sheet
        if sheet.error or sheet.misfit:
            return Notice("error", sheet.error or sheet.misfit)
        if not sheet.impact.approaching:
            return Notice("note", _NO_IMPACT_ON_THE_TRACK if sheet.on_track else _NO_IMPACT)
        if note := sliding_note(sheet.impact):
            return Notice("note", note)
        return Notice("hint", _TRACK_HINT if sheet.on_track else _HINT)

    def widgets(self) -> Sequence[Widget]:
        sheet = self._sheet
        labels = [label_of(ball, name) for ball in (0, 1) for name in sheet.names]
        labels += [RESTITUTION] if sheet.on_track else [ANGLE, RESTITUTION]
        return (
            *(self.fields[label] for label in labels),
            *((self.mode,) if sheet.on_track else (self.mode, self.form)),
            *(
                self.mass_units,
                self.units,
                self.diagram,
                self.scrollbar,
                self._try,
                self.close,
            ),
        )

    def key(self, key: Key, controls: Controls) -> bool:
        return self.scrollbar.key(key)

    def scroll(self, rows: int) -> None:
        self.scrollbar.scroll(rows)

    def content(self) -> Hashable:
        sheet = self._sheet
        if (source := (sheet.impact, sheet.unit, sheet.mass_unit, sheet.is_polar)) != self._source:
            self._source = source
            self._text.fill(self._canvas, self._working, working(*source))
        return source, sheet.on_track, self.message

    def arrange(self, canvas: Canvas) -> None:
        super().arrange(canvas)
        self._try.box = self.top.columns(None, 168, CLOSE_WIDTH, gap=8)[1]
        left, right = self.body.columns(None, 540, gap=26)
        units, form, self._headings, *lines, _, self.diagram.box = left.rows(
            30, 30, 20, 30, 30, 30, 0, None, gap=6
        )
        units_label, self.mass_units.box, self.units.box = units.columns(170, 172, None, gap=10)
        self.mode.box, self.form.box = form.columns(230, None, gap=10)
        self._units_label = units_label
        self._lines = lines
        for ball, line in enumerate(lines[:2]):
            _, mass, *parts = _columns(line)
            self.fields[label_of(ball, "mass")].box = mass
            for name, box in zip((*COMPONENTS, *POLAR), parts * 2, strict=True):
                self.fields[label_of(ball, name)].box = box
        *_, angle, _, e = self._last_line = lines[2].columns(170, 100, None, 100, gap=10)
        self.fields[ANGLE].box, self.fields[RESTITUTION].box = angle, e
        self._result, self._working_title, self._working = right.rows(112, 30, None, gap=4)
        self._working, _, self.scrollbar.box = self._working.columns(None, 2, scrollbar.WIDTH)
        self._canvas, self._source = canvas, None
        self._text = WorkingText(self.scrollbar, max(16, min(16 / canvas.scale, 20)))

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        sheet, quiet = self._sheet, BODY._replace(color=theme.MUTED)
        for name, box in zip(sheet.names, _columns(self._headings)[1:], strict=False):
            unit = {"mass": f" ({sheet.mass_unit})", "direction": phrase(" (° from +x)")}.get(
                name, f" ({sheet.unit})"
            )
            is_only = sheet.on_track and name != "mass"
            heading = phrase("velocity") if is_only else phrase(name)
            canvas.text(heading.capitalize() + unit, box, LABEL, "center")
        canvas.text(phrase("Your problem’s units"), self._units_label, quiet)
        for ball, line in enumerate(self._lines[:2]):
            marks.ball_name(canvas, _columns(line)[0], ball_name(ball), ball)
        if not sheet.on_track:
            canvas.text(phrase("Line of centers at (°)"), self._last_line[0], quiet)
        canvas.text(RESTITUTION, self._last_line[2], quiet, "right")
        self._paint_result(canvas)
        canvas.text(phrase("The working"), self._working_title, HEADING)
        self._text.paint(canvas, is_stale=bool(sheet.errors))

    def _paint_result(self, canvas: Canvas) -> None:
        sheet, unit = self._sheet, self._sheet.unit
        canvas.fill(self._result, theme.CONTROL, theme.CORNER)
        title, *lines = self._result.inset(14, 7).rows(22, None, None)
        is_hit = sheet.impact.approaching or sheet.errors
        canvas.text(
            phrase("After the impact") if is_hit else phrase("No impact, so no change"),
            title,
            HEADING,
        )
        if sheet.errors:
            canvas.text(phrase("Correct the problem to see its result."), lines[0], BODY)
            return
        for ball, (velocity, line) in enumerate(
            zip(final_velocities(sheet.impact), lines, strict=True)
        ):
            name, numbers = line.columns(marks.name_width(canvas, ball) + 8, None)
            first, second = numbers.inset(0, 1).rows(None, None)
            marks.ball_name(canvas, name.rows(first.height + 2)[0], ball_name(ball), ball)
            speed = hypot(*velocity)
            motion = phrase(
                "{speed} {unit}, at {angle}° from +x",
                speed=rounded(speed),
                unit=unit,
                angle=rounded(direction(velocity)),
            )
            forms = [Numerals(f"{pair(velocity)} {unit}"), motion if speed else phrase("at rest")]
            asked, other = reversed(forms) if sheet.is_polar else forms
            if sheet.on_track:
                asked = Numerals(f"{rounded(velocity[0])} {unit}")
                other = _WAYS[velocity[0] > 0] if speed else phrase("at rest")
            canvas.text(f"v{'₁₂'[ball]}′ = " + asked, first, STRONG)
            canvas.text(other, second, LABEL)

    def _field(self, label: str) -> NumberField:
        sheet, before = self._sheet, [""]

        def remember() -> None:
            before[0] = sheet.texts[label]

        typing = Typing(
            text=lambda: sheet.texts[label],
            short_text=lambda digits: shortened(sheet.value_of(label), digits),
            is_refused=lambda: label in sheet.errors,
            commit=partial(sheet.type_text, label),
            revert=lambda: sheet.type_text(label, before[0]),
            nudge=lambda _, steps: sheet.nudge(label, steps),
            commits_as_typed=True,
        )
        field = NumberField(
            typing, lambda: True, self.lab.clock, lambda: self.lab.settings.language
        )
        field.on_reach = remember
        return field


def _columns(line: Box) -> list[Box]:
    return line.columns(72, None, None, None, gap=10)
