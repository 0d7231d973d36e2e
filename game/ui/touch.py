"""Many fingers and a mouse, as the one pointer that the controls expect."""

import math
from collections.abc import Callable, Hashable

from .controls import Controls
from .events import MOUSE
from .geometry import Point

_JITTER = 4  # layout units
_RESTS_AFTER = 0.6  # s without moving
_ECHO_TIME, _ECHO_REACH = 0.4, 24  # within which a tap may arrive again as a click


class Touches:
    """While one finger uses a control, the other fingers are ignored.

    A finger that lands on nothing, or only rests, as a palm does, gives way to the next one.
    """

    def __init__(
        self, controls: Controls, press: Callable[[Point], None], clock: Callable[[], float]
    ) -> None:
        self._controls, self._press, self._clock = controls, press, clock
        self._holder: Hashable = None
        self._moved: tuple[float, Point] = (-math.inf, (0.0, 0.0))
        self._last: dict[bool, tuple[float, Point]] = {}  # by whether it was the mouse

    def is_echo(self, who: Hashable, point: Point) -> bool:
        """Some systems report a touch as the mouse too, without saying that they do."""
        then, there = self._last.get(who != MOUSE, (-math.inf, point))
        return 0 <= self._clock() - then < _ECHO_TIME and math.dist(point, there) < _ECHO_REACH

    def note(self, who: Hashable, point: Point) -> None:
        self._last[who == MOUSE] = self._clock(), point

    def down(self, who: Hashable, point: Point) -> None:
        is_in_use = self._controls.is_pressed and 0 <= self._clock() - self._moved[0] < _RESTS_AFTER
        if who == self._holder or not is_in_use:
            if self._controls.is_pressed and not self._controls.widget_at(point):
                return
            self._holder, self._moved = who, (self._clock(), point)
            self._press(point)

    def move(self, who: Hashable, point: Point) -> bool:
        """Returns whether the move is more than a tremble."""
        if who != self._holder and (who != MOUSE or self._controls.is_pressed):
            return False
        self._controls.move(point)
        if has_moved := math.dist(point, self._moved[1]) > _JITTER:
            self._moved = self._clock(), point
        return has_moved

    def up(self, who: Hashable, point: Point) -> None:
        if who == self._holder:
            self._holder = None
            self._controls.release(point)
            self._controls.move(point if who == MOUSE else None)

    def forget(self) -> None:
        self._holder = None
        self._controls.forget()

    def use(self, controls: Controls) -> None:
        """The latest touches are still remembered, since their echoes may yet arrive."""
        self._controls, self._holder = controls, None
