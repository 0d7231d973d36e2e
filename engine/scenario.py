"""A set-up: the balls, the arena and e. A `Scenario` that exists is a legal one."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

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
    ball_called,
    components,
    finite_number,
    finite_vector,
    part_of,
    positive_mass,
    quote,
    valid_restitution,
)
from .wording import Label, coded

Mode = Literal["1d", "2d"]

WALLS = ("left", "right", "top", "bottom")
MAX_MASS = 1000.0
MAX_VELOCITY = 50.0
_POSITION, _VELOCITY, _RADIUS = coded("position"), coded("velocity"), coded("radius")
MAX_BALLS = 20_000
MIN_RADIUS = 0.001
ARENA_SIZES = (1.0, 1000.0)


@dataclass(frozen=True)
class Ball:
    """A ball at the start, in kg, m and m/s. Without a `radius`, its size follows from its mass.

    Its values are checked when it joins a `Scenario`.

    >>> Ball(mass=10, position=(-4, 0)).effective_radius
    0.44
    """

    mass: float
    position: Vector
    velocity: Vector = (0.0, 0.0)
    radius: float | None = None
    # Not a field. Editing one ball of thousands need not check the values of them all again.
    _is_checked = False

    @property
    def effective_radius(self) -> float:
        """The radius in use."""
        if self.radius is not None:
            return self.radius
        return max(0.1, round(0.3 * math.pow(self.mass, 1 / 6), 2))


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

    It holds 1 to 20,000 balls of up to 1000 kg, inside the walls and clear of each other, with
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
        given = components(self.balls)
        check_ball_count(len(given))
        balls = tuple([self._checked(ball, number) for number, ball in enumerate(given, 1)])
        object.__setattr__(self, "balls", balls)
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
        discs = np.array([(*ball.position, ball.effective_radius) for ball in self.balls])
        if self.mode == "1d":
            discs[:, 1] = 0.0
        discs.flags.writeable = False
        return discs

    @cached_property
    def masses(self) -> NDArray[np.float64]:
        """Each ball's mass, as an array."""
        masses = np.array([ball.mass for ball in self.balls])
        masses.flags.writeable = False
        return masses

    def _checked(self, ball: object, number: int) -> Ball:
        if not isinstance(ball, Ball):
            raise InputError(coded("not_a_ball", number=number, text=quote(ball)))
        if ball._is_checked:
            checked = ball
        else:
            try:
                checked = _valid_ball(ball, "")  # naming every ball would double the time
            except InputError:
                checked = _valid_ball(ball, ball_called(number))
        vx, vy = in_mode(self, checked.velocity)
        if abs(vx) > MAX_VELOCITY or abs(vy) > MAX_VELOCITY:
            raise InputError(coded("velocity_too_large", number=number))
        return checked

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


def _valid_ball(ball: Ball, name: Label) -> Ball:
    checked = Ball(
        valid_mass(ball.mass, name),
        finite_vector(ball.position, part_of(name, _POSITION)),
        finite_vector(ball.velocity, part_of(name, _VELOCITY)),
        valid_radius(ball.radius, name),
    )
    object.__setattr__(checked, "_is_checked", True)
    return checked


def valid_mode(value: object) -> Mode:
    mode = str(value).strip().lower()
    if mode not in ("1d", "2d"):
        raise InputError(coded("not_a_mode", text=quote(value)))
    return "1d" if mode == "1d" else "2d"


def valid_mass(value: object, name: Label) -> float:
    mass = positive_mass(value, name)
    if mass > MAX_MASS:
        raise InputError(coded("mass_too_large", name=name))
    return mass


def valid_radius(value: object, name: Label) -> float | None:
    radius = None if value is None else finite_number(value, part_of(name, _RADIUS))
    if radius is not None and radius < MIN_RADIUS:
        raise InputError(coded("radius_too_small", name=name))
    return radius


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
