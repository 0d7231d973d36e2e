"""How a scenario of many balls is shown: the limits, and a gas's mass groups and their speeds."""

import math
from typing import NamedTuple

import numpy as np

from collision_lab.engine import Scenario, Simulation
from collision_lab.engine.events import Vector

from ..text.figures import reading, round_above, rounded
from ..text.messages import Message, Numerals, message, plural

MOST_LISTED = 12  # beyond this, the set-up and the tables have a row for the selected ball only
MOST_NUMBERED = 30  # beyond this, the balls are a crowd: colored by mass, with no arrows

_MOST_GROUPS = 6
_FEWEST_CHARTED = 10


def is_crowd(scenario: Scenario) -> bool:
    return len(scenario.balls) > (MOST_LISTED if scenario.gas_rule else MOST_NUMBERED)


class MassGroups:
    """The balls by mass, in order of appearance. If there are too many, the rarest share a group.

    A group with few balls comes last, so that editing one ball does not recolor the others.
    """

    def __init__(self, scenario: Scenario) -> None:
        masses, firsts, counts = np.unique(scenario.masses, return_index=True, return_counts=True)
        kept = list(range(len(masses)))
        if len(kept) > _MOST_GROUPS:
            kept = [
                k for k in np.argsort(-counts, kind="stable")[: _MOST_GROUPS - 1] if counts[k] > 1
            ]
        kept.sort(key=lambda k: (counts[k] < _FEWEST_CHARTED, firsts[k]))
        self.masses: list[float | None] = [float(masses[k]) for k in kept]
        self.radii = scenario.discs[:, 2]
        self.of_ball = np.full(len(scenario.balls), len(kept))
        for group, mass in enumerate(self.masses):
            self.of_ball[scenario.masses == mass] = group
        if len(kept) < len(masses):
            self.masses.append(None)


class Histogram(NamedTuple):
    """`bars` and the curve are shares of the balls per m/s."""

    group: int
    name: Message
    mean_energy: Numerals
    bars: tuple[float, ...]  # of equal widths, from zero; none if the balls are too few
    bar_width: float
    likeliest_speed: float | None  # in equilibrium; None where the law does not apply

    def curve(self, speed: float) -> float:
        """The 2D Maxwell–Boltzmann distribution."""
        ratio = min(speed / self.likeliest_speed, 40) if self.likeliest_speed else 0.0
        return ratio * math.exp(-(ratio**2) / 2) / (self.likeliest_speed or 1)


class Speeds(NamedTuple):
    histograms: tuple[Histogram, ...]
    axis_end: float


def speeds_of(
    simulation: Simulation, groups: MassGroups, frame_velocity: Vector = (0, 0)
) -> Speeds:
    speeds = np.hypot(*(simulation.velocities - frame_velocity).T)
    energies = simulation.scenario.masses * speeds * speeds / 2
    # On a plane, kT is the mean kinetic energy that every group is heading for.
    temperature = float(energies.mean()) if simulation.scenario.mode == "2d" else 0.0
    members = [groups.of_ball == group for group in range(len(groups.masses))]
    likeliest = [min(math.sqrt(temperature / mass), 1e9) if mass else 0.0 for mass in groups.masses]
    reaches = {
        group: max(3.6 * likeliest[group], 1.05 * np.sort(speeds[rows])[-1 - count // 200], 1e-9)
        for group, rows in enumerate(members)
        if (count := int(rows.sum())) >= _FEWEST_CHARTED
    }
    axis_end = round_above(max(reaches.values(), default=1))

    histograms = []
    for group, (mass, rows) in enumerate(zip(groups.masses, members, strict=True)):
        count, bars, width = int(rows.sum()), (), 0.0
        if group in reaches:
            end = max(round_above(reaches[group]), axis_end / 10)
            bins = 10 if count < 100 else 20 if count < 1500 or end < axis_end / 3 else 40
            width = end / bins
            # Nudged, so that equal starting speeds on the edge of a bar all fall on one side of it.
            counts, _ = np.histogram(speeds[rows] * (1 + 1e-9), bins, (0, end))
            bars = tuple((counts / (count * width)).tolist())
        balls = plural("{count:,} ball", "{count:,} balls", count)
        name = (
            message("{balls} of {mass} kg", balls=balls, mass=rounded(mass, 4))
            if mass
            else message("{balls} of various masses", balls=balls)
        )
        mean_energy = reading(float(energies[rows].mean()))
        peak = likeliest[group] if likeliest[group] > 1e-12 else None
        histograms.append(Histogram(group, name, mean_energy, bars, width, peak))
    return Speeds(tuple(histograms), axis_end)
