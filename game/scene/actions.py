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
    works_over_cover: bool = False
    label_now: Callable[[Lab], str] = lambda lab: ""  # where it is not always `label`

    def button(self, lab: Lab, icon: Icon | None = None) -> Button:
        run, enabled = partial(self.run, lab), partial(self.enabled, lab)
        return Button(lambda: self.label_now(lab) or self.label, run, enabled, icon, self.repeats)


def _load_preset(name: str, lab: Lab) -> None:
    lab.open(preset(name))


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
HELP = Action(
    "Help",
    ("F1",),
    "Open or close this help",
    lambda lab: lab.switch_cover("help"),
    works_over_cover=True,
)
FULL_SCREEN = Action(
    "Full screen",
    ("F11",),
    "Full screen",
    Lab.switch_full_screen,
    works_over_cover=True,
)
QUIT = Action("Quit", ("Ctrl+Q",), "Quit", Lab.quit, works_over_cover=True)

MORE = Action(
    "More…", ("M",), "More scenarios", lambda lab: lab.switch_cover("more"), works_over_cover=True
)
ADD_BALL = Action("+ Add ball", ("A",), "Add a ball like the selected one", Lab.add_ball)
REMOVE_BALL = Action(
    "Remove ball",
    ("Delete",),
    "Remove the selected ball",
    lambda lab: lab.setup.remove_ball(lab.selected),
    lambda lab: lab.can_remove_ball,
)
NEXT_BALL = Action(
    "Next ball",
    ("N",),
    "Select the next ball",
    lambda lab: lab.select(lab.selected + 1),
    repeats=True,
)
PREVIOUS_BALL = Action(
    "Previous ball",
    ("Shift+N",),
    "Select the previous ball",
    lambda lab: lab.select(lab.selected - 1),
    repeats=True,
)
FOLLOW = Action(
    "Follow",
    ("F",),
    "Follow the selected ball with a trail",
    Lab.switch_following,
    lambda lab: not lab.lists_every_ball,
)
TABLE = Action(
    "Speeds or collisions",
    ("T",),
    "A gas’s speeds, or its collisions",
    Lab.switch_table,
    lambda lab: lab.kinds is not None,
)
ARENA = Action(
    "Arena…",
    ("W",),
    "The arena’s size and walls",
    Lab.switch_arena_controls,
    label_now=lambda lab: "Done" if lab.arena_controls_open else "",
)

MAIN_ACTIONS = (
    *(PLAY, STEP, RESET, SPEED, MODE, EARLIEST, PREVIOUS, NEXT, LATEST),
    *(UNDO, REDO, HELP, FULL_SCREEN, QUIT),
)
MANY_BALLS_ACTIONS = (MORE, ADD_BALL, REMOVE_BALL, NEXT_BALL, PREVIOUS_BALL, FOLLOW, TABLE, ARENA)
ACTIONS = (*LOAD_PRESET.values(), *MAIN_ACTIONS, *MANY_BALLS_ACTIONS)
ACTION_OF_KEY = {key: action for action in ACTIONS for key in action.keys}
