"""Something that a key or a button does."""

from collections.abc import Callable
from typing import NamedTuple

from ..session import Session


class Action(NamedTuple):
    label: str
    keys: tuple[str, ...]
    help: str
    run: Callable[[Session], object]
    enabled: Callable[[Session], bool] = lambda session: True
    repeats: bool = False  # while its key is held
    cancels_drag: bool = False
    works_on_pages: bool = False
    takes_typing: bool = False  # what is typed in a field is applied first
    is_on: Callable[[Session], bool] = lambda session: False  # which lights its button
