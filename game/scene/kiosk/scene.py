"""The exhibit's screen. It heeds fingers, a mouse and a few keys, and nothing else."""

from collections.abc import Hashable, Sequence

import pygame

from ...session.kiosk.dials import TOP_SPEED
from ...session.kiosk.exhibit import Exhibit
from ...session.kiosk.sizes import TARGET, scale_for
from ...session.kiosk.visit import Visit
from ...ui.canvas import Look
from ...ui.keyboard import Key
from ...ui.layout import Box, Point
from ...ui.touch import MOUSE, Touches
from ..arena.panel import ArenaPanel
from ..parts.panel import Panel
from ..parts.screen import Screen
from . import dialogs
from .arrangement import Plan, lay_out
from .bars import PlayBar, ToolBar
from .cards import Cards
from .dials import Dials, balls_with_dials
from .story_panel import StoryPanel
from .tables import TablesBar, Untouchable
from .words import AttractingCaption, Caption, Invitation

CORNER_HOLD = 3  # s

_CORNER = Box(0, 0, 1.5 * TARGET, TARGET)
_DOWN = (pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN)
_MOVE = (pygame.FINGERMOTION, pygame.MOUSEMOTION)
_UP = (pygame.FINGERUP, pygame.MOUSEBUTTONUP)
_TYPED = {"0": "0", ".": ".", ",": ".", "-": "-"}  # the other digits arrive as keys


class KioskScene(Screen[Plan]):
    def __init__(self, exhibit: Exhibit, surface: pygame.Surface) -> None:
        self.exhibit = exhibit
        self.shows_pointer = False
        self._visit: Visit | None = None
        self._in_corner: tuple[Hashable, float] | None = None  # who, and since when
        super().__init__(exhibit.clock, surface)
        self._touches = Touches(self.controls, self.press, exhibit.clock)

    def look(self, size: tuple[int, int]) -> Look:
        kiosk = self.exhibit.kiosk
        return Look(scale_for(size, kiosk), kiosk.theme, self.exhibit.visit.lab.settings.language)

    def plan(self) -> Plan:
        exhibit, visit, lab = self.exhibit, self.exhibit.visit, self.exhibit.visit.lab
        warning = "warning" if exhibit.seconds_left is not None else None
        return Plan(
            visit=visit,
            scene=exhibit.scenes_shown if exhibit.is_attracting else None,
            dialog="pin" if exhibit.door.is_asking else warning or visit.dialog,
            shows_tables=visit.shows_tables,
            shelf=(visit.shelf, visit.page),
            dials=(balls_with_dials(lab), lab.scenario.mode, len(lab.scenario.balls)),
            has_long_captions=exhibit.kiosk.lesson is not None,
            is_low=exhibit.kiosk.low_controls,
        )

    def lay_out(self, plan: Plan) -> Sequence[tuple[Panel, Box]]:
        if self._visit is not self.exhibit.visit:
            self._make_panels(self.exhibit.visit)
        self._boxes = boxes = lay_out(plan, self.window)
        places = [(panel, boxes[name]) for name, panel in self.panels.items() if name in boxes]
        if plan.dialog:
            dialog = self.dialogs[plan.dialog]
            places.insert(0, (dialog, dialog.box_in(self.window, plan.is_low)))
        return places

    def follow(self, before: Plan, plan: Plan) -> None:
        if before[:4] != plan[:4]:  # what was held has gone
            self._touches.forget()

    def tick(self) -> None:
        self.exhibit.tick()
        if self._in_corner and self.exhibit.clock() - self._in_corner[1] >= CORNER_HOLD:
            self._in_corner = None
            self.exhibit.door.knock()

    def handle(self, event: pygame.Event) -> None:
        if event.type in (*_DOWN, *_MOVE, *_UP):
            self._had_input = True
            self._point(event)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            super().handle(event)
        elif event.type == pygame.TEXTINPUT and event.text in _TYPED and (dialog := self._dialog):
            dialog.type(_TYPED[event.text])

    def press(self, point: Point) -> None:
        is_in_arena = self.arena in self.shown() and self.arena.box.contains(point)
        if not (is_in_arena and not self._dialog and self.exhibit.visit.touch_arena()):
            super().press(point)

    def key(self, key: Key) -> None:
        exhibit, controls = self.exhibit, self.controls
        if key.name == "Ctrl+Q" and key.shift:
            exhibit.door.knock()
        if key.name in ("", "Esc", "F11") or "+" in key.name:
            return
        if (key.repeated and not controls.focused) or exhibit.notice_visitor() or controls.key(key):
            return
        visit = exhibit.visit
        if dialog := self._dialog:
            dialog.type(key.name)
        elif key.name == "Space":
            visit.go()
        elif key.name == "R":
            controls.cancel()
            visit.lab.reset()
        elif key.name == "Q" and exhibit.kiosk.sound:
            visit.lab.settings.prefer(sound=not visit.lab.settings.preferences.sound)
        elif key.name.isdecimal() and int(key.name) <= len(visit.shelves[visit.shelf]):
            self._touches.forget()
            visit.open(visit.shelves[visit.shelf][int(key.name) - 1])
        controls.refresh()

    @property
    def _dialog(self) -> dialogs.Dialog | None:
        first = self.shown()[0]
        return first if isinstance(first, dialogs.Dialog) else None

    def _point(self, event: pygame.Event) -> None:
        touches = self._touches
        if event.type in (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP):
            self.shown()
            who: Hashable = event.touch_id, event.finger_id
            point = event.x * self.window.width, event.y * self.window.height
        elif getattr(event, "touch", False) or getattr(event, "button", 1) != pygame.BUTTON_LEFT:
            return
        else:
            who, point = MOUSE, self.point_at(event.pos)
        is_echo = touches.is_echo(who, point)
        self.shows_pointer = who == MOUSE and not is_echo
        if not (is_echo or (who == MOUSE and event.type in _MOVE)):
            touches.note(who, point)
        self._watch_corner(who, point, event.type)
        if event.type in _UP:
            touches.up(who, point)
        elif event.type in _MOVE:
            # A nudged mouse must not wake it, or its first click would act unseen.
            if touches.move(who, point) and not self.exhibit.is_attracting:
                self.exhibit.notice_visitor()
        elif not (is_echo or self.exhibit.notice_visitor()):
            touches.down(who, point)

    def _watch_corner(self, who: Hashable, point: Point, kind: int) -> None:
        if kind in _DOWN and _CORNER.contains(point) and self.exhibit.door.has_pin:
            self._in_corner = who, self.exhibit.clock()
        elif (
            self._in_corner
            and self._in_corner[0] == who
            and (kind in _UP or not _CORNER.contains(point))
        ):
            self._in_corner = None

    def _make_panels(self, visit: Visit) -> None:
        exhibit, lab, self._visit = self.exhibit, visit.lab, visit
        self.arena = arena = ArenaPanel(lab, is_plain=True)
        arena.view.reach, arena.view.top_speed = TARGET / 2, TOP_SPEED
        arena.view.keeps_scale, arena.view.throw = True, visit.throw
        bar = TablesBar(visit, lambda: "either table" not in self._boxes)
        # In Tab order.
        self.panels: dict[str, Panel] = {
            "play": PlayBar(visit),
            "dials": Dials(visit),
            "arena": arena,
            "cards": Cards(visit),
            "tools": ToolBar(visit, len(exhibit.languages) > 1),
            "caption": Caption(exhibit),
            "story": StoryPanel(lab),
            "tables bar": bar,
            "right now": Untouchable(lambda: bar.tables[0]),
            "collision": Untouchable(lambda: bar.tables[1]),
            "either table": Untouchable(lambda: bar.chosen),
            "picture": Untouchable(lambda: arena, holds_for=0),
            "attracting caption": AttractingCaption(exhibit),
            "invitation": Invitation(exhibit),
        }
        self.dialogs: dict[str, dialogs.Dialog] = {
            "keypad": dialogs.NumberPad(exhibit),
            "pin": dialogs.PinPad(exhibit),
            "languages": dialogs.Languages(exhibit),
            "choices": dialogs.Guess(exhibit),
            "warning": dialogs.StillThere(exhibit),
        }
