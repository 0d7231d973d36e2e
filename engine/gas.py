"""A gas: many like balls, scattered from a seed."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from .balls import (
    GIVEN_RADIUS,
    MASS,
    RADIUS,
    VX,
    VY,
    Ball,
    BallTable,
    end_to_end,
    radius_for,
    valid_mass,
    valid_radius,
)
from .errors import InputError
from .events import Vector
from .overlap import Discs, are_clear
from .scenario import (
    MAX_BALLS,
    MAX_VELOCITY,
    Arena,
    Mode,
    Scenario,
    check_ball_count,
    valid_mode,
)
from .values import components, finite_number, part_of
from .wording import Label, coded

MAX_GASES = 20

_CLEARANCE = 1.01  # diameters between centers at the tightest: a packed gas is not jammed
# The finest lattice has this many sites, or else this many for each ball of all the gases.
_SITES, _SITES_FOR_A_BALL = 100_000, 5
_ROW_PITCH = math.sqrt(3) / 2


@dataclass(frozen=True)
class Gas:
    """`count` like balls, each starting at `speed` in a random direction.

    They lie wholly within `x` and `y`, each a pair of limits, or else anywhere in the arena.

    >>> left_half = Gas(count=50, mass=1, radius=0.05, x=(-5, 0))
    >>> max(ball.position[0] for ball in scatter([left_half])) < 0
    True
    """

    count: int
    mass: float
    radius: float | None = None
    speed: float = 1.0
    x: Vector | None = None
    y: Vector | None = None
    seed: int = 1


def scatter(
    gases: Sequence[Gas], arena: Arena | None = None, mode: Mode = "2d", around: Sequence[Ball] = ()
) -> list[Ball]:
    """The balls `around`, and then those of each gas, clear of each other. The same every time.

    Raises `InputError`, with the count that would fit, if a gas does not.

    >>> len(scatter([Gas(count=300, mass=1, radius=0.05), Gas(count=20, mass=4, radius=0.1)]))
    320
    """
    return [*around, *scatter_table(gases, arena or Arena(), valid_mode(mode), around)]


def scatter_table(
    gases: Sequence[Gas], arena: Arena, mode: Mode, around: Sequence[Ball]
) -> BallTable:
    """The balls of the gases alone."""
    if len(gases) > MAX_GASES:
        raise InputError(coded("too_many_gases", count=MAX_GASES, other=len(gases)))
    fills = [_Fill(gas, number, arena, mode) for number, gas in enumerate(gases, 1)]
    obstacles = Scenario(around, mode=mode, arena=arena).discs if around else np.empty((0, 3))
    # Large balls go first, since small ones fit between them and not the other way round.
    largest_first = sorted(fills, key=lambda fill: -fill.radius)
    # Evenly spread balls look better, but can leave no gaps for the next gas.
    if _first_misfit(largest_first, obstacles, airy=True) and (
        misfit := _first_misfit(largest_first, obstacles)
    ):
        asked, most = misfit.count, _most_that_fit(misfit, largest_first, obstacles)
        raise InputError(
            coded(
                "gas_does_not_fit",
                name=misfit.name,
                count=asked,
                radius=misfit.radius,
                most=coded("some_would_fit", count=most) if most else coded("none_would_fit"),
                advice="" if misfit.given_radius else coded("radius_can_be_given"),
            )
        )
    check_ball_count(len(around) + sum(fill.count for fill in fills))
    return end_to_end((), *(fill.balls() for fill in fills))


def _first_misfit(fills: list["_Fill"], obstacles: Discs, airy: bool = False) -> "_Fill | None":
    count = min(sum(fill.count for fill in fills), MAX_BALLS)
    most_sites = max(_SITES, _SITES_FOR_A_BALL * count)
    for fill in fills:
        if len(obstacles) > MAX_BALLS:
            break  # refused for their number, with no need to place them all
        fill.place(obstacles, airy, most_sites)
        if len(fill.discs) < fill.count:
            return fill
        obstacles = np.concatenate([obstacles, fill.discs])
    return None


def _most_that_fit(misfit: "_Fill", fills: list["_Fill"], obstacles: Discs) -> int:
    """The count that leaves room for the other gases too, unless they cannot fit in any case."""

    def is_too_many(count: int) -> bool:
        misfit.count = count
        return _first_misfit(fills, obstacles) is not None

    others = len(obstacles) + sum(fill.count for fill in fills if fill is not misfit)
    most = min(len(misfit.discs), MAX_BALLS - others if others < MAX_BALLS else MAX_BALLS)
    if not is_too_many(most) or is_too_many(0):
        return most
    return bisect_left(range(most), True, key=is_too_many) - 1


class _Fill:
    """Uses only `Random.random` and exactly rounded arithmetic, which every computer does alike."""

    def __init__(self, gas: Gas, number: int, arena: Arena, mode: Mode) -> None:
        self.name = name = coded("gas_number", number=number)
        self.on_track = mode == "1d"
        self.count = _whole_number(gas.count, part_of(name, coded("count")))
        if self.count < 1:
            raise InputError(coded("gas_count_too_small", name=name))
        self.mass = valid_mass(gas.mass, name)
        self.given_radius = valid_radius(gas.radius, name)
        self.radius = self.given_radius or radius_for(self.mass)
        self.speed = finite_number(gas.speed, part_of(name, coded("speed")))
        if not 0 <= self.speed <= MAX_VELOCITY:
            raise InputError(coded("gas_speed_out_of_range", name=name))
        self.seed = f"{_whole_number(gas.seed, part_of(name, 'seed'))}/{number}"
        self.x = _limits(gas.x, arena.width, part_of(name, coded("region_x")))
        self.y = _limits(
            None if self.on_track else gas.y, arena.height, part_of(name, coded("region_y"))
        )
        self.discs: Discs = np.empty((0, 3))

    def place(self, obstacles: Discs, airy: bool, most_sites: int) -> None:
        """Find places for as many of its balls as there is room for."""
        rng = Random(self.seed)
        for spacing in self._spacings(airy, most_sites):
            sites = self._sites(spacing, rng)
            sites = sites[are_clear(sites, obstacles)]
            if len(sites) >= self.count:
                break
        order = np.argsort(_randoms(rng, len(sites)), kind="stable")
        self.discs = sites[order[: self.count]]

    def balls(self) -> BallTable:
        columns = np.empty((GIVEN_RADIUS + 1, len(self.discs)))
        columns[: RADIUS + 1], columns[VX : VY + 1] = self.discs.T, self._velocities()
        columns[MASS], columns[GIVEN_RADIUS] = self.mass, self.given_radius or 0.0
        return BallTable(columns + 0.0)  # turns −0.0 into 0.0

    def _spacings(self, airy: bool, most_sites: int) -> Iterator[float]:
        """Ever finer lattices, from one with a few sites to spare."""
        width, height = (high - low for low, high in (self.x, self.y))

        def with_sites(count: float) -> float:
            in_a_row = max(width, 0 if self.on_track else height) / count
            return in_a_row if self.on_track else max(in_a_row, math.sqrt(width * height / count))

        finest = max(2 * self.radius * _CLEARANCE, with_sites(most_sites))
        sites = 1.2 * min(self.count, most_sites)
        while airy and with_sites(sites) > finest:
            yield with_sites(sites)
            sites *= 2
        yield finest

    def _sites(self, spacing: float, rng: Random) -> Discs:
        """A triangular lattice in the middle of the region, each site shaken within its room."""
        shake = max(0.0, spacing - 2 * self.radius * _CLEARANCE) / math.sqrt(8)
        margin = self.radius * _CLEARANCE
        (left, right), (bottom, top) = self.x, self.y
        left, right, bottom, top = left + margin, right - margin, bottom + margin, top - margin
        if left > right or bottom > top:
            return np.empty((0, 3))
        ys = [0.0] if self.on_track else _centered(bottom, top, spacing * _ROW_PITCH, shake)
        xs = _centered(left, right, spacing if len(ys) == 1 else spacing / 2, shake)
        if len(xs) == 1:  # too narrow to stagger
            ys = _centered(bottom, top, spacing, shake)[: len(ys)]
        rows, columns = np.indices((len(ys), len(xs))).reshape(2, -1)
        if len(xs) > 1 and len(ys) > 1:
            staggered = (rows + columns) % 2 == 0
            rows, columns = rows[staggered], columns[staggered]
        sites: Discs = np.c_[
            np.take(xs, columns), np.take(ys, rows), np.full(len(rows), self.radius)
        ]
        for axis, (low, high) in enumerate([(left, right), (bottom, top)][: 2 - self.on_track]):
            moves = _randoms(rng, len(rows)) * 2 - 1
            sites[:, axis] = np.clip(sites[:, axis] + shake * moves, low, high)
        return sites

    def _velocities(self) -> NDArray[np.float64]:
        """Toward random points of a square, leaving out those beyond the circle in it."""
        rng, count = Random(f"{self.seed}/directions"), len(self.discs)
        directions, axes = np.empty((2, 0)), 1 if self.on_track else 2
        while missing := count - directions.shape[1]:
            x, y = points = np.zeros((2, missing))
            points[:axes] = 2 * _randoms(rng, axes * missing).reshape(-1, axes).T - 1
            lengths = np.sqrt(x * x + y * y)
            kept = (lengths > 0) & (lengths <= 1)
            directions = np.hstack([directions, points[:, kept] / lengths[kept]])
        return self.speed * directions


def _randoms(rng: Random, count: int) -> NDArray[np.float64]:
    return np.fromiter(iter(rng.random, None), np.float64, count)


def _centered(low: float, high: float, step: float, shake: float) -> list[float]:
    gaps = math.floor(max(0.0, high - low - shake) / step)
    return [(low + high) / 2 + (k - gaps / 2) * step for k in range(gaps + 1)]


def _whole_number(value: object, label: Label) -> int:
    number = finite_number(value, label)
    if not number.is_integer():
        raise InputError(coded("not_a_whole_number", label=label, number=number))
    return int(number)


def _limits(value: Vector | None, arena_size: float, label: Label) -> Vector:
    half = arena_size / 2
    if value is None:
        return -half, half
    limits = [finite_number(part, label) for part in components(value)]
    if len(limits) != 2 or limits[0] >= limits[1]:
        raise InputError(coded("region_not_a_range", label=label))
    if limits[0] < -half or limits[1] > half:
        raise InputError(coded("region_outside_the_arena", label=label, low=-half, half=half))
    return limits[0], limits[1]
