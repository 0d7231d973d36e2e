"""The text box that has the focus: what keys and the pointer do in several lines of text."""

import re
from collections.abc import Callable
from typing import cast

from .canvas import Canvas
from .editing import Editing
from .events import Key, Typed
from .field import Field
from .geometry import Box
from .line_editor import Clipboard, LineEditor
from .node import Caret
from .text_box import Lines, TextBox
from .widget import Press

_ROWS = {"↑": -1, "↓": 1, "Page Up": -8, "Page Down": 8}
_WORDS = re.compile(r"\w+|[^\w\s]+|\n")


class TextEditing(Editing):
    """`where` gives the box's place as it now is, which changes as it grows and scrolls."""

    def __init__(
        self,
        current: Callable[[], Field],
        run: Callable[..., None],
        clipboard: Clipboard,
        clock: Callable[[], float],
        where: Callable[[], tuple[Box, Canvas]],
    ) -> None:
        self._where = where
        self._column: tuple[int, float] | None = None  # the caret's place, and the x it aims for
        super().__init__(current, run, clipboard, clock)

    @property
    def caret_box(self) -> Box:
        return self._lines().caret_box(self.editor.caret)

    def insert_at(self, place: int | None, text: str) -> None:
        """With a space on either side where it would touch a word."""
        editor = self.editor
        editor.move(editor.caret if place is None else place, extend=False)
        before, after = editor.text[: editor.caret][-1:], editor.text[editor.caret :][:1]
        lead = " " if before.strip(" \n([“‘-−") else ""
        self.type(Typed(f"{lead}{text}{' ' if after.isalnum() else ''}"))
        self._has_begun = True

    def press(self, press: Press, canvas: Canvas, extends: bool) -> None:
        self._touch()
        editor, place = self.editor, self._lines().place_at(press.point)
        editor.move(place, extends)
        self._has_anchor = press.clicks == 1
        words = (word.span() for word in _WORDS.finditer(editor.text) if word[0] != "\n")
        if press.clicks > 1 and (word := next((w for w in words if w[0] <= place <= w[1]), None)):
            editor.anchor, editor.caret = word

    def drag(self, press: Press, canvas: Canvas) -> None:
        if self._has_anchor and press.has_moved:
            self.editor.move(self._lines().place_at(press.point), extend=True)

    def key(self, key: Key) -> bool:
        editor = self.editor
        if self._composing:
            return True
        if key.name == "Enter":
            editor.insert("\n")
        elif key.name == "Esc":  # It takes nothing back, since a long text is too much to lose.
            self.has_let_go = True
        elif key.name in ("Ctrl+Backspace", "Ctrl+Delete"):
            if editor.anchor == editor.caret:
                editor.move(self._word_edge(is_ahead=key.name == "Ctrl+Delete"), extend=True)
            editor.insert("")
        elif (place := self._place_for(key.name)) is not None:
            editor.move(place, key.shift)
        else:
            return super().key(key)
        self._touch()
        self._follow_typing()
        return True

    def caret(self, field: Field, box: Box, canvas: Canvas) -> Caret:
        return self._unscrolled_caret()

    def _begin(self) -> None:
        """Nothing is selected, or the first key would replace a whole paragraph."""
        super()._begin()
        self.editor = LineEditor(self._source, self._current().longest, has_lines=True)
        self.editor.move(len(self._source), extend=False)
        self._has_begun = False

    def _lines(self) -> Lines:
        box, canvas = self._where()
        return cast(TextBox, self._current()).lines(canvas, self.editor.text, box)

    def _place_for(self, key: str) -> int | None:
        caret = self.editor.caret
        if key in _ROWS:
            lines = self._lines()
            mark = lines.caret_box(caret)
            x = self._column[1] if self._column and self._column[0] == caret else mark.left
            self._column = lines.place_at((x, mark.center[1] + _ROWS[key] * mark.height)), x
            return self._column[0]
        if key in ("Home", "End"):
            lines = self._lines()
            return lines.ends(lines.row_of(caret))[key == "End"]
        return self._word_edge(key == "Ctrl+→") if key in ("Ctrl+←", "Ctrl+→") else None

    def _word_edge(self, is_ahead: bool) -> int:
        text, caret = self.editor.text, self.editor.caret
        words = [word.span() for word in _WORDS.finditer(text)]
        if is_ahead:
            return next((end for _, end in words if end > caret), len(text))
        return next((start for start, _ in reversed(words) if start < caret), 0)
