"""What the lab is doing, and what to try next, or what the control under the pointer does."""

from collections.abc import Callable, Hashable

from collision_lab.engine.phrases import joined, phrase

from ...session.session import Session
from ...session.status import status_of
from ...ui import theme
from ...ui.canvas import BODY, LABEL, Canvas
from ..parts.panel import Panel

_BETWEEN = "  ·  "


class StatusBar(Panel):
    def __init__(self, lab: Session, tip: Callable[[], str]) -> None:
        super().__init__(lab)
        self._tip = tip

    def content(self) -> Hashable:
        return status_of(self.lab), self._tip() or self._advice()

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        status, hints = self.box.columns(
            min(640, canvas.text_width(status_of(self.lab)) + 16), None
        )
        canvas.text(canvas.abridged(status_of(self.lab), BODY, 1.2 * status.width), status)
        if tip := self._tip():
            canvas.text(tip, hints, LABEL._replace(color=theme.TEXT), "right")
            return
        advice = [*self._advice(), phrase("F1 help")]
        while canvas.text_width(joined(_BETWEEN, advice), LABEL) > hints.width:
            del advice[-2]
        canvas.text(joined(_BETWEEN, advice), hints, LABEL, "right")

    def _advice(self) -> tuple[str, ...]:
        """The most useful first."""
        lab, presets = self.lab, phrase("1–5 presets")
        if lab.lessons.step:
            return phrase("Page Down next step"), phrase("Page Up previous"), phrase("L record")
        if lab.playback.running:
            drag, select = phrase("Pause to drag a ball"), phrase("Click a ball to select it")
            return drag if lab.lists_every_ball else select, phrase("Space pause"), presets
        if lab.player.frame.is_lab:
            drag = phrase("Drag a ball to move it, or its ring to aim it")
            return drag, phrase("Space play"), presets
        return phrase("Drag a ball to move it"), phrase("C changes the frame"), phrase("Space play")
