"""The values of a set-up that can be typed: how each is named, read, written and nudged."""

import math
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from collision_lab.engine import Ball, Explosion, InputError, Scenario
from collision_lab.engine.explosion import MAX_ENERGY
from collision_lab.engine.phrases import phrase
from collision_lab.engine.scenario import ARENA_SIZES, MAX_MASS, MAX_VELOCITY, MIN_RADIUS
from collision_lab.engine.values import RESTITUTION, ball_called, part_of

from ...text.figures import direction
from ...text.numbers import read_number
from ...text.velocities import along_the_track, from_polar, read_whole_velocity, valid_speed

BALL_FIELDS = {
    phrase("mass"): "kg",
    phrase("radius"): "m",
    phrase("position x"): "m",
    phrase("position y"): "m",
    phrase("velocity x"): "m/s",
    phrase("velocity y"): "m/s",
}
POLAR_FIELDS = {phrase("speed"): "m/s", phrase("direction"): "°"}  # in place of the last two
EXPLOSION_FIELDS = (phrase("first ball"), phrase("second ball"), phrase("time"), phrase("energy"))
MASS_STOPS = (
    *(float(f"{lead}e{power}") for power in range(-2, 3) for lead in (1, 1.5, 2, 3, 4, 5, 6, 8)),
    MAX_MASS,
)

_UNITS = {
    **BALL_FIELDS,
    **POLAR_FIELDS,
    "restitution": "",
    "width": "m",
    "height": "m",
    "time": "s",
    "energy": "J",
}
_STEPS = {"restitution": "0.01", "radius": "0.01"} | dict.fromkeys(
    ("width", "height", "direction", "first ball", "second ball", "energy"), "1"
)
_RANGES = {
    "restitution": (0.0, 1.0),
    "radius": (MIN_RADIUS, math.inf),
    "velocity": (-MAX_VELOCITY, MAX_VELOCITY),
    "speed": (0.0, math.inf),
    "time": (0.0, math.inf),
    "energy": (0.1, MAX_ENERGY),
    "width": ARENA_SIZES,
    "height": ARENA_SIZES,
}


class Field(NamedTuple):
    name: str
    ball: int = -1
    explosion: int = -1

    @property
    def label(self) -> str:
        if self == E_FIELD:
            return RESTITUTION
        if self.explosion >= 0:
            owner = phrase("Explosion {number}", number=self.explosion + 1)
        else:
            owner = phrase("Arena") if self in SIZE_FIELDS else ball_called(self.ball + 1)
        return part_of(owner, phrase(self.name))

    @property
    def unit(self) -> str | None:
        """None for a ball's number."""
        return _UNITS.get(self.name)

    @property
    def lock(self) -> str:
        """The name by which a lesson locks it."""
        if self.explosion >= 0:
            return "explosion"
        if self in SIZE_FIELDS:
            return "arena"
        return "velocity" if self.name in POLAR_FIELDS else self.name.split()[0]

    def exists(self, scenario: Scenario) -> bool:
        return self.ball < len(scenario.balls) and self.explosion < len(scenario.explosions)

    def is_used(self, scenario: Scenario) -> bool:
        needs_plane = self.name.endswith(" y") or self.name in POLAR_FIELDS
        return self.exists(scenario) and (scenario.mode == "2d" or not needs_plane)

    def is_automatic(self, scenario: Scenario) -> bool:
        """Whether it is a radius that follows the mass."""
        return self.name == "radius" and scenario.balls[self.ball].radius is None

    def value(self, scenario: Scenario) -> float:
        if self.explosion >= 0:
            explosion = scenario.explosions[self.explosion]
            numbers = (*(ball + 1.0 for ball in explosion.balls), explosion.t, explosion.energy)
            return numbers[EXPLOSION_FIELDS.index(self.name)]
        if self.name in POLAR_FIELDS:
            velocity = scenario.balls[self.ball].velocity
            value = math.hypot(*velocity) if self.name == "speed" else direction(velocity)
            return float(f"{value:.13g}")  # which gives back what was typed
        if self.ball >= 0:
            ball = scenario.balls[self.ball]
            values = (ball.mass, ball.effective_radius, *ball.position, *ball.velocity)
            return dict(zip(BALL_FIELDS, values, strict=True))[self.name]
        return float(getattr(scenario if self == E_FIELD else scenario.arena, self.name))

    def read(self, text: str, scenario: Scenario) -> "dict[Field, float | None]":
        """An emptied radius is None, and follows the mass again. A velocity can be typed whole."""
        if self.name == "radius" and not text.strip():
            return {self: None}
        ball = ball_called(self.ball + 1)
        if self.unit != "m/s" or not (whole := read_whole_velocity(text, ball, "m/s")):
            return {self: read_number(text, self.label, self.unit)}
        x, y = whole.parts
        if scenario.mode == "1d":
            return {self: along_the_track((x, y), ball)}
        return {Field("velocity x", self.ball): x, Field("velocity y", self.ball): y}

    def nudged(self, value: float, steps: int) -> float:
        """The value some presses of the up arrow later, or of the down arrow if negative."""
        if self.name == "mass":
            for _ in range(abs(steps)):
                value = _next_mass(value, up=steps > 0)
            return value
        # In decimal, so that 0.2 and a tenth is 0.3.
        step = Decimal(_STEPS.get(self.name, "0.1"))
        value = float(Decimal(repr(value)) + steps * step)
        low, high = _RANGES.get(self.name.split()[0], (-math.inf, math.inf))
        return min(max(value, low), high)


E_FIELD = Field("restitution")
SIZE_FIELDS = (Field(phrase("width")), Field(phrase("height")))


def ball_fields(is_polar: bool) -> list[str]:
    names = [*BALL_FIELDS]
    return [*names[:-2], *POLAR_FIELDS] if is_polar else names


def with_values(scenario: Scenario, values: Mapping[Field, float | None]) -> Scenario:
    """The scenario with some values changed. Raises `InputError` if that makes it illegal."""

    def new(field: Field) -> float:
        value = values.get(field)
        return field.value(scenario) if value is None else value

    balls = list(scenario.balls)
    for ball in {field.ball for field in values if field.ball >= 0}:
        mass, _, x, y, vx, vy = (new(Field(name, ball)) for name in BALL_FIELDS)
        radius = values.get(Field("radius", ball), balls[ball].radius)
        if any(Field(name, ball) in values for name in POLAR_FIELDS):
            speed, heading = (new(Field(name, ball)) for name in POLAR_FIELDS)
            speed = valid_speed(speed, ball_called(ball + 1))
            if not speed and values.get(Field("direction", ball)):
                raise InputError(
                    phrase("Ball {ball} is at rest. Give it a speed, to aim it.", ball=ball + 1)
                )
            vx, vy = from_polar(speed, heading)
        balls[ball] = Ball(mass, (x, y), (vx, vy), radius)
    explosions = list(scenario.explosions)
    for row in {field.explosion for field in values if field.explosion >= 0}:
        first, second, time, energy = (new(Field(name, explosion=row)) for name in EXPLOSION_FIELDS)
        pair: Any = first - 1, second - 1  # the engine refuses any that are not whole
        explosions[row] = Explosion(time, energy, pair)
    arena = replace(scenario.arena, width=new(SIZE_FIELDS[0]), height=new(SIZE_FIELDS[1]))
    return replace(
        scenario, balls=balls, restitution=new(E_FIELD), arena=arena, explosions=explosions
    )


def _next_mass(mass: float, up: bool) -> float:
    lightest = MASS_STOPS[0]
    if mass <= 0:
        return lightest
    if up:
        if mass < lightest:
            return min(float(Decimal(repr(mass)) * 10), lightest)
        return next((stop for stop in MASS_STOPS if stop > mass), MAX_MASS)
    if mass <= lightest:
        return float(Decimal(repr(mass)) / 10) or mass
    return next(stop for stop in reversed(MASS_STOPS) if stop < mass)
