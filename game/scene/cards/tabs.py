"""The choice of what the lower right card shows."""

from collections.abc import Hashable, Sequence

from ...session.session import Session
from ...ui.canvas import Canvas
from ...ui.switch import Switch
from ...ui.widget import Widget
from ..parts.panel import Panel


class Tabs(Panel):
    name = "tabs"

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.switch = Switch(
            (), lambda: lab.tabs.index(lab.tab), lambda index: lab.show_tab(lab.tabs[index])
        )

    def widgets(self) -> Sequence[Widget]:
        self.switch.labels = [tab.capitalize() for tab in self.lab.tabs]
        return (self.switch,)

    def content(self) -> Hashable:
        return self.lab.tabs

    def arrange(self, canvas: Canvas) -> None:
        self.switch.box = self.box
