"""What the graphs plot, and where the starting energy now is."""

from math import ceil, isclose
from typing import NamedTuple

import numpy as np

from collision_lab.engine import Simulation
from collision_lab.engine.events import Floats

from ..text.figures import without_residue
from ..text.messages import Message, message
from .frames import Frame, Notation
from .tracks import INNER_ENERGY, VX, VY, T, X

Times = tuple[float, float]


class Quantity(NamedTuple):
    label: Message
    unit: str
    total_label: Message


QUANTITIES = {
    "position": Quantity(message("Position"), "m", message("Center of mass")),
    "velocity": Quantity(message("Velocity"), "m/s", message("Center of mass")),
    "momentum": Quantity(message("Momentum"), "kg·m/s", message("Total")),
    "energy": Quantity(message("Kinetic energy"), "J", message("Total")),
}

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Curve(NamedTuple):
    points: Floats  # rows of time and value
    residue: float  # a value below this is a rounding error
    slopes: bool = True  # or else it only jumps

    def at(self, time: float) -> float:
        """At a jump, the value after it. NaN where it has none."""
        times, values = self.points.T
        row = int(np.searchsorted(times, time, side="right"))
        if 0 < row < len(times):
            return float(np.interp(time, times[row - 1 : row + 1], values[row - 1 : row + 1]))
        return float(values[-1]) if time == times[-1] else np.nan


class Plot(NamedTuple):
    quantity: str  # an id in `QUANTITIES`
    axis: int | None = None  # None where there is only one
    is_polar: bool = False

    def label(self, notation: Notation, power: int = 0) -> str:
        """With a power of ten in its unit, unless that is 0.

        >>> Plot("velocity", axis=0).label(Notation(), power=-12)
        'Velocity x (10⁻¹² m/s)'
        """
        label, unit, _ = QUANTITIES[self.quantity]
        name = notation.show(label)
        if self.is_polar and self.axis:
            name, unit = notation.say("Direction"), "°"
        elif self.is_polar:
            name = notation.say("Speed")
        elif self.axis is not None:
            name += " " + "xy"[self.axis]
        return f"{name} ({ten_to(power)}{unit})"

    def curve(self, rows: Floats, mass: float, frame: Frame, is_curved: bool) -> Curve:
        speed = 1e-12 * float(abs(rows[:, VX : VY + 1]).max())
        residues = {"momentum": mass * speed, "energy": mass * speed * speed}
        times, values = rows[:, T], self._values(rows, mass, frame)
        slopes = is_curved or self.quantity == "position"
        if not slopes:  # Every event gives two points, so that a jump is vertical.
            times, values = np.repeat(times, 2)[1:], np.repeat(values, 2)[:-1]
        return Curve(np.column_stack([times, values]), residues.get(self.quantity, speed), slopes)

    def _values(self, rows: Floats, mass: float, frame: Frame) -> Floats:
        """NaN is a gap."""
        times, axis = rows[:, T], self.axis or 0
        if self.quantity == "position":
            origin = frame.origin[axis] + frame.velocity[axis] * (times - frame.since)
            return rows[:, X + axis] - origin
        vx, vy = velocities = (rows[:, VX : VY + 1] - frame.velocity).T
        if self.quantity == "energy":
            values: Floats = rows[:, INNER_ENERGY] + (mass * vx * vx + mass * vy * vy) / 2
        elif self.is_polar:
            speeds = np.hypot(vx, vy)
            angles = np.where(speeds > 1e-12 * speeds.max(), np.arctan2(vy + 0.0, vx), np.nan)
            values = np.degrees(angles) if axis else speeds
        else:
            values = velocities[axis] * (mass if self.quantity == "momentum" else 1)
        return values


def ten_to(power: int) -> str:
    """A factor to stand before a unit."""
    return f"10{str(power).translate(_RAISED)} " if power else ""


def plots_of(quantity: str, notation: Notation) -> list[Plot]:
    if quantity == "energy" or notation.on_track:
        return [Plot(quantity)]
    return [Plot(quantity, axis, quantity == "velocity" and notation.is_polar) for axis in (0, 1)]


def page_for(now: float, furthest: float, span: float, dragged_on: Times) -> Times:
    """The times that a graph shows. Pages turn by half, to keep some of the past in sight.

    A page that is dragged on holds still, and a rewind keeps the end of the run in sight if it can.

    >>> page_for(now=7, furthest=12, span=10, dragged_on=(0, 0))
    (5.0, 15.0)
    >>> page_for(now=7, furthest=12, span=10, dragged_on=(0, 10))
    (0, 10)
    """

    def ending_after(time: float) -> Times:
        start = max(ceil(time / (span / 2)) - 2, 0) * span / 2
        return start, start + span

    for start, end in (dragged_on, ending_after(furthest)):
        if start <= now <= end and isclose(end - start, span, rel_tol=1e-3):
            return start, end
    return ending_after(now)


class EnergyShares(NamedTuple):
    """The `whole` is equal to the sum of `starting`, `released` and `from_walls`."""

    of_balls: Floats  # for a turning pair, as if both moved with its center of mass
    spin: float  # the rest of that pair's
    stored: float  # in the bumpers
    lost: float
    starting: float
    released: float
    from_walls: float  # which move, in any frame but the lab's; negative if they took some

    @property
    def whole(self) -> float:
        return float(self.of_balls.sum()) + self.spin + self.stored + self.lost


def energy_shares(simulation: Simulation, frame: Frame) -> EnergyShares:
    velocities, masses = simulation.velocities, simulation.scenario.masses
    if spin := sum(body.spin_energy for body in simulation.joined):
        velocities[:] = masses / masses.sum() @ velocities
    relative, stored = (velocities - frame.velocity).T, simulation.energy_stored
    of_balls = (masses * relative * relative).sum(axis=0) / 2
    lost, released = simulation.kinetic_energy_lost, simulation.kinetic_energy_released
    whole = float(of_balls.sum()) + spin + stored + lost
    (vx, vy), (jx, jy) = frame.velocity, simulation.wall_impulse
    from_walls = without_residue(-vx * jx - vy * jy, whole)
    starting = without_residue(whole - released - from_walls, whole + abs(from_walls))
    of_balls[of_balls < 1e-24 * whole] = 0
    return EnergyShares(
        of_balls, spin, without_residue(stored, whole), lost, starting, released, from_walls
    )
