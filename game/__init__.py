"""The program: its commands, its window and what they share. Only these names are public."""

from .files.document import open_scenario
from .solving import Answer, solve

__all__ = ["Answer", "open_scenario", "solve"]
