"""Finding legal places for balls, in whole centimeters, so that the fields stay short."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from collision_lab.engine import Arena, Ball, Scenario
from collision_lab.engine.contact import TOUCHING
from collision_lab.engine.events import Vector
from collision_lab.engine.scenario import MAX_VELOCITY, Mode, is_inside

Circle = tuple[Vector, float]

_SLACK = TOUCHING / 2


def moved(scenario: Scenario, ball: int, target: Vector) -> Scenario:
    """The ball at the legal spot nearest to `target`."""
    balls = list(scenario.balls)
    mover = balls[ball]
    others = [(scenario.in_mode(b.position), b.effective_radius) for b in balls]
    del others[ball]
    on_track = scenario.mode == "1d"
    spot = _nearest_spot(
        scenario.in_mode(target), mover.effective_radius, others, scenario.arena, on_track
    )
    if spot is None:
        return scenario
    balls[ball] = replace(mover, position=(spot[0], mover.position[1]) if on_track else spot)
    return replace(scenario, balls=balls)


def with_mass(scenario: Scenario, ball: int, mass: float) -> Scenario:
    """A new mass, with the balls nudged apart to make room. Raises `InputError` if none is left."""
    balls = list(scenario.balls)
    balls[ball] = replace(balls[ball], mass=mass)
    return replace(scenario, balls=_apart(balls, ball, scenario.arena, scenario.mode))


def with_mode(scenario: Scenario, mode: Mode) -> Scenario:
    """Another mode, with the balls nudged apart. Raises `InputError` if they cannot fit."""
    # A 1D file's unused y velocities may be out of range.
    balls = [
        replace(ball, velocity=(ball.velocity[0], _clamp(ball.velocity[1], MAX_VELOCITY)))
        for ball in scenario.balls
    ]
    return replace(scenario, mode=mode, balls=_apart(balls, 0, scenario.arena, mode))


def _apart(balls: list[Ball], fixed: int, arena: Arena, mode: Mode) -> list[Ball]:
    """Move as little as possible, and `fixed` only if a wall makes it."""
    if mode == "1d":
        return _apart_on_track(balls, fixed, arena.width / 2)
    placed: dict[int, Circle] = {}
    waiting = []
    for index in sorted(range(len(balls)), key=lambda i: i != fixed):
        position, radius = balls[index].position, balls[index].effective_radius
        if _is_free(position, radius, list(placed.values()), arena):
            placed[index] = position, radius
        elif index == fixed:
            placed[index] = _nearest_spot(position, radius, [], arena) or position, radius
        else:
            waiting.append(index)
    for index in waiting:
        position, radius = balls[index].position, balls[index].effective_radius
        spot = _nearest_spot(position, radius, list(placed.values()), arena)
        placed[index] = spot or position, radius
    return [replace(ball, position=placed[index][0]) for index, ball in enumerate(balls)]


def _apart_on_track(balls: list[Ball], fixed: int, half_width: float) -> list[Ball]:
    """Push outward from the fixed ball, then back from each wall. The order is kept."""
    xs = [ball.position[0] for ball in balls]
    radii = [ball.effective_radius for ball in balls]
    order = sorted(range(len(balls)), key=xs.__getitem__)
    rank = order.index(fixed)

    def push(row: Sequence[int], edge: float, sign: int) -> None:
        for ball in row:
            least = sign * edge + radii[ball]
            if sign * xs[ball] < least - _SLACK:
                xs[ball] = sign * math.ceil((least - _SLACK) * 100) / 100
            edge = xs[ball] + sign * radii[ball]

    push(order[rank + 1 :], xs[fixed] + radii[fixed], 1)
    push(order[:rank][::-1], xs[fixed] - radii[fixed], -1)
    push(order[::-1], half_width, -1)
    push(order, -half_width, 1)
    return [replace(b, position=(x, b.position[1])) for b, x in zip(balls, xs, strict=True)]


def _nearest_spot(
    target: Vector, radius: float, others: Sequence[Circle], arena: Arena, on_track: bool = False
) -> Vector | None:
    limits = (arena.width / 2 - radius, 0.0 if on_track else arena.height / 2 - radius)
    inside = (_clamp(target[0], limits[0]), _clamp(target[1], limits[1]))
    rounded = (round(inside[0], 2) + 0.0, round(inside[1], 2) + 0.0)
    if _is_free(rounded, radius, others, arena):
        return rounded

    keep_out = [(center, radius + other_radius) for center, other_radius in others]
    candidates = [inside, *_boundary_points(target, keep_out, limits)]
    for point in sorted(candidates, key=lambda point: math.dist(point, target)):
        if _is_free(point, radius - 0.01, others, arena):
            column, row = round(point[0] * 100), round(point[1] * 100)
            nearby = [
                ((column + i) / 100, 0.0 if on_track else (row + j) / 100)
                for i, j in product(range(-2, 3), repeat=2)
            ]
            if free := [spot for spot in nearby if _is_free(spot, radius, others, arena)]:
                return min(free, key=lambda spot: math.dist(spot, target))
    return None


def _boundary_points(target: Vector, circles: Sequence[Circle], limits: Vector) -> Iterator[Vector]:
    """The nearest free point is on one circle, where two meet, or where one meets a wall."""
    for (x, y), reach in circles:
        angle = math.atan2(target[1] - y, target[0] - x)
        yield x + reach * math.cos(angle), y + reach * math.sin(angle)
        for side, sign in product((-1, 1), repeat=2):
            wall_x, wall_y = side * limits[0], side * limits[1]
            if abs(wall_x - x) <= reach:
                yield wall_x, y + sign * math.sqrt(reach**2 - (wall_x - x) ** 2)
            if abs(wall_y - y) <= reach:
                yield x + sign * math.sqrt(reach**2 - (wall_y - y) ** 2), wall_y
    for ((x, y), reach), (other, other_reach) in combinations(circles, 2):
        distance = math.dist((x, y), other)
        if abs(reach - other_reach) < distance <= reach + other_reach:
            toward = math.atan2(other[1] - y, other[0] - x)
            cosine = (distance**2 + reach**2 - other_reach**2) / (2 * distance * reach)
            for sign in (-1, 1):
                angle = toward + sign * math.acos(_clamp(cosine, 1))
                yield x + reach * math.cos(angle), y + reach * math.sin(angle)


def _is_free(spot: Vector, radius: float, others: Sequence[Circle], arena: Arena) -> bool:
    return is_inside(spot, radius, arena) and all(
        math.dist(spot, center) - radius - other >= -TOUCHING for center, other in others
    )


def _clamp(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)
