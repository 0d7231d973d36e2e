"""The few buttons that stay while presenting."""

from collections.abc import Sequence
from functools import partial

from ...session.session import Session
from ...ui import icons
from ...ui.button import Button
from ...ui.widget import Widget
from ..actions import lab_actions
from ..bars.transport import PlayButton
from ..parts.panel import ButtonBar


class PlayBar(ButtonBar):
    widths = (86, None)

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.buttons = PlayButton(lab), lab_actions.RESET.button(lab)


class TablesBar(ButtonBar):
    widths = (None, 30, 30)

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.buttons = (
            Button(self._next_tab, partial(lab_actions.NEXT_TAB.run, lab)),
            lab_actions.TABLES.button(lab, icons.table),
            lab_actions.PRESENT.button(lab, icons.cross),
        )

    def widgets(self) -> Sequence[Widget]:
        return self.buttons[len(self.lab.tabs) < 2 :]

    def _next_tab(self) -> str:
        tabs = self.lab.tabs
        return tabs[(tabs.index(self.lab.tab) + 1) % len(tabs)].capitalize() + " ›"
