"""A run's books: what the balls had at the start, what came and went, and what they have now."""

from math import hypot, sqrt
from typing import NamedTuple

from collision_lab.engine import Simulation
from collision_lab.engine.events import Vector

from ..text.figures import clean, without_residue

_GATHERED = 1e3  # times the rounding of one number, since these are long sums


class Books(NamedTuple):
    """They are in the lab frame. Energy includes spin, and what the bumpers hold."""

    start_momentum: Vector
    hand_impulse: Vector
    wall_impulse: Vector
    momentum: Vector
    start_energy: float
    hand_work: float
    released: float
    lost: float
    energy: float


def books_of(simulation: Simulation) -> Books:
    masses, velocities = simulation.scenario.masses, simulation.scenario.velocities
    x, y = (masses @ velocities).tolist()
    momenta = (x, y), simulation.hand_impulse, simulation.wall_impulse, simulation.momentum
    energies = (
        float(masses @ (velocities**2).sum(axis=1)) / 2,
        simulation.hand_work,
        simulation.kinetic_energy_released,
        simulation.kinetic_energy_lost,
        simulation.kinetic_energy + simulation.energy_stored,
    )
    most = max(map(abs, energies))
    scale = max(sqrt(2 * most * float(masses.sum())), *(hypot(*each) for each in momenta))
    p0, hands, walls, p = (clean(each, _GATHERED * scale) for each in momenta)
    return Books(p0, hands, walls, p, *(without_residue(e, _GATHERED * most) for e in energies))


def has_been_pushed(simulation: Simulation) -> bool:
    return bool(simulation.hand_work or any(simulation.hand_impulse))
