"""The program's name, the presets, More…, and Solver, View, Undo, Full screen and Help."""

from collections.abc import Sequence
from functools import partial

from ..files.scenario_file import preset
from ..state.lab import Lab
from ..widgets import icons, theme
from ..widgets.button import Chip
from ..widgets.canvas import Canvas, Style
from ..widgets.widget import Widget
from . import actions
from .panel import Panel

NAME = "Collision Lab"

_GAP = 5


class TopBar(Panel):
    waits_for_input = True

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._chips = [
            Chip(
                action.keys[0],
                preset(name).title,
                partial(action.run, lab),
                partial(self._is_showing, name),
            )
            for name, action in actions.LOAD_PRESET.items()
        ]
        more = actions.MORE
        self._chips.append(Chip("", more.label, partial(more.run, lab), lambda: False))
        self._buttons = [
            actions.SOLVER.button(lab),
            actions.VIEW.button(lab),
            actions.UNDO.button(lab, icons.undo),
            actions.FULL_SCREEN.button(lab, icons.corners),
            actions.HELP.button(lab),
        ]

    def widgets(self) -> Sequence[Widget]:
        return (*self._chips, *self._buttons)

    def arrange(self, canvas: Canvas) -> None:
        self._name, chips, *buttons = self.box.columns(138, None, 61, 50, 34, 34, 50, gap=_GAP)
        for button, box in zip(self._buttons, buttons, strict=True):
            button.box = box
        widths = [chip.natural_width(canvas) for chip in self._chips]
        squeeze = min(1, (chips.width - _GAP * len(widths)) / sum(widths))
        boxes = chips.columns(*(width * squeeze for width in widths), gap=_GAP)
        for chip, box in zip(self._chips, boxes, strict=True):
            chip.box = box

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.text(NAME, self._name, Style(theme.TITLE, bold=True))

    def _is_showing(self, name: str) -> bool:
        return self.lab.setup.is_as_loaded and self.lab.scenario == preset(name)
