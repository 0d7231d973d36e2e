"""An error, a note or a hint."""

from ...readings.frames import Notation
from ...session.actions.files import OFFERS
from ...session.notices import SHOW_HIT, Notice
from ...ui import theme
from ...ui.boxes import Card, Padded, row
from ...ui.buttons import Button
from ...ui.canvas import LABEL, Align, Canvas, Style
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.node import Layout, Node, Span, State, do
from ...ui.widget import Group
from .speech import Announced

_WELLS = {"error": theme.ERROR_WELL, "note": theme.NOTE_WELL}
_LONGEST_WORD = 60  # characters


def notice(shown: Notice, notation: Notation, align: Align = "left", is_news: bool = True) -> Node:
    """A screen reader says an error or a note at once, if it `is_news`."""
    kind, _, offer = shown
    # A long path gives way, from its start, so that the cause after it can be read.
    words = notation.show(shown.text).split(" ")
    text = " ".join(f"…{w[-_LONGEST_WORD:]}" if len(w) > _LONGEST_WORD + 1 else w for w in words)
    if kind == "hint":
        return Padded(Announced(text, LABEL, align, 200, words="", id="notice"), grow=1)
    button = None
    if offer:
        name = notation.show(OFFERS[offer].label)
        is_main = offer != SHOW_HIT  # which comes unasked, at every bounce
        button = Group(
            Button(name, do(OFFERS[offer].run), is_main=is_main, height=24), name=name, leads=True
        )
    style, said = Style(theme.SMALL + 0.5), text if is_news else ""
    message = Announced(
        text, style, least_width=130 if offer else 220, words=said, id="notice", grow=1
    )
    well = _WELLS[kind]
    return Card(row(_Sign(kind), message, button), padding=(10, 1), color=well, edge=well, grow=1)


@frozen()
class _Sign(Node):
    bleed = 1

    kind: str

    def widths(self, layout: Layout) -> Span:
        return Span.of(18)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(18)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        is_error = self.kind == "error"
        canvas.disc(box.center, 9, theme.ERROR if is_error else theme.ACCENT)
        canvas.text("!" if is_error else "i", box, Style(theme.SMALL, theme.INK, True), "center")
