"""The one field that has the focus: its text so far, its caret, and what its keys do."""

import math
from bisect import bisect_left
from collections.abc import Callable

from .canvas import Canvas
from .events import Key, Typed
from .field import Field
from .geometry import Box
from .line_editor import Clipboard, LineEditor
from .node import Caret
from .widget import Press

_BLINK = 0.55  # s
_BLINKS_FOR = 10  # s, after which the caret stays on and an idle window has nothing to draw
_CHANGE_A_VALUE = ("", "Enter", "↑", "↓", "Backspace", "Delete", "Ctrl+A", "Ctrl+V")
_SHORTCUTS = ("F1", "F5", "F11", "Page Up", "Page Down")


class Editing:
    """`current` gives the field as it now is, since each action makes a new one."""

    def __init__(
        self,
        current: Callable[[], Field],
        run: Callable[..., None],
        clipboard: Clipboard,
        clock: Callable[[], float],
    ) -> None:
        self.has_let_go = self._has_begun = False
        self._offset = self._touched_at = 0.0
        self._current, self._run, self._clipboard, self._clock = current, run, clipboard, clock
        self._at_first = current().text
        self._begin()

    @property
    def is_lit(self) -> bool:
        since = self._clock() - self._touched_at
        return since > _BLINKS_FOR or since // _BLINK % 2 == 0

    def take_beginning(self) -> bool:
        """Whether it has set its selection afresh, since this was last asked."""
        has_begun, self._has_begun = self._has_begun, False
        return has_begun

    def follow(self, field: Field) -> None:
        """Undo can change the value from under it."""
        if field.text != self._source:
            self._begin()

    def apply(self) -> None:
        if self.editor.edited:
            self.editor.edited = False
            self._run(self._current().commit, self.editor.text)

    def press(self, press: Press, canvas: Canvas, extends: bool) -> None:
        was_entered = self._touch()
        if press.clicks > 1 or was_entered:
            self.editor.select_all()
        else:
            self.editor.move(self._index_at(press.box, press.point[0], canvas), extends)
            self._has_anchor = True

    def drag(self, press: Press, canvas: Canvas) -> None:
        if press.has_moved and not self._has_anchor:
            self.editor.move(self._index_at(press.box, press.start[0], canvas), extend=False)
            self._has_anchor = True
        if self._has_anchor:
            self.editor.move(self._index_at(press.box, press.point[0], canvas), extend=True)

    def key(self, key: Key) -> bool:
        if self._composing:
            return True  # the keys belong to the input method
        field, was_entered = self._current(), self._touch()
        # After Enter, a key that cannot change the number is the lab's again.
        if was_entered and not (field.is_words or key.is_numeral or key.name in _CHANGE_A_VALUE):
            self.has_let_go = key.name != "Esc"  # or it would do two things at once
            return False
        match key.name:
            case "Enter":
                self.apply()
                self._run(field.submit)
                self._begin()
                self._is_entered = not self._current().is_refused
                self.has_let_go = self._is_entered and not field.keeps_focus
            case "Esc":
                self.editor.edited, self.has_let_go = False, True
                if field.commits_as_typed and not field.revert:
                    self._run(field.commit, self._at_first)
                self._run(field.revert)
            case "↑" | "↓":
                if field.nudge:
                    steps = (1 if key.name == "↑" else -1) * (10 if key.shift else 1)
                    self._run(field.nudge, self.editor.text, steps)
                    self._begin()
            case "Ctrl+Z" | "Ctrl+Y" if field.commits_as_typed:
                self.editor.edited = False  # or leaving it would apply what is being undone
                return False
            case "Ctrl+Z" if self.editor.edited:
                self._begin()
            case _:
                is_used = self.editor.key(key, self._clipboard)
                self._follow_typing()
                # Any key that might type something is kept from being a shortcut.
                return is_used or not (key.name.startswith("Ctrl+") or key.name in _SHORTCUTS)
        return True

    def type(self, typed: Typed) -> None:
        self._touch()
        self._composing = typed.text if typed.is_composing else ""
        if not typed.is_composing:
            self.editor.insert(typed.text)
            self._follow_typing()

    def replace(self, text: str) -> None:
        """By a host that does the editing itself."""
        self._touch()
        self.editor.replace(text)
        self._follow_typing()

    def caret(self, field: Field, box: Box, canvas: Canvas) -> Caret:
        caret = self._unscrolled_caret()
        text, place, room = field.drawable(caret.text), caret.place, field.inside(box).width
        before, whole = (canvas.text_width(part, field.style) for part in (text[:place], text))
        # A number is aligned right while it fits, and is then scrolled to show the caret.
        offset = min(max(self._offset, before - room), before, whole - room)
        self._offset = max(offset, 0 if field.is_words else -math.inf)
        return caret._replace(text=text, offset=self._offset)

    def _unscrolled_caret(self) -> Caret:
        text, place, (start, end) = self.editor.text, self.editor.caret, self.editor.selection
        if self._composing:
            text = text[:start] + self._composing + text[end:]
            end = place = start + len(self._composing)
        return Caret(text, (start, end), place, 0, self.is_lit, bool(self._composing))

    def _begin(self) -> None:
        self._source = self._current().text
        self.editor = LineEditor(self._source, self._current().longest)
        self._composing, self._offset = "", 0.0
        self._is_entered = self._has_anchor = False
        self._has_begun = True
        self._touched_at = self._clock()

    def _touch(self) -> bool:
        """Returns whether Enter was the last thing done to it."""
        was_entered, self._is_entered, self._has_anchor = self._is_entered, False, False
        self._touched_at = self._clock()
        return was_entered

    def _follow_typing(self) -> None:
        field = self._current()
        if field.commits_as_typed and self.editor.text != self._source:
            self._source = self.editor.text
            self._run(field.commit, self._source)

    def _index_at(self, box: Box, x: float, canvas: Canvas) -> int:
        field = self._current()
        caret = self.caret(field, box, canvas)

        def middle(index: int) -> float:
            ends = (canvas.text_width(caret.text[:k], field.style) for k in (index, index + 1))
            return field.inside(box).left - caret.offset + sum(ends) / 2

        return bisect_left(range(len(self.editor.text)), x, key=middle)
