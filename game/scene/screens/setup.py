"""The set-up under the play bar."""

from dataclasses import replace

from ...session.actions import edits, lab, showing
from ...session.session import Session
from ...session.setup import explosions
from ...session.setup.fields import E_FIELD, fields_of
from ...ui import icons, theme
from ...ui.boxes import Card, Sized, Space, column, row
from ...ui.buttons import Button, Switch
from ...ui.node import Node, Span, do
from ...ui.text import Text
from ...ui.widget import Group
from ..panels import extras
from ..panels.balls import balls_table
from ..panels.restitution import restitution
from .controls import button, checkbox, tip_of, value_of

DRAWERS = ("arena", "explosion", "gas")


def setup(session: Session, width: float, most_rows: int, grows_upward: bool) -> Node:
    """In a wide one, e stands beside the balls, and otherwise under them."""
    is_wide = width > 1180
    notation, say, listed = session.notation, session.notation.say, session.listed_balls
    table: Node = balls_table(
        {
            b: [value_of(session, f) for f in fields_of("ball", b, notation.is_polar)]
            for b in listed
        },
        {ball: session.player.color_of(ball) for ball in listed},
        notation,
        selected=session.ui.selected,
        can_remove=edits.can_remove_ball(session),
        sliders=("mass", "velocity x") if is_wide and notation.on_track else ("mass",),
        is_roomy=width > 780,
    )
    if len(listed) > most_rows:
        table = Sized(table, height=Span.of((most_rows + 0.6) * (theme.FIELD_HEIGHT + 3)))
    balls = column(table, _ball_chooser(session), gap=theme.SMALL_GAP, grow=1)
    mode = Switch(
        say("Mode"),
        (say("1D track"), say("2D plane")),
        int(not notation.on_track),
        do(edits.choose_mode),
        lab.MODE.enabled(session),
        tip_of(lab.MODE, notation),
    )
    more = Button(
        say("Extras…"),
        do(showing.open_drawer, None if session.ui.drawer else DRAWERS[0]),
        lit=session.ui.drawer is not None,
        tip=say("The arena’s size and walls, an explosion, or a gas"),
    )
    buttons = Group(
        row(button(session, lab.ADD_BALL, label=say("+ Ball")), more, gap=6), name=say("Set-up")
    )
    e = restitution(value_of(session, E_FIELD), notation, grow=1)
    name = say("Set-up")
    if is_wide:
        beside = Sized(
            column(Space(), replace(e, grow=0), row(mode, Space(), buttons, gap=3), gap=4),
            width=Span(380, 390),
        )
        cards: Node = row(Card(balls, name=name, grow=1), Card(beside), gap=6, align="stretch")
    else:
        cards = Card(column(balls, row(mode, e, buttons), gap=theme.SMALL_GAP), name=name)
    return column(cards, _drawer(session, grows_upward), gap=6)


def _ball_chooser(session: Session) -> Node | None:
    if session.lists_every_ball:
        return None
    say, count = session.notation.say, len(session.scenario.balls)
    chooser = row(
        button(session, lab.PREVIOUS_BALL, icons.previous, height=24),
        Text(
            say("Ball {ball} of {count:,}", ball=session.ui.selected + 1, count=count),
            least_width=300,
        ),
        button(session, lab.NEXT_BALL, icons.following, height=24),
        checkbox(session, lab.FOLLOW),
    )
    return Group(chooser, name=say("Selected ball"))


def _drawer(session: Session, grows_upward: bool) -> Node | None:
    notation, scenario, ui, allows = (
        session.notation,
        session.scenario,
        session.ui,
        session.setup.allows,
    )
    match ui.drawer:
        case "arena":
            sizes = [value_of(session, field) for field in fields_of("arena")]
            body = extras.arena(sizes, scenario.arena, allows("arena"), notation)
        case "explosion":
            count = len(scenario.explosions)
            index = ui.explosion if ui.explosion < count else 0
            shown = [value_of(session, field) for field in fields_of("explosion", index) if count]
            is_free = allows("explosion") and len(scenario.balls) > 1
            is_apart = count > 0 and not explosions.start_together(scenario, index)
            body = extras.explosion(shown, index, count, ui.selected, is_free, is_apart, notation)
        case "gas":
            gases = range(len(session.setup.gases))
            rows = [[value_of(session, field) for field in fields_of("gas", gas)] for gas in gases]
            body = extras.gases(rows, allows("balls"), notation)
        case _:
            return None
    name = notation.say("Extras")
    labels = tuple(notation.show(action.label) for action in (lab.ARENA, lab.EXPLOSION, lab.GAS))
    choice = Switch(name, labels, DRAWERS.index(ui.drawer), do(_choose_drawer), look="tab")
    content = Group(body, name=labels[choice.chosen], leads=True, grow=1)
    # Its tabs stay at the end that holds still, so that they do not move under the pointer.
    both = column(content, row(choice), gap=4) if grows_upward else row(choice, content, gap=12)
    return Card(both, name=name, padding=(12, 5))


def _choose_drawer(session: Session, index: int) -> None:
    showing.open_drawer(session, DRAWERS[index])
