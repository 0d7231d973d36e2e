"""The values of a set-up. One row drives a value's field, slider, file key, lock and question."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache
from typing import Any, Literal

from collision_lab.engine import Ball
from collision_lab.engine.balls import MAX_MASS, MIN_RADIUS
from collision_lab.engine.explosion import MAX_ENERGY
from collision_lab.engine.limits import CONTACTS, STIFFNESSES
from collision_lab.engine.scenario import ARENA_SIZES, MAX_BALLS, MAX_VELOCITY
from collision_lab.engine.values import RESTITUTION, ball_called, part_of
from collision_lab.engine.wording import coded

from ..text.figures import direction
from ..text.messages import Words, input_error, message
from ..text.velocities import from_polar, valid_speed

Owner = Literal["setup", "arena", "ball", "gas", "explosion"]

# The kinds of answer that a question can take.
NUMBER, CHANGE, SIGN = FORMS = ("number", "change", "sign")

MASS_STOPS = (
    *(float(f"{lead}e{power}") for power in range(-2, 3) for lead in (1, 1.5, 2, 3, 4, 5, 6, 8)),
    MAX_MASS,
)
_PERCENTS = tuple(percent / 100 for percent in range(101))
_TENTHS = _PERCENTS[::10]
_STIFFNESS_STOPS = (*(lead * 10.0**power for power in range(1, 6) for lead in (1, 2, 3, 5)), 1e6)


@dataclass(frozen=True, eq=False)
class Parameter:
    """The engine judges a value. `range` only ends a run of nudges."""

    owner: Owner
    id: str
    label: Words
    unit: str | None  # None for a whole number, and "" for a share
    _: KW_ONLY
    key: str | None = None  # in its owner's table in a file; None if files do not hold it
    attribute: str = ""  # of its owner in the engine, if that is not the key
    part: int | None = None  # its place in a pair, such as a position
    is_required: bool = False  # in a file
    can_be_automatic: bool = False  # as a radius follows the mass
    range: tuple[float, float] = (-math.inf, math.inf)
    step: float = 0.1  # of a nudge; a logarithmic value goes from stop to stop instead
    stops: tuple[float, ...] = ()  # of its slider
    is_logarithmic: bool = False
    dial_stops: tuple[float, ...] = ()  # of its slider in the exhibit
    lock: str
    needs_plane: bool = False
    laws: tuple[str, ...] = CONTACTS  # under which it has an effect
    notation: Literal["components", "polar"] | None = None  # if only one of the two shows it
    answers: tuple[str, ...] = ()  # that a lesson's question about it can take
    getter: Callable[[Any], float] | None = None  # if it is not simply the attribute
    setter: Callable[[Any, Any, int], Any] | None = None

    @property
    def stored_as(self) -> str:
        return self.attribute or self.key or ""

    def get(self, owner: Any) -> float:
        if self.getter:
            return self.getter(owner)
        value = getattr(owner, self.stored_as)
        return float(value if self.part is None else value[self.part])

    def set(self, owner: Any, value: float | None, index: int) -> Any:
        """A changed copy of `owner`, whose `index` names it in a message."""
        if self.setter:
            return self.setter(owner, value, index)
        if self.part is None:
            return replace(owner, **{self.stored_as: value})
        pair = list(getattr(owner, self.stored_as))
        pair[self.part] = value
        return replace(owner, **{self.stored_as: tuple(pair)})


def _radius(owner: Any) -> float:
    return Ball(owner.mass, (0, 0), radius=owner.radius).effective_radius


def _stiffness(scenario: Any) -> float:
    return float(scenario.stiffness or f"{scenario.effective_stiffness:.4g}")


def _speed(ball: Ball) -> float:
    return _as_typed(math.hypot(*ball.velocity))


def _direction(ball: Ball) -> float:
    return _as_typed(direction(ball.velocity))


def _as_typed(value: float) -> float:
    """A value loses its last digits on the way to components and back."""
    return float(f"{value:.13g}")


def _with_speed(ball: Ball, speed: float, index: int) -> Ball:
    speed = valid_speed(speed, ball_called(index + 1))
    return replace(ball, velocity=from_polar(speed, _direction(ball)))


def _with_direction(ball: Ball, degrees: float, index: int) -> Ball:
    if degrees and not any(ball.velocity):
        raise input_error("Ball {ball} is at rest. Give it a speed, to aim it.", ball=index + 1)
    return replace(ball, velocity=from_polar(_speed(ball), degrees))


def _exploding_ball(part: int) -> dict[str, Any]:
    """People count balls from 1, and the engine counts them from 0."""

    def setter(explosion: Any, number: float, _: int) -> Any:
        first, second = explosion.balls
        return replace(explosion, balls=(first, number - 1) if part else (number - 1, second))

    def getter(explosion: Any) -> float:
        return float(explosion.balls[part] + 1)

    return {
        "key": "balls",
        "part": part,
        "step": 1,
        "lock": "explosion",
        "getter": getter,
        "setter": setter,
    }


_MASS: dict[str, Any] = {
    "key": "mass",
    "is_required": True,
    "stops": MASS_STOPS,
    "is_logarithmic": True,
}
_RADIUS: dict[str, Any] = {
    "key": "radius",
    "can_be_automatic": True,
    "range": (MIN_RADIUS, math.inf),
    "step": 0.01,
    "getter": _radius,
}
_POSITION: dict[str, Any] = {"key": "position", "is_required": True, "lock": "position"}
_VELOCITY: dict[str, Any] = {
    "key": "velocity",
    "range": (-MAX_VELOCITY, MAX_VELOCITY),
    "stops": tuple(tenths / 10 for tenths in range(-50, 51)),
    "lock": "velocity",
    "notation": "components",
    "answers": FORMS,
}
_POLAR: dict[str, Any] = {"lock": "velocity", "needs_plane": True, "notation": "polar"}
_SIZE: dict[str, Any] = {"range": ARENA_SIZES, "step": 1, "lock": "arena"}

# fmt: off
PARAMETERS = (
    Parameter("setup", "restitution", RESTITUTION, "", key="restitution", lock="restitution",
              range=(0.0, 1.0), step=0.01, stops=_PERCENTS, laws=("smooth", "soft"),
              dial_stops=_TENTHS),
    Parameter("setup", "stiffness", coded("stiffness"), "N/m", key="stiffness", lock="stiffness",
              can_be_automatic=True, range=STIFFNESSES, stops=_STIFFNESS_STOPS, is_logarithmic=True,
              laws=("soft",), getter=_stiffness, dial_stops=_STIFFNESS_STOPS[:13]),

    Parameter("arena", "width", message("width"), "m", key="width", **_SIZE),
    Parameter("arena", "height", message("height"), "m", key="height", **_SIZE),
    Parameter("arena", "wall restitution", coded("wall_restitution"), "", key="restitution",
              lock="arena", range=(0.0, 1.0), step=0.01, stops=_PERCENTS, dial_stops=_TENTHS),

    Parameter("ball", "mass", message("mass"), "kg", lock="mass", **_MASS,
              dial_stops=(0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 50, 100)),
    Parameter("ball", "radius", message("radius"), "m", lock="radius", **_RADIUS),
    Parameter("ball", "position x", message("position x"), "m", part=0, **_POSITION),
    Parameter("ball", "position y", message("position y"), "m", part=1, **_POSITION,
              needs_plane=True),
    Parameter("ball", "velocity x", message("velocity x"), "m/s", part=0, **_VELOCITY),
    Parameter("ball", "velocity y", message("velocity y"), "m/s", part=1, **_VELOCITY,
              needs_plane=True),
    Parameter("ball", "speed", message("speed"), "m/s", range=(0.0, math.inf), **_POLAR,
              answers=(NUMBER, CHANGE), getter=_speed, setter=_with_speed),
    Parameter("ball", "direction", message("direction"), "°", step=1, **_POLAR,
              answers=(NUMBER,), getter=_direction, setter=_with_direction),

    Parameter("gas", "count", message("count"), None, key="count", is_required=True, lock="balls",
              range=(1, MAX_BALLS), step=10),
    Parameter("gas", "mass", message("mass"), "kg", lock="balls", **_MASS),
    Parameter("gas", "radius", message("radius"), "m", lock="balls", **_RADIUS),
    Parameter("gas", "speed", message("speed"), "m/s", key="speed", lock="balls",
              range=(0.0, MAX_VELOCITY)),

    Parameter("explosion", "first ball", message("first ball"), None, **_exploding_ball(0)),
    Parameter("explosion", "second ball", message("second ball"), None, **_exploding_ball(1)),
    Parameter("explosion", "time", message("time"), "s", key="time", attribute="t",
              is_required=True, lock="explosion", range=(0.0, math.inf)),
    Parameter("explosion", "energy", message("energy"), "J", key="energy", is_required=True,
              lock="explosion", range=(0.1, MAX_ENERGY), step=1),
)
# fmt: on


@cache
def parameters_of(owner: Owner) -> dict[str, Parameter]:
    """By their ids, in the table's order."""
    return {row.id: row for row in PARAMETERS if row.owner == owner}


@cache
def keys_of(owner: Owner, only_required: bool = False) -> tuple[str, ...]:
    rows = (row for row in parameters_of(owner).values() if row.is_required or not only_required)
    return tuple(dict.fromkeys(row.key for row in rows if row.key))


@cache
def single_numbers_of(owner: Owner) -> dict[str, Parameter]:
    """The parameters that have a key to themselves, by that key."""
    rows = parameters_of(owner).values()
    return {row.key: row for row in rows if row.key and row.part is None}


def owner_called(owner: Owner, index: int) -> Words:
    match owner:
        case "ball":
            return ball_called(index + 1)
        case "gas":
            return message("Gas {number}", number=index + 1)
        case "explosion":
            return message("Explosion {number}", number=index + 1)
    return message("Arena") if owner == "arena" else ""


def value_called(parameter: Parameter, owner_name: Words) -> Words:
    """As messages name it, such as “Ball 1, mass”."""
    return part_of(owner_name, parameter.label) if owner_name else parameter.label
