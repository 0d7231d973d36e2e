"""The screen of a visit. The track spans the window, and the plane has the words beside it."""

from ....session.actions import lab
from ....session.kiosk import dials
from ....session.kiosk.actions import on_visit
from ....session.kiosk.exhibit import Exhibit
from ....session.kiosk.story import story_of
from ....session.kiosk.visit import Visit
from ....ui import icons, theme
from ....ui.boxes import Card, Sized, Space, column, row
from ....ui.canvas import Style
from ....ui.frozen import frozen
from ....ui.geometry import Box
from ....ui.node import Layout, Node, Span, do
from ....ui.scroll import Scroll
from ....ui.text import Text
from ....ui.widget import Group
from ...panels.dials import dial_card
from ...panels.speech import Announced
from ...panels.story import story_card
from ...scene import NAME
from .cards import cards, shelves
from .parts import GAP, go_button, share, stage, tool_button

_SIDE_WIDTH = 262
_WIDE, _TALL = 900, 880


def playing_screen(exhibit: Exhibit, room: Box) -> Node:
    return (_landscape if room.width >= room.height else _portrait)(exhibit, room)


def _landscape(exhibit: Exhibit, room: Box) -> Node:
    visit, is_low = exhibit.visit, exhibit.kiosk.low_controls
    is_small = room.width < _WIDE
    *balls, bounciness = _dials(visit, is_small)
    play_bar = _play_bar(visit, 14 if is_small else 18)
    controls = _line(*(share(each, 3) for each in balls), share(bounciness, 2.1), play_bar)
    choices = _line(shelves(visit), share(cards(visit, 1)), _tools(exhibit) if is_low else None)
    tools = None if is_low else _tools(exhibit)
    heading = _line(share(_caption(exhibit, 15 if is_small else 17)), tools)
    if visit.session.notation.on_track or room.width < 1.5 * room.height:
        story = _story(visit, room.width, 56)
        parts = (story, stage(exhibit)) if is_low else (stage(exhibit), story)
        middle: Node = column(heading, *parts, gap=GAP, grow=1)
    else:
        story = _story(visit, _SIDE_WIDTH, 205, grow=1)
        side = column(tools, _caption(exhibit, 15), story, gap=GAP)
        middle = _FirstThatFits(
            _beside(stage(exhibit), side),
            column(heading, _beside(stage(exhibit), story), gap=GAP),
            grow=1,
        )
    if is_low:
        return column(middle, choices, controls, gap=GAP)
    return column(choices, middle, controls, gap=GAP)


def _portrait(exhibit: Exhibit, room: Box) -> Node:
    visit, is_tall = exhibit.visit, room.height > _TALL
    *balls, bounciness = _dials(visit, is_small=False)
    if balls and not is_tall:
        balls = [_line(*map(share, balls))]
    last = _line(share(_tools(exhibit), 2), share(_play_bar(visit, 18), 3))
    controls = *balls, bounciness, Sized(last, height=Span.of(52))
    # The caption keeps room for two lines, and takes more if it needs them.
    two_lines = Sized(Space(), height=Span.of(70))
    caption = row(share(_caption(exhibit, 17)), two_lines, gap=0, align="stretch")
    choices = shelves(visit), cards(visit, 2 if is_tall else 1)
    story = _story(visit, room.width, 96)
    if exhibit.kiosk.low_controls:
        return column(caption, story, stage(exhibit), *choices, *controls, gap=GAP)
    return column(caption, *choices, stage(exhibit), story, *controls, gap=GAP)


def _line(*parts: Node | None, grow: float = 0) -> Node:
    return row(*parts, gap=GAP, align="stretch", grow=grow)


def _beside(arena: Node, side: Node) -> Node:
    return _line(arena, Sized(side, width=Span.of(_SIDE_WIDTH)), grow=1)


def _story(visit: Visit, width: float, height: float, grow: float = 0) -> Node:
    """It keeps room for its longest sentence, so that the arena holds still."""
    card = story_card(story_of(visit.session), visit.session.notation, width)
    return Sized(card, height=Span.of(height), grow=grow)


def _dials(visit: Visit, is_small: bool) -> list[Node]:
    """One card for each ball, perhaps one for the stiffness, and one for the bounciness."""
    session, notation = visit.session, visit.session.notation
    balls = (
        dial_card(
            dials.mass_dial(session, ball),
            dials.speed_dial(session, ball),
            theme.series_color(ball),
            notation,
            is_small,
        )
        for ball in dials.balls_with_dials(session)
    )
    bounciness = dial_card(dials.bounciness_dial(session), None, theme.GOOD, notation, is_small)
    k = dials.stiffness_dial(session)
    stiffness = [dial_card(k, None, theme.MARK, notation, is_small)] if k else []
    return [*balls, *stiffness, bounciness]


def _play_bar(visit: Visit, text_size: float) -> Node:
    say = visit.session.notation.say
    rewind = tool_button(say("Rewind"), icons.undo, do(lab.RESET.run))
    return Group(_line(go_button(visit, text_size), rewind), name=say("Run"), leads=True)


def _tools(exhibit: Exhibit) -> Node:
    session = exhibit.visit.session
    say, language = session.notation.say, session.settings.language.name
    buttons = [tool_button(say("Numbers"), icons.table, do(on_visit, Visit.switch_tables))]
    if len(exhibit.languages) > 1:
        buttons.append(tool_button(language, icons.globe, do(on_visit, Visit.ask_language)))
    return Group(_line(*buttons), name=say("Tools"))


def _caption(exhibit: Exhibit, size: float) -> Node:
    """The exhibit's title and what to watch or to do; or how that went."""
    visit, notation = exhibit.visit, exhibit.visit.session.notation
    card, verdict = visit.card, visit.verdict
    if verdict:
        color, ink = (theme.GOOD, theme.INK) if verdict.is_good else (theme.NOTE_WELL, theme.TEXT)
        about = Text(notation.show(card.caption if card.challenge else card.title), Style(12, ink))
        words, is_bold = notation.show(verdict.text), True
    else:
        color, ink = theme.PANEL, theme.TEXT
        about = Text(exhibit.kiosk.title or NAME, Style(12, theme.MUTED, True), shorten="end")
        # A scenario's own sentence may no longer be true once it has been changed.
        is_true = card.challenge or card.step is not None or visit.session.setup.is_as_loaded
        words, is_bold = notation.show(card.caption) if is_true else "", bool(card.challenge)
        if visit.session.scenario.contact == "soft":  # whose limits can stop a dial
            words = notation.show(visit.session.setup.notice) or words
    style = Style(15 if exhibit.kiosk.lesson else size, ink, is_bold)
    text = Announced(
        words or notation.say("What do you think will happen?"),
        style,
        words=words,
        id="verdict" if verdict else "caption",
    )
    body = Scroll(text, id="caption area", least_height=2 * style.line_height, grow=1)
    edge = color if verdict else theme.PANEL_EDGE
    return Card(column(about, body, gap=0), padding=(12, 5), color=color, edge=edge)


@frozen()
class _FirstThatFits(Node):
    first: Node
    otherwise: Node

    def place(self, layout: Layout, box: Box) -> None:
        fits = layout.heights(self.first, box.width).natural <= box.height
        (self.first if fits else self.otherwise).place(layout, box)
