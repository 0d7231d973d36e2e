"""A row of a menu, which acts on one click."""

from . import icons, theme
from .buttons import Button, Pressable
from .canvas import BODY, Canvas
from .events import Key
from .frozen import frozen
from .geometry import Box
from .node import Do, Layout, Span, State
from .text import draw_lines, text_widths, wrap
from .widget import Use, draw_focus

_PADDING = 10


@frozen(kw_only=True)
class MenuRow(Pressable):
    """With `remove`, it has a × at its end, and the Delete key does the same."""

    remove: Do | None = None
    remove_name: str = ""

    def widths(self, layout: Layout) -> Span:
        return text_widths(layout.canvas, self.name, BODY).plus(2 * _PADDING + self._end)

    def heights(self, layout: Layout, width: float) -> Span:
        lines = wrap(layout.canvas, self.name, BODY, width - 2 * _PADDING - self._end)
        return Span.of(max(len(lines) * BODY.line_height + 8, theme.CONTROL_HEIGHT))

    def place(self, layout: Layout, box: Box) -> None:
        words, end = box.columns(None, self._end)
        layout.add(self, words)
        if self.remove:
            cross = _Cross(
                self.remove_name,
                self.remove,
                icon=icons.cross,
                label="",
                look="flat",
                id=(self.id, "remove"),
            )
            layout.add(cross, end.inset(2, 0).with_height(theme.CONTROL_HEIGHT))

    def key(self, key: Key, use: Use) -> bool:
        if key.name == "Delete" and self.remove:
            if not key.repeated:
                use.run(self.remove)
            return True
        return super().key(key, use)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        face, ink = self.colors(state, lit=False)
        canvas.fill(box, face if state.hovered else theme.WELL, theme.CORNER)
        words = box.inset(_PADDING, 0)
        lines = wrap(canvas, self.name, BODY, words.width)
        draw_lines(canvas, lines, words, BODY._replace(color=ink), "left")
        draw_focus(canvas, box.inset(3, 3), state)

    @property
    def _end(self) -> float:
        return theme.CONTROL_HEIGHT + 4 if self.remove else 0


@frozen(kw_only=True)
class _Cross(Button):
    is_tab_stop = False
