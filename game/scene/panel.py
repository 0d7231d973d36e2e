"""A part of the window. It is drawn again only when its look changes."""

import math
from collections.abc import Hashable, Sequence

from ..state.lab import Lab
from ..widgets import theme
from ..widgets.canvas import Canvas
from ..widgets.layout import Box
from ..widgets.theme import Color
from ..widgets.widget import Widget

BLEED = 4  # how far beyond its box a panel may draw, for focus rings
# Numbers that change on every frame cannot be read, and would take most of the frame to draw.
TABLE_HOLD = 0.1  # s


class Panel:
    # While the run plays, a picture stays up for at least this many seconds.
    holds_for = 0.0

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.box = Box()
        self._drawn: Hashable = None
        self._drawn_at = -math.inf

    def widgets(self) -> Sequence[Widget]:
        """In Tab order."""
        return ()

    def content(self) -> Hashable:
        """Whatever `paint` shows that can change."""
        return None

    def arrange(self, canvas: Canvas) -> None:
        """Place the widgets, within a new `box`."""

    def paint(self, canvas: Canvas) -> None:
        """Draw all but the widgets, over whatever was there."""
        canvas.fill(self.box.inset(-BLEED, -BLEED), theme.BACKGROUND)

    def paint_card(self, canvas: Canvas, color: Color = theme.PANEL) -> None:
        canvas.fill(self.box, theme.BACKGROUND)
        canvas.fill(self.box, color, theme.PANEL_CORNER)

    def place(self, box: Box, canvas: Canvas) -> None:
        self.box = box
        self._drawn, self._drawn_at = None, -math.inf
        self.arrange(canvas)

    def draw(self, canvas: Canvas, even_if_unchanged: bool) -> bool:
        """Whether anything was drawn."""
        now = self.lab.clock()
        is_held = self.lab.playback.running and now - self._drawn_at < self.holds_for
        if is_held and not even_if_unchanged:
            return False
        widgets = self.widgets()
        look = self.content(), tuple([widget.look() for widget in widgets])
        if look == self._drawn and not even_if_unchanged:
            return False
        self._drawn, self._drawn_at = look, now
        with canvas.clipped(self.box.inset(-BLEED, -BLEED)):
            self.paint(canvas)
            for widget in widgets:
                widget.draw(canvas)
        return True
