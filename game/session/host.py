"""What a session needs of the computer that it runs on."""

from datetime import datetime
from pathlib import Path
from typing import Protocol

from ..readings.clicks import Click
from ..text.region import Region


class Picker(Protocol):
    """A browser's own means of taking and giving files."""

    def choose_file(self) -> None:
        """If the user chooses one, it arrives as a dropped file does."""

    def download(self, name: str, content: bytes) -> None:
        """Nothing tells whether the browser, or the user, then keeps it."""


class Host(Protocol):
    language: str  # the system's, if the window has it
    region: Region
    settings_file: Path | None  # with None, nothing is kept for next time
    data_folder: Path | None
    exhibit_folder: Path | None  # for its counts. It has no data folder, so a visit leaves nothing
    address: str  # of the page that the lab runs in, without its #; empty on the desktop
    picker: Picker | None  # with None, the lab shows the computer's folders itself
    reduces_motion: bool
    has_keys: bool  # a phone or a tablet has none, so hints must not name any
    volume: float  # of every sound, from 0 to 1

    def clock(self) -> float:
        """Seconds, from any origin."""

    def local_time(self) -> datetime:
        """What a clock on the wall shows. It can jump either way."""

    def copy(self, text: str) -> bool:
        """Returns whether the clipboard could be reached."""

    def paste(self) -> str: ...

    def sound(self, click: Click | None) -> None:
        """It is called on each frame on which a click could come."""

    def picture_of(self, part: str) -> bytes:
        """The window, its "arena", its "right now" or its "card", as a PNG."""

    def display_count(self) -> int: ...
