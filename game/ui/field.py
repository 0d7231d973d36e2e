"""A field for a number or for words. It takes any text, and leaves judging that to its action."""

from ..text.numbers import to_ascii
from . import theme
from .canvas import BODY, Canvas, Style
from .frozen import frozen
from .geometry import Box
from .line_editor import LONGEST_TEXT
from .node import Caret, Do, Layout, Span, State
from .text import shortened
from .widget import Widget

_PADDING, _MARK = 7, 9


@frozen(kw_only=True)
class Field(Widget):
    role = "field"
    cursor = "text"
    lets_scroll = True

    text: str  # the refused text, if there is any
    commit: Do  # with the text
    revert: Do | None = None  # on Esc
    nudge: Do | None = None  # with the text, and a number of steps
    submit: Do | None = None  # on Enter
    shorter: tuple[str, ...] = ()  # forms with fewer digits, for when the text does not fit
    hint: str = ""  # shown while it is empty
    longest: int = LONGEST_TEXT  # in characters
    is_words: bool = False
    is_refused: bool = False
    is_automatic: bool = False  # it follows another value until it is typed in
    is_locked: bool = False  # so it is disabled, but must still be read
    commits_as_typed: bool = False
    keeps_focus: bool = True  # after Enter, or a second try at a number would press preset keys
    takes_focus: bool = False  # when it appears
    catches_digits: bool = False  # and Enter, while nothing has the focus
    width: Span = Span(58, 72)
    height: float = theme.FIELD_HEIGHT
    style: Style = BODY

    def describe(self) -> tuple[str, object]:
        return self.name, self.text

    def widths(self, layout: Layout) -> Span:
        if not self.shorter:
            return self.width
        needed = layout.canvas.text_width(self.drawable(self.shorter[-1]), self.style) + _PADDING
        return Span(*(max(width, needed + 1) for width in self.width))

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(self.height)

    def inside(self, box: Box) -> Box:
        return box.inset(_PADDING, 0).columns(_MARK if self.is_refused else 0, None)[1]

    def drawable(self, text: str) -> str:
        """The font has no full-width digits, and its true minus is easier to see than a hyphen."""
        return text if self.is_words else to_ascii(text).replace("-", "−")

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        refused, enabled = self.is_refused, self.enabled
        face = theme.ERROR_WELL if refused else theme.WELL if enabled else theme.PANEL
        canvas.fill(box, face, theme.CORNER)
        if refused or state.focused:
            canvas.outline(box, theme.ERROR if refused else theme.ACCENT, theme.CORNER, 2)
        else:
            edge = theme.EDGE if state.hovered else theme.CHOSEN if enabled else theme.RULE
            canvas.outline(box, edge, theme.CORNER)
        if refused:  # a mark as well as a color
            canvas.text("!", box.inset(_PADDING, 0), Style(color=theme.ERROR, bold=True))
        if state.caret:
            self.draw_editing(canvas, box, state.caret)
        else:
            self.draw_at_rest(canvas, box)

    def draw_at_rest(self, canvas: Canvas, box: Box) -> None:
        inside = self.inside(box)
        is_faint = not self.text or (self.is_automatic and not self.is_refused)
        ink = theme.MUTED if is_faint else theme.TEXT
        style = self.style._replace(color=ink if self.enabled or self.is_locked else theme.DISABLED)
        forms = [*map(self.drawable, (self.text or self.hint, *self.shorter))]
        room = inside.inset(-_PADDING / 2, 0).width
        text = next((form for form in forms if canvas.text_width(form, style) <= room), forms[-1])
        text = shortened(canvas, text, style, room)
        is_wide = canvas.text_width(text, style) > inside.width
        canvas.text(
            text, inside, style, "center" if is_wide else "left" if self.is_words else "right"
        )

    def draw_editing(self, canvas: Canvas, box: Box, caret: Caret) -> None:
        inside = self.inside(box)

        def edge(count: int) -> float:
            return inside.left - caret.offset + canvas.text_width(caret.text[:count], self.style)

        line, (start, end) = inside.with_height(self.style.line_height + 1), caret.selection
        with canvas.clipped(inside.inset(-2, 0)):
            marked = line._replace(left=edge(start), width=edge(end) - edge(start))
            if caret.is_composing:
                canvas.rule((marked.left, line.bottom), (marked.right, line.bottom), theme.TEXT)
            else:
                canvas.fill(marked, theme.SELECTION)
            canvas.text(caret.text, inside._replace(left=edge(0)), self.style)
            if caret.is_lit and (start == end or caret.is_composing):
                x = edge(caret.place)
                canvas.rule((x, line.top), (x, line.bottom), theme.TEXT, 1.5)
