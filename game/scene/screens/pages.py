"""The pages that take the lab's place, by their names in the screen state."""

from collections.abc import Callable

from ...session.session import Session
from ...ui.geometry import Box
from ...ui.node import Node
from .chooser import chooser
from .file import file
from .hand_in import hand_in
from .help import help_page
from .lesson_editor import lesson_editor
from .lessons import lessons
from .marking import marking
from .more import more
from .settings import settings
from .share import share
from .solver import solver
from .trials import trials
from .worksheets import worksheets_page

PAGES: dict[str, Callable[[Session, Box], Node]] = {
    "lessons": lessons,
    "hand in": hand_in,
    "lesson editor": lesson_editor,
    "solver": solver,
    "more": more,
    "file": file,
    "chooser": chooser,
    "share": share,
    "trials": trials,
    "worksheets": worksheets_page,
    "marking": marking,
    "settings": settings,
    "help": help_page,
}
