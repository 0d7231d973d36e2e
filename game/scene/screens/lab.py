"""The lab's screen. The track spans the window, and the plane has its tables beside it."""

from collections.abc import Hashable
from dataclasses import replace

from ...session.actions import lab, running
from ...session.session import Session
from ...session.status import message_of
from ...ui import theme
from ...ui.boxes import Aligned, Layers, Padded, Sized, Whole, column, row
from ...ui.canvas import QUIET
from ...ui.geometry import Box
from ...ui.node import Node, Span
from ...ui.scroll import Scroll
from ...ui.text import Text
from ..panels.view_options import view_options
from . import bars, card, lesson
from .controls import button, checkbox
from .run_parts import RunParts
from .setup import setup

GAP = 6
_WIDE, _SHORT = 900, 480  # layout units
_DESIGN_HEIGHT, _TABLES_HEIGHT, _AROUND_ARENA = 720, 248, 230


def framed(
    session: Session,
    window: Box,
    body: Node,
    foot: Node,
    keys: tuple[str, ...] = (),
    reveals: Hashable = None,
) -> Node:
    """Every screen lies between the top bar and a line for messages, and scrolls if it must."""
    top = bars.top_bar(session, has_name=window.width > 760)
    page = Scroll(
        Padded(column(_marked(top, "top", session), body, gap=GAP), (0, 3)),
        id=("page", session.ui.page),
        keys=keys,
        reveals=reveals,
        grow=1,
    )
    return Padded(column(page, foot, gap=0), (12, 3))


def lab_screen(session: Session, window: Box, parts: RunParts, tip: str) -> Node:
    is_wide, on_track = window.width >= _WIDE, session.notation.on_track
    spare = max(window.height - _DESIGN_HEIGHT, 0)
    beside = min(max(0.34 * window.width, 390), 560) if is_wide and not on_track else 0
    controls = setup(session, window.width - beside - 24, 4 + int(spare / 90), beside > 0)
    # Until the first hit, the room for its table says what to watch for.
    message = message_of(session)
    has_room = is_wide and card.is_waiting(session) and message.kind == "hint"
    hint = (
        Text(session.notation.show(message.text), QUIET, "center", id="hint") if has_room else None
    )
    watch = hint and Sized(Aligned(hint, padding=(40, 0)), width=Span(0, 0), grow=1)
    if session.ui.enlarged:
        large = parts.right_now if session.ui.enlarged == "right now" else parts.card
        body = _enlarged(session, parts, large, is_wide) if large else None
    else:
        body = None
    is_stacked = body is None and not is_wide
    if is_stacked:
        body = _stacked(session, window, parts, controls)
    elif body is None and on_track:
        body = _track(session, parts, controls, watch, _TABLES_HEIGHT + 0.4 * spare)
    elif body is None:
        body = _plane(session, parts, controls, watch, beside)
    choices = lesson.steps(session) or bars.presets(session, has_titles=min(window[2:]) > _SHORT)
    content = column(choices, lesson.instruction(session), body, gap=GAP, grow=1)
    foot = bars.status_bar(session, tip, has_hint=not has_room, is_wide=is_wide)
    keys = ("↑", "↓") if is_stacked else ()
    screen = framed(session, window, content, foot, keys, session.ui.sought)
    return Layers((screen, _view_options(session))) if session.ui.view_is_open else screen


def _track(
    session: Session, parts: RunParts, controls: Node, watch: Node | None, height: float
) -> Node:
    """The tables have a height of their own, so that the track holds still when one fills in."""
    cards = [("right now", parts.right_now, None, 5), ("card", parts.card, watch, 8)]
    shown = [
        Sized(
            column(
                each if under or name in session.ui.folded else replace(each, grow=1), under, gap=0
            ),
            width=Span.of(40 * share),
            grow=share,
        )
        for name, each, under, share in cards
        if each
    ]
    names = [name for name, each, _, _ in cards if each]
    tables: Node | None = row(*shown, gap=GAP, align="stretch") if shown else None
    if tables and not session.ui.folded.issuperset(names):
        tables = Sized(tables, height=Span(0, height))
    return column(parts.arena, tables, bars.play_bar(session), controls, gap=GAP, grow=1)


def _plane(
    session: Session, parts: RunParts, controls: Node, watch: Node | None, width: float
) -> Node:
    stage = column(parts.arena, bars.play_bar(session), controls, gap=GAP)
    first: Node | None = parts.right_now and Whole(parts.right_now)
    if parts.right_now and len(session.listed_balls) > 4 and "right now" not in session.ui.folded:
        first = Sized(parts.right_now, height=Span.of(_TABLES_HEIGHT + 20))
    tables = column(first, parts.card, watch, gap=GAP)
    if not any((parts.right_now, parts.card)) or session.ui.folded >= {"right now", "card"}:
        return column(
            row(*(replace(each, grow=1) for each in parts[1:] if each), gap=GAP),
            replace(stage, grow=1),
            gap=GAP,
            grow=1,
        )
    beside = Sized(tables, width=Span.of(width))
    return row(Sized(stage, width=Span(0, 0), grow=1), beside, gap=GAP, align="stretch", grow=1)


def _stacked(session: Session, window: Box, parts: RunParts, controls: Node) -> Node:
    """The tables come last, so that nothing moves when one fills in."""
    right_now = parts.right_now and Whole(parts.right_now)
    tabs = parts.card and Whole(_marked(parts.card, "card", session))
    below = [bars.play_bar(session), Whole(controls), right_now]
    below.insert(0 if session.lessons.hides_result else len(below), tabs)  # a question comes first
    arena: Node = Whole(parts.arena)
    if window.height < _SHORT:  # so that Play is in sight with it
        height = window.height - _AROUND_ARENA
        arena = Sized(parts.arena, height=Span.of(min(height, 0.5 * window.width)))
    return column(arena, *below, gap=GAP, grow=1)


def _marked(node: Node, part: str, session: Session) -> Node:
    """With the id by which the page scrolls to it."""
    return Layers((node, Node(id=(part, session.ui.sought[1]))))


def _enlarged(session: Session, parts: RunParts, large: Node, is_wide: bool) -> Node:
    if is_wide and not session.notation.on_track:
        halves = (
            Sized(each, width=Span(0, 0), grow=share)
            for each, share in ((parts.arena, 2), (large, 3))
        )
        stage: Node = row(*halves, gap=GAP, align="stretch", grow=1)
    else:
        stage = column(replace(parts.arena, grow=0), replace(large, grow=1), gap=GAP, grow=1)
    return column(stage, bars.play_bar(session), gap=GAP, grow=1)


def _view_options(session: Session) -> Node:
    options = view_options(
        session.view,
        session.settings.preferences.carts,
        running.frame_choices(session),
        lab.FRAME.enabled(session),
        session.notation,
        more_boxes=(checkbox(session, lab.PAUSE_AT_IMPACT), checkbox(session, lab.FULL_SCREEN)),
        catch_up=button(session, lab.CATCH_UP),
        close=button(session, lab.VIEW, name=session.notation.say("Close"), lit=False),
    )
    return Aligned(
        Sized(options, width=Span(300, 450)), padding=(12, theme.CONTROL_HEIGHT + 10), at=(1, 0)
    )
