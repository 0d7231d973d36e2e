"""The actions for files, the trial log and lessons."""

from collections.abc import Callable, Sequence
from functools import partial

from collision_lab.engine.phrases import phrase

from ...files.writing import clipboard_text
from ...readings.exports import Row
from ...session import exporting
from ...session.notices import RESTORE, SHOW_LOG, Notice
from ...session.session import Session
from ...ui import clipboard
from .action import Action


def copy(lab: Session, name: str, cells: Callable[[Session], Sequence[Row]]) -> None:
    if clipboard.copy(clipboard_text(cells(lab), lab.documents.csv_form)):
        lab.notices.report = Notice(
            "note", phrase("Copied {name}. Paste it into a spreadsheet.", name=name)
        )
    else:
        lab.notices.complain(phrase("The clipboard cannot be reached. Export a file instead."))


def _copy_trials(lab: Session) -> None:
    if exporting.can_give_trials(lab):
        copy(lab, phrase("the trial log"), exporting.trial_cells)


def _shows_collision(lab: Session) -> bool:
    return lab.playback.selected is not None and "impact" in lab.tabs


def _copy_what_is_shown(lab: Session) -> None:
    for action in (COPY_TRIALS,) if lab.ui.page == "trials" else (COPY_COLLISION, COPY_RIGHT_NOW):
        if action.enabled(lab):
            action.run(lab)
            return


def _go_to_step(index: int, lab: Session) -> None:
    lab.lessons.go_to(index)


def _edit_lesson(lab: Session) -> None:
    lab.draft.begin()
    lab.open_cover("lesson")


def _leave_lesson(lab: Session) -> None:
    lab.documents.leave_lesson()


FILE = Action(
    phrase("File"),
    ("Ctrl+E",),
    phrase("Files, lessons and exports"),
    lambda lab: lab.switch_cover("file"),
    works_over_cover=True,
    takes_typing=True,
)
OPEN = Action(
    phrase("Open…"),
    ("Ctrl+O",),
    phrase("Open a set-up or a lesson"),
    lambda lab: lab.documents.choose_to_open(),
    works_over_cover=True,
    takes_typing=True,
)
SAVE = Action(
    phrase("Save"),
    ("Ctrl+S",),
    phrase("Save the set-up and its lesson"),
    lambda lab: lab.documents.save(),
    lambda lab: lab.ui.page != "chooser",
    works_over_cover=True,
    takes_typing=True,
)
SAVE_AS = Action(
    phrase("Save as…"),
    ("Ctrl+Shift+S",),
    phrase("Save under another name"),
    lambda lab: lab.documents.save_as(),
    works_over_cover=True,
    takes_typing=True,
)
RECORD = Action(
    phrase("Record"),
    ("L",),
    phrase("Record the collision in the trial log"),
    Session.record_trial,
    lambda lab: lab.playback.selected is not None,
)
TRIALS = Action(
    phrase("Trial log…"),
    ("Shift+L",),
    phrase("Open or close the trial log"),
    lambda lab: lab.switch_cover("trials"),
    works_over_cover=True,
)
COPY = Action(
    "Copy",
    ("Ctrl+C",),
    phrase("Copy the table, for a spreadsheet"),
    _copy_what_is_shown,
    lambda lab: lab.ui.page in (None, "trials"),
    works_over_cover=True,
)
COPY_RIGHT_NOW = Action(
    phrase("Right now"),
    (),
    "",
    lambda lab: copy(lab, phrase("“Right now”"), exporting.right_now_cells),
    lambda lab: lab.shows_right_now,
)
COPY_COLLISION = Action(
    phrase("Before and after"),
    (),
    "",
    lambda lab: copy(lab, phrase("the collision’s table"), exporting.collision_cells),
    _shows_collision,
)
COPY_SPEEDS = Action(
    phrase("Speeds"),
    (),
    "",
    lambda lab: copy(lab, phrase("the speeds"), exporting.speed_cells),
    lambda lab: "speeds" in lab.tabs,
)
COPY_TRIALS = Action(
    phrase("Copy"),
    (),
    "",
    _copy_trials,
    lambda lab: bool(lab.trials.trials),
)
EXPORT_TRIALS = Action(phrase("Export CSV…"), (), "", exporting.export_trials, COPY_TRIALS.enabled)
EXPORT_HISTORY = Action(phrase("Collisions…"), (), "", exporting.export_history, exporting.has_run)
EXPORT_MOTION = Action(phrase("Motion…"), (), "", exporting.export_motion, exporting.has_run)
EDIT_LESSON = Action(
    phrase("Write a lesson…"),
    ("Ctrl+L",),
    phrase("Write a lesson, a step at a time"),
    _edit_lesson,
    works_over_cover=True,
    takes_typing=True,
)
START_LESSON = Action(
    phrase("Start the lesson"),
    ("Page Down",),
    phrase("Start the lesson"),
    partial(_go_to_step, 0),
    lambda lab: lab.lessons.can_start,
)
NEXT_STEP = Action(
    "Next step",
    ("Page Down",),
    phrase("In a lesson, the next step"),
    lambda lab: lab.lessons.turn(1),
    lambda lab: lab.lessons.can_turn(1),
    cancels_drag=True,
)
PREVIOUS_STEP = Action(
    "Previous step",
    ("Page Up",),
    phrase("In a lesson, the previous step"),
    lambda lab: lab.lessons.turn(-1),
    lambda lab: lab.lessons.can_turn(-1),
    cancels_drag=True,
)
LEAVE_LESSON = Action(phrase("Leave the lesson"), (), "", _leave_lesson)
GO_TO_STEP = [
    Action(str(index + 1), (str(index + 1),), "", partial(_go_to_step, index), cancels_drag=True)
    for index in range(9)
]

OFFERS: dict[str, Callable[[Session], None]] = {
    RESTORE: lambda lab: lab.documents.restore(lab.keeper.offered),
    SHOW_LOG: TRIALS.run,
}
FILE_ACTIONS = (FILE, OPEN, SAVE, SAVE_AS, RECORD, TRIALS, COPY, EDIT_LESSON)
STEP_ACTIONS = (NEXT_STEP, PREVIOUS_STEP)
