"""The exhibit's window. It heeds fingers, a mouse and a few keys, and nothing else."""

import gc
import math
from collections.abc import Hashable

from ..session.actions import lab
from ..session.kiosk.actions import TAKE_THE_EXHIBIT
from ..session.kiosk.exhibit import Exhibit
from ..session.kiosk.sizes import TARGET, scale_for
from ..session.session import Session
from ..ui.canvas import Canvas
from ..ui.controls import Controls
from ..ui.events import MOUSE, Event, Key, Pointer, WindowEvent
from ..ui.geometry import Box, Point
from ..ui.node import Do, Node
from ..ui.touch import Touches
from .scene import Scene, Wishes
from .screens.exhibit.dialogs import dialog_of
from .screens.exhibit.parts import arena
from .screens.exhibit.screen import exhibit_screen

CORNER_HOLD = 3  # s

_CALM = 0.5  # s that words and numbers stay, so that nothing flashes more than twice a second
_CORNER = Box(0, 0, 1.5 * TARGET, TARGET)
_MARKS = {".": ".", ",": ".", "-": "-"}  # the keypad's keys, by what a keyboard types


class ExhibitScene(Scene):
    uses_fingers = True
    top_rate = 60

    def __init__(self, exhibit: Exhibit, canvas: Canvas) -> None:
        self.exhibit = exhibit
        self._visit = exhibit.visit
        self._shows_pointer = False
        self._in_corner: tuple[Hashable, float] | None = None  # who, and since when
        self._screen: object = None
        self._seen: object = None
        self._events_seen, self._made_at = 0, -math.inf
        super().__init__(exhibit.host, canvas)
        self._touches = Touches(self.controls, self._press, self.clock)

    @property
    def session(self) -> Session:
        return self.exhibit.visit.session

    @property
    def narrated(self) -> Session | None:
        return self.exhibit.narrated

    @property
    def has_ended(self) -> bool:
        return self.exhibit.door.has_opened

    def look(self) -> tuple[float, str]:
        kiosk = self.exhibit.kiosk
        return scale_for(self.canvas.size, kiosk, self.canvas.density), kiosk.theme

    def view(self, window: Box) -> Node:
        self._seen, self._made_at = self._news(), self.clock()
        self._events_seen = self.session.playback.history.events
        return exhibit_screen(self.exhibit, window)

    def wishes(self) -> Wishes:
        return Wishes(cursor=self.controls.cursor if self._shows_pointer else None)

    def run(self, action: Do | None, *values: object) -> None:
        if action and action.function in TAKE_THE_EXHIBIT:
            action.function(self.exhibit, *action.arguments, *values)
            self.session.settle()
            self.renew()
        else:
            super().run(action, *values)

    def tick(self) -> None:
        exhibit = self.exhibit
        exhibit.tick()
        if self._in_corner and self.clock() - self._in_corner[1] >= CORNER_HOLD:
            self._in_corner = None
            exhibit.door.knock()
        self._follow_visit()
        playback = self.session.playback
        has_new_numbers = not exhibit.is_attracting and (
            playback.history.events != self._events_seen
            or (playback.running and exhibit.visit.shows_tables)
        )
        is_due = not 0 <= self.clock() - self._made_at < _CALM - 1e-9
        if self._news() != self._seen or (has_new_numbers and is_due):
            self.renew()
        elif playback.running and not playback.is_between_moments:
            self.replace([arena(exhibit)])

    def settle(self) -> None:
        screen = dialog_of(self.exhibit), self.exhibit.visit.shows_tables
        if screen != self._screen:  # so whatever was held has gone
            self._screen = screen
            self._touches.forget()
        super().settle()

    def handle(self, event: Event) -> None:
        self.settle()
        match event:
            case Pointer():
                self._point(event)
            case Key():
                self.press_key(event)
            case WindowEvent("focus lost"):
                self.controls.release(None)

    def _news(self) -> object:
        """What can change with no action, and must be shown at once."""
        exhibit, door, playback = self.exhibit, self.exhibit.door, self.session.playback
        waits = exhibit.seconds_left, door.is_asking, door.is_asking and door.seconds_to_wait
        return waits, playback.running, playback.is_between_moments, exhibit.visit.verdict

    def _follow_visit(self) -> None:
        """A new visit gets new controls, so that no press, focus or scrolling carries over."""
        if self._visit is self.exhibit.visit:
            return
        self._visit = self.exhibit.visit
        self.controls = Controls(self.layout, self.run, self.exhibit.host, self.clock)
        self._touches.use(self.controls)
        self.renew()
        if self.exhibit.is_attracting:
            self._shows_pointer = False
            gc.collect()  # the visit that has ended is a cycle, and the cut hides the pause

    def _only_wakes(self) -> bool:
        """Note that someone is there. Returns whether their touch or key should do no more."""
        if is_spent := self.exhibit.notice_visitor():
            self._follow_visit()
            self.renew()
        return is_spent

    def press_key(self, key: Key) -> bool:
        controls, has_dialog = self.controls, dialog_of(self.exhibit) is not None
        if key.name == "Ctrl+Q" and key.shift:
            self.exhibit.door.knock()
            self.renew()
        # A digit's key counts as that digit, although AZERTY types a minus with the 6.
        if has_dialog and key.text in _MARKS and not key.name.isdecimal():
            key = key._replace(name=_MARKS[key.text])
        if key.name in ("", "Esc", "F11") or "+" in key.name:
            return False
        if (key.repeated and not controls.focused) or self._only_wakes():
            return True
        if not has_dialog and (key.name in lab.RESET.keys or key.name.isdecimal()):
            controls.cancel()
        return controls.key(key)

    def _point(self, event: Pointer) -> None:
        touches, who, point = self._touches, event.who, self.point_at(event.pixel)
        is_echo = touches.is_echo(who, point)
        self._shows_pointer = who == MOUSE and not is_echo
        if not (is_echo or (who == MOUSE and event.kind == "move")):
            touches.note(who, point)
        self._watch_corner(event, point)
        if event.kind == "up":
            touches.up(who, point)
        elif event.kind == "move":
            # A nudged mouse must not wake the exhibit, or its first click would act unseen.
            if touches.move(who, point) and not self.exhibit.is_attracting:
                self._only_wakes()
        elif not (is_echo or self._only_wakes()):
            touches.down(who, point)

    def _press(self, point: Point) -> None:
        item, visit = self.layout().find("arena"), self.exhibit.visit
        if item and item.box.contains(point) and not visit.shows_tables:
            is_spent = visit.touch_arena()
            self.renew()
            if is_spent:
                return
        self.controls.press(point)

    def _watch_corner(self, event: Pointer, point: Point) -> None:
        is_holder = self._in_corner and self._in_corner[0] == event.who
        if event.kind == "down" and _CORNER.contains(point) and self.exhibit.door.has_pin:
            self._in_corner = event.who, self.clock()
        elif is_holder and (event.kind == "up" or not _CORNER.contains(point)):
            self._in_corner = None
