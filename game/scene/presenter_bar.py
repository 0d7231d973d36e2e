"""The few buttons that stay while presenting."""

from functools import partial

from ..state.lab import Lab
from ..widgets import icons
from ..widgets.button import Button
from . import actions
from .panel import ButtonBar
from .transport import PlayButton


class PlayBar(ButtonBar):
    widths = (86, None)

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.buttons = PlayButton(lab), actions.RESET.button(lab)


class TablesBar(ButtonBar):
    widths = (None, 30, 30)

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.buttons = (
            Button(
                lambda: lab.tab.capitalize() + " ›" * (len(lab.tabs) > 1),
                partial(actions.NEXT_TAB.run, lab),
                lambda: len(lab.tabs) > 1,
            ),
            actions.TABLES.button(lab, icons.table),
            actions.PRESENT.button(lab, icons.cross),
        )
