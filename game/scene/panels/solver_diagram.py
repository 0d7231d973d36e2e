"""The solver's before-and-after diagram. A line of centers that was given can be dragged."""

import math

from collision_lab.engine.unknowns.problem import ANGLE

from ...session.actions import solving
from ...session.actions.parts import on_worksheet
from ...session.solver.worksheet import Worksheet
from ...text.figures import direction, rounded
from ...text.messages import FieldText
from ...ui.canvas import Canvas
from ...ui.events import Key
from ...ui.frozen import frozen
from ...ui.geometry import Box, Point
from ...ui.node import Layout, Node, Span, State, do
from ...ui.widget import Press, Use, Widget, draw_focus
from .solver_bodies import KNOB
from .solver_picture import WIDTHS, Picture

_TURNS = {"←": 1, "↑": 1, "→": -1, "↓": -1}


@frozen(kw_only=True)
class Diagram(Node):
    role = "picture"

    picture: Picture

    def describe(self) -> tuple[str, object]:
        return self.picture.notation.say("Before and after"), None

    def spoken(self) -> str:
        return self.picture.spoken()

    def widths(self, layout: Layout) -> Span:
        return WIDTHS

    def heights(self, layout: Layout, width: float) -> Span:
        return self.picture.heights(layout.canvas, width)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        self.picture.draw(canvas, box, state)


@frozen(kw_only=True)
class TurnableDiagram(Widget):
    role = "slider"

    picture: Picture
    angle_text: FieldText

    def describe(self) -> tuple[str, object]:
        return self.name, self._angle

    def spoken(self) -> str:
        return f"{self.picture.notation.show(rounded(self._angle, 4))}°. {self.picture.spoken()}"

    def limits(self) -> tuple[float, float]:
        return -180, 180

    def widths(self, layout: Layout) -> Span:
        return WIDTHS

    def heights(self, layout: Layout, width: float) -> Span:
        return self.picture.heights(layout.canvas, width)

    def pivots(self, box: Box) -> list[Point]:
        return self.picture.pivots(box)

    def press(self, press: Press) -> None:
        self.drag(press)

    def drag(self, press: Press) -> None:
        x, y = min(self.pivots(press.box), key=lambda pivot: math.dist(pivot, press.start))
        if math.dist(press.point, (x, y)) > KNOB:
            angle = direction((press.point[0] - x, y - press.point[1]))
            press.run_if_new(do(solving.turn_to), round(angle))

    def cancel(self, use: Use) -> None:
        use.run(do(on_worksheet, Worksheet.type_text, ANGLE, self.angle_text))

    def key(self, key: Key, use: Use) -> bool:
        if key.name in _TURNS:
            steps = _TURNS[key.name] * (10 if key.shift else 1)
            use.run(do(on_worksheet, Worksheet.nudge, ANGLE, steps))
        return key.name in _TURNS

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        self.picture.draw(canvas, box, state)
        draw_focus(canvas, box, state)

    @property
    def _angle(self) -> float:
        return direction(self.picture.sketch.normal or (1, 0))
