"""Dataclasses that only the type checker keeps from changing.

Python's own frozen ones take twice as long to define and to make, and a view has hundreds.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(*, kw_only: bool = False, eq: bool = True) -> Callable[[type[_T]], type[_T]]:
    return dataclass(kw_only=kw_only, eq=eq, unsafe_hash=eq, repr=False, match_args=False)
