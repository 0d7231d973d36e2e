"""The units that are known, how people spell them, and converting between them."""

import math
import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from .messages import Words, message

DEFAULT_UNIT = "m/s"

_FOOT, _POUND = Fraction("0.3048"), Fraction("0.45359237")
_POUND_FORCE = _POUND * Fraction("9.80665")


class Kind(NamedTuple):
    name: Words
    sizes: dict[str, Fraction]  # in the first of them


def _kind(name: Words, sizes: Mapping[str, object]) -> Kind:
    return Kind(name, {unit: Fraction(str(size)) for unit, size in sizes.items()})


MASS = _kind(
    message("mass"),
    {"kg": "1", "g": "1e-3", "mg": "1e-6", "t": "1e3", "Mg": "1e3", "u": "1.66053906892e-27"}
    | {"lb": _POUND, "oz": _POUND / 16, "slug": _POUND_FORCE / _FOOT},
)
SPEED = _kind(
    message("speed"),
    {"m/s": "1", "mm/s": "1e-3", "cm/s": "1e-2", "km/s": "1e3", "km/h": "1000/3600"}
    | {"ft/s": _FOOT, "mph": "0.44704"},
)
ANGLE = _kind(message("direction"), {"°": "1", "rad": 180 / Fraction(repr(math.pi))})
SHARE = _kind("", {"": "1", "%": "1e-2"})
_KINDS = (
    *(MASS, SPEED, ANGLE, SHARE),
    _kind(message("length"), {"m": "1", "mm": "1e-3", "cm": "1e-2", "km": "1e3", "ft": _FOOT}),
    _kind(message("time"), {"s": "1", "ms": "1e-3", "μs": "1e-6", "min": "60", "h": "3600"}),
    _kind(message("force"), {"N": "1", "kN": "1e3", "MN": "1e6", "lbf": _POUND_FORCE}),
    _kind(message("stiffness"), {"N/m": "1", "kN/m": "1e3", "N/cm": "1e2", "N/mm": "1e3"}),
    _kind(message("angular velocity"), {"rad/s": "1", "°/s": Fraction(repr(math.pi)) / 180}),
    _kind(
        message("energy"),
        {"J": "1", "mJ": "1e-3", "kJ": "1e3", "MJ": "1e6", "ft·lb": _FOOT * _POUND_FORCE}
        | {"eV": "1.602176634e-19", "keV": "1.602176634e-16", "MeV": "1.602176634e-13"},
    ),
    _kind(message("momentum"), {"kg·m/s": "1", "N·s": "1", "g·cm/s": "1e-5", "lb·s": _POUND_FORCE}),
)
_KIND_OF = {unit: kind for kind in _KINDS for unit in kind.sizes}

_TOLD_APART_BY_CASE = ("Mg", "MJ", "MN", "MeV")
_SPELLINGS = {
    "kg": "kilogram kilogramme kilo",
    "g": "gram gramme gm",
    "t": "tonne",
    "u": "amu",
    "lb": "pound lbm",
    "oz": "ounce",
    "m": "meter metre",
    "cm": "centimeter centimetre",
    "km": "kilometer kilometre",
    "ft": "foot feet",
    "s": "second sec",
    "h": "hour hr",
    "m/s": "mps",
    "km/h": "kph kmh kmph",
    "ft/s": "fps",
    "mph": "mi/h mile/h miles/h",
    "°": "o deg degree",
    "rad": "radian",
    "%": "percent",
    "J": "joule",
    "N": "newton",
    "ft·lb": "ftlbf ft-lb",
}
_UNIT_SPELLED = {
    **{
        word + ending: unit
        for unit, words in _SPELLINGS.items()
        for word in words.split()
        for ending in ("", "s")
    },
    **{u.lower().replace("·", ""): u for u in _KIND_OF if u not in _TOLD_APART_BY_CASE},
    **{unit + "s": unit for unit in ("kg", "lb", "slug", "rad")},  # so “lbs” is no lb·s
}


@lru_cache(maxsize=256)
def standard_name(unit: str) -> str:
    """A label that is no known unit stays as it is.

    >>> [standard_name(unit) for unit in ("km h⁻¹", "Metres per second", "Ns", "Mg", "leagues")]
    ['km/h', 'm/s', 'N·s', 'Mg', 'leagues']
    """
    if unit in _KIND_OF:
        return unit
    text = unicodedata.normalize("NFKC", unit[:50]).lower().replace(" per ", "/")
    text = re.sub(r"[\s·⋅*.^]", "", re.sub("[−–]", "-", text))
    text = re.sub("(?<=.)(sec|s|hr|h)-1$", r"/\1", text)
    text = "/".join(_UNIT_SPELLED.get(part, part) for part in text.split("/"))
    return (text and _UNIT_SPELLED.get(text.lower().replace("·", ""))) or unit


def kind_of(unit: str) -> Kind | None:
    """None for a label that is no known unit."""
    return _KIND_OF.get(standard_name(unit))


def size_of(unit: str) -> Fraction:
    """Of a known unit, in the first unit of its kind."""
    name = standard_name(unit)
    return _KIND_OF[name].sizes[name]
