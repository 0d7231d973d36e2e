"""What the large built-in gases show, against kinetic theory, in gases small enough to be quick."""

import math

import numpy as np
import pytest

from collision_lab.engine import Arena, Ball, Gas, Scenario, Simulation, scatter
from collision_lab.game.readings.pressure import pressure_of


def run(*gases, e=1, arena=None, around=()):
    arena = arena or Arena()
    return Simulation(Scenario(scatter(gases, arena, around=around), e, arena=arena, gas_rule=True))


@pytest.mark.parametrize(("radius", "until", "ratio"), [(0.002, 20, 1), (0.08, 4, 1.57)])
def test_the_walls_feel_the_ideal_gas_law_or_hendersons(radius, until, ratio):
    simulation = run(Gas(500, 0.4, radius, speed=2))
    simulation.run_to(until)
    pressure = pressure_of(simulation)
    assert pressure.ideal == pytest.approx(400 / 50)
    assert pressure.expected_ratio == pytest.approx(ratio, abs=0.01)
    assert pressure.ratio == pytest.approx(ratio, rel=0.06)


def test_a_heavy_disc_has_the_mean_kinetic_energy_of_the_small_ones():
    simulation = run(Gas(60, 1, 0.01), arena=Arena(2, 2), around=[Ball(10, (0, 0), radius=0.3)])
    energies = []
    for time in range(1, 250):
        simulation.run_to(time)
        energies.append(10 * (simulation.velocities[0] ** 2).sum() / 2)
    assert np.mean(energies) == pytest.approx(30 / 61, rel=0.25)


def test_gases_mix_by_diffusion_so_four_times_as_long_takes_twice_as_many_across():
    halves = (Gas(600, 1, 0.05, x=x) for x in ((-2.5, 0), (0, 2.5)))
    simulation, across = run(*halves, arena=Arena(5, 20)), []
    for time in (2, 8):
        simulation.run_to(time)
        across.append(((simulation.positions[:, 0] > 0) != (np.arange(1200) >= 600)).sum())
    assert across[1] / across[0] == pytest.approx(2, abs=0.5)  # Free flight would give about 4.


def test_a_gas_cools_by_haffs_law():
    """E = E₀ ÷ (1 + t/τ)², where τ = 4 ÷ ((1 − e²) × Enskog's rate of collisions for one ball)."""
    count, radius, e = 800, 0.03, 0.9
    simulation = run(Gas(count, 1, radius, speed=2), e=e)
    start, covered = simulation.kinetic_energy, count * math.pi * radius**2 / 50
    crowding = (1 - 7 * covered / 16) / (1 - covered) ** 2
    rate = 4 * radius * count / 50 * crowding * math.sqrt(math.pi * start / count)
    for taus in (1, 2):
        simulation.run_to(taus * 4 / ((1 - e**2) * rate))
        assert math.sqrt(start / simulation.kinetic_energy) == pytest.approx(1 + taus, rel=0.06)
