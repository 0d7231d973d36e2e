"""The program: its commands, its window and what they share. Only `open_scenario` is public."""

from .files.document import open_scenario

__all__ = ["open_scenario"]
