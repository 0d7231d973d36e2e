"""The units that are known, and how people spell them."""

from fractions import Fraction

METERS_PER_SECOND = {
    "m/s": Fraction(1),
    "cm/s": Fraction(1, 100),
    "km/h": Fraction(1000, 3600),
    "ft/s": Fraction("0.3048"),
    "mph": Fraction("0.44704"),
}
KILOGRAMS = {
    "kg": Fraction(1),
    "g": Fraction(1, 1000),
    "lb": Fraction("0.45359237"),
    "slug": Fraction("0.45359237") * Fraction("9.80665") / Fraction("0.3048"),
}
_SPELLINGS = {
    "lbs": "lb",
    "lbm": "lb",
    "slugs": "slug",
    **dict.fromkeys(("m/sec", "ms-1", "ms−1", "ms^-1", "ms⁻¹"), "m/s"),
    "km/hr": "km/h",
    "kph": "km/h",
    "ft/sec": "ft/s",
    "mi/h": "mph",
}


def standard_name(unit: str) -> str:
    name = "".join(unit.lower().split())
    name = _SPELLINGS.get(name, name)
    return name if name in METERS_PER_SECOND or name in KILOGRAMS else unit
