"""Many fingers and a mouse on the same widgets."""

import math
from collections.abc import Callable, Hashable
from typing import NamedTuple

from . import focus
from .buttons import Pressable
from .controls import Controls
from .events import MOUSE
from .geometry import Point
from .line_editor import Clipboard
from .node import Layout, State

_JITTER = 4  # layout units
_RESTS_AFTER = 0.6  # s
_ECHO_TIME, _ECHO_REACH = 0.4, 24  # within which a tap may arrive again as a click


class _Touch(NamedTuple):
    controls: Controls
    id: Hashable  # of its widget
    began: float
    anchor: Point  # where it last did more than tremble
    has_moved: bool = False


class Touches(Controls):
    """Each finger has a press of its own, so none waits for another. The keyboard has this one."""

    def __init__(
        self,
        layout: Callable[[], Layout],
        run: Callable[..., None],
        clipboard: Clipboard,
        clock: Callable[[], float],
    ) -> None:
        super().__init__(layout, run, clipboard, clock)
        self._touches: dict[Hashable, _Touch] = {}

    @property
    def is_touched(self) -> bool:
        return bool(self._touches)

    def states(self) -> dict[Hashable, State]:
        states = super().states()
        for touch in self._touches.values():
            states |= touch.controls.states()
        return states

    def touch_down(self, who: Hashable, point: Point) -> None:
        """The last finger to land on a slider has it."""
        self.drop_palms()
        self.set_focus(None)
        item = self.widget_at(point)
        for other, touch in [*self._touches.items()]:
            if other == who or (item and item.id == touch.id):
                self.drop(other)
        if item:
            controls = Controls(self._layout, self._run, self._clipboard, self._clock)
            controls.scrolls, self._tab_from, self._next_stop = self.scrolls, item.id, None
            self._touches[who] = _Touch(controls, item.id, self._clock(), point)
            controls.press(point)

    def touch_move(self, who: Hashable, point: Point) -> bool:
        """Returns whether the move is more than a tremble."""
        if not (touch := self._usable(who)):
            return False
        if has_moved := math.dist(point, touch.anchor) > _JITTER:
            self._touches[who] = touch._replace(anchor=point, has_moved=True)
        touch.controls.move(point)
        return has_moved

    def touch_up(self, who: Hashable, point: Point) -> None:
        if touch := self._usable(who):
            del self._touches[who]
            touch.controls.release(point)

    def drop_palms(self) -> None:
        """What was still resting when another finger landed must do nothing when it lifts."""
        for who, touch in [*self._touches.items()]:
            is_sliding = touch.has_moved and not isinstance(touch.controls.held, Pressable)
            if not (is_sliding or 0 <= self._clock() - touch.began < _RESTS_AFTER):
                self.drop(who)

    def drop(self, who: Hashable) -> None:
        if touch := self._touches.pop(who, None):
            touch.controls.release(None)

    def drop_all(self) -> None:
        for who in [*self._touches]:
            self.drop(who)

    def cancel(self) -> None:
        for touch in self._touches.values():
            touch.controls.cancel()
        self._touches.clear()

    def _usable(self, who: Hashable) -> _Touch | None:
        """Another finger may have taken its widget off the screen."""
        touch = self._touches.get(who)
        if touch and not focus.is_usable(self._layout().find(touch.id)):
            self.drop(who)
        return self._touches.get(who)


class Echoes:
    """Some systems report a touch as the mouse too, without saying that they do."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last: dict[Hashable, tuple[float, Point]] = {}

    def is_echo(self, who: Hashable, point: Point) -> bool:
        now = self._clock()
        self._last = {k: last for k, last in self._last.items() if 0 <= now - last[0] < _ECHO_TIME}
        return any(
            (other == MOUSE) != (who == MOUSE) and math.dist(point, there) < _ECHO_REACH
            for other, (_, there) in self._last.items()
        )

    def note(self, who: Hashable, point: Point) -> None:
        self._last[who] = self._clock(), point
