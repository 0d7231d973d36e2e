"""The lines of a worked solution, wrapped and scrolled."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...ui import theme
from ...ui.canvas import Canvas, Style
from ...ui.layout import Box
from ...ui.scrollbar import Scrollbar

_WORDS = Style(14, theme.MUTED)
_INDENTS = (0, 8, 34)  # words, a formula, and its further lines
_BEFORE_EQUALS = re.compile(r" (?=[=≈] )")
_BETWEEN_STATEMENTS = re.compile(r"(?<=[,;]) (?=[^\s)]+ = )")
_OPERATOR = re.compile(r" [+−÷] |(?<=[\d)])·|(?<=[,;]) ")
_SHORTEST_PART = 9  # characters


class _Line(NamedTuple):
    text: str
    depth: int


class WorkingText:
    def __init__(self, scrollbar: Scrollbar, formula_size: float) -> None:
        self._scrollbar = scrollbar
        self._formula = Style(formula_size)
        self._pitch = formula_size + 6
        self._lines: list[_Line] = []
        self._box = Box()

    def fill(self, canvas: Canvas, box: Box, working: Sequence[str]) -> None:
        self._box = box
        self._lines = [line for text in working for line in self._wrapped(canvas, canvas.say(text))]
        self._scrollbar.fit(len(self._lines), int(box.height / self._pitch))

    def paint(self, canvas: Canvas, is_stale: bool = False) -> None:
        lines = self._scrollbar.shown(self._lines)
        for line, box in zip(lines, self._box.rows(*[self._pitch] * len(lines)), strict=True):
            style = self._formula if line.depth else _WORDS
            room = box.columns(_INDENTS[line.depth], None)[1]
            canvas.text(
                line.text, room, style._replace(color=theme.DISABLED) if is_stale else style
            )

    def _wrapped(self, canvas: Canvas, text: str) -> list[_Line]:
        """Formulas break between each other, or else before an equals sign, where they can."""
        width = self._box.width
        if not text.startswith((" ", "n = ")):
            return [_Line(part, 0) for part in canvas.wrap(text, _WORDS, width)]
        lines: list[_Line] = []
        statements = _BETWEEN_STATEMENTS.split(text.strip())
        for piece in statements if statements[1:] else _BEFORE_EQUALS.split(text.strip()):
            joined = f"{lines[-1].text} {piece}" if lines else ""
            if lines and self._fits(canvas, joined, lines[-1].depth):
                lines[-1] = lines[-1]._replace(text=joined)
                continue
            if (
                lines and lines[-1].depth == 1 and " " not in lines[-1].text
            ):  # a name must not stand alone
                piece = f"{lines.pop().text} {piece}"
            depth = 2 if (lines and not statements[1:]) or piece.startswith("=") else 1
            fits = self._fits(canvas, piece, depth)
            parts = [piece] if fits else self._broken(canvas, piece)
            lines += (_Line(part, 2 if row else depth) for row, part in enumerate(parts))
        return lines

    def _broken(self, canvas: Canvas, formula: str) -> list[str]:
        """Before an operator, as far outside any brackets as it can, and as late as fits."""
        if self._fits(canvas, formula, 2):
            return [formula]
        breaks = [
            (formula.count("(", 0, at) - formula.count(")", 0, at), operator[0] == "·", -at)
            for operator in _OPERATOR.finditer(formula)
            if (at := operator.start()) > _SHORTEST_PART and self._fits(canvas, formula[:at], 2)
        ]
        if not breaks:
            return canvas.wrap(formula, self._formula, self._box.width - _INDENTS[2])
        at = -min(breaks)[-1]
        return [formula[:at], *self._broken(canvas, formula[at:].lstrip())]

    def _fits(self, canvas: Canvas, text: str, depth: int) -> bool:
        return canvas.text_width(text, self._formula) < self._box.width - _INDENTS[depth] - 1
