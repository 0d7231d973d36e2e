"""The lab's two tables, with buttons for fingers in place of their own small ones."""

from ....readings import tables
from ....readings.books import books_of, has_been_pushed
from ....readings.frames import name_now
from ....session.kiosk.actions import on_visit
from ....session.kiosk.exhibit import Exhibit
from ....session.kiosk.visit import Visit
from ....session.session import Session
from ....ui import icons
from ....ui.boxes import Card, Sized, column, row
from ....ui.buttons import Button, Icon
from ....ui.canvas import QUIET, Style
from ....ui.geometry import Box
from ....ui.node import Do, Node, Span, do
from ....ui.text import Text
from ....ui.touch_scroll import ScrollButton
from ...panels.books import books_card
from ...panels.impact import before_and_after
from ...panels.parts import titled_card
from ...panels.right_now import Extras, right_now
from ..right_now import center_of_mass, has_met_a_wall
from .parts import GAP, go_button, share, stage

_WIDE, _TALL = 900, 820  # room for both tables and the arena
_BAR_HEIGHT = 48
_TEXT_SIZE = 14.5


def numbers_screen(exhibit: Exhibit, room: Box) -> Node:
    """Both tables where there is room, and otherwise one at a time."""
    visit, session = exhibit.visit, exhibit.visit.session
    simulation = session.playback.simulation
    is_pushed = has_been_pushed(simulation)
    books = books_card(books_of(simulation), session.notation) if is_pushed else None
    if room.width > _WIDE:
        left = column(_right_now(session), stage(exhibit), gap=GAP)
        right = column(books, Sized(_impact(session), grow=1), gap=GAP)
        body: Node = row(share(left), share(right), gap=GAP, align="stretch", grow=1)
    elif room.height > _TALL:
        impact = Sized(_impact(session), height=Span(0, 370))
        body = column(stage(exhibit), _right_now(session), books, impact, gap=GAP, grow=1)
    else:
        table: Node = _impact(session)
        if visit.shows_other_table != is_pushed:  # Once there are books, they come first.
            table = column(books, Sized(_right_now(session), grow=1), gap=GAP)
        body = Sized(table, grow=1)
        if room.height > room.width:
            body = column(stage(exhibit), Sized(table, height=Span(0, 400)), gap=GAP, grow=1)
    return column(body, _bar(visit, room.width > _WIDE or room.height > _TALL), gap=GAP)


def _right_now(session: Session) -> Card:
    notation, frame = session.notation, session.player.frame
    name = "" if frame.is_lab else notation.show(name_now(frame, session.playback.simulation))
    return right_now(
        session.right_now(notation),
        {ball: session.player.color_of(ball) for ball in session.listed_balls},
        notation,
        # The books then have the walls' share, beside the hands'.
        has_met_a_wall=has_met_a_wall(session) and not has_been_pushed(session.playback.simulation),
        selected=session.ui.selected,
        extras=Extras(center_of_mass=center_of_mass(session).text, frame=name),
    )


def _impact(session: Session) -> Card:
    notation, collision, scenario = session.notation, session.playback.selected, session.scenario
    title = notation.show(tables.title_of(collision))
    if collision:
        table = tables.before_and_after(collision, scenario, notation, session.ui.selected)
        shades = {ball: session.player.color_of(ball) for ball in collision.balls}
        heading = Text(tables.heading_of(collision, scenario, notation), QUIET)
        body: Node = column(heading, before_and_after(table, shades, notation, _TEXT_SIZE))
    else:
        body = Text(notation.say("This table fills in at the moment the balls hit."), QUIET)
    return titled_card("card", title, None, body, None, notation)


def _bar(visit: Visit, shows_both: bool) -> Node:
    say = visit.session.notation.say

    def button(name: str, icon: Icon, action: Do) -> Node:
        return Button(name, action, icon=icon, style=Style(16), height=_BAR_HEIGHT, grow=1)

    buttons = [button(say("Close"), icons.cross, do(on_visit, Visit.switch_tables))]
    if not shows_both:
        other = do(on_visit, Visit.switch_other_table)
        buttons.append(button(say("Other table"), icons.table, other))
    buttons.append(go_button(visit))
    if len(visit.session.scenario.balls) > 2:
        ways = (say("Scroll up"), icons.upward, -1), (say("Scroll down"), icons.downward, 1)
        buttons += (
            ScrollButton(name, icon=icon, label="", height=_BAR_HEIGHT, lines=lines)
            for name, icon, lines in ways
        )
    return row(*buttons, gap=GAP, align="stretch")
