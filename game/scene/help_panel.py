"""The help, which covers the lab while it is open."""

from collections.abc import Hashable, Sequence

from ..state.lab import Lab
from ..widgets import theme
from ..widgets.canvas import BODY, LABEL, Canvas, Style
from ..widgets.controls import Controls
from ..widgets.keyboard import Key
from ..widgets.layout import Box
from ..widgets.switch import Switch
from ..widgets.widget import Widget
from .help_text import PAGES, PRIVACY, Block
from .panel import Cover

_HEADING = Style(18, theme.ACCENT, bold=True)
_PARAGRAPH = Style(18)
_FORMULA = Style(20)  # 16 px in a window of 1024 × 600; subscripts blur below that
_LINE = 28
_PAGE_KEYS = {"←": -1, "Page Up": -1, "→": 1, "Page Down": 1}


class HelpPanel(Cover):
    title = "Help"

    def __init__(self, lab: Lab) -> None:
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
        self.pages.box = self.top.columns(None, 122 * len(PAGES), None)[1]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.text(PRIVACY, self._footer, LABEL._replace(size=theme.BODY))
        canvas.text("Esc closes", self._footer.columns(None, 120)[1], LABEL, "right")
        title = self.pages.labels[self.page]
        widths = (None, 640 if title == "Formulas" else None)
        for blocks, column in zip(PAGES[title], self._body.columns(*widths, gap=48), strict=True):
            top = column.top
            for block in blocks:
                top = _paint_block(canvas, block, column._replace(top=top))

    def _turn_to(self, page: int) -> None:
        self.page = page


def _paint_block(canvas: Canvas, block: Block, room: Box) -> float:
    """Draw a block at the top of `room`, and return where it ends."""
    match block.kind:
        case "heading":
            box = room.rows(18, 30)[1]
            canvas.text(block.text, box, _HEADING)
        case "formula":
            box = room.rows(36)[0]
            canvas.text(block.text, box, _FORMULA)
        case "key":
            box = room.rows(34)[0]
            cap, meaning = box.columns(116, None, gap=16)
            canvas.fill(cap.with_height(28), theme.CONTROL, theme.CORNER)
            canvas.text(block.key, cap, BODY, "center")
            canvas.text(block.text, meaning, _PARAGRAPH)
        case "paragraph":
            lines = canvas.wrap(block.text, _PARAGRAPH, room.width)
            _, *boxes, box = room.rows(3, *[_LINE] * len(lines), 5)
            for line, line_box in zip(lines, boxes, strict=True):
                canvas.text(line, line_box, _PARAGRAPH)
    return box.bottom
