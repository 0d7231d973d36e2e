"""The set-up's rows of controls: one for a ball, and one for the arena."""

from collections.abc import Callable
from functools import partial

from collision_lab.engine.phrases import phrase
from collision_lab.engine.scenario import WALLS

from ...session.session import Session
from ...session.setup.fields import (
    BALL_FIELDS,
    MASS_STOPS,
    POLAR_FIELDS,
    SIZE_FIELDS,
    Field,
    ball_fields,
)
from ...text.figures import shortened
from ...ui import icons, theme
from ...ui.button import Button
from ...ui.canvas import BODY, LABEL, Canvas
from ...ui.checkbox import Checkbox
from ...ui.layout import Box
from ...ui.number_field import NumberField, Typing
from ...ui.slider import Slider, Sliding
from ...ui.widget import Widget
from ..parts import marks

_UNITS = BALL_FIELDS | POLAR_FIELDS
_SIDES = {
    "left": phrase("Left"),
    "right": phrase("Right"),
    "top": phrase("Top"),
    "bottom": phrase("Bottom"),
}


def number_field(lab: Session, field: Field) -> NumberField:
    setup = lab.setup
    typing = Typing(
        text=partial(setup.text, field),
        short_text=lambda digits: shortened(field.value(lab.scenario), digits),
        is_refused=lambda: field in setup.refused_text,
        is_automatic=lambda: field.is_automatic(lab.scenario),
        commit=partial(setup.type_text, field),
        revert=partial(setup.discard_text, field),
        nudge=partial(setup.nudge, field),
        is_locked=lambda: field.is_used(lab.scenario) and not setup.allows(field.lock, field.ball),
    )
    widget = NumberField(
        typing,
        lambda: field.is_used(lab.scenario) and not typing.is_locked(),
        lab.clock,
        lambda: lab.settings.language,
    )
    widget.tip = phrase("Enter applies a value, Esc takes it back, and ↑ and ↓ nudge it")
    return widget


def paint_headings(canvas: Canvas, lab: Session, line: Box) -> None:
    _, _, *boxes, _ = _columns(lab, line)
    for name, box in zip(ball_fields(lab.notation.is_polar), boxes, strict=True):
        heading = name.capitalize() + " (" + _UNITS[name] + ")"
        color = theme.MUTED if Field(name).is_used(lab.scenario) else theme.DISABLED
        canvas.text(heading, box, LABEL._replace(color=color), "center")


def _columns(lab: Session, line: Box) -> list[Box]:
    """A ball's badge, its slider, its fields, and the button that removes it."""
    line, remove = line.columns(None, 29 if lab.can_remove_ball else 0)
    boxes = line.columns(24, None, 74, 74, 94, 94, 102, 102, gap=7)
    return [*boxes, remove.columns(5, None)[1]]


class BallRow:
    def __init__(self, lab: Session, ball: int, on_reach: Callable[[], None]) -> None:
        self._lab, self._ball = lab, ball
        setup = lab.setup
        sliding = Sliding(
            lambda: lab.scenario.balls[ball].mass,
            partial(setup.slide_mass, ball),
            setup.finish_gesture,
            setup.cancel_gesture,
        )
        self.slider = Slider(sliding, MASS_STOPS, theme.ACCENT, logarithmic=True)
        self.slider.enabled = partial(setup.allows, "mass", ball)
        self.slider.tip = phrase("The ball’s mass")
        self.fields = {name: number_field(lab, Field(name, ball)) for name in _UNITS}
        self.remove = Button(
            lambda: f"Remove ball {ball + 1}", partial(setup.remove_ball, ball), icon=icons.cross
        )
        for widget in (self.slider, *self.fields.values(), self.remove):
            widget.on_reach = on_reach
        self._widgets: list[Widget] = []
        self._line: Box | None = None

    def widgets(self) -> list[Widget]:
        return self._widgets if self._lab.can_remove_ball else self._widgets[:-1]

    def place(self, line: Box | None) -> None:
        """At None it is scrolled out of sight, but Tab still reaches it."""
        self._line = line
        fields = (self.fields[name] for name in ball_fields(self._lab.notation.is_polar))
        self._widgets = [self.slider, *fields, self.remove]
        self._badge, *boxes = _columns(self._lab, line or Box())
        for widget, box in zip(self._widgets, boxes, strict=True):
            widget.box, widget.in_sight = box, line is not None

    def paint(self, canvas: Canvas) -> None:
        lab, ball = self._lab, self._ball
        if self._line is None:
            return
        if ball == lab.ui.selected and lab.can_remove_ball and lab.lists_every_ball:
            canvas.fill(self._line.inset(-3, -3), theme.CONTROL, theme.CORNER + 2)
        self.slider.color = color = theme.series_color(lab.player.color_of(ball))
        canvas.disc(self._badge.center, 12, color)
        if ball < 999:  # a longer number does not fit, and the line below gives it
            marks.ball_number(canvas, self._badge.center, ball, 13 if ball < 99 else 10, theme.INK)


class ArenaRow:
    def __init__(self, lab: Session) -> None:
        self.fields = {field.name: number_field(lab, field) for field in SIZE_FIELDS}
        self.walls = [_wall_checkbox(lab, side) for side in WALLS]

    def widgets(self) -> list[Widget]:
        return [*self.fields.values(), *self.walls]

    def place(self, line: Box, canvas: Canvas) -> None:
        width_label, width, height_label, height, rest = line.columns(116, 66, 92, 66, None, gap=7)
        walls_label, rest = rest.columns(66, None, gap=7)
        walls = canvas.fit_columns(rest, [wall.label for wall in self.walls], padding=32, gap=2)
        self._labels = {phrase("Arena width (m)"): width_label, phrase("Height (m)"): height_label}
        self._labels[phrase("Walls")] = walls_label
        for widget, box in zip(self.widgets(), (width, height, *walls), strict=True):
            widget.box = box

    def paint(self, canvas: Canvas) -> None:
        for text, box in self._labels.items():
            canvas.text(text, box, BODY._replace(color=theme.MUTED), "right")


def _wall_checkbox(lab: Session, side: str) -> Checkbox:
    return Checkbox(
        _SIDES[side],
        lambda: lab.scenario.arena.has_wall(side),
        partial(lab.setup.switch_wall, side),
        lambda: (
            lab.setup.allows("arena") and (lab.scenario.mode == "2d" or side in ("left", "right"))
        ),
    )
