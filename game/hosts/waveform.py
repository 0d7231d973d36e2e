"""The sound of an impact, and the tune for a win, synthesized."""

import numpy as np
from numpy.typing import NDArray

RATE = 44_100

_LENGTH = 0.12  # s
_NOTES = (523.25, 659.26, 783.99, 1046.5)  # Hz: a major chord, upward
_BEAT, _TUNE_LENGTH = 0.1, 0.9  # s


def waveform(e: float, is_wall: bool, heft: int = 0, is_win: bool = False) -> NDArray[np.int16]:
    wave = _tune() if is_win else _knock(e, is_wall, heft)
    samples: NDArray[np.int16] = (wave * (24_000 / np.abs(wave).max())).astype(np.int16)
    return samples


def _knock(e: float, is_wall: bool, heft: int) -> NDArray[np.float64]:
    """A struck ball rings in a few tones. A lower e lowers them, and damps the high ones.

    A hard hit adds a thud, which lasts longer with each step of `heft`.
    """
    times = np.arange(round(_LENGTH * (1 + heft) * RATE)) / RATE
    pitch = (0.4 if is_wall else 1) * 170 * 2 ** (3.2 * e)
    tones = (
        strength
        * np.sin(2 * np.pi * pitch * ratio * times)
        * np.exp(-times * ratio * (60 + 50 * e))
        for ratio, strength in ((1, 1), (1.73, 0.7 * e), (2.9, 0.5 * e * e))
    )
    thud = 0.5 * heft * np.sin(2 * np.pi * (190 - 25 * heft) * times)
    wave = np.sum([*tones], axis=0) + thud * np.exp(-times * 55 / (1 + heft))
    knock: NDArray[np.float64] = wave * np.minimum(times / (0.0003 + 0.003 * (1 - e)), 1)
    return knock


def _tune() -> NDArray[np.float64]:
    times = np.arange(round(_TUNE_LENGTH * RATE)) / RATE
    wave = np.zeros_like(times)
    for beat, pitch in enumerate(_NOTES):
        since = np.maximum(times - beat * _BEAT, 0)
        bell = np.sin(2 * np.pi * pitch * since) + 0.3 * np.sin(4 * np.pi * pitch * since)
        wave += bell * np.minimum(since / 0.004, 1) * np.exp(-9 * since)
    return wave
