"""The view options, and the frame of reference. They take the tabs' place while they are open."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

from collision_lab.engine.phrases import phrase
from collision_lab.engine.values import ball_called

from ...files.settings_file import DIGITS
from ...readings.frames import CENTER_OF_MASS
from ...session.session import Session
from ...ui import theme
from ...ui.button import Button
from ...ui.canvas import BODY, HEADING, LABEL, Canvas
from ...ui.checkbox import Checkbox
from ...ui.switch import Switch
from ...ui.widget import Widget
from ..actions import lab_actions
from ..parts.panel import TABLE_HOLD, Panel

_CHECKED = {
    "trails": phrase("Trails"),
    "grid": phrase("Grid"),
    "momentum_arrows": phrase("Momentum arrows"),
    "snap_to_grid": phrase("Snap to grid"),
    "values_on_arrows": phrase("Values on arrows"),
}
_INERTIAL = phrase(
    "A frame keeps the velocity that it had when you chose it, or at the last reset. "
    "The set-up’s fields stay in the lab frame."
)


class ViewPanel(Panel):
    name = "view"
    holds_for = TABLE_HOLD

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self._boxes = [
            Checkbox(
                label,
                partial(self._is_on, option),
                partial(self._switch, option),
            )
            for option, label in _CHECKED.items()
        ]
        self.velocities = Switch(
            (phrase("Components"), phrase("Speed and direction")),
            lambda: int(lab.view.speed_and_direction),
            lambda _: self._switch("speed_and_direction"),
        )
        self.digits = Switch(
            [str(digits) for digits in DIGITS],
            lambda: DIGITS.index(lab.view.digits),
            lambda index: lab.change_view(lab.view._replace(digits=DIGITS[index])),
        )
        self.frames = Switch(
            (),
            lambda: lab.frame_choices.index(lab.player.frame.follows),
            lambda index: lab.player.choose_frame(lab.frame_choices[index]),
            partial(lab_actions.FRAME.enabled, lab),
        )
        self._catch_up = lab_actions.CATCH_UP.button(lab)
        self._full_screen = lab_actions.FULL_SCREEN.button(lab)
        self._close = Button(lambda: phrase("Close"), lab.switch_view_panel)

    def widgets(self) -> Sequence[Widget]:
        self.frames.labels = tuple(map(_name_of, self.lab.frame_choices))
        return (
            *self._boxes,
            self.velocities,
            self.digits,
            self.frames,
            self._catch_up,
            self._full_screen,
            self._close,
        )

    def content(self) -> Hashable:
        return tuple(self.frames.labels)

    def arrange(self, canvas: Canvas) -> None:
        body = self.box.inset(14, 10)
        gap = min((body.height - 290) / 9, 14)
        title, *lines, velocities, digits, frame, self.frames.box, self._note = body.rows(
            28, 26, 26, 26, 28, 28, 28, 30, 40, gap=gap
        )
        self._title, self._full_screen.box, self._close.box = title.columns(None, 140, 84, gap=6)
        cells = [cell for line in lines for cell in line.columns(None, None, gap=20)]
        for checkbox, cell in zip(self._boxes, cells, strict=False):
            checkbox.box = cell
        velocities, self.velocities.box = velocities.columns(None, 320)
        digits, self.digits.box = digits.columns(None, 320)
        self._frame_name, self._catch_up.box = frame.columns(None, 90)
        self._names = {phrase("Velocities as"): velocities, phrase("Decimal digits"): digits}

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        canvas.text(phrase("View"), self._title, HEADING)
        for name, box in self._names.items():
            canvas.text(name, box, BODY._replace(color=theme.MUTED))
        canvas.text(phrase("Frame of reference"), self._frame_name, HEADING)
        canvas.paragraph(_INERTIAL, self._note.rows(17, 17), LABEL)

    def _is_on(self, option: str) -> bool:
        return bool(getattr(self.lab.view, option))

    def _switch(self, option: str) -> None:
        change: dict[str, Any] = {option: not self._is_on(option)}
        self.lab.change_view(self.lab.view._replace(**change))


def _name_of(follows: int | None) -> str:
    if follows is None:
        return phrase("Lab")
    return phrase("Center of mass") if follows == CENTER_OF_MASS else ball_called(follows + 1)
