"""Finding legal places for balls, in whole centimeters, so that the fields stay short."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

import numpy as np

from collision_lab.engine import Arena, Ball, InputError, Scenario
from collision_lab.engine.balls import RADIUS, VY, BallTable, X, end_to_end, with_changes
from collision_lab.engine.contact import TOUCHING
from collision_lab.engine.events import Vector
from collision_lab.engine.overlap import Discs, first_overlap
from collision_lab.engine.scenario import MAX_VELOCITY, Mode, are_inside, are_within_walls, in_mode

from ...readings.crowd import is_crowd

Circle = tuple[Vector, float]

_SLACK = TOUCHING / 2
_MOST_NEIGHBORS = 40  # that are searched for a gap, which keeps a drag through a crowd quick
_MOST_NUDGED = 60  # on the plane
_TRIAL_COLUMNS = 20


def moved(scenario: Scenario, ball: int, target: Vector) -> Scenario:
    """The ball at the legal spot nearest to `target`. A crowd makes way for it."""
    mover = scenario.balls[ball]
    others = np.delete(scenario.discs, ball, axis=0)
    on_track = scenario.mode == "1d"
    spot = _nearest_spot(
        in_mode(scenario, target), mover.effective_radius, others, scenario.arena, on_track
    )
    is_hemmed_in = spot is None or math.dist(spot, target) > mover.effective_radius
    if is_hemmed_in and is_crowd(scenario) and not on_track:  # a large ball finds no gap in a gas
        balls = with_changes(scenario.balls, {ball: _at(mover, _in_centimeters(target))})
        with suppress(InputError):
            return replace(scenario, balls=_apart(balls, ball, scenario.arena, scenario.mode))
    if spot is None:
        return scenario
    mover = _at(mover, (spot[0], mover.position[1]) if on_track else spot)
    return replace(scenario, balls=with_changes(scenario.balls, {ball: mover}))


def with_new_ball(scenario: Scenario, model: Ball) -> Scenario:
    """One more ball like `model`, at rest near the middle. Raises `InputError` if none fits."""
    arena, on_track = scenario.arena, scenario.mode == "1d"
    radius, step = model.effective_radius, arena.width / _TRIAL_COLUMNS
    steps = range(1 - _TRIAL_COLUMNS // 2, _TRIAL_COLUMNS // 2)
    trials = sorted(product(steps, [0] if on_track else steps), key=lambda t: math.hypot(*t))
    spots = [_in_centimeters((i * step, -j * step)) for i, j in trials]
    # A spot with space around it is best, so that the new ball is plainly apart from the others.
    spot = next(
        (
            spot
            for room in (3 * radius, 2 * radius, radius)
            for spot in spots
            if _is_free(spot, room, scenario.discs, arena)
        ),
        None,
    ) or _nearest_spot((0.0, 0.0), radius, scenario.discs, arena, on_track)
    if spot is None:
        raise InputError("The arena is full.")
    added = Ball(model.mass, spot, radius=model.radius)
    return replace(scenario, balls=end_to_end(scenario.balls, [added]))


def with_mass(scenario: Scenario, ball: int, mass: float) -> Scenario:
    """A new mass, with the balls nudged apart to make room. Raises `InputError` if none is left."""
    balls = with_changes(scenario.balls, {ball: replace(scenario.balls[ball], mass=mass)})
    return replace(scenario, balls=_apart(balls, ball, scenario.arena, scenario.mode))


def with_mode(scenario: Scenario, mode: Mode) -> Scenario:
    """Another mode, with the balls nudged apart. Raises `InputError` if they cannot fit."""
    # A 1D file's unused y velocities may be out of range.
    too_fast = np.abs(BallTable.of(scenario.balls).columns[VY]) > MAX_VELOCITY
    slowed = {
        row: replace(scenario.balls[row], velocity=(vx, _clamp(vy, MAX_VELOCITY)))
        for row in np.flatnonzero(too_fast).tolist()
        for vx, vy in [scenario.balls[row].velocity]
    }
    balls = with_changes(scenario.balls, slowed)
    return replace(scenario, mode=mode, balls=_apart(balls, 0, scenario.arena, mode))


def _apart(balls: Sequence[Ball], fixed: int, arena: Arena, mode: Mode) -> Sequence[Ball]:
    """Move as little as possible, and `fixed` only if a wall makes it."""
    columns = BallTable.of(balls).columns.copy()
    (_part_on_track if mode == "1d" else _part_on_plane)(columns[X : RADIUS + 1].T, fixed, arena)
    return BallTable(columns + 0.0)  # turns −0.0 into 0.0


def _part_on_plane(discs: Discs, fixed: int, arena: Arena) -> None:
    # Those that must move are set aside, and then put back one at a time.
    placed = are_within_walls(discs, arena)
    waiting = np.flatnonzero(~placed).tolist()
    if fixed in waiting:
        x, y, radius = discs[fixed].tolist()
        discs[fixed, :2] = _nearest_spot((x, y), radius, discs[:0], arena) or (x, y)
        placed[fixed] = True
        waiting.remove(fixed)
    while len(waiting) <= _MOST_NUDGED and (pair := first_overlap(discs[placed])):
        first, second = np.flatnonzero(placed)[list(pair)].tolist()
        waiting.append(first if second == fixed else second)
        placed[waiting[-1]] = False
    for index in sorted(waiting)[:_MOST_NUDGED]:
        x, y, radius = discs[index].tolist()
        discs[index, :2] = _nearest_spot((x, y), radius, discs[placed], arena) or (x, y)
        placed[index] = True


def _at(ball: Ball, position: Vector) -> Ball:
    return ball if position == ball.position else replace(ball, position=position)


def _part_on_track(discs: Discs, fixed: int, arena: Arena) -> None:
    """Push outward from the fixed ball, then back from each wall. The order is kept."""
    xs, _, radii = discs.T.tolist()
    order = sorted(range(len(xs)), key=xs.__getitem__)
    rank = order.index(fixed)

    def push(row: Sequence[int], edge: float, sign: int) -> None:
        for ball in row:
            least = sign * edge + radii[ball]
            if sign * xs[ball] < least - _SLACK:
                xs[ball] = sign * math.ceil((least - _SLACK) * 100) / 100
            edge = xs[ball] + sign * radii[ball]

    push(order[rank + 1 :], xs[fixed] + radii[fixed], 1)
    push(order[:rank][::-1], xs[fixed] - radii[fixed], -1)
    if arena.has_wall("right"):
        push(order[::-1], arena.width / 2, -1)
    if arena.has_wall("left"):
        push(order, -arena.width / 2, 1)
    discs[:, 0] = xs


def _nearest_spot(
    target: Vector, radius: float, others: Discs, arena: Arena, on_track: bool = False
) -> Vector | None:
    limits = (arena.width / 2 - radius, 0.0 if on_track else arena.height / 2 - radius)
    inside = (_clamp(target[0], limits[0]), _clamp(target[1], limits[1]))
    rounded = _in_centimeters(inside)
    if _is_free(rounded, radius, others, arena):
        return rounded

    others = others[np.argsort(_gaps(inside, others), kind="stable")]
    nearest = others[:_MOST_NEIGHBORS]
    keep_out = [((x, y), radius + other_radius) for x, y, other_radius in nearest.tolist()]
    candidates = [inside, *_boundary_points(target, keep_out, limits)]
    for point in sorted(candidates, key=lambda point: math.dist(point, target)):
        if all(_is_free(point, radius - 0.01, some, arena) for some in (nearest, others)):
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


def _is_free(spot: Vector, radius: float, others: Discs, arena: Arena) -> bool:
    is_clear = (_gaps(spot, others) - radius >= -TOUCHING).all()
    return bool(is_clear and are_inside(np.array([(*spot, radius)]), arena)[0])


def _gaps(spot: Vector, discs: Discs) -> Discs:
    return np.hypot(discs[:, 0] - spot[0], discs[:, 1] - spot[1]) - discs[:, 2]


def _in_centimeters(point: Vector) -> Vector:
    return round(point[0], 2) + 0.0, round(point[1], 2) + 0.0


def _clamp(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)
