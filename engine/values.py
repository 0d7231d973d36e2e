"""Checks on single values, shared by scenarios and the solver."""

import math
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real

from .errors import InputError
from .events import Vector

RESTITUTION = "Coefficient of restitution e"
MAX_TIME = 1e18  # s: older than the universe, and no position overflows

_LONGEST_QUOTE = 40


def quote(value: object) -> str:
    """A user's value as it stands in a message: on one line, and short."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = "".join(c if c.isprintable() else " " for c in text[: 2 * _LONGEST_QUOTE]).strip()
    return f"“{text[:_LONGEST_QUOTE]}…”" if len(text) > _LONGEST_QUOTE else f"“{text}”"


def not_a_number(label: str, value: object) -> InputError:
    return InputError(f"{label}: {quote(value)} is not a number.")


def finite_number(value: object, label: str) -> float:
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        try:
            number = float(value)
        except (OverflowError, ValueError):
            raise InputError(f"{label}: the value is too large to be a number.") from None
        if math.isfinite(number):
            return number + 0.0  # turns −0.0 into 0.0
    raise not_a_number(label, value)


def components(value: object) -> list[object]:
    """The parts of a vector. Anything that is not a sequence is one part."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | dict | set):
        return list(value)
    return [value]


def finite_vector(value: object, label: str) -> Vector:
    """Two numbers, or one that is taken to lie along x."""
    parts = components(value)
    if len(parts) not in (1, 2):
        raise InputError(f"{label}: give two numbers, x and y, not {len(parts)}.")
    x, y = (*parts, 0.0)[:2]
    return finite_number(x, f"{label} x"), finite_number(y, f"{label} y")


def positive_mass(value: object, ball_name: str) -> float:
    mass = finite_number(value, f"{ball_name}, mass")
    if mass <= 0:
        raise InputError(f"{ball_name}: the mass must be greater than zero.")
    return mass


def valid_restitution(value: object) -> float:
    restitution = finite_number(value, RESTITUTION)
    if not 0 <= restitution <= 1:
        raise InputError("The coefficient of restitution e must be between 0 and 1.")
    return restitution
