"""The sound of an impact, synthesized."""

import numpy as np
from numpy.typing import NDArray

RATE = 44_100

_LENGTH = 0.12  # s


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
