"""The key to the arena's marks."""

from collections.abc import Hashable

from ..state.figures import exact
from ..widgets import theme
from ..widgets.canvas import LABEL, Canvas
from . import marks
from .arena_panel import ArenaPanel
from .arena_view import KEY_LENGTH
from .panel import Panel


class Legend(Panel):
    def __init__(self, arena: ArenaPanel) -> None:
        super().__init__(arena.lab)
        self._arena = arena

    def content(self) -> Hashable:
        return self._arena.view.key_speed

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        upper, lower = (row.columns(KEY_LENGTH, None, gap=8) for row in self.box.rows(None, None))
        marks.arrow(canvas, (upper[0].left, upper[0].center[1]), (KEY_LENGTH, 0), theme.TEXT)
        canvas.text(f"velocity, {exact(self._arena.view.key_speed)} m/s", upper[1], LABEL)
        marks.center_of_mass(canvas, (lower[0].right - marks.MARKER_RADIUS, lower[0].center[1]))
        canvas.text("center of mass", lower[1], LABEL)
