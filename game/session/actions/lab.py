"""The table of actions. Keys, buttons and the help all come from it, and from `files`."""

from functools import partial

from collision_lab.engine.phrases import phrase

from ...files.document import PRESETS, preset
from ...readings.frames import is_left_behind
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
    phrase("Play"),
    ("Space",),
    phrase("Play or pause"),
    running.play_or_pause,
    lambda session: session.can_play,
)
STEP = Action(
    phrase("Step"),
    ("→",),
    phrase("Step 0.02 s"),
    running.step,
    lambda session: session.can_play,
    repeats=True,
)
RESET = Action(phrase("Reset"), ("R",), phrase("Reset to t = 0"), Session.reset, cancels_drag=True)
SPEED = Action(
    phrase("Speed"),
    ("S",),
    phrase("Normal or slow speed"),
    lambda session: running.choose_speed(session, not session.player.is_slow),
)
MODE = Action(
    phrase("Mode"),
    ("D",),
    phrase("1D track or 2D plane"),
    edits.switch_mode,
    lambda session: session.setup.allows("mode"),
)
EARLIEST = Action(
    phrase("Earliest collision"),
    ("Home",),
    phrase("Table: the earliest collision"),
    lambda session: browsing.show_earliest(session.playback),
    lambda session: browsing.has_previous(session.playback),
)
PREVIOUS = Action(
    phrase("Previous collision"),
    ("Page Up",),
    phrase("Table: the previous collision"),
    lambda session: browsing.show_previous(session.playback),
    lambda session: browsing.has_previous(session.playback),
    repeats=True,
)
NEXT = Action(
    phrase("Next collision"),
    ("Page Down",),
    phrase("Table: the next collision"),
    lambda session: browsing.show_next(session.playback),
    lambda session: browsing.has_next(session.playback),
    repeats=True,
)
LATEST = Action(
    phrase("Latest collision"),
    ("End",),
    phrase("Table: follow the latest collision"),
    lambda session: browsing.show_latest(session.playback),
    lambda session: browsing.has_next(session.playback),
)
UNDO = Action(
    phrase("Undo"),
    ("Ctrl+Z",),
    phrase("Undo a set-up change"),
    lambda session: session.setup.undo(),
    lambda session: session.setup.can_undo,
    repeats=True,
)
REDO = Action(
    phrase("Redo"),
    ("Ctrl+Y", "Ctrl+Shift+Z"),
    phrase("Redo"),
    lambda session: session.setup.redo(),
    repeats=True,
)
HELP = Action(
    phrase("Help"),
    ("F1",),
    phrase("Open or close this help"),
    lambda session: showing.switch_page(session, "help"),
    works_on_pages=True,
)
FULL_SCREEN = Action(
    phrase("Full screen"),
    ("F11",),
    phrase("Full screen"),
    lambda session: showing.switch(session, "full_screen"),
    is_on=lambda session: session.ui.full_screen,
    works_on_pages=True,
)
QUIT = Action(
    phrase("Quit"),
    ("Ctrl+Q",),
    phrase("Quit"),
    showing.quit,
    works_on_pages=True,
    takes_typing=True,
)

MORE = Action(
    phrase("More…"),
    ("M",),
    phrase("More scenarios"),
    lambda session: showing.switch_page(session, "more"),
    works_on_pages=True,
)
ADD_BALL = Action(
    phrase("+ Add ball"),
    ("A",),
    phrase("Add a ball like the selected one"),
    edits.add_ball,
    lambda session: session.setup.allows("balls"),
)
REMOVE_BALL = Action(
    phrase("Remove ball"),
    ("Delete",),
    phrase("Remove the selected ball"),
    lambda session: session.setup.remove_ball(session.ui.selected),
    edits.can_remove_ball,
)
NEXT_BALL = Action(
    phrase("Next ball"),
    ("N",),
    phrase("Select the next ball"),
    lambda session: edits.select(session, session.ui.selected + 1),
    repeats=True,
)
PREVIOUS_BALL = Action(
    phrase("Previous ball"),
    ("Shift+N",),
    phrase("Select the previous ball"),
    lambda session: edits.select(session, session.ui.selected - 1),
    repeats=True,
)
FOLLOW = Action(
    phrase("Follow"),
    ("F",),
    phrase("Follow the selected ball with a trail"),
    lambda session: showing.switch(session, "following"),
    lambda session: not session.lists_every_ball,
    is_on=lambda session: session.ui.following,
)
ARENA = Action(
    phrase("Arena"),
    ("W",),
    phrase("The arena’s size and walls"),
    lambda session: showing.switch_drawer(session, "arena"),
    lambda session: not session.ui.is_presenting,
    is_on=lambda session: session.ui.drawer == "arena",
)

BACK = Action(
    phrase("Back"),
    ("←",),
    phrase("Go back 0.02 s"),
    running.back,
    lambda session: session.can_play and session.playback.time > 0,
    repeats=True,
)
JUMP_BACK = Action(
    phrase("Go to the previous collision"),
    ("Shift+←",),
    phrase("Move the clock to the previous collision"),
    lambda session: browsing.jump_back(session.playback),
    lambda session: session.can_play and browsing.can_jump_back(session.playback),
    repeats=True,
)
JUMP_AHEAD = Action(
    phrase("Go to the next collision"),
    ("Shift+→",),
    phrase("Move the clock to the next collision"),
    lambda session: browsing.jump_ahead(session.playback),
    lambda session: session.can_play,
    repeats=True,
)
PAUSE_AT_IMPACT = Action(
    phrase("Pause at impact"),
    ("P",),
    phrase("Pause at each impact"),
    lambda session: session.player.pause_at_impact(not session.player.pauses_at_impact),
    is_on=lambda session: session.player.pauses_at_impact,
)
NEXT_TAB = Action(
    phrase("Next tab"),
    ("T",),
    phrase("Show the next tab"),
    lambda session: showing.turn_tab(session, 1),
)
PREVIOUS_TAB = Action(
    phrase("Previous tab"),
    ("Shift+T",),
    phrase("Show the previous tab"),
    lambda session: showing.turn_tab(session, -1),
)
ZOOM_OUT = Action(
    phrase("Zoom out"),
    ("Z",),
    phrase("Show more time in the graphs"),
    lambda session: showing.zoom_graphs(session, 1),
    lambda session: session.tab == "graphs" and session.ui.zoom < ZOOMS[-1],
)
ZOOM_IN = Action(
    phrase("Zoom in"),
    ("Shift+Z",),
    phrase("Show less time in the graphs"),
    lambda session: showing.zoom_graphs(session, -1),
    lambda session: session.tab == "graphs" and session.ui.zoom > ZOOMS[0],
)
VIEW = Action(
    phrase("View"),
    ("V",),
    phrase("Trails, arrows, digits and the frame"),
    lambda session: showing.switch(session, "view_is_open"),
    is_on=lambda session: session.ui.view_is_open,
)
FRAME = Action(
    phrase("Frame"),
    ("C",),
    phrase("Change the frame of reference"),
    running.turn_frame,
    lambda session: not session.lessons.hides_result,
)
CATCH_UP = Action(
    phrase("Catch up"),
    ("Shift+C",),
    phrase("Catch up with what the frame follows"),
    lambda session: session.player.choose_frame(session.player.frame.follows),
    lambda session: is_left_behind(session.player.frame, session.playback.simulation),
)
EXPLOSION = Action(
    phrase("Explosion"),
    ("E",),
    phrase("An explosion between two balls"),
    lambda session: showing.switch_drawer(session, "explosion"),
    lambda session: len(session.scenario.balls) > 1 and not session.ui.is_presenting,
    is_on=lambda session: session.ui.drawer == "explosion",
)
GAS = Action(
    phrase("Gas"),
    ("G",),
    phrase("Make or change a gas"),
    lambda session: showing.switch_drawer(session, "gas"),
    lambda session: not session.ui.is_presenting,
)
LESSONS = Action(
    phrase("Lessons"),
    ("K",),
    phrase("The gallery of lessons"),
    lambda session: showing.switch_page(session, "lessons"),
    works_on_pages=True,
)
SOLVER = Action(
    phrase("Solver"),
    ("I",),
    phrase("The impact solver, for textbook problems"),
    lambda session: showing.switch_page(session, "solver"),
    lambda session: not session.lessons.hides_result,
    works_on_pages=True,
)

PRESENT = Action(
    phrase("Present"),
    ("F5",),
    phrase("Begin or end presentation mode"),
    showing.switch_presenting,
    cancels_drag=True,
    works_on_pages=True,
    takes_typing=True,
)
TABLES = Action(
    phrase("Tables"),
    ("H",),
    phrase("While presenting, hide or show the tables"),
    lambda session: showing.switch(session, "shows_tables"),
    lambda session: session.ui.is_presenting,
    is_on=lambda session: session.ui.shows_tables,
)
MUTE = Action(
    phrase("Mute"),
    ("Q",),
    phrase("Sound on or off"),
    lambda session: session.settings.prefer(sound=not session.settings.preferences.sound),
    works_on_pages=True,
)
SETTINGS = Action(
    phrase("Settings"),
    ("O",),
    phrase("Language, theme, text size and display"),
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
