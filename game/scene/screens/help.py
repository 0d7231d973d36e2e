"""To be written."""

from ...session.session import Session
from ...ui.boxes import Space
from ...ui.geometry import Box
from ...ui.node import Node
from .page import close_button, page, report_or


def help_page(session: Session, window: Box) -> Node:
    return page(session, window, "help", Space(), report_or(session, ""), close_button(session))
