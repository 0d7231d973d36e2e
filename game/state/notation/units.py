"""Velocity units. Any label is kept; the known ones can be converted."""

import math
from dataclasses import replace

from collision_lab.engine import Impact, InputError
from collision_lab.engine.events import Vector
from collision_lab.engine.phrases import phrase
from collision_lab.engine.solver import OVERFLOW
from collision_lab.engine.values import quote

from ...files.unit_names import METERS_PER_SECOND, standard_name

DEFAULT_UNIT = "m/s"

_IF_IN_KG = phrase(" (with masses in kg)")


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


def impulse_unit(unit: str, mass_unit: str = "") -> str:
    return f"{mass_unit or 'kg'}·{unit}" + _IF_IN_KG * (not mass_unit)


def energy_unit(unit: str, mass_unit: str = "") -> str:
    is_joules = standard_name(unit) == "m/s" and mass_unit in ("", "kg")
    return ("J" if is_joules else f"{mass_unit or 'kg'}·({unit})²") + _IF_IN_KG * (not mass_unit)
