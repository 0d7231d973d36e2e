"""Where the grid's lines go. Columns and rows hold equal shares of the balls, so that the cells
are small where the balls are. The outermost reach to infinity."""

from math import inf, pi, sqrt

import numpy as np

from ..events import Floats
from .grid import SPARE

_FEW = 12  # balls, which are best kept in one cell
_LARGE = 3  # times the median radius: such a ball does not set the cells' size


def edges(positions: Floats, radii: Floats) -> tuple[list[float], list[float]]:
    count = len(radii)
    if count <= _FEW:
        return [-inf, inf], [-inf, inf]
    median = np.sort(radii)[count // 2]
    least_width = 2 * float(radii[radii <= _LARGE * median].max()) + SPARE
    xs, ys = np.sort(positions.T)
    width, height = (float(v[3 * count // 4] - v[count // 4]) + least_width for v in (xs, ys))
    # Small cells mean few neighbors but many crossings. These are the sizes that measured fastest.
    area_fraction = count / 4 * pi * float(median) ** 2 / (width * height)
    cells = count * min(max(3 * sqrt(sqrt(area_fraction / 0.2)), 0.7), 3.3)
    columns = min(max(sqrt(cells * width / height), 1), cells)
    return _cuts(xs, round(columns), least_width), _cuts(ys, round(cells / columns), least_width)


def _cuts(ordered: Floats, parts: int, least_width: float) -> list[float]:
    cuts = [-inf]
    for wanted in ordered[len(ordered) * np.arange(1, parts) // parts].tolist():
        # Far from the origin, a width can be lost to rounding.
        least = least_width + 1e-12 * abs(wanted)
        if wanted > cuts[-1]:
            cuts.append(max(wanted, cuts[-1] + least))
    return [*cuts, inf]
