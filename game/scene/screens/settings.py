"""To be written."""

from ...session.session import Session
from ...ui.boxes import Space
from ...ui.geometry import Box
from ...ui.node import Node
from .page import close_button, page, report_or


def settings(session: Session, window: Box) -> Node:
    return page(session, window, "settings", Space(), report_or(session, ""), close_button(session))
