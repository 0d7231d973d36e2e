"""Hover, press, focus, caret and scroll: all that input leaves behind, kept under widgets' ids."""

import math
from collections.abc import Callable, Hashable

from . import focus
from .buttons import Option, Tile
from .canvas import Canvas
from .editing import Editing
from .events import ARROWS, Key, Typed
from .field import Field
from .geometry import Box, Point
from .line_editor import Clipboard
from .node import Caret, Item, Layout, State
from .scroll import LINE, ScrollArea
from .text_box import Snippet, TextBox
from .text_editing import TextEditing
from .widget import Cursor, Group, Press, Shortcuts, Use, Widget

_DOUBLE_CLICK = 0.4  # s
_NO_TEXT = Caret("", (0, 0), 0, 0, is_lit=False, is_composing=False)


class Controls:
    """`layout` gives the view as it now is, and `run` carries out an action."""

    def __init__(
        self,
        layout: Callable[[], Layout],
        run: Callable[..., None],
        clipboard: Clipboard,
        clock: Callable[[], float],
    ) -> None:
        self.pointer: Point | None = None
        self.focused: Hashable = None
        self.editing: Editing | None = None
        self.draws_typing = True  # or the host does, in a field of its own
        self.scrolls: dict[Hashable, float] = {}
        self._layout, self._run, self._clipboard, self._clock = layout, run, clipboard, clock
        self._held: tuple[Hashable, Widget, Press] | None = None
        self._last_press: tuple[float, Point] = (-math.inf, (0.0, 0.0))
        self._under: tuple[object, Item | None] = None, None
        self._tab_from: Hashable = None
        self._next_stop: Hashable = None
        self._opener: Hashable = None  # of the menu that has the focus
        self._carets: dict[Hashable, int] = {}  # of the text boxes, as each was left
        self._present: set[Hashable] = set()  # what has asked to be revealed or reached

    @property
    def is_pressed(self) -> bool:
        return self._held is not None

    @property
    def shows_caret(self) -> bool:
        return bool(self.draws_typing and self.editing and self.editing.is_lit)

    @property
    def held(self) -> Widget | None:
        return self._held[1] if self._held else None

    def hovered(self) -> Item | None:
        if self._under[0] != (where := (self._layout(), self.pointer)):  # every frame asks
            self._under = where, self.widget_at(self.pointer) if self.pointer else None
        under = self._under[1]
        return None if self._held and under and under.id != self._held[0] else under

    @property
    def tip(self) -> str:
        item = self._layout().find(self.focused) or self.hovered()
        return item.node.tip if item and isinstance(item.node, Widget) else ""

    @property
    def cursor(self) -> Cursor:
        node = self.held or ((item := self.hovered()) and item.node)
        return node.cursor if isinstance(node, Widget) else "arrow"

    def states(self) -> dict[Hashable, State]:
        """Of the widgets that are not at rest."""
        layout, hovered = self._layout(), self.hovered()
        ids = hovered and hovered.id, self._held and self._held[0], self.focused
        states = {
            id: State(id == ids[0], id == ids[1], id == ids[2]) for id in ids if id is not None
        }
        if self.editing and (item := layout.find(self.focused)) and isinstance(item.node, Field):
            caret = _NO_TEXT
            if self.draws_typing:
                caret = self.editing.caret(item.node, item.box, layout.canvas)
            states[item.id] = states[item.id]._replace(caret=caret)
        return states

    def widget_at(self, point: Point) -> Item | None:
        layout = self._layout()
        for item in reversed(layout.items[layout.first_reachable :]):
            node = item.node
            if isinstance(node, Widget):
                if (
                    node.enabled
                    and item.within.clip.contains(point)
                    and node.is_at(item.box, point)
                ):
                    return item
            elif node.is_solid and item.box.within(item.within.clip).contains(point):
                return layout.find(item.within.scrolls[-1]) if item.within.scrolls else None
        return None

    def move(self, point: Point | None) -> None:
        """The point is None once the pointer has left the window."""
        self.pointer = point
        if self._held and point:
            _, widget, press = self._held
            press.move_to(point)
            if self.editing:
                self.editing.drag(press, self._layout().canvas)
                self._show_caret()
            widget.drag(press)

    def press(self, point: Point, shift: bool = False) -> None:
        self.release(None)
        (then, there), now = self._last_press, self._clock()
        clicks = 2 if now - then < _DOUBLE_CLICK and math.dist(point, there) < 5 else 1
        self.pointer, self._next_stop, self._last_press = point, None, (now, point)
        item = self.widget_at(point)
        is_editing = bool(self.editing and item and item.id == self.focused)
        if not is_editing:
            self.set_focus(None)
            item = self.widget_at(point)  # leaving a field can enable or disable what is pressed
        if item and isinstance(item.node, Widget):
            self._run(item.node.on_reach)
            press = Press(item.box, self._run, self.scrolls, point, point, clicks)
            self._held, self._tab_from = (item.id, item.node, press), item.id
            item.node.press(press)
            if is_editing and self.editing:
                self.editing.press(press, self._layout().canvas, shift)
            elif isinstance(item.node, Field):
                self.set_focus(item.id, reveals=not isinstance(item.node, TextBox))
                if isinstance(self.editing, TextEditing):
                    self.editing.press(press, self._layout().canvas, extends=False)

    def release(self, point: Point | None) -> None:
        """The point is None if something else ended the press."""
        if not (held := self._held):
            return
        (id, widget, press), self._held = held, None
        if point and focus.is_usable(self._layout().find(id)):
            press.point, press.seconds = point, self._clock() - self._last_press[0]
            widget.click(press)
            if isinstance(widget, Snippet) and press.box.contains(point):
                self._insert(widget)
        widget.finish(press)

    def cancel(self) -> None:
        if self._held:
            self._held[1].cancel(self._held[2])
            self.release(None)

    def wheel(self, clicks: float) -> None:
        """The innermost area under the pointer that can still move that way is scrolled."""
        layout, point = self._layout(), self.pointer
        if self._held or not point:
            return
        for item in reversed(layout.items[layout.first_reachable :]):
            node = item.node
            if not item.box.within(item.within.clip).contains(point):
                continue
            if isinstance(node, Widget) and node.on_wheel:
                self._run(node.on_wheel, round(clicks))
                return
            if isinstance(node, ScrollArea):
                offset = min(max(node.offset + clicks * LINE, 0), node.whole - node.room)
                if offset != node.offset:
                    self.scrolls[node.area] = offset
                    return
            elif node.is_solid and not item.within.scrolls:
                return

    def key(self, key: Key) -> bool:
        """Returns whether the key was used."""
        if key.name == "Tab":
            self._tab(-1 if key.shift else 1)
            return True
        return self._focused_key(key) or self._unclaimed_key(key)

    def type(self, typed: Typed) -> None:
        if self.editing:
            self.editing.type(typed)
            self._show_caret()

    def set_focus(self, id: Hashable, reveals: bool = True) -> None:
        if id == self.focused:
            return
        old, editing = self._layout().find(self.focused), self.editing
        if isinstance(editing, TextEditing):
            self._carets[self.focused] = editing.editor.caret
        self.focused, self.editing, self._opener = None, None, None
        if editing:
            editing.apply()
        elif old and isinstance(old.node, Widget):
            old.node.finish(self._use(old))
        if (item := self._layout().find(id)) and isinstance(item.node, Widget):
            self._tab_from = self.focused = id
            self._next_stop = None
            self._opener = item.node.opened_by if isinstance(item.node, Tile) else None
            self._run(item.node.on_reach)
            if isinstance(item.node, Field):
                self.editing = self._editing_of(item.node, id, item.box)
            if reveals:
                focus.reveal(self._layout(), id)

    def follow(self) -> None:
        """Keep up with a new view, in which widgets may have come, gone or been disabled."""
        item = self._layout().find(self.focused)
        if not (item and focus.is_usable(item)):
            self.set_focus(self._opener)
        elif self.editing and not item.box.overlaps(item.within.clip):
            self.set_focus(None)  # it was scrolled out of sight
        elif self.editing and isinstance(item.node, Field):
            self.editing.follow(item.node)
        layout = self._layout()
        before, self._present = self._present, set()
        for node, _, id, _ in layout.items[layout.first_reachable :]:
            if isinstance(node, ScrollArea) and node.reveals:
                self._present.add(node.reveals)
                if node.reveals not in before:
                    focus.reveal(layout, node.reveals, only_in=id)
            elif isinstance(node, Tile) and node.opened_by and node.lit:
                self._present.add(id)
                if id not in before:
                    self.set_focus(id)
            elif isinstance(node, Group | Field) and (
                node.leads if isinstance(node, Group) else node.takes_focus
            ):
                self._present.add(id)
                if id not in before and isinstance(node, Field):
                    self.set_focus(id)
                elif id not in before:
                    self._next_stop = id

    def forget(self) -> None:
        self.release(None)
        self.set_focus(None)
        self.move(None)

    def _editing_of(self, field: Field, id: Hashable, box: Box) -> Editing:
        def where() -> tuple[Box, Canvas]:
            item = self._layout().find(id)
            return item.box if item else box, self._layout().canvas

        parts = self._latest(field, id), self._run, self._clipboard, self._clock
        return TextEditing(*parts, where) if isinstance(field, TextBox) else Editing(*parts)

    def _show_caret(self) -> None:
        if self.draws_typing and isinstance(self.editing, TextEditing):
            focus.reveal(self._layout(), self.focused, part=self.editing.caret_box.inset(0, -4))

    def _insert(self, snippet: Snippet) -> None:
        self.set_focus(snippet.into)
        if isinstance(self.editing, TextEditing):
            self.editing.insert_at(self._carets.get(snippet.into), snippet.text)
            self._show_caret()

    def _latest(self, field: Field, id: Hashable) -> Callable[[], Field]:
        """What was typed in a field that has gone is still applied, by its last action."""

        def latest() -> Field:
            nonlocal field
            item = self._layout().find(id)
            field = item.node if item and isinstance(item.node, Field) else field
            return field

        return latest

    def _use(self, item: Item) -> Use:
        return Use(item.box, self._run, self.scrolls)

    def _focused_key(self, key: Key) -> bool:
        layout, editing = self._layout(), self.editing
        if editing:
            is_used = editing.key(key)
            if editing.has_let_go and self.editing is editing:
                self.set_focus(None)
            self._show_caret()
            return is_used
        item = layout.find(self.focused)
        if not (item and isinstance(item.node, Widget)):
            return False
        if isinstance(item.node, Option) and item.node.lit and key.name == "Enter":
            key = key if key.repeated else Key("→")
        if isinstance(item.node, Snippet) and key.name == "Enter" and not key.repeated:
            self._insert(item.node)
        if item.node.key(key, self._use(item)):
            return True
        is_arrow = key.name in ARROWS and not key.shift
        if not (is_arrow and (other := focus.neighbor(layout, item, ARROWS[key.name]))):
            return False
        self.set_focus(other.id)
        if isinstance(other.node, Option):
            self._run(other.node.action)
        return True

    def _unclaimed_key(self, key: Key) -> bool:
        layout = self._layout()
        for item in reversed(layout.items[layout.first_reachable :]):
            node = item.node
            if isinstance(node, Shortcuts) and (action := node.action_for(key)):
                if not key.repeated:
                    self._run(action)
                return True
            if isinstance(node, ScrollArea) and key.name in node.keys:
                return node.key(key, self._use(item))
            is_entry = key.name == "Enter" or key.is_numeral
            if isinstance(node, Field) and node.catches_digits and node.enabled and is_entry:
                self.set_focus(item.id)
                return True
        return False

    def _tab(self, step: int) -> None:
        self.release(None)
        self.set_focus(None)
        layout, wanted, self._next_stop = self._layout(), self._next_stop, None
        stop = focus.next_stop(layout, wanted if layout.find(wanted) else self._tab_from, step)
        self.set_focus(stop and stop.id)
