"""A parameter of one ball, gas or explosion, or of the set-up: reading, typing and nudging it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.balls import MAX_MASS, Ball, with_changes
from collision_lab.engine.limits import LEAST_SOFT_RESTITUTION

from ...files.gases import gases_of, listed_balls, rescattered
from ...files.parameters import (
    PARAMETERS,
    Owner,
    Parameter,
    owner_called,
    parameters_of,
    value_called,
)
from ...text.figures import exact
from ...text.messages import FieldText, Words, message
from ...text.numbers import read_number
from ...text.velocities import along_the_track, read_whole_velocity


class Field(NamedTuple):
    name: str  # its parameter's id
    ball: int = -1
    explosion: int = -1
    gas: int = -1

    @property
    def parameter(self) -> Parameter:
        if self.gas >= 0:
            return parameters_of("gas")[self.name]
        return next(row for row in PARAMETERS if row.id == self.name)

    @property
    def row(self) -> int:
        """Which ball, gas or explosion it belongs to."""
        return max(self.ball, self.explosion, self.gas, 0)

    @property
    def label(self) -> Words:
        return value_called(self.parameter, owner_called(self.parameter.owner, self.row))

    @property
    def unit(self) -> str | None:
        """None for a whole number."""
        return self.parameter.unit

    @property
    def lock(self) -> str:
        """The name by which a lesson locks it."""
        return self.parameter.lock

    def exists(self, scenario: Scenario) -> bool:
        return self.row < len(_owners(scenario, self.parameter.owner))

    def is_used(self, scenario: Scenario) -> bool:
        has_room = scenario.mode == "2d" or not self.parameter.needs_plane
        if self.name == "restitution" and len(scenario.balls) < 2:
            return False
        return self.exists(scenario) and has_room and scenario.contact in self.parameter.laws

    def least(self, scenario: Scenario) -> float:
        """Where its slider and a run of nudges end."""
        is_soft_e = scenario.contact == "soft" and self.parameter.key == "restitution"
        return LEAST_SOFT_RESTITUTION if is_soft_e else self.parameter.range[0]

    def is_automatic(self, scenario: Scenario) -> bool:
        """Whether it is a radius that follows the mass, or a stiffness that follows the energy."""
        if not (self.parameter.can_be_automatic and self.exists(scenario)):
            return False
        return getattr(self._owner(scenario), self.parameter.stored_as) is None

    def value(self, scenario: Scenario) -> float:
        return self.parameter.get(self._owner(scenario))

    def read(self, text: FieldText, scenario: Scenario) -> "dict[Field, float | None]":
        """An emptied radius is None, and follows the mass again. A velocity can be typed whole."""
        if self.parameter.can_be_automatic and not str(text).strip():
            return {self: None}
        ball = owner_called("ball", self.ball)
        is_velocity = self.ball >= 0 and self.unit == "m/s"
        if not (is_velocity and (whole := read_whole_velocity(text, ball, "m/s"))):
            return {self: read_number(text, self.label, self.unit)}
        x, y = whole.parts
        if scenario.mode == "1d":
            return {self: along_the_track((x, y), ball)}
        return {Field("velocity x", self.ball): x, Field("velocity y", self.ball): y}

    def nudged(self, value: float, steps: int, scenario: Scenario) -> float:
        """The value some presses of the up arrow later, or of the down arrow if negative."""
        parameter = self.parameter
        if parameter.is_logarithmic:
            for _ in range(abs(steps)):
                value = _next_stop(value, parameter.stops, up=steps > 0)
            return value
        # In decimal, so that 0.2 and a tenth is 0.3.
        value = float(Decimal(repr(value)) + steps * Decimal(repr(parameter.step)))
        return float(min(max(value, self.least(scenario)), parameter.range[1]))

    def _owner(self, scenario: Scenario) -> Any:
        return _owners(scenario, self.parameter.owner)[self.row]


def fields_of(owner: Owner, index: int = -1, is_polar: bool = False) -> list[Field]:
    """In the table's order. The arena and the set-up need no index."""
    place = {owner: index} if owner in Field._fields else {}
    hidden = "components" if is_polar else "polar"
    return [
        Field(row.id, **place) for row in parameters_of(owner).values() if row.notation != hidden
    ]


E_FIELD = Field("restitution")
STIFFNESS_FIELD, WALL_E_FIELD = Field("stiffness"), Field("wall restitution")


def with_values(scenario: Scenario, values: Mapping[Field, float | None]) -> Scenario:
    """The scenario with some values changed. Raises `InputError` if that makes it illegal."""
    kinds: tuple[Owner, ...] = ("arena", "gas", "explosion")
    owners = {kind: list(_owners(scenario, kind)) for kind in kinds}
    changes: dict[str, Any] = {}
    edited: dict[int, Ball] = {}
    # In the table's order, a ball has its speed before it is aimed.
    for field in sorted(values, key=lambda field: PARAMETERS.index(field.parameter)):
        parameter, row = field.parameter, field.row
        if parameter.owner == "setup":
            changes[parameter.stored_as] = values[field]
        elif parameter.owner == "ball":
            edited[row] = parameter.set(edited.get(row, scenario.balls[row]), values[field], row)
        else:
            rows = owners[parameter.owner]
            rows[row] = parameter.set(rows[row], values[field], row)
    changes |= {"arena": owners["arena"][0], "explosions": owners["explosion"]}
    listed = listed_balls(scenario)
    if all(row < len(listed) for row in edited):
        balls = with_changes(listed, edited)
        return rescattered(scenario, balls=balls, gases=owners["gas"], **changes)
    if any(field.gas >= 0 for field in values):
        raise InputError("A gas and one of its balls cannot change together.")
    return replace(scenario, balls=with_changes(scenario.balls, edited), **changes)


def size_note(field: Field, scenario: Scenario, mass: float) -> Words:
    """A legal mass is refused only for the room it takes, which the picture does not show."""
    if field.name != "mass" or field.gas >= 0 or not 0 < mass <= MAX_MASS:
        return ""
    radius = replace(scenario.balls[field.ball], mass=mass).effective_radius
    return message(
        " A ball of {mass} kg has a radius of {radius} m.", mass=exact(mass), radius=exact(radius)
    )


def _owners(scenario: Scenario, owner: Owner) -> Sequence[Any]:
    match owner:
        case "ball":
            return scenario.balls
        case "gas":
            return gases_of(scenario)
        case "explosion":
            return scenario.explosions
    return [scenario.arena if owner == "arena" else scenario]


def _next_stop(value: float, stops: Sequence[float], up: bool) -> float:
    """Below the first stop, each step is a factor of ten."""
    lowest = stops[0]
    if value <= 0:
        return lowest
    if up:
        if value < lowest:
            return min(float(Decimal(repr(value)) * 10), lowest)
        return next((stop for stop in stops if stop > value), stops[-1])
    if value <= lowest:
        return float(Decimal(repr(value)) / 10) or value
    return next(stop for stop in reversed(stops) if stop < value)
