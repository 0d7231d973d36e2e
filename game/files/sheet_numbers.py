"""A sheet's decimal mark, which settles whether 1.500 is one and a half or fifteen hundred."""

import re
from collections.abc import Iterable
from typing import Literal

from collision_lab.engine import InputError
from collision_lab.engine.values import quote

from ..text.numbers import COULD_BE_THOUSANDS, to_ascii

DecimalMark = Literal[".", ",", "", "both"]

_NUMERAL = re.compile(
    r"""
    (?<![0-9.,])
    (?: (?P<whole> [1-9][0-9]{0,2} (?P<gap> [.,'’\s] ) [0-9]{3} (?: (?P=gap) [0-9]{3} )* )
        (?P<decimals> (?!(?P=gap)) [.,][0-9]+ )?
        (?! [0-9.,] | [eE][-+0-9] | \s*(?: [×xX*·⋅] | ° | deg | rad | % ) )
      | (?P<plain> [0-9]*[.,][0-9]+ ) (?! [0-9.,] )
    )
    """,
    re.VERBOSE,
)


class NumberCell(str):
    """A workbook's number. It is in no doubt, and says nothing of how text cells were typed."""


class DateCell(str):
    """What a spreadsheet has made of a value such as 1/2 or 1.5."""


def decimal_mark_of(cells: Iterable[str], small_cells: Iterable[str]) -> DecimalMark:
    """What the numbers that can be read only one way show it to be.

    `small_cells` hold what never runs into thousands, such as e or an angle.
    """
    marks: set[str] = set()
    for cell in {*cells}:
        for numeral in _NUMERAL.finditer(unwrapped(cell)):
            if numeral["plain"] or numeral["decimals"]:
                marks.update(numeral["plain"] or numeral["decimals"])
            elif not COULD_BE_THOUSANDS.fullmatch(numeral[0]):
                marks.update({".": ",", ",": "."}.get(numeral["gap"], ""))
    for cell in {*small_cells}:
        marks.update(*(numeral[0] for numeral in _NUMERAL.finditer(unwrapped(cell))))
    return "both" if {".", ","} <= marks else "," if "," in marks else "." if "." in marks else ""


def with_plain_numbers(cell: str, mark: DecimalMark, separator: str) -> str:
    """A cell with no thousands separators, and no comma that could be taken for one.

    >>> [with_plain_numbers(cell, ",", ";") for cell in ("1,250", "1.250 kg", "1 250,5", "1.25")]
    ['1.250', '1250 kg', '1250.5', '1.25']
    """

    def plain(numeral: re.Match[str]) -> str:
        text, gap = numeral[0], numeral["gap"]
        if not COULD_BE_THOUSANDS.fullmatch(text):
            return text.replace(gap, "").replace(",", ".") if gap else text
        # Where commas separate the cells, points are for decimals.
        if gap in (None, mark) or (gap, mark, separator) == (".", "", ","):
            return text.replace(",", ".")
        if mark in (".", ","):
            return text.replace(gap, "")
        raise _unsettled(cell, text, mark)

    text = unwrapped(cell)
    return _NUMERAL.sub(plain, text) if len(text) > 4 else text


def unwrapped(cell: str) -> str:
    """A spreadsheet marks a number that it keeps as text with ' or with ="…"."""
    text = to_ascii(cell).strip()
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("'")


def _unsettled(cell: str, numeral: str, mark: DecimalMark) -> InputError:
    name = "point" if "." in numeral else "comma"
    doubt = f"{quote(cell)} could have a decimal {name} or a thousands separator"
    if mark == "both":
        return InputError(
            f"{doubt}, since the sheet has both decimal points and decimal commas. Use one kind."
        )
    shorter = numeral.rstrip("0").rstrip(".,") if numeral.endswith("0") else f"{numeral}0"
    return InputError(
        f"{doubt}, and no other number in the sheet settles it. "
        f"Write {shorter} for the first, or {re.sub('[.,]', '', numeral)} for the second."
    )
