"""What the lab's screen and the exhibit's share: panels laid out, drawn, and given the input."""

import math
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import pygame

from ...ui import theme
from ...ui.canvas import Canvas, Look
from ...ui.controls import Controls
from ...ui.keyboard import Key, Keyboard
from ...ui.layout import Box, Point
from ...ui.widget import Press, Widget
from .panel import Panel

_DOUBLE_CLICK = 0.4  # s

Plan = TypeVar("Plan")


class Screen(Generic[Plan]):
    """A plan is all that the panels' places depend on, apart from the window's size."""

    canvas: Canvas
    _placed: list[Panel]

    def __init__(self, clock: Callable[[], float], surface: pygame.Surface) -> None:
        self.controls = Controls(self.widgets)
        self._clock = clock
        self._keyboard = Keyboard()
        self._shift = self._had_input = False
        self._last_press: tuple[float, Point] = (-math.inf, (0.0, 0.0))
        self.resize(surface)

    def look(self, size: tuple[int, int]) -> Look:
        raise NotImplementedError

    def plan(self) -> Plan:
        raise NotImplementedError

    def lay_out(self, plan: Plan) -> Sequence[tuple[Panel, Box]]:
        """In Tab order."""
        raise NotImplementedError

    def key(self, key: Key) -> None:
        raise NotImplementedError

    def follow(self, before: Plan, plan: Plan) -> None:
        """The panels have been laid out for a new plan."""

    def resize(self, surface: pygame.Surface, pixels_per_point: float = 1.0) -> None:
        """`pixels_per_point` is above 1 where a high-DPI display reports the pointer coarsely."""
        self._pixels_per_point = pixels_per_point
        self._plan: Plan | None = None
        self._use(Canvas(surface, self.look(surface.size)))
        self.shown()

    def shown(self) -> Sequence[Panel]:
        """The panels on screen, laid out again if their number or their sizes have changed."""
        surface = self.canvas.surface
        if (look := self.look(self._size)) != self.canvas.look:
            self._use(Canvas(surface, look))
        if (plan := self.plan()) != self._plan or not self._placed:
            before, self._plan, self._is_rearranged = self._plan, plan, True
            self.canvas.forget_kept()
            places = self.lay_out(plan)
            self._placed = [panel for panel, _ in places]
            for panel, box in places:
                panel.place(box, self.canvas)
            if before is not None:
                self.follow(before, plan)
        return self._placed

    def widgets(self) -> list[Widget]:
        panels = self.shown()
        reachable = panels[:1] if panels[0].is_modal else panels
        return [widget for panel in reachable for widget in panel.widgets()]

    @property
    def cursor(self) -> int:
        widget = self.controls.pressed or self.controls.hovered
        return widget.cursor if widget else pygame.SYSTEM_CURSOR_ARROW

    def handle(self, event: pygame.Event) -> None:
        controls, self._had_input = self.controls, True
        match event.type:
            case pygame.MOUSEMOTION:
                controls.move(self.point_at(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self.press(self.point_at(event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                controls.release(self.point_at(event.pos))
            case pygame.MOUSEWHEEL if controls.pointer and not controls.pressed:
                under = (panel for panel in self.shown() if panel.box.contains(controls.pointer))
                if panel := next(under, None):
                    panel.scroll(-event.y)
            case pygame.KEYDOWN:
                self._shift = bool(event.mod & pygame.KMOD_SHIFT)
                self.key(self._keyboard.press(event))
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

    def point_at(self, position: Point) -> Point:
        """In layout units."""
        self.shown()
        units_per_point = self._pixels_per_point / self.canvas.scale
        return position[0] * units_per_point, position[1] * units_per_point

    def press(self, point: Point) -> None:
        (then, there), now = self._last_press, self._clock()
        self._last_press = now, point
        is_double = now - then < _DOUBLE_CLICK and math.dist(point, there) < 5
        self.controls.press(Press(point, 2 if is_double else 1, self._shift))

    def draw(self) -> bool:
        """Bring the surface up to date, and say whether that changed it."""
        self.controls.refresh()
        panels, canvas = self.shown(), self.canvas
        everything, self._is_rearranged = self._is_rearranged, False
        is_left_alone = not (everything or self._had_input or self.controls.focused)
        self._had_input = has_changed = False
        if everything:
            canvas.surface.fill(canvas.rgb(theme.BACKGROUND))
        elif panels[0].is_modal:
            panels = panels[:1]
        for panel in panels:
            is_resting = is_left_alone and panel.waits_for_input and panel.lab.playback.running
            if not (panel.floats or is_resting):
                has_changed |= panel.draw(canvas, everything)
        if everything and panels[0].is_modal:
            canvas.dim(self.window, theme.BACKGROUND, 0.8)
        for panel in reversed(panels):  # the earlier is on top, as it is for the pointer
            if panel.floats:
                has_changed |= panel.draw_over(canvas, everything, has_changed)
        return has_changed

    def _use(self, canvas: Canvas) -> None:
        self.canvas, self._size = canvas, canvas.surface.size
        self.window = Box(0, 0, self._size[0] / canvas.scale, self._size[1] / canvas.scale)
        self._placed = []
