"""Seeded set-ups over the whole legal range, leaning toward the hard ones."""

import math
from dataclasses import replace
from random import Random

from collision_lab.engine import Arena, Ball, Explosion, Gas, InputError, Scenario, scatter


def track(e, *balls, **arena):
    """A 1D scenario from (mass, x, velocity) or (mass, x, velocity, radius)."""
    return Scenario([Ball(*ball) for ball in balls], e, "1d", Arena(**arena))


def plane(e, *balls, **arena):
    return Scenario([Ball(*ball) for ball in balls], e, "2d", Arena(**arena))


def soft(scenario, stiffness=None):
    return replace(scenario, contact="soft", stiffness=stiffness)


def sticky(scenario):
    return replace(scenario, contact="stick")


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


def scene_under(law, rng):
    """`law` is "dull walls", "stick" or "soft"."""
    while True:
        scene = hard_scene(rng) if rng.random() < 0.3 else random_scene(rng, rng.choice([2, 2, 4]))
        wall = rng.choice([0, 0.1, 0.5, 0.9, rng.random(), *[1] * (law != "dull walls") * 5])
        contact = "smooth" if law == "dull walls" else law
        try:
            scene = replace(scene, arena=replace(scene.arena, restitution=wall), contact=contact)
            stiffness = scene.effective_stiffness * rng.choice([1 / 9, 1, 100, 1e6])
            return replace(scene, stiffness=stiffness) if law == "soft" else scene
        except InputError:
            continue


def hard_scene(rng):
    """A touching row or pile, free or against a wall or in a corner, struck by one or two balls."""
    while True:
        try:
            return _hard_attempt(rng)
        except InputError:
            continue


def _hard_attempt(rng):
    shape = rng.choice(["track", "row", "pile", "pile", "block"])
    radius, spread = 0.2, rng.choice([0, 0, 1, 3, 6])
    left = rng.choice([-4.8, -4.8, -2])
    bottom = rng.choice([-2.3, -2.3, -0.5])
    if shape in ("track", "row"):
        spots = [(left + 0.4 * k, bottom) for k in range(rng.randint(2, 8))]
    elif shape == "block":
        columns, rows = rng.randint(2, 4), rng.randint(2, 3)
        spots = [(left + 0.4 * i, bottom + 0.4 * j) for i in range(columns) for j in range(rows)]
    else:
        base = rng.randint(2, 4)
        spots = [
            (left + 0.2 * math.sqrt(3) * layer, bottom + 0.4 * k + 0.2 * layer)
            for layer in range(base)
            for k in range(base - layer)
        ]

    def mass():
        return 1000 / 10 ** rng.choice([0, spread, rng.uniform(0, spread)])

    drift = rng.choice([(0, 0), (0, 0), (0, 0), (-1, 0), (-1, -0.5)])
    balls = [Ball(mass(), spot, drift, radius) for spot in spots]
    for _ in range(rng.choice([1, 1, 2])):
        (x, y), speed = rng.choice(spots[-2:]), rng.choice([1, 5, 35])
        angle = 0 if shape == "track" else rng.choice([0, math.pi / 4, rng.uniform(0, 1.5)])
        dx, dy, distance = math.cos(angle), math.sin(angle), rng.uniform(1, 2)
        start = (x + distance * dx, y + distance * dy)
        balls.append(Ball(mass(), start, (-speed * dx, -speed * dy), radius))
    e = rng.choice([0, 0, 0.05, 0.5, 0.9, 1, rng.random()])
    return Scenario(balls, e, "1d" if shape == "track" else "2d")


def with_explosions(scenario, rng):
    """Between neighbors, which may touch at the start, or after a collapse, or not at all."""
    discs, explosions = scenario.discs.tolist(), []
    for _ in range(4):
        a = rng.randrange(len(discs))
        others = (b for b in range(len(discs)) if b != a)
        b = min(others, key=lambda b: math.dist(discs[a][:2], discs[b][:2]) - discs[b][2])
        energy = min(scenario.balls[ball].mass for ball in (a, b)) * rng.choice([1e-6, 1, 100])
        t = rng.choice([0, 0, 0.1, rng.uniform(0, 0.2), rng.uniform(0, 3)])
        explosions += [Explosion(t, energy, (a, b))] * (energy > 0)
    return replace(scenario, explosions=explosions)


def ideal_gas(count, seed=1, area_fraction=0.2):
    """Equal discs of radius 0.1 m, with velocity components of standard deviation 1 m/s."""
    side = math.sqrt(count * math.pi * 0.01 / area_fraction)
    arena, rng = Arena(side, side), Random(seed)
    balls = [
        Ball(1, ball.position, (rng.gauss(0, 1), rng.gauss(0, 1)), 0.1)
        for ball in scatter([Gas(count, 1, 0.1, seed=seed)], arena)
    ]
    return Scenario(balls, arena=arena)
