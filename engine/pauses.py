"""Long work is a generator that pauses every millisecond or so, so that the window stays alive."""

from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

Work = Generator[None, None, _Result]

PART = 128  # balls or contacts between pauses


def mapped(function: Callable[[_Item], _Result], items: Sequence[_Item]) -> Work[list[_Result]]:
    results = list(map(function, items[:PART]))
    for start in range(PART, len(items), PART):
        yield
        results += map(function, items[start : start + PART])
    return results
