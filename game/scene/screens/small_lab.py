"""The lab in a small window: one column, or the arena beside a column that scrolls."""

import math
from dataclasses import replace

from ...files.lesson import LOCKS
from ...session.session import Session
from ...ui.boxes import Card, Layers, Sized, Whole, column, row
from ...ui.geometry import Box
from ...ui.node import Node, Span
from ...ui.scroll import Scroll
from ..panels.parts import FINGER
from . import bars, lesson
from .questions import questions_card
from .run_parts import RunParts
from .setup import setup

GAP, MARGIN = 6, 12
NARROW = 620  # layout units: a phone that is held upright, but no tablet

# On the desktop a small window is drawn smaller instead, which a page leaves to the browser.
_LOW_IN_A_PAGE, _LOW, _VERY_LOW = 640, 540, 375
_LEAST_WIDTH = 560
_UNDER_TRACK, _UNDER_PLANE = 500, 700  # the widths from which the set-up stands under the arena
_AXES, _LEAST_ARENA = 42, 140
_SIDE_WIDTH = Span(310, 420)


def is_low(session: Session, window: Box) -> bool:
    """Such as a phone that is held sideways, or a frame in a course's page."""
    low = _LOW_IN_A_PAGE if session.host.address else _LOW
    return window.height < low and window.width >= max(_LEAST_WIDTH, 1.3 * window.height)


def stacked(session: Session, window: Box, parts: RunParts) -> Node:
    width = window.width - 2 * MARGIN
    floor = session.scenario.arena
    if session.notation.on_track:
        height = min(140 + 0.08 * width, 0.25 * window.height)
    else:
        height = min((width - _AXES) * floor.height / floor.width + _AXES, 0.4 * window.height)
    arena = Sized(Layers((Node(), parts.arena)), height=Span.of(max(height, _LEAST_ARENA)))
    play = bars.play_lines(session, width)
    first, rest = _cards(session, parts, Whole(setup(session, width, 4, grows_upward=False)))
    # A question comes before the play bar, which does nothing until it has been answered.
    middle = (first, *play) if session.lessons.hides_result else (*play, first)
    choices = _choices(session, can_wrap=window.width >= NARROW)
    return column(
        choices,
        lesson.instruction(session, 0.4 * window.height, is_brief=True),
        arena,
        *middle,
        *rest,
        gap=GAP,
        grow=1,
    )


def side_by_side(session: Session, window: Box, parts: RunParts) -> Node:
    width = min(max(0.44 * window.width, _SIDE_WIDTH.least), _SIDE_WIDTH.natural)
    left = window.width - width - 3 * MARGIN
    buttons, *clock = bars.play_lines(session, left)
    under, beside = ([], clock) if window.height < _VERY_LOW else (clock, [])
    controls = None
    if window.height >= _LOW and left >= (
        _UNDER_TRACK if session.notation.on_track else _UNDER_PLANE
    ):
        under.append(Whole(setup(session, left, 2, grows_upward=True)))
    else:
        controls = Whole(setup(session, width, 4, grows_upward=False))
    arena = Sized(Layers((Node(), parts.arena)), height=Span.of(_LEAST_ARENA), grow=1)
    stage = column(_choices(session, can_wrap=False), arena, buttons, *under, gap=GAP)
    first, rest = _cards(session, parts, controls)
    listed = column(
        lesson.instruction(session, math.inf, is_brief=True), first, *beside, *rest, gap=GAP
    )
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


def _choices(session: Session, can_wrap: bool) -> Node:
    return lesson.steps(session, FINGER) or bars.presets(session, can_wrap, FINGER)


def _cards(
    session: Session, parts: RunParts, controls: Node | None
) -> tuple[Node | None, list[Node | None]]:
    """The card with a lesson's question, and the others. What can be changed comes before the
    tables, so that it does not move when one fills in."""
    right_now = parts.right_now and Whole(parts.right_now)
    tabs = parts.card
    if session.lessons.hides_result and isinstance(tabs, Card):  # The question needs no title.
        tabs = replace(tabs, child=column(questions_card(session)))
    if tabs:
        is_marked = session.tab == "predict" and session.lessons.prediction  # at its verdict
        tabs = replace(tabs, grow=0)
        tabs = Whole(tabs if is_marked else marked(tabs, "card", session))
    step = session.lessons.step
    first, tables = (tabs, [right_now]) if session.lessons.question else (None, [right_now, tabs])
    is_locked = step and set(step.locked) >= set(LOCKS)
    return first, [*tables, controls] if is_locked else [controls, *tables]
