"""What the class page does, and how a drop or a paste finds its way there."""

import os
from contextlib import suppress
from pathlib import Path

from collision_lab.engine import InputError

from ...files.hand_in_folders import holds_hand_ins
from ...files.hand_in_search import has_hand_ins
from ...files.link import document_from_link, is_link
from ...files.reading import read_bytes
from ...files.writing import writing_sheet
from ...readings.marking.gradebook import gradebook_rows
from ...readings.marking.marker import Marked
from ...text.messages import from_scenario, input_error, message, plural
from ..notices import Notice
from ..saving.chooser import Request
from ..saving.documents import SUFFIX, file_name_of
from ..saving.jobs import Work
from ..session import Session
from . import sharing, showing

PAGE = "marking"

_CLEAR = Notice("error", message("Take every hand-in off this page? No file is deleted."))
_REMOVE = Notice("error", message("Take this hand-in off the page? No file is deleted."))


def open_page(session: Session) -> None:
    """The hand-ins are marked again, since another lesson may have been opened meanwhile."""
    showing.open_page(session, PAGE)
    if session.marking.founds:
        session.marking.mark()


def receive_file(session: Session, path: Path) -> None:
    """Files that are dropped together come one by one, and one hand-in brings them all along."""
    marking = session.marking
    if not session.jobs.doing:
        marking.opening = []
    if session.ui.page == PAGE or _seems_handed_in(path):
        paths, marking.opening = [*marking.opening, path], []
        showing.open_page(session, PAGE)
        marking.add(*paths)
    else:
        marking.opening.append(path)
        session.documents.open(path)


def _seems_handed_in(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix == SUFFIX:  # which is opened in the background, however slow its disk is
        return False
    if suffix == ".zip" or os.path.isdir(path):  # noqa: PTH112 - never raises
        return True
    with suppress(InputError):
        return os.path.isfile(path) and holds_hand_ins(read_bytes(str(path)))  # noqa: PTH113
    return False


def receive_text(session: Session, text: str) -> None:
    if has_hand_ins(text):
        showing.open_page(session, PAGE)
        session.marking.add(text.encode(errors="replace"))
    elif session.ui.page != PAGE:
        sharing.open_pasted(session, text)
    else:
        try:
            if not (is_link(text) and (lesson := document_from_link(text).lesson)):
                raise input_error("That text holds no code, and no link to a lesson.")
            session.notices.clear()
            session.marking.choose_lesson(lesson)
        except InputError as error:
            session.notices.complain(error.reason)


def paste(session: Session) -> None:
    receive_text(session, session.host.paste())


def take_typed(session: Session, text: str) -> None:
    if text.strip():
        receive_text(session, text)


def choose_files(session: Session) -> None:
    def adding(path: Path) -> Work:
        yield
        showing.open_page(session, PAGE)
        session.marking.add(path)

    if picker := session.host.picker:
        picker.choose_file()
        return
    title = message("Add hand-ins, or their lesson")
    session.documents.choose(Request(title, message("Add"), "", "", adding, takes_folders=True))


def is_asking_to_clear(session: Session) -> bool:
    return session.notices.report == _CLEAR


def is_asking_to_remove(session: Session) -> bool:
    return session.notices.report == _REMOVE


def clear(session: Session) -> None:
    if _is_confirmed(session, _CLEAR):
        session.marking.clear()


def remove(session: Session, marked: Marked) -> None:
    if _is_confirmed(session, _REMOVE):
        session.marking.remove(marked)


def _is_confirmed(session: Session, question: Notice) -> bool:
    """The first press asks, since a code that was pasted is nowhere else on the computer."""
    is_second = session.notices.report == question
    session.notices.report = None if is_second else question
    return is_second


def export_gradebook(session: Session) -> None:
    assert session.marking.roll
    marks, show = session.marking.roll.marks, session.notation.show

    def writing(path: Path) -> Work:
        with writing_sheet(path, session.documents.csv_form) as write:
            for row in gradebook_rows(marks):
                write(row)
                yield

    left_out = plural(
        " {count:,} hand-in or file could not be marked, and is not in it.",
        " {count:,} hand-ins or files could not be marked, and are not in it.",
        len(marks.unmarked),
    )
    title = file_name_of(show(from_scenario(marks.marker.lesson.title)))
    name = show(message("{title} gradebook", title=title)).strip() + ".csv"
    about = left_out if marks.unmarked else ""
    session.documents.export(message("Export the gradebook"), name, writing, about)
