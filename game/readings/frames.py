"""Frames of reference, and how numbers are written in one."""

from collections.abc import Sequence
from math import copysign, dist, hypot
from typing import NamedTuple

import numpy as np

from collision_lab.engine import Simulation
from collision_lab.engine.events import Vector

from ..text.figures import clean, direction, reading, rounded, seconds
from ..text.language import ENGLISH, Language, language_of
from ..text.messages import Message, Words, message

CENTER_OF_MASS = -1  # in place of a ball's row


class Frame(NamedTuple):
    """Inertial: it keeps the velocity that the thing it `follows` had when it was chosen."""

    follows: int | None = None  # None for the lab
    velocity: Vector = (0.0, 0.0)
    origin: Vector = (0.0, 0.0)  # in the lab, at the time `since`
    since: float = 0.0

    @property
    def is_lab(self) -> bool:
        return self.follows is None

    @property
    def name(self) -> Message:
        if self.follows is None:
            return message("lab frame")
        if self.follows == CENTER_OF_MASS:
            return message("center-of-mass frame")
        return message("frame of ball {ball}", ball=self.follows + 1)

    def travel(self, time: float) -> Vector:
        """How far it has moved through the lab since it was chosen."""
        return self.velocity[0] * (time - self.since), self.velocity[1] * (time - self.since)

    def position_of(self, position: Vector, time: float) -> Vector:
        (x, y), (dx, dy) = self.origin, self.travel(time)
        # An event's time is reported up to 1e-12 s early, and the frame moves in that time.
        scale = hypot(*position) + hypot(x, y) + hypot(*self.velocity) * (2 + time)
        return clean((position[0] - x - dx, position[1] - y - dy), scale)

    def velocity_of(self, velocity: Vector) -> Vector:
        x, y = self.velocity
        return clean((velocity[0] - x, velocity[1] - y), hypot(x, y))


LAB = Frame()


class Notation(NamedTuple):
    """How words and numbers are written. Every method returns finished text."""

    frame: Frame = LAB
    digits: int = 2
    on_track: bool = False
    speed_and_direction: bool = False  # which a track ignores
    is_exact: bool = False  # for copying: a spreadsheet's 15 digits, in place of `digits`
    language: Language = language_of(ENGLISH)

    def say(self, template: str, /, **values: object) -> str:
        return self.language.say(template, **values)

    def show(self, words: Words) -> str:
        return self.language.show(words)

    @property
    def is_polar(self) -> bool:
        return self.speed_and_direction and not self.on_track

    def number(self, value: float, signed: bool = False) -> str:
        figure = rounded(value, 15) if self.is_exact else reading(value, signed, self.digits)
        return self.language.show(figure)

    def components(self, vector: Vector, signed: bool = False) -> tuple[str, ...]:
        values = vector[:1] if self.on_track else vector
        return tuple(self.number(value, signed or self.on_track) for value in values)

    def vector(self, vector: Vector, unit: str = "") -> str:
        return f"{self.pair(self.components(vector))} {unit}".rstrip()

    def pair(self, parts: Sequence[str]) -> str:
        """One number stays as it is."""
        return f"({self.language.between_numbers.join(parts)})" if parts[1:] else parts[0]

    def velocity(self, velocity: Vector) -> str:
        if not self.is_polar:
            return self.vector(velocity, "m/s")
        speed, angle = self.number(hypot(*velocity)) + " m/s", self.number(direction(velocity))
        return self.say("{speed} at {angle}°", speed=speed, angle=angle) if any(velocity) else speed


def frame_called(name: str) -> Words:
    """A frame's name from the trial log's file, ready to be said in any language."""
    ball = name.rpartition(" ")[2]
    if ball.isdecimal() and len(ball) < 9:
        return Frame(int(ball) - 1).name
    return Message(name) if name else ""


def frame_following(follows: int | None, simulation: Simulation) -> Frame:
    """The frame in which a ball, or the center of mass, is now at rest at the origin."""
    if follows is None:
        return LAB
    is_ball = follows != CENTER_OF_MASS
    origin = simulation.position_of(follows) if is_ball else simulation.center_of_mass
    return Frame(follows, _velocity_of(follows, simulation)[0], origin, simulation.time)


def center_of_mass_velocity(simulation: Simulation, frame: Frame) -> Vector:
    velocity, scale = _velocity_of(CENTER_OF_MASS, simulation)
    return clean(frame.velocity_of(velocity), scale)


def camera_for(simulation: Simulation, frame: Frame) -> Vector:
    """The point of the lab that is in the middle of the picture.

    It moves with the frame, but pans where a ball between two walls would go out of sight. Once
    the frame is a whole arena away, it drifts back to the arena and stays.
    """
    if frame.is_lab:
        return 0.0, 0.0
    scenario, middle = simulation.scenario, list(frame.travel(simulation.time))
    arena, radii = scenario.arena, scenario.discs[:, 2]
    axes = [(arena.width, "left", "right"), (arena.height, "bottom", "top")]
    for axis, (size, *sides) in enumerate(axes[: 1 if scenario.mode == "1d" else 2]):
        if all(map(arena.has_wall, sides)):
            places, travel = simulation.positions[:, axis], middle[axis]
            wanted = copysign(max(min(abs(travel), 2 * size - abs(travel)), 0), travel)
            least, most = (places + radii).max() - size / 2, (places - radii).min() + size / 2
            middle[axis] = float(min(max(wanted, least), most))
    return middle[0], middle[1]


def is_left_behind(frame: Frame, simulation: Simulation) -> bool:
    """Whether what the frame follows has another velocity now."""
    if frame.follows is None:
        return False
    velocity, scale = _velocity_of(frame.follows, simulation)
    return dist(velocity, frame.velocity) > 1e-11 * scale


def name_now(frame: Frame, simulation: Simulation) -> Words:
    """Dated, once what it follows is no longer at rest in it."""
    if is_left_behind(frame, simulation):
        return message("{frame} as of t = {time} s", frame=frame.name, time=seconds(frame.since))
    return frame.name


def frame_note(frame: Frame, simulation: Simulation) -> Words:
    if frame.follows is None or not is_left_behind(frame, simulation):
        return ""
    changes = (
        (
            message("A wall has changed the velocity of the center of mass"),
            message("A wall will change the velocity of the center of mass"),
        )
        if frame.follows == CENTER_OF_MASS
        else (
            message("A hit has changed the velocity of ball {ball}", ball=frame.follows + 1),
            message("A hit will change the velocity of ball {ball}", ball=frame.follows + 1),
        )
    )
    change = changes[simulation.time < frame.since]
    if frame.follows != CENTER_OF_MASS and any(b.angular_velocity for b in simulation.joined):
        change = message("Ball {ball} turns with its partner", ball=frame.follows + 1)
    return message(
        "{change}, so it is not at rest here. The frame keeps its own velocity, to "
        "stay inertial. Catch up, under View, moves to a new frame.",
        change=change,
    )


def _velocity_of(follows: int, simulation: Simulation) -> tuple[Vector, float]:
    """In the lab, and the size of the numbers that it came from."""
    velocities = simulation.velocities
    if follows != CENTER_OF_MASS:
        x, y = velocities[follows].tolist()
        return (x, y), hypot(x, y)
    shares = simulation.scenario.masses / simulation.scenario.masses.sum()
    (x, y), scale = (shares @ velocities).tolist(), float(shares @ np.hypot(*velocities.T))
    return clean((x, y), scale), scale
