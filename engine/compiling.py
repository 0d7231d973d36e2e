"""What marks the kernel's source for Cython. Here it all does nothing, so it runs as plain Python.

`setup.py` joins the kernel's files into one, and puts Cython's own meanings in this file's place.
"""

from collections.abc import MutableSequence
from typing import TypeVar

from .events import Vector

_Marked = TypeVar("_Marked")

Index = int  # a machine integer
Flag = bool
Doubles = MutableSequence[float]
Indices = MutableSequence[int]
Collided = tuple[Vector, Vector, float, float]
Bounced = tuple[Vector, float, Vector, float]


def _as_it_is(marked: _Marked) -> _Marked:
    return marked


cclass = _as_it_is  # a class whose attributes are all declared
cfunc = _as_it_is  # a function that only the kernel calls, once it is compiled
ccall = _as_it_is  # one that Python can call too
