"""The lines of a worked solution. One that begins with a space is a formula."""

import re
from typing import NamedTuple

from ...readings.frames import Notation
from ...readings.narration import formula_words
from ...ui import theme
from ...ui.boxes import Column
from ...ui.canvas import QUIET, Canvas, Style
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.node import Layout, Node, Span, State
from ...ui.text import Text, wrap

_SIZE = 16  # a smaller subscript would blur
_INDENTS = (0, 8, 34)  # a formula's first line is at the second, and its further ones at the third
_BEFORE_EQUALS = re.compile(r" (?=[=≈] )")
# After a colon, a velocity is stated again by its speed and direction.
_BETWEEN_STATEMENTS = re.compile(r"(?<=[,;]) (?=[^\s)]+ = )|(?<=:) (?=\d\S* \S+, )")
_OPERATOR = re.compile(r" [+−÷] |(?<=[\d)])·|(?<=[,;]) ")
_SHORTEST_PART = 9  # characters


class _Line(NamedTuple):
    text: str
    depth: int


def working(lines: tuple[str, ...], notation: Notation, result_lines: int = 0) -> Column:
    """The lines are already translated. The first `result_lines` stand out."""
    nodes: list[Node] = []
    for row, line in enumerate(lines):
        is_result = row < result_lines
        if line.startswith(" "):
            style = Style(_SIZE, theme.TEXT, bold=is_result)
            nodes.append(Formula(line.strip(), style, notation))
        else:
            nodes.append(Text(line, QUIET))
    return Column(tuple(nodes), gap=2)


@frozen()
class Formula(Node):
    role = "text"
    bleed = 2

    text: str
    style: Style
    notation: Notation

    def describe(self) -> tuple[str, object]:
        return self.text, None

    def spoken(self) -> str:
        return formula_words(self.text, self.notation)

    def widths(self, layout: Layout) -> Span:
        return Span(
            200, max(layout.canvas.text_width(self.text, self.style) + _INDENTS[1] + 2, 200)
        )

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(len(self._wrapped(layout.canvas, width)) * self._pitch)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        lines = self._wrapped(canvas, box.width)
        for line, room in zip(lines, box.rows(*[self._pitch] * len(lines)), strict=True):
            canvas.text(line.text, room.columns(_INDENTS[line.depth], None)[1], self.style)

    @property
    def _pitch(self) -> float:
        return self.style.line_height + 1

    def _wrapped(self, canvas: Canvas, width: float) -> list[_Line]:
        """Formulas break between each other, or else before an equals sign, where they can."""
        text = self.text
        lines: list[_Line] = []
        statements = _BETWEEN_STATEMENTS.split(text)
        for piece in statements if statements[1:] else _BEFORE_EQUALS.split(text):
            joined = f"{lines[-1].text} {piece}" if lines else ""
            if lines and self._fits(canvas, width, joined, lines[-1].depth):
                lines[-1] = lines[-1]._replace(text=joined)
                continue
            if (
                lines and lines[-1].depth == 1 and " " not in lines[-1].text
            ):  # a name must not stand alone
                piece = f"{lines.pop().text} {piece}"
            depth = 2 if (lines and not statements[1:]) or piece.startswith("=") else 1
            fits = self._fits(canvas, width, piece, depth)
            parts = [piece] if fits else self._broken(canvas, width, piece)
            lines += (_Line(part, 2 if row else depth) for row, part in enumerate(parts))
        return lines

    def _broken(self, canvas: Canvas, width: float, formula: str) -> list[str]:
        """Before an operator, as far outside any brackets as it can, and as late as fits."""
        if self._fits(canvas, width, formula, 2):
            return [formula]
        breaks = [
            (formula.count("(", 0, at) - formula.count(")", 0, at), operator[0] == "·", -at)
            for operator in _OPERATOR.finditer(formula)
            if (at := operator.start()) > _SHORTEST_PART
            and self._fits(canvas, width, formula[:at], 2)
        ]
        if not breaks:
            return wrap(canvas, formula, self.style, width - _INDENTS[2])
        at = -min(breaks)[-1]
        return [formula[:at], *self._broken(canvas, width, formula[at:].lstrip())]

    def _fits(self, canvas: Canvas, width: float, text: str, depth: int) -> bool:
        return canvas.text_width(text, self.style) < width - _INDENTS[depth] - 1
