"""Bars that show how momentum and energy are shared among the balls."""

from typing import NamedTuple

from ...readings.frames import Notation
from ...text.messages import Words
from ...ui import theme
from ...ui.canvas import Canvas, Style
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.node import Layout, Node, Span, State
from ...ui.theme import Color


class Part(NamedTuple):
    share: float  # of the bar; of half of it, and with a sign, if it has a middle
    color: Color
    mark: str = ""
    ink: Color = theme.ON_BALL


@frozen()
class Bar(Node):
    """With a middle, parts are laid to its left or right by their sign."""

    role = "picture"
    bleed = 3

    name: str
    parts: tuple[Part, ...]
    has_middle: bool = False
    height: float = 13
    words: str = ""

    def describe(self) -> tuple[str, object]:
        return self.name, tuple(part.share for part in self.parts)

    def spoken(self) -> str:
        return self.words

    def widths(self, layout: Layout) -> Span:
        return Span(60, 100)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(self.height)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        canvas.fill(box, theme.WELL, 3)
        start, length = (box.center[0], box.width / 2) if self.has_middle else (box.left, box.width)
        ends = [start, start]
        for share, color, mark, ink in self.parts:
            side, width = share > 0, abs(share) * length
            piece = box._replace(left=ends[side] - (0 if side else width), width=max(width - 1, 1))
            ends[side] += share * length
            if share:
                canvas.fill(piece, color, 2)
            style = Style(0.85 * self.height, ink, bold=True)
            if piece.width > canvas.text_width(mark, style) + 6:
                canvas.text(mark, piece, style, "center")
        if self.has_middle:
            canvas.rule((start, box.top - 2), (start, box.bottom + 2), theme.TEXT, 1.5)


@frozen(kw_only=True)
class SharesBar(Bar):
    """A screen reader is told each part's share of all that is drawn."""

    holders: tuple[Words, ...]  # of the parts
    notation: Notation

    def spoken(self) -> str:
        show, say = self.notation.show, self.notation.say
        whole = sum(abs(part.share) for part in self.parts)
        shares = (
            f"{show(holder)} " + say("{share}%", share=round(100 * part.share / whole))
            for holder, part in zip(self.holders, self.parts, strict=True)
            if part.share
        )
        return "; ".join(shares).replace("-", "−") or self.notation.number(0)
