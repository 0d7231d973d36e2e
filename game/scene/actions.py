"""The table of actions. Keys, buttons and the help all come from it, and from `file_actions`."""

from functools import partial

from ..files.document import PRESETS, preset
from ..state import browsing
from ..state.frames import is_left_behind
from ..state.lab import ZOOMS, Lab
from .action import Action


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
MODE = Action(
    "Mode", ("D",), "1D track or 2D plane", Lab.switch_mode, lambda lab: lab.setup.allows("mode")
)
EARLIEST = Action(
    "Earliest collision",
    ("Home",),
    "Table: the earliest collision",
    lambda lab: browsing.show_earliest(lab.playback),
    lambda lab: browsing.has_previous(lab.playback),
)
PREVIOUS = Action(
    "Previous collision",
    ("Page Up",),
    "Table: the previous collision",
    lambda lab: browsing.show_previous(lab.playback),
    lambda lab: browsing.has_previous(lab.playback),
    repeats=True,
)
NEXT = Action(
    "Next collision",
    ("Page Down",),
    "Table: the next collision",
    lambda lab: browsing.show_next(lab.playback),
    lambda lab: browsing.has_next(lab.playback),
    repeats=True,
)
LATEST = Action(
    "Latest collision",
    ("End",),
    "Table: follow the latest collision",
    lambda lab: browsing.show_latest(lab.playback),
    lambda lab: browsing.has_next(lab.playback),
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
ADD_BALL = Action(
    "+ Add ball",
    ("A",),
    "Add a ball like the selected one",
    Lab.add_ball,
    lambda lab: lab.setup.allows("balls"),
)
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
    is_on=lambda lab: lab.following,
)
ARENA = Action(
    "Arena…",
    ("W",),
    "The arena’s size and walls",
    lambda lab: lab.switch_drawer("arena"),
    is_on=lambda lab: lab.drawer == "arena",
)

BACK = Action(
    "Back",
    ("←",),
    "Go back 0.02 s",
    Lab.back,
    lambda lab: lab.can_play and lab.playback.time > 0,
    repeats=True,
)
JUMP_BACK = Action(
    "Go to the previous collision",
    ("Shift+←",),
    "Move the clock to the previous collision",
    lambda lab: browsing.jump_back(lab.playback),
    lambda lab: lab.can_play and browsing.can_jump_back(lab.playback),
    repeats=True,
)
JUMP_AHEAD = Action(
    "Go to the next collision",
    ("Shift+→",),
    "Move the clock to the next collision",
    lambda lab: browsing.jump_ahead(lab.playback),
    lambda lab: lab.can_play,
    repeats=True,
)
PAUSE_AT_IMPACT = Action(
    "Pause at impact",
    ("P",),
    "Pause at each impact",
    Lab.switch_pause_at_impact,
    is_on=lambda lab: lab.pauses_at_impact,
)
NEXT_TAB = Action("Next tab", ("T",), "Show the next tab", lambda lab: lab.turn_tab(1))
PREVIOUS_TAB = Action(
    "Previous tab", ("Shift+T",), "Show the previous tab", lambda lab: lab.turn_tab(-1)
)
ZOOM_OUT = Action(
    "Zoom out",
    ("Z",),
    "Show more time in the graphs",
    lambda lab: lab.zoom_graphs(1),
    lambda lab: lab.tab == "graphs" and lab.zoom < ZOOMS[-1],
)
ZOOM_IN = Action(
    "Zoom in",
    ("Shift+Z",),
    "Show less time in the graphs",
    lambda lab: lab.zoom_graphs(-1),
    lambda lab: lab.tab == "graphs" and lab.zoom > ZOOMS[0],
)
VIEW = Action(
    "View",
    ("V",),
    "Trails, arrows, digits and the frame",
    Lab.switch_view_panel,
    is_on=lambda lab: lab.view_is_open,
)
FRAME = Action(
    "Frame",
    ("C",),
    "Change the frame of reference",
    Lab.turn_frame,
    lambda lab: not lab.lessons.hides_result,
)
CATCH_UP = Action(
    "Catch up",
    ("Shift+C",),
    "Catch up with what the frame follows",
    lambda lab: lab.choose_frame(lab.frame.follows),
    lambda lab: is_left_behind(lab.frame, lab.playback.simulation),
)
EXPLOSION = Action(
    "Explosion…",
    ("E",),
    "An explosion between two balls",
    lambda lab: lab.switch_drawer("explosion"),
    lambda lab: len(lab.scenario.balls) > 1,
    is_on=lambda lab: lab.drawer == "explosion",
)
SOLVER = Action(
    "Solver",
    ("I",),
    "The impact solver, for textbook problems",
    lambda lab: lab.switch_cover("solver"),
    lambda lab: not lab.lessons.hides_result,
    works_over_cover=True,
)

MAIN_ACTIONS = (
    *(PLAY, STEP, RESET, SPEED, MODE, EARLIEST, PREVIOUS, NEXT, LATEST),
    *(UNDO, REDO, HELP, FULL_SCREEN, QUIT),
)
MANY_BALLS_ACTIONS = (MORE, ADD_BALL, REMOVE_BALL, NEXT_BALL, PREVIOUS_BALL, FOLLOW, ARENA)
INSTRUMENT_ACTIONS = (
    *(BACK, JUMP_BACK, JUMP_AHEAD, PAUSE_AT_IMPACT, NEXT_TAB, PREVIOUS_TAB),
    *(ZOOM_OUT, ZOOM_IN, VIEW, FRAME, CATCH_UP, EXPLOSION, SOLVER),
)
ACTIONS = (*LOAD_PRESET.values(), *MAIN_ACTIONS, *MANY_BALLS_ACTIONS, *INSTRUMENT_ACTIONS)
