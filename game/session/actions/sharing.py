"""Making a link, and opening one that was pasted."""

from ...files.link import is_link
from ...text.messages import message
from ..session import Session
from . import showing


def share(session: Session) -> None:
    sharing, page = session.sharing, session.ui.page
    if page == "share":
        close(session)
        return
    sharing.wants_lesson, sharing.came_from = True, page if page == "lesson editor" else None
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
