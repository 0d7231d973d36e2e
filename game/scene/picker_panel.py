"""The further scenarios behind “More…”, each with a picture and a sentence on what to watch."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from collision_lab.engine import Scenario

from ..files.document import MORE, preset
from ..state.crowd import Kinds, is_crowd
from ..state.lab import Lab
from ..widgets import theme
from ..widgets.button import Button
from ..widgets.canvas import LABEL, STRONG, Canvas
from ..widgets.controls import Controls
from ..widgets.keyboard import Key
from ..widgets.layout import Box
from ..widgets.widget import Widget
from . import marks
from .arena_floor import paint_walls
from .panel import Cover

_COLUMNS = 4
_STRIDES = {"←": -1, "→": 1, "↑": -_COLUMNS, "↓": _COLUMNS}
_SENTENCE = LABEL._replace(size=13)


class PickerPanel(Cover):
    title = "More scenarios"

    def __init__(self, lab: Lab) -> None:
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
    def __init__(self, lab: Lab, name: str) -> None:
        # Read only when shown: scattering the gases would slow down every start.
        self._scenario = partial(preset, name)
        super().__init__(lambda: self._scenario().title, lambda: lab.open(self._scenario()))

    def draw(self, canvas: Canvas) -> None:
        scenario = self._scenario()
        self.draw_face(canvas, lit=False, corner=theme.PANEL_CORNER)
        picture, _, title, *lines = self.box.inset(10, 9).rows(None, 4, 22, 17, 17, 17)
        with canvas.clipped(picture):
            canvas.keep(picture, scenario.title, partial(_paint_picture, canvas, picture, scenario))
        canvas.text(scenario.title, title, STRONG)
        texts = canvas.wrap(scenario.description, _SENTENCE, title.width, len(lines))
        for text, line in zip(texts, lines, strict=False):
            canvas.text(text, line, _SENTENCE)


def _paint_picture(canvas: Canvas, picture: Box, scenario: Scenario) -> None:
    """The start of a scenario: the arena's whole width, and as much of its height as fits."""
    arena = scenario.arena
    scale = (picture.width - 6) / arena.width
    floor = Box.around(picture.center, arena.width * scale, arena.height * scale)
    centers = np.add(scenario.discs[:, :2] * (scale, -scale), picture.center)
    radii = scenario.discs[:, 2] * scale
    canvas.fill(picture, theme.WELL)
    if scenario.mode == "1d":
        canvas.fill(floor.with_height(3), theme.CHOSEN)
    paint_walls(canvas, floor, scenario)
    if is_crowd(scenario):
        marks.Crowd(radii, Kinds(scenario).of_ball).draw(canvas, centers)
        return
    for index, (x, y) in enumerate(centers.tolist()):
        marks.ball(canvas, (x, y), max(radii[index], 3), index)
    for a, b in (explosion.balls for explosion in scenario.explosions):
        x, y = (centers[a] * radii[b] + centers[b] * radii[a]) / (radii[a] + radii[b])
        marks.spark(canvas, (x, y))
    for index, ball in enumerate(scenario.balls):
        if speed := float(np.hypot(*ball.velocity)):
            ux, uy = ball.velocity[0] / speed, -ball.velocity[1] / speed
            rim = np.multiply((ux, uy), radii[index])
            tail = centers[index] + ((0, -radii[index] - 9) if scenario.mode == "1d" else rim)
            marks.arrow(canvas, tuple(tail), (30 * ux, 30 * uy), marks.arrow_color(index))
