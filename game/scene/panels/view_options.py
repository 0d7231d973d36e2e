"""The view options, and the frame of reference."""

from ...files.settings_file import DIGITS, View
from ...readings.frames import CENTER_OF_MASS, Notation
from ...readings.tables import ball_name
from ...session.actions import running, showing
from ...ui import theme
from ...ui.boxes import Card, Grid, column, row
from ...ui.buttons import Button, Checkbox, Switch
from ...ui.canvas import HEADING, LABEL, QUIET
from ...ui.node import Node, do
from ...ui.scroll import Scroll
from ...ui.text import Text
from ...ui.widget import Group


def view_options(
    view: View,
    has_carts: bool,
    frames: list[int | None],
    can_change_frame: bool,
    notation: Notation,
    *,
    more_boxes: tuple[Node, ...],
    catch_up: Button,
    close: Button,
) -> Card:
    say = notation.say
    options = {
        "trails": say("Trails"),
        "grid": say("Grid"),
        "momentum_arrows": say("Momentum arrows"),
        "snap_to_grid": say("Snap to grid"),
        "values_on_arrows": say("Values on arrows"),
    }
    boxes = [
        Checkbox(
            label, do(showing.set_view, option, not getattr(view, option)), getattr(view, option)
        )
        for option, label in options.items()
    ]
    boxes.append(
        Checkbox(say("Carts on the track"), do(showing.prefer, "carts", not has_carts), has_carts)
    )
    names = {None: say("Lab"), CENTER_OF_MASS: say("Center of mass")}
    velocities = Switch(
        say("Velocities as"),
        (say("Components"), say("Speed and direction")),
        int(view.speed_and_direction),
        do(showing.choose_view, "speed_and_direction", (False, True)),
    )
    digits = Switch(
        say("Decimal digits"),
        tuple(map(str, DIGITS)),
        DIGITS.index(view.digits),
        do(showing.choose_view, "digits", tuple(DIGITS)),
    )
    frame = Switch(
        say("Frame of reference"),
        tuple(names.get(each) or notation.show(ball_name(each)) for each in frames),
        frames.index(notation.frame.follows),
        do(running.choose_frame),
        can_change_frame,
    )
    note = say(
        "A frame keeps the velocity that it had when you chose it, or at the last reset. "
        "The set-up’s fields stay in the lab frame."
    )
    body = column(
        Group(Grid((*boxes, *more_boxes), 170, theme.SMALL_GAP), name=say("View"), leads=True),
        *(row(Text(each.name, QUIET, grow=1), each) for each in (velocities, digits)),
        row(Text(frame.name, HEADING, grow=1), catch_up),
        frame,
        Text(note, LABEL),
    )
    head = row(Text(say("View"), HEADING, grow=1), close)
    return Card(
        column(head, Scroll(body, id="view options")),
        name=say("View"),
        padding=(14, 10),
        edge=theme.EDGE,
    )
