"""The browser, as a session sees it."""

import math
import time
from array import array
from collections.abc import Callable
from datetime import datetime
from functools import cache
from pathlib import Path

from ...readings.clicks import Click
from ...session.host import Picker
from ...text.language import ENGLISH, code_in
from ...text.region import region_of
from ..waveform import RATE, waveform
from .browser import Browser
from .picker import PagePicker
from .storage import FOLDER

_WAKES_EVERY = 5  # s


class WebHost:
    volume = 1.0

    def __init__(self, browser: Browser, keeps_files: bool) -> None:
        languages = browser.languages.split(",")
        self.language = next(filter(None, map(code_in, languages)), ENGLISH)
        self.region, self.address = region_of(languages[0]), browser.address
        self.is_refused_storage = not browser.keep_in_storage(str(FOLDER))
        self.settings_file: Path | None = FOLDER / "settings.toml" if keeps_files else None
        self.data_folder: Path | None = FOLDER if keeps_files else None
        self.exhibit_folder: Path | None = FOLDER
        self.picker: Picker | None = PagePicker(browser)
        self.reduces_motion, self.has_keys = False, browser.has_keys
        self.take_picture: Callable[[str], bytes] | None = None  # set once there is a scene
        self._browser = browser
        self._woken_at = -math.inf

    def clock(self) -> float:
        return time.perf_counter()

    def local_time(self) -> datetime:
        return datetime.now()

    def copy(self, text: str) -> bool:
        return self._browser.copy(text)

    def paste(self) -> str:
        """A page cannot ask for it. What the user pastes arrives as an event."""
        return ""

    def sound(self, click: Click | None) -> None:
        """With no click, it only wakes the speaker, so that the first one is not lost."""
        if click:
            samples = _samples(click.timbre)
            self._browser.sound(samples, RATE, click.loudness * self.volume)
        elif self.clock() - self._woken_at > _WAKES_EVERY:
            self._woken_at = self.clock()
            self._browser.sound(array("h"), RATE, 0)

    def picture_of(self, part: str) -> bytes:
        assert self.take_picture
        return self.take_picture(part)

    def display_count(self) -> int:
        return 1


@cache
def _samples(timbre: tuple[float, bool, int, bool]) -> "array[int]":
    return array("h", waveform(*timbre).tobytes())
