"""A lesson in the lab: its steps, the instruction, and the prediction."""

from ...session.session import Session
from ...ui.node import Node


def steps(session: Session) -> Node | None:
    """They stand in place of the presets."""
    return None


def instruction(session: Session) -> Node | None:
    return None


def prediction(session: Session) -> Node | None:
    return None
