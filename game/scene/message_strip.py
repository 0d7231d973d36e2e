"""The line under the set-up: an error, a note on a surprise, or what to watch for."""

from collections.abc import Hashable

from ..state.lab import Message
from ..widgets import theme
from ..widgets.canvas import Canvas, Style
from ..widgets.layout import Box
from ..widgets.theme import Color
from .panel import TABLE_HOLD, Panel

_LINE = 17
_WELLS = {"error": theme.ERROR_WELL, "note": theme.NOTE_WELL}


class MessageStrip(Panel):
    holds_for = TABLE_HOLD

    def content(self) -> Hashable:
        return self.lab.message

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(self.box, theme.BACKGROUND)
        paint_message(canvas, self.box, self.lab.message, hint_color=theme.PANEL)


def paint_message(canvas: Canvas, strip: Box, message: Message, hint_color: Color) -> None:
    kind, text = message
    canvas.fill(strip, _WELLS.get(kind, hint_color), theme.PANEL_CORNER)
    words = strip.inset(14, 0)
    if kind != "hint":
        sign, words = words.columns(18, None, gap=10)
        canvas.disc(sign.center, 9, theme.ERROR if kind == "error" else theme.ACCENT)
        mark = Style(theme.SMALL, theme.INK, bold=True)
        canvas.text("!" if kind == "error" else "i", sign, mark, "center")
    style = Style(13.5, theme.MUTED if kind == "hint" else theme.TEXT)
    lines = canvas.wrap(text, style, words.width, most_lines=2)
    boxes = words.with_height(_LINE * len(lines)).rows(*[_LINE] * len(lines))
    for line, box in zip(lines, boxes, strict=True):
        canvas.text(line, box, style)
