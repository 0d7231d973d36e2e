"""A set-up: the balls, the arena and e. A `Scenario` that exists is a legal one."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from .balls import MASS, MOST_AS_OBJECTS, RADIUS, VX, VY, Ball, BallTable, Looks, X, Y, checked_ball
from .contact import TOUCHING
from .errors import InputError
from .events import Vector
from .explosion import MAX_EXPLOSIONS, Explosion, valid_explosion
from .impact import kinetic_energy
from .limits import (
    STIFFNESSES,
    Contact,
    Outline,
    check_limits,
    check_stiffness,
    stiffness_for,
    valid_contact,
    valid_stiffness,
)
from .overlap import Discs, first_overlap
from .values import (
    components,
    finite_number,
    part_of,
    quote,
    valid_restitution,
)
from .wording import coded

Mode = Literal["1d", "2d"]

WALLS = ("left", "right", "top", "bottom")
MAX_VELOCITY = 50.0
MAX_BALLS = 100_000
ARENA_SIZES = (1.0, 1000.0)


@dataclass(frozen=True)
class Arena:
    """A box centered on the origin. `walls` is True, False or some names; it is kept as names.

    `restitution` is the walls' own. It scales the part of a velocity that is normal to a wall.

    >>> Arena(walls=["top", "left"]).walls
    ('left', 'top')
    """

    width: float = 10.0
    height: float = 5.0
    walls: bool | Collection[str] = True
    restitution: float = 1.0

    def __post_init__(self) -> None:
        for name, label in (("width", coded("width")), ("height", coded("height"))):
            size = finite_number(getattr(self, name), part_of(coded("arena"), label))
            if not ARENA_SIZES[0] <= size <= ARENA_SIZES[1]:
                raise InputError(coded("arena_size_out_of_range", name=label))
            object.__setattr__(self, name, size)
        object.__setattr__(self, "walls", _wall_names(self.walls))
        restitution = finite_number(self.restitution, coded("wall_restitution"))
        if not 0 <= restitution <= 1:
            raise InputError(coded("wall_restitution_out_of_range"))
        object.__setattr__(self, "restitution", restitution)

    @property
    def is_closed(self) -> bool:
        """Whether it has all four walls."""
        return self.walls == WALLS

    def has_wall(self, side: str) -> bool:
        """`side` is "left", "right", "top" or "bottom"."""
        return side in self.walls  # type: ignore[operator]  # they are names by now


@dataclass(frozen=True)
class Scenario:
    """Everything that decides a run. Raises `InputError` if any of it is out of range.

    It holds 1 to 100,000 balls of up to 1000 kg, inside the walls and clear of each other, with
    velocity components within ±50 m/s. `restitution` is e, from 0 to 1; the arena has its own.
    In "1d" mode the balls keep their y values, and the run ignores them. `gas_rule` lets a
    run that keeps collapsing treat impacts in quick succession as elastic.

    `contact` is "smooth", "stick", or "soft" for bumpers of a `stiffness` in N/m.

    It cannot be changed. To vary a value, make another:

    >>> from dataclasses import replace
    >>> elastic = Scenario([Ball(1, (-1, 0), (2, 0)), Ball(3, (1, 0))], mode="1d")
    >>> replace(elastic, restitution=0.5).restitution
    0.5
    """

    balls: Sequence[Ball]
    restitution: float = 1.0
    mode: Mode = "2d"
    arena: Arena = field(default_factory=Arena)
    title: str = ""
    description: str = ""
    gas_rule: bool = False
    explosions: Sequence[Explosion] = ()
    contact: Contact = "smooth"
    stiffness: float | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "mode", valid_mode(self.mode))
        object.__setattr__(self, "restitution", valid_restitution(self.restitution))
        if not isinstance(self.arena, Arena):
            raise InputError(coded("not_an_arena", text=quote(self.arena)))
        if not isinstance(self.gas_rule, bool):
            raise InputError(coded("gas_rule_not_a_switch", text=quote(self.gas_rule)))
        self._take_balls()
        self._check_places()
        object.__setattr__(self, "explosions", self._checked_explosions())
        object.__setattr__(self, "contact", valid_contact(self.contact))
        object.__setattr__(self, "stiffness", valid_stiffness(self.stiffness))
        self._check_law()

    @property
    def effective_stiffness(self) -> float:
        """The stiffness in use. If none is given, the set-up's whole energy would press the
        smallest ball by a third of its radius."""
        suited = stiffness_for(self._energy(), float(self.discs[:, 2].min()) / 3)
        return self.stiffness or max(suited, STIFFNESSES[0])

    @cached_property
    def discs(self) -> Discs:
        """A row of x, y and radius for each ball, as the run sees it."""
        return self._as_run(X, RADIUS, Y)

    @cached_property
    def velocities(self) -> NDArray[np.float64]:
        """A row for each ball at the start, as the run sees it."""
        return self._as_run(VX, VY, VY)

    @cached_property
    def masses(self) -> NDArray[np.float64]:
        """Each ball's mass, as an array."""
        masses: NDArray[np.float64] = self._table.columns[MASS]
        return masses

    @property
    def looks(self) -> Mapping[int, Looks]:
        """The name, color and picture of each ball that has any, by its row."""
        return self._table.looks

    @cached_property
    def _table(self) -> BallTable:
        return BallTable.of(self.balls)

    def _as_run(self, first: int, last: int, along_y: int) -> NDArray[np.float64]:
        columns = self._table.columns[first : last + 1]
        if self.mode == "1d":
            columns = columns.copy()
            columns[along_y - first] = 0.0
            columns.flags.writeable = False
        return columns.T

    def _take_balls(self) -> None:
        given = self.balls if isinstance(self.balls, BallTable) else components(self.balls)
        check_ball_count(len(given))
        if len(given) > MOST_AS_OBJECTS:
            balls: Sequence[Ball] = BallTable.of(given)
        else:
            balls = tuple([checked_ball(ball, number) for number, ball in enumerate(given, 1)])
        object.__setattr__(self, "balls", balls)
        if (too_fast := np.abs(self.velocities) > MAX_VELOCITY).any():
            number = int(too_fast.any(axis=1).argmax()) + 1
            raise InputError(coded("velocity_too_large", number=number))

    def _checked_explosions(self) -> tuple[Explosion, ...]:
        given = components(self.explosions)
        if len(given) > MAX_EXPLOSIONS:
            raise InputError(coded("too_many_explosions", count=len(given)))
        masses = self.masses.tolist() if given else []
        return tuple(
            valid_explosion(e, coded("explosion_number", number=n), masses)
            for n, e in enumerate(given, 1)
        )

    def _check_law(self) -> None:
        on_track, arena = self.mode == "1d", self.arena
        has_walls = any(map(arena.has_wall, WALLS[:2] if on_track else WALLS))
        outline = Outline(
            *(len(self.balls), on_track, self.restitution, arena.restitution if has_walls else 1.0),
            *(self.gas_rule, bool(self.explosions)),
        )
        check_limits(self.contact, outline)
        if self.contact == "soft" and self.stiffness:
            check_stiffness(self.stiffness, self._energy(), float(self.discs[:, 2].min()))

    def _energy(self) -> float:
        return math.fsum(kinetic_energy(b.mass, in_mode(self, b.velocity)) for b in self.balls)

    def _check_places(self) -> None:
        outside = np.flatnonzero(~are_within_walls(self.discs, self.arena))
        if outside.size:
            raise InputError(coded("outside_the_arena", ball=outside[0] + 1))
        if pair := first_overlap(self.discs):
            is_pair = len(self.balls) == 2
            who = (
                coded("both_balls")
                if is_pair
                else coded("two_balls", ball=pair[0] + 1, other=pair[1] + 1)
            )
            raise InputError(coded("overlap", balls=who))


def in_mode(scenario: Scenario, vector: Vector) -> Vector:
    """A position or velocity as the run sees it."""
    return (vector[0], 0.0) if scenario.mode == "1d" else vector


def valid_mode(value: object) -> Mode:
    mode = str(value).strip().lower()
    if mode not in ("1d", "2d"):
        raise InputError(coded("not_a_mode", text=quote(value)))
    return "1d" if mode == "1d" else "2d"


def check_ball_count(count: int) -> None:
    if not 1 <= count <= MAX_BALLS:
        raise InputError(coded("ball_count_out_of_range", count=count))


def are_inside(discs: Discs, arena: Arena) -> NDArray[np.bool_]:
    with np.errstate(over="ignore"):
        beyond = np.abs(discs[:, :2]) - (arena.width / 2, arena.height / 2)
        inside: NDArray[np.bool_] = beyond.max(axis=1) + discs[:, 2] <= TOUCHING
    return inside


def are_within_walls(discs: Discs, arena: Arena) -> NDArray[np.bool_]:
    """A ball may start beyond an open side, as far out as the largest arena reaches."""
    sizes = {"left": arena.width, "right": arena.width, "bottom": arena.height, "top": arena.height}
    limits = [
        (size if arena.has_wall(side) else ARENA_SIZES[1]) / 2 for side, size in sizes.items()
    ]
    with np.errstate(over="ignore"):
        beyond = discs[:, (0, 0, 1, 1)] * (-1, 1, -1, 1) - limits
        within: NDArray[np.bool_] = beyond.max(axis=1) + discs[:, 2] <= TOUCHING
    return within


def _wall_names(walls: object) -> tuple[str, ...]:
    if isinstance(walls, bool):
        return WALLS if walls else ()
    given = list(walls) if isinstance(walls, set) else components(walls)
    names = [str(name).strip().lower() for name in given]
    for name in names:
        if name not in WALLS:
            raise InputError(coded("not_a_wall", text=quote(name)))
    return tuple(side for side in WALLS if side in names)
