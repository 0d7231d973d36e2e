"""The lab's screen. The track spans the window, and the plane has its tables beside it."""

from collections.abc import Hashable
from dataclasses import replace

from ...session.actions import lab, running
from ...session.session import Session
from ...session.status import hint_of
from ...ui import theme
from ...ui.boxes import Aligned, Layers, Padded, Sized, Whole, column, row
from ...ui.canvas import QUIET
from ...ui.geometry import Box
from ...ui.node import Node, Span
from ...ui.scroll import Scroll
from ...ui.text import Text
from ..panels.laws import law_menu
from ..panels.view_options import view_options
from . import bars, card, lesson, small_lab
from .authoring.bar import author_bar
from .controls import button, checkbox
from .run_parts import RunParts
from .setup import setup
from .small_lab import GAP, MARGIN, marked
from .top_bar import top_bar

_WIDE = 900  # layout units
_DESIGN_HEIGHT, _LESSON_HEIGHT, _TABLES_HEIGHT = 720, 700, 248
_BUMPER_LINE = 22  # of forces in one table, and of stored energy in the other


def framed(
    session: Session,
    window: Box,
    body: Node,
    foot: Node,
    keys: tuple[str, ...] = (),
    reveals: Hashable = None,
) -> Node:
    """Every screen lies between the top bar and a line for messages, and scrolls if it must."""
    top = top_bar(session, window.width)
    page = Scroll(
        Padded(column(marked(top, "top", session), body, gap=GAP), (0, 3)),
        id=("page", session.ui.page),
        keys=keys,
        reveals=reveals,
        grow=1,
    )
    return Padded(column(page, foot, gap=0), (MARGIN, 3))


def lab_screen(session: Session, window: Box, parts: RunParts, tip: str) -> Node:
    is_low = small_lab.is_low(session, window)
    is_wide = window.width >= _WIDE and not is_low
    large = {"right now": parts.right_now, "card": parts.card}.get(session.ui.enlarged or "")
    # Until the first hit, the room for its table says what to watch for.
    has_room = is_wide and card.is_waiting(session)
    keys: tuple[str, ...] = ()
    if large or is_wide:
        body = (
            _enlarged(session, window, parts, large)
            if large
            else _wide(session, window, parts, has_room)
        )
        can_wrap = window.width >= small_lab.NARROW and not is_low
        choices = lesson.steps(session) or bars.presets(session, can_wrap)
        content: Node = column(
            choices, lesson.instruction(session, 0.15 * window.height), body, gap=GAP, grow=1
        )
    elif is_low:
        content = small_lab.side_by_side(session, window, parts)
    else:
        content, keys = small_lab.stacked(session, window, parts), ("↑", "↓")
    if is_low or window.width < small_lab.NARROW:
        foot = bars.message_bar(session, keeps_room=is_low)
    else:
        foot = bars.status_bar(session, tip, has_hint=not has_room, is_wide=is_wide)
    if bar := author_bar(session):
        content = column(bar, content, gap=GAP, grow=1)
    screen = framed(session, window, content, foot, keys, session.ui.sought)
    if session.ui.shows_laws:
        return Layers((screen, law_menu(session.scenario.contact, session.notation)))
    return Layers((screen, _view_options(session))) if session.ui.view_is_open else screen


def _wide(session: Session, window: Box, parts: RunParts, has_hint: bool) -> Node:
    on_track, spare = session.notation.on_track, max(window.height - _DESIGN_HEIGHT, 0)
    beside = 0 if on_track else min(max(0.34 * window.width, 390), 560)
    controls = setup(session, window.width - beside - 2 * MARGIN, 4 + int(spare / 90), beside > 0)
    watch, answering = None, session.lessons.answering
    if session.tab == "predict" and answering and answering.shows_working:
        parts = parts._replace(right_now=None)  # so that the working need not scroll
    if has_hint:
        hint = Text(session.notation.show(hint_of(session)), QUIET, "center", id="hint")
        watch = Sized(Aligned(hint, padding=(40, 0)), width=Span(0, 0), grow=1)
    if on_track:
        # A lesson's instruction takes room, which a low window must not take from the track.
        lack = max(_LESSON_HEIGHT - window.height, 0) if session.lessons.step else 0
        more = _BUMPER_LINE if session.scenario.contact == "soft" else 0
        return _track(session, parts, controls, watch, _TABLES_HEIGHT + more + 0.4 * spare - lack)
    return _plane(session, parts, controls, watch, beside)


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


def _enlarged(session: Session, window: Box, parts: RunParts, large: Node) -> Node:
    if window.width >= _WIDE and not session.notation.on_track:
        halves = (
            Sized(each, width=Span(0, 0), grow=share)
            for each, share in ((parts.arena, 2), (large, 3))
        )
        stage: Node = row(*halves, gap=GAP, align="stretch", grow=1)
    else:
        stage = column(replace(parts.arena, grow=0), replace(large, grow=1), gap=GAP, grow=1)
    return column(stage, *bars.play_lines(session, window.width - 2 * MARGIN), gap=GAP, grow=1)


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
