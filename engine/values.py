"""Checks on single values, shared by scenarios and the solver."""

import math
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from numbers import Real

from .errors import InputError
from .events import Vector
from .phrases import phrase

RESTITUTION = phrase("Coefficient of restitution e")
MAX_TIME = 1e18  # s: older than the universe, and no position overflows

_LONGEST_QUOTE = 40


@lru_cache(maxsize=64)
def ball_called(number: int) -> str:
    return phrase("Ball {number}", number=number)


@lru_cache(maxsize=64, typed=True)
def part_of(owner: str, part: str) -> str:
    """A value's name in messages, such as “Ball 1, mass”."""
    return phrase("{owner}, {part}", owner=owner, part=part)


def quote(value: object) -> str:
    """A user's value as it stands in a message: on one line, and short."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = "".join(c if c.isprintable() else " " for c in text[: 2 * _LONGEST_QUOTE]).strip()
    return phrase("“{text}”", text=text[:_LONGEST_QUOTE] + "…" * (len(text) > _LONGEST_QUOTE))


def not_a_number(label: str, value: object) -> InputError:
    return InputError(phrase("{label}: {text} is not a number.", label=label, text=quote(value)))


def finite_number(value: object, label: str) -> float:
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        try:
            number = float(value)
        except (OverflowError, ValueError):
            raise InputError(
                phrase("{label}: the value is too large to be a number.", label=label)
            ) from None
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
    x_label, y_label = _with_axes(label)
    return finite_number(x, x_label), finite_number(y, y_label)


def positive_mass(value: object, ball_name: str) -> float:
    mass = finite_number(value, part_of(ball_name, phrase("mass")))
    if mass <= 0:
        raise InputError(
            phrase("{ball_name}: the mass must be greater than zero.", ball_name=ball_name)
        )
    return mass


def valid_restitution(value: object) -> float:
    restitution = finite_number(value, RESTITUTION)
    if not 0 <= restitution <= 1:
        # A sum of steps can end a hair beyond, where only all its digits show why it is refused.
        hair = f" ({restitution!r})" * (round(restitution, 9) in (0, 1))
        raise InputError(phrase("The coefficient of restitution e must be between 0 and 1.") + hair)
    return restitution


@lru_cache(maxsize=64, typed=True)
def _with_axes(label: str) -> tuple[str, str]:
    return label + " x", label + " y"
