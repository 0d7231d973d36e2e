"""Input, in a form that is the same for every host and every keyboard layout."""

import sys
from collections.abc import Hashable
from pathlib import Path
from typing import Literal, NamedTuple

from .geometry import Point

COMMAND_KEY = "Cmd" if sys.platform == "darwin" else "Ctrl"
ARROWS = {"←": (-1, 0), "→": (1, 0), "↑": (0, 1), "↓": (0, -1)}  # right, and up
MOUSE = "mouse"
LEFT_TO_A_BROWSER = ("F5", "F11", "Ctrl+E", "Ctrl+L", "Ctrl+Q")  # so a page never sees them


class Key(NamedTuple):
    name: str  # such as "R", "→" or "Ctrl+Z", where Ctrl stands for Cmd too
    shift: bool = False
    repeated: bool = False
    text: str = ""  # that it types

    @property
    def is_numeral(self) -> bool:
        """Whether a number can begin with it."""
        return self.name.isdecimal() or self.text in (*"0+-−.,",)


class Typed(NamedTuple):
    text: str
    is_composing: bool = False  # an input method may yet change it


class Pointer(NamedTuple):
    kind: Literal["down", "move", "up", "cancel"]  # the last is a finger that a browser has lost
    pixel: Point
    who: Hashable = MOUSE  # or a finger
    shift: bool = False


class Wheel(NamedTuple):
    clicks: float  # downward


class Dropped(NamedTuple):
    path: Path


class Pasted(NamedTuple):
    text: str  # that was pasted or dropped outside any field


class WindowEvent(NamedTuple):
    kind: Literal["pointer left", "focus lost", "close", "full screen", "windowed"]


Event = Key | Typed | Pointer | Wheel | Dropped | Pasted | WindowEvent
