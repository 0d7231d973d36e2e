"""Choosing a lesson, or starting a new one."""

from ...files.document import built_in
from ..session import Session
from . import files


def open_built_in(session: Session, name: str) -> None:
    session.documents.show(built_in(name))


def write_another(session: Session) -> None:
    """Whatever is unsaved of the open lesson is put aside."""
    session.lessons.take_up(None, None)
    files.EDIT_LESSON.run(session)
    session.keeper.tell_what_was_put_aside()
