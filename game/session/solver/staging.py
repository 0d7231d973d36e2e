"""A solved problem as a set-up for the lab, to scale if it is past the lab's limits."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from collision_lab.engine import Arena, Ball, Explosion, InputError, Scenario, Simulation
from collision_lab.engine.balls import MAX_MASS
from collision_lab.engine.events import Vector
from collision_lab.engine.explosion import MAX_ENERGY
from collision_lab.engine.scenario import MAX_VELOCITY
from collision_lab.engine.solver import unit_vector
from collision_lab.engine.unknowns.problem import M1, M2, E

from ...text.figures import direction, exact, rounded
from ...text.messages import Numerals, Words, input_error, joined, message, message_in
from ...text.problem_units import Units
from ...text.units import size_of
from .sketch import Sketch

_LEAD_TIMES = (1.5, 1, 0.5, 0.25, 0.1, 0.05, 0.02, 0.01)  # s before the impact, longest first
_ONWARD = 0.5  # of the run-up's time, for which there is room after the impact
_LIGHTEST, _SLOWEST = 0.001, 0.05  # kg and m/s: the lab's tables would show little but zeros
_TOO_FAR_APART = message("The lab cannot show this, since its values are too far apart in size.")


class Staging(NamedTuple):
    """1 kg in the lab stands for 10 to the `mass_power` kg, and likewise 1 m/s."""

    scenario: Scenario
    about: Words  # its description, which the scenario can hold only in English
    changes: Words  # how it differs from the problem, other than in its units
    mass_power: int
    speed_power: int
    turn: float  # in degrees, counterclockwise


class _Hit(NamedTuple):
    """In the lab's own numbers."""

    masses: list[float]
    before: list[Vector]
    after: list[Vector]
    normal: Vector
    approach: float  # the speeds along the normal
    parting: float

    @property
    def released(self) -> float:
        reduced_mass = 1 / sum(1 / mass for mass in self.masses)
        return reduced_mass * (self.parting**2 - self.approach**2) / 2


def staged(sketch: Sketch, units: Units) -> Staging:
    """Raises `InputError` if the lab cannot show it."""
    known = [v for v in (*sketch.before, *sketch.after) if v]
    if len(known) < 4 or not sketch.normal or not (sketch.has_wall or sketch.mass_ratio):
        raise input_error("To watch it, every velocity and the ratio of the masses must be known.")
    heading = direction(sketch.normal)
    turn = round(90 * round(heading / 90) - heading, 12) if sketch.has_wall else 0.0
    normal = unit_vector(90 * round(heading / 90)) if sketch.has_wall else sketch.normal
    velocities = [_turned(velocity, turn) for velocity in known]
    masses, mass_power, are_chosen = _masses(sketch, units)
    hit, speed_power = _to_scale(masses, velocities, normal, units)
    explodes = _explodes(hit)
    if explodes and sketch.has_wall:
        raise input_error("The lab cannot show this, since its walls release no energy.")
    is_pushed_apart = explodes and not hit.approach
    e = 1.0 if explodes else sketch.values.get(E, hit.parting / (hit.approach or 1))
    scenario, lead = _set_up(hit, sketch, min(max(e, 0), 1), explodes)
    if not _ends_as_solved(scenario, lead, hit):
        raise InputError(_TOO_FAR_APART)
    changes = joined(
        _scale_words(mass_power, speed_power),
        message("The masses are not known, so the lab has chosen some that fit.")
        if are_chosen
        else "",
        message("The picture is turned by {angle}°, to fit a wall.", angle=rounded(turn, 4))
        if turn
        else "",
        message("The energy is released by an explosion, at the instant of an elastic hit.")
        if explodes and not is_pushed_apart
        else "",
        by=" ",
    )
    when = message("The balls meet at t = {time} s.", time=exact(lead))
    if sketch.has_wall:
        when = message("The ball meets the wall at t = {time} s.", time=exact(lead))
    elif is_pushed_apart:
        when = message("The balls are pushed apart at t = {time} s.", time=exact(lead))
    is_converted = (units.speed, units.mass) != ("m/s", "kg")
    about = joined(
        joined(changes, when, by=" "),
        message(" The arena shows it in kg and m/s.") if is_converted else "",
    )
    title = message_in("scenario", "Your problem")
    if mass_power or speed_power:
        title = message_in("scenario", "Your problem, to scale")
    scenario = replace(scenario, title=str(title), description=str(about))
    return Staging(scenario, about, changes, mass_power, speed_power, turn)


def _masses(sketch: Sketch, units: Units) -> tuple[list[float], int, bool]:
    """Also their power of ten, and whether they had to be chosen."""
    keys = (M1,) if sketch.has_wall else (M1, M2)
    if not all(key in sketch.values for key in keys):
        ratio = sketch.mass_ratio or 1.0
        return [min(ratio, 1.0), min(1 / ratio, 1.0)][: len(keys)], 0, True
    masses = [Fraction(sketch.values[key]) * size_of(units.mass) for key in keys]
    # In steps of a thousand, so that kilograms read as tonnes or as grams.
    power = 0 if _LIGHTEST <= max(masses) <= MAX_MASS else _power_of(max(masses)) // 3 * 3
    scaled = [_divided(mass, power) for mass in masses]
    if min(scaled) < 1e-200:
        raise InputError(_TOO_FAR_APART)
    return scaled, power, False


def _to_scale(
    masses: list[float], velocities: list[Vector], normal: Vector, units: Units
) -> tuple[_Hit, int]:
    """The velocities are both bodies' before, and then both after."""
    parts = [[Fraction(value) * size_of(units.speed) for value in v] for v in velocities]

    def hit_at(power: int) -> _Hit:
        scaled = [(_divided(x, power), _divided(y, power)) for x, y in parts]
        v1, v2, u1, u2 = (x * normal[0] + y * normal[1] for x, y in scaled)
        return _Hit(
            masses, scaled[: len(masses)], scaled[2:][: len(masses)], normal, v1 - v2, u2 - u1
        )

    fastest = max(abs(value) for velocity in parts for value in velocity)
    power = _power_of(fastest)
    # An impact may send a ball off faster than one may start, and the lab shows that as it is.
    starts = parts if _explodes(hit_at(power)) else parts[:2]
    is_too_fast = any(abs(value) > MAX_VELOCITY for velocity in starts for value in velocity)
    if is_too_fast or fastest < _SLOWEST or hit_at(0).released > MAX_ENERGY:
        return hit_at(power), power
    return hit_at(0), 0


def _explodes(hit: _Hit) -> bool:
    return hit.parting > hit.approach * (1 + 1e-9)


def _ends_as_solved(scenario: Scenario, lead: float, hit: _Hit) -> bool:
    """The lab can miss a hit that is far gentler than the motion around it."""
    simulation = Simulation(scenario)
    simulation.advance_to(lead + 1e-6)
    slack = 1e-5 * np.abs([hit.before, hit.after]).max()
    return np.allclose(simulation.velocities, hit.after, rtol=0, atol=slack)


def _power_of(size: Fraction) -> int:
    return math.floor(math.log10(size.numerator) - math.log10(size.denominator) + 1e-12)


def _divided(value: Fraction, power: int) -> float:
    return float(f"{float(value / Fraction(10) ** power):.15g}")


def _turned(velocity: Vector, degrees: float) -> Vector:
    (x, y), (cos, sin) = velocity, unit_vector(degrees)
    return x * cos - y * sin, x * sin + y * cos


def _scale_words(mass_power: int, speed_power: int) -> Words:
    def ten_to(power: int) -> Numerals:
        return exact(10.0**power) if abs(power) < 5 else Numerals(f"1e{power}".replace("-", "−"))

    mass, speed = ten_to(mass_power), ten_to(speed_power)
    if mass_power and speed_power:
        return message(
            "Shown to scale: 1 kg stands for {mass} kg, and 1 m/s for {speed} m/s.",
            mass=mass,
            speed=speed,
        )
    if mass_power:
        return message("Shown to scale: 1 kg stands for {mass} kg.", mass=mass)
    if speed_power:
        return message("Shown to scale: 1 m/s stands for {speed} m/s.", speed=speed)
    return ""


def _set_up(hit: _Hit, sketch: Sketch, e: float, explodes: bool) -> tuple[Scenario, float]:
    """With the longest run-up that the arena has room for."""
    is_flat = not (hit.normal[1] or any(y for _, y in hit.before))

    def placed(places: Sequence[Vector], lead: float) -> Scenario:
        return Scenario(
            [Ball(*each) for each in zip(hit.masses, places, hit.before, strict=True)],
            1.0 if sketch.has_wall else e,
            "1d" if is_flat else "2d",
            Arena(restitution=e if sketch.has_wall else 1.0),
            explosions=[Explosion(lead, hit.released)] if explodes else (),
            contact="stick" if sketch.sticks and not sketch.has_wall else "smooth",
        )

    def starting(lead: float) -> tuple[Scenario, float]:
        # The paths to and from the point of contact are centered, which leaves the most room.
        normal, onward = np.array(hit.normal), lead * _ONWARD if lead > _LEAD_TIMES[-1] else 0
        before, after = np.array(hit.before) * -lead, np.array(hit.after) * onward
        paths = np.array([(0, 0), *before, *after])
        contact = -np.round((paths.max(axis=0) + paths.min(axis=0)) / 2, 1)
        if sketch.has_wall:
            contact = np.where(normal, normal * (Arena().width, Arena().height) / 2, contact)
        radii = [Ball(mass, (0, 0)).effective_radius for mass in hit.masses]
        touching = contact + np.outer(np.multiply(radii, (-1, 1)[: len(radii)]), normal)
        for places in (touching, touching + after):
            placed(places.tolist(), lead)  # which is refused if a wall is in the way
        return placed((touching + before).round(13).tolist(), lead), lead

    for lead in _LEAD_TIMES[:-1]:
        with suppress(InputError):
            return starting(lead)
    return starting(_LEAD_TIMES[-1])
