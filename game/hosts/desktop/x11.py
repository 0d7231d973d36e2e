"""What SDL 2 does not tell on X11: the true modifiers, full screen, and where the displays are."""

import ctypes
import locale
import struct
from ctypes import POINTER, byref, c_int, c_long, c_ulong, c_void_p
from functools import cache

import pygame

FULL_SCREEN = pygame.NUMEVENTS - 1  # an event whose `is_on` is the window manager's word

_KEY_PRESS, _BUTTON_PRESS, _PROPERTY_NOTIFY, _CLIENT_MESSAGE = 2, 4, 28, 33
_EVENT_SIZE = 24 * ctypes.sizeof(c_long)
# Every XEvent begins with its type, a serial number, a flag, its display and its window.
_ANY = "iLiPL"
_PRESS = struct.Struct(f"{_ANY}3L4iI")  # it ends with the modifiers
_PROPERTY = struct.Struct(f"{_ANY}L")  # it ends with the property's name
_MESSAGE = struct.Struct(f"{_ANY}Li5l")
_MODIFIERS = {1: pygame.KMOD_LSHIFT, 4: pygame.KMOD_LCTRL, 8: pygame.KMOD_LALT}
_TO_THE_WINDOW_MANAGER = 3 << 19  # SubstructureNotifyMask and SubstructureRedirectMask
_ATOM = 4


class _Monitor(ctypes.Structure):
    _fields_ = (
        ("name", c_ulong),
        ("flags", c_int * 3),
        ("box", c_int * 4),
        ("millimeters", c_int * 2),
        ("outputs", c_void_p),
    )


class X11:
    """It adds to SDL's events what the X server's own events say. Elsewhere there are none."""

    def __init__(self) -> None:
        self.is_full_screen = False
        self._window = 0
        if pygame.display.get_driver() == "x11":
            pygame.event.set_allowed(None)  # naming SYSWMEVENT would allow only posted ones

    def completed(self, batch: list[pygame.Event]) -> list[pygame.Event]:
        events, cause = [], b""
        for event in batch:
            if event.type == pygame.SYSWMEVENT:
                cause = getattr(event, "event", b"")
                if cause and self._changes_full_screen(cause):
                    events.append(pygame.Event(FULL_SCREEN, is_on=self.is_full_screen))
            else:
                events.append(_as_pressed(event, cause) if cause else event)
                cause = b""
        return events

    def leave_full_screen(self) -> None:
        """SDL leaves only a full screen that it has asked for itself."""
        if not (self.is_full_screen and (server := _server())):
            return
        xlib, display = server
        state, full_screen = _atom(b"_NET_WM_STATE"), _atom(b"_NET_WM_STATE_FULLSCREEN")
        remove = (0, full_screen, 0, 1, 0)
        message = _MESSAGE.pack(_CLIENT_MESSAGE, 0, 1, 0, self._window, state, 32, *remove)
        root, mask = c_ulong(xlib.XDefaultRootWindow(display)), c_long(_TO_THE_WINDOW_MANAGER)
        xlib.XSendEvent(display, root, False, mask, message.ljust(_EVENT_SIZE, b"\0"))
        xlib.XSync(display, False)
        # Full screen may be set again before the next frame, and that must count as a change.
        self.is_full_screen = False

    def _changes_full_screen(self, cause: bytes) -> bool:
        kind, *_, window, name = _PROPERTY.unpack_from(cause)
        if kind != _PROPERTY_NOTIFY or name != _atom(b"_NET_WM_STATE"):
            return False
        was_on, self._window = self.is_full_screen, window
        self.is_full_screen = _atom(b"_NET_WM_STATE_FULLSCREEN") in _atoms_in(window, name)
        return self.is_full_screen != was_on


def displays() -> list[pygame.Rect]:
    """Where they are now, since SDL keeps the places that it first saw. Empty if unknown."""
    if not ((server := _server()) and (xrandr := _library("libXrandr.so.2"))):
        return []
    (xlib, display), major, minor, count = server, c_int(), c_int(), c_int()
    xrandr.XRRQueryVersion(display, byref(major), byref(minor))
    if (major.value, minor.value) < (1, 5):
        return []
    xrandr.XRRGetMonitors.restype = POINTER(_Monitor)
    root = c_ulong(xlib.XDefaultRootWindow(display))
    if not (monitors := xrandr.XRRGetMonitors(display, root, True, byref(count))):
        return []
    boxes = [pygame.Rect(*monitor.box) for monitor in monitors[: count.value]]
    xrandr.XRRFreeMonitors(monitors)
    return boxes


def _as_pressed(event: pygame.Event, cause: bytes) -> pygame.Event:
    """SDL counts only the modifier keys that are down, and so misses Sticky Keys."""
    kind, _, _, display, *_, state = _PRESS.unpack_from(cause)
    pairs = (pygame.KEYDOWN, _KEY_PRESS), (pygame.MOUSEBUTTONDOWN, _BUTTON_PRESS)
    if (event.type, kind) not in pairs:
        return event
    others = getattr(event, "mod", 0) & ~(pygame.KMOD_SHIFT | pygame.KMOD_CTRL)
    details = {"mod": others | sum(mod for bit, mod in _MODIFIERS.items() if state & bit)}
    if kind == _KEY_PRESS and display and (xlib := _library("libX11.so.6")):
        text = ctypes.create_string_buffer(32)
        xlib.XLookupString(cause, text, len(text) - 1, None, None)
        return pygame.Event(event.type, event.dict | details, text=_decoded(text.value))
    return pygame.Event(event.type, event.dict | details)


def _decoded(text: bytes) -> str:
    return text.decode(locale.getencoding(), errors="ignore")


def _atoms_in(window: int, name: int) -> list[int]:
    if not (server := _server()):
        return []
    (xlib, display), count, atoms = server, c_ulong(), POINTER(c_ulong)()
    asked = c_ulong(window), c_ulong(name), c_long(0), c_long(64), False, c_ulong(_ATOM)
    answers = c_ulong(), c_int(), count, c_ulong(), atoms
    xlib.XGetWindowProperty(display, *asked, *map(byref, answers))
    found = [atoms[index] for index in range(count.value)]
    xlib.XFree(atoms)
    return found


def _atom(name: bytes) -> int:
    server = _server()
    return int(server[0].XInternAtom(server[1], name, False)) if server else 0


def _server() -> tuple[ctypes.CDLL, c_void_p] | None:
    return _connection() if pygame.display.get_driver() == "x11" else None


@cache
def _connection() -> tuple[ctypes.CDLL, c_void_p] | None:
    if not (xlib := _library("libX11.so.6")):
        return None
    xlib.XOpenDisplay.restype = c_void_p
    display = c_void_p(xlib.XOpenDisplay(None))
    return (xlib, display) if display else None


@cache
def _library(name: str) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(name)
    except OSError:
        return None
