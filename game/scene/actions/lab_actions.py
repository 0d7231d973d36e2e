"""The table of actions. Keys, buttons and the help all come from it, and from `file_actions`."""

from functools import partial

from collision_lab.engine.phrases import phrase

from ...files.document import PRESETS, preset
from ...readings.frames import is_left_behind
from ...session import browsing
from ...session.session import ZOOMS, Session
from .action import Action


def _load_preset(name: str, lab: Session) -> None:
    lab.documents.load(preset(name))


LOAD_PRESET = {
    name: Action(name, (str(key),), "", partial(_load_preset, name), cancels_drag=True)
    for key, name in enumerate(PRESETS, 1)
}
PLAY = Action(
    phrase("Play"),
    ("Space",),
    phrase("Play or pause"),
    Session.play_or_pause,
    lambda lab: lab.can_play,
)
STEP = Action(
    phrase("Step"),
    ("→",),
    phrase("Step 0.02 s"),
    Session.step,
    lambda lab: lab.can_play,
    repeats=True,
)
RESET = Action(phrase("Reset"), ("R",), phrase("Reset to t = 0"), Session.reset, cancels_drag=True)
SPEED = Action("Speed", ("S",), phrase("Normal or slow speed"), Session.switch_speed)
MODE = Action(
    "Mode",
    ("D",),
    phrase("1D track or 2D plane"),
    Session.switch_mode,
    lambda lab: lab.setup.allows("mode"),
)
EARLIEST = Action(
    "Earliest collision",
    ("Home",),
    phrase("Table: the earliest collision"),
    lambda lab: browsing.show_earliest(lab.playback),
    lambda lab: browsing.has_previous(lab.playback),
)
PREVIOUS = Action(
    "Previous collision",
    ("Page Up",),
    phrase("Table: the previous collision"),
    lambda lab: browsing.show_previous(lab.playback),
    lambda lab: browsing.has_previous(lab.playback),
    repeats=True,
)
NEXT = Action(
    "Next collision",
    ("Page Down",),
    phrase("Table: the next collision"),
    lambda lab: browsing.show_next(lab.playback),
    lambda lab: browsing.has_next(lab.playback),
    repeats=True,
)
LATEST = Action(
    "Latest collision",
    ("End",),
    phrase("Table: follow the latest collision"),
    lambda lab: browsing.show_latest(lab.playback),
    lambda lab: browsing.has_next(lab.playback),
)
UNDO = Action(
    phrase("Undo"),
    ("Ctrl+Z",),
    phrase("Undo a set-up change"),
    lambda lab: lab.setup.undo(),
    lambda lab: lab.setup.can_undo,
    repeats=True,
)
REDO = Action(
    "Redo", ("Ctrl+Y", "Ctrl+Shift+Z"), phrase("Redo"), lambda lab: lab.setup.redo(), repeats=True
)
HELP = Action(
    phrase("Help"),
    ("F1",),
    phrase("Open or close this help"),
    lambda lab: lab.switch_cover("help"),
    works_over_cover=True,
)
FULL_SCREEN = Action(
    phrase("Full screen"),
    ("F11",),
    phrase("Full screen"),
    Session.switch_full_screen,
    works_over_cover=True,
)
QUIT = Action(
    "Quit", ("Ctrl+Q",), phrase("Quit"), Session.quit, works_over_cover=True, takes_typing=True
)

MORE = Action(
    phrase("More…"),
    ("M",),
    phrase("More scenarios"),
    lambda lab: lab.switch_cover("more"),
    works_over_cover=True,
)
ADD_BALL = Action(
    phrase("+ Add ball"),
    ("A",),
    phrase("Add a ball like the selected one"),
    Session.add_ball,
    lambda lab: lab.setup.allows("balls"),
)
REMOVE_BALL = Action(
    "Remove ball",
    ("Delete",),
    phrase("Remove the selected ball"),
    lambda lab: lab.setup.remove_ball(lab.ui.selected),
    lambda lab: lab.can_remove_ball,
)
NEXT_BALL = Action(
    "Next ball",
    ("N",),
    phrase("Select the next ball"),
    lambda lab: lab.select(lab.ui.selected + 1),
    repeats=True,
)
PREVIOUS_BALL = Action(
    "Previous ball",
    ("Shift+N",),
    phrase("Select the previous ball"),
    lambda lab: lab.select(lab.ui.selected - 1),
    repeats=True,
)
FOLLOW = Action(
    phrase("Follow"),
    ("F",),
    phrase("Follow the selected ball with a trail"),
    Session.switch_following,
    lambda lab: not lab.lists_every_ball,
    is_on=lambda lab: lab.ui.following,
)
ARENA = Action(
    phrase("Arena…"),
    ("W",),
    phrase("The arena’s size and walls"),
    lambda lab: lab.switch_drawer("arena"),
    lambda lab: not lab.ui.is_presenting,
    is_on=lambda lab: lab.ui.drawer == "arena",
)

BACK = Action(
    phrase("Back"),
    ("←",),
    phrase("Go back 0.02 s"),
    Session.back,
    lambda lab: lab.can_play and lab.playback.time > 0,
    repeats=True,
)
JUMP_BACK = Action(
    "Go to the previous collision",
    ("Shift+←",),
    phrase("Move the clock to the previous collision"),
    lambda lab: browsing.jump_back(lab.playback),
    lambda lab: lab.can_play and browsing.can_jump_back(lab.playback),
    repeats=True,
)
JUMP_AHEAD = Action(
    "Go to the next collision",
    ("Shift+→",),
    phrase("Move the clock to the next collision"),
    lambda lab: browsing.jump_ahead(lab.playback),
    lambda lab: lab.can_play,
    repeats=True,
)
PAUSE_AT_IMPACT = Action(
    phrase("Pause at impact"),
    ("P",),
    phrase("Pause at each impact"),
    Session.switch_pause_at_impact,
    is_on=lambda lab: lab.player.pauses_at_impact,
)
NEXT_TAB = Action("Next tab", ("T",), phrase("Show the next tab"), lambda lab: lab.turn_tab(1))
PREVIOUS_TAB = Action(
    "Previous tab", ("Shift+T",), phrase("Show the previous tab"), lambda lab: lab.turn_tab(-1)
)
ZOOM_OUT = Action(
    "Zoom out",
    ("Z",),
    phrase("Show more time in the graphs"),
    lambda lab: lab.zoom_graphs(1),
    lambda lab: lab.tab == "graphs" and lab.ui.zoom < ZOOMS[-1],
)
ZOOM_IN = Action(
    "Zoom in",
    ("Shift+Z",),
    phrase("Show less time in the graphs"),
    lambda lab: lab.zoom_graphs(-1),
    lambda lab: lab.tab == "graphs" and lab.ui.zoom > ZOOMS[0],
)
VIEW = Action(
    phrase("View"),
    ("V",),
    phrase("Trails, arrows, digits and the frame"),
    Session.switch_view_panel,
    is_on=lambda lab: lab.ui.view_is_open,
)
FRAME = Action(
    "Frame",
    ("C",),
    phrase("Change the frame of reference"),
    Session.turn_frame,
    lambda lab: not lab.lessons.hides_result,
)
CATCH_UP = Action(
    phrase("Catch up"),
    ("Shift+C",),
    phrase("Catch up with what the frame follows"),
    lambda lab: lab.player.choose_frame(lab.player.frame.follows),
    lambda lab: is_left_behind(lab.player.frame, lab.playback.simulation),
)
EXPLOSION = Action(
    phrase("Explosion…"),
    ("E",),
    phrase("An explosion between two balls"),
    lambda lab: lab.switch_drawer("explosion"),
    lambda lab: len(lab.scenario.balls) > 1 and not lab.ui.is_presenting,
    is_on=lambda lab: lab.ui.drawer == "explosion",
)
SOLVER = Action(
    phrase("Solver"),
    ("I",),
    phrase("The impact solver, for textbook problems"),
    lambda lab: lab.switch_cover("solver"),
    lambda lab: not lab.lessons.hides_result,
    works_over_cover=True,
)

PRESENT = Action(
    phrase("Present"),
    ("F5",),
    phrase("Begin or end presentation mode"),
    Session.switch_presentation,
    cancels_drag=True,
    works_over_cover=True,
    takes_typing=True,
)
TABLES = Action(
    "Tables",
    ("H",),
    phrase("While presenting, hide or show the tables"),
    lambda lab: setattr(lab.ui, "shows_tables", not lab.ui.shows_tables),
    lambda lab: lab.ui.is_presenting,
    is_on=lambda lab: lab.ui.shows_tables,
)
MUTE = Action(
    "Mute",
    ("Q",),
    phrase("Sound on or off"),
    lambda lab: lab.settings.prefer(sound=not lab.settings.preferences.sound),
    works_over_cover=True,
)
PREFERENCES = Action(
    phrase("Settings"),
    ("O",),
    phrase("Language, theme, text size and display"),
    lambda lab: lab.switch_cover("preferences"),
    works_over_cover=True,
)

ROOM_ACTIONS = (PRESENT, TABLES, MUTE, PREFERENCES)
MAIN_ACTIONS = (
    *(PLAY, STEP, RESET, SPEED, MODE, EARLIEST, PREVIOUS, NEXT, LATEST),
    *(UNDO, REDO, HELP, FULL_SCREEN, QUIT),
)
MANY_BALLS_ACTIONS = (MORE, ADD_BALL, REMOVE_BALL, NEXT_BALL, PREVIOUS_BALL, FOLLOW, ARENA)
INSTRUMENT_ACTIONS = (
    *(BACK, JUMP_BACK, JUMP_AHEAD, PAUSE_AT_IMPACT, NEXT_TAB, PREVIOUS_TAB),
    *(ZOOM_OUT, ZOOM_IN, VIEW, FRAME, CATCH_UP, EXPLOSION, SOLVER),
)
ACTIONS = (
    *LOAD_PRESET.values(),
    *MAIN_ACTIONS,
    *MANY_BALLS_ACTIONS,
    *INSTRUMENT_ACTIONS,
    *ROOM_ACTIONS,
)
