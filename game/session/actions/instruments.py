"""Choosing a graph, dragging on it, and moving the tables while presenting."""

from collision_lab.engine.events import Vector

from ...readings.graphs import QUANTITIES, Times
from ..session import Session
from . import running


def choose_graph(session: Session, index: int) -> None:
    session.ui.graph = [*QUANTITIES][index]


def go_to_on_graph(session: Session, page: Times, time: float) -> None:
    session.ui.graph_page = page
    running.go_to(session, time)


def move_table(session: Session, name: str, middle: Vector | None) -> None:
    """The middle is in shares of the screen. None docks the table again."""
    if middle:
        session.ui.moved[name] = middle
    else:
        session.ui.moved.pop(name, None)
