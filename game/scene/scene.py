"""The lab's screen: it lays out the panels, turns input into actions, and draws what changed."""

import math
from collections.abc import Sequence
from pathlib import Path

import pygame

from ..state.lab import Lab
from ..widgets import theme
from ..widgets.canvas import Canvas
from ..widgets.controls import Controls
from ..widgets.keyboard import Key, Keyboard
from ..widgets.layout import Box, Point
from ..widgets.sprites import png_of
from ..widgets.widget import Press, Widget
from .arena_panel import ArenaPanel
from .arrangement import DESIGN_SIZE, Plan, lay_out, plan_for
from .chooser_page import ChooserPage
from .collision_panel import CollisionPanel
from .file_page import FilePage
from .graphs_panel import GraphsPanel
from .help_panel import HelpPanel
from .keys import action_for
from .legend import Legend
from .lesson_page import LessonPage
from .lesson_strip import LessonStrip
from .message_strip import MessageStrip
from .momenta_panel import MomentaPanel
from .panel import Cover, Panel
from .picker_panel import PickerPanel
from .predict_panel import PredictPanel
from .right_now_panel import RightNowPanel
from .setup_panel import SetupPanel
from .solver_panel import SolverPanel
from .speeds_panel import SpeedsPanel
from .status_bar import StatusBar
from .tabs import Tabs
from .top_bar import TopBar
from .transport import TimeBar, Transport
from .trials_page import TrialsPage
from .view_panel import ViewPanel
from .working_panel import WorkingPanel

_DOUBLE_CLICK = 0.4  # s
_SCROLL_KEYS = {"↑": -1, "↓": 1}


class Scene:
    def __init__(self, lab: Lab, surface: pygame.Surface) -> None:
        self.lab = lab
        self.arena = ArenaPanel(lab)
        self.transport = Transport(lab)
        self.time_bar = TimeBar(lab)
        self.setup = SetupPanel(lab)
        self.right_now = RightNowPanel(lab)
        self.collision = CollisionPanel(lab)
        self.working = WorkingPanel(lab)
        self.momenta = MomentaPanel(lab)
        self.graphs = GraphsPanel(lab)
        self.view = ViewPanel(lab)
        self.solver = SolverPanel(lab)
        self.speeds = SpeedsPanel(lab)
        self.help = HelpPanel(lab)
        self.predict = PredictPanel(lab)
        self.file = FilePage(lab, self.picture_of)
        self.chooser = ChooserPage(lab)
        self.trials = TrialsPage(lab)
        self.lesson = LessonPage(lab)
        self._covers: dict[str, Cover] = {
            "help": self.help,
            "more": PickerPanel(lab),
            "solver": self.solver,
            "file": self.file,
            "chooser": self.chooser,
            "trials": self.trials,
            "lesson": self.lesson,
        }
        # In Tab order.
        self._panels: dict[str, Panel] = {
            "transport": self.transport,
            "time bar": self.time_bar,
            "setup": self.setup,
            "message": MessageStrip(lab),
            "arena": self.arena,
            "legend": Legend(self.arena),
            "right now": self.right_now,
            "tabs": Tabs(lab),
            "predict": self.predict,
            "speeds": self.speeds,
            "impact": self.collision,
            "working": self.working,
            "momenta": self.momenta,
            "graphs": self.graphs,
            "view": self.view,
            "step": LessonStrip(lab),
            "top bar": TopBar(lab),
            "status bar": StatusBar(lab, lambda: self.controls.tip),
            **self._covers,
        }
        self.controls = Controls(self.widgets)
        self._keyboard = Keyboard()
        self._shift = self._had_input = False
        self._last_press: tuple[float, Point] = (-math.inf, (0.0, 0.0))
        self.resize(surface)

    def resize(self, surface: pygame.Surface, pixels_per_point: float = 1.0) -> None:
        """`pixels_per_point` is above 1 where a high-DPI display reports the pointer coarsely."""
        scale = min(surface.width / DESIGN_SIZE[0], surface.height / DESIGN_SIZE[1])
        self.canvas = Canvas(surface, scale)
        self._units_per_point = pixels_per_point / scale
        self._window = Box(0, 0, surface.width / scale, surface.height / scale)
        self._plan: Plan | None = None
        self._is_rearranged = True
        self._shown()

    def widgets(self) -> list[Widget]:
        return [widget for panel in self._shown() for widget in panel.widgets()]

    @property
    def is_still(self) -> bool:
        """Whether only input can change the picture."""
        typing = self.controls.focused and self.controls.focused.takes_text
        return not (self.lab.playback.running or typing or self.lab.desk.is_busy)

    @property
    def cursor(self) -> int:
        widget = self.controls.pressed or self.controls.hovered
        return widget.cursor if widget else pygame.SYSTEM_CURSOR_ARROW

    def handle(self, event: pygame.Event) -> None:
        controls, self._had_input = self.controls, True
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.lab.quit()
            case pygame.MOUSEMOTION:
                controls.move(self._point(event))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._press(self._point(event))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                controls.release(self._point(event))
            case pygame.MOUSEWHEEL if controls.pointer and not controls.pressed:
                for panel in self._shown():
                    if panel.box.contains(controls.pointer):
                        panel.scroll(-event.y)
            case pygame.KEYDOWN:
                self._shift = bool(event.mod & pygame.KMOD_SHIFT)
                self._key(self._keyboard.press(event))
            case pygame.KEYUP:
                self._shift = bool(event.mod & pygame.KMOD_SHIFT)
                self._keyboard.release(event)
            case pygame.TEXTINPUT | pygame.TEXTEDITING if controls.focused:
                controls.focused.type_text(event.text, composing=event.type == pygame.TEXTEDITING)
            case pygame.DROPFILE:
                controls.set_focus(None)
                self.lab.desk.open(Path(event.file))
            case pygame.WINDOWLEAVE:
                controls.move(None)
            case pygame.WINDOWFOCUSLOST:  # the releases will go to another window
                self._keyboard.release_all()
                controls.release(None)

    def draw(self) -> bool:
        """Bring the surface up to date, and say whether that changed it."""
        self.controls.refresh()
        panels = self._shown()
        everything, self._is_rearranged = self._is_rearranged, False
        if everything:
            self.canvas.surface.fill(theme.BACKGROUND)
        elif self.lab.playback.running and not (self._had_input or self.controls.focused):
            panels = [panel for panel in panels if not panel.waits_for_input]
        self._had_input = False
        return any([panel.draw(self.canvas, everything) for panel in panels])  # noqa: C419

    def picture_of(self, part: str) -> bytes:
        """The window, its arena, its “right now” or its card, as a PNG."""
        self.lab.view_is_open = False
        self.controls.move(None)
        self._is_rearranged = True
        self.draw()
        self._is_rearranged = True  # so that the window is shown what was drawn here
        boxes = {
            "window": self._window,
            "arena": self._panels["legend"].box.through(self.arena.box),
        }
        box = boxes.get(part) or self._panels[self.lab.tab if part == "card" else part].box
        surface = self.canvas.surface
        return png_of(surface.subsurface(self.canvas.pixels(box).clip(surface.get_rect())))

    def _shown(self) -> Sequence[Panel]:
        """The panels on screen, laid out again if their number or their sizes have changed."""
        if (plan := plan_for(self.lab, self._window)) != self._plan:
            before, self._plan, self._is_rearranged = self._plan, plan, True
            boxes = lay_out(plan, self._window)
            self._placed = [panel for name, panel in self._panels.items() if name in boxes]
            for name, box in boxes.items():
                self._panels[name].place(box, self.canvas)
            if before and plan.cover and before.cover != plan.cover:
                self.controls.set_focus(self._covers[plan.cover].first_focus)
            elif before and not plan.cover:
                self._lead_tab(before, plan)
        return self._placed

    def _lead_tab(self, before: Plan, plan: Plan) -> None:
        """Into whatever has just opened."""
        opened: Sequence[Widget] = ()
        if plan.drawer != before.drawer and self.setup.drawer:
            opened = self.setup.drawer.widgets()
        elif plan.card and (plan.card, plan.step) != (before.card, before.step):
            opened = self._panels[plan.card].widgets()
        if opened:
            self.controls.tab_next_to(opened[0])

    def _point(self, event: pygame.Event) -> Point:
        x, y = event.pos
        return x * self._units_per_point, y * self._units_per_point

    def _press(self, point: Point) -> None:
        (then, there), now = self._last_press, self.lab.clock()
        self._last_press = now, point
        is_double = now - then < _DOUBLE_CLICK and math.dist(point, there) < 5
        self.controls.press(Press(point, 2 if is_double else 1, self._shift))

    def _key(self, key: Key) -> None:
        lab, controls = self.lab, self.controls
        if controls.key(key):
            return
        if key.name == "Esc":
            if not key.repeated:
                self._back_out()
            return
        if lab.cover and self._covers[lab.cover].key(key, controls):
            return
        if key.name == "Enter" and self.predict.field in self.widgets():
            controls.set_focus(self.predict.field)
        if key.name in _SCROLL_KEYS and self._plan and self._plan.card and not lab.cover:
            self._panels[self._plan.card].scroll(_SCROLL_KEYS[key.name])
        action = action_for(key, lab)
        if action is None or (key.repeated and not action.repeats):
            return
        if action.works_over_cover or not lab.cover:
            if action.cancels_drag:
                controls.cancel()
            controls.release(None)
            if action.takes_typing:
                controls.set_focus(None)
            if action.enabled(lab):
                action.run(lab)
                controls.refresh()  # the focused widget may be gone before the next key

    def _back_out(self) -> None:
        if self.controls.pressed:
            self.controls.cancel()
        elif self.lab.desk.jobs.doing:
            self.lab.desk.jobs.cancel()
        elif self.lab.cover:
            self._covers[self.lab.cover].back_out()
        elif self.controls.focused:
            self.controls.set_focus(None)
        elif self.lab.setup.refused_text:
            self.lab.setup.undo()
        elif self.lab.time_entry.error:
            self.lab.time_entry.discard()
        elif self.lab.playback.is_seeking or self.lab.playback.is_searching:
            self.lab.playback.pause()
        elif self.lab.view_is_open:
            self.lab.switch_view_panel()
        elif self.lab.drawer:
            self.lab.switch_drawer(self.lab.drawer)
        else:
            self.lab.full_screen = False
