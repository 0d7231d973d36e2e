"""The lab's screen: it lays out the panels, turns input into actions, and draws what changed."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

import pygame

from ..files.tabs import CROWD_TABS
from ..session.session import Session
from ..ui.canvas import Look
from ..ui.keyboard import Key
from ..ui.layout import Box
from ..ui.sprites import png_of
from ..ui.widget import Widget
from . import cards, pages
from .actions.keys import action_for
from .arena.legend import Legend
from .arena.panel import ArenaPanel
from .arrangement import Plan, lay_out, lay_out_presentation, look_for, plan_for
from .bars.lesson_strip import LessonStrip
from .bars.message_strip import MessageStrip
from .bars.room_bar import RoomBar
from .bars.status_bar import StatusBar
from .bars.top_bar import TopBar
from .bars.transport import TimeBar, Transport
from .parts.panel import Cover, Panel, panels_in
from .parts.screen import Screen
from .presenting.bars import PlayBar, TablesBar
from .presenting.glances import CollisionGlance, RightNowGlance
from .presenting.overlay import Overlay
from .setup.panel import SetupPanel

_SCROLL_KEYS = {"↑": -1, "↓": 1}


class Scene(Screen[Plan]):
    def __init__(self, lab: Session, surface: pygame.Surface) -> None:
        self.lab = lab
        self.arena = ArenaPanel(lab)
        self.transport = Transport(lab)
        self.time_bar = TimeBar(lab)
        self.setup = SetupPanel(lab)
        beside = panels_in(cards, lab)
        lab.documents.picture_of = self.picture_of
        # In Tab order.
        self.panels: dict[str, Panel] = {
            "message": MessageStrip(lab),  # it has a button only while it offers something
            "transport": self.transport,
            "time bar": self.time_bar,
            "setup": self.setup,
            "arena": self.arena,
            "legend": Legend(self.arena),
            **{name: beside[name] for name in ("right now", "tabs")},
            **beside,
            "step": LessonStrip(lab),
            "top bar": TopBar(lab),
            "status bar": StatusBar(lab, lambda: self.controls.tip),
            "room bar": RoomBar(lab),
        }
        glances = {"right now": RightNowGlance(lab), "impact": CollisionGlance(lab)}
        self.overlays = {
            name: Overlay(name, glances.get(name) or self.panels[name], lambda: self.window)
            for name in ("predict", *CROWD_TABS, "right now")
        }
        self._presented: dict[str, Panel] = {
            "play bar": PlayBar(lab),
            "time bar": self.time_bar,
            "tables bar": TablesBar(lab),
            **self.overlays,
            **{name: self.panels[name] for name in ("message", "step", "arena", "legend")},
        }
        super().__init__(lab.clock, surface)

    @cached_property
    def covers(self) -> dict[str, Cover]:
        """Loaded when the first is opened, so that the lab starts sooner."""
        found = panels_in(pages, self.lab)
        return {name: page for name, page in found.items() if isinstance(page, Cover)}

    @property
    def is_still(self) -> bool:
        """Whether only input can change the picture."""
        typing = self.controls.focused and self.controls.focused.takes_text
        return not (
            self.lab.playback.running or typing or self.lab.jobs.doing or self.lab.keeper.is_waiting
        )

    def look(self, size: tuple[int, int]) -> Look:
        return look_for(self.lab, size)

    def plan(self) -> Plan:
        return plan_for(self.lab, self.window)

    def lay_out(self, plan: Plan) -> Sequence[tuple[Panel, Box]]:
        language = self.lab.settings.language
        panels: Mapping[str, Panel]
        if plan.overlays is None:
            panels = self.covers if plan.cover else self.panels
            boxes = lay_out(plan, self.window, language)
        else:
            panels, boxes = self._presented, lay_out_presentation(plan, self.window, language)
        moved = {name for name, place in plan.overlays or () if place}
        names = sorted(panels, key=lambda name: name not in moved)  # those are on top
        return [(panels[name], boxes[name]) for name in names if name in boxes]

    def follow(self, before: Plan, plan: Plan) -> None:
        if plan.cover and before.cover != plan.cover:
            self.controls.set_focus(self.covers[plan.cover].first_focus)
        elif not plan.cover:
            self._lead_tab(before, plan)

    def handle(self, event: pygame.Event) -> None:
        super().handle(event)
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.controls.set_focus(None)  # which applies what was being typed
            self.lab.quit()
        elif event.type == pygame.DROPFILE:
            self.controls.set_focus(None)
            self.lab.documents.open(Path(event.file))

    def picture_of(self, part: str) -> bytes:
        """The window, its arena, its “right now” or its card, as a PNG."""
        self.lab.ui.view_is_open = self.lab.ui.is_presenting = False
        self.controls.move(None)
        self._is_rearranged = True
        self.draw()
        self._is_rearranged = True  # so that the window is shown what was drawn here
        boxes = {
            "window": self.window,
            "arena": self.panels["legend"].box.through(self.arena.box),
        }
        box = boxes.get(part) or self.panels[self.lab.tab if part == "card" else part].box
        surface = self.canvas.surface
        return png_of(surface.subsurface(self.canvas.pixels(box).clip(surface.get_rect())))

    def _lead_tab(self, before: Plan, plan: Plan) -> None:
        """Into whatever has just opened."""
        opened: Sequence[Widget] = ()
        if plan.drawer != before.drawer and self.setup.drawer:
            opened = self.setup.drawer.widgets()
        elif plan.card and (plan.card, plan.step) != (before.card, before.step):
            opened = self.panels[plan.card].widgets()
        if opened:
            self.controls.tab_next_to(opened[0])

    def key(self, key: Key) -> None:
        lab, controls = self.lab, self.controls
        if controls.key(key):
            return
        if key.name == "Esc":
            if not key.repeated:
                self._back_out()
            return
        if lab.ui.page and self.covers[lab.ui.page].key(key, controls):
            return
        if not lab.ui.page and (card := self.panels.get(self.plan().card)):
            if card.key(key, controls):
                return
            if key.name in _SCROLL_KEYS:
                card.scroll(_SCROLL_KEYS[key.name])
        if key.name == "Enter" and not (key.repeated or controls.focused):
            controls.set_focus(self._first_stop())
        action = action_for(key, lab)
        if action is None or (key.repeated and not action.repeats):
            return
        if action.works_over_cover or not lab.ui.page:
            if action.cancels_drag:
                controls.cancel()
            controls.release(None)
            if action.takes_typing:
                controls.set_focus(None)
            if action.enabled(lab):
                action.run(lab)
                controls.refresh()  # the focused widget may be gone before the next key

    def _first_stop(self) -> Widget | None:
        """Where Enter leads while nothing has the focus: into a page, or to a ball's fields."""
        widgets = self.widgets()
        row = self.setup.rows.get(self.lab.ui.selected) if self.setup in self.shown() else None
        stops = (
            [w for w in row.widgets() if w.takes_text] if row else widgets * bool(self.lab.ui.page)
        )
        return next((widget for widget in stops if widget.is_tab_stop()), None)

    def _back_out(self) -> None:
        if self.controls.pressed:
            self.controls.cancel()
        elif self.lab.jobs.doing:
            self.lab.jobs.cancel()
        elif self.lab.ui.page:
            self.covers[self.lab.ui.page].back_out()
        elif self.controls.focused:
            self.controls.set_focus(None)
        elif self.lab.setup.refused_text:
            self.lab.setup.undo()
        elif self.lab.player.time_entry.error:
            self.lab.player.time_entry.discard()
        elif self.lab.playback.is_seeking or self.lab.playback.is_searching:
            self.lab.playback.pause()
        elif self.lab.ui.view_is_open:
            self.lab.switch_view_panel()
        elif self.lab.ui.drawer:
            self.lab.switch_drawer(self.lab.ui.drawer)
        elif self.lab.ui.is_presenting:
            self.lab.switch_presentation()
        else:
            self.lab.ui.full_screen = False
