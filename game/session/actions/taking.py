"""Answering a lesson's questions, and handing the answers in."""

import re
from collections.abc import Callable
from pathlib import Path

from collision_lab.engine import InputError

from ...files.hand_in import LONGEST_NAME, HandIn, hand_in_text
from ...files.hand_in_code import code_of
from ...files.question import WORDS
from ...files.reading import read_label
from ...files.writing import write_file
from ...text.messages import FieldText, from_scenario, message
from ..lessons.answering import Answering
from ..lessons.sitting import read_variant
from ..saving.jobs import Work
from ..session import Session
from . import showing
from .action import Action


def on_answering(session: Session, method: Callable[..., object], *arguments: object) -> None:
    if answering := session.lessons.answering:
        method(answering, *arguments)


def type_answer(session: Session, text: str) -> None:
    if (answering := session.lessons.answering) and (question := answering.question):
        answering.type(text if question.ask == WORDS else session.settings.language.typed(text))


def submit_answer(session: Session) -> None:
    if answering := session.lessons.answering:
        give_answer(session, answering.text)


def give_answer(session: Session, answer: FieldText) -> None:
    session.notices.clear()  # It may say that something is hidden until now.
    session.lessons.predict(answer)


def try_again(session: Session) -> None:
    session.lessons.try_again()
    session.ui.seek("top")


def type_name(session: Session, text: str) -> None:
    if sitting := session.lessons.sitting:
        sitting.work.note(student=read_label(text, "student")[:LONGEST_NAME])
        session.notices.clear()


def type_variant(session: Session, text: str) -> None:
    page = session.ui.page
    try:
        session.lessons.choose_variant(read_variant(text))
    except InputError as error:
        session.notices.complain(error.reason)
    else:
        showing.open_page(session, page)


def start_afresh(session: Session) -> None:
    session.lessons.change_student(None)
    session.notices.tell(message("A fresh start. The earlier answers are kept under “Hand in”."))


def go_on_as(session: Session, name: str) -> None:
    session.lessons.change_student(name)
    showing.open_page(session, "hand in")


def save_file(session: Session) -> None:
    if not (hand_in := _named_hand_in(session)):
        return

    def writing(path: Path) -> Work:
        yield
        write_file(path, content)

    content = hand_in_text(hand_in).encode(errors="replace")
    parts = hand_in.student, session.notation.show(from_scenario(hand_in.lesson))
    names = (re.sub(r'[\s\\/:*?"<>|.]+', " ", part).strip()[:35].strip() for part in parts)
    name = " - ".join(filter(None, names)) or session.notation.say("Your answers")
    about = message(" Send that file to your teacher.")
    session.documents.export(message("Save your answers"), f"{name}.json", writing, about)


def copy_code(session: Session) -> None:
    if not (hand_in := _named_hand_in(session)):
        return
    if (code := code_of(hand_in)) is None:
        session.notices.complain(message("This is too much for a code. Save the file instead."))
        return
    session.notices.tell_of_copy(
        session.host.copy(code),
        message("Copied the code. Paste it where your teacher collects the answers."),
        message("The clipboard cannot be reached. Save the file instead."),
    )


def _named_hand_in(session: Session) -> HandIn | None:
    if (sitting := session.lessons.sitting) is None or session.lessons.is_previewing:
        return None
    sitting.work.refresh()
    if not sitting.work.progress.student:
        session.notices.complain(message("Type your name first, so that your teacher knows you."))
        return None
    return sitting.work.hand_in(sitting.variant)


def _open_answers(session: Session) -> None:
    if sitting := session.lessons.sitting:
        sitting.work.refresh()
        on_answering(session, Answering.give_what_is_written)
        showing.open_page(session, "hand in")


HAND_IN = Action(
    message("Hand in"), (), message("See how you did, and hand in your answers"), _open_answers
)
AFRESH = Action(message("Not you? Start afresh"), (), "", start_afresh)
