"""What the lab is doing, and what to try next, or what the control under the pointer does."""

from collections.abc import Callable, Hashable

from ..state.lab import Lab
from ..widgets import theme
from ..widgets.canvas import LABEL, Canvas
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
        canvas.text(self.lab.status, status)
        if tip := self._tip():
            canvas.text(tip, hints, LABEL._replace(color=theme.TEXT), "right")
        else:
            canvas.text(f"{self._advice()}  ·  1–5 presets  ·  F1 help", hints, LABEL, "right")

    def _advice(self) -> str:
        lab = self.lab
        if lab.playback.running:
            action = "Pause to drag a ball" if lab.lists_every_ball else "Click a ball to select it"
            return f"{action}  ·  Space pause"
        if lab.frame.is_lab:
            return "Drag a ball to move it, or its ring to aim it  ·  Space play"
        return "Drag a ball to move it  ·  C changes the frame  ·  Space play"
