"""The real window and its main loop."""

import time
from pathlib import Path

import pygame

from collision_lab.engine.phrases import phrase

from ...files.document import Document, is_built_in
from ...files.reading import STANDARD_INPUT
from ...files.settings_file import (
    data_folder,
    settings_path,
)
from ...scene.arrangement import DESIGN_SIZE
from ...scene.bars.top_bar import NAME
from ...scene.scene import Scene
from ...session.session import Session
from ...ui.typeface import printable
from .display import (
    create_window,
    middle_of,
    set_title,
    start_display,
    system_language,
    system_region,
)
from .loop import Loop, next_events

_SMALLEST = (800, 450)
_IDLE_RATE = 60  # polls a second; waiting for an event instead costs SDL several times as much
_WITHOUT_A_DISPLAY = (
    " Without one, “collision-lab run” prints the tables and “collision-lab render” draws the "
    "picture."
)


def open_window(document: Document, source: str) -> None:
    """`source` is the built-in name or the file that the document came from."""
    lab = Session(document.scenario, time.perf_counter)
    try:
        window = _create_window()
        lab.settings.system_language, lab.settings.region = system_language(), system_region()
        loop = MainLoop(lab, window, settings_path(), data_folder())
        is_file = not is_built_in(source) and source != STANDARD_INPUT
        report = lab.notices.report  # such as the offer of unsaved work
        lab.documents.show(document, Path(source) if is_file else None)
        lab.notices.report = report or lab.notices.report
        pacer = pygame.Clock()
        playing_rate = _refresh_rate()
        while not lab.ui.is_quitting:
            loop.frame()
            pacer.tick(_IDLE_RATE if loop.scene.is_still else playing_rate)
    finally:
        lab.jobs.cancel()
        lab.keeper.keep_now()  # after a failure or Ctrl+C too
        pygame.quit()


class MainLoop(Loop[Scene]):
    def __init__(
        self,
        lab: Session,
        window: pygame.Window,
        settings: Path | None = None,
        data: Path | None = None,
    ) -> None:
        """`settings` is a file for the preferences, and `data` a folder for all else kept."""
        if settings and (trouble := lab.settings.keep_in(settings)):
            lab.notices.tell(trouble)
        if data:
            lab.keeper.keep_in(data)
        lab.display_count = pygame.display.get_num_displays()
        self.lab = lab
        super().__init__(window, Scene(lab, window.get_surface()))
        self._title = NAME
        self._full_screen = False, 0  # and the display that was chosen for it
        self._came_from: tuple[int, int] | None = None

    def frame(self) -> None:
        events = next_events()
        kinds = {event.type for event in events}
        resized = self.follow_size(kinds)
        was_still = self.scene.is_still
        # Time passes first, so that a Play or a Pause takes effect from the moment it is seen.
        self.lab.tick()
        self.handle(events)
        self.lab.settle()  # a jump can reach an outcome, and no frame may follow
        self.speaker.follow(self.lab)
        if was_still and not (events or resized):
            return
        self.show(self.lab, kinds)
        if self.lab.ui.page == "preferences":  # a projector may just have been plugged in
            self.lab.display_count = pygame.display.get_num_displays()
        self._follow_title()
        self.follow_cursor(self.scene.cursor)
        self._follow_full_screen()

    def _follow_title(self) -> None:
        desk = self.lab.documents
        title = f"{printable(desk.name)}{'*' * desk.is_unsaved} - {NAME}" if desk.name else NAME
        if title != self._title:
            self._title = title
            set_title(self.window, title)

    def _follow_full_screen(self) -> None:
        lab, window = self.lab, self.window
        is_presenting = lab.ui.is_presenting
        display = lab.chosen_display if is_presenting else 0
        if (wanted := (lab.ui.full_screen or is_presenting, display)) == self._full_screen:
            return
        self._full_screen = wanted
        pygame.display.set_allow_screensaver(not wanted[0])
        try:
            if self._came_from or display or not wanted[0]:
                window.set_windowed()
            if display:
                self._came_from = self._came_from or window.position
                window.position = middle_of(display)
            elif self._came_from:
                window.position, self._came_from = self._came_from, None
            if wanted[0]:
                window.set_fullscreen(desktop=True)
        except pygame.error as error:
            lab.setup.notice = phrase(
                "Full screen could not be switched: {cause}", cause=str(error)
            )


def _create_window() -> pygame.Window:
    start_display(_WITHOUT_A_DISPLAY)
    window = create_window(_opening_size(), resizable=True, hidden=True)
    window.minimum_size = _SMALLEST  # SDL sets the size anew, which on screen could undo a resize
    window.show()
    pygame.key.start_text_input()
    pygame.display.set_allow_screensaver(True)  # SDL keeps it off unless told
    return window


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
