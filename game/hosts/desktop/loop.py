"""The one main loop, for the lab and for the exhibit."""

import gc
from collections.abc import Callable
from contextlib import suppress

import pygame

from ...scene.scene import Scene, Wishes
from ...ui.canvas import Canvas
from ...ui.events import WindowEvent
from .canvas import SurfaceCanvas
from .display import move_to, set_title
from .host import DesktopHost
from .input import Input, next_batch
from .typeface import printable
from .x11 import X11

_IDLE_RATE = 60  # polls a second; waiting for an event instead costs SDL several times as much
_CURSORS = {
    "arrow": pygame.SYSTEM_CURSOR_ARROW,
    "hand": pygame.SYSTEM_CURSOR_HAND,
    "text": pygame.SYSTEM_CURSOR_IBEAM,
    "move": pygame.SYSTEM_CURSOR_SIZEALL,
    "sideways": pygame.SYSTEM_CURSOR_SIZEWE,
}


class Loop:
    def __init__(
        self, window: pygame.Window, host: DesktopHost, make_scene: Callable[[Canvas], Scene]
    ) -> None:
        self.window, self.host = window, host
        self.canvas = SurfaceCanvas(window.get_surface())
        self.scene = make_scene(self.canvas)
        self.wishes = Wishes()
        self._input = Input(window, self.scene.uses_fingers)
        self._x11 = X11()
        pygame.key.stop_text_input()  # SDL starts with it on
        self._sizes = self.canvas.size, window.size
        self._came_from: tuple[int, int] | None = None
        host.take_picture = lambda part: self.canvas.png_of(self.scene.pose(part))

    def run(self, between_frames: Callable[[set[int]], bool] = lambda kinds: True) -> None:
        """`between_frames` gets the kinds of event that a frame saw, and says whether to go on."""
        pacer = pygame.Clock()
        rate = min(max([60, *pygame.display.get_desktop_refresh_rates()]), self.scene.top_rate)
        while between_frames(self.frame()) and not self.scene.has_ended:
            pacer.tick(_IDLE_RATE if self.scene.is_still else rate)

    def frame(self) -> set[int]:
        batch, scene = self._x11.completed(next_batch()), self.scene
        kinds = {event.type for event in batch}
        self._follow_size(kinds)
        # Time passes first, so that a Play or a Pause takes effect from the moment it is seen.
        scene.tick()
        for event in self._input.events_in(batch, has_text=self.wishes.field is not None):
            scene.handle(event)
            if isinstance(event, WindowEvent):
                self._grant(scene.wishes())  # before a key in the same batch changes them back
        if any(e.type == pygame.AUDIODEVICEREMOVED and not e.iscapture for e in batch):
            self.host.speaker.lose_device()
        self.host.speaker.rest()
        if batch or not scene.is_still:
            if scene.draw() or pygame.WINDOWEXPOSED in kinds:
                self.window.flip()
            self._grant(scene.wishes())
            if scene.session.player.mass_groups:
                # A crowd frees as much as it makes, so Python would put this off for too long.
                gc.collect(0)
        return kinds

    def _follow_size(self, kinds: set[int]) -> None:
        """A size that has changed and changed back has still replaced the pixels."""
        surface = self.window.get_surface()
        sizes = surface.size, self.window.size
        if sizes != self._sizes or pygame.WINDOWSIZECHANGED in kinds:
            self._sizes, self.canvas = sizes, SurfaceCanvas(surface)
            self.scene.use(self.canvas)

    def _grant(self, wishes: Wishes) -> None:
        old, self.wishes = self.wishes, wishes
        if wishes.title != old.title:
            set_title(self.window, printable(wishes.title))
        if wishes.cursor != old.cursor:
            with suppress(pygame.error):  # not every video driver has cursors
                if wishes.cursor is None:
                    pygame.mouse.set_cursor((8, 8), (0, 0), (0,) * 8, (0,) * 8)
                else:
                    pygame.mouse.set_cursor(_CURSORS[wishes.cursor])
        self._follow_field(old, wishes)
        if (wishes.full_screen, wishes.display) != (old.full_screen, old.display):
            try:
                self._switch_full_screen(wishes.full_screen, wishes.display)
            except pygame.error as error:
                self.scene.tell_of_full_screen(str(error))

    def _follow_field(self, old: Wishes, wishes: Wishes) -> None:
        """Outside a field, an input method would swallow the letters that are shortcuts."""
        if old.field not in (None, wishes.field):
            pygame.key.stop_text_input()  # which also forgets a dead key
        if wishes.field_box and wishes.field_box != old.field_box:
            points = self.window.size[0] / self.canvas.size[0]  # in a pixel
            pygame.key.set_text_input_rect([round(side * points) for side in wishes.field_box])
        if wishes.field not in (None, old.field):
            pygame.key.start_text_input()

    def _switch_full_screen(self, is_on: bool, display: int) -> None:
        window = self.window
        pygame.display.set_allow_screensaver(not is_on)
        if self._came_from or display or not is_on:
            window.set_windowed()
            self._x11.leave_full_screen()
        elif self._x11.is_full_screen:
            return  # the window manager has done it, and knows the size to go back to
        if display:
            self._came_from = self._came_from or window.position
            move_to(window, display)
        elif self._came_from:
            window.position, self._came_from = self._came_from, None
        if is_on:
            window.set_fullscreen(desktop=True)
