"""The lab's two tables, with buttons for fingers in place of their own small ones."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from collision_lab.engine.phrases import phrase

from ...session.kiosk.visit import Visit
from ...ui import icons
from ...ui.canvas import Canvas
from ..cards.impact import ImpactPanel
from ..cards.right_now import RightNowPanel
from ..parts.panel import ButtonBar, ListPanel, Panel
from .arrangement import GAP
from .buttons import BigButton
from .story_panel import CALM


class Untouchable(Panel):
    """Another panel's picture, without its controls."""

    def __init__(self, inner: Callable[[], Panel], holds_for: float = CALM) -> None:
        super().__init__(inner().lab)
        self._inner, self.holds_for = inner, holds_for
        self._placed: Panel | None = None

    def arrange(self, canvas: Canvas) -> None:
        self._canvas, self._placed = canvas, None

    def content(self) -> Hashable:
        if (inner := self._inner()) is not self._placed:
            self._placed = inner
            inner.place(self.box, self._canvas)
        inner.widgets()  # which fits its rows
        return inner, inner.content(), isinstance(inner, ListPanel) and inner.scrollbar.first

    def paint(self, canvas: Canvas) -> None:
        self._inner().paint(canvas)


class TablesBar(ButtonBar):
    gap = GAP

    def __init__(self, visit: Visit, shows_both: Callable[[], bool]) -> None:
        super().__init__(lab := visit.lab)
        self.tables = RightNowPanel(lab), ImpactPanel(lab, is_plain=True)
        self.chosen: ListPanel = self.tables[1]
        self._shows_both = shows_both
        self._close = BigButton(
            lambda: phrase("Close"), visit.switch_tables, icons.cross, lit=lambda: True
        )
        self._other = BigButton(lambda: phrase("Other table"), self._switch, icons.table)
        self._steps = [
            BigButton(
                lambda: "", partial(self._scroll, -1), icons.upward, partial(self._can_scroll, -1)
            ),
            BigButton(
                lambda: "", partial(self._scroll, 1), icons.downward, partial(self._can_scroll, 1)
            ),
        ]
        self._play = BigButton(
            lambda: phrase("Pause") if lab.playback.running else phrase("Go"), visit.go
        )

    def arrange(self, canvas: Canvas) -> None:
        other = [self._other] * (not self._shows_both())
        steps = self._steps * (len(self.lab.scenario.balls) > 2)
        self.buttons = (self._close, *other, self._play, *steps)
        self.widths = (*[None] * (len(other) + 2), *[56] * len(steps))
        super().arrange(canvas)

    @property
    def _shown(self) -> Sequence[ListPanel]:
        return self.tables if self._shows_both() else (self.chosen,)

    def _switch(self) -> None:
        self.chosen = self.tables[self.chosen is self.tables[0]]

    def _can_scroll(self, rows: int) -> bool:
        return any(table.scrollbar.can_scroll(rows) for table in self._shown)

    def _scroll(self, rows: int) -> None:
        for table in self._shown:
            table.scroll(rows)
