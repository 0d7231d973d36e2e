"""The choice of a contact law: one button, and the menu that it opens."""

from collision_lab.engine.limits import CONTACTS, LABELS, Contact

from ...readings.frames import Notation
from ...session.actions import edits, showing
from ...text.messages import capitalized, message_in
from ...ui import icons, theme
from ...ui.boxes import Card, Layers, Padded, column
from ...ui.buttons import Button, Tile
from ...ui.canvas import LABEL, STRONG
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.node import Layout, Node, do
from ...ui.text import Text
from ...ui.widget import Group, Press, Shortcuts, Widget

NAMES = {
    "smooth": message_in("contact law", "Smooth"),
    "stick": message_in("contact law", "Stick"),
    "soft": message_in("contact law", "Soft"),
}
_BUTTON, _MENU_WIDTH, _MARGIN = "contact law", 300, 6
_SWITCH = do(showing.switch, "shows_laws")


def law_button(contact: Contact, is_open: bool, is_free: bool, notation: Notation) -> Button:
    name = notation.show(NAMES[contact])
    return Button(
        notation.say("Contact law: {law}", law=name),
        _SWITCH,
        is_open,
        id=_BUTTON,
        label=name,
        icon=icons.unfold,
        enabled=is_free,
        tip=notation.say("Contact law: {law}", law=notation.show(LABELS[contact])),
    )


def law_menu(chosen: Contact, notation: Notation) -> Node:
    """A layer over the whole screen."""

    def choice(contact: Contact) -> Tile:
        name, label = notation.show(NAMES[contact]), capitalized(notation.show(LABELS[contact]))
        words = column(Text(name, STRONG), Text(label, LABEL), gap=0)
        action = do(edits.choose_contact, contact)
        return Tile(
            name,
            action,
            contact == chosen,
            child=words,
            padding=(12, 6),
            tip=label,
            opened_by=_BUTTON,
        )

    name = notation.say("Contact law")
    choices = Group(column(*map(choice, CONTACTS), gap=4), name=name)
    card = Card(choices, padding=(6, 6), edge=theme.EDGE)
    menu = Layers((_Outside(id="outside the menu"), _AtButton(card)))
    return Shortcuts(menu, keys=(("Esc", _SWITCH),))


@frozen(kw_only=True)
class _Outside(Widget):
    """A press anywhere else closes the menu."""

    cursor = "arrow"
    is_tab_stop = False

    def press(self, press: Press) -> None:
        press.run(_SWITCH)


@frozen()
class _AtButton(Padded):
    """Above the button, or under it where there is no room."""

    def place(self, layout: Layout, box: Box) -> None:
        button = item.box if (item := layout.find(_BUTTON)) else box
        width = min(_MENU_WIDTH, box.width - 2 * _MARGIN)
        height = layout.heights(self.child, width).natural
        top = button.top - _MARGIN - height
        top = min(top if top > 0 else button.bottom + _MARGIN, box.bottom - height)
        left = min(button.left, box.right - _MARGIN - width)
        self.child.place(layout, Box(left, max(top, 0), width, height))
