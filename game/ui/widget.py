"""A node that takes input. It holds no state: `Controls` keeps that, under the widget's id."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from . import theme
from .boxes import Padded
from .canvas import Canvas
from .events import Key
from .frozen import frozen
from .geometry import Box, Point
from .node import Do, Layout, Node, State

Cursor = Literal["arrow", "hand", "text", "move", "sideways"]

_DRAG_BEGINS = 4  # layout units, so that a click changes nothing


@dataclass
class Use:
    """One use of a widget: where it is, and what it can set off."""

    box: Box
    run: Callable[..., None]  # a `Do` or None, and any further arguments
    scrolls: dict[Hashable, float]


@dataclass
class Press(Use):
    """It lasts from the press to the release, and goes to the widget as that was at the press."""

    start: Point = (0, 0)
    point: Point = (0, 0)
    clicks: int = 1
    seconds: float = 0  # since it began
    has_moved: bool = False
    _last: object = field(default=None, repr=False)

    @property
    def shift(self) -> Point:
        return self.point[0] - self.start[0], self.point[1] - self.start[1]

    def move_to(self, point: Point) -> None:
        self.point = point
        self.has_moved = self.has_moved or math.dist(point, self.start) > _DRAG_BEGINS

    def run_if_new(self, action: Do | None, value: object) -> None:
        if value != self._last:
            self._last = value
            self.run(action, value)


@frozen(kw_only=True)
class Widget(Node):
    bleed = 5  # for the focus ring
    cursor: ClassVar[Cursor] = "hand"
    uses_arrows: ClassVar[bool] = True  # if not, they lead to the other widgets of its group
    is_tab_stop: ClassVar[bool] = True
    lets_scroll: ClassVar[bool] = False  # when a finger moves up or down from it

    name: str = ""
    enabled: bool = True
    tip: str = ""  # what it does, for the status bar
    on_reach: Do | None = None  # by a press or by Tab
    on_wheel: Do | None = None

    def describe(self) -> tuple[str, object]:
        return self.name, None

    def limits(self) -> tuple[float, float]:
        """Of a slider's value."""
        return 0, 1

    def is_at(self, box: Box, point: Point) -> bool:
        return box.contains(point)

    def press(self, press: Press) -> None:
        pass

    def drag(self, press: Press) -> None:
        pass

    def click(self, press: Press) -> None:
        """The press was released, rather than broken off. `finish` follows."""

    def cancel(self, use: Use) -> None:
        """Take back whatever the press did. `finish` follows."""

    def finish(self, use: Use) -> None:
        """A press has ended, or the focus has left."""

    def key(self, key: Key, use: Use) -> bool:
        """Returns whether it used a key that was pressed while it had the focus."""
        return False


def draw_focus(canvas: Canvas, box: Box, state: State, corner: float = theme.CORNER) -> None:
    if state.focused:
        canvas.outline(box.inset(-3, -3), theme.FOCUS, corner + 3, width=2)


@frozen(kw_only=True)
class Group(Padded):
    """Its buttons are one stop for Tab, and the arrow keys move among them."""

    role = "group"
    is_kept = True

    name: str
    leads: bool = False  # when it appears, the next Tab goes to it

    def describe(self) -> tuple[str, object]:
        return self.name, None

    def place(self, layout: Layout, box: Box) -> None:
        def place() -> None:
            with layout.inside(group=self.name):
                bare = Group(Node(), name=self.name, leads=self.leads, id=self.id)
                layout.hold(bare, box, self.child, box.inset(*self.padding))

        layout.place_once(self, box, place)


@frozen(kw_only=True)
class Shortcuts(Padded):
    """Keys that work while it is on the screen, unless the focused widget uses them."""

    keys: tuple[tuple[str, Do], ...]

    def action_for(self, key: Key) -> Do | None:
        """Shift makes no difference, unless one of its keys asks for it."""
        actions, shifted = dict(self.keys), key.name.replace("+", "+Shift+")
        return (actions.get(shifted) if key.shift else None) or actions.get(key.name)

    def place(self, layout: Layout, box: Box) -> None:
        layout.add(Shortcuts(Node(), keys=self.keys), Box())
        super().place(layout, box)
