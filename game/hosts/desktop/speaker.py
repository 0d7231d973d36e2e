"""The impacts' clicks. Where there is no audio device, it is silent."""

import math
import os
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress

import pygame

from ...readings.clicks import Click
from ..waveform import RATE, waveform

_STAYS_OPEN = 20  # s after the run stops, since an open device costs CPU time even in silence
_TRIES_EVERY = 60  # s, so that a device that is plugged in later is found
_TRIES_AFTER_A_LOSS = 2  # s


class Speaker:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._sounds: dict[Hashable, pygame.mixer.Sound] | None = None  # while open
        self._tried_at = self._wanted_at = -math.inf
        self._tries_every = _TRIES_EVERY

    def play(self, click: Click | None) -> None:
        """With no click, it only opens the device, so that the first one is not late."""
        self._wanted_at = now = self._clock()
        if self._sounds is None and now - self._tried_at > self._tries_every:
            self._open(now)
        if click and self._sounds is not None:
            self._play(click, self._sounds)

    def rest(self) -> None:
        if self._sounds is not None and self._clock() - self._wanted_at > _STAYS_OPEN:
            self._sounds, self._tried_at = None, -math.inf
            pygame.mixer.quit()

    def lose_device(self) -> None:
        """SDL would go on playing into a device that has been unplugged."""
        if self._sounds is not None:
            self._sounds, self._tries_every = None, _TRIES_AFTER_A_LOSS
            pygame.mixer.quit()

    def _open(self, now: float) -> None:
        self._tried_at = now
        # pygame can be built without a mixer, and then raises NotImplementedError.
        with suppress(pygame.error, NotImplementedError), _without_standard_error():
            pygame.mixer.init(RATE, -16, 1, buffer=512, allowedchanges=0)
            self._sounds = {}

    def _play(self, click: Click, sounds: dict[Hashable, "pygame.mixer.Sound"]) -> None:
        kind = click.timbre
        with suppress(pygame.error):
            if kind not in sounds:
                sounds[kind] = pygame.mixer.Sound(buffer=waveform(*kind).tobytes())
            if channel := sounds[kind].play():
                channel.set_volume(click.loudness)


@contextmanager
def _without_standard_error() -> Iterator[None]:
    """ALSA prints a page of complaints there when it has no device."""
    try:
        saved = os.dup(2)
    except OSError:  # there is none
        yield
        return
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
