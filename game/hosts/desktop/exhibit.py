"""The exhibit's window and main loop, as the supervisor's child."""

import faulthandler
import gc
import io
import os
import pickle
import sys
import time
import traceback

import pygame

from ...files.kiosk_file import Kiosk
from ...scene.kiosk.scene import KioskScene
from ...session.kiosk.exhibit import Exhibit
from .display import (
    NoDisplayError,
    create_window,
    middle_of,
    start_display,
    system_language,
    system_region,
)
from .full_screen import FullScreen
from .loop import Loop, next_events
from .signals import HANG_TIME, HEARTBEAT, NEW_RESOLUTION, NO_DISPLAY, STAFF_EXIT, on_termination

_FRAME = 1 / 60  # s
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


class KioskLoop(Loop[KioskScene]):
    def __init__(self, exhibit: Exhibit, window: pygame.Window) -> None:
        super().__init__(window, KioskScene(exhibit, window.get_surface()))
        self.exhibit = exhibit
        self._scenes_shown = exhibit.scenes_shown

    def frame(self) -> set[int]:
        """Returns the kinds of event that it saw."""
        events, scene = next_events(), self.scene
        kinds = {event.type for event in events}
        self.follow_size(kinds)
        scene.tick()
        self.handle(events)
        self.speaker.follow(self.exhibit.visit.lab)
        self.show(self.exhibit.visit.lab, kinds)
        if self._scenes_shown != self.exhibit.scenes_shown:
            self._scenes_shown, scene.shows_pointer = self.exhibit.scenes_shown, False
            gc.collect()  # the visit that has ended is a cycle, and a cut hides the pause
        self.follow_cursor(scene.cursor if scene.shows_pointer else None)
        return kinds


def run_supervised() -> bool:
    """Whether it ended as it should. The configuration arrives on standard input."""
    is_ending = []
    on_termination(lambda: is_ending.append(True))
    try:
        if isinstance(sys.stderr, io.TextIOWrapper):  # as the supervisor reads it, on any system
            sys.stderr.reconfigure(encoding="utf-8", errors="replace")
        faulthandler.enable()
        kiosk: Kiosk = pickle.load(sys.stdin.buffer)
        window = _create_window(kiosk)
        gc.freeze()
        loop = KioskLoop(
            Exhibit(kiosk, time.perf_counter, system_language(), system_region()), window
        )
        full_screen, next_beat = FullScreen(window, kiosk.display), 0.0
        while not (is_ending or loop.exhibit.door.has_opened or full_screen.needs_new_window):
            began = time.perf_counter()
            full_screen.keep(loop.frame(), began)
            if began >= next_beat:
                next_beat = began + _BEATS_EVERY
                _tell(HEARTBEAT)
                # It logs where it hung, and ends it even if the supervisor has gone.
                faulthandler.dump_traceback_later(HANG_TIME - 1, exit=True)
            time.sleep(min(max(began + _FRAME - time.perf_counter(), 0), _FRAME))
        if loop.exhibit.door.has_opened:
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
    window.grab_keyboard = True  # so that the desktop's own shortcuts come here, where it can be
    pygame.display.set_allow_screensaver(False)
    return window
