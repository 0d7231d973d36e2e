"""A velocity as people write one: by its components, with i and j, or by speed and direction."""

import re
from typing import NamedTuple

from collision_lab.engine.events import Vector
from collision_lab.engine.solver import unit_vector
from collision_lab.engine.values import components, part_of

from .messages import TypedWithCommas, Words, input_error, message
from .numbers import read_components, read_number, to_ascii, unit_in
from .units import SPEED, kind_of, standard_name

_MAY_BE_WHOLE = re.compile(r"[@∠°ºîĵ]|at|deg|rad|(?<![a-z])[ij]", re.IGNORECASE)
_AT = re.compile(r"[@∠]|(?<=\s)at(?=\s)", re.IGNORECASE)
_SPEED_AND_ANGLE = re.compile(r"(.+?)\s+([-+]?[0-9.,]+\s*(?:[°º]|deg\w*|rad\w*))", re.IGNORECASE)
_TERM = r"([-+]?)\s*([^ij]*?)\s*\*?([ij])"
_I_AND_J = re.compile(rf"\(?\s*{_TERM}(?:\s*(?=[-+]){_TERM})?\s*\)?")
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
    if not _MAY_BE_WHOLE.search(text := _text_of(value)):
        return None
    text, its_unit = _without_unit(text)

    def read(part: str, name: Words, unit: str, ending: str = "") -> float:
        written = part if unit_in(part) else f"{part.strip()} {ending}"
        as_typed = TypedWithCommas(written) if isinstance(value, TypedWithCommas) else written
        return read_number(as_typed, part_of(ball_name, name), unit)

    if polar := _speed_and_direction(text):
        speed = valid_speed(read(polar[0], message("speed"), unit, its_unit), ball_name)
        return Velocity([*from_polar(speed, read(polar[1], message("direction"), "°"))], True)
    terms = _I_AND_J.fullmatch(text.translate(_WITHOUT_HATS))
    if terms is None or terms[3] == terms[6]:
        return None
    sizes = {terms[k + 2]: f"{terms[k]}{terms[k + 1] or 1}" for k in (1, 4)}
    names = {"i": message("velocity x"), "j": message("velocity y")}
    return Velocity([read(sizes.get(axis, "0"), names[axis], unit, its_unit) for axis in names])


def speed_unit_in(text: str) -> str:
    """The unit that a velocity names, in any of its forms."""
    if not _MAY_BE_WHOLE.search(text):
        return unit_in(text)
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


def from_polar(speed: float, degrees: float) -> Vector:
    """Without the last digit's noise, so that 5 m/s at 60° has an x of 2.5."""
    x, y = (float(f"{speed * part:.15g}") + 0.0 for part in unit_vector(degrees))
    return x, y


def _text_of(value: object) -> str:
    """The command line splits a velocity into words."""
    words = components(value)
    text = " ".join(map(str, words)) if len(words) < 10 else ""
    return to_ascii(text).strip() if len(text) < 200 else ""


def _without_unit(text: str) -> tuple[str, str]:
    """A unit at the end belongs to the whole velocity."""
    for start in re.finditer("[a-zA-Z]", text):
        if kind_of(unit := text[start.start() :]) is SPEED:
            return text[: start.start()].strip(), standard_name(unit)
    return text, ""


def _speed_and_direction(text: str) -> tuple[str, ...]:
    if len(parts := _AT.split(text)) == 2:
        return tuple(parts)
    return match.groups() if (match := _SPEED_AND_ANGLE.fullmatch(text)) else ()
