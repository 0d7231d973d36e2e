"""A gas's pressure on the walls, and the ideal gas law's. On a plane it is force per length."""

import math
from typing import NamedTuple

from collision_lab.engine import Scenario, Simulation

from ..files.gases import keeps_its_pressure
from .crowd import is_crowd

FEWEST_BOUNCES = 100  # With fewer, chance alone moves the average by more than a tenth.

_DENSEST_FLUID = 0.6  # of the floor: beyond it Henderson's equation drifts, and then discs freeze


class Pressure(NamedTuple):
    measured: float | None  # N/m, averaged since t = 0; None until there are enough bounces
    ideal: float  # N/m
    covered: float  # the share of the floor that is under a ball
    expected_ratio: float | None  # Henderson's, where it applies

    @property
    def ratio(self) -> float | None:
        return None if self.measured is None else self.measured / self.ideal


def pressure_of(simulation: Simulation) -> Pressure | None:
    """None unless it is a crowd that has one pressure to measure."""
    scenario = simulation.scenario
    if not (is_crowd(scenario) and keeps_its_pressure(scenario)):
        return None
    area = scenario.arena.width * scenario.arena.height
    # On a plane, kT is the mean kinetic energy, so N·kT is the total.
    if not (ideal := simulation.kinetic_energy / area):
        return None
    has_enough = simulation.wall_bounces >= FEWEST_BOUNCES and simulation.time > 0
    radii = scenario.discs[:, 2]
    covered = math.pi * float((radii * radii).sum()) / area
    return Pressure(
        measured=mean_pressure(simulation) if has_enough else None,
        ideal=ideal,
        covered=covered,
        expected_ratio=henderson(covered) if _is_simple_fluid(scenario, covered) else None,
    )


def mean_pressure(simulation: Simulation) -> float:
    """The walls' impulses since t = 0, for each second and each meter of wall."""
    arena = simulation.scenario.arena
    return simulation.wall_push / simulation.time / (2 * (arena.width + arena.height))


def henderson(covered: float) -> float:
    """The pressure of many equal hard discs ÷ an ideal gas's.

    >>> round(henderson(0.2), 3)
    1.57
    """
    return (1 + covered**2 / 8) / (1 - covered) ** 2


def _is_simple_fluid(scenario: Scenario, covered: float) -> bool:
    radii = scenario.discs[:, 2]
    return covered <= _DENSEST_FLUID and bool(radii.min() == radii.max())
