"""Units of velocity and mass. Any label is kept; the known ones can be converted."""

import math
from dataclasses import replace

from collision_lab.engine import Impact, InputError
from collision_lab.engine.events import Vector
from collision_lab.engine.phrases import phrase
from collision_lab.engine.solver import OVERFLOW
from collision_lab.engine.values import quote

from ...files.unit_names import KILOGRAMS, METERS_PER_SECOND, standard_name
from .figures import rounded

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


def in_customary_units(impact: Impact, unit: str, mass_unit: str) -> tuple[str, str]:
    """The impulse and the energy lost as a textbook gives them. Empty if that adds nothing.

    >>> from collision_lab.engine import solve_impact
    >>> in_customary_units(solve_impact(1, 1, 4, 0, e=0), "ft/s", "slug")
    ('2 lb·s', '4 ft·lb')
    """
    mass_unit = standard_name(mass_unit)
    speed, mass = METERS_PER_SECOND.get(standard_name(unit)), KILOGRAMS.get(mass_unit)
    if speed is None or mass is None or speed == mass == 1:
        return "", ""
    names = "N·s", "J"
    if mass_unit in ("lb", "slug"):
        speed, mass = speed / METERS_PER_SECOND["ft/s"], mass / KILOGRAMS["slug"]
        names = "lb·s", "ft·lb"
    values = (
        impact.impulse * float(mass * speed),
        impact.kinetic_energy_lost * float(mass * speed**2),
    )
    if not all(map(math.isfinite, values)):
        return "", ""
    return f"{rounded(values[0])} {names[0]}", f"{rounded(values[1])} {names[1]}"
