"""Making a link, and opening one that was pasted."""

from collision_lab.engine import InputError

from ...files.link import is_link
from ...readings.lessons.variants import variant_of
from ...text.messages import message
from ..lessons.sitting import read_variant
from ..session import Session
from . import showing


def share(session: Session) -> None:
    sharing, page = session.sharing, session.ui.page
    if page == "share":
        close(session)
        return
    sharing.wants_lesson, sharing.came_from = True, page if page == "lesson editor" else None
    sharing.variant = None
    sharing.withdraw_site()
    showing.open_page(session, "share")
    copy_link(session)


def close(session: Session) -> None:
    showing.open_page(session, session.sharing.came_from)
    session.notices.clear()


def copy_link(session: Session) -> None:
    session.notices.clear()
    if link := session.sharing.link:
        session.notices.tell_of_copy(
            session.host.copy(link),
            message("Copied the link."),
            message("The clipboard cannot be reached. Save the link as a file instead."),
        )


def choose_what(session: Session, index: int) -> None:
    session.sharing.wants_lesson = index == 0
    copy_link(session)


def choose_numbers(session: Session, index: int) -> None:
    session.sharing.variant = 0 if index else None
    copy_link(session)


def name_variant(session: Session, text: str) -> None:
    try:
        number, lesson = read_variant(text), session.sharing.document.lesson
        if lesson:
            variant_of(lesson, number)
    except InputError as error:
        session.notices.complain(error.reason)
        return
    session.sharing.variant = number
    copy_link(session)


def tell_site(session: Session, text: str) -> None:
    session.sharing.tell_site(text)
    if not session.sharing.refusal:
        copy_link(session)


def withdraw_site(session: Session) -> None:
    session.sharing.withdraw_site()


def open_pasted(session: Session, text: str) -> None:
    if is_link(text):
        session.documents.open_link(text)
    else:
        session.notices.complain(message("That text is not a link to a set-up or a lesson."))
