"""The line under the set-up: an error, a note on a surprise, or what to watch for."""

from collections.abc import Hashable

from ..widgets import theme
from ..widgets.canvas import Canvas, Style
from .panel import TABLE_HOLD, Panel

_LINE = 17
_WELLS = {"error": theme.ERROR_WELL, "note": theme.NOTE_WELL, "hint": theme.PANEL}


class MessageStrip(Panel):
    holds_for = TABLE_HOLD

    def content(self) -> Hashable:
        return self.lab.message

    def paint(self, canvas: Canvas) -> None:
        kind, text = self.lab.message
        self.paint_card(canvas, _WELLS[kind])
        words = self.box.inset(14, 0)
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
