"""At the end of the status bar: presentation mode, sound, and the settings."""

from collections.abc import Callable, Hashable
from functools import partial

from ...session.session import Session
from ...ui import icons
from ...ui.button import Button, Icon
from ...ui.canvas import LABEL, Canvas
from ...ui.layout import Point
from ...ui.theme import Color
from ..actions import lab_actions
from ..actions.action import Action
from ..parts.panel import ButtonBar


class RoomBar(ButtonBar):
    widths = (None, 32, None)
    waits_for_input = True

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.buttons = (
            _SmallButton(lab, lab_actions.PRESENT, lambda: lab_actions.PRESENT.label, icons.screen),
            _SmallButton(lab, lab_actions.MUTE, lambda: "", self._speaker),
            _SmallButton(
                lab, lab_actions.PREFERENCES, lambda: lab_actions.PREFERENCES.label, icons.globe
            ),
        )

    def content(self) -> Hashable:
        return self.lab.settings.preferences.sound

    def _speaker(self, canvas: Canvas, center: Point, color: Color) -> None:
        (icons.sound if self.lab.settings.preferences.sound else icons.silence)(
            canvas, center, color
        )


class _SmallButton(Button):
    def __init__(
        self, lab: Session, action: Action, label: Callable[[], str], picture: Icon
    ) -> None:
        super().__init__(label, partial(action.run, lab))
        self.tip, self._picture = action.tip, picture

    def draw(self, canvas: Canvas) -> None:
        ink = self.draw_face(canvas, lit=False)
        picture, words = self.box.columns(32 if not self.label else 28, None)
        self._picture(canvas, picture.center, ink)
        canvas.text(self.label, words.columns(None, 5)[0], LABEL._replace(color=ink))
