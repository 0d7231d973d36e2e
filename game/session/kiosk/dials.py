"""The values that a visitor can set, and typing one on the keypad. Nothing is ever refused."""

import math
from collections.abc import Callable
from typing import NamedTuple

from collision_lab.engine.phrases import Numerals, filled, phrase, phrase_in
from collision_lab.engine.values import ball_called, part_of

from ...text.figures import rounded
from ..session import Session
from ..setup.fields import E_FIELD, Field

TOP_SPEED = 10.0  # m/s
MASS_STOPS = Field("mass").parameter.dial_stops
BOUNCINESS_STOPS = tuple(round(100 * stop) for stop in E_FIELD.parameter.dial_stops)

_LONGEST = 5  # characters


class Dial(NamedTuple):
    name: str
    unit: str  # a phrase with a {value}
    least: float
    most: float
    read: Callable[[], float]
    turn: Callable[[float], None]  # as part of a gesture
    is_free: Callable[[], bool]
    is_guess: bool = False  # and so has no value yet

    def text(self, value: float | None = None) -> str:
        return filled(self.unit, value=rounded(self.read() if value is None else value, 4))


def ball_name(lab: Session, ball: int) -> str:
    if len(lab.scenario.balls) > 2:
        return ball_called(ball + 1)
    return (phrase("Blue ball"), phrase("Orange ball"))[ball]


def field_dial(lab: Session, field: Field, name: str, unit: str, scale: float = 1) -> Dial:
    """It spans its parameter's `dial_stops`, and shows the value times `scale`."""
    stops = field.parameter.dial_stops
    return Dial(
        name,
        unit,
        scale * stops[0],
        scale * stops[-1],
        lambda: float(f"{scale * field.value(lab.scenario):.13g}"),
        lambda shown: lab.setup.slide(field, float(f"{shown / scale:.13g}")),
        lambda: lab.setup.allows(field.lock, field.ball),
    )


def mass_dial(lab: Session, ball: int) -> Dial:
    field = Field("mass", ball)
    name = part_of(ball_name(lab, ball), field.parameter.label)
    return field_dial(lab, field, name, phrase("{value} kg"))


def bounciness_dial(lab: Session) -> Dial:
    return field_dial(lab, E_FIELD, phrase("Bounciness"), phrase("{value}%"), scale=100)


def speed_dial(lab: Session, ball: int) -> Dial:
    """On a track it has a sign. On a plane it keeps the aim, or aims at another ball."""
    on_track = lab.scenario.mode == "1d"

    def read() -> float:
        vx, vy = lab.scenario.balls[ball].velocity
        return vx if on_track else round(math.hypot(vx, vy), 1)

    def turn(speed: float) -> None:
        balls = lab.scenario.balls
        (x, y), other = balls[ball].position, balls[(ball + 1) % len(balls)].position
        dx, dy = balls[ball].velocity if any(balls[ball].velocity) else (other[0] - x, other[1] - y)
        angle = 0 if on_track else math.atan2(dy, dx)
        lab.setup.aim_ball(
            ball, (round(speed * math.cos(angle), 9), round(speed * math.sin(angle), 9))
        )

    return Dial(
        part_of(ball_name(lab, ball), phrase_in("in the exhibit", "speed")),
        phrase("{value} m/s"),
        -TOP_SPEED if on_track else 0,
        TOP_SPEED,
        read,
        turn,
        lambda: lab.setup.allows(Field("speed", ball).lock, ball),
    )


def guess_dial(question: str, unit: str, predict: Callable[[float], None]) -> Dial:
    limits = -math.inf, math.inf
    return Dial(question, "{value} " + unit, *limits, lambda: 0, predict, lambda: True, True)


class Entry:
    """A number as it is typed. Keys that would spoil it do nothing."""

    def __init__(self, dial: Dial) -> None:
        self.dial = dial
        self.digits = ""
        self.is_negative = dial.read() < 0

    @property
    def has_sign(self) -> bool:
        return self.dial.least < 0

    @property
    def value(self) -> float:
        """Brought within the dial's range."""
        size = float(self.digits) if self.digits else abs(self.dial.read())
        value = (-size if self.is_negative else size) + 0.0
        return min(max(value, self.dial.least), self.dial.most) if self.digits else value

    @property
    def text(self) -> str:
        typed = Numerals(f"−{self.digits}" if self.is_negative else self.digits)
        if self.digits or self.dial.is_guess:
            return filled(self.dial.unit, value=typed if self.digits else typed + "?")
        return self.dial.text(self.value)

    def type(self, key: str) -> None:
        if key == "Backspace":
            self.digits = self.digits[:-1]
        elif key == "-":
            self.is_negative = self.has_sign and not self.is_negative
        elif key == ".":
            if "." not in self.digits:
                self.digits = (self.digits or "0") + "."
        elif len(self.digits) < _LONGEST:
            self.digits = key if self.digits == "0" else self.digits + key
