"""Seeded set-ups over the whole legal range, leaning toward the hard ones."""

import math

from collision_lab.engine import Arena, Ball, InputError, Scenario


def track(e, *balls, **arena):
    """A 1D scenario from (mass, x, velocity) or (mass, x, velocity, radius)."""
    return Scenario([Ball(*ball) for ball in balls], e, "1d", Arena(**arena))


def plane(e, *balls, **arena):
    return Scenario([Ball(*ball) for ball in balls], e, "2d", Arena(**arena))


def random_scene(rng, count=2):
    while True:
        try:
            return _attempt(rng, count)
        except InputError:
            continue


def _attempt(rng, count):
    mode = rng.choice(["1d", "2d", "2d"])
    arena = rng.choice([Arena(), Arena(), Arena(1, 1), Arena(2, 1), Arena(1000, 1000)])
    balls = []
    for _ in range(count):
        mass = rng.choice(
            [
                1,
                1000,
                10 ** rng.uniform(-3, 3),
                10 ** rng.uniform(-3, 3),
                10 ** rng.uniform(-323, 3),
            ]
        )
        radius = rng.choice([Ball(mass, 0).effective_radius, 0.25, 10 ** rng.uniform(-3, 0)])
        limits = arena.width / 2 - radius, arena.height / 2 - radius
        position = [rng.choice([-limit, limit, 0, rng.uniform(-limit, limit)]) for limit in limits]
        if balls and rng.random() < 0.6:
            other = rng.choice(balls)
            gap = rng.choice([0, 0, -9e-10, 1e-10, 1e-6, rng.random()])
            angle = rng.choice([0, 0, math.pi / 4, 10 ** rng.uniform(-16, 0), rng.uniform(0, 7)])
            angle = (0 if mode == "1d" else angle) + rng.choice([0, math.pi])
            distance = radius + other.radius + gap
            position = [
                other.position[0] + distance * math.cos(angle),
                other.position[1] + distance * math.sin(angle),
            ]
        velocity = [
            rng.choice([-1, 1])
            * rng.choice([0, 0, 1, 50, rng.uniform(0, 50), 10 ** rng.uniform(-16, 1)])
            for _ in "xy"
        ]
        balls.append(Ball(mass, position, velocity, radius))
    return Scenario(balls, rng.choice([0, 0, 1, 0.5, 0.9, rng.random()]), mode, arena)
