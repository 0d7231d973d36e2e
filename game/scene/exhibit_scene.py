"""The exhibit's window. It heeds fingers, a mouse and a few keys, and nothing else."""

import gc
import math
from collections.abc import Hashable

from ..session.actions import lab
from ..session.kiosk.actions import TAKE_THE_EXHIBIT
from ..session.kiosk.exhibit import Exhibit
from ..session.kiosk.sizes import TARGET, scale_for
from ..session.session import Session
from ..ui import theme
from ..ui.buttons import Pressable
from ..ui.canvas import Canvas
from ..ui.events import MOUSE, Event, Key, Pointer, WindowEvent
from ..ui.geometry import Box, Point
from ..ui.node import Do, Node
from ..ui.touch import Echoes, Touches
from .arena.grips import BallGrip
from .arena.picture import Arena
from .arena.view import ArenaView
from .scene import Scene, Wishes
from .screens.exhibit.dialogs import dialog_of
from .screens.exhibit.parts import is_moving, moving_parts
from .screens.exhibit.screen import exhibit_screen

CORNER_HOLD = 3  # s

_CALM = 0.5  # s that words and numbers stay, so that nothing flashes more than twice a second
_CORNER = Box(0, 0, 1.5 * TARGET, TARGET)
_MARKS = {".": ".", ",": ".", "-": "-"}  # the keypad's keys, by what a keyboard types


class ExhibitScene(Scene):
    uses_fingers = True
    top_rate = 60
    controls: Touches

    def __init__(self, exhibit: Exhibit, canvas: Canvas) -> None:
        self.exhibit = exhibit
        self._visit = exhibit.visit
        self._shows_pointer = False
        self._in_corner: tuple[Hashable, float] | None = None  # who, and since when
        self._on_table: set[Hashable] = set()  # the fingers that have landed there
        self._echoes = Echoes(exhibit.host.clock)
        self._screen: object = None
        self._card = exhibit.visit.card
        self._seen: object = None
        self._books_seen: object = None
        self._made_at = -math.inf
        self._is_moving = False
        super().__init__(exhibit.host, canvas)
        self.controls = Touches(self.layout, self.run, exhibit.host, self.clock)

    @property
    def session(self) -> Session:
        return self.exhibit.visit.session

    @property
    def narrated(self) -> Session | None:
        return self.exhibit.narrated

    @property
    def has_ended(self) -> bool:
        return self.exhibit.door.has_opened

    @property
    def is_still(self) -> bool:
        return self.exhibit.is_asleep

    def use(self, canvas: Canvas) -> None:
        canvas.recolor(theme.accent_shades(self.exhibit.kiosk.accent))
        if self._on_table and canvas.size != self.canvas.size:
            self._lift_from_table()  # or they would seem to leap, as the table moves under them
        super().use(canvas)

    def look(self) -> tuple[float, str]:
        kiosk = self.exhibit.kiosk
        return scale_for(self.canvas.size, kiosk, self.canvas.density), kiosk.theme

    def view(self, window: Box) -> Node:
        self._seen, self._made_at = self._news(), self.clock()
        self._books_seen = self._books()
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
            self._books() != self._books_seen or (playback.running and exhibit.visit.shows_tables)
        )
        is_due = not 0 <= self.clock() - self._made_at < _CALM - 1e-9
        # One more frame after the last motion wipes away a finger's ring or the last spark.
        was_moving, self._is_moving = self._is_moving, is_moving(exhibit)
        is_stale = was_moving or self._is_moving
        if self._news() != self._seen or (has_new_numbers and is_due):
            self.renew()
        elif is_stale and not (playback.is_between_moments or exhibit.is_closed):
            self.replace(moving_parts(exhibit))

    def settle(self) -> None:
        visit = self.exhibit.visit
        screen = dialog_of(self.exhibit), visit.shows_tables
        if screen != self._screen:  # so whatever was held has gone
            self.controls.forget()
            self._lift_from_table()
            self.renew()  # A flick can open a dialog, and no touch must land behind it.
        if screen != self._screen or visit.card is not self._card:
            self._screen, self._card = screen, visit.card
            self.controls.drop_all()
        super().settle()

    def handle(self, event: Event) -> None:
        self.settle()
        match event:
            case Pointer():
                self._point(event)
            case Key():
                self.press_key(event)
            case WindowEvent("focus lost"):
                self.controls.drop_all()
                self._lift_from_table()

    def _news(self) -> object:
        """What can change with no action, and must be shown at once."""
        visit, playback = self.exhibit.visit, self.session.playback
        run = playback, playback.started, playback.running, playback.is_between_moments
        balls = len(self.session.scenario.balls), self.session.ui.selected
        return self.exhibit.news, run, balls, visit.verdict, visit.refusal

    def _books(self) -> object:
        playback = self.session.playback
        return playback.history.events, playback.simulation.hand_work

    def _follow_visit(self) -> None:
        """A new visit gets new controls, so that no press, focus or scrolling carries over."""
        if self._visit is self.exhibit.visit:
            return
        self._visit = self.exhibit.visit
        self.controls = Touches(self.layout, self.run, self.exhibit.host, self.clock)
        self._on_table.clear()
        self.renew()
        if self.exhibit.is_attracting:
            self._shows_pointer = False
            gc.collect()  # the visit that has ended is a cycle, and the cut hides the pause

    def _only_wakes(self) -> bool:
        """Note that someone is there. Returns whether their touch or key should do no more."""
        if self.exhibit.is_attracting:
            self.exhibit.visit.hands.lift_all()  # the one that shows the gesture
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
        controls, who, point = self.controls, event.who, self.point_at(event.pixel)
        is_echo = self._echoes.is_echo(who, point)
        self._shows_pointer = who == MOUSE and not is_echo
        if not (is_echo or event.kind == "cancel" or (who == MOUSE and event.kind == "move")):
            self._echoes.note(who, point)
        self._watch_corner(event, point)
        controls.move(point if self._shows_pointer and who not in self._on_table else None)
        hands, table = self.exhibit.visit.hands, who in self._on_table and self._table()
        if event.kind == "down":
            if not is_echo:
                self._land(who, point)
        elif event.kind == "move":
            has_moved = table and hands.move(who, table.to_meters(point))
            # Only what is pressed counts, so a nudged mouse does not wake the exhibit.
            if has_moved or controls.touch_move(who, point):
                self._only_wakes()
        elif event.kind == "up" and table:
            hands.up(who, table.to_meters(point))
        elif event.kind == "up":
            controls.touch_up(who, point)
        if event.kind in ("up", "cancel"):
            self._lift(who)

    def _land(self, who: Hashable, point: Point) -> None:
        """The touch that wakes the exhibit acts on the table, or on an invitation's button."""
        self._lift(who)
        was_attracting = self.exhibit.is_attracting and not dialog_of(self.exhibit)
        item, seen = self.controls.widget_at(point), self._table_at(point)
        if was_attracting and item and isinstance(item.node, Pressable):
            self.run(item.node.action)
            self.exhibit.visit.hands.lift_all()
            self._only_wakes()
            return
        if self._only_wakes() and not (was_attracting and seen and not self.exhibit.is_closed):
            return
        self.settle()
        if seen and (table := self._table()):
            self.controls.drop_palms()
            self.controls.set_focus(None)
            self._on_table.add(who)
            reach = TARGET / 2 / table.units_per_meter
            hands, selected = self.exhibit.visit.hands, self.session.ui.selected
            hands.down(who, table.to_meters(point), reach, seen.to_meters(point))
            if self.controls.is_touched:  # Another visitor's slider must stay that ball's.
                self.session.ui.selected = selected
        else:
            self.controls.touch_down(who, point)

    def _table(self) -> ArenaView | None:
        item = self.layout().find("arena")
        return item.node.view_in(item.box) if item and isinstance(item.node, Arena) else None

    def _table_at(self, point: Point) -> ArenaView | None:
        """None where a dialog, a button or a ball's aiming ring lies over it."""
        table, item = self._table(), self.controls.widget_at(point)
        is_covered = dialog_of(self.exhibit) or (item and not isinstance(item.node, BallGrip))
        return table if table and table.box.contains(point) and not is_covered else None

    def _lift(self, who: Hashable) -> None:
        self._on_table.discard(who)
        self.exhibit.visit.hands.cancel(who)
        self.controls.drop(who)

    def _lift_from_table(self) -> None:
        for who in [*self._on_table]:
            self._lift(who)

    def _watch_corner(self, event: Pointer, point: Point) -> None:
        is_holder = self._in_corner and self._in_corner[0] == event.who
        if event.kind == "down" and _CORNER.contains(point) and self.exhibit.door.has_pin:
            self._in_corner = event.who, self.clock()
        elif is_holder and (event.kind != "move" or not _CORNER.contains(point)):
            self._in_corner = None
