"""The parts of a screen that show the run."""

from typing import NamedTuple

from ...session.session import Session
from ...ui.node import Node
from ..arena.picture import Arena
from . import bars, instruments
from .arena import moment_of
from .card import card
from .force import growing_graph
from .right_now import center_of_mass, right_now


class RunParts(NamedTuple):
    arena: Arena
    right_now: Node | None
    card: Node | None


def arena(session: Session) -> Arena:
    return Arena(moment_of(session), id="arena", grow=1)


def run_parts(session: Session) -> RunParts:
    return RunParts(
        arena(session), right_now(session) if session.shows_right_now else None, card(session)
    )


def moving_parts(session: Session, with_numbers: bool, is_behind: bool) -> list[Node]:
    """They change between events too. While a table `is_behind` the run, all of it waits."""
    parts: list[Node] = [arena(session), *instruments.moving_parts(session, with_numbers)]
    parts += growing_graph(session)
    if with_numbers:
        parts += [bars.scrubber(session), bars.time_field(session)]
    if with_numbers and not is_behind:
        parts.append(center_of_mass(session))
    return parts
