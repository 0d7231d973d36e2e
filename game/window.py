"""The real window and its main loop."""

import gc
import locale
import os
import sys
import time
from contextlib import suppress
from importlib.resources import files
from itertools import zip_longest
from pathlib import Path

import pygame

from collision_lab.engine import InputError

from .files.document import Document, is_built_in
from .files.reading import STANDARD_INPUT
from .files.settings_file import data_folder, read_view, settings_path, write_view
from .scene.arrangement import DESIGN_SIZE
from .scene.scene import Scene
from .scene.top_bar import NAME
from .state.lab import Lab
from .state.messages import Message
from .widgets.typeface import printable

_SMALLEST = (800, 450)
_IDLE_RATE = 60  # polls a second; waiting for an event instead costs SDL several times as much
_SCREENLESS_DRIVERS = ("offscreen", "dummy", "evdev")
_SDL_DEFAULTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # coming from the slides, one click on Play is enough
    "SDL_VIDEO_X11_WMCLASS": "collision-lab",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",  # or the whole desktop loses its effects
}
_NO_DISPLAY = (
    "The window cannot open, because no display was found. Without one, "
    "“collision-lab run” prints the tables and “collision-lab render” draws the picture."
)


def open_window(document: Document, source: str) -> None:
    """`source` is the built-in name or the file that the document came from."""
    gc.freeze()  # or each full collection would go through all the modules, for two frames' time
    lab = Lab(document.scenario, time.perf_counter)
    try:
        loop = MainLoop(lab, _create_window(), settings_path(), data_folder())
        is_file = not is_built_in(source) and source != STANDARD_INPUT
        report = lab.report  # such as the offer of unsaved work
        lab.desk.show(document, Path(source) if is_file else None)
        lab.report = report or lab.report
        pacer = pygame.Clock()
        playing_rate = _refresh_rate()
        while not lab.quitting:
            loop.frame()
            pacer.tick(_IDLE_RATE if loop.scene.is_still else playing_rate)
        loop.scene.controls.set_focus(None)  # which applies what was being typed
    finally:
        lab.desk.jobs.cancel()
        lab.desk.keep_work()
        pygame.quit()


class MainLoop:
    def __init__(
        self,
        lab: Lab,
        window: pygame.Window,
        settings: Path | None = None,
        data: Path | None = None,
    ) -> None:
        """`settings` is a file for the view options, and `data` a folder for all else kept."""
        if settings:
            view, trouble = read_view(settings)
            lab.change_view(view)
            lab.report = Message("note", trouble) if trouble else None
        if data:
            lab.desk.keep_in(data)
        self._settings, self._saved_view = settings, lab.view
        self.lab = lab
        self.window = window
        self.scene = Scene(lab, window.get_surface())
        self._sizes: object = None
        self._title = NAME
        self._full_screen = False
        self._cursor = pygame.SYSTEM_CURSOR_ARROW

    def frame(self) -> None:
        events = pygame.event.get()
        kinds = {event.type for event in events}
        resized = self._follow_size(pygame.WINDOWSIZECHANGED in kinds)
        was_still = self.scene.is_still
        # Time passes first, so that a Play or a Pause takes effect from the moment it is seen.
        self.lab.tick()
        for event, following in zip_longest(events, events[1:]):
            # Dragging a ball in a crowd takes a while, so only the last of a run of moves counts.
            if not (following and event.type == following.type == pygame.MOUSEMOTION):
                self.scene.handle(event)
        self._remember_view()
        if was_still and not (events or resized):
            return
        if self.scene.draw() or pygame.WINDOWEXPOSED in kinds:
            self.window.flip()
        if self.lab.kinds:
            # A crowd frees as much as it makes, so Python would put this off until it took 0.1 s.
            gc.collect(0)
        self._follow_title()
        self._follow_cursor()
        self._follow_full_screen()

    def _remember_view(self) -> None:
        if self._settings and self._saved_view != self.lab.view:
            self._saved_view = self.lab.view
            try:
                write_view(self._settings, self.lab.view)
            except InputError as error:
                self.lab.setup.notice = str(error)

    def _follow_size(self, replaced: bool) -> bool:
        """A size that changed and changed back has still `replaced` the surface's pixels."""
        surface = self.window.get_surface()
        sizes = surface.size, self.window.size
        if sizes == self._sizes and not replaced:
            return False
        self._sizes = sizes
        self.scene.resize(surface, pixels_per_point=surface.width / self.window.size[0])
        return True

    def _follow_title(self) -> None:
        desk = self.lab.desk
        title = f"{printable(desk.name)}{'*' * desk.is_unsaved} - {NAME}" if desk.name else NAME
        if title != self._title:
            self._title = title
            _set_title(self.window, title)

    def _follow_cursor(self) -> None:
        if self._cursor != self.scene.cursor:
            self._cursor = self.scene.cursor
            with suppress(pygame.error):  # not every video driver has system cursors
                pygame.mouse.set_cursor(self._cursor)

    def _follow_full_screen(self) -> None:
        if self._full_screen != self.lab.full_screen:
            self._full_screen = self.lab.full_screen
            try:
                if self._full_screen:
                    self.window.set_fullscreen(desktop=True)
                else:
                    self.window.set_windowed()
            except pygame.error as error:
                self.lab.setup.notice = f"Full screen could not be switched: {error}"


def _create_window() -> pygame.Window:
    for name, value in _SDL_DEFAULTS.items():
        os.environ.setdefault(name, value)
    if sys.platform == "linux" and "XDG_RUNTIME_DIR" not in os.environ:
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm")  # Wayland would only complain
    try:
        pygame.display.init()
    except pygame.error as error:
        raise InputError(f"{_NO_DISPLAY} ({error})") from None
    driver = pygame.display.get_driver()
    if driver in _SCREENLESS_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
        raise InputError(_NO_DISPLAY)
    if driver == "x11":
        # The picture is drawn in memory. Sending it through OpenGL is slow without a GPU.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()
    window = pygame.Window(NAME, _opening_size(), resizable=True, allow_high_dpi=True)
    _set_title(window, NAME)
    window.minimum_size = _SMALLEST
    window.set_icon(pygame.image.load(str(files("collision_lab.assets") / "icon.png")))
    pygame.key.set_repeat(400, 35)
    pygame.key.start_text_input()
    return window


def _set_title(window: pygame.Window, title: str) -> None:
    """On X11 in a UTF-8 locale, SDL tags it with a type that tools like xdotool cannot read."""
    users = locale.setlocale(locale.LC_CTYPE)
    if pygame.display.get_driver() == "x11":
        locale.setlocale(locale.LC_CTYPE, "C")
    window.title = ""  # SDL skips a title that has not changed
    window.title = title
    locale.setlocale(locale.LC_CTYPE, users)


def _opening_size() -> tuple[int, int]:
    """The design's size; less on a small screen, and more on one with very many pixels."""
    (width, height), (screen_width, screen_height) = (
        DESIGN_SIZE,
        pygame.display.get_desktop_sizes()[0],
    )
    fit = min(screen_width / width, screen_height / height)
    scale = max(min(1, 0.92 * fit), 2 / 3 * fit)
    return round(width * scale), round(height * scale)


def _refresh_rate() -> int:
    reported = max(pygame.display.get_desktop_refresh_rates(), default=0)
    return min(max(reported, 60), 144)
