"""The exhibit's keypad, for a value, a guess or the PIN."""

from typing import NamedTuple

from ...readings.frames import Notation
from ...text.messages import Numerals
from ...ui import icons, theme
from ...ui.boxes import Card, Sized, Space, column, row
from ...ui.buttons import Button
from ...ui.canvas import Style
from ...ui.node import Do, Node, Span, do
from ...ui.widget import Group, Shortcuts
from .speech import Announced

KEY_HEIGHT = 46

_GAP = 6
_ROWS = ("123", "456", "789", "-0.")


class Keys(NamedTuple):
    marks: str  # which of the point and the minus it has
    type: Do  # with the key
    finish: Do
    cancel: Do


def keypad(typed: str, is_faint: bool, remark: Node, keys: Keys, notation: Notation) -> Node:
    """A keyboard's keys work it too."""
    say, large = notation.say, Style(20, bold=True)
    present = (*"0123456789", *keys.marks, "Backspace")
    actions = {key: do(keys.type.function, *keys.type.arguments, key) for key in present}

    def cell(key: str) -> Node:
        label = notation.show(Numerals(key.replace("-", "+/−")))
        name = {".": say("Decimal mark"), "-": say("Change the sign")}.get(key, label)
        button = Button(name, actions.get(key), label=label, style=large, height=KEY_HEIGHT)
        return Sized(button if key in present else Space(), width=Span(0, 0), grow=1)

    digits = column(*(row(*map(cell, line), gap=_GAP) for line in _ROWS), gap=_GAP, grow=1)
    others = column(
        Button(say("Erase"), actions["Backspace"], icon=icons.erase, label="", height=KEY_HEIGHT),
        Button(say("Cancel"), keys.cancel, style=Style(15), height=KEY_HEIGHT, least_width=84),
        Button(say("OK"), keys.finish, is_main=True, style=large, height=KEY_HEIGHT, grow=1),
        gap=_GAP,
    )
    style = Style(26, theme.MUTED if is_faint else theme.TEXT, bold=True)
    display = Card(
        Announced(typed, style, "center", words=typed, id="typed"),
        padding=(12, 5),
        color=theme.WELL,
        edge=theme.ACCENT,
    )
    buttons = Group(row(digits, others, gap=_GAP, align="stretch"), name=say("Keypad"))
    return Shortcuts(
        column(display, remark, buttons, gap=_GAP), keys=(*actions.items(), ("Enter", keys.finish))
    )
