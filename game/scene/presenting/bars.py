"""The few buttons that stay while presenting."""

from functools import partial

from ...state.lab import Lab
from ...widgets import icons
from ...widgets.button import Button
from ..actions import lab_actions
from ..bars.transport import PlayButton
from ..parts.panel import ButtonBar


class PlayBar(ButtonBar):
    widths = (86, None)

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.buttons = PlayButton(lab), lab_actions.RESET.button(lab)


class TablesBar(ButtonBar):
    widths = (None, 30, 30)

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.buttons = (
            Button(
                lambda: lab.tab.capitalize() + " ›" * (len(lab.tabs) > 1),
                partial(lab_actions.NEXT_TAB.run, lab),
                lambda: len(lab.tabs) > 1,
            ),
            lab_actions.TABLES.button(lab, icons.table),
            lab_actions.PRESENT.button(lab, icons.cross),
        )
