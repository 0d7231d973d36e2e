"""The desktop, as a session sees it."""

import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

import pygame

from ...readings.clicks import Click
from ...session.host import Picker
from ...text.language import ENGLISH
from ...text.region import Region
from . import x11
from .speaker import Speaker


class DesktopHost:
    address = ""
    picker: Picker | None = None
    reduces_motion = False
    has_keys = True
    volume = 1.0
    exhibit_folder: Path | None = None

    def __init__(
        self,
        clock: Callable[[], float] = time.perf_counter,
        language: str = ENGLISH,
        region: Region | None = None,
        settings_file: Path | None = None,
        data_folder: Path | None = None,
        local_time: Callable[[], datetime] = datetime.now,
    ) -> None:
        self.language, self.region = language, region or Region()
        self.settings_file, self.data_folder = settings_file, data_folder
        self.speaker = Speaker(clock)
        self.take_picture: Callable[[str], bytes] | None = None  # set once there is a window
        self._clock, self._local_time = clock, local_time

    def clock(self) -> float:
        return self._clock()

    def local_time(self) -> datetime:
        return self._local_time()

    def copy(self, text: str) -> bool:
        try:
            pygame.scrap.put_text(text)
        except (pygame.error, ValueError):  # the second is for text that cannot be encoded
            return False
        return True

    def paste(self) -> str:
        try:
            return pygame.scrap.get_text()
        except (pygame.error, UnicodeError):
            return ""

    def sound(self, click: Click | None) -> None:
        if self.volume:
            self.speaker.play(click and click._replace(loudness=click.loudness * self.volume))

    def picture_of(self, part: str) -> bytes:
        assert self.take_picture
        return self.take_picture(part)

    def display_count(self) -> int:
        return len(x11.displays()) or pygame.display.get_num_displays()
