"""What the lab is doing, and what to try next, or what the control under the pointer does."""

from collections.abc import Callable, Hashable

from ..state.lab import Lab
from ..widgets import theme
from ..widgets.canvas import BODY, LABEL, Canvas
from .panel import Panel


class StatusBar(Panel):
    def __init__(self, lab: Lab, tip: Callable[[], str]) -> None:
        super().__init__(lab)
        self._tip = tip

    def content(self) -> Hashable:
        return self.lab.status, self._tip() or self._advice()

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        status, hints = self.box.columns(400, None)
        canvas.text(canvas.abridged(self.lab.status, BODY, 1.2 * status.width), status)
        if tip := self._tip():
            canvas.text(tip, hints, LABEL._replace(color=theme.TEXT), "right")
        else:
            canvas.text(f"{self._advice()}  ·  F1 help", hints, LABEL, "right")

    def _advice(self) -> str:
        lab = self.lab
        if lab.lessons.step:
            return "Page Down next step  ·  Page Up previous  ·  L record"
        return f"{self._gestures()}  ·  1–5 presets"

    def _gestures(self) -> str:
        lab = self.lab
        if lab.playback.running:
            action = "Pause to drag a ball" if lab.lists_every_ball else "Click a ball to select it"
            return f"{action}  ·  Space pause"
        if lab.frame.is_lab:
            return "Drag a ball to move it, or its ring to aim it  ·  Space play"
        return "Drag a ball to move it  ·  C changes the frame  ·  Space play"
