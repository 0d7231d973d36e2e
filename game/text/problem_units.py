"""The units of a textbook problem, which all follow from those of its masses and velocities."""

import re
from typing import NamedTuple

from collision_lab.engine.unknowns.problem import (
    FORCE,
    IMPULSE,
    LOST,
    MASS_RATIO,
    MASSES,
    TIME,
    E,
    Given,
    Key,
    is_angle,
)
from collision_lab.engine.values import finite_number, quote

from .compass import on_the_compass
from .messages import FieldText, Words, input_error
from .numbers import read_measure, unit_in
from .units import DEFAULT_UNIT, MASS, SPEED, kind_of, size_of, standard_name

_METRIC = {IMPULSE: "N·s", FORCE: "N", LOST: "J"}
_IMPERIAL = {IMPULSE: "lb·s", FORCE: "lbf", LOST: "ft·lb"}
_POUNDS = re.compile(r"(?i)(lbs?|pounds?)\s*$")


class Units(NamedTuple):
    """Either can be any label. Masses with no unit are taken to be in kg."""

    speed: str = DEFAULT_UNIT
    mass: str = ""

    def of(self, key: Key) -> str:
        """The unit in which the solver holds that value.

        >>> [Units("km/h", "g").of(key) for key in ("m1", "v1.x", "v1.direction", "force")]
        ['g', 'km/h', '°', 'g·km/h/s']
        """
        mass = self.mass or "kg"
        if key in _METRIC:
            if key != IMPULSE and (standard_name(self.speed), standard_name(mass)) == ("m/s", "kg"):
                return _METRIC[key]
            momentum = f"{mass}·{self.speed}"
            return {IMPULSE: momentum, FORCE: f"{momentum}/s", LOST: f"{mass}·({self.speed})²"}[key]
        if is_angle(key):
            return "°"
        return mass if key in MASSES else {TIME: "s", E: "", MASS_RATIO: ""}.get(key, self.speed)

    def customary(self, key: Key) -> tuple[str, float]:
        """The unit that a textbook would use, and how many of it make one of `of(key)`.

        >>> Units("cm/s", "g").customary(LOST), Units("ft/s", "slug").customary(FORCE)
        (('J', 1e-07), ('lbf', 1.0))
        """
        mass = self.mass or "kg"
        if key not in _METRIC or kind_of(self.speed) is not SPEED or kind_of(mass) is not MASS:
            return self.of(key), 1.0
        name = (_IMPERIAL if standard_name(mass) in ("lb", "slug") else _METRIC)[key]
        size = size_of(mass) * size_of(self.speed) ** (2 if key == LOST else 1)
        return name, float(size / size_of(name))

    def read(self, key: Key, value: object, label: Words, is_customary: bool = False) -> Given:
        """One value, in the unit `of(key)`. A bare one is in that too, or in the customary one."""
        if not isinstance(value, FieldText):
            return Given(finite_number(value, label))
        if is_angle(key) and (point := on_the_compass(str(value))):
            degrees, side, turn = point
            angle = read_measure(type(value)(turn), label, "°")
            return Given(degrees + side * angle.value, angle.rounding)
        if key == FORCE:  # where a pound is no mass
            value = type(value)(_POUNDS.sub("lbf", str(value)))
        unit, factor = self.of(key), 1.0
        if key in _METRIC and (is_customary or unit_in(value)):
            unit, factor = self.customary(key)
            if unit_in(value) and not kind_of(unit):
                raise input_error(
                    "{label}: {text} is in {given}, which cannot be converted to {unit}.",
                    label=label,
                    text=quote(value),
                    given=unit_in(value),
                    unit=unit,
                )
        measure = read_measure(value, label, unit)
        return Given(finite_number(measure.value / factor, label), measure.rounding / factor)
