"""What is on the screen, and what is selected. None of it is saved."""

from dataclasses import dataclass, field
from typing import Literal

from collision_lab.engine.events import Vector


@dataclass
class UiState:
    page: str | None = None  # None is the lab itself
    drawer: str | None = None  # a further part of the set-up
    view_is_open: bool = False
    shows_laws: bool = False  # the menu of contact laws
    shows_tools: bool = False  # behind the Menu button of a narrow window
    chosen_tabs: dict[str, str] = field(default_factory=dict)  # by where the tabs are
    selected: int = 0  # a ball's row
    following: bool = True
    zoom: int = 0  # of the graphs
    graph: str = "velocity"
    graph_page: tuple[float, float] = (0, 0)  # the times of the one that was last dragged on
    overlay: int | None = None  # the number of the trial that is laid over the force's graph
    explosion: int = 0  # the one whose fields are shown
    folded: set[str] = field(default_factory=set)  # of "right now" and "card"
    enlarged: str | None = None
    # What a window that scrolls should bring into sight. The count makes each wish a new one.
    sought: tuple[Literal["top", "card"], int] = ("top", 0)
    holds_collision: bool = False  # as it always does while presenting
    full_screen: bool = False
    is_presenting: bool = False
    shows_tables: bool = True
    # The middles of the tables that were dragged over the arena, as shares of the screen.
    moved: dict[str, Vector] = field(default_factory=dict)
    variants_to_print: str = "30"  # as typed
    language_to_print: str = ""  # the window's, if empty
    page_before_worksheets: str | None = None
    is_quitting: bool = False

    def show_tab(self, setting: str, tab: str) -> None:
        """An empty `tab` stands for the first."""
        self.chosen_tabs[setting] = tab
        self.view_is_open, self.shows_tables = False, True
        self.folded -= {"card"}

    def seek(self, part: Literal["top", "card"]) -> None:
        self.sought = part, self.sought[1] + 1
