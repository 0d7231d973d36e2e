"""Keeping the exhibit over the whole screen, whatever the desktop does."""

import ctypes
import math
from contextlib import suppress
from functools import cache

import pygame

_DISTURBANCES = {pygame.WINDOWFOCUSLOST, pygame.WINDOWMOVED, pygame.WINDOWMINIMIZED}
_SETTLES_IN = 0.5  # s
_OWN_ECHO = 2  # s, for which the events that a reclaim causes may still arrive
_LOOKS_EVERY = 1  # s


class FullScreen:
    def __init__(self, window: pygame.Window, display: int) -> None:
        self.needs_new_window = False
        self._window, self._display = window, display
        self._reclaims_at, self._reclaimed_at, self._looked_at = math.inf, -math.inf, -math.inf
        self._screen = _screen_size(display)
        self._looks_out_of_step = 0

    def keep(self, kinds: set[int], now: float) -> None:
        """A window manager that starts later gives the window a frame, until it is asked again."""
        if kinds & _DISTURBANCES and now - self._reclaimed_at > _OWN_ECHO:
            self._reclaims_at = min(self._reclaims_at, now + _SETTLES_IN)
        if now >= self._reclaims_at:
            self._reclaims_at, self._reclaimed_at = math.inf, now
            with suppress(pygame.error):
                self._window.restore()
                self._window.set_windowed()
                self._window.set_fullscreen(desktop=True)
                self._window.focus()
        if now - self._looked_at >= _LOOKS_EVERY:
            self._looked_at = now
            self._look_at_screen()

    def _look_at_screen(self) -> None:
        """On Windows, or with no window manager, a new resolution leaves the window as it was."""
        screen = _screen_size(self._display)
        if screen in (self._screen, self._window.size):
            self._screen, self._looks_out_of_step = screen, 0
        else:
            self._looks_out_of_step += 1
            self.needs_new_window = self._looks_out_of_step > 2


def _screen_size(display: int) -> tuple[int, int] | None:
    if pygame.display.get_driver() == "windows":
        sizes = pygame.display.get_desktop_sizes()
        return sizes[display - 1 if display <= len(sizes) else 0] if sizes else None
    return _x11_screen_size()


def _x11_screen_size() -> tuple[int, int] | None:
    """SDL keeps the size that it saw at its start, so this asks the X server anew."""
    if pygame.display.get_driver() != "x11" or (xlib := _xlib()) is None:
        return None
    if not (display := ctypes.c_void_p(xlib.XOpenDisplay(None))):
        return None
    screen = xlib.XDefaultScreen(display)
    size = xlib.XDisplayWidth(display, screen), xlib.XDisplayHeight(display, screen)
    xlib.XCloseDisplay(display)
    return size


@cache
def _xlib() -> ctypes.CDLL | None:
    try:
        xlib = ctypes.CDLL("libX11.so.6")
    except OSError:
        return None
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    return xlib
