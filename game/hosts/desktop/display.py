"""Opening SDL's window, and what else the lab and the exhibit need of the display."""

import locale
import os
import sys
from importlib.resources import files
from typing import Any

import pygame

from collision_lab.engine import InputError

from ...scene.scene import NAME
from ...text.language import ENGLISH, code_in
from ...text.region import Region, region_of
from . import x11
from .typeface import typeface_of

_SCREENLESS_DRIVERS = ("offscreen", "dummy", "evdev")
_SDL_DEFAULTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_IME_SHOW_UI": "1",  # or Windows shows no list of candidates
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
    if sys.platform == "win32":  # with no speakers plugged in, WASAPI waits 8 s for some
        os.environ.setdefault("SDL_AUDIODRIVER", "directsound")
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


def move_to(window: pygame.Window, display: int) -> None:
    boxes = x11.displays()
    if display <= len(boxes):
        (x, y), (width, height) = boxes[display - 1].center, window.size
        window.position = x - width // 2, y - height // 2
    else:
        window.position = middle_of(display)


def set_title(window: pygame.Window, title: str) -> None:
    if pygame.display.get_driver() != "x11":  # Windows cannot set some of its own locales back
        window.title = title
        return
    # In a UTF-8 locale, SDL tags it with a type that tools like xdotool cannot read.
    users = locale.setlocale(locale.LC_CTYPE)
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


def system_region() -> Region:
    """Whose numbers the user writes, which need not be those of their language."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_NUMERIC", "LANG"))), "")
    if name:
        return region_of(name)
    locales = pygame.system.get_pref_locales()  # as on Windows and macOS
    return next((Region(each["language"], each["country"] or "") for each in locales), Region())
