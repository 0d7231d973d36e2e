"""The set-up: the mode, e, and a row of starting values for each ball."""

from collections.abc import Hashable, Sequence
from functools import partial

from collision_lab.engine.values import RESTITUTION

from ..state.fields import BALL_FIELDS, E_FIELD, MASS_STOPS, Field
from ..state.figures import shortened
from ..state.lab import Lab
from ..widgets import theme
from ..widgets.canvas import LABEL, Canvas, Style
from ..widgets.layout import Box
from ..widgets.number_field import NumberField, Typing
from ..widgets.slider import Slider, Sliding
from ..widgets.switch import Switch
from ..widgets.widget import Widget
from . import actions, marks
from .panel import Panel

_HEADINGS = [f"{name.capitalize()} ({unit})" for name, unit in BALL_FIELDS.items()]


def _columns(row: Box) -> tuple[Box, Box, Box, list[Box]]:
    """A row's badge, slider, radius and fields."""
    badge, slider, mass, radius, *rest = row.columns(24, None, 78, 70, 94, 94, 102, 102, gap=7)
    return badge, slider, radius, [mass, *rest]


def _number_field(lab: Lab, field: Field) -> NumberField:
    setup = lab.setup
    typing = Typing(
        text=partial(setup.text, field),
        short_text=lambda digits: shortened(field.value(lab.scenario), digits),
        is_refused=lambda: field in setup.refused_text,
        commit=partial(setup.type_text, field),
        revert=partial(setup.discard_text, field),
        nudge=partial(setup.nudge, field),
    )
    return NumberField(typing, lambda: field.is_used(lab.scenario), lab.clock)


class _BallRow:
    def __init__(self, lab: Lab, ball: int) -> None:
        setup = lab.setup
        sliding = Sliding(
            lambda: lab.scenario.balls[ball].mass,
            partial(setup.slide_mass, ball),
            setup.finish_gesture,
            setup.cancel_gesture,
        )
        self.slider = Slider(sliding, MASS_STOPS, theme.series_color(ball), logarithmic=True)
        self.fields = {name: _number_field(lab, Field(name, ball)) for name in BALL_FIELDS}
        self.box = Box()

    def place(self, box: Box) -> None:
        if box != self.box:
            self.box = box
            _, self.slider.box, _, boxes = _columns(box)
            for field, field_box in zip(self.fields.values(), boxes, strict=True):
                field.box = field_box


class SetupPanel(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        setup = lab.setup
        self.mode_switch = Switch(
            ("1D track", "2D plane"),
            lambda: int(lab.scenario.mode == "2d"),
            lambda _: actions.MODE.run(lab),
        )
        sliding = Sliding(
            lambda: lab.scenario.restitution,
            setup.slide_restitution,
            setup.finish_gesture,
            setup.cancel_gesture,
        )
        self.e_slider = Slider(sliding, [step / 100 for step in range(101)], theme.ACCENT)
        self.e_field = _number_field(lab, E_FIELD)
        self.rows: dict[int, _BallRow] = {}
        self._row_boxes = [Box(), Box()]

    def widgets(self) -> Sequence[Widget]:
        widgets: list[Widget] = [self.mode_switch, self.e_slider, self.e_field]
        for ball, box in zip(self.lab.listed_balls, self._row_boxes, strict=False):
            if ball not in self.rows:
                self.rows[ball] = _BallRow(self.lab, ball)
            row = self.rows[ball]
            row.place(box)
            widgets += (row.slider, *row.fields.values())
        return widgets

    def content(self) -> Hashable:
        balls = self.lab.scenario.balls
        return tuple((i, balls[i].radius) for i in self.lab.listed_balls)

    def arrange(self, canvas: Canvas) -> None:
        rows = self.box.inset(12, 10).rows(43, 21, 28, 6, 28)
        top, self._headings, self._row_boxes[0], _, self._row_boxes[1] = rows
        switch, self._e_label, slider, field = top.rows(30)[0].columns(180, 200, None, 102, gap=14)
        self.mode_switch.box, self.e_field.box = switch, field.with_height(28)
        self.e_slider.box, ends = slider.rows(22, 16)
        self._e_ends = ends.inset(6, 0).columns(None, 60)

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        scenario = self.lab.scenario
        canvas.text(RESTITUTION, self._e_label, align="right")
        canvas.text("perfectly inelastic", self._e_ends[0], LABEL)
        canvas.text("elastic", self._e_ends[1], LABEL, "right")

        _, _, radius, boxes = _columns(self._headings)
        canvas.text("Radius (m)", radius, LABEL, "center")
        for name, heading, box in zip(BALL_FIELDS, _HEADINGS, boxes, strict=True):
            color = theme.MUTED if Field(name).is_used(scenario) else theme.DISABLED
            canvas.text(heading, box, LABEL._replace(color=color), "center")
        for ball in self.lab.listed_balls:
            badge, _, radius, _ = _columns(self.rows[ball].box)
            canvas.disc(badge.center, 12, theme.series_color(ball))
            marks.ball_number(canvas, badge.center, ball, 13 if ball < 99 else 10, theme.INK)
            size = shortened(scenario.balls[ball].effective_radius, 4)
            canvas.text(size, radius, Style(color=theme.MUTED), "center")
