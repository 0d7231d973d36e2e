"""The screen of a visit: the table, with words above it and the controls at its edges."""

from dataclasses import replace

from ....session.kiosk.actions import on_visit
from ....session.kiosk.exhibit import Exhibit
from ....session.kiosk.visit import Visit
from ....text.messages import message
from ....ui import theme
from ....ui.boxes import Aligned, Card, Layers, Padded, Sized, Space, column, row
from ....ui.canvas import Style
from ....ui.frozen import frozen
from ....ui.geometry import Box, Point
from ....ui.node import Do, Layout, Node, Span, do
from ....ui.widget import Group, Press, Widget
from ...challenges.pointer import pointer_of
from ...panels.dials import HEIGHT
from ...panels.speech import Announced
from . import dock
from .headline import headline
from .parts import GAP, go_button, share, stage
from .shelf import shelf

_WIDE = 900  # room for all the sliders beside the cards
_TALL = 520  # room for some cards in the lower half of their rail
_TOOL_WIDTH = 48


def playing_screen(exhibit: Exhibit, room: Box) -> Node:
    is_flat = exhibit.kiosk.low_controls or exhibit.kiosk.lesson
    make = _landscape if room.width >= room.height else _flat if is_flat else _upright
    visit = exhibit.visit
    advice = message("Flick a ball.") if visit.hands.is_live else message("Press Go.")
    blank = _Blank(id="blank", on_tap=do(on_visit, Visit.refuse, advice))
    return Layers(
        (_BesideTheTable(make(exhibit, room), blank=blank), *filter(None, [pointer_of(visit)]))
    )


def _landscape(exhibit: Exhibit, room: Box) -> Node:
    visit, is_wide, is_low = exhibit.visit, room.width >= _WIDE, exhibit.kiosk.low_controls
    words = _words(exhibit, 19 if is_wide else 17, 60 if visit.tries else 48, is_stacked=False)
    go = _go(exhibit, is_narrow=not is_wide)
    controls = _controls(dock.picker(visit), *dock.sliders(visit), go)
    if is_low and room.height < _TALL:
        cards = _line(share(shelf(visit, is_rail=False)), _tool_row(exhibit))
        return _stack(words, _table(exhibit), cards, controls)
    cards = _LowerHalf(shelf(visit, is_rail=True)) if is_low else shelf(visit, is_rail=True)
    middle = words, _line(_table(exhibit), _tool_rail(exhibit), grow=1)
    if is_wide:
        return _line(cards, _stack(*middle, controls))
    return _stack(_line(cards, _stack(*middle), grow=1), controls)


def _upright(exhibit: Exhibit, room: Box) -> Node:
    cards, words = shelf(exhibit.visit, is_rail=True), _words(exhibit, 20, 104, is_stacked=True)
    first, last = _two_lines(exhibit, None)
    if not first:  # The cards keep their places under a finger, however many sliders there are.
        cards = column(Sized(cards, grow=1), _controls(), gap=GAP)
    middle = _line(cards, _table(exhibit), _tool_rail(exhibit), grow=1)
    return _stack(words, Sized(middle, height=Span(0, 0), grow=1), first, last)


def _flat(exhibit: Exhibit, room: Box) -> Node:
    """An upright screen, on which the table is not turned: to be low, or to keep left and right."""
    words = _words(exhibit, 30 if room.height > 880 else 20, 150, is_stacked=True)
    table = _table(exhibit)
    if exhibit.kiosk.low_controls:
        words = Sized(words, grow=1)
        table = Sized(table, height=Span.of(room.width / 2))
    cards = shelf(exhibit.visit, is_rail=False)
    first, last = _two_lines(exhibit, _tool_row(exhibit))
    return _stack(words, table, cards, first or _controls(), last)


def _two_lines(exhibit: Exhibit, tools: Node | None) -> tuple[Node | None, Node]:
    """The last slider is beside Go, unless it is the only one and the tools are there too."""
    visit, sliders = exhibit.visit, dock.sliders(exhibit.visit)
    last = sliders.pop() if len(sliders) > bool(tools) else None
    first = _controls(dock.picker(visit), *sliders) if sliders else None
    return first, _controls(last, tools, _go(exhibit, is_narrow=bool(tools)))


def _words(exhibit: Exhibit, size: float, height: float, is_stacked: bool) -> Node:
    """It keeps room for the usual sentences, so that the table holds still."""
    return _AtLeast(headline(exhibit, size, is_stacked), height=height)


def _table(exhibit: Exhibit) -> Node:
    """The answer to a locked control, or to a tap on nothing, lies on the table."""
    layers = [stage(exhibit)]
    if why := exhibit.visit.session.notation.show(exhibit.visit.refusal):
        words = Announced(why, Style(18, bold=True), "center", words=why, id="refusal")
        note = Card(words, padding=(16, 8), color=theme.NOTE_WELL, edge=theme.TEXT)
        layers.append(Aligned(note, (20, 20), at=(0.5, 1)))
    return Layers(tuple(layers), grow=1)


def _tool_row(exhibit: Exhibit) -> Node:
    return Group(_line(*dock.tools(exhibit)), name=exhibit.visit.session.notation.say("Tools"))


def _tool_rail(exhibit: Exhibit) -> Node:
    name = exhibit.visit.session.notation.say("Tools")
    rail = column(Space(), *dock.tools(exhibit), gap=GAP)
    return Group(Sized(rail, width=Span.of(_TOOL_WIDTH)), name=name)


def _go(exhibit: Exhibit, is_narrow: bool) -> Node:
    button = replace(go_button(exhibit.visit), margin=8 if is_narrow else 22)
    return Group(button, name=exhibit.visit.session.notation.say("Run"), leads=True)


def _controls(*parts: Node | None) -> Node:
    if not any(part and part.grow for part in parts):
        parts = (Space(), *parts)
    return Sized(_line(*parts), height=Span.of(HEIGHT))


def _line(*parts: Node | None, grow: float = 0) -> Node:
    return row(*parts, gap=GAP, align="stretch", grow=grow)


def _stack(*parts: Node | None) -> Node:
    return Sized(column(*parts, gap=GAP), width=Span(0, 0), grow=1)


@frozen(kw_only=True)
class _Blank(Widget):
    """It lies under all else, so that a tap on nothing is answered too."""

    is_tab_stop = False
    cursor = "arrow"

    on_tap: Do
    table: Box = Box()

    def is_at(self, box: Box, point: Point) -> bool:
        return not self.table.contains(point)

    def click(self, press: Press) -> None:
        press.run(self.on_tap)


@frozen(kw_only=True)
class _BesideTheTable(Padded):
    blank: _Blank

    def place(self, layout: Layout, box: Box) -> None:
        layout.add(self.blank, layout.window)
        super().place(layout, box)
        table = layout.items[layout.rows["arena"]].box
        layout.replace(replace(self.blank, table=table))


@frozen(kw_only=True)
class _AtLeast(Padded):
    """Long words take more, but only up to a quarter of the screen. The rest of them scrolls."""

    height: float

    def heights(self, layout: Layout, width: float) -> Span:
        least, natural = super().heights(layout, width)
        return Span.of(max(min(natural, layout.window.height / 4), least, self.height))


@frozen()
class _LowerHalf(Padded):
    def place(self, layout: Layout, box: Box) -> None:
        super().place(layout, box.rows(layout.window.height / 2 + 1 - box.top, None)[1])
