"""The rest of the set-up, one part at a time: the arena, an explosion or the gases."""

from collections.abc import Sequence

from collision_lab.engine import Arena

from ...files.parameters import owner_called
from ...readings.frames import Notation
from ...session.actions import edits
from ...session.actions.parts import on_setup
from ...session.setup.fields import WALL_E_FIELD
from ...session.setup.setup import Setup
from ...ui import icons, theme
from ...ui.boxes import Sized, column, row
from ...ui.buttons import Button, Checkbox
from ...ui.canvas import QUIET
from ...ui.node import Node, Span, do
from ...ui.scroll import Scroll
from ...ui.text import Text
from ...ui.widget import Group
from . import values
from .parts import small_button
from .values import Value


def arena(sizes: Sequence[Value], walls: Arena, is_free: bool, notation: Notation) -> Node:
    say = notation.say
    sides = {"left": say("Left"), "right": say("Right"), "top": say("Top"), "bottom": say("Bottom")}
    boxes = (
        Checkbox(
            *(name, do(on_setup, Setup.switch_wall, side), walls.has_wall(side)),
            enabled=is_free and (side in ("left", "right") or not notation.on_track),
        )
        for side, name in sides.items()
    )
    ticks = Group(row(Text(say("Walls"), QUIET), *boxes), name=say("Walls"))
    return row(*_labeled(sizes, notation), ticks, gap=theme.LARGE_GAP)


def explosion(
    shown: Sequence[Value],
    index: int,
    count: int,
    near: int,
    is_free: bool,
    is_apart: bool,
    notation: Notation,
) -> Node:
    """It shows one at a time. A file can hold more, and then a button goes through them."""
    say = notation.say
    switch = (
        do(on_setup, Setup.remove_explosion, index)
        if count
        else do(on_setup, Setup.add_explosion, near)
    )
    turn = say("{number} of {count}", number=index + 1, count=count)
    together = do(on_setup, Setup.put_together, index)
    return row(
        Checkbox(say("Explode"), switch, count > 0, enabled=is_free),
        Button(turn, do(edits.turn_explosion), id="next explosion") if count > 1 else None,
        *_labeled(shown, notation),
        Button(say("Put together"), together, enabled=is_free and is_apart) if count else None,
        gap=12,
    )


def gases(rows: Sequence[Sequence[Value]], is_free: bool, notation: Notation) -> Node:
    def gas(index: int) -> Node:
        remove = notation.say("Remove gas {number}", number=index + 1)
        return row(
            Text(notation.show(owner_called("gas", index)), least_width=100),
            *_labeled(rows[index], notation),
            small_button(remove, icons.cross, do(on_setup, Setup.remove_gas, index), is_free),
            gap=12,
        )

    add = Button(notation.say("+ Add gas"), do(on_setup, Setup.add_gas), enabled=is_free)
    listed = column(*map(gas, range(len(rows))), gap=theme.SMALL_GAP)
    return row(
        Scroll(listed, id="gases", least_height=56) if rows else None, add, gap=theme.LARGE_GAP
    )


def _labeled(shown: Sequence[Value], notation: Notation) -> list[Node]:
    return [
        row(
            Text(values.heading(value.field, notation), QUIET, least_width=200),
            Sized(values.slider(value, notation), width=Span(64, 110))
            if value.field == WALL_E_FIELD
            else None,
            values.field(value, notation),
            gap=6,
        )
        for value in shown
    ]
