"""The actions for files, the trial log and lessons."""

from collections.abc import Callable, Sequence
from functools import partial

from ...files.writing import clipboard_text
from ...readings.exports import Row
from ...readings.trials import trial_of
from ...text.messages import Words, message
from .. import exporting
from ..notices import RESTORE, SHOW_HIT, SHOW_LOG, START_AFRESH
from ..saving.trial_log import record
from ..session import Session
from ..setup.laws import REMEDIES
from . import authoring, marking, sharing, showing, taking
from .action import Action


def copy(session: Session, name: Words, cells: Callable[[Session], Sequence[Row]]) -> None:
    session.notices.tell_of_copy(
        session.host.copy(clipboard_text(cells(session), session.documents.csv_form)),
        message("Copied {name}. Paste it into a spreadsheet.", name=name),
        message("The clipboard cannot be reached. Export a file instead."),
    )


def _copy_trials(session: Session) -> None:
    if exporting.can_give_trials(session):
        copy(session, message("the trial log"), exporting.trial_cells)


def _shows_collision(session: Session) -> bool:
    return session.playback.selected is not None and "impact" in session.tabs


def _copy_what_is_shown(session: Session) -> None:
    for action in (
        (COPY_TRIALS,) if session.ui.page == "trials" else (COPY_COLLISION, COPY_RIGHT_NOW)
    ):
        if action.enabled(session):
            action.run(session)
            return


def _go_to_step(index: int, session: Session) -> None:
    session.lessons.go_to(index)


def _record_trial(session: Session) -> None:
    if collision := session.playback.selected:
        title = session.lessons.trial_title
        trial = trial_of(collision, session.scenario, session.player.frame, title)
        record(trial, session.trials, session.notices)


FILE = Action(
    message("File"),
    ("Ctrl+E",),
    message("Files and exports"),
    lambda session: showing.switch_page(session, "file"),
    works_on_pages=True,
    takes_typing=True,
)
OPEN = Action(
    message("Open…"),
    ("Ctrl+O",),
    message("Open a set-up or a lesson"),
    lambda session: session.documents.choose_to_open(),
    works_on_pages=True,
    takes_typing=True,
)
SAVE = Action(
    message("Save"),
    ("Ctrl+S",),
    message("Save the set-up and its lesson"),
    lambda session: session.documents.save(),
    lambda session: session.ui.page != "chooser",
    works_on_pages=True,
    takes_typing=True,
)
SAVE_AS = Action(
    message("Save as…"),
    ("Ctrl+Shift+S",),
    message("Save under another name"),
    lambda session: session.documents.save_as(),
    works_on_pages=True,
    takes_typing=True,
)
SHARE = Action(
    message("Share"),
    ("U",),
    message("Copy a link to this, and show its QR code"),
    sharing.share,
    works_on_pages=True,
    takes_typing=True,
)
PASTE = Action(
    message("Paste a link"),
    ("Ctrl+V",),
    message("Open a link, or mark codes, that were copied"),
    lambda session: marking.receive_text(session, session.host.paste()),
    lambda session: session.host.picker is None,  # A browser pastes by an event of its own.
    works_on_pages=True,
)
RECORD = Action(
    message("Record"),
    ("L",),
    message("Record the collision in the trial log"),
    _record_trial,
    lambda session: session.playback.selected is not None,
)
TRIALS = Action(
    message("Trial log…"),
    ("Shift+L",),
    message("Open or close the trial log"),
    lambda session: showing.switch_page(session, "trials"),
    works_on_pages=True,
)
COPY = Action(
    message("Copy"),
    ("Ctrl+C",),
    message("Copy the table, for a spreadsheet"),
    _copy_what_is_shown,
    lambda session: session.ui.page in (None, "trials"),
    works_on_pages=True,
)
COPY_RIGHT_NOW = Action(
    message("Right now"),
    (),
    "",
    lambda session: copy(session, message("“Right now”"), exporting.right_now_cells),
    lambda session: session.shows_right_now,
)
COPY_COLLISION = Action(
    message("Before and after"),
    (),
    "",
    lambda session: copy(session, message("the collision’s table"), exporting.collision_cells),
    _shows_collision,
)
COPY_SPEEDS = Action(
    message("Speeds"),
    (),
    "",
    lambda session: copy(session, message("the speeds"), exporting.speed_cells),
    lambda session: "speeds" in session.tabs,
)
COPY_TRIALS = Action(
    message("Copy"),
    (),
    "",
    _copy_trials,
    lambda session: bool(session.trials.trials),
)
EXPORT_TRIALS = Action(message("Export CSV…"), (), "", exporting.export_trials, COPY_TRIALS.enabled)
EXPORT_HISTORY = Action(message("Collisions…"), (), "", exporting.export_history, exporting.has_run)
EXPORT_MOTION = Action(message("Motion…"), (), "", exporting.export_motion, exporting.has_run)
EDIT_LESSON = Action(
    message("Write a lesson…"),
    ("Ctrl+L",),
    message("Write a lesson, a step at a time"),
    authoring.open_editor,
    works_on_pages=True,
    takes_typing=True,
)
MARK = Action(
    message("Mark a class…"), (), message("Mark the hand-ins of a lesson"), marking.open_page
)
START_LESSON = Action(
    message("Start the lesson"),
    ("Page Down",),
    message("Start the lesson"),
    partial(_go_to_step, 0),
    lambda session: session.lessons.can_start,
)
NEXT_STEP = Action(
    message("Next step"),
    ("Page Down",),
    message("In a lesson, the next step"),
    lambda session: session.lessons.turn(1),
    lambda session: session.lessons.can_turn(1),
    cancels_drag=True,
)
PREVIOUS_STEP = Action(
    message("Previous step"),
    ("Page Up",),
    message("In a lesson, the previous step"),
    lambda session: session.lessons.turn(-1),
    lambda session: session.lessons.can_turn(-1),
    cancels_drag=True,
)
LEAVE_LESSON = Action(
    message("Leave the lesson"), (), "", lambda session: session.documents.leave_lesson()
)
GO_TO_STEP = [
    Action(str(index + 1), (str(index + 1),), "", partial(_go_to_step, index), cancels_drag=True)
    for index in range(9)
]

OFFERS = {
    RESTORE: Action(
        message("Restore it"),
        (),
        "",
        lambda session: session.documents.restore(session.keeper.offered),
    ),
    START_AFRESH: taking.AFRESH,
    SHOW_HIT: Action(message("Show this hit"), (), "", showing.show_wall_hit),
    SHOW_LOG: Action(message("Show the log"), (), "", TRIALS.run),
    **{
        name: Action(label, (), "", lambda session: session.setup.take_remedy())
        for name, label in REMEDIES.items()
    },
}
FILE_ACTIONS = (FILE, OPEN, SAVE, SAVE_AS, SHARE, PASTE, RECORD, TRIALS, COPY, EDIT_LESSON)
STEP_ACTIONS = (NEXT_STEP, PREVIOUS_STEP)
