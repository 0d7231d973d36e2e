"""Numbers as they are shown. A value that is not zero never reads as zero."""

import math

from collision_lab.engine.events import Vector

# Rounding leaves about 1e-16 of the numbers that went into a result, and bursts pile some up.
_RESIDUE = 1e-12


def without_residue(value: float, scale: float) -> float:
    """Zero, if `value` is only what rounding left over from numbers of size `scale`."""
    return 0.0 if abs(value) <= _RESIDUE * scale else value


def clean(vector: Vector, scale: float) -> Vector:
    return without_residue(vector[0], scale), without_residue(vector[1], scale)


def reading(value: float, signed: bool = False) -> str:
    """A value for a table: two decimals, more for the small, fewer for the large.

    >>> [reading(value) for value in (-0.0, 2 / 3, 0.004, -3.21e-9, 50_000.2)]
    ['0.00', '0.67', '0.004', '−3.2e−9', '50000']
    """
    size = _tie_broken(abs(value))
    if size == 0:
        return "0.00"
    if size < 0.001 or size >= 9_999_999.5:
        digits = f"{size:.1e}" if size < 1 else f"{size:.2e}"
    elif size < 0.1:
        digits = f"{size:#.2g}"
        digits = digits.removesuffix("0") if len(digits) > 4 else digits
    else:
        decimals = 2 if size < 999.995 else 1 if size < 9999.95 else 0
        digits = f"{size:.{decimals}f}"
    return _typeset(("-" if value < 0 else "+" if signed else "") + digits)


def seconds(time: float) -> str:
    """A time keeps its hundredths for as long as a float has them."""
    return f"{time + 1e-9:.2f}" if 0.1 <= time < 1e12 else reading(time)


def percent(part: float, whole: float) -> str:
    share = min(100.0, 100 * (part / whole)) if whole else 0.0
    return f"{reading(share)}%"


def rounded(value: float, digits: int = 6) -> str:
    """A value for the working, to some significant digits."""
    return _typeset(f"{_tie_broken(value) + 0.0:.{digits}g}")


def exact(value: float) -> str:
    """The shortest text that reads back as exactly this value."""
    return _typeset(repr(value + 0.0).removesuffix(".0"))


def shortened(value: float, digits: int) -> str:
    """At most so many significant digits, with a sign that says if any were dropped."""
    text = rounded(value, digits)
    return text if text == rounded(value, 13) else f"≈{text}"


def direction(vector: Vector) -> float:
    """Degrees counterclockwise from +x."""
    return math.degrees(math.atan2(vector[1] + 0.0, vector[0] + 0.0))


def _tie_broken(value: float) -> float:
    """On paper 2.205 rounds to 2.21, but the float that stands for it may be a little less."""
    nudged = value * (1 + 5e-14)
    return nudged if math.isfinite(nudged) else value


def _typeset(text: str) -> str:
    mantissa, _, exponent = text.partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−")
