"""Making a lesson's worksheets and their key, in the window."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from collision_lab.engine import InputError

from ...files.lesson import Lesson
from ...files.writing import write_file
from ...readings.lessons.variants import variant_of
from ...readings.worksheets.paper import variant_numbers
from ...text.language import Language, language_codes, language_of
from ...text.messages import FieldText, Words, message
from ..saving.jobs import Work, in_background
from ..session import Session
from . import showing
from .action import Action

Part = TypeVar("Part")

HOW_MANY = message("Number of variants")


def type_count(session: Session, text: FieldText) -> None:
    session.ui.variants_to_print = str(text)


def choose_language(session: Session, index: int) -> None:
    session.ui.language_to_print = language_codes()[index]


def language_to_print(session: Session) -> Language:
    own, code = session.settings.language, session.ui.language_to_print
    return own if code in ("", own.code) else language_of(code)


def can_give_key(session: Session) -> bool:
    """Not to someone who is taking the lesson."""
    return session.lessons.step is None


def save_sheets(session: Session) -> None:
    from ...readings.worksheets.sheets import sheet, sheets_file  # seldom wanted

    _save(session, message("Save the worksheets"), message("worksheets"), sheet, sheets_file)


def save_key(session: Session) -> None:
    from ...readings.worksheets.key import key_file, solve

    if can_give_key(session):
        _save(session, message("Save the key"), message("answer key"), solve, key_file)


def _save(
    session: Session,
    title: Words,
    ending: Words,
    part_of: Callable[[Lesson, int, Language], Part],
    file_of: Callable[[Lesson, Sequence[Part], Language], bytes],
) -> None:
    lesson, language = session.lessons.as_changed, language_to_print(session)
    assert lesson
    try:
        numbers = variant_numbers(session.ui.variants_to_print, HOW_MANY)
    except InputError as error:
        session.notices.complain(error.reason)
        return

    def part(number: int) -> Part:
        return part_of(variant_of(lesson, number), number, language)

    def writing(path: Path) -> Work:
        parts = []
        for number in numbers:
            parts.append((yield from in_background(partial(part, number))))
            yield
        write_file(path, file_of(lesson, parts, language))

    name = session.documents.name_for(f" {session.notation.show(ending)}.html")
    session.documents.export(title, name, writing, message(" Open it in a browser, and print."))


def _open(session: Session) -> None:
    session.ui.page_before_worksheets = session.ui.page
    showing.open_page(session, "worksheets")


WORKSHEETS = Action(
    message("Worksheets…"),
    (),
    message("Make worksheets to print, and their key"),
    _open,
    lambda session: session.lessons.can_start,
)
