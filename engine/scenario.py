"""A set-up: the balls, the arena and e. A `Scenario` that exists is a legal one."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from .contact import TOUCHING
from .errors import InputError
from .events import Vector
from .values import (
    components,
    finite_number,
    finite_vector,
    positive_mass,
    quote,
    valid_restitution,
)

Mode = Literal["1d", "2d"]

WALLS = ("left", "right", "top", "bottom")
MAX_MASS = 1000.0
MAX_VELOCITY = 50.0
MAX_BALLS = 20_000
MIN_RADIUS = 0.001


@dataclass(frozen=True)
class Ball:
    """A ball at the start. Without a `radius`, its size follows from its mass.

    >>> Ball(mass=10, position=(-4, 0)).effective_radius
    0.44
    """

    mass: float
    position: Vector
    velocity: Vector = (0.0, 0.0)
    radius: float | None = None

    @property
    def effective_radius(self) -> float:
        if self.radius is not None:
            return self.radius
        return max(0.1, round(0.3 * math.pow(self.mass, 1 / 6), 2))


@dataclass(frozen=True)
class Arena:
    """A box centered on the origin. `walls` is True, False or some names; it is kept as names.

    >>> Arena(walls=["top", "left"]).walls
    ('left', 'top')
    """

    width: float = 10.0
    height: float = 5.0
    walls: bool | Collection[str] = True

    def __post_init__(self) -> None:
        for name in ("width", "height"):
            size = finite_number(getattr(self, name), f"Arena, {name}")
            if not 1 <= size <= 1000:
                raise InputError(f"The arena’s {name} must be between 1 and 1000 m.")
            object.__setattr__(self, name, size)
        object.__setattr__(self, "walls", _wall_names(self.walls))

    def has_wall(self, side: str) -> bool:
        return side in _wall_names(self.walls)


@dataclass(frozen=True)
class Scenario:
    """Everything that decides a run. Raises `InputError` if any of it is out of range.

    In "1d" mode the balls keep their y values, and the run ignores them.
    """

    balls: Sequence[Ball]
    restitution: float = 1.0
    mode: Mode = "2d"
    arena: Arena = field(default_factory=Arena)
    title: str = ""
    description: str = ""

    def __post_init__(self) -> None:
        mode = str(self.mode).strip().lower()
        if mode not in ("1d", "2d"):
            raise InputError(f"The mode must be “1d” or “2d”, not {quote(self.mode)}.")
        object.__setattr__(self, "mode", mode)
        object.__setattr__(self, "restitution", valid_restitution(self.restitution))
        if not isinstance(self.arena, Arena):
            raise InputError(f"The arena must be an Arena, not {quote(self.arena)}.")
        given = components(self.balls)
        check_ball_count(len(given))
        balls = tuple(self._checked(ball, f"Ball {n}") for n, ball in enumerate(given, 1))
        object.__setattr__(self, "balls", balls)
        self._check_overlap()

    def in_mode(self, vector: Vector) -> Vector:
        """A position or velocity as the run sees it."""
        return (vector[0], 0.0) if self.mode == "1d" else vector

    def _checked(self, ball: object, name: str) -> Ball:
        if not isinstance(ball, Ball):
            raise InputError(f"{name} must be a Ball, not {quote(ball)}.")
        mass = positive_mass(ball.mass, name)
        if mass > MAX_MASS:
            raise InputError(f"{name}: masses above 1000 kg are outside this demo’s range.")
        position = finite_vector(ball.position, f"{name}, position")
        velocity = finite_vector(ball.velocity, f"{name}, velocity")
        if max(map(abs, self.in_mode(velocity))) > MAX_VELOCITY:
            raise InputError(f"{name}: keep each velocity component within ±50 m/s.")
        radius = None if ball.radius is None else finite_number(ball.radius, f"{name}, radius")
        if radius is not None and radius < MIN_RADIUS:
            raise InputError(f"{name}: the radius must be at least 0.001 m.")
        checked = Ball(mass, position, velocity, radius)
        if not is_inside(self.in_mode(position), checked.effective_radius, self.arena):
            raise InputError(f"{name} starts outside the arena — move it back inside the walls.")
        return checked

    def _check_overlap(self) -> None:
        positions = [self.in_mode(ball.position) for ball in self.balls]
        radii = [ball.effective_radius for ball in self.balls]
        pair = next(pairs_closer_than(-TOUCHING, positions, radii), None)
        if pair is not None:
            who = "The two balls" if len(radii) == 2 else f"Balls {pair[0] + 1} and {pair[1] + 1}"
            raise InputError(f"{who} overlap at the start — move them apart before running.")


def check_ball_count(count: int) -> None:
    if not 1 <= count <= MAX_BALLS:
        raise InputError(f"A scenario needs between 1 and 20,000 balls; this one has {count:,}.")


def is_inside(position: Vector, radius: float, arena: Arena) -> bool:
    x, y = position
    return max(abs(x) - arena.width / 2, abs(y) - arena.height / 2) + radius <= TOUCHING


def pairs_closer_than(
    gap: float, positions: Sequence[Vector], radii: Sequence[float]
) -> Iterator[tuple[int, int]]:
    """Sweep along the longer side, so that only balls which share a stretch of it are compared."""
    spans = [max(values) - min(values) for values in zip(*positions, strict=True)]
    axis = spans.index(max(spans))
    starts = sorted((p[axis] - radii[i], i) for i, p in enumerate(positions))
    for rank, (_, ball) in enumerate(starts):
        end = positions[ball][axis] + radii[ball] + gap
        for later in range(rank + 1, len(starts)):
            start, other = starts[later]
            if start > end:
                break
            if math.dist(positions[ball], positions[other]) - radii[ball] - radii[other] < gap:
                yield min(ball, other), max(ball, other)


def _wall_names(walls: object) -> tuple[str, ...]:
    if isinstance(walls, bool):
        return WALLS if walls else ()
    given = list(walls) if isinstance(walls, set) else components(walls)
    names = [str(name).strip().lower() for name in given]
    for name in names:
        if name not in WALLS:
            raise InputError(
                f"Arena, walls: {quote(name)} is not a wall. "
                "Give true, false, or some of “left”, “right”, “top” and “bottom”."
            )
    return tuple(side for side in WALLS if side in names)
