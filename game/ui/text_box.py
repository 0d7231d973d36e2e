"""A field for several lines of words. It grows with its text, so none of that is ever hidden."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Hashable

from . import theme
from .buttons import Button
from .canvas import Canvas, Style
from .field import Field
from .frozen import frozen
from .geometry import Box, Point
from .node import Caret, Layout, Span

_PADDING = (7, 6)
_WORD = re.compile(r"[^ \n]+ *| +|\n")


class Lines:
    """A text as it is wrapped in a box. A place in it is a count of characters."""

    def __init__(self, canvas: Canvas, text: str, style: Style, box: Box) -> None:
        self._canvas, self._text, self._style, self._box = canvas, text, style, box
        self.starts = [0]
        for word in _WORD.finditer(text):
            start, end = word.start(), word.start() + len(word[0].rstrip(" "))
            if word[0] == "\n":
                self.starts.append(end)
            elif start < end and self._is_too_wide(end):
                self.starts += [start] if start > self.starts[-1] else []
                while end - self.starts[-1] > 1 and self._is_too_wide(end):
                    self.starts.append(self._break_before(end))

    def row_of(self, place: int) -> int:
        return bisect_right(self.starts, place) - 1

    def ends(self, row: int) -> tuple[int, int]:
        """The first and the last place that a caret can have in a line."""
        is_last = row + 1 == len(self.starts)
        return self.starts[row], len(self._text) if is_last else self.starts[row + 1] - 1

    def words(self, row: int) -> str:
        start, end = self.ends(row)
        return self._text[start : end + 1].rstrip("\n ")

    def stretch(self, row: int, start: int, end: int) -> Box:
        """Where the part of a line between two places is. Spaces may hang beyond its end."""
        first, box, pitch = self.starts[row], self._box, self._style.line_height
        left, right = (min(self._width(first, max(k, first)), box.width) for k in (start, end))
        return Box(box.left + left, box.top + row * pitch, right - left, pitch)

    def caret_box(self, place: int) -> Box:
        return self.stretch(self.row_of(place), place, place)

    def place_at(self, point: Point) -> int:
        row = int((point[1] - self._box.top) // self._style.line_height)
        if not 0 <= row < len(self.starts):
            return 0 if row < 0 else len(self._text)
        start, end = self.ends(row)

        def middle(place: int) -> float:
            return self.stretch(row, place, place + 1).center[0]

        return start + bisect_left(range(start, end), point[0], key=middle)

    def _width(self, start: int, end: int) -> float:
        return self._canvas.text_width(self._text[start:end].replace("\n", " "), self._style)

    def _is_too_wide(self, end: int) -> bool:
        return self._width(self.starts[-1], end) > self._box.width + 0.01

    def _break_before(self, end: int) -> int:
        """Inside a word that is longer than a line."""
        first = self.starts[-1] + 1
        return first + bisect_right(range(first + 1, end), False, key=self._is_too_wide)


@frozen(kw_only=True)
class TextBox(Field):
    """Its `text` must follow what is typed exactly, since that decides its height."""

    is_words: bool = True
    commits_as_typed: bool = True
    width: Span = Span(120, 300)
    least_lines: int = 2

    def heights(self, layout: Layout, width: float) -> Span:
        lines = self.lines(layout.canvas, self.text or self.hint, Box(width=width))
        count = max(len(lines.starts), self.least_lines)
        return Span.of(count * self.style.line_height + 2 * _PADDING[1])

    def lines(self, canvas: Canvas, text: str, box: Box) -> Lines:
        return Lines(canvas, text, self.style, box.inset(*_PADDING))

    def draw_at_rest(self, canvas: Canvas, box: Box) -> None:
        lines = self.lines(canvas, self.text or self.hint, box)
        self._draw_lines(canvas, lines, theme.TEXT if self.text else theme.MUTED)

    def draw_editing(self, canvas: Canvas, box: Box, caret: Caret) -> None:
        lines, (start, end) = self.lines(canvas, caret.text, box), caret.selection
        with canvas.clipped(box):
            for row in range(lines.row_of(start), lines.row_of(end) + 1):
                marked = lines.stretch(row, start, min(end, lines.ends(row)[1] + 1))
                if caret.is_composing:
                    ends = (marked.left, marked.bottom), (marked.right, marked.bottom)
                    canvas.rule(*ends, theme.TEXT)
                else:
                    canvas.fill(marked, theme.SELECTION)
            self._draw_lines(canvas, lines, theme.TEXT)
            if caret.is_lit and (start == end or caret.is_composing):
                mark = lines.caret_box(caret.place)
                canvas.rule((mark.left, mark.top), (mark.left, mark.bottom), theme.TEXT, 1.5)

    def _draw_lines(self, canvas: Canvas, lines: Lines, ink: theme.Color) -> None:
        for row, start in enumerate(lines.starts):
            canvas.text(lines.words(row), lines.caret_box(start), self.style._replace(color=ink))


@frozen(kw_only=True)
class Snippet(Button):
    """A button that types some text into a box, where its caret last was."""

    into: Hashable
    text: str
