"""What marks the kernel's source for Cython. Here it changes no result, and plain Python runs.

`setup.py` joins the kernel's files into one, and puts Cython's own meanings in this file's place.
"""

from collections.abc import MutableSequence
from dataclasses import dataclass
from typing import TypeVar

from .events import Vector

_Marked = TypeVar("_Marked")

Index = int  # a machine integer
Flag = bool
Doubles = MutableSequence[float]
Indices = MutableSequence[int]
Collided = tuple[Vector, Vector, float, float]
Bounced = tuple[Vector, float, Vector, float]


def cclass(marked: type[_Marked]) -> type[_Marked]:
    """A class whose attributes are all declared. Python reads them faster from slots."""
    return dataclass(marked, init=False, repr=False, eq=False, slots=True)


def _as_it_is(marked: _Marked) -> _Marked:
    return marked


cfunc = _as_it_is  # a function that only the kernel calls, once it is compiled
ccall = _as_it_is  # one that Python can call too
