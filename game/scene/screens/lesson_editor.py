"""To be written."""

from ...session.session import Session
from ...ui.boxes import Space
from ...ui.geometry import Box
from ...ui.node import Node
from .page import close_button, page, report_or


def lesson_editor(session: Session, window: Box) -> Node:
    return page(
        session, window, "lesson_editor", Space(), report_or(session, ""), close_button(session)
    )
