"""The help, which covers the lab while it is open."""

from collections.abc import Hashable, Sequence

from collision_lab.engine.phrases import phrase

from ...session.session import Session
from ...ui import theme
from ...ui.canvas import BODY, LABEL, Canvas, Style
from ...ui.controls import Controls
from ...ui.keyboard import Key
from ...ui.layout import Box
from ...ui.switch import Switch
from ...ui.widget import Widget
from ..parts.panel import Cover
from .help_text import PAGES, PRIVACY, Block

_HEADING = Style(18, theme.ACCENT, bold=True)
_PARAGRAPH = Style(18)
_FORMULA = Style(20)  # 16 px in a window of 1024 × 600; subscripts blur below that
_LINE = 28
_HEIGHTS = {"formula": 36, "key": 34}
_PAGE_KEYS = {"←": -1, "Page Up": -1, "→": 1, "Page Down": 1}


class HelpPage(Cover):
    name = "help"
    title = phrase("Help")

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.page = 0
        self.pages = Switch(tuple(PAGES), lambda: self.page, self._turn_to)

    def widgets(self) -> Sequence[Widget]:
        return self.pages, self.close

    def key(self, key: Key, controls: Controls) -> bool:
        if key.name in _PAGE_KEYS:
            self.pages.turn(_PAGE_KEYS[key.name])
        return key.name in _PAGE_KEYS

    def content(self) -> Hashable:
        return self.page

    def arrange(self, canvas: Canvas) -> None:
        super().arrange(canvas)
        self._body, self._footer = self.body.rows(None, 20, gap=10)
        self.pages.box = self.top.columns(None, 128 * len(PAGES), None)[1]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.text(PRIVACY, self._footer, LABEL._replace(size=theme.BODY))
        canvas.text(phrase("Esc closes"), self._footer.columns(None, 120)[1], LABEL, "right")
        title = self.pages.labels[self.page]
        widths = (None, 640 if title == "Formulas" else None)
        for blocks, column in zip(PAGES[title], self._body.columns(*widths, gap=48), strict=True):
            # A longer language, or larger text, is set smaller until it fits.
            shares = [1 - step / 25 for step in range(12)]
            share = next(s for s in shares if s == shares[-1] or _fits(canvas, blocks, column, s))
            top = column.top
            for block in blocks:
                box = column._replace(top=top, height=_height(canvas, block, column.width, share))
                _paint_block(canvas, block, box, share)
                top = box.bottom

    def _turn_to(self, page: int) -> None:
        self.page = page


def _fits(canvas: Canvas, blocks: list[Block], column: Box, share: float) -> bool:
    return sum(_height(canvas, block, column.width, share) for block in blocks) <= column.height + 4


def _height(canvas: Canvas, block: Block, width: float, share: float) -> float:
    if block.kind == "paragraph":
        return share * (
            8 + _LINE * len(canvas.wrap(block.text, _smaller(_PARAGRAPH, share), width))
        )
    if block.kind == "heading":
        return share * (20 + _LINE * len(canvas.wrap(block.text, _smaller(_HEADING, share), width)))
    return share * _HEIGHTS[block.kind]


def _smaller(style: Style, share: float) -> Style:
    return style._replace(size=style.size * share)


def _paint_block(canvas: Canvas, block: Block, box: Box, share: float) -> None:
    words = _smaller(_PARAGRAPH, share)
    match block.kind:
        case "heading":
            _paint_wrapped(
                canvas, block.text, box.rows(19 * share, None)[1], _smaller(_HEADING, share)
            )
        case "formula":
            canvas.text(block.text, box, _smaller(_FORMULA, share))
        case "key":
            cap, meaning = box.columns(128, None, gap=16)
            canvas.fill(cap.inset(0, 3), theme.CONTROL, theme.CORNER)
            canvas.text(block.key, cap.inset(4, 0), BODY, "center")
            canvas.text(block.text, meaning, words)
        case "paragraph":
            _paint_wrapped(canvas, block.text, box.inset(0, 4 * share), words)


def _paint_wrapped(canvas: Canvas, text: str, box: Box, style: Style) -> None:
    lines = canvas.wrap(text, style, box.width)
    for line, row in zip(lines, box.rows(*[None] * len(lines)), strict=True):
        canvas.text(line, row, style)
