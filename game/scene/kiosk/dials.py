"""The big controls: two balls' masses and speeds, and the bounciness."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import NamedTuple

from collision_lab.engine.phrases import phrase_in

from ...session.kiosk import dials
from ...session.kiosk.dials import Dial
from ...session.kiosk.sizes import TARGET
from ...session.kiosk.visit import Visit
from ...session.session import Session
from ...ui import theme
from ...ui.canvas import LABEL, Canvas, Style
from ...ui.slider import Slider, Sliding
from ...ui.theme import Color
from ...ui.widget import Widget
from ..parts.panel import Panel
from .arrangement import GAP
from .buttons import ValueButton

_KNOB = 13


def balls_with_dials(lab: Session) -> tuple[int, ...]:
    """The first, and whichever other was touched last. A gas has none."""
    count = 0 if lab.player.kinds else len(lab.scenario.balls)
    return (0, lab.ui.selected or 1)[:count]


class _Block(NamedTuple):
    name: str
    color: Color
    slider: Slider
    buttons: list[ValueButton]


class Dials(Panel):
    waits_for_input = True

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.lab)
        self._visit = visit
        self._made_for: Hashable = None
        self.blocks: list[_Block] = []

    def widgets(self) -> Sequence[Widget]:
        return [widget for block in self.blocks for widget in (block.slider, *block.buttons)]

    def arrange(self, canvas: Canvas) -> None:
        lab, balls = self.lab, balls_with_dials(self.lab)
        if (made_for := (balls, lab.scenario.mode, len(lab.scenario.balls))) != self._made_for:
            self._made_for = made_for
            self.blocks = [*map(self._ball_block, balls), self._bounciness_block()]
        shares = [None] * len(balls)
        if self.box.height > 200 and balls:
            self._boxes = self.box.rows(*shares, None, gap=GAP)
        elif self.box.height > 100 and balls:
            above, below = self.box.rows(None, None, gap=GAP)
            self._boxes = [*above.columns(*shares, gap=GAP), below]
        else:
            last = 0.26 * self.box.width if balls else None
            self._boxes = self.box.with_height(70).columns(*shares, last, gap=GAP)
        for block, box in zip(self.blocks, self._boxes, strict=True):
            line, width = box.inset(5, 4).rows(None, TARGET + 1)[1], 54 if box.width > 240 else 46
            boxes = line.columns(None, *[width] * len(block.buttons), gap=4)
            for widget, place in zip((block.slider, *block.buttons), boxes, strict=True):
                widget.box = place

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        for block, box in zip(self.blocks, self._boxes, strict=True):
            canvas.card(box)
            above = {"top": box.top + 3, "height": 18.0}
            name = block.slider.box.through(block.buttons[0].box)._replace(**above).inset(4, 0)
            canvas.text(block.name, name, Style(13.5, block.color, bold=True, least=0.55))
            for button in block.buttons[1:]:
                canvas.text(
                    phrase_in("in the exhibit", "speed"),
                    button.box._replace(**above),
                    LABEL._replace(least=0.55),
                    "center",
                )

    def _ball_block(self, ball: int) -> _Block:
        lab, color = self.lab, theme.series_color(ball)
        mass, speed = dials.mass_dial(lab, ball), dials.speed_dial(lab, ball)
        return _Block(
            mass.name,
            color,
            self._slider(mass, dials.MASS_STOPS, color, logarithmic=True),
            [self._button(mass), self._button(speed)],
        )

    def _bounciness_block(self) -> _Block:
        dial = dials.bounciness_dial(self.lab)
        slider = self._slider(dial, dials.BOUNCINESS_STOPS, theme.GOOD, logarithmic=False)
        return _Block(dial.name, theme.GOOD, slider, [self._button(dial)])

    def _slider(
        self, dial: Dial, stops: Sequence[float], color: Color, logarithmic: bool
    ) -> Slider:
        setup = self.lab.setup
        sliding = Sliding(dial.read, dial.turn, setup.finish_gesture, setup.cancel_gesture)
        slider = Slider(sliding, stops, color, logarithmic, _KNOB)
        slider.enabled = dial.is_free
        return slider

    def _button(self, dial: Dial) -> ValueButton:
        return ValueButton(dial.text, partial(self._visit.begin_typing, dial), enabled=dial.is_free)
