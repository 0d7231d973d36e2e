"""Known results that nothing in the engine was tuned to."""

import math

import numpy as np
import pytest

from collision_lab.engine import Simulation
from collision_lab.game.files.document import preset
from support.scenes import ideal_gas


def sampled_velocities(scenario, times):
    simulation, samples = Simulation(scenario), []
    for time in times:
        simulation.advance_to(time)
        samples.append(simulation.velocities)
    return np.array(samples)


@pytest.mark.parametrize(("name", "digits"), [("pi-100", 31), ("pi-10000", 314)])
def test_the_impacts_count_the_digits_of_pi(name, digits):
    assert len(Simulation(preset(name)).advance_to(1e6)) == digits


def test_a_light_ball_behind_a_heavy_one_leaves_at_nearly_three_times_the_speed():
    bounce, hit = Simulation(preset("light-behind-heavy")).advance_to(2.7)
    assert (bounce.kind, hit.after[0][0]) == ("wall", pytest.approx(-(3 * 100 - 1) / 101))


def test_equal_speeds_become_the_maxwell_boltzmann_distribution():
    def distance_from_the_law(velocities):
        speeds = np.sort(np.hypot(*velocities.reshape(-1, 2).T))
        law = 1 - np.exp(-(speeds**2) / np.mean(speeds**2))
        return np.abs(law - np.linspace(0, 1, len(speeds))).max()

    samples = sampled_velocities(preset("gas-equilibrium"), [0, *range(4, 14)])
    assert distance_from_the_law(samples[0]) > 0.5
    assert distance_from_the_law(samples[1:]) < 0.02


def test_light_and_heavy_balls_come_to_the_same_mean_kinetic_energy():
    scenario = preset("gas-mixing")
    masses = np.array([ball.mass for ball in scenario.balls])
    energies = masses * (sampled_velocities(scenario, [0, *range(14, 22)]) ** 2).sum(axis=2) / 2
    light, heavy = energies[:, masses == 1], energies[:, masses == 4]
    assert heavy[0].mean() / light[0].mean() == pytest.approx(4)
    assert heavy[1:].mean() / light[1:].mean() == pytest.approx(1, abs=0.1)


def test_the_pressure_of_hard_discs_is_within_2_percent_of_hendersons():
    """By the virial theorem, Z = 1 + Σ (impulse × diameter) ÷ (2 × kinetic energy × time)."""
    scenario, duration = ideal_gas(2000), 8
    simulation = Simulation(scenario)
    simulation.advance_to(2)
    hits = (event for event in simulation.events_until(2 + duration) if event.kind == "collision")
    virial = sum(0.2 * math.dist(event.before[0], event.after[0]) for event in hits)
    measured = 1 + virial / (2 * simulation.kinetic_energy * duration)
    assert measured == pytest.approx((1 + 0.2**2 / 8) / (1 - 0.2) ** 2, rel=0.02)
