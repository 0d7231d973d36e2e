"""Working from the givens to all that follows, one equation at a time, as on paper.

An equation with one unknown gives that unknown. When none is left, one unknown is carried as a
letter through several equations, until one of them has nothing else in it. That is a polynomial,
and each of its real roots starts a branch.
"""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal, localcontext
from math import isfinite
from typing import NamedTuple

from ..errors import InputError
from ..wording import coded
from .laws import Equation, Shape, equations, size_key
from .outcome import Step
from .polynomials import (
    Polynomial,
    coefficients_of,
    cosine_and_sine,
    eliminated,
    filled_in,
    real_roots,
    unknowns_of,
    without_repeated_roots,
)
from .problem import (
    ALONG,
    ANGLE,
    COSINE,
    DIRECTION,
    IMPULSE,
    M1,
    M2,
    SINE,
    SPEED,
    V1,
    V1_PRIME,
    V2,
    V2_PRIME,
    VELOCITIES,
    E,
    Key,
    X,
    Y,
    is_angle,
    part,
)

_PROBE = Decimal("0.37190462851")  # a number that no problem makes special
# Where two letters are equally quick, the one that a teacher would carry comes first.
_LETTERS = (
    *(part(name, each) for each in (ALONG, SPEED, X, Y) for name in (V1_PRIME, V2_PRIME, V1, V2)),
    *(M2, M1, IMPULSE, part(IMPULSE, X), part(IMPULSE, Y)),
)


class Branch(NamedTuple):
    values: Mapping[Key, Decimal]
    steps: tuple[Step, ...]


class _Open(NamedTuple):
    """An equation, with all that is known filled in."""

    equation: Equation
    polynomial: Polynomial
    unknowns: set[Key]


class _Way(NamedTuple):
    used: Sequence[_Open]
    key: Key
    polynomial: Polynomial  # in that key alone


def derive(shape: Shape, givens: Mapping[Key, float]) -> list[Branch]:
    """Every real root of the equations, as far as they can be solved in this way."""
    powers = [0, *(Decimal(value).adjusted() for value in givens.values() if value)]
    with localcontext(prec=140 + 6 * (max(powers) - min(powers))):
        values = {key: Decimal(repr(value)) for key, value in givens.items()}
        for name in shape.aimed:
            degrees = givens[ANGLE if name == IMPULSE else part(name, DIRECTION)]
            values[part(name, COSINE)], values[part(name, SINE)] = cosine_and_sine(degrees)
        derivation = _Derivation(shape, E in givens)
        laws = [derivation.opened(each, each.polynomial, values) for each in equations(shape)]
        return [*derivation.branches(Branch(values, ()), laws)]


def as_float(value: Decimal) -> float:
    number = float(value) + 0.0
    if not isfinite(number) or (value and not number):
        raise InputError(coded("overflow"))
    return number


class _Derivation:
    def __init__(self, shape: Shape, has_e: bool) -> None:
        self._has_e, self._shortest_chain = has_e, 2 if shape.on_track else 3
        self._never_zero = {M1, M2, IMPULSE, *map(size_key, shape.aimed)}
        self._lengths = {size_key(name) for name in {*VELOCITIES, IMPULSE} - shape.aimed}

    def opened(self, law: Equation, polynomial: Polynomial, values: Mapping[Key, Decimal]) -> _Open:
        """A mass or the like that multiplies the whole equation is cancelled."""
        polynomial = filled_in(polynomial, values)
        unknowns = unknowns_of(polynomial)
        for key in sorted(unknowns & self._never_zero):
            while len(unknowns) > 1 and all(key in keys for keys in polynomial):
                polynomial = {_without(keys, key): each for keys, each in polynomial.items()}
                unknowns = unknowns_of(polynomial)
        return _Open(law, polynomial, unknowns)

    def branches(self, branch: Branch, laws: list[_Open]) -> Iterator[Branch]:
        laws = [law for law in laws if law.polynomial and (law.unknowns or self._binds(law))]
        if not all(law.unknowns for law in laws):
            return
        usual = [law for law in laws if not law.equation.is_last_resort]
        way = self._alone(usual, branch.values) or self._together(usual, False)
        if (way := way or self._alone(laws, branch.values) or self._together(laws, True)) is None:
            yield branch
            return
        coefficients = coefficients_of(way.polynomial, way.key)
        if len(coefficients) > 3:
            coefficients = without_repeated_roots(coefficients)
        roots = [r for r in real_roots(coefficients) if r >= 0 or way.key not in self._lengths]
        used = tuple(law.equation for law in way.used)
        symbols = {key for equation in used for key in equation.symbols}
        symbols |= {*filter(is_angle, branch.values)}  # for writing out a sine or a cosine
        known = {key: as_float(branch.values[key]) for key in symbols & branch.values.keys()}
        monic = tuple(float(each / coefficients[-1]) + 0.0 for each in coefficients)
        for root in roots:
            step = Step(used, known, {way.key: as_float(root)}, monic, (*map(as_float, roots),))
            found = {way.key: root}
            yield from self.branches(
                Branch({**branch.values, **found}, (*branch.steps, step)),
                [
                    self.opened(law.equation, law.polynomial, found)
                    if way.key in law.unknowns
                    else law
                    for law in laws
                ],
            )

    def _binds(self, law: _Open) -> bool:
        """Unless e is given, its equation only defines it. An explosion has no e at all."""
        return self._has_e or E not in law.equation.symbols

    def _alone(self, laws: list[_Open], known: Mapping[Key, Decimal]) -> _Way | None:
        """A linear equation comes first, since it has no second root; then one that rearranges."""
        ready = [
            law
            for law in laws
            if len(law.unknowns) == 1 and (self._binds(law) or E in law.unknowns)
        ]
        if not ready:
            return None
        law = min(ready, key=lambda law: self._awkwardness(law, known))
        return _Way([law], min(law.unknowns), law.polynomial)

    def _awkwardness(self, law: _Open, known: Mapping[Key, Decimal]) -> tuple[bool, bool]:
        can_fork = not law.unknowns <= self._lengths and any(keys[1:] for keys in law.polynomial)
        has_cancelled = len(law.equation.symbols.difference(known)) > 1
        return can_fork, has_cancelled or not law.unknowns <= law.equation.gives_plainly

    def _together(self, laws: list[_Open], is_last_try: bool) -> _Way | None:
        """Failing one letter, it carries the x and y of a vector whose length is known."""
        laws = [law for law in laws if self._binds(law)]
        if is_last_try and not any(law.equation.is_last_resort for law in laws):
            return None
        unknowns = {key for law in laws for key in law.unknowns}
        chains = []
        for key in _LETTERS:
            if key in unknowns and (chain := _chain(laws, {key: _PROBE})):
                chains.append((key, chain))
                if len(chain) <= self._shortest_chain:
                    break
        if chains:
            key, chain = min(chains, key=lambda each: len(each[1]))
            return _Way(_in_order(chain, laws), key, _closed(chain))
        for circle in laws:
            if circle.equation.principle == "size" and len(circle.unknowns - self._lengths) == 2:
                x, y = sorted(circle.unknowns - self._lengths)
                radius = abs(circle.polynomial.get((), Decimal())).sqrt()
                probes = {x: radius * _PROBE, y: radius * (1 - _PROBE**2).sqrt()}
                if radius and (chain := _chain(laws, probes)):
                    line = eliminated(_closed(chain), y, circle.polynomial)
                    if y in unknowns_of(line):
                        line = eliminated(circle.polynomial, y, line)
                    return _Way(_in_order([*chain, (y, circle)], laws), x, line)
        return None


def _chain(laws: list[_Open], probes: dict[Key, Decimal]) -> list[tuple[Key, _Open]]:
    """The equations that give further unknowns from the probed ones, led by one that then fails.

    Numbers find them far more quickly than letters would. It is empty if none fails.
    """
    values, rules, waiting = {**probes}, list[tuple[Key, _Open]](), [*laws]
    while law := _next_link(waiting, values):
        waiting = [other for other in waiting if other is not law]
        rest = filled_in(law.polynomial, values)
        if rest and not unknowns_of(rest):
            chain, wanted = [("", law)], {*law.unknowns}
            for key, rule in reversed(rules):
                if key in wanted:
                    chain.append((key, rule))
                    wanted |= rule.unknowns
            return chain
        for key in unknowns_of(rest):
            values[key] = -rest.get((), Decimal()) / rest[key,]
            rules.append((key, law))
    return []


def _next_link(laws: list[_Open], values: Mapping[Key, Decimal]) -> _Open | None:
    """One with no unknown left, or else the first that is linear in its only one."""
    linear = None
    for law in laws:
        if not (left := law.unknowns.difference(values)):
            return law
        if linear is None and len(left) == 1:
            key = left.pop()
            linear = law if all(keys.count(key) < 2 for keys in law.polynomial) else None
    return linear


def _closed(chain: list[tuple[Key, _Open]]) -> Polynomial:
    polynomial = chain[0][1].polynomial
    for key, rule in chain[1:]:
        polynomial = eliminated(polynomial, key, rule.polynomial)
    return polynomial


def _in_order(chain: list[tuple[Key, _Open]], laws: list[_Open]) -> list[_Open]:
    return sorted((law for _, law in chain), key=laws.index)


def _without(keys: tuple[Key, ...], key: Key) -> tuple[Key, ...]:
    place = keys.index(key)
    return keys[:place] + keys[place + 1 :]
