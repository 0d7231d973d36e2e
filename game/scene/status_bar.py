"""What the lab is doing, and what to try next."""

from collections.abc import Hashable

from ..widgets.canvas import LABEL, Canvas
from .panel import Panel


class StatusBar(Panel):
    def content(self) -> Hashable:
        return self.lab.status, self.lab.lists_every_ball, self.lab.frame.is_lab

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        status, hints = self.box.columns(400, None)
        canvas.text(self.lab.status, status)
        if self.lab.playback.running and not self.lab.lists_every_ball:
            advice = "Click a ball to select it  ·  Space pause"
        elif self.lab.playback.running:
            advice = "Pause to drag a ball  ·  Space pause"
        elif not self.lab.frame.is_lab:
            advice = "Drag a ball to move it  ·  C changes the frame  ·  Space play"
        else:
            advice = "Drag a ball to move it, or its ring to aim it  ·  Space play"
        canvas.text(f"{advice}  ·  1–5 presets  ·  F1 help", hints, LABEL, "right")
