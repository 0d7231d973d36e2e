"""A velocity given as a speed and a direction."""

import re

from collision_lab.engine import InputError
from collision_lab.engine.events import Vector
from collision_lab.engine.phrases import phrase
from collision_lab.engine.solver import unit_vector
from collision_lab.engine.values import components

from .numbers import read_number, to_ascii

_MARK = re.compile(r"[@∠]|(?<=\s)at(?=\s)", re.IGNORECASE)
_DEGREES = re.compile(r"\s*(°|º|deg(rees)?)$", re.IGNORECASE)


def read_polar(value: object, ball_name: str) -> Vector | None:
    """None if it is not written so.

    >>> [read_polar(value, "Ball 1") for value in ("2@90", ["2", "at", "90"], [2, "90°"], [2, 90])]
    [(0.0, 2.0), (0.0, 2.0), (0.0, 2.0), None]
    """
    words = components(value)[:4]
    if not any(isinstance(word, str) for word in words):
        return None
    text = to_ascii(" ".join(map(str, words))[:200]).strip()
    bare = _DEGREES.sub("", text)
    parts = _MARK.split(bare) if _MARK.search(bare) else bare.split() * (bare != text)
    if len(parts) != 2:
        return None
    speed = valid_speed(read_number(parts[0], f"{ball_name}, speed"), ball_name)
    return from_polar(speed, read_number(parts[1], f"{ball_name}, direction"))


def valid_speed(speed: float, ball_name: str) -> float:
    if speed < 0:
        raise InputError(
            phrase(
                "{ball_name}: a speed cannot be negative. Turn its direction by 180°.",
                ball_name=ball_name,
            )
        )
    return speed


def from_polar(speed: float, degrees: float) -> Vector:
    """Without the last digit's noise, so that 5 m/s at 60° has an x of 2.5."""
    x, y = (float(f"{speed * part:.15g}") + 0.0 for part in unit_vector(degrees))
    return x, y
