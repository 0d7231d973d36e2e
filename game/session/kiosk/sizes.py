"""How large the exhibit is drawn, so that fingers can use it."""

import math

from ...files.kiosk_file import Kiosk

TARGET = 42  # layout units: the least width and height of anything that can be touched
TARGET_MILLIMETERS = 15

# Long side and short side: as it is designed, and the least that it can be squeezed into.
_USUAL, _LEAST = (960, 540), (720, 450)


def scale_for(size: tuple[int, int], kiosk: Kiosk, density: float | None = None) -> float:
    """Pixels per layout unit: more than the design's, if targets or a browser's text need it."""
    long, short = max(size), min(size)
    usual, most = (min(long / a, short / b) for a, b in (_USUAL, _LEAST))
    needed = 1.01 * TARGET_MILLIMETERS * _pixels_per_millimeter(size, kiosk) / TARGET
    return min(max(usual, needed, density or 0), most)


def target_size(size: tuple[int, int], kiosk: Kiosk) -> float:
    """In millimeters."""
    return TARGET * scale_for(size, kiosk) / _pixels_per_millimeter(size, kiosk)


def _pixels_per_millimeter(size: tuple[int, int], kiosk: Kiosk) -> float:
    return math.hypot(*size) / (25.4 * kiosk.screen_size)
