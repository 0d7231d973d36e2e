"""What opens over the exhibit: the keypads, a choice, and the warning before a reset."""

from collections.abc import Callable
from dataclasses import replace

from ....readings import questions
from ....session.kiosk.actions import on_door, on_visit
from ....session.kiosk.exhibit import WARNING_TIME, Exhibit
from ....session.kiosk.staff_door import StaffDoor
from ....session.kiosk.visit import Visit
from ....text.language import ENGLISH, language_of
from ....ui import theme
from ....ui.boxes import Card, Grid, Sized, Space, Veil, column, row
from ....ui.buttons import Button
from ....ui.canvas import Style
from ....ui.frozen import frozen
from ....ui.geometry import Box, Point
from ....ui.node import Do, Layout, Node, Span, do
from ....ui.scroll import Scroll
from ....ui.text import Text
from ....ui.widget import Group, Press, Widget
from ...panels.bars import Bar, Part
from ...panels.keypad import KEY_HEIGHT, Keys, keypad
from ...panels.speech import Announced, Unspoken
from .parts import GAP, MARGIN, arena
from .staff import staff_panel

_QUIET = Style(13, theme.MUTED)
_CLOSE = do(on_visit, Visit.close_dialog)
_SHORT_CHOICE = 30  # characters
_NEAR_MISS = 12  # a tap this close to a dialog does not close it


def dialog_of(exhibit: Exhibit) -> Callable[[Exhibit], Node] | None:
    """The function that makes the dialog that is open."""
    if exhibit.door.is_asking:
        return _pin_pad
    if exhibit.door.is_open:
        return _staff
    if exhibit.seconds_left is not None:
        return _still_there
    dialogs = {"keypad": _number_pad, "languages": _languages, "choices": _guess}
    return dialogs.get(exhibit.visit.dialog or "")


def _number_pad(exhibit: Exhibit) -> Node:
    visit, notation = exhibit.visit, exhibit.visit.session.notation
    entry = visit.entry
    assert entry
    dial, marks = entry.dial, ".-" if entry.has_sign else "."
    if dial.is_guess:
        remark = _givens(visit)
    else:
        least, most = dial.text(dial.stops[0]), dial.text(dial.stops[-1])
        remark = _remark(notation.say("From {least} to {most}", least=least, most=most))
    keys = Keys(marks, do(on_visit, Visit.type), do(on_visit, Visit.finish_typing), _CLOSE)
    body = keypad(notation.show(entry.text), not entry.digits, remark, keys, notation)
    dialog = _dialog(exhibit, notation.show(dial.name), body, _CLOSE, 340)
    return _beside_the_table(exhibit, dialog) if dial.is_guess else dialog


def _pin_pad(exhibit: Exhibit) -> Node:
    door, notation = exhibit.door, exhibit.visit.session.notation
    say, leave = notation.say, do(on_door, StaffDoor.leave)
    remark = say("That is not the PIN.") if door.was_wrong else ""
    if door.seconds_to_wait:
        remark = say("Try again in {seconds} s.", seconds=door.seconds_to_wait)
    keys = Keys("", do(on_door, StaffDoor.type), do(on_door, StaffDoor.submit), leave)
    body = keypad("●" * len(door.typed), False, _remark(remark), keys, notation)
    return _dialog(exhibit, say("Staff: enter the PIN"), body, leave, 340)


def _staff(exhibit: Exhibit) -> Node:
    heading = exhibit.visit.session.notation.say("Staff")
    return _dialog(exhibit, heading, staff_panel(exhibit), do(on_door, StaffDoor.leave), 520)


def _languages(exhibit: Exhibit) -> Node:
    session = exhibit.visit.session
    say, chosen = session.notation.say, session.settings.language.code
    options = [
        _option(language_of(code).name, do(on_visit, Visit.speak, code), code == chosen)
        for code in exhibit.languages
    ]
    unchecked = [
        language_of(code).name
        for code in exhibit.languages
        if code != ENGLISH and code not in exhibit.kiosk.wording
    ]
    grid = Grid(tuple(options), 160, GAP)
    remark = say("Machine-translated: {languages}", languages=", ".join(unchecked))
    return _choice(exhibit, say("Language"), grid, _remark(remark if unchecked else ""))


def _guess(exhibit: Exhibit) -> Node:
    visit, session = exhibit.visit, exhibit.visit.session
    question, show = session.lessons.question, session.notation.show
    assert question
    options = [
        _option(
            show(questions.answer_words(question, choice, session.scenario)),
            do(on_visit, Visit.predict, choice),
        )
        for choice in question.choice_keys
    ]
    if max(len(option.name) for option in options) > _SHORT_CHOICE:
        options = [replace(option, style=Style(15)) for option in options]
    choices = Scroll(column(*options, gap=GAP), id="choices area", least_height=2 * KEY_HEIGHT)
    dialog = _choice(exhibit, show(visit.question), choices, _givens(visit))
    return _beside_the_table(exhibit, dialog)


def _beside_the_table(exhibit: Exhibit, dialog: "_Dialog") -> Node:
    """Whoever guesses must see the balls, and the step's words."""
    visit = exhibit.visit
    words = Text(visit.session.notation.show(visit.card.caption), Style(16), "center")
    table = replace(arena(exhibit), id="set-up", has_grips=False, picked=None)
    table = replace(table, touches=(), marks=(), flashes=(), bursts=(), now=0)  # so it holds still
    picture = Sized(table, height=Span.of(110), grow=1)
    beside = column(Scroll(words, id="step area", least_height=0), picture, gap=GAP)
    return replace(dialog, beside=beside, width=350)


def _still_there(exhibit: Exhibit) -> Node:
    """It needs no button, since any touch ends the warning."""
    say, left = exhibit.visit.session.notation.say, exhibit.seconds_left or 0
    question, go_on = say("Are you still there?"), say("Touch the screen to go on.")
    count = say("Starting over in {seconds} s", seconds=left)
    body = column(
        Announced(question, Style(28, bold=True), "center", words=f"{question} {go_on}"),
        Text(go_on, Style(20, theme.ACCENT, True), "center"),
        Unspoken(count, Style(15, theme.MUTED), "center"),
        Bar(count, (Part(left / WARNING_TIME, theme.ACCENT),), height=10),
        gap=14,
    )
    card = Card(body, padding=(20, 20), edge=theme.EDGE, id="dialog")
    return _Dialog(card, go_on, None, 420, exhibit.kiosk.low_controls)


def _option(name: str, action: Do, is_chosen: bool = False) -> Button:
    return Button(name, action, is_chosen, style=Style(18), height=KEY_HEIGHT)


def _choice(exhibit: Exhibit, heading: str, options: Node, remark: Node) -> "_Dialog":
    say = exhibit.visit.session.notation.say
    cancel = Button(say("Cancel"), _CLOSE, style=Style(15), height=KEY_HEIGHT)
    buttons = Group(column(options, cancel, gap=GAP), name=heading)
    return _dialog(exhibit, heading, column(buttons, remark), _CLOSE, 420)


def _remark(text: str) -> Node:
    return Text(text, _QUIET, "center")


def _givens(visit: Visit) -> Node:
    givens = (Text(each, _QUIET, "center", 400, grow=1) for each in visit.givens)
    return row(*givens, gap=theme.LARGE_GAP)


def _dialog(exhibit: Exhibit, heading: str, body: Node, close: Do, width: float) -> "_Dialog":
    title = Scroll(
        Announced(heading, Style(17, bold=True), "center", words=heading), id="heading area"
    )
    card = Card(column(title, body), padding=(12, 12), name=heading, edge=theme.EDGE, id="dialog")
    way_out = exhibit.visit.session.notation.say("Close")
    return _Dialog(card, way_out, close, width, exhibit.kiosk.low_controls)


@frozen()
class _Dialog(Node):
    """It dims the screen, and a tap anywhere beside it closes it."""

    card: Card
    way_out: str  # the name of all that is beside it
    close: Do | None
    width: float
    is_low: bool
    beside: Node | None = None  # It takes the rest of the screen.

    def place(self, layout: Layout, box: Box) -> None:
        room = box.inset(MARGIN, MARGIN)
        is_above = self.beside and room.width < room.height
        width = room.width if is_above else min(self.width, room.width)
        height = min(
            layout.heights(self.card, width).natural, room.height - (200 if is_above else 0)
        )
        own = Box.around(room.center, width, height)
        if self.is_low or is_above:
            own = own._replace(top=room.bottom - height)
        Veil().place(layout, box)
        if self.beside:
            own = own._replace(left=room.right - width)
            rest = box.rows(own.top - GAP, None) if is_above else box.columns(own.left - GAP, None)
            Card(Space(), color=theme.BACKGROUND).place(layout, box)
            self.beside.place(layout, rest[0].inset(MARGIN, MARGIN))
        hole = own.inset(-_NEAR_MISS, -_NEAR_MISS)
        layout.add(_Outside(name=self.way_out, hole=hole, close=self.close), box)
        self.card.place(layout, own)


@frozen(kw_only=True)
class _Outside(Widget):
    role = "button"
    cursor = "arrow"
    is_tab_stop = False

    hole: Box
    close: Do | None

    def is_at(self, box: Box, point: Point) -> bool:
        return not self.hole.contains(point)

    def click(self, press: Press) -> None:
        if self.is_at(press.box, press.point):
            press.run(self.close)
