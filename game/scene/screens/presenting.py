"""To be written."""

from ...session.session import Session
from ...ui.geometry import Box
from ...ui.node import Node
from .run_parts import RunParts, run_parts


def scale_for(size: tuple[int, int], text_size: str) -> float:
    return min(size[0] / 700, size[1] / 525)


def presented_parts(session: Session) -> RunParts:
    return run_parts(session)


def presenting_screen(session: Session, window: Box, parts: RunParts) -> Node:
    return parts.arena
