"""The screen outside the opening hours."""

from ....ui import theme
from ....ui.canvas import Canvas
from ....ui.frozen import frozen
from ....ui.geometry import Box
from ....ui.node import Node, State

_BLACK = theme.own_color("#000000")


@frozen()
class Dark(Node):
    """It is black in every theme."""

    is_opaque = True

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        canvas.fill(box, _BLACK)
