"""The exhibit's rows of buttons."""

from collision_lab.engine.phrases import phrase

from ...session.kiosk.visit import Visit
from ...ui import icons
from ...ui.canvas import Canvas
from ...ui.layout import Point
from ...ui.theme import Color
from ..parts.panel import ButtonBar
from .arrangement import GAP
from .buttons import BigButton


class PlayBar(ButtonBar):
    gap = GAP

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.lab)
        self._visit = visit
        self.buttons = (
            BigButton(self._label, visit.go, self._icon, lit=lambda: True, size=19),
            BigButton(lambda: phrase("Rewind"), visit.lab.reset, icons.undo),
        )

    def arrange(self, canvas: Canvas) -> None:
        self.widths = (0.58 * self.box.width, None)
        super().arrange(canvas)

    def _label(self) -> str:
        if self.lab.lessons.hides_result:
            return phrase("Guess")
        if self._visit.next_challenge:
            return phrase("Next")
        return phrase("Pause") if self.lab.playback.running else phrase("Go")

    def _icon(self, canvas: Canvas, center: Point, color: Color) -> None:
        (icons.pause if self.lab.playback.running else icons.play)(canvas, center, color)


class ToolBar(ButtonBar):
    gap = GAP
    waits_for_input = True

    def __init__(self, visit: Visit, has_languages: bool) -> None:
        super().__init__(visit.lab)
        numbers = BigButton(lambda: phrase("Numbers"), visit.switch_tables, icons.table)
        language = BigButton(
            lambda: visit.lab.settings.language.name, visit.ask_language, icons.globe
        )
        self.buttons = (numbers, *[language] * has_languages)
        self.widths = (None,) * len(self.buttons)
