"""A hint with no words: a hand that shows which control to move, and which way."""

import math

from ...files.challenge_file import Control
from ...session.kiosk.visit import Visit
from ...session.setup.fields import WALL_E_FIELD, Field
from ...ui.canvas import Canvas
from ...ui.frozen import frozen
from ...ui.geometry import Box, Point, along
from ...ui.node import Layout, Node, State
from ...ui.slider import Slider
from ..arena import marks
from ..arena.tabletop.hand import paint_hand
from . import shapes

_GESTURE = 2.0  # s
SHOWS_THE_WAY_AFTER = 2.0  # s in which nothing was changed


@frozen()
class Pointer(Node):
    """It finds its control in the layout, so it must be placed last."""

    bleed = 110

    control: object  # its id
    to: float | None  # on a slider
    is_upward: bool
    age: float | None  # of the gesture, or None while it is not shown

    def place(self, layout: Layout, box: Box) -> None:
        if not (item := layout.find(self.control)):
            return
        ends = [along(item.box.center, (item.box.width, item.box.height), -0.25)] * 2
        if isinstance(item.node, Slider) and self.to is not None:
            ends = [item.node.knob_at(item.box, value) for value in (item.node.value, self.to)]
        (left, y), (right, _) = sorted(ends)
        layout.add(self, Box(left, y, right - left, 0))

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        if self.age is not None:
            ends = (box.left, box.top), (box.right, box.top)
            start, end = ends if self.is_upward else ends[::-1]
            paint_gesture(canvas, start, end, self.age, turn=-1)


def pointer_of(visit: Visit) -> Node | None:
    """At a hint's slider; or, for a newcomer, at Go and then at Next."""
    if not (tries := visit.tries) or tries.current:
        return None
    host, scenario = visit.session.host, visit.session.scenario
    waited = host.clock() - tries.rewound_at
    age = gesture_age(waited, host.reduces_motion)
    if hint := tries.hint_to_show:
        if is_on_the_table(hint.control):
            return None
        control = hint.control
        field = WALL_E_FIELD if control.is_of_the_walls(scenario) else Field(*control)
        to = hint.to * (1 if field.unit else 100)
        return Pointer(("dial", field), to, hint.to > control.value_in(scenario), age, id="pointer")
    is_new = not (visit.solved or tries.is_as_last_tried or tries.first_throw)
    if not (is_new or (visit.next_challenge and len(visit.solved) == 1)):
        return None
    return Pointer("go", None, True, age if waited > SHOWS_THE_WAY_AFTER else None, id="pointer")


def is_on_the_table(control: Control) -> bool:
    return control.name in ("position", "velocity")


def gesture_age(waited: float, is_still: bool) -> float:
    return 0.2 * _GESTURE if is_still else waited % _GESTURE


def paint_gesture(canvas: Canvas, start: Point, end: Point, age: float, turn: int = 1) -> None:
    """The hand presses, slides along an arrow, and lifts. A `turn` of −1 inverts it."""
    share, reach = age / _GESTURE, along(end, start, -1)
    if math.hypot(*reach) > 1:
        marks.wide_arrow(canvas, start, reach, shapes.DARK, 9, 20, 13)
        marks.wide_arrow(canvas, start, along((0, 0), reach, 0.98), shapes.GOLD, 5, 15, 9)
    tip = along(start, reach, min(max((share - 0.25) / 0.45, 0), 1))
    is_pressed = 0.15 < share < 0.8
    if is_pressed:
        canvas.ring(tip, 19, shapes.GOLD, 4)
    paint_hand(canvas, tip, is_pressed, turn)
