"""Velocity units. Any label is kept; the known ones can be converted."""

import math
from dataclasses import replace
from fractions import Fraction

from collision_lab.engine import Impact, InputError
from collision_lab.engine.events import Vector
from collision_lab.engine.solver import OVERFLOW
from collision_lab.engine.values import quote

DEFAULT_UNIT = "m/s"
METERS_PER_SECOND = {
    "m/s": Fraction(1),
    "cm/s": Fraction(1, 100),
    "km/h": Fraction(1000, 3600),
    "ft/s": Fraction("0.3048"),
    "mph": Fraction("0.44704"),
}
_IF_IN_KG = "(with masses in kg)"
_SPELLINGS = {"m/sec": "m/s", "km/hr": "km/h", "kph": "km/h", "ft/sec": "ft/s", "mi/h": "mph"}


def standard_name(unit: str) -> str:
    name = "".join(unit.lower().split())
    name = _SPELLINGS.get(name, name)
    return name if name in METERS_PER_SECOND else unit


def conversion_factor(unit: str, to_unit: str) -> float:
    for name in (unit, to_unit):
        if standard_name(name) not in METERS_PER_SECOND:
            raise InputError(
                f"The unit {quote(name)} cannot be converted. "
                f"These can: {', '.join(METERS_PER_SECOND)}."
            )
    return float(METERS_PER_SECOND[standard_name(unit)] / METERS_PER_SECOND[standard_name(to_unit)])


def convert(impact: Impact, factor: float) -> Impact:
    """The same impact with every velocity multiplied by `factor`."""

    def scaled(velocity: Vector) -> Vector:
        x, y = velocity[0] * factor, velocity[1] * factor
        if not math.isfinite(math.hypot(x, y)):
            raise InputError(OVERFLOW)
        return x, y

    impulse, lost = scaled((impact.impulse, impact.kinetic_energy_lost * factor))
    return replace(
        impact,
        v1=scaled(impact.v1),
        v2=scaled(impact.v2),
        v1_prime=scaled(impact.v1_prime),
        v2_prime=scaled(impact.v2_prime),
        impulse=impulse,
        kinetic_energy_lost=lost,
    )


def impulse_unit(unit: str) -> str:
    return f"kg·{unit} {_IF_IN_KG}"


def energy_unit(unit: str) -> str:
    return f"J {_IF_IN_KG}" if standard_name(unit) == "m/s" else f"kg·({unit})² {_IF_IN_KG}"
