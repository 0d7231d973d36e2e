"""The conservation laws and definitions that tie a problem's values together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import chain
from typing import Literal, NamedTuple

from .formula import HALF, ONE, ZERO, Formula
from .polynomials import Polynomial
from .problem import (
    ACROSS,
    ALONG,
    COSINE,
    FORCE,
    IMPULSE,
    LOST,
    M1,
    M2,
    SINE,
    SPEED,
    TIME,
    V1_PRIME,
    V2,
    V2_PRIME,
    VELOCITIES,
    E,
    Key,
    X,
    Y,
    part,
)

Principle = Literal[
    "momentum",
    "restitution",
    "split",
    "join",
    "tangent",
    "energy",
    "elastic",
    "impulse",
    "loss",
    "force",
    "size",
    "component",
    "opposite",
    "stops",
]
_Parts = Sequence[Formula]


class Shape(NamedTuple):
    """All that decides how a problem's equations are written."""

    on_track: bool
    sticks: bool
    has_wall: bool
    is_elastic: bool
    aimed: frozenset[str]  # the velocities, and the impulse, whose direction is given


@dataclass(frozen=True, eq=False)
class Equation:
    """The first of its `forms` is the usual one. Another can have an unknown only once."""

    principle: Principle
    forms: tuple[tuple[Formula, Formula], ...]
    axis: str = ""
    is_last_resort: bool = False  # A teacher would use it only where nothing else helps.

    @cached_property
    def polynomial(self) -> Polynomial:
        left, right = self.forms[0]
        return (left - right).expanded()

    @cached_property
    def symbols(self) -> frozenset[Key]:
        return frozenset(key for side in self.forms[0] for key in side.keys())  # noqa: SIM118

    @cached_property
    def gives_plainly(self) -> frozenset[Key]:
        """The keys for which it can simply be rearranged. A split is not undone, but joined."""
        if self.principle in ("split", "join"):
            return frozenset(self.forms[0][0].keys())
        forms = ([*left.keys(), *right.keys()] for left, right in self.forms)
        return frozenset(key for keys in forms for key in keys if keys.count(key) == 1)


def size_key(vector: str) -> Key:
    return IMPULSE if vector == IMPULSE else part(vector, SPEED)


@lru_cache(maxsize=256)
def equations(shape: Shape) -> tuple[Equation, ...]:
    """In the order in which a teacher would reach for them. Some follow from the others."""
    return tuple(_Laws(shape).equations())


def restitution_along(parts: _Parts, axis: str) -> Equation:
    v1, v2, v1_prime, v2_prime = parts
    return Equation("restitution", ((v2_prime - v1_prime, Formula(E) * (v1 - v2)),), axis)


class _Laws:
    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self._axes = (X,) if shape.on_track else (X, Y)
        self._m1, self._m2 = Formula(M1), Formula(M2)
        self._velocities = [self._parts(name) for name in VELOCITIES]

    def equations(self) -> Iterator[Equation]:
        shape, (v1, v2, v1_prime, v2_prime) = self._shape, self._velocities
        if shape.has_wall and shape.sticks:
            yield from (Equation("stops", ((each, ZERO),)) for each in v1_prime)
        for axis, *parts in zip(self._axes, *self._velocities, strict=True):
            yield from self._momentum(parts, self._named(axis))
        if not shape.on_track:
            yield from (law for name in VELOCITIES for law in self._lengths(name))
        if IMPULSE in shape.aimed:
            yield from (*self._along_the_line(), *self._energy())
        else:
            laws = [*self._restitution()], [*self._energy()]
            yield from chain(*laws[:: -1 if shape.is_elastic and not shape.on_track else 1])
            for axis, j, *parts in zip(
                self._axes, self._parts(IMPULSE), *self._velocities, strict=True
            ):
                yield from self._impulse(j, parts, self._named(axis))
        yield Equation("force", ((Formula(IMPULSE), Formula(FORCE) * Formula(TIME)),))
        yield from self._lengths(IMPULSE)
        if not (shape.on_track or shape.has_wall or IMPULSE in shape.aimed):
            (x1, y1), (x2, y2) = _difference(v1, v1_prime), _difference(v2_prime, v2)
            yield Equation("opposite", ((x1 * y2, y1 * x2),), is_last_resort=True)
        if not shape.is_elastic:
            yield self._loss()

    def _name(self, vector: str) -> str | None:
        """A wall has no velocity, and bodies that stick have only one afterward."""
        if self._shape.has_wall and vector in (V2, V2_PRIME):
            return None
        return V1_PRIME if self._shape.sticks and vector == V2_PRIME else vector

    def _parts(self, vector: str) -> _Parts:
        if (name := self._name(vector)) is None:
            return [ZERO] * len(self._axes)
        if name in self._shape.aimed:
            return [Formula(size_key(name)) * each for each in _heading(name)]
        return [Formula(part(name, axis)) for axis in self._axes]

    def _momentum(self, parts: _Parts, axis: str) -> Iterator[Equation]:
        m1, m2, (v1, v2, v1_prime, v2_prime) = self._m1, self._m2, parts
        after = (m1 + m2) * v1_prime if self._shape.sticks else m1 * v1_prime + m2 * v2_prime
        changes = m1 * (v1 - v1_prime), m2 * (v2_prime - v2)
        if not self._shape.has_wall:
            yield Equation("momentum", ((m1 * v1 + m2 * v2, after), changes), axis)

    def _impulse(self, j: Formula, parts: _Parts, axis: str) -> Iterator[Equation]:
        """It is the one on body 2."""
        v1, v2, v1_prime, v2_prime = parts
        yield Equation("impulse", ((j, self._m1 * (v1 - v1_prime)),), axis)
        if not self._shape.has_wall:
            yield Equation("impulse", ((j, self._m2 * (v2_prime - v2)),), axis)

    def _along_the_line(self) -> Iterator[Equation]:
        """Where the line of centers is given, each velocity is split along it and across it."""
        cos, sin = normal = _heading(IMPULSE)
        moving = [name for name in VELOCITIES if self._name(name)]
        along, across = (
            [Formula(part(name, axis)) if name in moving else ZERO for name in VELOCITIES]
            for axis in (ALONG, ACROSS)
        )
        joins = []
        for name, v, n, t in zip(VELOCITIES, self._velocities, along, across, strict=True):
            if name in moving:
                splits = _dot(v, normal), _cross(normal, v)
                if name in self._shape.aimed:
                    speed, heading = Formula(size_key(name)), _heading(name)
                    splits = speed * _dot(heading, normal), speed * _cross(normal, heading)
                yield from (
                    Equation("split", (sides,)) for sides in zip((n, t), splits, strict=True)
                )
                joins += [(v[0], n * cos - t * sin), (v[1], n * sin + t * cos)]
        for before, after in zip(across[:2], across[2:], strict=True):
            if before is not ZERO:
                yield Equation("tangent", ((after, before),))
        yield from self._momentum(along, ALONG)
        yield restitution_along(along, ALONG)
        yield from (Equation("join", (sides,)) for sides in joins)
        yield from self._impulse(Formula(IMPULSE), along, ALONG)

    def _restitution(self) -> Iterator[Equation]:
        shape, (v1, v2, v1_prime, v2_prime) = self._shape, self._velocities
        if shape.sticks:
            return
        if shape.on_track:
            yield restitution_along([each[0] for each in self._velocities], "")
            return
        approach, parting = _difference(v1, v2), _difference(v2_prime, v1_prime)
        # Any vector along the line of centers will do, since its length cancels.
        lines = [self._parts(IMPULSE), _difference(v1, v1_prime), _difference(v2_prime, v2)]
        for place, line in enumerate(lines[: 3 - shape.has_wall]):
            sides = _dot(parting, line), Formula(E) * _dot(approach, line)
            yield Equation("restitution", (sides,), ALONG, is_last_resort=place > 0)

    def _energy(self) -> Iterator[Equation]:
        m1, m2, shape = self._m1, self._m2, self._shape
        names = [self._name(vector) for vector in VELOCITIES]
        by_speeds = [Formula(size_key(name)).squared if name else ZERO for name in names]
        by_parts = [
            square if name in shape.aimed else _length_squared(parts)
            for name, square, parts in zip(names, by_speeds, self._velocities, strict=True)
        ]
        ways = [by_parts] if shape.on_track or by_parts == by_speeds else [by_speeds, by_parts]
        for v1, v2, v1_prime, v2_prime in ways:
            before = HALF * m1 * v1 + HALF * m2 * v2
            after = HALF * m1 * v1_prime + HALF * m2 * v2_prime
            if shape.sticks and not shape.has_wall:
                after = HALF * (m1 + m2) * v1_prime
            if shape.is_elastic:
                yield Equation(
                    "elastic", ((before, after), (m1 * (v1 - v1_prime), m2 * (v2_prime - v2)))
                )
            else:
                by_mass = HALF * m1 * (v1 - v1_prime) + HALF * m2 * (v2 - v2_prime)
                lost = Formula(LOST)
                yield Equation("energy", ((lost, before - after), (lost, by_mass)))

    def _loss(self) -> Equation:
        """It is what the others come to without the velocities, which may never be known."""
        m1, m2, e = self._m1, self._m2, Formula(E)
        left, right = m1 * Formula(LOST), HALF * Formula(IMPULSE).squared
        if not self._shape.has_wall:
            left, right = m1 * m2 * Formula(LOST), right * (m1 + m2)
        if not self._shape.sticks:
            left, right = left * (ONE + e), right * (ONE - e)
        return Equation("loss", ((left, right),), is_last_resort=True)

    def _lengths(self, vector: str) -> Iterator[Equation]:
        parts = self._parts(vector)
        if vector in self._shape.aimed:
            for axis, each in zip(self._axes, parts, strict=True):
                yield Equation("component", ((Formula(part(vector, axis)), each),))
        elif self._name(vector) == vector:
            size = Formula(size_key(vector))
            yield Equation("size", ((size.squared, _length_squared(parts)),))

    def _named(self, axis: str) -> str:
        return "" if self._shape.on_track else axis


def _heading(vector: str) -> _Parts:
    return Formula(part(vector, COSINE)), Formula(part(vector, SINE))


def _difference(first: _Parts, second: _Parts) -> _Parts:
    return [a - b for a, b in zip(first, second, strict=True)]


def _dot(first: _Parts, second: _Parts) -> Formula:
    return first[0] * second[0] + first[1] * second[1]


def _cross(first: _Parts, second: _Parts) -> Formula:
    return second[1] * first[0] - second[0] * first[1]


def _length_squared(parts: _Parts) -> Formula:
    return reduce(Formula.__add__, (each.squared for each in parts))
