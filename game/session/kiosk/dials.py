"""The values that a visitor can set, and typing one on the keypad. Nothing is ever refused."""

import math
from collections.abc import Callable
from typing import NamedTuple

from collision_lab.engine.phrases import Numerals, filled, phrase, phrase_in
from collision_lab.engine.values import ball_called, part_of

from ...text.figures import rounded
from ..session import Session

TOP_SPEED = 10.0  # m/s
MASS_STOPS = (0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 50, 100)
BOUNCINESS_STOPS = tuple(range(0, 101, 10))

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


def mass_dial(lab: Session, ball: int) -> Dial:
    return Dial(
        part_of(ball_name(lab, ball), phrase("mass")),
        phrase("{value} kg"),
        MASS_STOPS[0],
        MASS_STOPS[-1],
        lambda: lab.scenario.balls[ball].mass,
        lambda mass: lab.setup.slide_mass(ball, mass),
        lambda: lab.setup.allows("mass", ball),
    )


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
        -TOP_SPEED * on_track,
        TOP_SPEED,
        read,
        turn,
        lambda: lab.setup.allows("velocity", ball),
    )


def bounciness_dial(lab: Session) -> Dial:
    return Dial(
        phrase("Bounciness"),
        phrase("{value}%"),
        0,
        100,
        lambda: round(100 * lab.scenario.restitution, 9),
        lambda share: lab.setup.slide_restitution(round(share / 100, 9)),
        lambda: lab.setup.allows("restitution"),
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
        typed = Numerals("−" * self.is_negative + self.digits)
        if self.digits or self.dial.is_guess:
            return filled(self.dial.unit, value=typed + "?" * (not self.digits))
        return self.dial.text(self.value)

    def type(self, key: str) -> None:
        if key == "Backspace":
            self.digits = self.digits[:-1]
        elif key == "-":
            self.is_negative = self.has_sign and not self.is_negative
        elif key == ".":
            self.digits = (self.digits or "0") + "." * ("." not in self.digits)
        elif len(self.digits) < _LONGEST:
            self.digits = key if self.digits == "0" else self.digits + key
