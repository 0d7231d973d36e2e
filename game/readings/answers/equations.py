"""An equation as a teacher writes it: in symbols, solved for its unknown, and with numbers."""

import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Context, Decimal, localcontext

from collision_lab.engine.unknowns.formula import NUMBERS, Formula
from collision_lab.engine.unknowns.laws import Equation
from collision_lab.engine.unknowns.problem import COSINE, SINE, Key

from ...text.figures import rounded
from ..sums import Sums
from .names import LOST_SYMBOL, angle_of, symbol

_SUM, _PRODUCT, _WAVE, _POWER, _ALONE = range(5)  # how tightly each holds together
_ENDS_IN_ANGLE = re.compile("[θφ][₁₂′]*$")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_OPERATIONS: dict[str, Callable[..., Decimal]] = {
    "+": Decimal.__add__,
    "−": lambda a, b=None: -a if b is None else a - b,
    "·": Decimal.__mul__,
    "÷": Decimal.__truediv__,
    "²": lambda a: a * a,
    "√": Decimal.sqrt,
}


def in_symbols(formula: Formula, on_track: bool) -> str:
    return _written(formula, lambda key: symbol(key, on_track), "")[0]


def in_numbers(formula: Formula, values: Mapping[Key, float], sums: Sums, on_track: bool) -> str:
    """What is not among the values stays a symbol."""

    def leaf(key: Key) -> str:
        vector, _, kind = key.partition(".")
        if kind in (COSINE, SINE):
            return f"{kind} {_bracketed(f'{sums.number(values[angle_of(vector)])}°')}"
        return _bracketed(sums.number(values[key]).text) if key in values else symbol(key, on_track)

    return _written(formula, leaf, "·")[0]


def worked_out(formula: Formula, values: Mapping[Key, float], result: float, sums: Sums) -> str:
    """The numbers and what they come to. All of its keys must be among the values."""
    keys = [*dict.fromkeys(formula.keys())]

    def as_a_reader_would(*written: Decimal) -> Decimal:
        with localcontext(Context(traps=[])):  # Rounded numbers can cancel, and divide by 0.
            number = _value(formula, dict(zip(keys, written, strict=True)))
        return number if number.is_finite() else Decimal("Infinity")

    text = in_numbers(formula, values, sums, on_track=False)
    if not formula.operands:
        return sums.number(result).text
    return sums.scalar(text, as_a_reader_would, [values[key] for key in keys], result)


def value_of(formula: Formula, values: Mapping[Key, float]) -> float:
    return float(_value(formula, {key: Decimal(values[key]) for key in formula.keys()}))  # noqa: SIM118


def solved_for(equation: Equation, key: Key) -> Formula | None:
    """None if each of its forms has that key more than once. A square root is the positive one."""
    for sides in equation.forms:
        counts = [side.keys().count(key) for side in sides]
        if sum(counts) == 1:
            return _undone(sides[counts[1]], sides[counts[0]], key)
    return None


def polynomial(coefficients: Sequence[float], letter: str) -> str:
    """
    >>> polynomial([2.16, -3, 1], "m₂")
    'm₂² − 3·m₂ + 2.16 = 0'
    """
    text = ""
    for power, factor in reversed([*enumerate(coefficients)]):
        name = letter + str(power).translate(_RAISED) if power > 1 else letter if power else ""
        parts = (rounded(abs(factor)).text if abs(factor) != 1 or not name else "", name)
        if factor:
            text += f" {'−' if factor < 0 else '+'} {'·'.join(filter(None, parts))}"
    return f"{text.removeprefix(' + ')} = 0"


def _undone(side: Formula, other: Formula, key: Key) -> Formula:
    if not side.operands:
        return other
    first, *rest = side.operands
    if not rest:
        return _undone(first, Formula("√", (other,)) if side.sign == "²" else -other, key)
    is_first = key in first.keys()  # noqa: SIM118
    inner, known = (first, rest[0]) if is_first else (rest[0], first)
    if side.sign == "·":
        return _undone(inner, _divided(other, known), key)
    if side.sign == "+":
        return _undone(inner, other - known, key)
    return _undone(inner, other + known if is_first else known - other, key)


def _divided(formula: Formula, divisor: Formula) -> Formula:
    return (
        formula.operands[0] / (formula.operands[1] * divisor)
        if formula.sign == "÷"
        else formula / divisor
    )


def _written(formula: Formula, leaf: Callable[[Key], str], times: str) -> tuple[str, int]:
    """Also how tightly it holds together, which says whether it needs brackets."""

    def operand(place: int, at_least: int) -> str:
        text, hold = _written(formula.operands[place], leaf, times)
        return text if hold >= at_least else f"({text})"

    if not formula.operands:
        text = formula.sign if formula.sign in NUMBERS else leaf(formula.sign)
        return text, _WAVE if " " in text else _ALONE
    if formula.is_negation:
        return f"−{operand(0, _PRODUCT)}", _SUM
    match formula.sign:
        case "+" | "−":
            last = operand(
                1, _PRODUCT if formula.sign == "−" or formula.operands[1].is_negation else _SUM
            )
            return f"{operand(0, _SUM)} {formula.sign} {last}", _SUM
        case "·":
            first, last = operand(0, _PRODUCT), operand(1, _PRODUCT)
            if not times and LOST_SYMBOL in (first[-len(LOST_SYMBOL) :], last):
                return f"{first}·{last}", _PRODUCT
            is_wave = last.startswith((COSINE, SINE)) or _ENDS_IN_ANGLE.search(first)
            return f"{first}{times or (' ' if is_wave else '')}{last}", _PRODUCT
        case "÷":
            return f"{operand(0, _PRODUCT)} ÷ {operand(1, _WAVE)}", _SUM
        case "²":
            return f"{operand(0, _ALONE)}²", _POWER
    return f"√({operand(0, _SUM)})", _POWER


def _value(formula: Formula, values: Mapping[Key, Decimal]) -> Decimal:
    if not formula.operands:
        return NUMBERS[formula.sign] if formula.sign in NUMBERS else values[formula.sign]
    return _OPERATIONS[formula.sign](*(_value(each, values) for each in formula.operands))


def _bracketed(number: str) -> str:
    return f"({number})" if "−" in number or "e" in number else number
