"""Choosing a graph or a trial to lay over it, dragging on it, and moving the tables."""

from collision_lab.engine.events import Vector

from ...readings.graphs import QUANTITIES, Times
from ..session import Session
from . import files, running

_MOST_OFFERED = 3  # trials


def choose_graph(session: Session, index: int) -> None:
    session.ui.graph = [*QUANTITIES][index]


def go_to_on_graph(session: Session, page: Times, time: float) -> None:
    session.ui.graph_page = page
    running.go_to(session, time)


def overlay_choices(session: Session) -> list[int | None]:
    """The latest trials that have a curve. Choosing one at either end brings up the next."""
    numbers = [trial.number for trial in session.trials.trials if trial.forces]
    first = len(numbers) - _MOST_OFFERED
    if session.ui.overlay in numbers:
        first = min(first, numbers.index(session.ui.overlay) - 1)
    return [None, *numbers[max(first, 0) :][:_MOST_OFFERED]]


def choose_overlay(session: Session, index: int) -> None:
    session.ui.overlay = overlay_choices(session)[index]


def record_and_overlay(session: Session) -> None:
    earlier = session.trials.trials
    files.RECORD.run(session)
    if session.trials.trials[-1:] != earlier[-1:]:
        session.ui.overlay = session.trials.trials[-1].number


def move_table(session: Session, name: str, middle: Vector | None) -> None:
    """The middle is in shares of the screen. None docks the table again."""
    if middle:
        session.ui.moved[name] = middle
    else:
        session.ui.moved.pop(name, None)
