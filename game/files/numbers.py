"""The one number parser, for fields, options and files."""

import math
import re
from collections.abc import Iterable
from typing import Literal

from collision_lab.engine import InputError
from collision_lab.engine.phrases import filled, phrase
from collision_lab.engine.values import components, finite_number, not_a_number, quote

# Full-width forms and the true minus only. Unicode normalization would also turn 2² into 22.
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x2212: 0x2D, 0x3000: 0x20}
_NUMBER = re.compile(r"[+-]?(?P<digits>[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
_AMBIGUOUS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPED = re.compile(
    r"(?P<whole>[+-]?[1-9][0-9]{0,2}(?P<gap>[.,'’\s])[0-9]{3}(?:(?P=gap)[0-9]{3})*)"
    r"(?P<decimals>(?!(?P=gap))[.,][0-9]+)?"
)

_COMMA_OR_THOUSANDS = phrase(
    "{label}: {text} could have a decimal comma or a thousands separator. "
    "Write {small:g} for the first, or {large:.0f} for the second."
)
_POINT_OR_THOUSANDS = phrase(
    "{label}: {text} could have a decimal point or a thousands separator. "
    "Write {small:g} for the first, or {large:.0f} for the second."
)

DecimalMark = Literal[".", ",", "", "both"]


class TypedWithCommas(str):
    """Text from a field, while the window's language writes decimal commas."""


def to_ascii(text: str) -> str:
    """Swap full-width characters and the true minus for their plain twins, one for one."""
    return text.translate(_TO_ASCII)


def read_number(value: object, label: str) -> float:
    """A finite number, from text or from a number. `label` names it in an error.

    >>> read_number(" −1,5 ", "Mass")
    -1.5
    """
    if not isinstance(value, str):
        return finite_number(value, label)
    text = to_ascii(value).strip()
    match = _NUMBER.fullmatch(text)
    if match is None or not math.isfinite(number := float(text.replace(",", "."))):
        raise not_a_number(label, value)
    if isinstance(value, TypedWithCommas):
        if "." in text and _AMBIGUOUS.fullmatch(text):
            raise _ambiguous(_POINT_OR_THOUSANDS, label, value, number)
    elif _THOUSANDS.fullmatch(text):
        raise _ambiguous(_COMMA_OR_THOUSANDS, label, value, number)
    if number == 0 and match["digits"].strip("0.,"):
        raise InputError(
            phrase(
                "{label}: {text} is too close to zero to compute with.",
                label=label,
                text=quote(value),
            )
        )
    return number + 0.0


def decimal_mark_of(cells: Iterable[str]) -> DecimalMark:
    """What the numbers of a sheet that can be read only one way show it to be."""
    marks = set()
    for text in map(_unwrapped, cells):
        if _NUMBER.fullmatch(text) and not _AMBIGUOUS.fullmatch(text):
            marks |= {".", ","} & set(text)
        elif (grouped := _GROUPED.fullmatch(text)) and grouped["decimals"]:
            marks.add(grouped["decimals"][0])
    return "both" if len(marks) > 1 else "," if "," in marks else "." if marks else ""


def plain_number(cell: str, mark: DecimalMark) -> str:
    """A sheet's cell without its thousands separators, for `read_number`.

    >>> [plain_number(cell, ",") for cell in ("1,250", "1.250", "1 250,5", "1.25")]
    ['1.250', '1250', '1250.5', '1.25']
    """
    text = _unwrapped(cell)
    if _AMBIGUOUS.fullmatch(text):
        if mark == "both" and "." in text:
            raise InputError(
                f"{quote(cell)} could have a decimal point or a thousands separator, "
                "since the sheet has both decimal points and decimal commas. Use one kind."
            )
        if mark not in (".", ","):
            return text
        return text.replace(",", ".") if mark in text else re.sub("[.,]", "", text)
    if grouped := _GROUPED.fullmatch(text):
        return grouped["whole"].replace(grouped["gap"], "") + (grouped["decimals"] or "").replace(
            ",", "."
        )
    return text if _NUMBER.fullmatch(text) else cell


def _ambiguous(message: str, label: str, text: str, small: float) -> InputError:
    return InputError(
        filled(message, label=label, text=quote(text), small=small, large=1000 * small)
    )


def _unwrapped(cell: str) -> str:
    """A spreadsheet marks a number that it keeps as text with ' or with ="…"."""
    text = to_ascii(cell).strip()
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("'")


def read_components(value: object, label: str) -> list[float]:
    """One number, or x and y."""
    parts = components(value)
    if len(parts) not in (1, 2):
        raise InputError(
            phrase(
                "{label}: give two numbers, x and y, not {count}.", label=label, count=len(parts)
            )
        )
    return [read_number(part, label + " " + axis) for part, axis in zip(parts, "xy", strict=False)]


def float_or_token(token: str) -> float | str:
    """For file parsers: keep `nan` or `1e400` as written, so that its error can quote it."""
    number = float(token)
    return number if number and math.isfinite(number) else token
