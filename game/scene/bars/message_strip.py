"""The line under the set-up: an error, a note on a surprise, or what to watch for."""

from collections.abc import Hashable, Sequence

from ...session.session import Session
from ...session.status import message_of
from ...ui import theme
from ...ui.button import Button
from ...ui.canvas import Canvas
from ...ui.widget import Widget
from ..actions.file_actions import OFFERS
from ..parts.message_box import paint_message
from ..parts.panel import TABLE_HOLD, Panel

_BUTTON_WIDTH = 116


class MessageStrip(Panel):
    holds_for = TABLE_HOLD

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self._button = Button(
            lambda: self._offer, lambda: OFFERS[self._offer](lab), lit=lambda: True
        )

    def widgets(self) -> Sequence[Widget]:
        return (self._button,) if self._offer else ()

    def content(self) -> Hashable:
        return message_of(self.lab)

    def arrange(self, canvas: Canvas) -> None:
        self._button.box = self.box.inset(6, 5).columns(None, _BUTTON_WIDTH)[1]

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(self.box, theme.BACKGROUND)
        spare = _BUTTON_WIDTH if self._offer else 0
        paint_message(canvas, self.box, message_of(self.lab), theme.PANEL, spare)

    @property
    def _offer(self) -> str:
        report = self.lab.notices.report
        return report.offer if report and message_of(self.lab) is report else ""
