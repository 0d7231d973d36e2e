"""The set-up under the play bar."""

from dataclasses import replace

from ...session.actions import edits, lab, showing
from ...session.session import Session
from ...session.setup import explosions
from ...session.setup.fields import E_FIELD, STIFFNESS_FIELD, fields_of
from ...ui import icons, theme
from ...ui.boxes import Card, Sized, Space, Whole, column, row
from ...ui.buttons import Button, Switch
from ...ui.fitting import FirstThatFits
from ...ui.node import Node, Span, do
from ...ui.text import Text
from ...ui.widget import Group
from ..panels import extras
from ..panels.balls import balls_table
from ..panels.laws import law_button
from ..panels.restitution import restitutions, stiffnesses
from .controls import button, checkbox, tip_of, value_of

DRAWERS = ("arena", "explosion", "gas")

_NARROW, _WIDE, _TALL_FIELD = 460, 1180, 32
_PADDING = (8, 7)  # less than other cards have, so that a small window needs no further line
_FIELD_ROOM, _SLIDER_ROOM, _BADGE_ROOM = 64, 70, 30


def setup(session: Session, width: float, most_rows: int, grows_upward: bool) -> Node:
    """In a wide one, e stands beside the balls, and otherwise under them. A narrow one has the
    balls' sizes and places among the extras."""
    is_wide, is_narrow = width > _WIDE, width < _NARROW
    notation, say = session.notation, session.notation.say
    is_soft = session.scenario.contact == "soft"
    table = _balls(session, width, ("mass", "velocity") if is_narrow else None)
    if len(session.listed_balls) > most_rows:
        pitch = (_TALL_FIELD if is_narrow else theme.FIELD_HEIGHT) + 3
        table = Sized(table, height=Span.of((most_rows + 0.6) * pitch))
    elif len(session.listed_balls) <= 2:  # Two rows are not worth a scrollbar.
        table = Whole(table)
    balls = column(table, _ball_chooser(session), gap=theme.SMALL_GAP, grow=1)
    mode = Switch(
        say("Mode"),
        (say("1D track"), say("2D plane")),
        int(not notation.on_track),
        do(edits.choose_mode),
        lab.MODE.enabled(session),
        tip_of(lab.MODE, session),
    )
    more = Button(
        say("Extras…"),
        do(showing.open_drawer, None if session.ui.drawer else DRAWERS[0]),
        lit=session.ui.drawer is not None,
        grow=float(is_narrow),
        tip=say("The arena’s size and walls, an explosion, or a gas"),
    )
    buttons = Group(
        row(
            button(session, lab.ADD_BALL, label=say("+ Ball"), grow=more.grow),
            more,
            gap=3 if is_narrow else 6,
        ),
        name=say("Set-up"),
    )
    law = law_button(
        session.scenario.contact, session.ui.shows_laws, session.setup.allows("contact"), notation
    )
    es = restitutions(value_of(session, E_FIELD), notation, is_narrow)
    ks = stiffnesses(value_of(session, STIFFNESS_FIELD), notation, is_narrow) if is_soft else []
    name = say("Set-up")
    mode_line = row(mode, law, Space(), buttons, gap=theme.SMALL_GAP)
    e_lines = [row(e, k) for e in es for k in ks] if is_soft else es
    two_lines = column(FirstThatFits(tuple(e_lines), squeezes=True), mode_line, gap=theme.SMALL_GAP)
    one_line = () if is_soft else (row(mode, law, e, buttons, gap=6) for e in es)
    under = FirstThatFits((*one_line, two_lines), squeezes=True)
    cards: Node = Card(column(balls, under, gap=theme.SMALL_GAP), name=name, padding=_PADDING)
    if is_wide:
        width_beside = Span(600, 720) if is_soft else Span(416, 480)
        beside = Card(
            Sized(column(Space(), two_lines, gap=0), width=width_beside), padding=_PADDING
        )
        both = row(Card(balls, name=name, padding=_PADDING, grow=1), beside, gap=6, align="stretch")
        cards = FirstThatFits((both, cards), squeezes=True)
    elif is_narrow:
        last = row(replace(mode, grow=1), replace(buttons, grow=1), gap=3)
        first = row(replace(law, height=_TALL_FIELD), es[0 if width > 340 else 1])
        lines = column(balls, first, *ks[:1], last, gap=6)
        cards = Card(lines, name=name, padding=_PADDING)
    places = None
    if is_narrow and session.ui.drawer:
        places = Card(_balls(session, width, ("position", "radius")), padding=_PADDING)
    return column(cards, _drawer(session, grows_upward), places, gap=6)


def _balls(session: Session, width: float, locks: tuple[str, ...] | None) -> Node:
    """With `locks`, it has only the values that those name, and as many sliders as fit."""
    notation, listed, scenario = session.notation, session.listed_balls, session.scenario
    has_unused = not locks and scenario.contact != "soft"  # whose stiffness needs the room
    rows = {
        ball: [
            value_of(session, field)
            for field in fields_of("ball", ball, notation.is_polar)
            if (not locks or field.lock in locks) and (has_unused or field.is_used(scenario))
        ]
        for ball in listed
    }
    is_main = not locks or "mass" in locks
    can_remove = is_main and edits.can_remove_ball(session)
    sliders = ("mass", "velocity x")[: 2 if notation.on_track and (locks or width > _WIDE) else 1]
    if locks:
        taken = _FIELD_ROOM * len(rows[listed[0]]) + _BADGE_ROOM * (2 if can_remove else 1)
        sliders = sliders[: max(int((width - 2 * _PADDING[0] - taken) / _SLIDER_ROOM), 0)]
    table = balls_table(
        rows,
        {ball: session.player.color_of(ball) for ball in listed},
        notation,
        selected=session.ui.selected,
        can_remove=can_remove,
        sliders=sliders,
        is_roomy=780 < width <= _WIDE or width > _WIDE + 60,  # e takes some of a wide one
        height=_TALL_FIELD if locks else theme.FIELD_HEIGHT,
        id="balls" if is_main else "places",
    )
    return table if is_main else replace(table, name=notation.say("Sizes and places"))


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
