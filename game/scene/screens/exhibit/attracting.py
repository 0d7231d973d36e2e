"""What the exhibit shows while nobody is there."""

from ....session.kiosk.actions import on_exhibit
from ....session.kiosk.exhibit import Exhibit
from ....session.kiosk.sizes import TARGET
from ....text.messages import message
from ....ui import theme
from ....ui.boxes import Aligned, Grid, Padded, Sized, Space, column, row
from ....ui.buttons import Pressable
from ....ui.canvas import Canvas, Style
from ....ui.frozen import frozen
from ....ui.geometry import Box, Point
from ....ui.node import Layout, Node, Span, State, do
from ....ui.text import Text, draw_lines, wrap
from ....ui.theme import Color
from ...arena.tabletop.colors import SHADOW
from .logo import Logo
from .parts import GAP, colors_of, stage

_INVITATION = message("Touch the screen to play")
_DRIFT = (26, 14)  # the furthest that it all moves from the middle
_NARROWEST_INVITATION = 190


def attracting_screen(exhibit: Exhibit, room: Box) -> Node:
    """Everything has another place and color in each scene, so that nothing burns in."""
    scene, is_low = exhibit.scenes_shown, exhibit.kiosk.low_controls
    heading, table, invitations = _heading(exhibit), stage(exhibit), _invitations(exhibit)
    orders = [(heading, table, invitations), (table, heading, invitations)]
    if not is_low:
        orders[1:] = [(invitations, table, heading), (table, invitations, heading)]
    parts: tuple[Node, ...] = orders[scene % len(orders)]
    if is_low and room.height > room.width:
        low_table = Sized(table, height=Span.of(room.width / 2 - _DRIFT[0]))
        above = scene * 0.381966 % 1
        parts = Space(above + 0.1), heading, Space(1.1 - above), low_table, invitations
    # Irrational steps never come back to the same place.
    dx, dy = (2 * (scene * step % 1) - 1 for step in (0.618034, 0.414214))
    by = dx * _DRIFT[0], dy * _DRIFT[1]
    return _Drifting(column(*parts, gap=GAP), _DRIFT, by=by, color=colors_of(exhibit)[0])


def _heading(exhibit: Exhibit) -> Node:
    kiosk, show = exhibit.kiosk, exhibit.visit.session.notation.show
    title = Text(show(kiosk.title or exhibit.visit.card.title), Style(22, bold=True), "center")
    at = exhibit.scenes_shown * 0.381966 % 1, 0.5
    return Aligned(
        row(Logo(kiosk.logo, 44, kiosk.logo_background) if kiosk.logo else None, title, gap=14),
        at=at,
    )


def _invitations(exhibit: Exhibit) -> Node:
    """The languages take turns in each place. The first is lit, and a lone one only by turns."""
    words, turn = exhibit.kiosk.invitation or _INVITATION, exhibit.scenes_shown
    codes, face = exhibit.languages, theme.mix(colors_of(exhibit)[0], SHADOW, 0.45)
    buttons = [
        _Invitation(
            exhibit.language(code).show(words),
            do(on_exhibit, Exhibit.wake, code),
            is_bright=code == codes[0] and bool(codes[1:] or turn % 2 == 0),
            id=("invitation", code),
            style=Style(18 if codes[1:] else 28, bold=True),
            face=face._replace(light=(255, 255, 255)),
        )
        for code in codes
    ]
    first = turn % len(buttons)
    return Grid((*buttons[first:], *buttons[:first]), _NARROWEST_INVITATION, GAP)


@frozen(kw_only=True)
class _Invitation(Pressable):
    style: Style
    face: Color
    is_bright: bool

    def heights(self, layout: Layout, width: float) -> Span:
        lines = self._lines(layout.canvas, width)
        return Span.of(max(len(lines) * self.style.line_height + 12, TARGET + 14))

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        face, ink = self.colors(state, lit=True) if self.is_bright else (self.face, theme.TEXT)
        canvas.fill(box, face, 24)
        canvas.outline(box, theme.PANEL_EDGE._replace(dark=self.face.dark), 24, 1.5)
        style = self.style._replace(color=ink)
        draw_lines(canvas, self._lines(canvas, box.width), box, style, "center")

    def _lines(self, canvas: Canvas, width: float) -> list[str]:
        return wrap(canvas, self.name, self.style, width - 20)


@frozen(kw_only=True)
class _Drifting(Padded):
    by: Point
    color: Color  # of the whole screen

    def place(self, layout: Layout, box: Box) -> None:
        layout.add(_Wash(self.color), layout.window)
        super().place(layout, box._replace(left=box.left + self.by[0], top=box.top + self.by[1]))


@frozen()
class _Wash(Node):
    color: Color

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        canvas.fill(box, self.color)
