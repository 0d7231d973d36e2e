"""A long list to choose from, in groups, and the button that opens it."""

from collections.abc import Mapping, Sequence

from ...readings.frames import Notation
from ...ui import icons, theme
from ...ui.boxes import Grid, Padded, column, row
from ...ui.buttons import Button, Tile
from ...ui.canvas import HEADING, STRONG
from ...ui.node import Do, Node
from ...ui.scroll import Scroll
from ...ui.text import Text
from ...ui.widget import Group, Shortcuts


def opener(id: str, name: str, chosen: str, action: Do, notation: Notation) -> Button:
    whole = name + notation.say(": ") + chosen
    return Button(whole, action, id=id, label=chosen, icon=icons.unfold)


def choice(name: str, label: str, action: Do, is_chosen: bool, opened_by: str) -> Tile:
    """The `label` is the `name` without that of its group."""
    return Tile(name, action, is_chosen, child=Text(label), padding=(10, 6), opened_by=opened_by)


def choice_list(
    title: str, groups: Mapping[str, Sequence[Node]], close: Do, notation: Notation
) -> Node:
    parts = (
        column(
            Text(name, STRONG),
            Group(Grid(tuple(choices), least_width=200, gap=theme.SMALL_GAP + 1), name=name),
            gap=theme.SMALL_GAP,
        )
        for name, choices in groups.items()
    )
    done = Button(notation.say("Done"), close, is_main=True)
    head = row(Text(title, HEADING, least_width=200), done, gap=theme.LARGE_GAP)
    body = Scroll(Padded(column(*parts, gap=12), (0, 5)), id=("choices", title), name=title)
    return Shortcuts(column(head, body), keys=(("Esc", close),), grow=1)
