"""The impacts' clicks, synthesized. Where there is no audio device, it is silent."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np
import pygame
from numpy.typing import NDArray

from ...readings.clicks import Click, Clicks
from ...session.session import Session

RATE = 44_100

_LENGTH = 0.12  # s
_STAYS_OPEN = 20  # s after the run stops, since an open device costs CPU time even in silence
_TRIES_EVERY = 60  # s, so that a device that is plugged in later is found


def waveform(e: float, is_wall: bool) -> NDArray[np.int16]:
    """A struck ball rings in a few tones. A lower e lowers them, and damps the high ones."""
    times = np.arange(round(_LENGTH * RATE)) / RATE
    pitch = (0.4 if is_wall else 1) * 170 * 2 ** (3.2 * e)
    tones = (
        strength
        * np.sin(2 * np.pi * pitch * ratio * times)
        * np.exp(-times * ratio * (60 + 50 * e))
        for ratio, strength in ((1, 1), (1.73, 0.7 * e), (2.9, 0.5 * e * e))
    )
    wave = np.sum([*tones], axis=0) * np.minimum(times / (0.0003 + 0.003 * (1 - e)), 1)
    samples: NDArray[np.int16] = (wave * (24_000 / np.abs(wave).max())).astype(np.int16)
    return samples


class Speaker:
    def __init__(self) -> None:
        self._clicks = Clicks()
        self._sounds: dict[tuple[float, bool], pygame.mixer.Sound] | None = None  # while open
        self._tried_at = self._wanted_at = -math.inf

    def follow(self, lab: Session) -> None:
        """Once a frame."""
        now, unheard = lab.clock(), lab.playback.unheard
        if lab.settings.preferences.sound and (lab.playback.running or unheard):
            self._wanted_at = now
            if self._sounds is None and now - self._tried_at > _TRIES_EVERY:
                self._open(now)
            if self._sounds is not None and (
                click := self._clicks.loudest(unheard, lab.scenario, now)
            ):
                self._play(click, self._sounds)
        elif self._sounds is not None and now - self._wanted_at > _STAYS_OPEN:
            self._sounds, self._tried_at = None, -math.inf
            pygame.mixer.quit()
        unheard.clear()

    def _open(self, now: float) -> None:
        self._tried_at = now
        # pygame can be built without a mixer, and then raises NotImplementedError.
        with suppress(pygame.error, NotImplementedError), _without_standard_error():
            pygame.mixer.init(RATE, -16, 1, buffer=512, allowedchanges=0)
            self._sounds = {}

    def _play(self, click: Click, sounds: dict[tuple[float, bool], "pygame.mixer.Sound"]) -> None:
        kind = round(click.e, 1), click.is_wall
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
