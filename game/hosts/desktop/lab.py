"""The real window and its main loop."""

import time
from pathlib import Path

import pygame

from collision_lab.engine import InputError
from collision_lab.engine.phrases import phrase

from ...files.document import Document, is_built_in
from ...files.reading import STANDARD_INPUT
from ...files.settings_file import (
    Settings,
    data_folder,
    read_settings,
    settings_path,
    write_settings,
)
from ...scene.arrangement import DESIGN_SIZE
from ...scene.bars.top_bar import NAME
from ...scene.scene import Scene
from ...session.lab import Lab
from ...session.notices import Message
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
    lab = Lab(document.scenario, time.perf_counter)
    try:
        window = _create_window()
        lab.system_language, lab.region = system_language(), system_region()
        loop = MainLoop(lab, window, settings_path(), data_folder())
        is_file = not is_built_in(source) and source != STANDARD_INPUT
        report = lab.report  # such as the offer of unsaved work
        lab.desk.show(document, Path(source) if is_file else None)
        lab.report = report or lab.report
        pacer = pygame.Clock()
        playing_rate = _refresh_rate()
        while not lab.quitting:
            loop.frame()
            pacer.tick(_IDLE_RATE if loop.scene.is_still else playing_rate)
    finally:
        lab.desk.jobs.cancel()
        lab.desk.keeper.keep_now()  # after a failure or Ctrl+C too
        pygame.quit()


class MainLoop(Loop[Scene]):
    def __init__(
        self,
        lab: Lab,
        window: pygame.Window,
        settings: Path | None = None,
        data: Path | None = None,
    ) -> None:
        """`settings` is a file for the preferences, and `data` a folder for all else kept."""
        if settings:
            (view, lab.preferences), trouble = read_settings(settings)
            lab.change_view(view)
            lab.report = Message("note", trouble) if trouble else None
        if data:
            lab.desk.keep_in(data)
        self._settings = settings
        self._saved = self._tried = Settings(lab.own_view, lab.preferences)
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
        self.lab.lessons.watch_run()  # a jump can reach an outcome, and no frame may follow
        self.speaker.follow(self.lab)
        self._remember_settings()
        if was_still and not (events or resized):
            return
        self.show(self.lab, kinds)
        if self.lab.cover == "preferences":  # a projector may just have been plugged in
            self.lab.display_count = pygame.display.get_num_displays()
        self._follow_title()
        self.follow_cursor(self.scene.cursor)
        self._follow_full_screen()

    def _remember_settings(self) -> None:
        lab = self.lab
        if self._settings and self._tried != (settings := Settings(lab.own_view, lab.preferences)):
            self._tried = settings
            try:
                write_settings(self._settings, self._saved, settings)
                self._saved = settings
            except InputError as error:
                lab.setup.notice = str(error)

    def _follow_title(self) -> None:
        desk = self.lab.desk
        title = f"{printable(desk.name)}{'*' * desk.is_unsaved} - {NAME}" if desk.name else NAME
        if title != self._title:
            self._title = title
            set_title(self.window, title)

    def _follow_full_screen(self) -> None:
        lab, window = self.lab, self.window
        is_presenting = lab.presentation.is_on
        display = lab.chosen_display if is_presenting else 0
        if (wanted := (lab.full_screen or is_presenting, display)) == self._full_screen:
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
