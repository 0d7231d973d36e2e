"""The page's events, as the scene takes them. `page/input.js` calls these methods."""

import math
from pathlib import Path
from typing import Literal

from ...scene.scene import Scene
from ...ui import focus
from ...ui.buttons import Pressable
from ...ui.events import MOUSE, Dropped, Key, Pointer, Wheel, WindowEvent
from ...ui.geometry import Point
from ...ui.scroll import ScrollArea
from ...ui.widget import Widget
from .keyboard import key_of
from .outline import Outliner

# A field in a page does these itself.
_EDITING_KEYS = {
    *(f"{ctrl}{name}" for ctrl in ("", "Ctrl+") for name in ("←", "→", "↑", "↓", "Home", "End")),
    *(f"{ctrl}{name}" for ctrl in ("", "Ctrl+") for name in ("Backspace", "Delete")),
    *("Ctrl+A", "Ctrl+C", "Ctrl+X"),
} - {"↑", "↓"}
_NEAR_MISSES = (6, 12)  # layout units, by which a finger may miss what it means
_WAYS = [(math.cos(turn * math.pi / 4), math.sin(turn * math.pi / 4)) for turn in range(8)]


class Input:
    def __init__(self, scene: Scene, outliner: Outliner) -> None:
        self._scene, self._outliner = scene, outliner
        self._missed_by: Point = (0, 0)  # in pixels

    def point(
        self, kind: Literal["down", "move", "up"], x: float, y: float, finger: int, shift: bool
    ) -> bool:
        """`finger` is 0 for a mouse. Returns whether the page must hold still under the finger."""
        scene = self._scene
        if scene.uses_fingers:
            scene.handle(Pointer(kind, (x, y), finger or MOUSE))
            return True
        if kind == "down":
            self._missed_by = self._miss_at(scene.point_at((x, y))) if finger else (0, 0)
        dx, dy = self._missed_by
        scene.handle(Pointer(kind, (x + dx, y + dy), shift=shift))
        if kind == "up" and finger:
            self._missed_by = (0, 0)
            scene.handle(WindowEvent("pointer left"))
        held = scene.controls.held
        return held is not None and not held.lets_scroll

    def cancel(self) -> None:
        """The browser has taken the finger over, to scroll or to zoom."""
        self._missed_by = (0, 0)
        self._scene.controls.cancel()
        self._scene.controls.move(None)

    def key(self, key: str, code: str, ctrl: bool, shift: bool, repeated: bool) -> str:
        """Returns "used", "leaves" for Tab past the last control, or "" to let the browser act."""
        scene, pressed = self._scene, key_of(key, code, ctrl, shift, repeated)
        scene.settle()
        controls = scene.controls
        if pressed is None or (controls.editing and pressed.name in _EDITING_KEYS):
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

    def drop(self, path: str) -> None:
        self._scene.handle(Dropped(Path(path)))

    def notice(
        self, kind: Literal["pointer left", "focus lost", "full screen", "windowed"]
    ) -> None:
        self._scene.handle(WindowEvent(kind))

    def _is_at_an_end(self, is_going_back: bool) -> bool:
        focused = self._scene.controls.focused
        stops = focus.stops(self._scene.layout(), focused)
        return not stops or stops[0 if is_going_back else -1] == focused

    def _miss_at(self, point: Point) -> Point:
        """The way from a finger to the nearest widget, if it has landed on none."""
        scale = self._scene.canvas.scale
        ways = ((dx * miss, dy * miss) for miss in _NEAR_MISSES for dx, dy in _WAYS)
        for dx, dy in ((0, 0), *ways):
            item = self._scene.controls.widget_at((point[0] + dx, point[1] + dy))
            if item and not isinstance(item.node, ScrollArea):
                return dx * scale, dy * scale
        return 0, 0
