"""A message in its box: an error, a note or a hint."""

from ...session.notices import Notice
from ...ui import theme
from ...ui.canvas import Canvas, Style
from ...ui.layout import Box
from ...ui.theme import Color

_WELLS = {"error": theme.ERROR_WELL, "note": theme.NOTE_WELL}


def paint_message(
    canvas: Canvas, box: Box, message: Notice, hint_color: Color, spare: float = 0
) -> None:
    """`spare` is a width at the right to leave empty."""
    kind, text, _ = message
    canvas.fill(box, _WELLS.get(kind, hint_color), theme.PANEL_CORNER)
    words = box.inset(14, 0).columns(None, spare)[0]
    if kind != "hint":
        sign, words = words.columns(18, None, gap=10)
        canvas.disc(sign.center, 9, theme.ERROR if kind == "error" else theme.ACCENT)
        mark = Style(theme.SMALL, theme.INK, bold=True)
        canvas.text("!" if kind == "error" else "i", sign, mark, "center")
    style = Style(13.5, theme.MUTED if kind == "hint" else theme.TEXT)
    # A long path gives way, from its start, so that the cause after it can be read.
    text = " ".join(
        canvas.abridged(word, style, words.width / 2, True) if len(word) > 40 else word
        for word in canvas.say(text).split(" ")
    )
    canvas.middle_paragraph(text, words.inset(0, 2), style)
