"""One column of the trials against another, and the straight line that fits them best."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from collision_lab.engine.events import Vector

from ..files.trial_file import Trial
from ..text.figures import rounded
from ..text.messages import Numerals, Words, message, plural
from .trial_columns import TrialColumn

_SAME = 1e-9  # of their size: numbers that are closer than this differ only by rounding
_ON_THE_LINE = 1e-6  # of the points' spread


class Form(NamedTuple):
    """A way to straighten a curve."""

    pattern: str  # for a symbol or a unit
    of: Callable[[float], float]


FORMS = (
    Form("{}", lambda value: value),
    Form("{}²", lambda value: value * value),
    Form("√{}", lambda value: math.sqrt(value) if value >= 0 else math.nan),
    Form("1/{}", lambda value: 1 / value if value else math.nan),
)


class Axis(NamedTuple):
    column: TrialColumn
    form: Form = FORMS[0]

    @property
    def unit(self) -> str:
        unit = self.column.unit or ""
        return unit and (unit if self.form == FORMS[0] else self.form.pattern.format(_bound(unit)))

    def value(self, trial: Trial) -> float:
        """NaN if it has none, or none that can be drawn."""
        number = self.column.number(trial)
        value = math.nan if number is None else self.form.of(number)
        return value if value == number == 0 or 1e-150 < abs(value) < 1e150 else math.nan


class Line(NamedTuple):
    slope: float
    intercept: float
    r_squared: float
    is_exact: bool


class Fit(NamedTuple):
    points: tuple[Vector, ...]
    line: Line | None
    equation: Words
    remarks: tuple[Words, ...]  # on how well it fits, or on why there is no line


def fit_of(trials: Sequence[Trial], x: Axis, y: Axis, digits: int) -> Fit:
    pairs = [(trial, (x.value(trial), y.value(trial))) for trial in trials]
    drawn = [(trial, point) for trial, point in pairs if not math.isnan(sum(point))]
    points = tuple(point for _, point in drawn)
    symbols = x.form.pattern.format("x"), y.form.pattern.format("y")
    places = distinct([point[0] for point in points])
    line = best_line(points) if places > 1 else None
    remarks = [_verdict(line, len(points), places, symbols)]
    if line and line.slope and (unit := _slope_unit(x.unit, y.unit)):
        remarks.insert(
            0, message("Slope: {slope} {unit}", slope=rounded(line.slope, digits), unit=unit)
        )
    if left_out := len(trials) - len(points):
        remarks.append(
            plural(
                "{count:,} trial is left out, since it has no {x} or no {y}.",
                "{count:,} trials are left out, since they have no {x} or no {y}.",
                left_out,
                x=symbols[0],
                y=symbols[1],
            )
        )
    if len({trial.frame for trial, _ in drawn}) > 1:
        remarks.append(message("Take care: these trials were recorded in different frames."))
    return Fit(points, line, _equation(line, symbols, digits) if line else "", tuple(remarks))


def distinct(values: Sequence[float]) -> int:
    """How many differ by more than rounding."""
    gaps = np.diff(np.sort(values))
    return int((gaps > _SAME * max(map(abs, values))).sum()) + 1 if values else 0


def best_line(points: Sequence[Vector]) -> Line:
    """By least squares. The points must not all have one x."""
    sizes = np.abs(points).max(axis=0)
    xs, ys = (np.array(points) / np.where(sizes, sizes, 1)).T  # so that no square overflows
    if np.ptp(ys) <= _SAME:
        return Line(0.0, points[0][1], 1.0, True)
    across, up = xs - xs.mean(), ys - ys.mean()
    slope = across @ up / (across @ across)
    slope = slope if abs(slope) * np.ptp(xs) > _SAME * np.ptp(ys) else 0.0
    intercept, misses = ys.mean() - slope * xs.mean(), up - slope * across
    intercept = intercept if abs(intercept) > _SAME else 0.0
    return Line(
        float(slope * (sizes[1] / sizes[0])),
        float(intercept * sizes[1]),
        float(max(1 - misses @ misses / (up @ up), 0)),
        bool(np.abs(misses).max() <= _ON_THE_LINE * np.ptp(ys)),
    )


def _verdict(line: Line | None, count: int, places: int, symbols: tuple[str, str]) -> Words:
    x, y = symbols
    if count < 2:
        return message("A line needs at least two points. Record more trials, or make a sweep.")
    if line is None:
        return message("Every point has the same {x}, so no line can be fitted.", x=x)
    if line.is_exact and not line.slope:
        return message("{y} is the same at all {count:,} points.", y=y, count=count)
    if line.is_exact and places == 2:
        return message("Any two points lie on a line. Test it with a third value of {x}.", x=x)
    if line.is_exact:
        return message("All {count:,} points lie on this line: R² = 1.", count=count)
    return message(
        "The points do not all lie on this line: R² = {share}. If they curve, try a square, a "
        "root or an inverse.",
        share=Numerals(f"{min(line.r_squared, 0.9999):.4f}"),  # Only a perfect fit reads 1.
    )


def _equation(line: Line, symbols: tuple[str, str], digits: int) -> Numerals:
    slope, intercept, (x, y) = line.slope, line.intercept, symbols
    if not slope:
        right = str(rounded(intercept, digits))
    else:
        factor = str(rounded(slope, digits))
        term = f"{factor}{x[1:]}" if x.startswith("1/") else f"{factor} {x}"
        right = {f"1 {x}": x, f"−1 {x}": f"−{x}"}.get(term, term)
        if intercept:
            right += f" {'−' if intercept < 0 else '+'} {rounded(abs(intercept), digits)}"
    return Numerals(f"{y} {'=' if line.is_exact else '≈'} {right}")


def _slope_unit(x: str, y: str) -> str:
    if x == y or not x:
        return "" if x == y else y
    return f"{_bound(y or '1')} / {_bound(x)}"


def _bound(unit: str) -> str:
    """In brackets, if it is made of several."""
    is_one = not {*unit} & {*"/·"} or (unit[0] in "(√" and unit[-1] in ")²")
    return unit if is_one else f"({unit})"
