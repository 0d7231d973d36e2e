"""The line under the set-up: an error, a note on a surprise, or what to watch for."""

from ..state.lab import Message
from ..widgets import theme
from ..widgets.canvas import Canvas, Style
from ..widgets.layout import Box

_LINE = 17


def paint_message(canvas: Canvas, box: Box, message: Message) -> None:
    if message.kind == "hint":
        style, words = Style(13.5, theme.MUTED), box.inset(2, 0)
    else:
        is_error = message.kind == "error"
        canvas.fill(box, theme.ERROR_WELL if is_error else theme.NOTE_WELL, theme.CORNER)
        sign, words = box.inset(10, 0).columns(18, None, gap=9)
        canvas.disc(sign.center, 9, theme.ERROR if is_error else theme.ACCENT)
        canvas.text("!" if is_error else "i", sign, Style(theme.SMALL, theme.INK, True), "center")
        style = Style(13.5)
    first, *rest = canvas.wrap(message.text, style, words.width)
    lines = [first, " ".join(rest)] if rest else [first]
    boxes = words.with_height(_LINE * len(lines)).rows(*[_LINE] * len(lines))
    for line, line_box in zip(lines, boxes, strict=True):
        canvas.text(line, line_box, style)
