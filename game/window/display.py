"""Opening SDL's window, and what else the lab and the exhibit need of the display."""

import locale
import os
import sys
from collections.abc import Iterator
from importlib.resources import files
from itertools import zip_longest
from typing import Any

import pygame

from collision_lab.engine import InputError

from ..files.language import ENGLISH, code_in
from ..scene.bars.top_bar import NAME
from ..scene.parts.screen import Screen
from ..widgets.typeface import typeface_of

_SCREENLESS_DRIVERS = ("offscreen", "dummy", "evdev")
_SDL_DEFAULTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # coming from the slides, one click on Play is enough
    "SDL_VIDEO_X11_WMCLASS": "collision-lab",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",  # or the whole desktop loses its effects
}
_CENTERED_ON = 0x2FFF0000  # SDL's position for the middle of a display, plus its index


class NoDisplayError(InputError):
    """It may only be that the display is not ready yet."""


def start_display(advice: str = "") -> None:
    for name, value in _SDL_DEFAULTS.items():
        os.environ.setdefault(name, value)
    if sys.platform == "linux" and "XDG_RUNTIME_DIR" not in os.environ:
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm")  # Wayland would only complain
    no_display = f"The window cannot open, because no display was found.{advice}"
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(f"{no_display} ({error})") from None
    driver = pygame.display.get_driver()
    if driver in _SCREENLESS_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
        raise NoDisplayError(no_display)
    if driver == "x11":
        # The picture is drawn in memory. Sending it through OpenGL is slow without a GPU.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()
    pygame.register_quit(typeface_of.cache_clear)  # its fonts would be of no use after that


def create_window(size: tuple[int, int], **options: Any) -> pygame.Window:
    window = pygame.Window(NAME, size, allow_high_dpi=True, **options)
    set_title(window, NAME)
    window.set_icon(pygame.image.load(str(files("collision_lab.assets") / "icon.png")))
    pygame.key.set_repeat(400, 35)
    return window


def middle_of(display: int) -> tuple[int, int]:
    """A position for a window. Displays count from 1."""
    return _CENTERED_ON + display - 1, _CENTERED_ON + display - 1


def set_title(window: pygame.Window, title: str) -> None:
    """On X11 in a UTF-8 locale, SDL tags it with a type that tools like xdotool cannot read."""
    users = locale.setlocale(locale.LC_CTYPE)
    if pygame.display.get_driver() == "x11":
        locale.setlocale(locale.LC_CTYPE, "C")
    window.title = ""  # SDL skips a title that has not changed
    window.title = title
    locale.setlocale(locale.LC_CTYPE, users)


def system_language() -> str:
    """The first of the user's languages that the window has."""
    in_order = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    names = next(filter(None, map(os.environ.get, in_order)), "").split(":")
    if names == [""]:  # as on Windows and macOS
        names = [each["language"] for each in pygame.system.get_pref_locales()]
    return next(filter(None, map(code_in, names)), ENGLISH)


def without_outdated_moves(events: list[pygame.Event]) -> Iterator[pygame.Event]:
    """Dragging a ball in a crowd takes a while, so only the last of a run of moves counts."""

    def mover(event: pygame.Event | None) -> object:
        is_move = event and event.type in (pygame.MOUSEMOTION, pygame.FINGERMOTION)
        return event and is_move and (event.type, getattr(event, "finger_id", None))

    for event, following in zip_longest(events, events[1:]):
        if not (mover(event) and mover(event) == mover(following)):
            yield event


class SizeWatch:
    """Tells a screen when its window has a new surface."""

    def __init__(self) -> None:
        self._sizes: object = None

    def follow(self, window: pygame.Window, screen: Screen[Any], kinds: set[int]) -> bool:
        """A size that changed and changed back has still replaced the surface's pixels."""
        surface = window.get_surface()
        sizes = surface.size, window.size
        if sizes == self._sizes and pygame.WINDOWSIZECHANGED not in kinds:
            return False
        self._sizes = sizes
        screen.resize(surface, pixels_per_point=surface.width / window.size[0])
        return True
