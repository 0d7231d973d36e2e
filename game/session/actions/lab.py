"""The table of actions. Keys, buttons and the help all come from it, and from `files`."""

from functools import partial

from ...files.document import PRESETS, preset
from ...readings.frames import is_left_behind
from ...text.messages import message
from .. import browsing
from ..session import Session
from . import edits, running, showing
from .action import Action
from .showing import ZOOMS


def _load_preset(name: str, session: Session) -> None:
    session.documents.load(preset(name))


LOAD_PRESET = {
    name: Action(name, (str(key),), "", partial(_load_preset, name), cancels_drag=True)
    for key, name in enumerate(PRESETS, 1)
}
PLAY = Action(
    message("Play"),
    ("Space",),
    message("Play or pause"),
    running.play_or_pause,
    lambda session: session.can_play,
)
STEP = Action(
    message("Step"),
    ("→",),
    message("Step 0.02 s"),
    running.step,
    lambda session: session.can_play,
    repeats=True,
)
RESET = Action(
    message("Reset"), ("R",), message("Reset to t = 0"), Session.reset, cancels_drag=True
)
SPEED = Action(
    message("Speed"),
    ("S",),
    message("Normal or slow speed"),
    lambda session: running.choose_speed(session, not session.player.is_slow),
)
MODE = Action(
    message("Mode"),
    ("D",),
    message("1D track or 2D plane"),
    edits.switch_mode,
    lambda session: session.setup.allows("mode"),
)
EARLIEST = Action(
    message("Earliest collision"),
    ("Home",),
    message("Table: the earliest collision"),
    lambda session: browsing.show_earliest(session.playback),
    lambda session: browsing.has_previous(session.playback),
)
PREVIOUS = Action(
    message("Previous collision"),
    ("Page Up",),
    message("Table: the previous collision"),
    lambda session: browsing.show_previous(session.playback),
    lambda session: browsing.has_previous(session.playback),
    repeats=True,
)
NEXT = Action(
    message("Next collision"),
    ("Page Down",),
    message("Table: the next collision"),
    lambda session: browsing.show_next(session.playback),
    lambda session: browsing.has_next(session.playback),
    repeats=True,
)
LATEST = Action(
    message("Latest collision"),
    ("End",),
    message("Table: follow the latest collision"),
    lambda session: browsing.show_latest(session.playback),
    lambda session: browsing.has_next(session.playback),
)
UNDO = Action(
    message("Undo"),
    ("Ctrl+Z",),
    message("Undo a set-up change"),
    lambda session: session.setup.undo(),
    lambda session: session.setup.can_undo,
    repeats=True,
)
REDO = Action(
    message("Redo"),
    ("Ctrl+Y", "Ctrl+Shift+Z"),
    message("Redo"),
    lambda session: session.setup.redo(),
    repeats=True,
)
HELP = Action(
    message("Help"),
    ("F1",),
    message("Open or close this help"),
    lambda session: showing.switch_page(session, "help"),
    works_on_pages=True,
)
FULL_SCREEN = Action(
    message("Full screen"),
    ("F11",),
    message("Full screen"),
    lambda session: showing.switch(session, "full_screen"),
    is_on=lambda session: session.ui.full_screen,
    works_on_pages=True,
)
QUIT = Action(
    message("Quit"),
    ("Ctrl+Q",),
    message("Quit"),
    showing.quit,
    works_on_pages=True,
    takes_typing=True,
)

MORE = Action(
    message("More…"),
    ("M",),
    message("More scenarios"),
    lambda session: showing.switch_page(session, "more"),
    works_on_pages=True,
)
ADD_BALL = Action(
    message("+ Add ball"),
    ("A",),
    message("Add a ball like the selected one"),
    edits.add_ball,
    lambda session: session.setup.allows("balls"),
)
REMOVE_BALL = Action(
    message("Remove ball"),
    ("Delete",),
    message("Remove the selected ball"),
    lambda session: session.setup.remove_ball(session.ui.selected),
    edits.can_remove_ball,
)
NEXT_BALL = Action(
    message("Next ball"),
    ("N",),
    message("Select the next ball"),
    lambda session: edits.select(session, session.ui.selected + 1),
    repeats=True,
)
PREVIOUS_BALL = Action(
    message("Previous ball"),
    ("Shift+N",),
    message("Select the previous ball"),
    lambda session: edits.select(session, session.ui.selected - 1),
    repeats=True,
)
FOLLOW = Action(
    message("Follow"),
    ("F",),
    message("Follow the selected ball with a trail"),
    lambda session: showing.switch(session, "following"),
    lambda session: not session.lists_every_ball,
    is_on=lambda session: session.ui.following,
)
ARENA = Action(
    message("Arena"),
    ("W",),
    message("The arena’s size and walls"),
    lambda session: showing.switch_drawer(session, "arena"),
    lambda session: not session.ui.is_presenting,
    is_on=lambda session: session.ui.drawer == "arena",
)

BACK = Action(
    message("Back"),
    ("←",),
    message("Go back 0.02 s"),
    running.back,
    lambda session: session.can_play and session.playback.time > 0,
    repeats=True,
)
JUMP_BACK = Action(
    message("Go to the previous collision"),
    ("Shift+←",),
    message("Move the clock to the previous collision"),
    lambda session: browsing.jump_back(session.playback),
    lambda session: session.can_play and browsing.can_jump_back(session.playback),
    repeats=True,
)
JUMP_AHEAD = Action(
    message("Go to the next collision"),
    ("Shift+→",),
    message("Move the clock to the next collision"),
    lambda session: browsing.jump_ahead(session.playback),
    lambda session: session.can_play,
    repeats=True,
)
PAUSE_AT_IMPACT = Action(
    message("Pause at impact"),
    ("P",),
    message("Pause at each impact"),
    lambda session: session.player.pause_at_impact(not session.player.pauses_at_impact),
    is_on=lambda session: session.player.pauses_at_impact,
)
NEXT_TAB = Action(
    message("Next tab"),
    ("T",),
    message("Show the next tab"),
    lambda session: showing.turn_tab(session, 1),
)
PREVIOUS_TAB = Action(
    message("Previous tab"),
    ("Shift+T",),
    message("Show the previous tab"),
    lambda session: showing.turn_tab(session, -1),
)
ZOOM_OUT = Action(
    message("Zoom out"),
    ("Z",),
    message("Show more time in the graphs"),
    lambda session: showing.zoom_graphs(session, 1),
    lambda session: session.tab == "graphs" and session.ui.zoom < ZOOMS[-1],
)
ZOOM_IN = Action(
    message("Zoom in"),
    ("Shift+Z",),
    message("Show less time in the graphs"),
    lambda session: showing.zoom_graphs(session, -1),
    lambda session: session.tab == "graphs" and session.ui.zoom > ZOOMS[0],
)
VIEW = Action(
    message("View"),
    ("V",),
    message("Trails, arrows, digits and the frame"),
    lambda session: showing.switch(session, "view_is_open"),
    is_on=lambda session: session.ui.view_is_open,
)
FRAME = Action(
    message("Frame"),
    ("C",),
    message("Change the frame of reference"),
    running.turn_frame,
    lambda session: not session.lessons.hides_result,
)
CATCH_UP = Action(
    message("Catch up"),
    ("Shift+C",),
    message("Catch up with what the frame follows"),
    lambda session: session.player.choose_frame(session.player.frame.follows),
    lambda session: is_left_behind(session.player.frame, session.playback.simulation),
)
EXPLOSION = Action(
    message("Explosion"),
    ("E",),
    message("An explosion between two balls"),
    lambda session: showing.switch_drawer(session, "explosion"),
    lambda session: len(session.scenario.balls) > 1 and not session.ui.is_presenting,
    is_on=lambda session: session.ui.drawer == "explosion",
)
GAS = Action(
    message("Gas"),
    ("G",),
    message("Make or change a gas"),
    lambda session: showing.switch_drawer(session, "gas"),
    lambda session: not session.ui.is_presenting,
)
LESSONS = Action(
    message("Lessons"),
    ("K",),
    message("The gallery of lessons"),
    lambda session: showing.switch_page(session, "lessons"),
    works_on_pages=True,
)
SOLVER = Action(
    message("Solver"),
    ("I",),
    message("The impact solver, for textbook problems"),
    lambda session: showing.switch_page(session, "solver"),
    lambda session: not session.lessons.hides_result,
    works_on_pages=True,
)

PRESENT = Action(
    message("Present"),
    ("F5",),
    message("Begin or end presentation mode"),
    showing.switch_presenting,
    cancels_drag=True,
    works_on_pages=True,
    takes_typing=True,
)
TABLES = Action(
    message("Tables"),
    ("H",),
    message("While presenting, hide or show the tables"),
    lambda session: showing.switch(session, "shows_tables"),
    lambda session: session.ui.is_presenting,
    is_on=lambda session: session.ui.shows_tables,
)
MUTE = Action(
    message("Mute"),
    ("Q",),
    message("Sound on or off"),
    lambda session: session.settings.prefer(sound=not session.settings.preferences.sound),
    works_on_pages=True,
    is_on=lambda session: not session.settings.preferences.sound,
)
SETTINGS = Action(
    message("Settings"),
    ("O",),
    message("Language, theme, text size and display"),
    lambda session: showing.switch_page(session, "settings"),
    works_on_pages=True,
)

ROOM_ACTIONS = (PRESENT, TABLES, MUTE, SETTINGS)
MAIN_ACTIONS = (
    *(PLAY, STEP, RESET, SPEED, MODE, EARLIEST, PREVIOUS, NEXT, LATEST),
    *(UNDO, REDO, HELP, FULL_SCREEN, QUIT),
)
MANY_BALLS_ACTIONS = (MORE, ADD_BALL, REMOVE_BALL, NEXT_BALL, PREVIOUS_BALL, FOLLOW, ARENA, GAS)
INSTRUMENT_ACTIONS = (
    *(BACK, JUMP_BACK, JUMP_AHEAD, PAUSE_AT_IMPACT, NEXT_TAB, PREVIOUS_TAB),
    *(ZOOM_OUT, ZOOM_IN, VIEW, FRAME, CATCH_UP, EXPLOSION, LESSONS, SOLVER),
)
ACTIONS = (
    *LOAD_PRESET.values(),
    *MAIN_ACTIONS,
    *MANY_BALLS_ACTIONS,
    *INSTRUMENT_ACTIONS,
    *ROOM_ACTIONS,
)
