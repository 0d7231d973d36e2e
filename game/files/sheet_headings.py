"""What a column's heading means, in the notations that textbooks use."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from collision_lab.engine.unknowns.problem import FORCE, IMPULSE, LOST, TIME

from ..text.units import ANGLE, MASS, SPEED, kind_of
from .reading import nearest, read_label

IMPACT_ANGLE, VELOCITY_UNIT, MASS_UNIT = "impact_angle_deg", "velocity_unit", "mass_unit"
AFTER = "_prime"
RELEASED = "energy_released"  # the energy lost, with the other sign
TYPE = "type"  # the contact, under a heading that could also be somebody's own sorting
# The columns that hold another's unit.
UNIT_COLUMNS = {IMPULSE: "impulse_unit", LOST: "energy_unit", FORCE: "force_unit"}


def _of_energy(verbs: str, nouns: str) -> str:
    names = ("kineticenergy", "energy", "ke", "ek")
    forms = [f"{name}{word} {word}{name}" for name in names for word in f"{verbs} {nouns}".split()]
    forms += [f"{noun}of{name} {noun}in{name}" for name in names for noun in nouns.split()]
    return " ".join(forms)


_NAMES = {
    IMPACT_ANGLE: "impactangledeg impactangle impactangleθ angleofimpact angledeg angle theta θ",
    "e": "e restitution restitutione restitutioncoefficient cor "
    "coefficientofrestitution coefficientofrestitutione coeffofrestitution",
    VELOCITY_UNIT: "velocityunit speedunit unit units",
    MASS_UNIT: "massunit",
    "name": "name",
    "contact": "contact contactlaw contacttype",
    TYPE: "type kind collision collisiontype typeofcollision kindofcollision",
    LOST: _of_energy("lost dissipated", "loss"),
    RELEASED: _of_energy("released gained", "gain"),
    IMPULSE: "impulse impulsej impulsei impulsemagnitude magnitudeofimpulse",
    FORCE: "force forcef averageforce averageforcef avgforce meanforce forceavg favg fav fave f",
    TIME: "contacttime contacttimeδt contacttimet timeofcontact timeincontact collisiontime "
    "impacttime timeofimpact contactduration collisionduration impactduration durationofcontact "
    "durationofimpact durationofcollision δt ∆t dt deltat",
    **{column: column.replace("_", "") for column in UNIT_COLUMNS.values()},
}
_KEY_OF_NAME = {name: key for key, names in _NAMES.items() for name in names.split()}
# The pieces that a ball's heading is made of, in any order: “v1f”, “Initial x velocity of cart B”.
_PIECES = {
    "m": "mass m",
    "v": "velocity vel v",
    "u": "u",
    "speed": "speed",
    "direction": "direction angle theta θ",
    "1": "1 a",
    "2": "2 b",
    "x": "x",
    "y": "y",
    "before": "before initial init start i o 0",
    "after": "after final end prime common f '",
    "": "of the ball body object cart car puck block disc disk sphere particle component "
    "collision deg",
}
_MEANING = {piece: meaning for meaning, pieces in _PIECES.items() for piece in pieces.split()}
_PIECE = re.compile("|".join(sorted(_MEANING, key=len, reverse=True)))
_SHAPE = re.compile(
    r"(m|[uv]|speed|(?:[uv] )?direction)(?: ([12]))?(?: ([xy]))?(?: (before|after))?"
)
_BRACKETS = re.compile(r"[(\[]([^()[\]]*)[)\]]")
# Books on dynamics write (vA)1 for body A before, and (vA)2 for after.
_OF_A_MOMENT = re.compile(r"\(\s*((?:v|θ|theta)_?[ab]_?[xy]?)\s*\)_?\s*([12])", re.IGNORECASE)
_QUALIFIERS = re.compile(r"(?i)'|\b(?:before|initial|after|final|[xyif]|\d+)\b")
_BEFORE_A_UNIT = re.compile(r"\s*/\s*|\s+in\s+|,\s*|[\s_]+")
_NO_UNIT = re.compile(
    r"[-–—−]*|1|0\s*(?:[-–—−…]|to|\.\.+)\s*1|n/?a|none|no units?|unitless|dimensionless", re.I
)

_REMARK = re.compile(r"(note|comment|remark|question|problem|description|source|expected)")
_TELLING_WORDS = (
    *("angle", "direction", "heading", "bearing", "theta", "phi", "alpha", "beta", "normal"),
    *("centers", "centres", "offset", "mass", "weight", "velocity", "speed", "restitution"),
    *("elasticity", "contact", "stick", "sticks", "sticking", "friction", "spin", "wall"),
    *("explosion", "released", "unit", "units"),
)
_TELLING_SYMBOL = re.compile(r"[muv]([0-9]|[abc]$)|[muv][xyz]?$|n[xy]$|[θφϕαβμω]")
# These follow from the masses, the velocities before and e, and could help to find any of those.
_RESULT_WORDS = (
    *("energy", "kinetic", "momentum", "impulse", "force", "time", "duration", "lost", "loss"),
    *("elastic", "inelastic", "ratio", "height", "distance", "acceleration", "together"),
)
_RESULT_SYMBOL = re.compile(
    r"[δ∆]|[muv].{0,3}$|(ke|ek|[pkjtf])([12abifxy'%]|before|after|max|total)*$"
)


class Heading(NamedTuple):
    """`key` is empty for a column that is not read. `letter` is u or v, where it says no more.
    One that `is_shared` names no body, as “final velocity” does, and has the key of body 1."""

    key: str = ""
    unit: str = ""
    letter: str = ""
    is_shared: bool = False


@lru_cache(maxsize=2048)
def read_heading(cell: str) -> Heading:
    """
    >>> [read_heading(cell)[:2] for cell in ("Mass of A (g)", "v₂ (before) / km h-1", "vBxf")]
    [('m1', 'g'), ('v2', 'km h-1'), ('v2x_prime', '')]
    """
    text = unicodedata.normalize("NFKC", re.sub("[′’´]", "'", cell[:100])).strip("# ")
    text = _OF_A_MOMENT.sub(lambda v: f"{v[1]} {'before' if v[2] == '1' else 'after'} ", text)
    name, units = _BRACKETS.sub(" ", text).strip(), []
    for remark in (part.strip() for group in _BRACKETS.findall(text) for part in group.split(",")):
        if re.match("(?i)(before|initial|start|after|final|end|[xyif]$)", remark):
            name = f"{remark} {name}"
        elif not _named(remark).key or _named(remark).is_shared:
            units.append(remark)
        elif not _named(name).key:  # as in “Truck (m1)”
            name = " ".join((remark, *_QUALIFIERS.findall(name)))
    for gap in () if _named(name).key else _BEFORE_A_UNIT.finditer(name):
        start, unit = name[: gap.start()], name[gap.end() :]
        if _named(start).key and (kind_of(unit) or gap[0].strip(" _,")):
            name, units = start, [unit, *units]
            break
    unit = max(map(unit_under, units), key=lambda unit: bool(unit and kind_of(unit)), default="")
    return _named(name)._replace(unit=unit)


def unit_under(cell: str) -> str:
    """What a heading's bracket or a row of units names. A dash or a range names none."""
    unit = read_label(cell, "unit").strip("()[] ")
    return "" if _NO_UNIT.fullmatch(unit) else unit


def is_remark(name: str) -> bool:
    return _REMARK.match(name.lower()) is not None


@lru_cache(maxsize=2048)
def could_change_the_answer(name: str) -> bool:
    """For a column or a key that is not read.

    >>> [could_change_the_answer(name) for name in ("m3", "Frction", "k (km/h)", "Page", "Notes")]
    [True, True, True, False, False]
    """
    text = unicodedata.normalize("NFKC", name[:100]).lower().strip("# ")
    if is_remark(name):
        return False
    words = re.findall(r"[^\W\d_]{3,}", text)
    return bool(
        _TELLING_SYMBOL.match(_squeezed(_BRACKETS.sub("", text)))
        or kind_of(read_heading(name).unit) in (MASS, SPEED, ANGLE)
        or any(nearest(word, _TELLING_WORDS, at_least=0.9) for word in words)
        or nearest(text, [IMPACT_ANGLE], at_least=0.8)
    )


@lru_cache(maxsize=2048)
def could_settle_an_unknown(name: str) -> bool:
    """For one that is not read, and that cannot change the answer to a forward problem.

    >>> [could_settle_an_unknown(name) for name in ("KE before", "p1", "h (m)", "Page", "Source")]
    [True, True, True, False, False]
    """
    text = unicodedata.normalize("NFKC", name[:100]).lower().strip("# ")
    words = re.findall(r"[^\W\d_]+", text)
    return not is_remark(name) and bool(
        _RESULT_SYMBOL.match(_squeezed(_BRACKETS.sub("", text)))
        or "ke" in words
        or ((unit := read_heading(name).unit) and unit != "%" and kind_of(unit))
        or any(nearest(word, _RESULT_WORDS, at_least=0.85) for word in words)
    )


def _named(name: str) -> Heading:
    text = _squeezed(name.lower())
    if text in _KEY_OF_NAME:
        return Heading(_KEY_OF_NAME[text])
    pieces = _PIECE.findall(text)
    meanings = [meaning for meaning in _PIECES if meaning in map(_MEANING.get, pieces)]
    shape = _SHAPE.fullmatch(" ".join(filter(None, meanings)))
    # In “vA1” one of the two counts the moments, and books differ on which.
    bodies = sum(_MEANING[piece] in ("1", "2") for piece in pieces)
    if shape is None or "".join(pieces) != text or bodies > 1:
        return Heading()
    symbol, body, axis, moment = shape.groups("")
    ending = AFTER if moment == "after" else ""
    if not (body or ending or (symbol, moment) == ("v", "")):
        return Heading()
    heading, body = Heading(is_shared=not body), body or "1"
    if symbol == "m":
        return Heading() if axis or ending else Heading(f"m{body}")
    if symbol.endswith("direction"):
        return Heading() if axis else heading._replace(key=f"direction{body}{ending}")
    name = "speed" if symbol == "speed" and not axis else "v"
    letter = symbol if symbol == "u" or not moment else ""
    return heading._replace(key=f"{name}{body}{axis}{ending}", letter=letter)


def _squeezed(text: str) -> str:
    return re.sub(r"[\s_.,\-]", "", text)
