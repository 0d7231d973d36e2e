"""The page's events, as the scene takes them. `page/input.js` calls these methods."""

import math
from typing import Literal

from ...scene.scene import Scene
from ...ui import focus
from ...ui.buttons import Pressable
from ...ui.events import MOUSE, Key, Pointer, Wheel, WindowEvent
from ...ui.geometry import Point, along
from ...ui.scroll import ScrollArea
from ...ui.text_editing import TextEditing
from ...ui.widget import Widget
from .keyboard import key_of
from .outline import Outliner

# A field in a page does these itself.
_EDITING_KEYS = {
    *(f"{ctrl}{name}" for ctrl in ("", "Ctrl+") for name in ("←", "→", "↑", "↓", "Home", "End")),
    *(f"{ctrl}{name}" for ctrl in ("", "Ctrl+") for name in ("Backspace", "Delete")),
    *("Ctrl+A", "Ctrl+C", "Ctrl+X"),
} - {"↑", "↓"}
_KEYS_OF_LINES = ("Enter", "↑", "↓", "Page Up", "Page Down")
_NEAR_MISSES = (6, 12)  # layout units, by which a finger may miss what it means
_WAYS = [(math.cos(turn * math.pi / 4), math.sin(turn * math.pi / 4)) for turn in range(8)]


class Input:
    def __init__(self, scene: Scene, outliner: Outliner) -> None:
        self._scene, self._outliner = scene, outliner
        self._missed_by: Point = (0, 0)  # in pixels
        self._undecided: Point | None = None  # where a finger landed that may mean to scroll

    def point(
        self, kind: Literal["down", "move", "up"], x: float, y: float, finger: float, shift: bool
    ) -> bool:
        """`finger` is 0 for a mouse. Returns whether the page must hold still under the finger."""
        scene = self._scene
        if scene.uses_fingers or not finger:
            scene.handle(Pointer(kind, (x, y), finger or MOUSE, shift))
        elif kind == "down":
            self._land((x, y))
        else:
            self._follow(kind, along((x, y), self._missed_by, 1))
        held = scene.controls.held
        return scene.uses_fingers or (held is not None and not held.lets_scroll)

    def cancel(self, finger: float = 0) -> None:
        """The browser has taken the finger over, to scroll or to zoom, or as a palm."""
        if self._scene.uses_fingers:
            self._scene.handle(Pointer("cancel", (0, 0), finger or MOUSE))
            return
        self._undecided = None
        self._scene.controls.cancel()
        self._scene.controls.move(None)

    def key(self, key: str, code: str, ctrl: bool, shift: bool, repeated: bool) -> str:
        """Returns "used", "leaves" for Tab past the last control, or "" to let the browser act."""
        scene, pressed = self._scene, key_of(key, code, ctrl, shift, repeated)
        scene.settle()
        controls = scene.controls
        if pressed is None or (controls.editing and pressed.name in _EDITING_KEYS):
            return ""
        if isinstance(controls.editing, TextEditing) and pressed.name in _KEYS_OF_LINES:
            return ""
        if pressed.name == "Tab" and self._is_at_an_end(shift):
            controls.set_focus(None)
            return "leaves"
        focused = scene.layout().find(controls.focused)
        if pressed.name == "Space" and focused and focused.node.role == "button":
            pressed = Key("Enter", repeated=repeated)  # as a button in any page takes it
        is_used = scene.press_key(pressed)
        return "used" if is_used and not (scene.controls.editing and pressed.text) else ""

    def edit(self, text: str) -> None:
        if editing := self._scene.controls.editing:
            editing.replace(text)

    def put_caret(self, place: int) -> None:
        """A button that types into a text box needs to know where."""
        if isinstance(editing := self._scene.controls.editing, TextEditing):
            editing.editor.move(place, extend=False)

    def focus(self, key: int) -> None:
        """The browser or a screen reader has moved the focus."""
        scene, id = self._scene, self._outliner.ids.get(key)
        scene.settle()
        scene.controls.set_focus(id if focus.is_usable(scene.layout().find(id)) else None)

    def activate(self, key: int) -> None:
        """A screen reader has clicked a widget, which may be scrolled out of sight."""
        scene = self._scene
        if scene.narrated is None:  # the exhibit is attracting, and any key wakes it
            scene.press_key(Key("Enter"))
        elif key:
            self.focus(key)
            item = scene.layout().find(scene.controls.focused)
            node = item and item.node
            if isinstance(node, Pressable) and not (node.role == "option" and node.lit):
                scene.press_key(Key("Enter"))

    def scroll(self, key: int, offset: float) -> None:
        if isinstance(bar := self._outliner.ids.get(key), tuple):
            self._scene.controls.scrolls[bar[0]] = offset

    def takes_wheel(self) -> bool:
        item = self._scene.controls.hovered()
        return bool(item and isinstance(item.node, Widget) and item.node.on_wheel)

    def wheel(self, clicks: float) -> None:
        self._scene.handle(Wheel(clicks))

    def notice(
        self, kind: Literal["pointer left", "focus lost", "full screen", "windowed"]
    ) -> None:
        self._scene.handle(WindowEvent(kind))

    def _is_at_an_end(self, is_going_back: bool) -> bool:
        focused = self._scene.controls.focused
        stops = focus.stops(self._scene.layout(), focused)
        return not stops or stops[0 if is_going_back else -1] == focused

    def _land(self, pixel: Point) -> None:
        """A slider is not pressed yet, since that would change its value and end the run."""
        widget, self._missed_by = self._nearest(self._scene.point_at(pixel))
        self._undecided = along(pixel, self._missed_by, 1)
        if isinstance(widget, Pressable) or (widget and not widget.lets_scroll):
            self._press()

    def _follow(self, kind: Literal["move", "up"], pixel: Point) -> None:
        if start := self._undecided:
            across, down = abs(pixel[0] - start[0]), abs(pixel[1] - start[1])
            if kind == "move" and across <= max(down, _NEAR_MISSES[0] * self._scene.canvas.scale):
                return
            self._press()
        self._scene.handle(Pointer(kind, pixel))
        if kind == "up":
            self._scene.handle(WindowEvent("pointer left"))

    def _press(self) -> None:
        assert self._undecided
        self._scene.handle(Pointer("down", self._undecided))
        self._undecided = None

    def _nearest(self, point: Point) -> tuple[Widget | None, Point]:
        """The widget that a finger means, and the way to it in pixels."""
        scale = self._scene.canvas.scale
        ways = ((dx * miss, dy * miss) for miss in _NEAR_MISSES for dx, dy in _WAYS)
        for way in ((0, 0), *ways):
            item = self._scene.controls.widget_at(along(point, way, 1))
            if item and isinstance(item.node, Widget) and not isinstance(item.node, ScrollArea):
                return item.node, along((0, 0), way, scale)
        return None, (0, 0)
