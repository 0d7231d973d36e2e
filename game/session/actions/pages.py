"""What the widgets of the chooser, the trial log, the settings and the help do."""

from pathlib import Path

from collision_lab.engine import InputError

from ...files.document import document_from_text, preset
from ...files.trial_file import Trial
from ...text.messages import message
from ..notices import Notice
from ..saving.chooser import Chooser, Naming
from ..saving.unsaved import Piece
from ..session import Session

_ARE_YOU_SURE = Notice(
    "error", message("Delete every trial? That can be undone only until the window is closed.")
)


def type_name(session: Session, chooser: Chooser | Naming, name: str) -> None:
    chooser.type_name(name)


def choose_entry(session: Session, chooser: Chooser, row: int) -> None:
    chooser.choose(row)


def nudge_entry(session: Session, chooser: Chooser, name: str, steps_up: int) -> None:
    chooser.move(-steps_up)


def accept_name(session: Session, chooser: Chooser | Naming) -> None:
    """It never replaces a file, so that pressing Enter twice cannot."""
    session.notices.clear()
    chooser.accept()


def accept_entry(session: Session, chooser: Chooser) -> None:
    accept_name(session, chooser)
    chooser.returns_to_name += 1


def accept_folder(session: Session, chooser: Chooser) -> None:
    chooser.accept_folder()


def replace_file(session: Session, chooser: Chooser) -> None:
    chooser.replace()


def go_to_folder(session: Session, chooser: Chooser, folder: Path) -> None:
    session.notices.clear()
    chooser.go_to(folder)
    chooser.returns_to_name += 1


def cancel_chooser(session: Session) -> None:
    session.jobs.cancel()
    session.documents.leave_chooser()


def back_out_of_chooser(session: Session, chooser: Chooser) -> None:
    """Esc stops slow work first, then withdraws the question, and only then leaves the page."""
    if session.jobs.doing:
        session.jobs.cancel()
    elif chooser.to_replace:
        chooser.to_replace = None
    else:
        session.documents.leave_chooser()
    chooser.returns_to_name += 1


def discard(session: Session, piece: Piece | None) -> None:
    session.keeper.discard(piece)


def discard_copy(session: Session, path: Path, label: str) -> None:
    """The first press asks, and the second discards."""
    downloads, notices = session.documents.downloads, session.notices
    assert downloads
    text = message("Discard “{work}” for good? Press again to do so.", work=label)
    if (notices.report, downloads.asked_about) == (Notice("error", text), path):
        downloads.discard(path)
        notices.clear()
    else:
        downloads.asked_about = path
        notices.complain(text)


def choose_decimal_comma(session: Session, is_chosen: bool) -> None:
    session.keeper.remembered.choose_decimal_comma(is_chosen)


def is_asking_to_delete_trials(session: Session) -> bool:
    return session.notices.report is _ARE_YOU_SURE


def delete_all_trials(session: Session) -> None:
    """The first press asks, and the second deletes."""
    if is_asking_to_delete_trials(session):
        session.trials.delete(session.trials.trials)
        session.notices.clear()
    else:
        session.notices.report = _ARE_YOU_SURE


def set_up_trial(session: Session, trial: Trial) -> None:
    try:
        session.documents.load(document_from_text(trial.setup).scenario)
    except InputError as error:
        session.notices.complain(
            message(
                "The set-up of trial {number} is damaged: {error}",
                number=trial.number,
                error=error.reason,
            )
        )


def load_preset(session: Session, name: str) -> None:
    session.documents.load(preset(name))


def choose_preference(
    session: Session, option: str, values: tuple[object, ...], index: int
) -> None:
    session.settings.prefer(**{option: values[index]})


def choose_topic(session: Session, topics: tuple[str, ...], index: int) -> None:
    session.ui.chosen_tabs["help"] = topics[index % len(topics)]
