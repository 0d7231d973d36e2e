"""A velocity as people write one: by its components, with i and j, or by speed and direction."""

import re
from typing import NamedTuple

from collision_lab.engine import InputError
from collision_lab.engine.events import Vector
from collision_lab.engine.unknowns import problem as keys
from collision_lab.engine.unknowns.problem import from_polar as from_polar
from collision_lab.engine.values import components, part_of
from collision_lab.engine.wording import coded

from .messages import TypedWithCommas, Words, input_error, message
from .numbers import read_components, read_number, to_ascii, unit_in
from .units import SPEED, kind_of, standard_name

ALONE = "alone"  # the part that one number is: x on the track, and in doubt on the plane

_MAY_BE_WHOLE = re.compile(r"[@∠°ºîĵ]|at|deg|rad|(?<![a-z])[ij]", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d_]")
_AT = re.compile(r"[@∠]|(?<=\s)at(?=\s)", re.IGNORECASE)
_SPEED_AND_ANGLE = re.compile(r"(.+?)\s+([-+]?[0-9.,?]+\s*(?:[°º]|deg\w*|rad\w*))", re.IGNORECASE)
_TERM = r"([-+]?)\s*([^ij]*?)\s*\*?([ij])"
_I_AND_J = re.compile(rf"\(?\s*{_TERM}(?:\s*(?=[-+]){_TERM})?\s*\)?")
# The gap in “3 4” and “3, 4”, but not that in “3 x 10^4” or “12 000”.
_BETWEEN_X_AND_Y = re.compile(r"(?<=[\w?.])(?<![xX])(?: *; *|, +| +(?!0\d\d))(?=[-+]?[.,]?[\d?])")
_WITHOUT_HATS = str.maketrans("îĵIJ", "ijij", "\u0302")


class Velocity(NamedTuple):
    parts: list[float]  # x alone, or x and y
    is_polar: bool = False


def read_velocity(value: object, ball_name: Words, unit: str) -> Velocity:
    """
    >>> [read_velocity(v, "Ball 1", "m/s").parts for v in ("3", [3, 4], "2i - j", "36@90 km/h")]
    [[3.0], [3.0, 4.0], [2.0, -1.0], [0.0, 10.0]]
    """
    return read_whole_velocity(value, ball_name, unit) or Velocity(
        read_components(value, part_of(ball_name, message("velocity")), unit)
    )


def read_whole_velocity(value: object, ball_name: Words, unit: str) -> Velocity | None:
    """One written with i and j, or with its direction. None for plain numbers."""
    if (parts := _whole_parts(_text_of(value))) is None:
        return None

    def read(part: str, name: Words, unit: str) -> float:
        text = TypedWithCommas(parts[part]) if isinstance(value, TypedWithCommas) else parts[part]
        return read_number(text, part_of(ball_name, name), unit)

    if keys.SPEED in parts:
        speed = valid_speed(read(keys.SPEED, message("speed"), unit), ball_name)
        return Velocity([*from_polar(speed, read(keys.DIRECTION, message("direction"), "°"))], True)
    x, y = read(keys.X, message("velocity x"), unit), read(keys.Y, message("velocity y"), unit)
    return Velocity([x, y])


def velocity_parts(value: object, label: Words) -> dict[str, object]:
    """A velocity in any form, taken apart but not yet read, since a part may be unknown.

    >>> [velocity_parts(value, "v") for value in ("3", "3 ? mph", "?@30")]
    [{'alone': '3'}, {'x': '3 mph', 'y': '? mph'}, {'speed': '?', 'direction': '30'}]
    """
    words, text = components(value), _text_of(value)
    if whole := _whole_parts(text):
        return {**whole}
    if len(words) == 1 and (" " in text or ";" in text):
        rest, unit = _without_unit(text)
        pair = _BETWEEN_X_AND_Y.split(rest.strip("()[] "))
        if len(pair) > 1 and not pair[0][0].isalpha():
            words = [_with_unit(word, unit) for word in pair]
    if len(words) not in (1, 2):
        raise InputError(coded("not_a_pair", label=label, count=len(words)))
    return {keys.X: words[0], keys.Y: words[1]} if words[1:] else {ALONE: words[0]}


def speed_unit_in(text: str) -> str:
    """The unit that a velocity names, in any of its forms."""
    if not text.strip("0123456789.,+-"):
        return ""
    rest, unit = _without_unit(_text_of(text))
    return unit or unit_in(next(iter(_speed_and_direction(rest)), rest))


def along_the_track(velocity: Vector, ball_name: Words) -> float:
    if velocity[1]:
        raise input_error(
            "{ball_name}: that velocity leaves the track. Choose “2D plane” first.",
            ball_name=ball_name,
        )
    return velocity[0]


def valid_speed(speed: float, ball_name: Words) -> float:
    if speed < 0:
        raise input_error(
            "{ball_name}: a speed cannot be negative. Turn its direction by 180°.",
            ball_name=ball_name,
        )
    return speed


def _text_of(value: object) -> str:
    """The command line splits a velocity into words."""
    words = components(value)
    text = " ".join(map(str, words)) if len(words) < 10 else ""
    return to_ascii(text).strip() if len(text) < 200 else ""


def _whole_parts(text: str) -> dict[str, str] | None:
    if not _MAY_BE_WHOLE.search(text):
        return None
    text, unit = _without_unit(text)
    if polar := _speed_and_direction(text):
        return {keys.SPEED: _with_unit(polar[0], unit), keys.DIRECTION: polar[1].strip()}
    terms = _I_AND_J.fullmatch(text.translate(_WITHOUT_HATS))
    if terms is None or terms[3] == terms[6]:
        return None
    sizes = {terms[k + 2]: f"{terms[k]}{terms[k + 1] or 1}" for k in (1, 4)}
    x, y = (_with_unit(sizes.get(axis, "0"), unit) for axis in "ij")
    return {keys.X: x, keys.Y: y}


def _with_unit(text: str, unit: str) -> str:
    return text.strip() if unit_in(text) else f"{text.strip()} {unit}".strip()


def _without_unit(text: str) -> tuple[str, str]:
    """A unit at the end belongs to the whole velocity."""
    for start in _LETTER.finditer(text):
        if kind_of(unit := text[start.start() :]) is SPEED:
            return text[: start.start()].strip(), standard_name(unit)
    return text, ""


def _speed_and_direction(text: str) -> tuple[str, ...]:
    if len(parts := _AT.split(text)) == 2:
        return tuple(parts)
    return match.groups() if (match := _SPEED_AND_ANGLE.fullmatch(text)) else ()
