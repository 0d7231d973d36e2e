"""The Working tab: how the selected collision's result follows from its numbers."""

from collections.abc import Sequence

from collision_lab.engine.phrases import phrase

from ...readings.explanation import explanation, impact_of
from ...readings.history import Collision
from ...session.session import Session
from ...ui.button import Button
from ...ui.canvas import Canvas
from ...ui.widget import Widget
from ..parts.working_text import WorkingText
from .collision_card import CollisionCard

_FORMULA_SIZE = 16  # pixels at least, or subscripts blur


class WorkingPanel(CollisionCard):
    name = "working"
    title = phrase("The working")
    promise = phrase("Its sums appear here, step by step.")

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.lines: list[str] = []
        self._to_solver = Button(
            lambda: phrase("Open in solver"), lab.open_in_solver, self._is_solvable
        )

    def widgets(self) -> Sequence[Widget]:
        return self._to_solver, *super().widgets()

    def arrange(self, canvas: Canvas) -> None:
        super().arrange(canvas)
        self._canvas, self._source = canvas, None
        self._title, self._to_solver.box = self._title.columns(None, 124)
        self._text = WorkingText(self.scrollbar, max(_FORMULA_SIZE, min(16 / canvas.scale, 18)))
        self.body = self.body.rows(4, None)[1]
        self.place_scrollbar(self.body)

    def study(self, collision: Collision | None) -> None:
        simulation, frame = self.lab.playback.simulation, self.lab.player.frame
        self.lines = explanation(collision, simulation, frame) if collision else []
        self._text.fill(self._canvas, self.body, self.lines)

    def paint_collision(self, canvas: Canvas) -> None:
        self._text.paint(canvas)

    def _is_solvable(self) -> bool:
        collision, simulation = self.lab.playback.selected, self.lab.playback.simulation
        return bool(collision and impact_of(collision, simulation, self.lab.player.frame))
