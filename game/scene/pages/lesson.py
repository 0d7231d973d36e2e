"""Writing a lesson: its steps on the left, and the chosen one's details on the right."""

from collections.abc import Hashable, Sequence
from functools import partial

from collision_lab.engine.phrases import from_scenario, phrase, phrase_in

from ...files.lesson import MAX_STEPS
from ...session.notices import Notice
from ...session.session import Session
from ...ui import theme
from ...ui.button import Button
from ...ui.canvas import Canvas, Style
from ...ui.controls import Controls
from ...ui.keyboard import Key
from ...ui.list_box import Item, ListBox, Listing
from ...ui.number_field import TextField, words
from ...ui.widget import Widget
from ..parts.panel import CLOSE_WIDTH, Page
from .step_form import StepForm


class LessonPage(Page):
    name = "lesson"
    title = phrase("Write a lesson")

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        draft, lessons = lab.draft, lab.lessons
        self.name_field = TextField(
            words(lambda: draft.lesson.title, draft.retitle),
            lab.clock,
            phrase("The lesson’s title"),
        )
        self.steps = ListBox(Listing(self._items, lambda: draft.chosen, self._choose))
        self._add = Button(
            lambda: phrase("+ Add the present set-up as a step"),
            lambda: draft.add_step(lab.player.frame, lab.settings.language),
            lambda: draft.can_add,
            lit=lambda: True,
        )
        self._order = [
            Button(
                lambda: phrase_in("in a list", "Up"),
                partial(draft.move_step, -1),
                partial(draft.can_move, -1),
            ),
            Button(
                lambda: phrase_in("in a list", "Down"),
                partial(draft.move_step, 1),
                partial(draft.can_move, 1),
            ),
            Button(lambda: phrase("Remove"), draft.remove_step, lambda: lessons.can_start),
            Button(lambda: phrase("Undo"), draft.undo, lambda: draft.can_undo),
        ]
        self._finish = [
            Button(
                lambda: phrase("Try it"),
                lambda: lessons.go_to(draft.chosen),
                lambda: lessons.can_start,
            ),
            Button(lambda: phrase("Save the lesson…"), self._save, lambda: lessons.can_start),
        ]
        self.form = StepForm(lab)

    @property
    def hint(self) -> str:
        return phrase(
            "Close this page to set up the next step, and come back with Ctrl+L. A "
            "lesson has up to {count} steps.",
            count=MAX_STEPS,
        )

    @property
    def message(self) -> Notice:
        message, note = super().message, self.lab.draft.overflow_note
        return Notice("note", note) if note and message.kind == "hint" else message

    def widgets(self) -> Sequence[Widget]:
        form = self.form.widgets() if self.lab.draft.step else ()
        return (
            self.name_field,
            self._add,
            *self.steps.widgets(),
            *self._order,
            *form,
            *self._finish,
            self.close,
        )

    def key(self, key: Key, controls: Controls) -> bool:
        if key.name == "Ctrl+Z":
            self.lab.draft.undo()
        return key.name == "Ctrl+Z"

    def scroll(self, rows: int) -> None:
        self.steps.scrollbar.scroll(rows)

    def content(self) -> Hashable:
        return super().content(), self.lab.draft.step and self.form.content()

    def arrange(self, canvas: Canvas) -> None:
        super().arrange(canvas)
        _, self._finish[0].box, self._finish[1].box, _ = self.top.columns(
            None, 80, 150, CLOSE_WIDTH, gap=8
        )
        left, self._details = self.body.columns(320, None, gap=22)
        name, add, steps, order = left.rows(34, 34, None, 32, gap=9)
        self.steps.place(steps)
        self.name_field.box, self._add.box, order = (
            box.columns(None, 14)[0] for box in (name, add, order)
        )
        for button, box in zip(
            self._order,
            canvas.fit_columns(order, [b.label for b in self._order], 14, gap=5),
            strict=True,
        ):
            button.box = box
        self.form.place(self._details)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self.lab.draft.step:
            self.form.paint(canvas)
        else:
            advice = phrase("Set up the balls in the lab, and then add that as the first step.")
            canvas.text(advice, self._details.with_height(30), Style(18, theme.MUTED), "center")

    def _items(self) -> list[Item]:
        steps = self.lab.draft.lesson.steps
        return [
            Item(f"{n}   " + (from_scenario(step.title) or phrase("Untitled")))
            for n, step in enumerate(steps, 1)
        ]

    def _choose(self, row: int) -> None:
        self.lab.draft.chosen = row

    def _save(self) -> None:
        self.lab.lessons.go_to(0)
        self.lab.documents.save_as(from_first_step=True)
