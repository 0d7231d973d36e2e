"""Presentation mode: whether it is on, and where its tables are."""

from collision_lab.engine.events import Vector


class Presentation:
    def __init__(self) -> None:
        self.is_on = False
        self.shows_tables = True
        # The middles of those that were moved, as shares of the screen. The others are docked.
        self.moved: dict[str, Vector] = {}

    def switch_tables(self) -> None:
        self.shows_tables = not self.shows_tables
