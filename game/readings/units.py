"""Units of velocity and mass. Any label is kept; the known ones can be converted."""

import math
from collections.abc import Mapping
from dataclasses import replace

from collision_lab.engine import Impact, InputError
from collision_lab.engine.events import Vector
from collision_lab.engine.unknowns.problem import FORCE, IMPULSE, LOST, Key, is_angle
from collision_lab.engine.values import quote
from collision_lab.engine.wording import coded

from ..text.figures import rounded
from ..text.messages import Words, joined, message
from ..text.units import MASS, SPEED, kind_of, size_of, standard_name

_IF_IN_KG = message(" (with masses in kg)")


def conversion_factor(unit: str, to_unit: str) -> float:
    for name in (unit, to_unit):
        if kind_of(name) is not SPEED:
            raise InputError(
                f"The unit {quote(name)} cannot be converted. These can: {', '.join(SPEED.sizes)}."
            )
    return float(size_of(unit) / size_of(to_unit))


def convert(impact: Impact, factor: float) -> Impact:
    """The same impact with every velocity multiplied by `factor`."""

    def scaled(velocity: Vector) -> Vector:
        x, y = velocity[0] * factor, velocity[1] * factor
        if not math.isfinite(math.hypot(x, y)):
            raise InputError(coded("overflow"))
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


def convert_values(values: Mapping[Key, float], factor: float) -> Mapping[Key, float]:
    """Likewise for a solution's values.

    >>> convert_values({"m1": 1, "v1.x": 1, "v1.direction": 30, "kinetic_energy_lost": 1}, 10)
    {'m1': 1, 'v1.x': 10, 'v1.direction': 30, 'kinetic_energy_lost': 100}
    """
    if factor == 1:
        return values
    converted = {**values}
    for key, value in values.items():
        if key in (IMPULSE, FORCE, LOST) or ("." in key and not is_angle(key)):
            converted[key] = value * factor * factor if key == LOST else value * factor
    if not all(map(math.isfinite, converted.values())):
        raise InputError(coded("overflow"))
    return converted


def impulse_unit(unit: str, mass_unit: str = "") -> Words:
    return f"{mass_unit}·{unit}" if mass_unit else joined(f"kg·{unit}", _IF_IN_KG)


def energy_unit(unit: str, mass_unit: str = "") -> Words:
    is_joules = standard_name(unit) == "m/s" and mass_unit in ("", "kg")
    name = "J" if is_joules else f"{mass_unit or 'kg'}·({unit})²"
    return name if mass_unit else joined(name, _IF_IN_KG)


def in_customary_units(impact: Impact, unit: str, mass_unit: str) -> tuple[str, str]:
    """The impulse and the energy lost as a textbook gives them. Empty if that adds nothing.

    >>> from collision_lab.engine import solve_impact
    >>> in_customary_units(solve_impact(1, 1, 4, 0, e=0), "ft/s", "slug")
    ('2 lb·s', '4 ft·lb')
    """
    mass_unit = standard_name(mass_unit)
    speed, mass = SPEED.sizes.get(standard_name(unit)), MASS.sizes.get(mass_unit)
    if speed is None or mass is None or speed == mass == 1:
        return "", ""
    names = "N·s", "J"
    if mass_unit in ("lb", "slug"):
        speed, mass = speed / size_of("ft/s"), mass / size_of("slug")
        names = "lb·s", "ft·lb"
    values = (
        impact.impulse * float(mass * speed),
        impact.kinetic_energy_lost * float(mass * speed**2),
    )
    if not all(map(math.isfinite, values)):
        return "", ""
    return f"{rounded(values[0])} {names[0]}", f"{rounded(values[1])} {names[1]}"
