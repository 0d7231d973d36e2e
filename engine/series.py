"""Power series in s, from 0 to 1, as lists of their coefficients."""

from math import inf, sqrt

Series = list[float]

_LONGEST_STRIDE = 1 / 32


def value(series: Series, s: float) -> float:
    total = 0.0
    for coefficient in reversed(series):
        total = total * s + coefficient
    return total


def integral(series: Series, s: float) -> float:
    """From 0 to s.

    >>> integral([1, 2], 0.5)
    0.75
    """
    total = 0.0
    for power in range(len(series), 0, -1):
        total = (total + series[power - 1] / power) * s
    return total


def first_below_zero(series: Series, least_step: float) -> float:
    """Just past the first place where it turns negative, or infinity if it does not.

    Each step is as long as the series' greatest bend proves safe. Where it only creeps along zero
    that is next to nothing, so steps there have a length of their own, which grows.

    >>> round(first_below_zero([0.08, -0.6, 1], 1e-13), 9)
    0.2
    """
    size = sum(map(abs, series[1:]))
    if size <= series[0]:
        return inf
    if size == 0:
        return least_step
    series = [coefficient / size for coefficient in series]  # so that no square underflows
    slopes = [power * coefficient for power, coefficient in enumerate(series)][1:]
    bend = sum(power * abs(coefficient) for power, coefficient in enumerate(slopes))
    s, height, stride = 0.0, series[0], least_step
    while s < 1:
        slope, safe = value(slopes, s), 0.0
        if height >= 0 and slope < 0:
            safe = 2 * height / (sqrt(slope * slope + 2 * bend * height) - slope)
        elif height >= 0:
            safe = (slope + sqrt(slope * slope + 2 * bend * height)) / bend if bend else 1.0
        if safe < stride:
            safe, stride = stride, min(2 * stride, _LONGEST_STRIDE)
        before, s = s, min(s + safe, 1.0)
        if (height := value(series, s)) < 0:
            while s - before > 2 * least_step:
                middle = (before + s) / 2
                before, s = (before, middle) if value(series, middle) < 0 else (middle, s)
            return s
    return inf
