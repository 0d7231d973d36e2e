"""What the exhibit's screens share: the arena, and buttons that are large enough for fingers."""

from dataclasses import replace

from ....session.kiosk.actions import on_visit
from ....session.kiosk.dials import TOP_SPEED
from ....session.kiosk.exhibit import Exhibit
from ....session.kiosk.sizes import TARGET
from ....session.kiosk.visit import Visit
from ....ui import theme
from ....ui.boxes import Aligned, Padded, Sized, column, largest
from ....ui.buttons import Icon, Tile
from ....ui.canvas import Canvas, Style
from ....ui.frozen import frozen
from ....ui.geometry import Box
from ....ui.node import Do, Layout, Node, Span, State, do
from ....ui.text import Text
from ...arena.picture import Arena
from .. import bars
from ..arena import moment_of

GAP, MARGIN = 6, 8


def arena(exhibit: Exhibit) -> Arena:
    visit = exhibit.visit
    return Arena(
        moment_of(visit.session),
        is_plain=True,
        has_grips=not (exhibit.is_attracting or visit.shows_tables),
        reach=TARGET / 2,
        top_speed=TOP_SPEED,
        on_throw=do(on_visit, Visit.throw),
        id="arena",
    )


def moving_parts(exhibit: Exhibit) -> list[Node]:
    """All that a frame must draw again."""
    return [arena(exhibit)] if exhibit.visit.session.playback.running else []


def stage(exhibit: Exhibit) -> Node:
    """The arena takes the room that all else leaves."""
    return Sized(arena(exhibit), width=Span(0, 0), height=Span(0, 0), grow=1)


def share(node: Node, part: float = 1) -> Sized:
    """In a row, it gets that part of the width whatever it holds, so it keeps still."""
    return Sized(node, width=Span(0, 0), grow=part)


def go_button(visit: Visit, text_size: float = 18) -> Node:
    """It is as wide as its longest label, so that the sliders beside it keep still."""
    session, say = visit.session, visit.session.notation.say
    go, pause, guess, following = names = say("Go"), say("Pause"), say("Guess"), say("Next")
    if session.lessons.hides_result:
        name = guess
    elif visit.next_challenge:
        name = following
    else:
        name = pause if session.playback.running else go
    style = Style(text_size, bold=True)
    button = bars.play_button(session, name=name, label=name, style=style, least_width=0)
    button = replace(button, action=do(on_visit, Visit.go), enabled=True, height=TARGET)
    return _AsWideAs(button, others=tuple(replace(button, label=each) for each in names), grow=1)


def tool_button(name: str, icon: Icon, action: Do) -> Tile:
    """Its picture is above its name, to save width."""
    face = column(_Glyph(icon), Text(name, Style(theme.SMALL), "center", 200), gap=0)
    child = Sized(Aligned(face), height=Span.of(TARGET))
    return Tile(name, action, child=child, padding=(7, 0), grow=1)


@frozen(kw_only=True)
class _AsWideAs(Padded):
    others: tuple[Node, ...]

    def widths(self, layout: Layout) -> Span:
        return largest(map(layout.widths, self.others))


@frozen()
class _Glyph(Node):
    icon: Icon

    def widths(self, layout: Layout) -> Span:
        return Span.of(TARGET)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(21)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        self.icon(canvas, box.center, theme.TEXT)
