"""Something that a key or a button does."""

from collections.abc import Callable
from typing import NamedTuple

from ...text.messages import Words
from ..session import Session


class Action(NamedTuple):
    label: Words
    keys: tuple[str, ...]
    help: Words
    run: Callable[[Session], object]
    enabled: Callable[[Session], bool] = lambda session: True
    repeats: bool = False  # while its key is held
    cancels_drag: bool = False
    works_on_pages: bool = False
    takes_typing: bool = False  # what is typed in a field is applied first
    is_on: Callable[[Session], bool] = lambda session: False  # which lights its button
