"""A problem as it is typed, and what each edit makes of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import hypot
from typing import NamedTuple

from collision_lab.engine import InputError
from collision_lab.engine.events import Vector
from collision_lab.engine.unknowns.problem import (
    ANGLE,
    DIRECTION,
    FORCE,
    IMPULSE,
    LOST,
    MASSES,
    SPEED,
    TIME,
    V1,
    V1_PRIME,
    V2,
    V2_PRIME,
    E,
    Given,
    Key,
    Problem,
    X,
    Y,
    part,
    velocity_in,
)
from collision_lab.engine.values import ball_called

from ...readings.answers.names import name
from ...text.figures import direction, rounded
from ...text.messages import FieldText, Numerals, Words
from ...text.numbers import to_ascii
from ...text.problem_units import Units
from ...text.velocities import along_the_track, from_polar, read_whole_velocity, valid_speed

SPEED_UNITS, MASS_UNITS = ("m/s", "cm/s", "km/h", "ft/s", "mph"), ("kg", "g", "lb", "slug")
COMPONENTS, POLAR = (X, Y), (SPEED, DIRECTION)
BEFORE, AFTER = (V1, V2), (V1_PRIME, V2_PRIME)
OTHERS = (E, ANGLE, LOST, IMPULSE, FORCE, TIME)


class Reading(NamedTuple):
    givens: dict[Key, Given]  # of the texts that could be read
    errors: dict[Key, Words]
    velocities: dict[str, Vector]  # those that are given in full


@dataclass(frozen=True)
class TypedProblem:
    """Each velocity stays in the form in which it was typed, whichever form is shown. A text
    that the choices leave no field for, such as a y on the track, is kept for coming back to."""

    texts: Mapping[Key, FieldText] = field(default_factory=dict)
    on_track: bool = True
    sticks: bool = False
    has_wall: bool = False
    is_polar: bool = False
    speed_unit: str = SPEED_UNITS[0]
    mass_unit: str = MASS_UNITS[0]

    @property
    def units(self) -> Units:
        return Units(self.speed_unit, self.mass_unit)

    @property
    def balls(self) -> range:
        return range(1 if self.has_wall else 2)

    @property
    def form(self) -> tuple[str, ...]:
        """The parts that each velocity has a field for."""
        return (X,) if self.on_track else POLAR if self.is_polar else COMPONENTS

    @cached_property
    def ball_keys(self) -> list[Key]:
        masses = [MASSES[ball] for ball in self.balls]
        return masses + [part(v, each) for v in self._velocities for each in self.form]

    @cached_property
    def other_keys(self) -> list[Key]:
        """A velocity of which one part was typed, in the form not shown, keeps that field here."""
        lone = [
            key
            for velocity in self._velocities
            if velocity not in self.reading.velocities
            for key in self._typed_keys(velocity)
            if key in self.texts and key not in self.ball_keys
        ]
        return lone + self._others

    @cached_property
    def reading(self) -> Reading:
        reading = Reading({}, {}, {})
        for key in (*(MASSES[ball] for ball in self.balls), *self._others):
            self._read(key, reading)
        for velocity in self._velocities:
            self._read_velocity(velocity, reading)
        return reading

    @property
    def problem(self) -> Problem:
        return Problem(self.reading.givens, self.on_track, self.sticks, self.has_wall)

    def text_of(self, key: Key) -> FieldText:
        """What was typed for it, or else that part of a velocity that was typed in another form."""
        velocity, _, which = key.partition(".")
        is_typed = key in self.texts and not self._follows_a_whole(key)
        if is_typed or velocity not in self.reading.velocities:
            return self.texts.get(key, "")
        value = parts_of(self.reading.velocities[velocity]).get(which)
        return "" if value is None else rounded(value, 12)

    def with_text(self, key: Key, text: FieldText) -> "TypedProblem":
        velocity, _, which = key.partition(".")
        texts = dict(self.texts)
        if which and (key not in self._typed_keys(velocity) or self._follows_a_whole(key)):
            texts = self._rewritten(velocity, POLAR if which in POLAR else COMPONENTS)
        return replace(self, texts=texts | {key: text})

    def on_the_track(self) -> "TypedProblem":
        typed = self
        for velocity in self.reading.velocities:
            if part(velocity, X) not in self.texts or self._follows_a_whole(part(velocity, Y)):
                typed = replace(typed, texts=typed._rewritten(velocity, COMPONENTS))
        return replace(typed, on_track=True)

    def on_the_plane(self) -> "TypedProblem":
        """What was typed on the track lies along x, so that it is still the same problem."""
        flat = [part(v, Y) for v in self.reading.velocities if part(v, Y) not in self.texts]
        is_forward = {V1, E} <= {*self.reading.velocities, *self.reading.givens}
        zeros = dict.fromkeys([*flat, ANGLE] if flat and is_forward else flat, Numerals("0"))
        return replace(self, texts={**zeros, **self.texts}, on_track=False)

    def in_form(self, is_polar: bool) -> "TypedProblem":
        texts = {key: text for key, text in self.texts.items() if not is_blank(text)}
        return replace(self, texts=texts, is_polar=is_polar)

    @property
    def _velocities(self) -> list[str]:
        return [stage[ball] for stage in (BEFORE, AFTER) for ball in self.balls]

    @property
    def _others(self) -> list[Key]:
        unused = (E, ANGLE) if self.sticks else (ANGLE,) if self.on_track else ()
        return [key for key in OTHERS if key not in unused]

    def _typed_keys(self, velocity: str) -> list[Key]:
        is_polar = any(part(velocity, each) in self.texts for each in POLAR)
        if self.on_track:
            return [] if is_polar else [part(velocity, X)]
        return [part(velocity, each) for each in (POLAR if is_polar else COMPONENTS)]

    def _follows_a_whole(self, key: Key) -> bool:
        """Whether it is the second field of a velocity whose first holds all of it, as 2i − j."""
        velocity, _, which = key.partition(".")
        if which not in (Y, DIRECTION) or velocity not in self.reading.velocities:
            return False
        return self._whole(part(velocity, X if which == Y else SPEED)) is not None

    def _whole(self, key: Key) -> Vector | None:
        whole = read_whole_velocity(self.texts.get(key, ""), _owner(key), self.speed_unit)
        return (whole.parts[0], whole.parts[1]) if whole else None

    def _rewritten(self, velocity: str, form: tuple[str, ...]) -> dict[Key, FieldText]:
        texts = {key: text for key, text in self.texts.items() if key.partition(".")[0] != velocity}
        known = self.reading.velocities.get(velocity)
        parts = parts_of(known) if known else {}
        return texts | {part(velocity, k): rounded(parts[k], 12) for k in form if k in parts}

    def _read(self, key: Key, reading: Reading) -> None:
        if is_blank(text := self.texts.get(key, "")):
            return
        try:
            given = self.units.read(key, text, name(key, self.on_track), is_customary=True)
            if key.endswith(SPEED):
                valid_speed(given.value, _owner(key))
            reading.givens[key] = given
        except InputError as error:
            reading.errors[key] = error.reason

    def _read_velocity(self, velocity: str, reading: Reading) -> None:
        keys, givens = self._typed_keys(velocity), reading.givens
        try:
            if keys and (whole := self._whole(keys[0])):
                if self.on_track:
                    along_the_track(whole, _owner(velocity))
                for axis, value in zip(COMPONENTS[: len(keys)], whole, strict=False):
                    givens[part(velocity, axis)] = Given(value)
                reading.velocities[velocity] = whole
                return
        except InputError as error:
            reading.errors[keys[0]] = error.reason
            return
        for key in keys:
            self._read(key, reading)
        values = {key: givens[key].value for key in keys if key in givens}
        known = full_velocity(values, velocity, self.on_track)
        if known and not any(key in reading.errors for key in keys):
            reading.velocities[velocity] = known


def is_blank(text: FieldText) -> bool:
    return to_ascii(str(text)).strip() in ("", "?")


def parts_of(velocity: Vector) -> dict[str, float]:
    """One at rest has no direction."""
    parts = {X: velocity[0], Y: velocity[1], SPEED: hypot(*velocity)}
    return parts | {DIRECTION: direction(velocity)} if any(velocity) else parts


def full_velocity(values: Mapping[Key, float], velocity: str, on_track: bool) -> Vector | None:
    """From whichever of its parts settle it."""
    x, speed, degrees = (values.get(part(velocity, each)) for each in (X, SPEED, DIRECTION))
    if on_track:
        return None if x is None else (x, 0.0)
    if known := velocity_in(values, velocity):
        return known
    if speed is None or (speed and degrees is None):
        return None
    return from_polar(speed, degrees or 0)


def _owner(key: Key) -> Words:
    return ball_called(1 if key.startswith(V1) else 2)
