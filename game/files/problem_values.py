"""From a problem's values, as they were typed under the keys of JSON, to the solver's problem."""

import re
from collections.abc import Mapping
from functools import lru_cache

from collision_lab.engine import InputError
from collision_lab.engine.events import Vector
from collision_lab.engine.solver import solve_impact, unit_vector
from collision_lab.engine.unknowns.agreement import agrees
from collision_lab.engine.unknowns.problem import (
    ANGLE,
    DIRECTION,
    FORCE,
    IMPULSE,
    LOST,
    M1,
    M2,
    MASSES,
    PARTS,
    SPEED,
    TIME,
    V1,
    V2,
    V2_PRIME,
    VELOCITIES,
    E,
    Given,
    Key,
    Problem,
    X,
    Y,
    completed,
    part,
)
from collision_lab.engine.values import RESTITUTION, finite_number, quote

from ..text.figures import direction
from ..text.numbers import read_components, to_ascii
from ..text.problem_units import Units
from ..text.units import kind_of
from ..text.velocities import ALONE, valid_speed, velocity_parts

CONTACT, NORMAL = "contact", "line_of_centers_unit"
STICK, SMOOTH, WALL, ELASTIC = "stick", "smooth", "wall", "elastic"
VALUE_KEYS = (*MASSES, *VELOCITIES, E, ANGLE, NORMAL, CONTACT, LOST, IMPULSE, FORCE, TIME)
BLANK_Y = object()  # a sheet's y beside a given x: zero, with no need to leave the track

_FLAT = "flat"  # the part that it gives
_LABELS = {
    M1: "Ball 1, mass",
    M2: "Ball 2, mass",
    E: str(RESTITUTION),
    ANGLE: "Impact angle",
    LOST: "Kinetic energy lost",
    IMPULSE: "Impulse",
    FORCE: "Force",
    TIME: "Contact time",
}
_PART_LABELS = {X: "velocity x", Y: "velocity y", ALONE: "velocity x"}
_WHOLLY = r"(perfectly|completely|totally|fully) "
_CONTACTS = {
    STICK: re.compile(
        rf"(stick|stuck|lock|couple|coupling|join|embed|coalesc)\w*( together)?|{_WHOLLY}inelastic"
    ),
    ELASTIC: re.compile(rf"({_WHOLLY})?elastic"),
    # These words describe a collision, and give no value.
    SMOOTH: re.compile(
        r"smooth|(part(ial)?ly (in)?|in|super ?)elastic|bounces?|explosion|recoil|head on|oblique"
        r"|glancing|[12]d"
    ),
}

Parts = dict[str, Given]


def is_unknown(value: object) -> bool:
    """
    >>> [is_unknown(value) for value in (None, " ", "?", "? kg", 0, "?@30")]
    [True, True, True, True, False, False]
    """
    if not isinstance(value, str):
        return value is None
    text = value.strip()
    return not text or (text[0] in "?？" and kind_of(text.lstrip("?？ ")) is not None)


def contact_called(value: object) -> str | None:
    """STICK, ELASTIC or SMOOTH. None if it is no word for a collision."""
    words = " ".join(re.split(r"[\s_-]+", to_ascii(str(value)[:100]).strip(" .").lower()))
    words = words.removesuffix(" collision")
    return next((name for name, form in _CONTACTS.items() if form.fullmatch(words)), None)


def is_wall(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower() == WALL


def problem_of(
    values: Mapping[str, object],
    units: Units,
    only_checks: bool = False,
    starts_along_x: bool = False,
) -> Problem:
    """With `starts_along_x`, one number for each velocity before is its x, whatever follows.

    >>> problem_of({"m2": "wall", "v1": "7.2 km/h", "e": "elastic"}, Units()).givens["e"]
    Given(value=1.0, rounding=0.0)
    """
    typed = {key: value for key, value in values.items() if not is_unknown(value)}
    if has_wall := is_wall(typed.get(M2)):
        del typed[M2]
    if is_wall(typed.get(M1)):
        raise InputError("Only m2 can be a wall. Swap the two bodies.")
    contact = _contact(typed)
    givens = {key: _given(key, typed[key], _LABELS[key], units) for key in _LABELS if key in typed}
    if contact == ELASTIC and givens.setdefault(E, Given(1.0)).value != 1:
        raise InputError(f"No collision fits. An elastic one has e = 1, not {quote(values[E])}.")
    if E in givens and givens[E].value == 1:
        givens[E] = Given(1.0)
    normal = _normal(typed[NORMAL], givens) if NORMAL in typed else None

    velocities = {v: read_parts(v, typed[v], units) for v in VELOCITIES if v in typed}
    for name in (V2, V2_PRIME) if has_wall else ():
        if any(given.value for given in velocities.pop(name, {}).values()):
            raise InputError(f"A wall is at rest, but {name} is not 0. Leave it out.")
    is_aslant = (ANGLE in givens and givens[ANGLE].value % 180) or (normal and normal[1])
    on_track = not is_aslant and all(map(_is_one_number, velocities.values()))
    for name, parts in velocities.items():
        if ALONE in parts or _FLAT in parts:
            x = parts[ALONE] if ALONE in parts else parts[X]
            if ALONE in parts and x.value and not on_track:
                _check_that_it_is_x(name, velocities, starts_along_x)
            parts = {X: x} if on_track else {X: x, Y: Given(0.0)}
        for axis, given in parts.items():
            givens[part(name, axis)] = given
    return Problem(givens, on_track, contact == STICK, has_wall, normal, only_checks)


def read_parts(name: str, value: object, units: Units) -> Parts:
    """What is known of one velocity. A sheet gives its parts in a dict."""
    ball, after = f"Ball {name[1]}", " after" if name.endswith("_prime") else ""
    texts = value if isinstance(value, dict) else velocity_parts(value, f"{ball}, velocity{after}")
    parts: Parts = {}
    for axis, text in texts.items():
        if texts is value and axis not in PARTS:
            raise InputError(f"{name} has no part {quote(axis)}. It has {', '.join(PARTS)}.")
        if text is BLANK_Y:
            parts[_FLAT] = Given(0.0)
        elif not is_unknown(text):
            label = f"{ball}, {_PART_LABELS.get(axis, axis)}{after}"
            parts[axis] = _given(part(name, axis), text, label, units)
    if SPEED in parts and not valid_speed(parts[SPEED].value, ball):
        parts = {X: Given(0.0), Y: Given(0.0)} | parts  # at rest, whatever its direction
    return _without_repeats(name, parts) if SPEED in parts or DIRECTION in parts else parts


def leaves_the_track(parts: Parts) -> bool:
    is_turned = DIRECTION in parts and parts[DIRECTION].value % 180
    return bool(is_turned or (Y in parts and parts[Y].value))


def _given(key: Key, value: object, label: str, units: Units) -> Given:
    if not isinstance(value, str):
        finite_number(value, label)
    return _read(key, str(value), label, units)  # a number's text shows how it was rounded


@lru_cache(maxsize=16_384)  # a sheet repeats its values
def _read(key: Key, text: str, label: str, units: Units) -> Given:
    return units.read(key, text, label)


def _contact(typed: dict[str, object]) -> str:
    """A word in the place of e, such as “elastic”, is taken out."""
    contact = contact_called(typed[CONTACT]) if CONTACT in typed else SMOOTH
    if contact is None:
        raise InputError(
            f"The contact {quote(typed[CONTACT])} is not known. Write stick, elastic or smooth."
        )
    e = typed.get(E)
    word = contact_called(e) if isinstance(e, str) and e.strip()[0].isalpha() else None
    if word == ELASTIC:
        typed[E] = "1"
    elif word == STICK and contact != ELASTIC:
        del typed[E]
        return STICK
    return contact


def _normal(value: object, givens: dict[Key, Given]) -> Vector | None:
    """It puts the normal's angle among the givens. None if the angle is the more exact."""
    parts, angle = read_components(value, "Normal"), givens.get(ANGLE)
    line = solve_impact(
        1, 1, 0, 0, 1, angle_deg=angle.value if angle else None, normal=parts
    ).normal
    if angle and line == unit_vector(angle.value):
        return None
    givens[ANGLE] = Given(direction(line))
    return parts[0], parts[1]


def _is_one_number(parts: Parts) -> bool:
    return not parts or ALONE in parts or _FLAT in parts


def _check_that_it_is_x(name: str, velocities: Mapping[str, Parts], starts_along_x: bool) -> None:
    """On the plane, one number could also be a speed."""
    others = [parts for v, parts in velocities.items() if v in (V1, V2) or not starts_along_x]
    if name in (V1, V2) and all(map(_is_one_number, others)):
        return
    size = f"{velocities[name][ALONE].value:.12g}"
    as_speed = "" if size.startswith("-") else f", or “{size}@?” if it is a speed"
    speeds = " and ".join(v for v, parts in velocities.items() if parts.keys() == {SPEED})
    raise InputError(
        f"{name} is one number, but on the plane a velocity has two components. Write "
        f"“{size} 0” if it is along x{as_speed}."
        + (f" If all motion is along x, give {speeds} as one number too." if speeds else "")
    )


def _without_repeats(name: str, parts: Parts) -> Parts:
    """An answer key has all four parts. Two of them do, if the others agree."""
    pairs = ((X, Y), (X, _FLAT), (SPEED, DIRECTION))
    kept = next((pair for pair in pairs if {*pair} <= parts.keys()), None)
    if kept is None:
        if len(parts) == 1:
            return parts
        raise InputError(f"Give {name} by x and y, or by speed and direction, not by one of each.")
    keys = {axis: part(name, Y if axis == _FLAT else axis) for axis in parts}
    values = completed(Problem({}), {keys[axis]: parts[axis].value for axis in kept})
    for axis, given in parts.items():
        if not agrees(keys[axis], given, values):
            raise InputError(
                f"No collision fits. The other parts of {name} make its {axis} "
                f"{values[keys[axis]]:.6g}, not {given.value:.6g}."
            )
    return {axis: parts[axis] for axis in kept}
