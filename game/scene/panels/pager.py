"""Many trials, a page at a time."""

from typing import NamedTuple

from ...readings.frames import Notation
from ...ui import icons, theme
from ...ui.boxes import column, row
from ...ui.buttons import Button
from ...ui.canvas import QUIET
from ...ui.node import Do, Node, do
from ...ui.text import Text
from ...ui.widget import Group, Shortcuts


class Pager(NamedTuple):
    in_sight: int  # a row
    rows: int
    on_a_page: int
    look_at: Do  # with a row

    @property
    def shown(self) -> range:
        first = min(self.in_sight, self.rows - 1) // self.on_a_page * self.on_a_page
        return range(first, min(first + self.on_a_page, self.rows))

    def above(self, page: Node, notation: Notation) -> Node:
        """It has buttons only if there are several pages."""
        say, shown, count = notation.say, self.shown, self.rows
        rows = {"Home": 0, "←": shown.start - 1, "→": shown.stop, "End": count - 1}
        function, arguments = self.look_at
        turns = {key: do(function, *arguments, index) for key, index in rows.items()}
        buttons = (
            Button(name, turns[key], icon=icon, label="", enabled=enabled)
            for key, name, icon, enabled in (
                ("Home", say("First trials"), icons.earliest, shown.start > 0),
                ("←", say("Earlier trials"), icons.previous, shown.start > 0),
                ("→", say("Later trials"), icons.following, shown.stop < count),
                ("End", say("Last trials"), icons.latest, shown.stop < count),
            )
        )
        where = say(
            "Rows {first:,}–{last:,} of {count:,}",
            first=shown.start + 1,
            last=shown.stop,
            count=count,
        )
        group = Group(row(*buttons, gap=theme.SMALL_GAP), name=say("Pages"))
        bar = row(group, Text(where, QUIET, least_width=300), gap=12)
        whole = column(bar if count > self.on_a_page else None, page)
        return Shortcuts(whole, keys=tuple(turns.items()), grow=1)
