"""A formula as it is written, so that the solver and the working share one copy of each law."""

from dataclasses import dataclass
from decimal import Decimal

from .polynomials import Polynomial, product, total
from .problem import Key


@dataclass(frozen=True, slots=True)
class Formula:
    """With no operands, `sign` is a key, or else one of the `NUMBERS`."""

    sign: str
    operands: tuple["Formula", ...] = ()

    def __add__(self, other: "Formula") -> "Formula":
        return self if other is ZERO else other if self is ZERO else Formula("+", (self, other))

    def __sub__(self, other: "Formula") -> "Formula":
        return self if other is ZERO else -other if self is ZERO else Formula("−", (self, other))

    def __neg__(self) -> "Formula":
        return self.operands[0] if self.is_negation else Formula("−", (self,))

    def __mul__(self, other: "Formula") -> "Formula":
        return ZERO if self is ZERO or other is ZERO else Formula("·", (self, other))

    def __truediv__(self, other: "Formula") -> "Formula":
        return Formula("÷", (self, other))

    @property
    def is_negation(self) -> bool:
        return self.sign == "−" and len(self.operands) == 1

    @property
    def squared(self) -> "Formula":
        return self if self is ZERO else Formula("²", (self,))

    def keys(self) -> list[Key]:
        """Each as often as it is written."""
        if self.operands:
            return [key for operand in self.operands for key in operand.keys()]  # noqa: SIM118
        return [] if self.sign in NUMBERS else [self.sign]

    def expanded(self) -> Polynomial:
        """It must have no division or root, as no law has."""
        if not self.operands:
            return {(): NUMBERS[self.sign]} if self.sign in NUMBERS else {(self.sign,): Decimal(1)}
        *first, last = (operand.expanded() for operand in self.operands)
        if self.sign in "·²":
            return product(first[0] if first else last, last)
        if self.sign == "−":
            last = {keys: -factor for keys, factor in last.items()}
        return total(term for each in (*first, last) for term in each.items())


NUMBERS = {"0": Decimal(0), "½": Decimal("0.5"), "1": Decimal(1)}
ZERO, HALF, ONE = map(Formula, NUMBERS)
