"""Something that a key or a button does."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from collision_lab.engine.phrases import joined, phrase_in

from ...session.session import Session
from ...ui.button import Button, Icon
from ...ui.checkbox import Checkbox
from ...ui.keyboard import COMMAND_KEY

_CAPS = (
    *(phrase_in("key", "Ctrl"), phrase_in("key", "Shift"), phrase_in("key", "Space")),
    *(phrase_in("key", "Home"), phrase_in("key", "End"), phrase_in("key", "Delete")),
    *(phrase_in("key", "Page Up"), phrase_in("key", "Page Down")),
)


class Action(NamedTuple):
    label: str
    keys: tuple[str, ...]
    help: str
    run: Callable[[Session], None]
    enabled: Callable[[Session], bool] = lambda lab: True
    repeats: bool = False  # while its key is held
    cancels_drag: bool = False
    works_over_cover: bool = False
    takes_typing: bool = False  # what is typed in a field is applied first
    is_on: Callable[[Session], bool] = lambda lab: False  # which lights its button

    def button(self, lab: Session, icon: Icon | None = None) -> Button:
        run, enabled = partial(self.run, lab), partial(self.enabled, lab)
        lit = partial(self.is_on, lab)
        button = Button(lambda: self.label, run, enabled, icon, self.repeats, lit)
        button.tip = self.tip
        return button

    def checkbox(self, lab: Session) -> Checkbox:
        checkbox = Checkbox(self.label, partial(self.is_on, lab), partial(self.run, lab))
        checkbox.tip = self.tip
        return checkbox

    @property
    def key(self) -> str:
        """As it is printed on the user's keyboard."""
        keys = self.keys[0].replace("Ctrl", COMMAND_KEY).split("+")
        return joined("+", (next((cap for cap in _CAPS if cap == key), key) for key in keys))

    @property
    def tip(self) -> str:
        return self.help + " (" + self.key + ")" if self.keys else ""
