"""Sums as a reader sees them: with rounded numbers that still come out as written."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache

from collision_lab.engine.events import Vector

from ..text.figures import rounded
from ..text.messages import Numerals, Words

_DIGITS = (6, 7, 8, 10, 12, 15)
_AGREEMENT = 1e-4

_Formula = Callable[..., Decimal]


class Sums:
    """Writes sums with rounded numbers, and works each out again as a reader would.

    One that comes out just as written gets =, and any other ≈.
    """

    def __init__(self, digits: int) -> None:
        self.digits = digits
        self.all_agree = True

    def number(self, value: float) -> Numerals:
        return rounded(value, self.digits)

    def pair(self, vector: Vector) -> Numerals:
        return pair(vector, self.digits)

    def scalar(self, text: str, formula: _Formula, values: Sequence[float], result: float) -> str:
        """`text` has a {} for each of `values`, which are `formula`'s arguments."""
        sign = self._sign(formula(*map(self._as_written, values)), result)
        return f"{text.format(*map(self._term, values))} {sign} {self.number(result)}"

    def products(self, values: Sequence[float], result: float) -> str:
        return self.scalar("{}·{} + {}·{}", lambda a, b, c, d: a * b + c * d, values, result)

    def vector(self, terms: Sequence[tuple[float | None, Vector]], result: Vector) -> str:
        """A sum of vectors, each times a number if it has one."""
        written = self._as_written
        factors = [(Decimal(1) if k is None else written(k), v) for k, v in terms]
        signs = {
            self._sign(sum((k * written(v[axis]) for k, v in factors), Decimal()), part)
            for axis, part in enumerate(result)
        }
        texts = [
            self.pair(v).text if k is None else f"{self._term(k)}·{self.pair(v)}" for k, v in terms
        ]
        return f"{' + '.join(texts)} {'≈' if '≈' in signs else '='} {self.pair(result)}"

    def _sign(self, worked_out: Decimal, result: float) -> str:
        if result and abs(float(worked_out) - result) > _AGREEMENT * abs(result):
            self.all_agree = False
        return "=" if self.number(float(worked_out)) == self.number(result) else "≈"

    def _as_written(self, value: float) -> Decimal:
        return _as_written(value, self.digits)

    def _term(self, value: float) -> str:
        text = self.number(value).text
        return f"({text})" if value < 0 or "e" in text else text


@lru_cache(maxsize=1024)
def _as_written(value: float, digits: int) -> Decimal:
    return Decimal(rounded(value, digits).text.replace("−", "-"))


def with_enough_digits(write: Callable[[Sums], list[Words]]) -> list[Words]:
    """Where near-equal numbers are subtracted, six digits would not seem to give the result."""
    for digits in _DIGITS:
        lines = write(sums := Sums(digits))
        if sums.all_agree:
            break
    return lines


def signed_or_pair(vector: Vector, is_along_x: bool) -> Numerals:
    return rounded(vector[0]) if is_along_x else pair(vector)


def pair(vector: Vector, digits: int = 6) -> Numerals:
    return Numerals(f"({rounded(vector[0], digits)}, {rounded(vector[1], digits)})")
