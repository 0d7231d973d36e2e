"""The momenta, the graphs and a crowd's speeds, from the session."""

from ...session.session import Session
from ...ui.node import Node


def momenta(session: Session) -> Node | None:
    return None


def graphs(session: Session) -> Node | None:
    return None


def speeds(session: Session) -> Node | None:
    return None


def moving_parts(session: Session, with_numbers: bool) -> list[Node]:
    return []
