"""The lab's screen: it lays out the panels, turns input into actions, and draws what changed."""

import math
from collections.abc import Sequence

import pygame

from ..state.lab import Lab
from ..widgets import theme
from ..widgets.canvas import Canvas
from ..widgets.controls import Controls
from ..widgets.keyboard import Key, Keyboard
from ..widgets.layout import Box, Point
from ..widgets.widget import Press, Widget
from .actions import ACTION_OF_KEY
from .arena_panel import ArenaPanel
from .collision_panel import CollisionPanel
from .help_panel import HelpPanel
from .legend import Legend
from .message_strip import MessageStrip
from .panel import Panel
from .right_now_panel import RightNowPanel
from .setup_panel import SetupPanel
from .status_bar import StatusBar
from .top_bar import TopBar
from .transport import Readout, Transport

DESIGN_SIZE = (1280, 720)

_DOUBLE_CLICK = 0.4  # s
_PAGE_KEYS = {"←": -1, "Page Up": -1, "→": 1, "Page Down": 1}


class Scene:
    def __init__(self, lab: Lab, surface: pygame.Surface) -> None:
        self.lab = lab
        self.arena = ArenaPanel(lab)
        self.transport = Transport(lab)
        self.setup = SetupPanel(lab)
        self.right_now = RightNowPanel(lab)
        self.collision = CollisionPanel(lab)
        self.help = HelpPanel(lab)
        # In Tab order.
        self._panels: dict[str, Panel] = {
            "transport": self.transport,
            "readout": Readout(lab),
            "setup": self.setup,
            "message": MessageStrip(lab),
            "arena": self.arena,
            "legend": Legend(self.arena),
            "right now": self.right_now,
            "collision": self.collision,
            "top bar": TopBar(lab),
            "status bar": StatusBar(lab),
        }
        self.controls = Controls(self.widgets)
        self._keyboard = Keyboard()
        self._shift = False
        self._last_press: tuple[float, Point] = (-math.inf, (0.0, 0.0))
        self.resize(surface)

    def resize(self, surface: pygame.Surface, pixels_per_point: float = 1.0) -> None:
        """`pixels_per_point` is above 1 where a high-DPI display reports the pointer coarsely."""
        scale = min(surface.width / DESIGN_SIZE[0], surface.height / DESIGN_SIZE[1])
        self.canvas = Canvas(surface, scale)
        self._units_per_point = pixels_per_point / scale
        window = Box(0, 0, surface.width / scale, surface.height / scale)
        for name, box in _layout(window).items():
            self._panels[name].place(box, self.canvas)
        self.help.place(window.inset(16, 16), self.canvas)
        self._help_was_open: bool | None = None

    def widgets(self) -> list[Widget]:
        return [widget for panel in self._shown() for widget in panel.widgets()]

    @property
    def is_still(self) -> bool:
        """Whether only input can change the picture."""
        typing = self.controls.focused and self.controls.focused.takes_text
        return not (self.lab.playback.running or typing)

    @property
    def cursor(self) -> int:
        widget = self.controls.pressed or self.controls.hovered
        return widget.cursor if widget else pygame.SYSTEM_CURSOR_ARROW

    def handle(self, event: pygame.Event) -> None:
        controls = self.controls
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.lab.quit()
            case pygame.MOUSEMOTION:
                controls.move(self._point(event))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._press(self._point(event))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                controls.release(self._point(event))
            case pygame.KEYDOWN:
                self._shift = bool(event.mod & pygame.KMOD_SHIFT)
                self._key(self._keyboard.press(event))
            case pygame.KEYUP:
                self._shift = bool(event.mod & pygame.KMOD_SHIFT)
                self._keyboard.release(event)
            case pygame.TEXTINPUT | pygame.TEXTEDITING if controls.focused:
                controls.focused.type_text(event.text, composing=event.type == pygame.TEXTEDITING)
            case pygame.WINDOWLEAVE:
                controls.move(None)
            case pygame.WINDOWFOCUSLOST:  # the releases will go to another window
                self._keyboard.release_all()
                controls.release(None)

    def draw(self) -> bool:
        """Bring the surface up to date, and say whether that changed it."""
        self.controls.refresh()
        everything = self._help_was_open != self.lab.help_open
        if everything:
            self._help_was_open = self.lab.help_open
            self.canvas.surface.fill(theme.BACKGROUND)
        return any([panel.draw(self.canvas, everything) for panel in self._shown()])  # noqa: C419

    def _shown(self) -> Sequence[Panel]:
        return [self.help] if self.lab.help_open else list(self._panels.values())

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
        if lab.help_open and key.name in _PAGE_KEYS:
            self.help.pages.turn(_PAGE_KEYS[key.name])
            return
        with_shift = key.name.replace("+", "+Shift+") if key.shift else key.name
        action = ACTION_OF_KEY.get(with_shift) or ACTION_OF_KEY.get(key.name)
        if action is None or (key.repeated and not action.repeats):
            return
        if action.works_over_help or not lab.help_open:
            if action.cancels_drag:
                controls.cancel()
            controls.release(None)
            if action.enabled(lab):
                action.run(lab)
                controls.refresh()  # the focused widget may be gone before the next key

    def _back_out(self) -> None:
        if self.controls.pressed:
            self.controls.cancel()
        elif self.lab.help_open:
            self.lab.switch_help()
        elif self.controls.focused:
            self.controls.set_focus(None)
        elif self.lab.setup.refused_text:
            self.lab.setup.undo()
        else:
            self.lab.full_screen = False


def _layout(window: Box) -> dict[str, Box]:
    """A larger window than the design's gives its extra room to the arena and the tables."""
    top_bar, body, status_bar = window.inset(16, 8).rows(32, None, 16, gap=9)
    left, right = body.columns(None, 468, gap=12)
    arena, below, setup, message = left.rows(None, 36, 146, 40, gap=9)
    transport, readout, legend = below.columns(408, None, 176, gap=12)
    right_now, collision = right.rows(184, None, gap=9)
    return {
        "top bar": top_bar,
        "arena": arena,
        "transport": transport,
        "readout": readout,
        "legend": legend,
        "setup": setup,
        "message": message,
        "right now": right_now,
        "collision": collision,
        "status bar": status_bar,
    }
