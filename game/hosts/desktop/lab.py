"""The lab in a window of its own, or as a picture."""

from functools import partial
from pathlib import Path

import pygame

from ...files.document import Document, is_built_in
from ...files.link import names_link
from ...files.reading import STANDARD_INPUT
from ...files.settings_file import data_folder, settings_path
from ...scene.lab_scene import DESIGN_SIZE, LabScene
from ...session.session import Session
from .canvas import SurfaceCanvas
from .display import create_window, start_display, system_language, system_region
from .host import DesktopHost
from .loop import Loop

_SMALLEST = (450, 450)
_WITHOUT_A_DISPLAY = (
    " Without one, “collision-lab run” prints the tables and “collision-lab render” draws the "
    "picture."
)


def open_window(document: Document, source: str) -> None:
    """`source` is the built-in name, the file or the link that the document came from."""
    session = None
    try:
        window = _create_window()
        host = DesktopHost(
            language=system_language(),
            region=system_region(),
            settings_file=settings_path(),
            data_folder=data_folder(),
        )
        session = Session(document.scenario, host)
        is_file = not is_built_in(source) and source != STANDARD_INPUT
        report = session.notices.report  # such as the offer of unsaved work
        if names_link(source):
            session.documents.open_link(source)
        else:
            session.documents.show(document, Path(source) if is_file else None)
        session.notices.report = report or session.notices.report
        Loop(window, host, partial(LabScene, session)).run()
    finally:
        if session:
            session.jobs.cancel()
            session.keeper.keep_now()  # after a failure or Ctrl+C too
        pygame.quit()


def picture_of(session: Session, size: tuple[int, int]) -> bytes:
    """As a PNG. It needs no display."""
    pygame.font.init()
    canvas = SurfaceCanvas(pygame.Surface(size))
    scene = LabScene(session, canvas)
    scene.draw()
    return canvas.png_of(scene.layout().window)


def _create_window() -> pygame.Window:
    start_display(_WITHOUT_A_DISPLAY)
    window = create_window(_opening_size(), resizable=True, hidden=True)
    window.minimum_size = _SMALLEST  # SDL sets the size anew, which on screen could undo a resize
    window.show()
    pygame.display.set_allow_screensaver(True)  # SDL keeps it off unless told
    return window


def _opening_size() -> tuple[int, int]:
    """The design's size; less on a small screen, and more on one with very many pixels."""
    (width, height), screen = DESIGN_SIZE, pygame.display.get_desktop_sizes()[0]
    fit = min(screen[0] / width, screen[1] / height)
    scale = max(min(1, 0.92 * fit), 2 / 3 * fit)
    return round(width * scale), round(height * scale)
