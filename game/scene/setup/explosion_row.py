"""The set-up's row for an explosion."""

from collision_lab.engine.phrases import phrase

from ...session.session import Session
from ...session.setup import explosions
from ...session.setup.fields import EXPLOSION_FIELDS, Field
from ...ui import theme
from ...ui.button import Button
from ...ui.canvas import BODY, Canvas
from ...ui.checkbox import Checkbox
from ...ui.layout import Box
from ...ui.number_field import NumberField
from ...ui.widget import Widget
from .rows import number_field

_WORDS = (phrase("balls"), phrase("and"), phrase("at t (s)"), phrase("with energy (J)"))


class ExplosionRow:
    """It shows one at a time. A file can hold more, and then a button goes through them."""

    def __init__(self, lab: Session) -> None:
        self._lab = lab
        self._row = 0
        self._fields: dict[int, dict[str, NumberField]] = {}
        self._line = Box()
        self._explode = Checkbox(
            phrase("Explode"), lambda: self._count > 0, self._switch, self._is_free
        )
        self._next = Button(
            lambda: phrase("{number} of {count}", number=self.row + 1, count=self._count),
            self._turn,
        )
        self._together = Button(
            lambda: phrase("Put together"),
            lambda: lab.setup.put_together(self.row),
            lambda: (
                self._count > 0
                and self._is_free()
                and not explosions.start_together(lab.scenario, self.row)
            ),
        )

    @property
    def row(self) -> int:
        return self._row if self._row < self._count else 0

    @property
    def fields(self) -> dict[str, NumberField]:
        if (row := self.row) not in self._fields:
            self._fields[row] = {
                name: number_field(self._lab, Field(name, explosion=row))
                for name in EXPLOSION_FIELDS
            }
        return self._fields[row]

    def widgets(self) -> list[Widget]:
        widgets = [self._explode, self._next, *self.fields.values(), self._together]
        boxes = self._boxes()
        for widget, box in zip(widgets, (*boxes[:2], *boxes[3::2], boxes[-1]), strict=False):
            widget.box = box
        return [widget for widget in widgets if widget is not self._next or self._count > 1]

    def place(self, line: Box, canvas: Canvas) -> None:
        self._line = line

    def paint(self, canvas: Canvas) -> None:
        style = BODY._replace(color=theme.MUTED if self._count else theme.DISABLED)
        for words, box in zip(_WORDS, self._boxes()[2::2], strict=False):
            canvas.text(words, box, style, "right")

    @property
    def _count(self) -> int:
        return len(self._lab.scenario.explosions)

    def _boxes(self) -> list[Box]:
        counter = 68 if self._count > 1 else 0
        *boxes, _, button = self._line.columns(
            92, counter, 46, 42, 30, 42, 58, 54, 112, 58, None, 108, gap=4
        )
        return [*boxes, button]

    def _is_free(self) -> bool:
        return self._lab.setup.allows("explosion")

    def _switch(self) -> None:
        if self._count:
            self._lab.setup.remove_explosion(self.row)
        else:
            self._lab.setup.add_explosion(near=self._lab.ui.selected)

    def _turn(self) -> None:
        self._row = (self.row + 1) % self._count
