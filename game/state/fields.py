"""The values of a set-up that can be typed: how each is named, read, written and nudged."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from collision_lab.engine import Ball, Scenario
from collision_lab.engine.scenario import MAX_MASS, MAX_VELOCITY
from collision_lab.engine.values import RESTITUTION

BALL_FIELDS = {
    "mass": "kg",
    "position x": "m",
    "position y": "m",
    "velocity x": "m/s",
    "velocity y": "m/s",
}
MASS_STOPS = (
    *(float(f"{lead}e{power}") for power in range(-2, 3) for lead in (1, 1.5, 2, 3, 4, 5, 6, 8)),
    MAX_MASS,
)


class Field(NamedTuple):
    name: str
    ball: int = -1

    @property
    def label(self) -> str:
        return RESTITUTION if self == E_FIELD else f"Ball {self.ball + 1}, {self.name}"

    def is_used(self, scenario: Scenario) -> bool:
        return scenario.mode == "2d" or not self.name.endswith(" y")

    def value(self, scenario: Scenario) -> float:
        return (
            scenario.restitution
            if self == E_FIELD
            else _values(scenario.balls[self.ball])[self.name]
        )

    def nudged(self, value: float, steps: int) -> float:
        """The value some presses of the up arrow later, or of the down arrow if negative."""
        if self.name == "mass":
            for _ in range(abs(steps)):
                value = _next_mass(value, up=steps > 0)
            return value
        # In decimal, so that 0.2 and a tenth is 0.3.
        step = Decimal("0.01" if self == E_FIELD else "0.1")
        value = float(Decimal(repr(value)) + steps * step)
        if self == E_FIELD:
            return min(max(value, 0.0), 1.0)
        return min(max(value, -MAX_VELOCITY), MAX_VELOCITY) if "velocity" in self.name else value


E_FIELD = Field("restitution")


def with_values(scenario: Scenario, values: Mapping[Field, float]) -> Scenario:
    """The scenario with some values changed. Raises `InputError` if that makes it illegal."""
    balls = list(scenario.balls)
    for field, value in values.items():
        if field != E_FIELD:
            ball = balls[field.ball]
            mass, x, y, vx, vy = (_values(ball) | {field.name: value}).values()
            balls[field.ball] = replace(ball, mass=mass, position=(x, y), velocity=(vx, vy))
    return replace(scenario, balls=balls, restitution=values.get(E_FIELD, scenario.restitution))


def _values(ball: Ball) -> dict[str, float]:
    return dict(zip(BALL_FIELDS, (ball.mass, *ball.position, *ball.velocity), strict=True))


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
