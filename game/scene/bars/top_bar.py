"""The program's name, the presets or a lesson's steps, and File, Solver, View, Undo and Help."""

from collections.abc import Sequence
from functools import partial

from collision_lab.engine.phrases import from_scenario

from ...files.document import preset
from ...files.lesson import MAX_STEPS
from ...session.session import Session
from ...ui import icons, theme
from ...ui.button import Chip
from ...ui.canvas import BODY, Canvas, Style
from ...ui.widget import Widget
from ..actions import file_actions, lab_actions
from ..parts.panel import Panel

NAME = "Collision Lab"

_GAP = 5


class TopBar(Panel):
    waits_for_input = True

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self._chips = [
            Chip(
                action.keys[0],
                from_scenario(preset(name).title),
                partial(action.run, lab),
                partial(self._is_showing, name),
            )
            for name, action in lab_actions.LOAD_PRESET.items()
        ]
        more = lab_actions.MORE
        self._chips.append(Chip("", more.label, partial(more.run, lab), lambda: False))
        self._steps = [
            Chip(str(index + 1), "", partial(lab.lessons.go_to, index), partial(self._is_at, index))
            for index in range(MAX_STEPS)
        ]
        leave = file_actions.LEAVE_LESSON
        self._leave = Chip("", leave.label, partial(leave.run, lab), lambda: False)
        self._buttons = [
            file_actions.FILE.button(lab),
            lab_actions.SOLVER.button(lab),
            lab_actions.VIEW.button(lab),
            lab_actions.UNDO.button(lab, icons.undo),
            lab_actions.HELP.button(lab),
        ]

    def widgets(self) -> Sequence[Widget]:
        return (*self._shown, *self._buttons)

    def arrange(self, canvas: Canvas) -> None:
        usual = canvas.ungrown(BODY)  # or larger text would squeeze the chips
        widths = [
            32 if b.has_icon else min(canvas.text_width(b.label, usual) + 15, 76)
            for b in self._buttons
        ]
        self._name, room, *buttons = self.box.columns(138, None, *widths, gap=_GAP)
        for button, box in zip(self._buttons, buttons, strict=True):
            button.box = box
        self._shown = self._step_chips(canvas, room.width) if self.lab.lessons.step else self._chips
        widths = [chip.natural_width(canvas) for chip in self._shown]
        squeeze = min(1, (room.width - _GAP * len(widths)) / sum(widths))
        boxes = room.columns(*(width * squeeze for width in widths), gap=_GAP)
        for chip, box in zip(self._shown, boxes, strict=True):
            chip.box = box

    def _step_chips(self, canvas: Canvas, room: float) -> list[Chip]:
        """With their titles, if there is room for them all."""
        steps = self.lab.draft.lesson.steps
        chips = [*self._steps[: len(steps)], self._leave]
        for has_titles in (True, False):
            for chip, step in zip(chips, steps, strict=False):
                chip.text = from_scenario(step.title) if has_titles else ""
            if sum(chip.natural_width(canvas) + _GAP for chip in chips) < 1.1 * room:
                break
        return chips

    def _is_at(self, index: int) -> bool:
        return self.lab.lessons.index == index

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.text(NAME, self._name, Style(theme.TITLE, bold=True))

    def _is_showing(self, name: str) -> bool:
        return self.lab.setup.is_as_loaded and self.lab.scenario == preset(name)
