"""What must hold for any simulation at any moment."""

import math
from fractions import Fraction

import numpy as np

from collision_lab.engine.scenario import in_mode

# Touching starts may overlap by 1e-9 m, and rounding may add a little.
ALLOWED_OVERLAP = 1.01e-9


def exact_energy(balls, velocities):
    return sum(
        Fraction(ball.mass) * (Fraction(vx) ** 2 + Fraction(vy) ** 2) / 2
        for ball, (vx, vy) in zip(balls, velocities, strict=True)
    )


def assert_books_balance(simulation, tolerance=1e-11, peak_energy=0):
    """Hands can take energy out again, and then the rounding is that of the `peak_energy`."""
    scenario = simulation.scenario
    start = [in_mode(scenario, ball.velocity) for ball in scenario.balls]
    before = exact_energy(scenario.balls, start) + Fraction(simulation.kinetic_energy_released)
    before += Fraction(simulation.hand_work)
    now = exact_energy(scenario.balls, simulation.velocities.tolist())
    now += Fraction(simulation.energy_stored)
    for body in simulation.joined:
        for ball in (scenario.balls[row] for row in body.balls):
            rim = Fraction(ball.effective_radius) * Fraction(body.angular_velocity)
            now += Fraction(ball.mass) * rim**2 / 4
    # Below 1e-308 a float has few digits left, and the running totals are floats.
    floor = 1e-310 + tolerance * peak_energy
    assert now <= before * (1 + Fraction(tolerance)) + Fraction(
        floor * (scenario.contact == "soft" or peak_energy > 0)
    )
    assert abs(float(before - now) - simulation.kinetic_energy_lost) <= tolerance * before + floor

    scale = math.sqrt(2 * max(before, peak_energy)) * math.sqrt(
        sum(ball.mass for ball in scenario.balls)
    )
    for axis in (0, 1):
        initial = sum(b.mass * v[axis] for b, v in zip(scenario.balls, start, strict=True))
        missing = simulation.momentum[axis] - initial - simulation.wall_impulse[axis]
        missing -= simulation.hand_impulse[axis]
        assert abs(missing) <= 10 * tolerance * scale + 1e-160


def worst_overlap(scenario, positions):
    """Between any two balls, or a ball and a wall, by trying them all."""
    radii = np.array([ball.effective_radius for ball in scenario.balls])
    x, y = np.transpose(positions)
    depths = radii[:, None] + radii - np.hypot(x[:, None] - x, y[:, None] - y)
    np.fill_diagonal(depths, 0)
    width, height = scenario.arena.width / 2, scenario.arena.height / 2
    beyond = {"left": -x - width, "right": x - width, "bottom": -y - height, "top": y - height}
    return max([depths.max(), *((beyond[side] + radii).max() for side in scenario.arena.walls)])


def assert_nothing_overlaps(simulation):
    """A bumper may be pressed as far as the smallest ball's radius."""
    scenario = simulation.scenario
    give = scenario.discs[:, 2].min() if scenario.contact == "soft" else 0
    assert worst_overlap(scenario, simulation.positions) < ALLOWED_OVERLAP + give
