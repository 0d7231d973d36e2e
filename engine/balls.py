"""A ball at the start, and a great many of them as one table."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain, starmap
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from .errors import InputError
from .events import Vector
from .values import ball_called, finite_number, finite_vector, part_of, positive_mass, quote
from .wording import Label, coded

MAX_MASS = 1000.0
MIN_RADIUS = 0.001
MOST_AS_OBJECTS = 1000  # a scenario keeps more balls than this as a table

X, Y, RADIUS, VX, VY, MASS, GIVEN_RADIUS = range(7)  # the last is 0 where none is given

_COLOR = re.compile("(#[0-9a-fA-F]{6})?")
_POSITION, _VELOCITY, _RADIUS = coded("position"), coded("velocity"), coded("radius")


class Looks(NamedTuple):
    """How a ball is shown. None of it changes a run."""

    name: str = ""
    color: str = ""
    picture: str = ""


_PLAIN = Looks()


@dataclass(frozen=True)
class Ball:
    """A ball at the start, in kg, m and m/s. Without a `radius`, its size follows from its mass.

    Its values are checked when it joins a `Scenario`. Its `name`, its `color`, as in "#c8102e",
    and the name of its `picture` change only how it is shown.

    >>> Ball(mass=10, position=(-4, 0)).effective_radius
    0.44
    """

    mass: float
    position: Vector
    velocity: Vector = (0.0, 0.0)
    radius: float | None = None
    name: str = field(default="", repr=False)
    color: str = field(default="", repr=False)
    picture: str = field(default="", repr=False)
    # Not a field. Editing one ball of many need not check the values of them all again.
    _is_checked = False

    @property
    def effective_radius(self) -> float:
        """The radius in use."""
        return radius_for(self.mass) if self.radius is None else self.radius


class BallTable(Sequence[Ball]):
    """Checked balls. It reads as a tuple of them does, but makes each only when asked.

    >>> table = BallTable.of([Ball(1, (0, 0)), Ball(2, (1, 0), radius=0.5)])
    >>> table.columns[RADIUS].tolist(), table[-1].mass, table[:1] == (Ball(1, (0, 0)),)
    ([0.3, 0.5], 2.0, True)
    """

    def __init__(self, columns: NDArray[np.float64], looks: Mapping[int, Looks] = {}) -> None:
        self.columns = columns
        self.looks = looks  # of the few rows that have any
        columns.flags.writeable = False

    @classmethod
    def of(cls, balls: Sequence[object]) -> "BallTable":
        """Raises `InputError` for the first ball that has a value out of range."""
        if isinstance(balls, BallTable):
            return balls
        rows = map(_row_of, map(checked_ball, balls, range(1, len(balls) + 1)))
        columns = np.fromiter(chain.from_iterable(rows), float).reshape(-1, 7).T.copy()
        return cls(columns, _looks_of(enumerate(balls)))

    def __len__(self) -> int:
        return len(self.columns[X])

    @overload
    def __getitem__(self, row: int) -> Ball: ...
    @overload
    def __getitem__(self, row: slice) -> "BallTable": ...
    def __getitem__(self, row: int | slice) -> "Ball | BallTable":
        part = self.columns[:, row]
        if not isinstance(row, slice):
            return _dressed(_ball_of(*part.tolist()), self.looks.get(row % len(self), _PLAIN))
        kept = range(len(self))[row]
        return BallTable(part, {kept.index(r): each for r, each in self.looks.items() if r in kept})

    def __iter__(self) -> Iterator[Ball]:
        balls = starmap(_ball_of, zip(*self.columns.tolist(), strict=True))
        if not self.looks:
            return balls
        return (_dressed(ball, self.looks.get(row, _PLAIN)) for row, ball in enumerate(balls))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, BallTable):
            return self is other or (
                self.looks == other.looks and np.array_equal(self.columns, other.columns)
            )
        return isinstance(other, tuple) and len(self) == len(other) and tuple(self) == other

    def __hash__(self) -> int:
        return hash(tuple(self) if len(self) <= MOST_AS_OBJECTS else self.columns.tobytes())

    def __add__(self, other: tuple[Ball, ...]) -> tuple[Ball, ...]:
        return (*self, *other)

    def __radd__(self, other: tuple[Ball, ...]) -> tuple[Ball, ...]:
        return (*other, *self)

    def __repr__(self) -> str:
        return repr(tuple(self))


def with_changes(balls: Sequence[Ball], changes: Mapping[int, Ball]) -> Sequence[Ball]:
    """The balls, with those in some rows replaced. Raises `InputError`."""
    if not isinstance(balls, BallTable):
        return tuple(changes.get(row, ball) for row, ball in enumerate(balls))
    columns = balls.columns.copy()
    for row, ball in sorted(changes.items()):
        columns[:, row] = _row_of(checked_ball(ball, row + 1))
    kept = {row: looks for row, looks in balls.looks.items() if row not in changes}
    return BallTable(columns, kept | _looks_of(changes.items())) if changes else balls


def end_to_end(*parts: Sequence[Ball]) -> BallTable:
    tables = [*map(BallTable.of, parts)]
    starts = zip(accumulate(map(len, tables), initial=0), tables, strict=False)
    looks = {start + row: each for start, table in starts for row, each in table.looks.items()}
    return BallTable(np.hstack([table.columns for table in tables]), looks)


def radius_for(mass: float) -> float:
    return max(0.1, round(0.3 * math.pow(mass, 1 / 6), 2))


def checked_ball(ball: object, number: int) -> Ball:
    if not isinstance(ball, Ball):
        raise InputError(coded("not_a_ball", number=number, text=quote(ball)))
    if ball._is_checked:
        return ball
    checked = _plain_ball(ball) or _valid_ball(ball, ball_called(number))
    if (looks := (ball.name, ball.color, ball.picture)) == _PLAIN:
        return checked
    if not (all(isinstance(each, str) for each in looks) and _COLOR.fullmatch(ball.color)):
        raise InputError(coded("not_a_ball", number=number, text=quote(looks)))
    return _dressed(checked, Looks(*looks))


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


def _plain_ball(ball: Ball) -> Ball | None:
    """Most balls have ordinary numbers, which take far less time to check."""
    match ball.position, ball.velocity:
        case (x, y), (vx, vy):
            radius = MIN_RADIUS if ball.radius is None else ball.radius
            values = x, y, radius, vx, vy, ball.mass
            is_plain = all(type(each) in (float, int) and abs(each) < 1e300 for each in values)
            if is_plain and 0 < ball.mass <= MAX_MASS and radius >= MIN_RADIUS:
                given = float(ball.radius or 0)
                return _ball_of(x + 0.0, y + 0.0, 0, vx + 0.0, vy + 0.0, ball.mass + 0.0, given)
    return None


def _valid_ball(ball: Ball, name: Label) -> Ball:
    mass = valid_mass(ball.mass, name)
    x, y = finite_vector(ball.position, part_of(name, _POSITION))
    vx, vy = finite_vector(ball.velocity, part_of(name, _VELOCITY))
    return _ball_of(x, y, 0, vx, vy, mass, valid_radius(ball.radius, name) or 0)


def _ball_of(x: float, y: float, _: float, vx: float, vy: float, mass: float, given: float) -> Ball:
    ball = Ball(mass, (x, y), (vx, vy), given or None)
    object.__setattr__(ball, "_is_checked", True)
    return ball


def _dressed(ball: Ball, looks: Looks) -> Ball:
    if looks is not _PLAIN:
        ball = replace(ball, **looks._asdict())
        object.__setattr__(ball, "_is_checked", True)
    return ball


def _looks_of(rows: Iterable[tuple[int, object]]) -> dict[int, Looks]:
    return {
        row: Looks(ball.name, ball.color, ball.picture)
        for row, ball in rows
        if isinstance(ball, Ball) and (ball.name or ball.color or ball.picture)
    }


def _row_of(ball: Ball) -> tuple[float, ...]:
    return *ball.position, ball.effective_radius, *ball.velocity, ball.mass, ball.radius or 0.0
