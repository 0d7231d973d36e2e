"""The further scenarios behind “More…”, each with a picture and a sentence on what to watch."""

from collections.abc import Sequence
from functools import partial

from collision_lab.engine.phrases import from_scenario, phrase

from ...files.document import MORE, preset
from ...session.session import Session
from ...ui import theme
from ...ui.button import Button
from ...ui.canvas import LABEL, STRONG, Canvas
from ...ui.controls import Controls
from ...ui.keyboard import Key
from ...ui.widget import Widget
from ..arena.thumbnail import paint_thumbnail
from ..parts.panel import Cover

_COLUMNS = 4
_STRIDES = {"←": -1, "→": 1, "↑": -_COLUMNS, "↓": _COLUMNS}
_SENTENCE = LABEL._replace(size=13)


class MorePage(Cover):
    name = "more"
    title = phrase("More scenarios")

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self._cards = [_Card(lab, name) for name in MORE]

    def widgets(self) -> Sequence[Widget]:
        return (*self._cards, self.close)

    def key(self, key: Key, controls: Controls) -> bool:
        if key.name in _STRIDES:
            now = next((index for index, card in enumerate(self._cards) if card.focused), None)
            index = 0 if now is None else (now + _STRIDES[key.name]) % len(self._cards)
            controls.set_focus(self._cards[index])
        return key.name in _STRIDES

    def arrange(self, canvas: Canvas) -> None:
        super().arrange(canvas)
        rows = self.body.rows(*[None] * -(-len(MORE) // _COLUMNS), gap=12)
        boxes = [box for row in rows for box in row.columns(*[None] * _COLUMNS, gap=12)]
        for card, box in zip(self._cards, boxes, strict=False):
            card.box = box


class _Card(Button):
    def __init__(self, lab: Session, name: str) -> None:
        # Read only when shown: scattering the gases would slow down every start.
        self._scenario = partial(preset, name)
        super().__init__(
            lambda: self._scenario().title, lambda: lab.documents.load(self._scenario())
        )

    def draw(self, canvas: Canvas) -> None:
        scenario = self._scenario()
        self.draw_face(canvas, lit=False, corner=theme.PANEL_CORNER)
        picture, _, title, *lines = self.box.inset(10, 9).rows(None, 4, 22, 17, 17, 17)
        paint_thumbnail(canvas, picture, scenario)
        canvas.text(from_scenario(scenario.title), title, STRONG)
        canvas.paragraph(from_scenario(scenario.description), lines, _SENTENCE)
