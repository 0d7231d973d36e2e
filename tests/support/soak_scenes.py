"""The soak's scenes. The seed chooses the kind, and all else."""

import math
from dataclasses import replace
from random import Random

from collision_lab.engine import Arena, Ball, InputError, Scenario
from collision_lab.engine.scenario import WALLS
from support.scenes import hard_scene

_WIDTH, _HEIGHT = 4, 3


def soak_scene(seed):
    rng = Random(seed)
    while True:
        try:
            scene = KINDS[kind_of(seed)](rng)
            walls = WALLS if rng.random() < 0.8 else rng.sample(WALLS, rng.randrange(4))
            wall_e = _restitution(rng) if rng.random() < 0.3 else 1
            arena = replace(scene.arena, walls=walls, restitution=wall_e)
            gas_rule = rng.random() < 0.2
            return replace(scene, restitution=_restitution(rng), arena=arena, gas_rule=gas_rule)
        except InputError:
            continue


def kind_of(seed):
    return list(KINDS)[seed % len(KINDS)]


def _restitution(rng):
    return rng.choice([0, 0, 1, 1, 0.5, rng.random(), rng.random(), 10 ** rng.uniform(-6, -1)])


def _masses(rng):
    """A function that gives masses up to 1e9 apart."""
    spread = rng.choice([0, 1, 3, 6, 9, 9])
    return lambda: 1000 / 10 ** rng.choice([0, spread, rng.uniform(0, spread)])


def _gap(rng):
    """On either side of each of the engine's tolerances."""
    return rng.choice([0, 0, 0, -9e-10, 1e-12, 9e-10, 2e-9, 5e-9, 1e-6, 1e-3])


def _angle(rng):
    return rng.choice([0, 0, 10 ** rng.uniform(-16, 0), rng.uniform(0, math.pi / 2)])


def _speed(rng):
    return rng.choice([1, 1, 5, 35, 10 ** rng.uniform(-14, 1)])


def _boxed(balls, mode="2d"):
    """Balls are a mass, a place from the bottom left corner, a velocity and a radius. Places and
    velocities are complex numbers."""
    return Scenario(
        [
            Ball(mass, (z.real - _WIDTH / 2, z.imag - _HEIGHT / 2), (v.real, v.imag), radius)
            for mass, z, v, radius in balls
        ],
        mode=mode,
        arena=Arena(_WIDTH, _HEIGHT),
    )


def _heading(angle):
    return complex(math.cos(angle), math.sin(angle))


def _striker(rng, mass, target, heading, radius=0.2):
    _, place, _, reach = target
    distance = reach + radius + rng.choice([_gap(rng), rng.uniform(0, 0.2)])
    return mass, place + distance * heading, -_speed(rng) * heading, radius


def _row(rng):
    """On the track, or nearly straight on the plane, with gaps about as wide as touching."""
    mass, mode = _masses(rng), rng.choice(["1d", "2d"])
    balls = [(mass(), complex(rng.choice([0.1, 1]), rng.choice([0.1, 1])), 0, 0.1)]
    for _ in range(rng.randint(1, 6)):
        heading = 1 if mode == "1d" or rng.random() < 0.5 else _heading(_angle(rng))
        velocity = rng.choice([0, 0, 0, rng.choice([-1, 1]) * _speed(rng)])
        balls.append((mass(), balls[-1][1] + (0.2 + _gap(rng)) * heading, velocity, 0.1))
    return _boxed([*balls, _striker(rng, mass(), balls[-1], 1, 0.1)], mode)


def _rack(rng):
    """A triangle with its back to a wall, or free and turned by any angle."""
    mass, rows, spacing = _masses(rng), rng.choice([2, 2, 2, 3, 3, 4]), 0.2 + _gap(rng)
    back, turn = rng.choice([(0.1 + 1j, 1), (1 + 1j, _heading(_angle(rng)))])
    balls = [
        (mass(), back + turn * spacing * complex(row * math.sqrt(0.75), k + row / 2), 0, 0.1)
        for row in range(rows)
        for k in range(rows - row)
    ]
    return _boxed([*balls, _striker(rng, mass(), balls[-1], turn * _heading(_angle(rng)))])


def _corner(rng):
    """A few balls in a corner, with another driven in after them."""
    mass, radius = _masses(rng), rng.choice([0.01, 0.1, 0.2])
    balls = [(mass(), complex(radius + _gap(rng), radius + _gap(rng)), 0, radius)]
    for heading in rng.sample([1, 1j], rng.randint(0, 2)):
        balls.append((mass(), balls[0][1] + (2 * radius + _gap(rng)) * heading, 0, radius))
    heading = _heading(math.pi / 4 + rng.choice([-1, 1]) * _angle(rng) / 2)
    return _boxed([*balls, _striker(rng, mass(), rng.choice(balls), heading, radius)])


def _clump(rng):
    """Balls of several sizes, each touching an earlier one, and all falling inward."""
    mass, middle, speed = _masses(rng), complex(rng.choice([0.2, 2]), 1.5), _speed(rng)
    balls, count = [(mass(), middle, 0, 0.2)], rng.randint(3, 7)
    while len(balls) < count:
        _, place, _, reach = rng.choice(balls)
        radius = rng.choice([0.2, 0.1, rng.uniform(0.01, 0.2)])
        place += (reach + radius + _gap(rng)) * _heading(rng.uniform(0, math.tau))
        if _is_clear(place, radius, balls):
            balls.append((mass(), place, speed * (middle - place), radius))
    return _boxed(balls)


def _squeeze(rng):
    """A heavy ball presses one or two lighter ones into a wall."""
    mode, radius = rng.choice(["1d", "2d", "2d"]), rng.choice([0.001, 0.05, 0.2])
    place, balls = complex(radius + _gap(rng), rng.choice([0.2, 1.5])), []
    for _ in range(rng.choice([1, 1, 2])):
        balls.append((1000 / 10 ** rng.choice([2, 4, 9, rng.uniform(0, 9)]), place, 0, radius))
        place += 2 * radius + _gap(rng)
    heading = 1 if mode == "1d" else _heading(_angle(rng))
    return _boxed([*balls, _striker(rng, 1000, balls[-1], heading)], mode)


def _giants(rng):
    """A few very large balls among 13 to 60 small ones, of which some touch a ball or a wall."""
    mass, speed, balls = _masses(rng), rng.choice([1, 5, 35]), []
    small = rng.choice([0.002, 0.03, 0.08])
    radii = [rng.uniform(0.4, 1.3), *(rng.uniform(0.3, 0.6) for _ in range(rng.randrange(3)))]
    radii += [small * rng.uniform(0.5, 1) for _ in range(rng.randint(13, 60))]
    for radius in radii:
        for _ in range(20):
            place = complex(rng.uniform(0, _WIDTH), rng.uniform(0, _HEIGHT))
            if balls and rng.random() < 0.15:
                _, other, _, reach = rng.choice([balls[0], rng.choice(balls)])
                place = other + (reach + radius + _gap(rng)) * _heading(rng.uniform(0, math.tau))
            elif rng.random() < 0.1:
                place = complex(radius, place.imag)
            if _is_clear(place, radius, balls):
                velocity = speed * rng.random() * _heading(rng.uniform(0, math.tau))
                balls.append((mass(), place, velocity, radius))
                break
    return _boxed(balls)


def _is_clear(place, radius, balls):
    is_inside = radius <= place.real <= _WIDTH - radius and radius <= place.imag <= _HEIGHT - radius
    return is_inside and all(abs(place - z) > radius + reach - 1e-9 for _, z, _, reach in balls)


KINDS = {
    "row": _row,
    "rack": _rack,
    "corner": _corner,
    "clump": _clump,
    "squeeze": _squeeze,
    "giants": _giants,
    "pile": hard_scene,
}
