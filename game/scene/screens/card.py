"""The card with the tabs: the impact's table, its working, its momenta, the graphs and more."""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from ...files.question import WORDS
from ...readings import tables
from ...readings.explanation import explanation
from ...session import browsing
from ...session.actions import files, lab, showing, solving
from ...session.session import Session
from ...text.messages import Message, message
from ...ui import icons, theme
from ...ui.boxes import Card, column, row
from ...ui.buttons import Button, Switch
from ...ui.canvas import LABEL, Style
from ...ui.node import Node, do
from ...ui.scroll import Scroll
from ...ui.text import Text
from ...ui.widget import Group
from ..panels.impact import before_and_after
from ..panels.parts import SMALL_BUTTON, titled_card
from ..panels.speech import Reworded
from ..panels.working import working
from . import instruments
from .controls import button, tip_of
from .force import force
from .questions import questions_card
from .right_now import folding_of, size_in


class Tab(NamedTuple):
    label: Message
    title: Message
    body: Callable[[Session], Node | None]  # None while there is no collision to show
    is_of_a_collision: bool = False
    tool: Callable[[Session], Node] | None = None


def _impact(session: Session) -> Node | None:
    if (collision := session.playback.selected) is None:
        return None
    notation = session.notation
    table = tables.before_and_after(collision, session.scenario, notation, session.ui.selected)
    shades = {ball: session.player.color_of(ball) for ball in collision.balls}
    return before_and_after(table, shades, notation, size_in(session, "card"))


def _working(session: Session) -> Node | None:
    if (collision := session.playback.selected) is None:
        return None
    lines = explanation(collision, session.playback.simulation, session.player.frame)
    said = tuple(map(session.notation.show, lines))
    result = 1 + len([*takewhile(lambda line: line.startswith(" ") and "′" in line, said[1:])])
    return Scroll(
        working(said, session.notation, result_lines=result), id="working", keys=("↑", "↓")
    )


def _force(session: Session) -> Node:
    return force(session, collision_bar(session))


def _open_in_solver(session: Session) -> Node:
    is_solvable = solving.selected_problem(session) is not None
    name = session.notation.say("Open in solver")
    return Button(name, do(solving.open_in_solver), enabled=is_solvable, height=SMALL_BUTTON)


def _record(session: Session) -> Node:
    return button(session, files.RECORD, height=SMALL_BUTTON)


TABS = {
    "predict": Tab(message("Predict"), message("Predict, then check"), questions_card),
    "speeds": Tab(message("Speeds"), message("How fast the balls are moving"), instruments.speeds),
    "impact": Tab(message("Impact"), tables.BEFORE_AND_AFTER, _impact, True, _record),
    "force": Tab(message("Force"), message("Force and impulse"), _force),
    "working": Tab(message("Working"), message("The working"), _working, True, _open_in_solver),
    "momenta": Tab(message("Momenta"), message("Momenta, tip to tail"), instruments.momenta, True),
    "graphs": Tab(message("Graphs"), message("Graphs"), instruments.graphs),
}


def tab_called(name: str, session: Session) -> Tab:
    """A written answer is no prediction."""
    if name == "predict" and (asked := session.lessons.question) and asked.ask == WORDS:
        return TABS[name]._replace(label=message("Question"), title=message("Your turn"))
    return TABS[name]


def is_waiting(session: Session) -> bool:
    """Whether the card is only one line, since there is no collision to show."""
    return session.tab in ("impact", "working") and session.playback.selected is None


def card(session: Session) -> Card | None:
    if not session.tab:
        return None
    notation, tab = session.notation, tab_called(session.tab, session)
    collision = session.playback.selected
    title = tables.title_of(collision) if session.tab == "impact" else tab.title
    body, folding = tab.body(session), folding_of(session, "card")
    heading = collision_bar(session, tab.tool) if tab.is_of_a_collision else None
    if body is None and not browsing.has_previous(session.playback):
        return titled_card(
            "card", notation.show(title), tab_switch(session), None, folding, notation, heading
        )
    content = column(heading, body, gap=0, grow=body.grow if body else 0)
    return titled_card(
        "card",
        notation.show(title),
        tab_switch(session),
        content,
        folding,
        notation,
    )


def tab_switch(session: Session) -> Switch | None:
    notation, tabs = session.notation, session.tabs
    if len(tabs) < 2:
        return None
    return Switch(
        notation.say("Tabs"),
        tuple(notation.show(tab_called(name, session).label) for name in tabs),
        tabs.index(session.tab),
        do(showing.choose_tab),
        tip=tip_of(lab.NEXT_TAB, session),
        look="tab",
        style=Style(theme.SMALL + 0.5),
        height=SMALL_BUTTON,
    )


def collision_bar(session: Session, tool: Callable[[Session], Node] | None = None) -> Node:
    """It names the selected collision, between the arrows that choose another."""
    notation, playback, say = session.notation, session.playback, session.notation.say
    if collision := playback.selected:
        text = words = tables.heading_of(collision, session.scenario, notation)
    elif playback.history.first_serial:  # a crowd keeps few through a rewind
        text = say("No recent collision.") + " " + say("‹ looks for an earlier one.")
        words = text.replace("‹", notation.show(lab.PREVIOUS.label))
    else:
        return Text(say("No collision yet."), LABEL, least_width=300)
    arrows = zip(
        (lab.EARLIEST, lab.PREVIOUS, lab.NEXT, lab.LATEST),
        (icons.earliest, icons.previous, icons.following, icons.latest),
        strict=True,
    )
    buttons = [button(session, *each, look="flat", height=SMALL_BUTTON) for each in arrows]
    can_browse = browsing.has_previous(playback) or browsing.has_next(playback)
    waiting = browsing.waiting(playback)
    newer = say("{count:,} newer", count=waiting)
    bar = row(
        Reworded(text, Style(theme.SMALL + 0.5, theme.MUTED), least_width=150, grow=1, words=words),
        Text(newer, Style(theme.SMALL, theme.ACCENT), least_width=200) if waiting else None,
        row(*buttons, gap=0) if can_browse else None,
        tool(session) if tool and collision else None,
        gap=theme.SMALL_GAP,
    )
    return Group(bar, name=say("Collisions"))
