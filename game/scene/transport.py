"""Play, Step, Reset, the clock and the speed switch."""

from collections.abc import Hashable, Sequence
from functools import partial

from ..state.figures import seconds
from ..state.lab import Lab
from ..widgets import icons
from ..widgets.button import Button
from ..widgets.canvas import Canvas, Style
from ..widgets.switch import Switch
from ..widgets.widget import Widget
from . import actions
from .panel import Panel


class PlayButton(Button):
    def __init__(self, lab: Lab) -> None:
        play = actions.PLAY
        super().__init__(
            lambda: "Pause" if lab.playback.running else play.label,
            partial(play.run, lab),
            partial(play.enabled, lab),
        )
        self._lab = lab

    def draw(self, canvas: Canvas) -> None:
        running = self._lab.playback.running
        ink = self.draw_face(canvas, lit=True)
        icon, label = self.box.inset(10, 0).columns(22, None)
        (icons.pause if running else icons.play)(canvas, icon.center, ink)
        canvas.text(self.label, label, Style(color=ink, bold=True), "center")


class Transport(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._widgets = (
            PlayButton(lab),
            actions.STEP.button(lab),
            actions.RESET.button(lab),
            Switch(("Normal", "Slow"), lambda: int(lab.slow), lambda _: actions.SPEED.run(lab)),
        )

    def widgets(self) -> Sequence[Widget]:
        return self._widgets

    def arrange(self, canvas: Canvas) -> None:
        boxes = self.box.columns(100, 64, 68, 152, gap=8)
        for widget, box in zip(self._widgets, boxes, strict=True):
            widget.box = box


class Readout(Panel):
    """The time, apart from the buttons, since it changes on every frame."""

    def content(self) -> Hashable:
        return seconds(self.lab.playback.simulation.time)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.text(f"t = {self.content()} s", self.box)
