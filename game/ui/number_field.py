"""Fields for a number or for words. They take any text, and leave judging it to their owner."""

import math
from bisect import bisect_left
from collections.abc import Callable, Hashable
from typing import NamedTuple

import pygame

from ..text.language import ENGLISH, Language, language_of
from ..text.numbers import to_ascii
from . import theme
from .canvas import BODY, Canvas, Style
from .keyboard import Key
from .layout import Box, Point
from .line_editor import LineEditor
from .typeface import printable
from .widget import Press, Widget, always

_BLINK = 0.55  # s
_BLINKS_FOR = 10  # s, after which the caret stays on and an idle window has nothing to draw
_PADDING = 8
_CHANGE_A_VALUE = ("", "Enter", "↑", "↓", "Backspace", "Delete", "Ctrl+A", "Ctrl+V")
_SHORTCUTS = ("F1", "F5", "F11", "Page Up", "Page Down")


class Typing(NamedTuple):
    """A value that can be typed. `text` is the refused text, if any, or else the value's."""

    text: Callable[[], str]
    short_text: Callable[[int], str]  # to so many digits, for when `text` does not fit
    is_refused: Callable[[], bool]
    commit: Callable[[str], None]
    revert: Callable[[], None]
    nudge: Callable[[str, int], None]
    is_automatic: Callable[[], bool] = lambda: False  # it follows another value until typed in
    commits_as_typed: bool = False
    is_locked: Callable[[], bool] = lambda: False  # so it is disabled, but must still be read
    submit: Callable[[], None] = lambda: None  # on Enter


class NumberField(Widget):
    cursor = pygame.SYSTEM_CURSOR_IBEAM
    takes_text = True
    keeps_focus = True  # after Enter, or a second try at the number would press preset keys
    _least_scroll = -math.inf

    def __init__(
        self,
        typing: Typing,
        enabled: Callable[[], bool],
        clock: Callable[[], float],
        language: Callable[[], Language],
    ) -> None:
        super().__init__(enabled)
        self.editor = LineEditor("")
        self._typing = typing
        self._clock = clock
        self._language = language
        self._source_text = ""
        self._composing = ""
        self._is_entered = False  # and not touched since
        self._touched_at = 0.0
        self._pressed_at: Point | None = None
        self._edge: Callable[[int], float] = float  # where a gap between characters was drawn
        self._scroll = 0.0

    @property
    def text(self) -> str:
        source = self._language().say(self._typing.text())
        if self.focused and source != self._source_text:
            self.focus()  # undo changed the value from under it
        return self.editor.text if self.focused else source

    def focus(self) -> None:
        self._source_text = self._language().say(self._typing.text())
        self.editor = LineEditor(self._source_text)
        self._composing, self._scroll, self._is_entered = "", 0.0, False
        self._touched_at = self._clock()

    def blur(self) -> None:
        if self.editor.edited:
            self._typing.commit(self._typed)
        self._composing = ""

    def press(self, press: Press) -> None:
        self._touched_at = self._clock()
        was_entered, self._pressed_at, self._is_entered = self._is_entered, press.point, False
        if self.focused and (press.clicks > 1 or was_entered):
            self.editor.select_all()
        elif self.focused:
            self.editor.move(self._index_at(press.point), extend=press.shift)
            self._pressed_at = None

    def drag(self, point: Point) -> None:
        if self._pressed_at and abs(point[0] - self._pressed_at[0]) > 4:
            self.editor.move(self._index_at(self._pressed_at), extend=False)
            self._pressed_at = None
        if self._pressed_at is None:
            self.editor.move(self._index_at(point), extend=True)

    def key(self, key: Key) -> bool:
        self._touched_at = self._clock()
        if self._composing:
            return True  # the keys belong to the input method
        if self._gives_way_to(key):
            self.focused = False
            return False
        self._is_entered = False
        match key.name:
            case "Enter":
                self.blur()
                self.focus()
                self._typing.submit()
                self.focused = self._typing.is_refused() or self.keeps_focus
                self._is_entered = not self._typing.is_refused()
            case "Esc":
                self._typing.revert()
                self.focused = False
            case "↑" | "↓":
                steps = (1 if key.name == "↑" else -1) * (10 if key.shift else 1)
                self._typing.nudge(self._typed, steps)
                self.focus()
            case "Ctrl+Z" if self.editor.edited:
                self.focus()
            case _:
                # Any key that might type something is kept from being a shortcut.
                is_shortcut = key.name.startswith("Ctrl+") or key.name in _SHORTCUTS
                is_used = self.editor.key(key)
                self._follow_typing()
                return is_used or not is_shortcut
        return True

    def _gives_way_to(self, key: Key) -> bool:
        """After Enter, a key that cannot change the number is the lab's again."""
        return self._is_entered and not (key.is_numeral or key.name in _CHANGE_A_VALUE)

    def type_text(self, text: str, composing: bool) -> None:
        self._touched_at = self._clock()
        self._composing, self._is_entered = text if composing else "", False
        if not composing:
            self.editor.insert(text)
            self._follow_typing()

    def value(self) -> Hashable:
        editing = self.focused and (self.editor.anchor, self.editor.caret, self._caret_is_on())
        marks = self._typing.is_refused(), self._typing.is_automatic()
        return self.text, marks, self._composing, editing

    def draw(self, canvas: Canvas) -> None:
        refused, enabled = self._typing.is_refused(), self.enabled()
        face = theme.ERROR_WELL if refused else theme.WELL if enabled else theme.PANEL
        canvas.fill(self.box, face, theme.CORNER)
        if refused or self.focused:
            canvas.outline(self.box, theme.ERROR if refused else theme.ACCENT, theme.CORNER, 2)
        else:
            edge = theme.EDGE if self.hovered else theme.CHOSEN if enabled else theme.RULE
            canvas.outline(self.box, edge, theme.CORNER)
        inside = self.box.inset(_PADDING, 0)
        if refused:  # a mark as well as a color
            mark, inside = inside.columns(8, None, gap=2)
            canvas.text("!", mark, Style(color=theme.ERROR, bold=True))
        if self.focused:
            self._draw_editing(canvas, inside)
        else:
            self._draw_at_rest(canvas, inside)

    def _draw_at_rest(self, canvas: Canvas, inside: Box) -> None:
        refused, enabled = self._typing.is_refused(), self.enabled() or self._typing.is_locked()
        text = self._drawable(self.text)
        if not refused and canvas.text_width(text) > 1.15 * inside.width:  # shrinking does for less
            for digits in (4, 3, 2, 1):
                text = self._drawable(canvas.say(self._typing.short_text(digits)))
                if canvas.text_width(text) <= inside.width:
                    break
        ink = theme.MUTED if self._typing.is_automatic() and not refused else theme.TEXT
        canvas.text(text, inside, Style(color=ink if enabled else theme.DISABLED), "right")

    @property
    def _typed(self) -> str:
        return self._language().typed(self.editor.text)

    def _follow_typing(self) -> None:
        if self._typing.commits_as_typed and self.editor.text != self._source_text:
            self._source_text = self.editor.text
            self._typing.commit(self._typed)

    def _draw_editing(self, canvas: Canvas, inside: Box) -> None:
        text, caret, (start, end) = self.text, self.editor.caret, self.editor.selection
        if self._composing:
            text = text[:start] + self._composing + text[end:]
            end = caret = start + len(self._composing)
        text = self._drawable(text)

        def width(count: int) -> float:
            return canvas.text_width(text[:count])

        # Aligned right while it fits, and then scrolled just enough to show the caret.
        self._scroll = min(max(self._scroll, width(caret) - inside.width), width(caret))
        self._scroll = max(min(self._scroll, width(len(text)) - inside.width), self._least_scroll)
        left = inside.left - self._scroll
        self._edge = lambda index: left + width(index)
        edge = self._edge
        line = inside.with_height(19)
        with canvas.clipped(inside.inset(-2, 0)):
            marked = line._replace(left=edge(start), width=edge(end) - edge(start))
            if self._composing:
                canvas.rule((marked.left, line.bottom), (marked.right, line.bottom), theme.TEXT)
            else:
                canvas.fill(marked, theme.SELECTION)
            canvas.text(text, inside._replace(left=left, width=width(len(text)) + 2), BODY)
            if self._caret_is_on() and (start == end or self._composing):
                canvas.rule((edge(caret), line.top), (edge(caret), line.bottom), theme.TEXT, 1.5)

    def _caret_is_on(self) -> bool:
        since = self._clock() - self._touched_at
        return since > _BLINKS_FOR or since // _BLINK % 2 == 0

    def _index_at(self, point: Point) -> int:
        def middle(index: int) -> float:
            return (self._edge(index) + self._edge(index + 1)) / 2

        return bisect_left(range(len(self.editor.text)), point[0], key=middle)

    def _drawable(self, text: str) -> str:
        """The font has no full-width digits, and its true minus is easier to see than a hyphen."""
        return to_ascii(text).replace("-", "−")


class TextField(NumberField):
    keeps_focus = False
    _least_scroll = 0.0  # which aligns it left

    def __init__(self, typing: Typing, clock: Callable[[], float], hint: str = "") -> None:
        """The `hint` is shown while it is empty."""
        super().__init__(typing, always, clock, lambda: language_of(ENGLISH))
        self._hint = hint

    def _draw_at_rest(self, canvas: Canvas, inside: Box) -> None:
        style = Style(color=theme.TEXT if self.text and self.enabled() else theme.MUTED)
        canvas.text(
            canvas.abridged(self._drawable(self.text) or self._hint, style, inside.width),
            inside,
            style,
        )

    def _drawable(self, text: str) -> str:
        return printable(text)

    def _gives_way_to(self, key: Key) -> bool:
        return False


def words(text: Callable[[], str], commit: Callable[[str], None]) -> Typing:
    """For text that is never refused, and has no next value up or down."""
    return Typing(text, lambda _: text(), lambda: False, commit, lambda: None, lambda *_: None)
