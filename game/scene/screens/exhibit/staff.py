"""The staff panel: the volume, counts of visits, and the way out."""

from ....session.kiosk.actions import on_door, on_exhibit, on_staff
from ....session.kiosk.exhibit import Exhibit
from ....session.kiosk.staff import Staff
from ....session.kiosk.staff_door import StaffDoor
from ....text.messages import message, message_in
from ....ui import theme
from ....ui.boxes import Sized, column, row
from ....ui.buttons import Button
from ....ui.canvas import Style
from ....ui.node import Do, Node, Span, do
from ....ui.text import Text
from ...panels.bars import Bar, Part
from ...panels.keypad import KEY_HEIGHT
from ...panels.speech import Announced

_TEXT, _QUIET = Style(15), Style(13, theme.MUTED)
_GAP = 6
_WEEKDAYS = (
    *(message("Monday"), message("Tuesday"), message("Wednesday"), message("Thursday")),
    *(message("Friday"), message("Saturday"), message("Sunday")),
)
_IN_ALL = message_in("visits", "In all")


def staff_panel(exhibit: Exhibit) -> Node:
    say = exhibit.visit.session.notation.say
    ways_out = row(
        _button(say("Close the exhibit"), do(on_door, StaffDoor.end_exhibit)),
        _button(say("Open for one visit"), do(on_exhibit, Exhibit.open_for_staff))
        if exhibit.is_closed
        else None,
        _button(say("Done"), do(on_door, StaffDoor.leave), is_main=True),
        gap=_GAP,
    )
    return column(
        _volume(exhibit) if exhibit.kiosk.sound else None, _visits(exhibit), ways_out, gap=12
    )


def _volume(exhibit: Exhibit) -> Node:
    say, record = exhibit.visit.session.notation.say, exhibit.staff.record
    text = say("Volume: {share}%", share=round(100 * record.volume))
    if record.is_muted:
        text = say("Volume: muted")
    level = Part(record.volume, theme.DISABLED if record.is_muted else theme.ACCENT)

    def step(name: str, label: str, steps: int) -> Node:
        action = do(on_staff, Staff.turn_volume, steps)
        return Button(name, action, label=label, style=Style(22), height=KEY_HEIGHT, least_width=52)

    mute = do(on_staff, Staff.switch_mute)
    return row(
        step(say("Quieter"), "−", -1),
        column(
            Announced(text, _TEXT, "center", words=text, id="volume"),
            Bar(say("Volume"), (level,), height=10, words=text),
            gap=4,
            grow=1,
        ),
        step(say("Louder"), "+", 1),
        Button(say("Mute"), mute, record.is_muted, style=_TEXT, height=KEY_HEIGHT),
        gap=_GAP,
    )


def _visits(exhibit: Exhibit) -> Node:
    staff, notation = exhibit.staff, exhibit.visit.session.notation
    say, show, week = notation.say, notation.show, staff.last_days(7)
    names = [say("Today"), say("Yesterday"), *(show(_WEEKDAYS[d.weekday()]) for d, _ in week[2:])]
    most = max(1, *(count for _, count in week))

    def line(name: str, count: int, has_bar: bool) -> Node:
        number, style = notation.language.format_field(count, ","), _TEXT._replace(bold=not has_bar)
        bar = Bar(name, (Part(count / most, theme.ACCENT),), height=10, words=number, grow=1)
        return row(
            Sized(Text(name, style), width=Span.of(160), grow=0 if has_bar else 1),
            bar if has_bar else None,
            Sized(
                Text(number, style, "right", id=("visits", name)),
                width=Span.of(70 if has_bar else 130),
            ),
            gap=_GAP,
        )

    return column(
        Text(say("Visits: how often a touch woke the exhibit"), _QUIET),
        *(line(name, count, True) for name, (_, count) in zip(names, week, strict=True)),
        line(say("Last 30 days"), sum(count for _, count in staff.last_days(30)), False),
        line(show(_IN_ALL), staff.record.total, False),
        gap=2,
    )


def _button(name: str, action: Do, is_main: bool = False) -> Node:
    return Button(name, action, is_main=is_main, style=_TEXT, height=KEY_HEIGHT, grow=1)
