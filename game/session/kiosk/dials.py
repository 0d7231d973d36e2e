"""The values that a visitor can set, and typing one on the keypad."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from collision_lab.engine.values import ball_called, part_of

from ...text.figures import rounded
from ...text.messages import Numerals, Words, from_scenario, message, message_in
from ..session import Session
from ..setup.fields import E_FIELD, STIFFNESS_FIELD, WALL_E_FIELD, Field

TOP_SPEED = 10.0  # m/s

_SPEEDS = (0.5, 1, 1.5, 2, 3, 4, 5, 6, 8)  # m/s: the slider's stops between rest and the top
_SPEED = message_in("in the exhibit", "speed")
_LONGEST = 5  # characters


class Dial(NamedTuple):
    """Its numbers are those that are shown, so the bounciness is in percent."""

    name: Words
    unit: str
    field: Field | None = None  # a guess has none
    value: float = 0
    stops: tuple[float, ...] = (-math.inf, math.inf)
    is_free: bool = True
    short_name: Words = ""  # without its ball's

    @property
    def is_guess(self) -> bool:
        return self.field is None

    def text(self, value: float) -> Words:
        return self.with_unit(rounded(value, 4))

    def with_unit(self, number: Numerals) -> Words:
        if self.unit == "%":
            return message("{value}%", value=number)
        return Numerals(f"{number} {self.unit}")


def balls_with_dials(session: Session) -> tuple[int, ...]:
    """Ball 1, and whichever other ball was touched last. A gas has none, nor has an added ball."""
    count = 0 if session.player.mass_groups else len(session.setup.scenario.balls)
    return (0, session.ui.selected if 0 < session.ui.selected < count else 1)[:count]


def picked_ball(session: Session) -> int | None:
    """The one that the sliders are for."""
    balls = balls_with_dials(session)
    return session.ui.selected if session.ui.selected in balls else next(iter(balls), None)


def first_free_ball(session: Session) -> int:
    """A lesson's step starts with the sliders of a ball that it lets be changed."""
    balls = balls_with_dials(session)
    is_free = (b for b in balls if mass_dial(session, b).is_free or speed_dial(session, b).is_free)
    return next(is_free, 0)


def dials_of(session: Session, balls: Iterable[int]) -> list[Dial]:
    dials = [make(session, ball) for ball in balls for make in (mass_dial, speed_dial)]
    return [*dials, *filter(None, [stiffness_dial(session)]), bounciness_dial(session)]


def why_locked(session: Session, dial: Dial) -> Words:
    if dial.unit == "%" and session.setup.scenario.contact == "stick":
        return message("These balls are sticky, so they never bounce.")
    return message("This step keeps that the same, so that the test is fair.")


def mass_dial(session: Session, ball: int) -> Dial:
    field = Field("mass", ball)
    name = field.parameter.label
    return _dial(session, field, part_of(ball_name(session, ball), name))._replace(short_name=name)


def bounciness_dial(session: Session) -> Dial:
    """A lone ball can bounce only off the walls. Balls that stick have no bounce at all."""
    scenario = session.setup.scenario
    field = WALL_E_FIELD if len(scenario.balls) == 1 and scenario.contact != "stick" else E_FIELD
    dial = _dial(session, field, message("Bounciness"))
    return dial._replace(value=0, is_free=False) if scenario.contact == "stick" else dial


def stiffness_dial(session: Session) -> Dial | None:
    """Only a lone ball leaves room for it."""
    if session.setup.scenario.contact == "soft" and len(session.setup.scenario.balls) == 1:
        return _dial(session, STIFFNESS_FIELD, STIFFNESS_FIELD.label)
    return None


def top_speed(session: Session, ball: int) -> float:
    """A stiffness that a lesson locks can take only so much energy."""
    scenario = session.setup.scenario
    if not scenario.stiffness or session.setup.allows("stiffness"):
        return TOP_SPEED
    room = scenario.stiffness * float(scenario.discs[:, 2].min()) ** 2
    room -= sum(b.mass * b.velocity[0] ** 2 for row, b in enumerate(scenario.balls) if row != ball)
    return min(math.floor(10 * math.sqrt(max(room, 0) / scenario.balls[ball].mass)) / 10, TOP_SPEED)


def speed_dial(session: Session, ball: int) -> Dial:
    """On a track, the speed has a sign."""
    field, (vx, vy) = Field("speed", ball), session.setup.scenario.balls[ball].velocity
    on_track, top = session.setup.scenario.mode == "1d", top_speed(session, ball)
    ahead = [*(stop for stop in _SPEEDS if stop < top), top]
    return Dial(
        part_of(ball_name(session, ball), _SPEED),
        field.unit or "",
        field,
        vx if on_track else round(math.hypot(vx, vy), 1),
        (*(-stop for stop in reversed(ahead) if on_track), 0, *ahead),
        session.setup.allows(field.lock, ball),
        _SPEED,
    )


def turn(session: Session, field: Field, shown: float) -> None:
    """One move of a gesture."""
    if field.name == "speed":
        _set_speed(session, field.ball, shown)
    else:
        session.setup.slide(field, _tidy(shown / _scale_of(field)))


def _dial(session: Session, field: Field, name: Words) -> Dial:
    scale, least = _scale_of(field), field.least(session.setup.scenario)
    return Dial(
        name,
        field.unit or "%",
        field,
        _tidy(scale * field.value(session.setup.scenario)),
        tuple(_tidy(scale * stop) for stop in field.parameter.dial_stops if stop >= least),
        session.setup.allows(field.lock, field.ball),
    )


def _scale_of(field: Field) -> int:
    """A value without a unit is shown in percent."""
    return 1 if field.unit else 100


def _tidy(value: float) -> float:
    return float(f"{value:.13g}")


def ball_name(session: Session, ball: int) -> Words:
    looks = session.setup.scenario.looks.get(ball)
    if looks and looks.name:
        return from_scenario(looks.name)
    if len(session.setup.scenario.balls) > 2 or (looks and looks.color):
        return ball_called(ball + 1)
    return (message("Blue ball"), message("Orange ball"))[ball]


def _set_speed(session: Session, ball: int, speed: float) -> None:
    """On a plane, a moving ball keeps its aim, and a resting one is aimed at the next ball."""
    balls = session.setup.scenario.balls
    (x, y), other = balls[ball].position, balls[(ball + 1) % len(balls)].position
    dx, dy = balls[ball].velocity if any(balls[ball].velocity) else (other[0] - x, other[1] - y)
    angle = 0 if session.setup.scenario.mode == "1d" else math.atan2(dy, dx)
    velocity = round(speed * math.cos(angle), 9), round(speed * math.sin(angle), 9)
    session.setup.aim_ball(ball, velocity)


class Entry:
    """A number as it is typed. Keys that would spoil it do nothing."""

    def __init__(self, dial: Dial) -> None:
        self.dial = dial
        self.digits = ""
        self.is_negative = dial.value < 0

    @property
    def has_sign(self) -> bool:
        return self.dial.stops[0] < 0

    @property
    def value(self) -> float:
        """Brought within the dial's range."""
        size = float(self.digits) if self.digits else abs(self.dial.value)
        value = (-size if self.is_negative else size) + 0.0
        return min(max(value, self.dial.stops[0]), self.dial.stops[-1]) if self.digits else value

    @property
    def text(self) -> Words:
        typed = self.digits or "?"
        if self.digits or self.dial.is_guess:
            return self.dial.with_unit(Numerals(f"−{typed}" if self.is_negative else typed))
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
