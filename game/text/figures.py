"""Numbers as they are shown. A value that is not zero never reads as zero."""

import math
from functools import lru_cache

from collision_lab.engine.events import Vector

from .messages import Message, Numerals, message

# Rounding leaves about 1e-16 of the numbers that went into a result, and bursts pile some up.
_RESIDUE = 1e-12
_AXIS_ENDS = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)


def without_residue(value: float, scale: float) -> float:
    """Zero, if `value` is only what rounding left over from numbers of size `scale`."""
    return 0.0 if abs(value) <= _RESIDUE * scale else value


def clean(vector: Vector, scale: float) -> Vector:
    return without_residue(vector[0], scale), without_residue(vector[1], scale)


def reading(value: float, signed: bool = False, digits: int = 2) -> Numerals:
    """A value for a table: `digits` decimals, more for the small, fewer for the large.

    >>> [str(reading(value)) for value in (-0.0, 2 / 3, 0.004, -3.21e-9, 50_000.2)]
    ['0.00', '0.67', '0.004', '−3.2e−9', '50000']
    >>> [str(reading(value, digits=4)) for value in (0, 2 / 3, 0.004, -3.21e-9, 500.123)]
    ['0.0000', '0.6667', '0.0040', '−3.21e−9', '500.1230']
    """
    size = _tie_broken(abs(value))
    if size == 0:
        return Numerals(f"{0:.{digits}f}")
    if size < 0.001 or size >= 9_999_999.5:
        text = f"{size:.{1 if size < 1 and (digits == 2 or size < 1e-99) else 2}e}"
    elif size < 10.0 ** (1 - digits):  # the decimals would hold fewer than two of its digits
        text = f"{size:#.2g}"
        text = text.removesuffix("0") if len(text) > digits + 2 else text
    else:
        widest = min(digits + 4, 8)
        texts = (f"{size:.{decimals}f}" for decimals in range(digits, 0, -1))
        text = next((text for text in texts if len(text) <= widest), f"{size:.0f}")
    return _typeset(("-" if value < 0 else "+" if signed else "") + text)


def seconds(time: float, digits: int = 2) -> Numerals:
    """A time keeps its decimals for as long as a float has them."""
    is_plain = 0.1 <= time < 10.0 ** (14 - digits)
    return Numerals(f"{time + 1e-9:.{digits}f}") if is_plain else reading(time, digits=digits)


def percent(part: float, whole: float, digits: int = 2) -> Message:
    share = min(100.0, 100 * (part / whole)) if whole else 0.0
    return message("{share}%", share=reading(share, digits=digits))


def round_below(value: float) -> float:
    """The largest of 1, 2, 5, 10, 20 and so on, and of their tenths, that is at most `value`."""
    lead, power = f"{value:e}".split("e")
    return float(f"{max(step for step in (1, 2, 5) if step <= float(lead))}e{power}")


def round_above(value: float) -> float:
    """A round end for an axis, at most half as much again as `value`."""
    power = 10.0 ** math.floor(math.log10(value))
    return next((end * power for end in _AXIS_ENDS if end * power >= value), value)


def round_ticks(low: float, high: float, spacing: float) -> list[float]:
    """The multiples of `spacing` from `low` to `high`."""
    steps = range(math.ceil(low / spacing - 1e-9), math.floor(high / spacing + 1e-9) + 1)
    return [step * spacing for step in steps]


@lru_cache(maxsize=1024)  # a working writes each of its numbers many times
def rounded(value: float, digits: int = 6) -> Numerals:
    """A value for the working, to some significant digits."""
    shown = value if digits > 13 else _tie_broken(value)  # or the nudge itself would show
    return _typeset(f"{shown + 0.0:.{digits}g}")


def exact(value: float) -> Numerals:
    """The shortest text that reads back as exactly this value."""
    return _typeset(repr(value + 0.0).removesuffix(".0"))


def shortened(value: float, digits: int) -> Numerals:
    """At most so many significant digits, with a sign that says if any were dropped."""
    text = rounded(value, digits)
    return text if text == rounded(value, 13) else Numerals(f"≈{text}")


def direction(vector: Vector) -> float:
    """Degrees counterclockwise from +x."""
    return math.degrees(math.atan2(vector[1] + 0.0, vector[0] + 0.0))


def _tie_broken(value: float) -> float:
    """On paper 2.205 rounds to 2.21, but the float that stands for it may be a little less."""
    nudged = value * (1 + 5e-14)
    return nudged if math.isfinite(nudged) else value


def _typeset(text: str) -> Numerals:
    mantissa, _, exponent = text.partition("e")
    return Numerals((f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−"))
