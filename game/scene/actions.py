"""The one table of actions. Keys, buttons and the help page all come from it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..files.scenario_file import PRESETS, preset
from ..state.lab import Lab
from ..widgets.button import Button, Icon


class Action(NamedTuple):
    label: str
    keys: tuple[str, ...]
    help: str
    run: Callable[[Lab], None]
    enabled: Callable[[Lab], bool] = lambda lab: True
    repeats: bool = False  # while its key is held
    cancels_drag: bool = False
    works_over_help: bool = False
    label_now: Callable[[Lab], str] = lambda lab: ""  # where it is not always `label`

    def button(self, lab: Lab, icon: Icon | None = None) -> Button:
        run, enabled = partial(self.run, lab), partial(self.enabled, lab)
        return Button(lambda: self.label_now(lab) or self.label, run, enabled, icon, self.repeats)


def _load_preset(name: str, lab: Lab) -> None:
    lab.setup.load(preset(name))


LOAD_PRESET = {
    name: Action(name, (str(key),), "", partial(_load_preset, name), cancels_drag=True)
    for key, name in enumerate(PRESETS, 1)
}
PLAY = Action("Play", ("Space",), "Play or pause", Lab.play_or_pause, lambda lab: lab.can_play)
STEP = Action("Step", ("→",), "Step 0.02 s", Lab.step, lambda lab: lab.can_play, repeats=True)
RESET = Action("Reset", ("R",), "Reset to t = 0", Lab.reset, cancels_drag=True)
SPEED = Action("Speed", ("S",), "Normal or slow speed", Lab.switch_speed)
MODE = Action("Mode", ("D",), "1D track or 2D plane", Lab.switch_mode)
EARLIEST = Action(
    "Earliest collision",
    ("Home",),
    "Show the earliest collision",
    lambda lab: lab.playback.history.go_to_earliest(),
    lambda lab: lab.playback.history.has_previous,
)
PREVIOUS = Action(
    "Previous collision",
    ("Page Up",),
    "Show the previous collision",
    lambda lab: lab.playback.history.go(-1),
    lambda lab: lab.playback.history.has_previous,
    repeats=True,
)
NEXT = Action(
    "Next collision",
    ("Page Down",),
    "Show the next collision",
    lambda lab: lab.playback.history.go(1),
    lambda lab: lab.playback.history.has_next,
    repeats=True,
)
LATEST = Action(
    "Latest collision",
    ("End",),
    "Follow the latest collision",
    lambda lab: lab.playback.history.go_to_latest(),
    lambda lab: lab.playback.history.has_next,
)
UNDO = Action(
    "Undo",
    ("Ctrl+Z",),
    "Undo a set-up change",
    lambda lab: lab.setup.undo(),
    lambda lab: lab.setup.can_undo,
    repeats=True,
)
REDO = Action(
    "Redo", ("Ctrl+Y", "Ctrl+Shift+Z"), "Redo", lambda lab: lab.setup.redo(), repeats=True
)
HELP = Action("Help", ("F1",), "Open or close this help", Lab.switch_help, works_over_help=True)
FULL_SCREEN = Action(
    "Full screen",
    ("F11",),
    "Full screen",
    Lab.switch_full_screen,
    works_over_help=True,
    label_now=lambda lab: "Windowed" if lab.full_screen else "",
)
QUIT = Action("Quit", ("Ctrl+Q",), "Quit", Lab.quit, works_over_help=True)

ACTIONS = (
    *LOAD_PRESET.values(),
    *(PLAY, STEP, RESET, SPEED, MODE, EARLIEST, PREVIOUS, NEXT, LATEST),
    *(UNDO, REDO, HELP, FULL_SCREEN, QUIT),
)
ACTION_OF_KEY = {key: action for action in ACTIONS for key in action.keys}
