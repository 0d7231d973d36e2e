"""The file chooser."""

from collections.abc import Hashable, Sequence
from functools import partial

from collision_lab.engine.phrases import phrase

from ...session.notices import Notice
from ...session.saving.chooser import MOST_ENTRIES, Chooser
from ...session.session import Session
from ...ui import icons, theme
from ...ui.button import Button
from ...ui.canvas import BODY, Canvas
from ...ui.controls import Controls
from ...ui.keyboard import Key
from ...ui.list_box import Item, ListBox, Listing
from ...ui.number_field import TextField, words
from ...ui.widget import Widget
from ..parts.panel import Page

_MOST_PLACES = 12


class ChooserPage(Page):
    name = "chooser"

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        typing = words(lambda: self.chooser.name, lambda text: self.chooser.type_name(text))
        self.name_field = TextField(
            typing._replace(
                commits_as_typed=True,
                nudge=lambda _, steps: self.chooser.move(-steps),
                submit=self._accept,
                revert=self.back_out,
            ),
            lab.clock,
            hint=phrase("A name, or a whole path"),
        )
        self.name_field.keeps_focus = True
        self.entries = ListBox(
            Listing(
                lambda: self._items,
                lambda: self.chooser.chosen,
                lambda row: self.chooser.choose(row),
                self._accept,
            ),
            has_icons=True,
        )
        self.close = Button(lambda: phrase("Cancel"), self._cancel)
        self._go = Button(self._verb, self._accept_or_replace, lit=lambda: True)
        self._places = [
            Button(partial(self._place_name, row), partial(self._go_to_place, row))
            for row in range(_MOST_PLACES)
        ]
        self._listed: object = None
        self._items: list[Item] = []

    @property
    def chooser(self) -> Chooser:
        assert self.lab.documents.chooser is not None  # the page is shown only with one
        return self.lab.documents.chooser

    @property
    def first_focus(self) -> Widget:
        return self.name_field

    @property
    def message(self) -> Notice:
        if path := self.chooser.to_replace:
            return Notice(
                "error",
                phrase(
                    "{name} is already there. Press Replace, or change the name.", name=path.name
                ),
            )
        return super().message

    @property
    def hint(self) -> str:
        many = phrase("Only the first {count:,} are listed. ", count=MOST_ENTRIES) * (
            len(self._items) > MOST_ENTRIES
        )
        return many + phrase(
            "Type a name, or choose with ↑ and ↓. Enter goes into a folder, and .. goes up."
        )

    def widgets(self) -> Sequence[Widget]:
        chooser = self.chooser
        if self._listed is not chooser.entries:
            self._listed = chooser.entries
            self._items = [
                Item(e.name, icons.folder if e.is_folder else None) for e in chooser.entries
            ]
        places = self._places[: len(chooser.places)]
        return self.name_field, self._go, *self.entries.widgets(), *places, self.close

    def key(self, key: Key, controls: Controls) -> bool:
        if key.name == "Enter" and not key.repeated:  # after a click in the list
            self._accept()
            controls.set_focus(self.name_field)
        return key.name == "Enter"

    def scroll(self, rows: int) -> None:
        self.entries.scrollbar.scroll(3 * rows)

    def back_out(self) -> None:
        """A step at a time: slow work, then the question, then the page."""
        if self.lab.jobs.doing:
            self.lab.jobs.cancel()
        elif self.chooser.to_replace:
            self.chooser.to_replace = None
        else:
            self.lab.documents.leave_chooser()

    def content(self) -> Hashable:
        self.title = self.chooser.request.title
        return super().content(), self.title, self.chooser.folder

    def arrange(self, canvas: Canvas) -> None:
        super().arrange(canvas)
        places, main = self.body.columns(150, None, gap=16)
        boxes = places.rows(26, *[34] * _MOST_PLACES, gap=6)[1:]
        for button, box in zip(self._places, boxes, strict=True):
            button.box = box
        self._folder, entries, last = main.rows(26, None, 36, gap=6)
        self.entries.place(entries.rows(None, 4)[0])
        self.name_field.box, self._go.box, _ = last.columns(None, 120, 4, gap=10)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        style, box = BODY._replace(color=theme.MUTED), self._folder
        canvas.text(canvas.abridged(str(self.chooser.folder), style, box.width, True), box, style)

    def _verb(self) -> str:
        return phrase("Replace") if self.chooser.to_replace else self.chooser.request.verb

    def _accept(self) -> None:
        self.lab.notices.report = None
        self.chooser.accept()

    def _accept_or_replace(self) -> None:
        """Enter in the field never replaces, so that pressing it twice cannot."""
        if self.chooser.to_replace:
            self.chooser.replace()
        else:
            self._accept()

    def _cancel(self) -> None:
        self.lab.jobs.cancel()
        self.lab.documents.leave_chooser()

    def _place_name(self, row: int) -> str:
        return next((name for name, _ in self.chooser.places[row:]), "")

    def _go_to_place(self, row: int) -> None:
        self.lab.notices.report = None
        self.chooser.go_to(self.chooser.places[row][1])
