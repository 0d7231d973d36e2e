"""What the graphs plot, and where the starting energy now is."""

from math import fsum
from typing import NamedTuple

import numpy as np

from collision_lab.engine import Simulation
from collision_lab.engine.paths import Floats
from collision_lab.engine.phrases import phrase

from ..text.figures import without_residue
from .frames import Frame, Notation
from .tracks import INNER_ENERGY, VX, VY, T, X

QUANTITIES = {
    phrase("Position"): "m",
    phrase("Velocity"): "m/s",
    phrase("Momentum"): "kg·m/s",
    phrase("Kinetic energy"): "J",
}

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Plot(NamedTuple):
    quantity: str
    axis: int = 0
    is_polar: bool = False
    name: str = ""

    def label(self, power: int) -> str:
        """With a power of ten in its unit, unless that is 0.

        >>> Plot("Velocity", name="Velocity x").label(power=-12)
        'Velocity x (10⁻¹² m/s)'
        """
        unit = "°" if self.is_polar and self.axis else QUANTITIES[self.quantity]
        factor = f"10{str(power).translate(_RAISED)} " if power else ""
        return self.name + " (" + factor + unit + ")"

    def points(self, rows: Floats, mass: float, frame: Frame) -> Floats:
        """Times and values. Every event gives two, so that a jump is vertical. NaN is a gap."""
        times, axis = rows[:, T], self.axis
        if self.quantity == "Position":
            origin = frame.origin[axis] + frame.velocity[axis] * (times - frame.since)
            return np.column_stack([times, rows[:, X + axis] - origin])
        vx, vy = velocities = (rows[:, VX : VY + 1] - frame.velocity).T
        if self.quantity == "Kinetic energy":
            values = rows[:, INNER_ENERGY] + (mass * vx * vx + mass * vy * vy) / 2
        elif self.is_polar:
            speeds = np.hypot(vx, vy)
            angles = np.where(speeds > 1e-12 * speeds.max(), np.arctan2(vy + 0.0, vx), np.nan)
            values = np.degrees(angles) if axis else speeds
        else:
            values = velocities[axis] * (mass if self.quantity == "Momentum" else 1)
        return np.column_stack([np.repeat(times, 2)[1:], np.repeat(values, 2)[:-1]])


def plots_of(quantity: str, notation: Notation) -> list[Plot]:
    if quantity == "Kinetic energy" or notation.on_track:
        return [Plot(quantity, name=quantity)]
    if quantity == "Velocity" and notation.is_polar:
        return [
            Plot(quantity, 0, True, phrase("Speed")),
            Plot(quantity, 1, True, phrase("Direction")),
        ]
    return [Plot(quantity, axis, name=quantity + " " + name) for axis, name in enumerate("xy")]


class EnergyShares(NamedTuple):
    """The balls' energies and `lost` add up to `starting`, `released` and `from_walls`."""

    of_balls: Floats
    lost: float
    starting: float
    released: float
    from_walls: float  # which move, in any frame but the lab's; negative if they took some


def energy_shares(simulation: Simulation, frame: Frame) -> EnergyShares:
    relative = (simulation.velocities - frame.velocity).T
    of_balls = (simulation.scenario.masses * relative * relative).sum(axis=0) / 2
    lost, released = simulation.kinetic_energy_lost, simulation.kinetic_energy_released
    whole = fsum(of_balls.tolist()) + lost
    (vx, vy), (jx, jy) = frame.velocity, simulation.wall_impulse
    from_walls = without_residue(-vx * jx - vy * jy, whole)
    starting = without_residue(whole - released - from_walls, whole + abs(from_walls))
    of_balls[of_balls < 1e-24 * whole] = 0
    return EnergyShares(of_balls, lost, starting, released, from_walls)
