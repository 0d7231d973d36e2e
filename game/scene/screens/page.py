"""What every page has: a title, buttons beside it, and a line for messages."""

from collections.abc import Hashable

from ...session.actions import showing
from ...session.notices import Notice
from ...session.session import Session
from ...session.status import work_note
from ...ui import theme
from ...ui.boxes import Card, Sized, column, row
from ...ui.buttons import Button
from ...ui.canvas import TITLE
from ...ui.geometry import Box
from ...ui.node import Node, Span, do
from ...ui.text import Text
from ...ui.widget import Group
from ..panels.notice import notice
from .lab import framed

_NARROW = 460  # layout units


def page(
    session: Session,
    window: Box,
    title: str,
    body: Node,
    message: Notice,
    *buttons: Node,
    keys: tuple[str, ...] = (),
    reveals: Hashable = None,
) -> Node:
    """The `body` gets the spare height if it grows."""
    tools = Group(row(*buttons, gap=6), name=title) if buttons else None
    head = row(Text(title, TITLE, least_width=300, grow=1), tools)
    padding = (theme.LARGE_GAP, 12) if window.width > _NARROW else (10, 8)
    card = Card(column(head, body, gap=12), name=title, padding=padding, grow=1)
    foot = Sized(row(notice(message, session.notation), align="stretch"), height=Span.of(36))
    return framed(session, window, card, foot, keys, reveals)


def close_button(session: Session) -> Button:
    return Button(session.notation.say("Close"), do(showing.open_page, None))


def report_or(session: Session, hint: str) -> Notice:
    """Slow work comes first, and then what became of the last action."""
    if session.jobs.doing:
        return Notice("hint", work_note(session))
    return session.notices.report or Notice("hint", hint)
