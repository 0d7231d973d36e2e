"""Presenting: the arena fills the screen, with two short tables in large type."""

from collections.abc import Callable
from dataclasses import replace

from ...files.lesson import TITLE_ROOM
from ...readings import short_tables, tables
from ...session.actions import lab
from ...session.session import Session
from ...session.setup.fields import E_FIELD, STIFFNESS_FIELD, WALL_E_FIELD, fields_of
from ...session.status import is_news, message_of
from ...text.messages import from_scenario, message_in
from ...ui import icons, theme
from ...ui.boxes import Aligned, Card, Layers, Padded, Sized, column, row
from ...ui.canvas import HEADING, LABEL
from ...ui.fitting import FirstThatFits
from ...ui.geometry import Box
from ...ui.node import Node, Span
from ...ui.text import Text
from ...ui.widget import Group
from ..panels.impact import before_and_after
from ..panels.notice import notice
from ..panels.right_now import right_now
from ..panels.stage import CARD, GAP, Placed, Stage
from ..panels.starting_values import starting_values
from . import bars, card, lesson
from .authoring.bar import author_bar
from .controls import button, key_of, value_of
from .questions import needs_room
from .right_now import has_met_a_wall
from .run_parts import RunParts, arena

# The layout units along the screen's longer and shorter sides, at least, by text size.
_SIZES = {"normal": (700, 525), "large": (620, 465), "larger": (560, 420), "largest": (520, 390)}
_LEAST_SIDEWAYS, _LEAST_UPRIGHT = (700, 424), (740, 380)
_NARROW = 420  # too narrow for a hint beside the buttons
_TYPE_SIZES = (theme.BODY, 12.7, 11.5, 10.6)
_SHORT_TABS = ("impact", "predict", "")
_MESSAGE_HEIGHT, _REMINDERS_WIDTH = 36, 165
_ONE_BAR = 690  # the least width at which the play bar has the tables' buttons beside it


def scale_for(size: tuple[int, int], text_size: str, density: float | None) -> float:
    """On a phone it is as large as the lab, as far as it fits."""
    least = _LEAST_SIDEWAYS if size[0] > size[1] else _LEAST_UPRIGHT
    usual, most = (
        min(max(size) / longer, min(size) / shorter)
        for longer, shorter in (_SIZES[text_size], least)
    )
    return max(usual, min(density or 0, most))


def presented_parts(session: Session) -> RunParts:
    """A large card leaves no room for “Right now”. A question is shown even if tables are not."""
    if not (session.ui.shows_tables or session.lessons.hides_result):
        return RunParts(arena(session), None, None)
    has_right_now = session.shows_right_now and not _has_large_card(session)
    return RunParts(arena(session), _right_now(session) if has_right_now else None, _card(session))


def presenting_screen(session: Session, window: Box, parts: RunParts) -> Node:
    say, moved = session.notation.say, session.ui.moved
    cards = parts.right_now, parts.card, _starting_values(session) if parts.right_now else None
    how = say("The arrow keys move it, and Enter sends it back")
    stage = Stage(
        parts.arena,
        tuple(
            Placed(each, say("Move “{title}”", title=each.name), how, moved.get(str(each.id)))
            for each in cards
            if isinstance(each, Card)
        ),
        has_large_card=_has_large_card(session) and not parts.right_now,
        grow=1,
    )
    is_wide, buttons, reminders = window.width >= _ONE_BAR, _buttons(session), _reminders(session)
    instruction, message = lesson.instruction(session, 0.22 * window.height), message_of(session)
    is_one_line = is_wide and instruction is not None and not reminders
    if is_wide and message.kind == "hint" and session.host.has_keys:
        key = key_of(lab.PRESENT, session) or session.notation.show(message_in("key", "Esc"))
        reminders = reminders or say("{key} shows all the controls", key=key)
    reminder = Text(reminders, LABEL, "right") if reminders else None
    beside: Node | None = buttons
    if is_wide:
        beside = reminder and Sized(reminder, width=Span.of(_REMINDERS_WIDTH))
    if message.kind == "hint" and window.width < _NARROW:
        title = session.scenario.title if session.setup.is_as_loaded else ""
        message = message._replace(text=from_scenario(title[:TITLE_ROOM]))
    shown = notice(message, session.notation, is_news=is_news(message, session))
    if message.kind == "hint":
        shown = Node() if instruction or not message.text else Card(shown, padding=(10, 1))
    # A long message hangs over the arena, and so does not move it.
    height = Span.of(LABEL.line_height if is_one_line else _MESSAGE_HEIGHT)
    over = row(
        Sized(shown, width=Span(0, 0), height=height, grow=1),
        beside and Sized(Aligned(beside), height=height),
        gap=GAP,
        align="top",
    )
    under = column(Sized(Node(), height=height), stage, None if is_wide else reminder, gap=GAP)
    screen = column(
        author_bar(session),
        instruction,
        Layers((under, column(over)), grow=1),
        row(bars.play_bar(session, is_short=True), buttons if is_wide else None),
        gap=GAP,
    )
    return Padded(screen, (6, GAP))


def _has_large_card(session: Session) -> bool:
    return session.tab not in _SHORT_TABS or (session.tab == "predict" and needs_room(session))


def _reminders(session: Session) -> str:
    """Of what the lab's own controls would show, if presenting did not hide them."""
    say, player = session.notation.say, session.player
    states = {
        say("Slow"): player.is_slow,
        say("Pause at impact"): player.pauses_at_impact,
        say("Muted"): not session.settings.preferences.sound,
    }
    return "  ·  ".join(words for words, is_on in states.items() if is_on)


def _buttons(session: Session) -> Node:
    notation, tabs, turn = session.notation, session.tabs, None
    if tabs[1:]:
        following = card.tab_called(tabs[(tabs.index(session.tab) + 1) % len(tabs)], session)
        tab = notation.show(following.label)
        name = notation.show(lab.NEXT_TAB.label) + notation.say(": ") + tab
        turn = button(
            session, lab.NEXT_TAB, name=name, label=f"{tab} ›", id="next tab", least_width=96
        )
    buttons = row(
        turn,
        button(session, lab.TABLES, icons.table),
        button(session, lab.PRESENT, icons.cross),
        gap=GAP,
    )
    return Group(buttons, name=notation.say("Tools"))


def _shown(session: Session) -> dict[int, int]:
    """The balls that have rows, and their places in the palette."""
    balls = short_tables.shown_balls(len(session.scenario.balls), session.ui.selected)
    return {ball: session.player.color_of(ball) for ball in balls}


def _has_symbols(session: Session) -> bool:
    return not (session.notation.on_track and session.settings.preferences.text_size == "normal")


def _right_now(session: Session) -> Card:
    notation, shades = short_tables.short_notation(session.notation), _shown(session)
    count = len(session.scenario.balls)
    table = short_tables.right_now(
        session.right_now(notation), [*shades], count, _has_symbols(session), notation
    )

    def in_size(size: float) -> Card:
        return right_now(table, shades, notation, has_met_a_wall=has_met_a_wall(session), size=size)

    forms = _as_large_as_fits(lambda size: in_size(size).child, notation.on_track, letters=20.5)
    return replace(in_size(theme.BODY), child=forms)


def _as_large_as_fits(table: Callable[[float], Node], on_track: bool, letters: float) -> Node:
    """A plane's vectors need a width of so many letter heights, and may need smaller type."""
    if on_track:
        return table(theme.BODY)
    forms = (Sized(table(size), width=Span.of(letters * size)) for size in _TYPE_SIZES)
    return FirstThatFits(tuple(forms))


def _starting_values(session: Session) -> Card:
    notation, shades = session.notation, _shown(session)
    rows = {
        ball: [
            value_of(session, field)
            for field in fields_of("ball", ball, notation.is_polar)
            if field.lock in ("mass", "velocity") and field.is_used(session.scenario)
        ]
        for ball in shades
    }
    bounce = E_FIELD
    if len(session.scenario.balls) == 1:  # which e does not touch
        bounce = STIFFNESS_FIELD if session.scenario.contact == "soft" else WALL_E_FIELD
    return starting_values(rows, value_of(session, bounce), shades, notation)


def _card(session: Session) -> Card | None:
    if not session.tab:
        return None
    tab = card.tab_called(session.tab, session)
    title = session.notation.show(tab.title)
    body = _impact(session) if session.tab == "impact" else tab.body(session)
    if body is None:
        head = column(Text(title, HEADING), card.collision_bar(session))
    elif tab.is_of_a_collision:
        head = column(card.collision_bar(session))
    else:
        head = column(Text(title, HEADING) if session.tab == "speeds" else None)
    return Card(column(head, body, gap=0), id=CARD, name=title)


def _impact(session: Session) -> Node | None:
    if (collision := session.playback.selected) is None:
        return None
    notation = short_tables.short_notation(session.notation)
    table = tables.before_and_after(collision, session.scenario, notation, session.ui.selected)
    shades = {ball: session.player.color_of(ball) for ball in collision.balls}
    short = short_tables.before_and_after(table, _has_symbols(session), notation)
    return _as_large_as_fits(
        lambda size: before_and_after(short, shades, notation, size),
        notation.on_track,
        letters=22.5,
    )
