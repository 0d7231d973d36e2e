"""The one number parser, for fields, answers, options and files."""

import math
import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from collision_lab.engine import InputError
from collision_lab.engine.values import components, finite_number, not_a_number, on_axis, quote
from collision_lab.engine.wording import coded

from .messages import FieldText, TypedWithCommas, Words, input_error, message
from .units import SHARE, kind_of, size_of, standard_name

COULD_BE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")

# Unicode normalization would also turn 2² into 22.
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–—‐‑‒\u3000\u066b\u066a", "------ .%"
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u061c\u2060\ufeff"))
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
_NUMERAL = r"[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+"
_VALUE = re.compile(
    rf"""
    (?P<sign> [+-]? ) \s* (?P<numeral> {_NUMERAL} )
    (?: (?: [eE] | \s*[×xX*·⋅]\s* 10\s*\^\s* ) (?P<bracket> \( )?
        (?P<power> [+-]?[0-9]+ ) (?(bracket) \) )
      | \s*[/⁄]\s* (?P<divisor> {_NUMERAL} )
    )? \s* (?P<unit> .* )
    """,
    re.VERBOSE,
)
_LONGEST = 5000

_COMMA_OR_THOUSANDS = message(
    "{label}: {text} could have a decimal comma or a thousands separator. "
    "Write {small:g} for the first, or {large:.0f} for the second."
)
_POINT_OR_THOUSANDS = message(
    "{label}: {text} could have a decimal point or a thousands separator. "
    "Write {small:g} for the first, or {large:.0f} for the second."
)


class Measure(NamedTuple):
    """A value, and how closely it was written."""

    value: float
    rounding: float = 0.0  # half a unit in its last place; a fraction has none
    digits: int = 0  # significant ones


def to_ascii(text: str) -> str:
    """Swap dashes, full-width characters and any script's digits for plain ones, one for one."""
    if text.isascii():
        return text
    return re.sub(r"\d", lambda digit: str(unicodedata.digit(digit[0])), text.translate(_TO_ASCII))


def read_number(value: object, label: Words, unit: str | None = None) -> float:
    """A finite number, from text or from a number. `label` names it in an error.

    The text may name a unit of the same kind as `unit`, and is then converted to `unit`.
    The unit "" is that of a share, such as e.

    >>> read_number(" −1,5 ", "Mass"), read_number("200 g", "Mass", "kg")
    (-1.5, 0.2)
    >>> [read_number(text, "e", "") for text in ("3/5", "60%", "6×10⁻¹")]
    [0.6, 0.6, 0.6]
    """
    if not isinstance(value, FieldText):
        return finite_number(value, label)
    parts = _parts(value, label)
    return _converted(_size(parts, value, label), parts["unit"], unit, value, label)


def read_measure(text: FieldText, label: Words, unit: str | None = None) -> Measure:
    """
    >>> read_measure("1.30 km/s", "Speed", "m/s")
    Measure(value=1300.0, rounding=5.0, digits=3)
    """
    number, parts = read_number(text, label, unit), _parts(text, label)
    whole, _, decimals = parts["numeral"].replace(",", ".").partition(".")
    if parts["divisor"] or not number:
        return Measure(number)
    digits = (whole + decimals).lstrip("0")
    return Measure(number, abs(number) / (2 * float(digits)), len(digits))


def unit_in(value: object) -> str:
    """The known unit after a number, if there is one."""
    parts = _VALUE.fullmatch(_tidied(str(value))) if isinstance(value, FieldText) else None
    return standard_name(parts["unit"]) if parts and kind_of(parts["unit"]) else ""


def read_components(value: object, label: Words, unit: str | None = None) -> list[float]:
    """One number, or x and y."""
    parts = components(value)
    if len(parts) not in (1, 2):
        raise InputError(coded("not_a_pair", label=label, count=len(parts)))
    return [
        read_number(part, on_axis(label, axis), unit)
        for part, axis in zip(parts, "xy", strict=False)
    ]


def float_or_token(token: str) -> float | str:
    """For file parsers: keep `nan` or `1e400` as written, so that its error can quote it."""
    number = float(token)
    return number if number and math.isfinite(number) else token


def _tidied(text: str) -> str:
    """In plain characters, with each power of ten as 1×10^5."""
    if len(text) > _LONGEST:
        return ""
    if not text.isascii():
        text = re.sub(
            "(?<=10)[⁺⁻]?[⁰¹²³⁴-⁹]+",
            lambda power: "^" + power[0].translate(_RAISED),
            to_ascii(text).translate(_INVISIBLE),
        )
    text = text.strip()
    return re.sub(r"^([+-]?)(?=10\^)", r"\g<1>1×", text) if "^" in text else text


def _parts(text: FieldText, label: Words) -> re.Match[str]:
    parts = _VALUE.fullmatch(_tidied(str(text)))
    if parts is None:
        raise not_a_number(label, text)
    return parts


def _size(parts: re.Match[str], text: FieldText, label: Words) -> float:
    """The number alone, without its unit."""
    sign, numeral, power, divisor = parts.group("sign", "numeral", "power", "divisor")
    if not power:
        _check_mark(sign, numeral, text, label)
    number = float(f"{sign}{numeral.replace(',', '.')}e{power or 0}")
    if divisor:
        _check_mark("", divisor, text, label)
        number /= float(divisor.replace(",", ".")) or math.nan
    if not math.isfinite(number):
        raise not_a_number(label, text)
    if number == 0 and numeral.strip("0.,"):
        raise _too_small(text, label)
    return number + 0.0


def _check_mark(sign: str, numeral: str, text: FieldText, label: Words) -> None:
    """The mark that the writer does not use for decimals could separate thousands."""
    doubtful = "." if isinstance(text, TypedWithCommas) else ","
    if doubtful in numeral and COULD_BE_THOUSANDS.fullmatch(numeral):
        small = float(sign + numeral.replace(",", "."))
        reason = _POINT_OR_THOUSANDS if doubtful == "." else _COMMA_OR_THOUSANDS
        raise InputError(
            reason.filled(label=label, text=quote(text), small=small, large=1000 * small)
        )


def _converted(number: float, given: str, unit: str | None, text: FieldText, label: Words) -> float:
    if not given or (unit is not None and standard_name(given) == standard_name(unit)):
        return number
    if unit is None or kind_of(given) is None:
        raise not_a_number(label, text)
    if kind_of(given) is not (kind := kind_of(unit)):
        if kind is None:
            reason = message("{label}: {text} is in {given}, which cannot be converted to {unit}.")
        elif kind is SHARE:
            reason = message("{label}: {text} is in {given}, but this value has no unit.")
        else:
            reason = message("{label}: {text} is in {given}, which is not a unit of {kind}.")
        words = {"given": standard_name(given), "unit": unit, "kind": kind and kind.name}
        raise InputError(reason.filled(label=label, text=quote(text), **words))
    try:  # from the decimals as written, so that 72 km/h is exactly 20 m/s
        converted = float(Fraction(repr(number)) * size_of(given) / size_of(unit))
    except OverflowError:
        raise not_a_number(label, text) from None
    if number and not converted:
        raise _too_small(text, label)
    return converted


def _too_small(text: FieldText, label: Words) -> InputError:
    return input_error(
        "{label}: {text} is too close to zero to compute with.", label=label, text=quote(text)
    )
