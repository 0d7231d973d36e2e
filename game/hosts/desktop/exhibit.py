"""The exhibit's window, as the supervisor's child."""

import faulthandler
import gc
import io
import os
import pickle
import sys
import time
import traceback
from collections.abc import Callable
from functools import partial

import pygame

from ...files.kiosk_file import Kiosk
from ...files.settings_file import data_folder
from ...scene.exhibit_scene import ExhibitScene
from ...session.kiosk.exhibit import Exhibit
from ...text.language import compiled_catalogues
from .display import (
    NoDisplayError,
    create_window,
    middle_of,
    start_display,
    system_language,
    system_region,
)
from .full_screen import FullScreen
from .host import DesktopHost
from .loop import Loop
from .signals import HANG_TIME, HEARTBEAT, NEW_RESOLUTION, NO_DISPLAY, STAFF_EXIT, on_termination

_BEATS_EVERY = 0.5  # s
_SDL_SETTINGS = {
    "SDL_NO_SIGNAL_HANDLERS": "1",  # or SIGTERM would arrive as a request to close, and be ignored
    "SDL_TOUCH_MOUSE_EVENTS": "0",
    "SDL_MOUSE_TOUCH_EVENTS": "0",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "0",
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",
    "SDL_ALLOW_ALT_TAB_WHILE_GRABBED": "0",
    "SDL_WINDOWS_NO_CLOSE_ON_ALT_F4": "1",
    "SDL_HINT_FORCE_RAISEWINDOW": "1",  # or Windows refuses to give the focus back
    "SDL_VIDEO_MAC_FULLSCREEN_SPACES": "0",  # whose animation would show the desktop
}


class _Watch:
    """Between frames, it keeps the window over the whole screen and sends the heartbeat."""

    def __init__(self, full_screen: FullScreen, is_ending: Callable[[], bool]) -> None:
        self._full_screen, self._is_ending = full_screen, is_ending
        self._next_beat = 0.0

    def between_frames(self, kinds: set[int]) -> bool:
        now = time.perf_counter()
        self._full_screen.keep(kinds, now)
        if now >= self._next_beat:
            self._next_beat = now + _BEATS_EVERY
            _tell(HEARTBEAT)
            # This logs where the window hung, and ends it even if the supervisor has gone.
            faulthandler.dump_traceback_later(HANG_TIME - 1, exit=True)
        return not (self._is_ending() or self._full_screen.needs_new_window)


def run_supervised() -> bool:
    """Returns whether it ended as it should. The configuration arrives on standard input."""
    is_ending = []
    on_termination(lambda: is_ending.append(True))
    try:
        if isinstance(sys.stderr, io.TextIOWrapper):  # as the supervisor reads it, on any system
            sys.stderr.reconfigure(encoding="utf-8", errors="replace")
        faulthandler.enable()
        kiosk, catalogues = pickle.load(sys.stdin.buffer)
        compiled_catalogues.update(catalogues)
        window = _create_window(kiosk)
        gc.freeze()
        host = DesktopHost(language=system_language(), region=system_region())
        host.exhibit_folder = data_folder()
        exhibit, full_screen = Exhibit(kiosk, host), FullScreen(window, kiosk.display)
        watch = _Watch(full_screen, lambda: bool(is_ending))
        Loop(window, host, partial(ExhibitScene, exhibit)).run(watch.between_frames)
        if exhibit.door.has_opened:
            _tell(STAFF_EXIT)
        elif full_screen.needs_new_window:
            _tell(NEW_RESOLUTION)
    except NoDisplayError:
        _tell(NO_DISPLAY)
    except BrokenPipeError:
        pass  # the supervisor has gone
    except Exception:
        traceback.print_exc()  # for the log
        return False
    finally:
        pygame.quit()
    return True


def _tell(line: bytes) -> None:
    os.write(sys.stdout.fileno(), line)


def _create_window(kiosk: Kiosk) -> pygame.Window:
    os.environ.update(_SDL_SETTINGS)
    start_display()
    sizes = pygame.display.get_desktop_sizes()
    display = kiosk.display if kiosk.display <= len(sizes) else 1
    if display != kiosk.display:
        print(f"There is no display {kiosk.display}, so the first is used.", file=sys.stderr)
    window = create_window(
        sizes[display - 1], position=middle_of(display), fullscreen_desktop=True, resizable=True
    )
    window.grab_keyboard = True  # so that the desktop's own shortcuts do nothing
    pygame.display.set_allow_screensaver(False)
    return window
