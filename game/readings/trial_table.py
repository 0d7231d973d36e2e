"""The student's table of trials: chosen columns, in their language, with few digits."""

import math
from collections.abc import Sequence

from ..files.trial_file import Trial
from ..files.writing import Cell
from ..text.figures import rounded
from ..text.messages import Numerals, Words, capitalized
from ..text.numbers import to_ascii
from .exports import Row
from .frames import Notation
from .trial_columns import TrialColumn, are_on_track

_PLAIN = (1e-3, 1e7)  # the sizes that are written with no power of ten


def name_of(column: TrialColumn, on_track: bool, notation: Notation) -> str:
    return as_heading(notation.show(column.label(on_track)))


def as_heading(label: str) -> str:
    """A symbol such as e keeps its case."""
    return label if label[1:2] == " " else capitalized(label)


def with_unit(name: str, unit: str | None) -> str:
    return f"{name} ({unit})" if unit else name


def cells_of(column: TrialColumn, trials: Sequence[Trial], notation: Notation) -> Sequence[Words]:
    values = [column.value(trial) for trial in trials]
    figures = iter(
        figures_of([v for v in values if isinstance(v, int | float)], notation.digits + 2)
    )
    return [next(figures) if isinstance(v, int | float) else v or "" for v in values]


def figures_of(numbers: Sequence[float], digits: int) -> list[Numerals]:
    """They share their decimals, of which there are enough for `digits` of the largest, or one
    more. A number that would still keep fewer than three digits is written by itself.

    >>> [str(figure) for figure in figures_of([1.7999999999999998, -0.25, 0, 12], 4)]
    ['1.80', '−0.25', '0.00', '12.00']
    >>> [str(figure) for figure in figures_of([12345.678, 1 / 3, 2e-9], 4)]
    ['12346', '0.3333', '2e−9']
    """
    plain = [abs(number) for number in numbers if _PLAIN[0] <= abs(number) < _PLAIN[1]]
    largest, smallest = max(plain, default=1), min(plain, default=1)
    most = max(digits - 1 - math.floor(math.log10(largest)), 0)
    most += 1 if 10.0 ** (1 - most) <= smallest < 10.0 ** (2 - most) else 0

    def fixed(number: float, decimals: int) -> str:
        return f"{number * (1 + 5e-14) + 0.0:.{decimals}f}"  # so that 2.205 rounds up, as on paper

    def shares_decimals(number: float) -> bool:
        is_whole = math.isclose(float(fixed(number, most)), number)
        return abs(number) < _PLAIN[1] and (is_whole or abs(number) >= 10.0 ** (2 - most))

    shared = [fixed(number, most) for number in numbers if shares_decimals(number)]
    decimals = max((len(text.partition(".")[2].rstrip("0")) for text in shared), default=0)
    return [
        Numerals(fixed(number, decimals).replace("-", "−"))
        if shares_decimals(number)
        else rounded(number, digits)
        for number in numbers
    ]


def table_rows(
    columns: Sequence[TrialColumn], trials: Sequence[Trial], notation: Notation
) -> list[Row]:
    """For a spreadsheet, with the numbers that the screen shows."""

    def cell(words: Words) -> Cell:
        if not isinstance(words, Numerals):
            return notation.show(words)
        text = to_ascii(words.text)
        return int(text) if text.lstrip("-").isdecimal() else float(text)

    on_track = are_on_track(trials)
    head = [with_unit(name_of(column, on_track, notation), column.unit) for column in columns]
    cells = (map(cell, cells_of(column, trials, notation)) for column in columns)
    return [head, *zip(*cells, strict=True)]
