"""The lab in a small window: one column, or the arena beside a column that scrolls."""

from dataclasses import replace

from ...files.lesson import LOCKS
from ...session.session import Session
from ...ui.boxes import Card, Layers, Sized, Whole, column, row
from ...ui.geometry import Box
from ...ui.node import Node, Span
from ...ui.scroll import Scroll
from ..panels.parts import FINGER
from . import bars, lesson
from .run_parts import RunParts
from .setup import setup

GAP, MARGIN = 6, 12
NARROW = 620  # layout units: a phone that is held upright, but no tablet

_LOW, _VERY_LOW = 540, 375
_AXES, _LEAST_ARENA = 42, 140
_SIDE_WIDTH = Span(310, 390)


def is_low(window: Box) -> bool:
    """Such as a phone that is held sideways."""
    return window.height < _LOW and window.width >= max(NARROW - 60, 1.3 * window.height)


def stacked(session: Session, window: Box, parts: RunParts) -> Node:
    width = window.width - 2 * MARGIN
    floor = session.scenario.arena
    if session.notation.on_track:
        height = min(140 + 0.08 * width, 0.25 * window.height)
    else:
        height = min((width - _AXES) * floor.height / floor.width + _AXES, 0.4 * window.height)
    arena = Sized(Layers((Node(), parts.arena)), height=Span.of(max(height, _LEAST_ARENA)))
    play = bars.play_lines(session, width)
    first, rest = _cards(session, parts, width)
    # A question comes before the play bar, which does nothing until it has been answered.
    middle = (first, *play) if session.lessons.hides_result else (*play, first)
    choices = _choices(session, has_titles=window.width >= NARROW)
    return column(
        choices, lesson.instruction(session, is_brief=True), arena, *middle, *rest, gap=GAP, grow=1
    )


def side_by_side(session: Session, window: Box, parts: RunParts) -> Node:
    width = min(max(0.44 * window.width, _SIDE_WIDTH.least), _SIDE_WIDTH.natural)
    buttons, *clock = bars.play_lines(session, window.width - width - 3 * MARGIN)
    under, beside = ([], clock) if window.height < _VERY_LOW else (clock, [])
    arena = Sized(Layers((Node(), parts.arena)), height=Span.of(_LEAST_ARENA), grow=1)
    stage = column(_choices(session, has_titles=False), arena, buttons, *under, gap=GAP)
    first, rest = _cards(session, parts, width)
    listed = column(lesson.instruction(session, is_brief=True), first, *beside, *rest, gap=GAP)
    top = Node(id=("top of the side", session.ui.sought[1]))
    side = Scroll(
        Layers((listed, column(top))),
        id="side",
        name=session.notation.say("Set-up and tables"),
        reveals=top.id if session.ui.sought[0] == "top" else session.ui.sought,
        keys=("↑", "↓"),
    )
    return row(
        Sized(stage, width=Span(0, 0), grow=1),
        Sized(side, width=Span.of(width), height=Span(0, 0)),
        gap=GAP + 2,
        align="stretch",
        grow=1,
    )


def marked(node: Node, part: str, session: Session) -> Node:
    """With the id by which the page scrolls to it."""
    return Layers((node, Node(id=(part, session.ui.sought[1]))))


def _choices(session: Session, has_titles: bool) -> Node:
    return lesson.steps(session, FINGER) or bars.presets(session, has_titles, FINGER)


def _cards(
    session: Session, parts: RunParts, width: float
) -> tuple[Node | None, list[Node | None]]:
    """The card with a lesson's question, and the others. What can be changed comes before the
    tables, so that it does not move when one fills in."""
    right_now = parts.right_now and Whole(parts.right_now)
    tabs = parts.card
    if session.lessons.hides_result and isinstance(tabs, Card):  # The question needs no title.
        tabs = replace(tabs, child=column(lesson.prediction(session)))
    tabs = tabs and Whole(marked(replace(tabs, grow=0), "card", session))
    controls, step = Whole(setup(session, width, 4, grows_upward=False)), session.lessons.step
    first, tables = (tabs, [right_now]) if session.lessons.question else (None, [right_now, tabs])
    is_locked = step and set(step.locked) >= set(LOCKS)
    return first, [*tables, controls] if is_locked else [controls, *tables]
