"""Text that wraps. It never shrinks, and only a user's own one-line text is ever shortened."""

import re
from bisect import bisect_right
from typing import Literal

from .canvas import BODY, Align, Canvas, Style
from .frozen import frozen
from .geometry import Box
from .node import Layout, Node, Span, State

_BREAK = re.compile(r"(?<![=≤<·]) (?![=≤<·!?:;])")  # “e = 0” and “Qui ?” stay on one line
_LONGEST_WORD = 16  # in letter heights; a longer one, such as a path, may be broken anywhere
_SLACK = 0.01


@frozen()
class Text(Node):
    role = "text"
    bleed = 2

    text: str
    style: Style = BODY
    align: Align = "left"
    least_width: float = 0  # that it keeps, unless it is shorter; with 0, that of its longest word
    shorten: Literal["", "start", "end"] = ""  # where to cut it, in place of wrapping

    def describe(self) -> tuple[str, object]:
        return self.text, None

    def widths(self, layout: Layout) -> Span:
        return text_widths(layout.canvas, self.text, self.style, self.least_width, self.shorten)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(len(self._lines(layout.canvas, width)) * self.style.line_height)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        draw_lines(canvas, self._lines(canvas, box.width), box, self.style, self.align)

    def _lines(self, canvas: Canvas, width: float) -> list[str]:
        if self.shorten:
            return [shortened(canvas, self.text, self.style, width, self.shorten == "start")]
        return wrap(canvas, self.text, self.style, width)


def text_widths(
    canvas: Canvas, text: str, style: Style, least: float = 0, shorten: str = ""
) -> Span:
    natural = max(canvas.text_width(line, style) for line in text.split("\n"))
    if shorten:
        return Span(min(natural, max(least, 3 * style.size)), natural)
    words = _BREAK.split(text.replace("\n", " "))
    word = max(canvas.text_width(word, style) for word in words) if words[1:] else natural
    return Span(min(natural, max(min(word, _LONGEST_WORD * style.size), least)), natural)


def wrap(canvas: Canvas, text: str, style: Style, width: float) -> list[str]:
    def fits(line: str) -> bool:
        return canvas.text_width(line, style) <= width + _SLACK

    if "\n" in text:
        return [line for part in text.split("\n") for line in wrap(canvas, part, style, width)]
    if fits(text):
        return [text]
    lines: list[str] = []
    for word in _BREAK.split(text):
        if lines and fits(f"{lines[-1]} {word}"):
            lines[-1] += f" {word}"
            continue
        while len(word) > 1 and not fits(word):
            count = max(bisect_right(range(len(word)), False, key=lambda k: not fits(word[:k])), 2)
            count = word.rfind(" ", 1, count) + 1 or count - 1
            lines.append(word[:count].rstrip())
            word = word[count:]
        lines.append(word)
    return lines


def shortened(canvas: Canvas, text: str, style: Style, width: float, at_start: bool = False) -> str:
    def cut(kept: int) -> str:
        return f"…{text[len(text) - kept :]}" if at_start else f"{text[:kept]}…"

    if canvas.text_width(text, style) <= width + _SLACK:
        return text
    fitting = bisect_right(range(len(text)), width, key=lambda k: canvas.text_width(cut(k), style))
    return cut(max(fitting - 1, 0))


def draw_lines(canvas: Canvas, lines: list[str], box: Box, style: Style, align: Align) -> None:
    """Halfway down the box."""
    pitch = style.line_height
    top = box.top + (box.height - pitch * len(lines)) / 2
    for row, line in enumerate(lines):
        canvas.text(line, Box(box.left, top + row * pitch, box.width, pitch), style, align)
