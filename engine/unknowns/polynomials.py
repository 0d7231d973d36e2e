"""Polynomials in several unknowns, in decimals of the current context's precision.

With so many digits, a sum that cancels can be told from one that is merely small. That decides
whether an equation still says anything, even where one mass is 10²⁰ times the other.
"""

from collections.abc import Iterable, Mapping
from decimal import Decimal, getcontext
from functools import lru_cache

import numpy as np

from .problem import Key

Term = tuple[tuple[Key, ...], Decimal]  # the keys are sorted, and a square has its key twice
Polynomial = dict[tuple[Key, ...], Decimal]
Coefficients = list[Decimal]  # of one unknown, from the constant upward

_TRUSTED_SHARE = 0.45  # of the digits


def total(terms: Iterable[Term]) -> Polynomial:
    result: Polynomial = {}
    for keys, factor in terms:
        if keys in result:
            factor = _sum(result.pop(keys), factor)
        if factor:
            result[keys] = factor
    return result


def product(first: Polynomial, second: Polynomial) -> Polynomial:
    return total(
        (tuple(sorted(keys + others)), factor * other)
        for keys, factor in first.items()
        for others, other in second.items()
    )


def filled_in(polynomial: Polynomial, values: Mapping[Key, Decimal]) -> Polynomial:
    terms = []
    for keys, factor in polynomial.items():
        unknown: tuple[Key, ...] = ()
        for key in keys:
            if key in values:
                factor *= values[key]
            else:
                unknown += (key,)
        terms.append((unknown, factor))
    return total(terms)


def unknowns_of(polynomial: Polynomial) -> set[Key]:
    return {key for keys in polynomial for key in keys}


def by_powers(polynomial: Polynomial, key: Key) -> list[Polynomial]:
    """What multiplies each power of that unknown, from the constant upward."""
    powers: list[Polynomial] = [{}]
    for keys, factor in polynomial.items():
        power = keys.count(key)
        powers += ({} for _ in range(len(powers), power + 1))
        powers[power][tuple(other for other in keys if other != key)] = factor
    return powers


def eliminated(polynomial: Polynomial, key: Key, rule: Polynomial) -> Polynomial:
    """It is multiplied by what it takes to cancel its powers of `key` against the rule's highest.

    So no root is lost, and a rule that is linear in `key` leaves none of it.
    """
    *_, leading = rule_powers = by_powers(rule, key)
    while (excess := len(powers := by_powers(polynomial, key)) - len(rule_powers)) >= 0:
        cancelling = product(product(powers[-1], {(key,) * excess: Decimal(-1)}), rule)
        terms = (*product(polynomial, leading).items(), *cancelling.items())
        polynomial = total(term for term in terms if term[0].count(key) < len(powers) - 1)
    return polynomial


def coefficients_of(polynomial: Polynomial, key: Key) -> Coefficients:
    return [power.get((), Decimal()) for power in by_powers(polynomial, key)]


def without_repeated_roots(coefficients: Coefficients) -> Coefficients:
    common, rest = coefficients, _slope(coefficients)
    while rest:
        common, rest = rest, _divided(common, rest)[1]
    return _divided(coefficients, common)[0]


def real_roots(coefficients: Coefficients) -> list[Decimal]:
    """Above the second degree, no root may be repeated.

    >>> [float(root) for root in real_roots([Decimal(each) for each in (-6, 11, -6, 1)])]
    [3.0, 2.0, 1.0]
    """
    if len(coefficients) < 3:
        return [-coefficients[0] / leading for leading in coefficients[1:]]
    if not coefficients[0]:
        return sorted({Decimal(), *real_roots(coefficients[1:])}, reverse=True)
    if len(coefficients) > 3:
        return sorted(_roots_from_guesses(coefficients), reverse=True)
    c, b, a = coefficients
    if (discriminant := _sum(b * b, -4 * a * c)) <= 0:
        return [] if discriminant else [-b / (2 * a)]
    larger = -(b + discriminant.sqrt().copy_sign(b)) / 2
    return sorted((larger / a, c / larger), reverse=True)


def cosine_and_sine(degrees: float) -> tuple[Decimal, Decimal]:
    """To the full precision, so that 30° and −60° are exactly at right angles."""
    angle = Decimal(repr(degrees)).remainder_near(360)
    quarters = round(angle / 90)
    sine = _sine((angle - 90 * quarters) * _pi(getcontext().prec) / 180)
    x, y = (1 - sine * sine).sqrt(), sine
    for _ in range(quarters % 4):
        x, y = -y, x
    return x, y


def _sum(a: Decimal, b: Decimal) -> Decimal:
    result = a + b
    is_residue = a.adjusted() - result.adjusted() > _TRUSTED_SHARE * getcontext().prec
    return Decimal() if is_residue and a else result


def _slope(coefficients: Coefficients) -> Coefficients:
    return [power * each for power, each in enumerate(coefficients)][1:]


def _value(coefficients: Coefficients, x: Decimal) -> Decimal:
    result = Decimal()
    for each in reversed(coefficients):
        result = _sum(each, result * x)
    return result


def _divided(dividend: Coefficients, divisor: Coefficients) -> tuple[Coefficients, Coefficients]:
    """The quotient and the remainder."""
    rest, quotient = [*dividend], list[Decimal]()
    for shift in range(len(dividend) - len(divisor), -1, -1):
        quotient.insert(0, rest.pop() / divisor[-1])
        for power, each in enumerate(divisor[:-1], shift):
            rest[power] = _sum(rest[power], -quotient[0] * each)
    while rest and not rest[-1]:
        rest.pop()
    return quotient, rest


def _roots_from_guesses(coefficients: Coefficients) -> list[Decimal]:
    """Floats guess them, on a scale where they cannot overflow, and Newton's method finishes."""
    degree, slope = len(coefficients) - 1, _slope(coefficients)
    scale = Decimal(10) ** ((coefficients[0] / coefficients[-1]).adjusted() // degree)
    scaled = [each * scale**power for power, each in enumerate(coefficients)]
    largest = max(map(abs, scaled))
    roots: list[Decimal] = []
    for guess in np.roots([round(float(each / largest), 100) for each in reversed(scaled)]):
        if abs(guess.imag) > 1e-5 * abs(guess):
            continue
        x = Decimal(float(guess.real + guess.imag)) * scale  # which parts two close roots
        for _ in range(50):
            height, steepness = _value(coefficients, x), _value(slope, x)
            if not (height and steepness):
                break
            x -= height / steepness
        if not height and all(abs(x - root) > abs(x).scaleb(-20) for root in roots):
            roots.append(_polished(coefficients, x))
    return roots


def _polished(coefficients: Coefficients, x: Decimal) -> Decimal:
    """One more step, without dropping the residue, gives the untrusted digits too."""
    height = sum(each * x**power for power, each in enumerate(coefficients))
    return x - height / (_value(_slope(coefficients), x) or Decimal("Infinity"))


def _sine(radians: Decimal) -> Decimal:
    result, term, power = Decimal(), radians, 1
    while result + term != result:
        result += term
        term *= -radians * radians / ((power + 1) * (power + 2))
        power += 2
    return result


@lru_cache(maxsize=32)
def _pi(digits: int) -> Decimal:
    """Near π, adding the sine triples the number of right digits."""
    pi, right = Decimal("3.14159265358979"), 14
    while right < digits:
        pi, right = pi + _sine(pi), 3 * right
    return pi
