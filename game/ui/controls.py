"""Hover, press and focus: routing the pointer and the keyboard to one widget at a time."""

from collections.abc import Callable, Sequence

from .keyboard import Key
from .layout import Point
from .widget import Press, Widget


class Controls:
    """`widgets` gives those on screen, in Tab order. Where two overlap, the earlier is on top."""

    def __init__(self, widgets: Callable[[], Sequence[Widget]]) -> None:
        self.hovered: Widget | None = None
        self.pressed: Widget | None = None
        self.focused: Widget | None = None
        self.widgets = widgets
        self.pointer: Point | None = None
        self._tab_from: Widget | None = None
        self._next_stop: Widget | None = None

    @property
    def tip(self) -> str:
        widget = self.focused or self.hovered
        return widget.tip if widget else ""

    def tab_next_to(self, widget: Widget) -> None:
        """Something has opened, and Tab should lead into it."""
        self._next_stop = widget

    def move(self, point: Point | None) -> None:
        """The pointer is at `point`, or at None once it has left the window."""
        self.pointer = point
        if self.pressed and point:
            self.pressed.drag(point)

    def press(self, press: Press) -> None:
        self.release(None)
        self.pointer, self._next_stop = press.point, None
        target = self.widget_at(press.point)
        if target is not self.focused or not (target and target.takes_text):
            self.set_focus(None)
            # Leaving a field commits it, which can enable or disable the widget pressed.
            target = self.widget_at(press.point)
        if target:
            self._tab_from = self.pressed = target
            target.pressed = True
            target.on_reach()
            target.press(press)
            if target.takes_text:
                self.set_focus(target)

    def release(self, point: Point | None) -> None:
        if widget := self.pressed:
            self.pressed, widget.pressed = None, False
            widget.release(point)

    def cancel(self) -> None:
        if self.pressed:
            self.pressed.cancel()
            self.release(None)

    def key(self, key: Key) -> bool:
        """Whether the key was used."""
        if key.name == "Tab":
            self._tab(-1 if key.shift else 1)
            return True
        if self.focused is None:
            return False
        used = self.focused.key(key)
        if self.focused and self.focused.takes_text and not self.focused.focused:
            self.focused = None  # the field let go
        return used

    def set_focus(self, widget: Widget | None) -> None:
        if widget is self.focused:
            return
        if old := self.focused:
            self.focused, old.focused = None, False
            old.blur()
        if widget:
            self._tab_from = self.focused = widget
            widget.focused = True
            widget.on_reach()
            widget.focus()

    def refresh(self) -> None:
        """Follow widgets that have moved, gone or been disabled since the last input."""
        held = self.focused
        if held and not (held in self.widgets() and held.in_sight and held.enabled()):
            self.set_focus(None)
        under = self.widget_at(self.pointer) if self.pointer else None
        if self.pressed and under is not self.pressed:
            under = None
        if self.hovered:
            self.hovered.hovered = False
        self.hovered = under
        if under:
            under.hovered = True

    def widget_at(self, point: Point) -> Widget | None:
        return next((w for w in self.widgets() if w.is_at(point) and w.enabled()), None)

    def _tab(self, step: int) -> None:
        self.release(None)
        self.set_focus(None)
        widgets = list(self.widgets())[::step]
        start = widgets.index(self._tab_from) + 1 if self._tab_from in widgets else 0
        if self._next_stop in widgets:
            start = widgets.index(self._next_stop)
        self._next_stop = None
        self.set_focus(
            next((w for w in widgets[start:] + widgets[:start] if w.is_tab_stop()), None)
        )
