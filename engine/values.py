"""Checks on single values, shared by scenarios and the solver."""

import math
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real

from .errors import InputError
from .events import Vector
from .wording import Coded, Label, coded

RESTITUTION = coded("restitution")
TIME = coded("time_to_reach")
MAX_TIME = 1e18  # s: older than the universe, and no position overflows

_LONGEST_QUOTE = 40
_NUMBERS = (float, int, Decimal, Real)  # The check for `Real` is slow, so it comes last.
_MASS = coded("mass")


def ball_called(number: int) -> Coded:
    return coded("ball_number", number=number)


def part_of(owner: Label, part: Label) -> Coded:
    """A value's name in messages, such as “Ball 1, mass”."""
    return coded("part_of", owner=owner, part=part)


def on_axis(label: Label, axis: str) -> Coded:
    return coded("on_axis", label=label, axis=axis)


def quote(value: object) -> Coded:
    """A user's value as it stands in a message: on one line, and short."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = "".join(c if c.isprintable() else " " for c in text[: 2 * _LONGEST_QUOTE]).strip()
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    return coded("quoted", text=text)


def not_a_number(label: Label, value: object) -> InputError:
    return InputError(coded("not_a_number", label=label, text=quote(value)))


def finite_number(value: object, label: Label) -> float:
    if isinstance(value, _NUMBERS) and not isinstance(value, bool):
        try:
            number = float(value)
        except (OverflowError, ValueError):
            raise InputError(coded("too_large", label=label)) from None
        if math.isfinite(number):
            return number + 0.0  # turns −0.0 into 0.0
    raise not_a_number(label, value)


def components(value: object) -> list[object]:
    """The parts of a vector. Anything that is not a sequence is one part."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | dict | set):
        return list(value)
    return [value]


def finite_vector(value: object, label: Label) -> Vector:
    """Two numbers, or one that is taken to lie along x."""
    parts = components(value)
    if len(parts) not in (1, 2):
        raise InputError(coded("not_a_pair", label=label, count=len(parts)))
    x, y = (*parts, 0.0)[:2]
    try:
        return finite_number(x, label), finite_number(y, label)
    except InputError:
        pass  # Naming the axes takes time, so it is done only for an error.
    return finite_number(x, on_axis(label, "x")), finite_number(y, on_axis(label, "y"))


def positive_mass(value: object, ball_name: Label) -> float:
    mass = finite_number(value, part_of(ball_name, _MASS))
    if mass <= 0:
        raise InputError(coded("mass_not_positive", ball_name=ball_name))
    return mass


def valid_restitution(value: object) -> float:
    restitution = finite_number(value, RESTITUTION)
    if not 0 <= restitution <= 1:
        # A sum of steps can end a hair beyond, where only all its digits show why it is refused.
        if round(restitution, 9) in (0, 1):
            raise InputError(coded("restitution_barely_out_of_range", value=restitution))
        raise InputError(coded("restitution_out_of_range"))
    return restitution
