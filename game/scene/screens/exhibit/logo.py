"""The museum's logo."""

from ....files.pictures import Picture
from ....ui import theme
from ....ui.canvas import Canvas
from ....ui.frozen import frozen
from ....ui.geometry import Box
from ....ui.node import Layout, Node, Span, State

_WIDEST = 4  # in heights


@frozen()
class Logo(Node):
    """It is decoration, since the title says whose exhibit this is."""

    picture: Picture
    height: float
    background: str = "#ffffff"  # Most logos are made for paper.

    def widths(self, layout: Layout) -> Span:
        width = self.height * min(max(self.picture.width / self.picture.height, 1), _WIDEST)
        return Span(min(width, 2 * self.height), width)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(self.height)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        margin, (_, _, width, height) = 0.1 * self.height, self.picture
        room = Box.around(box.center, box.width, self.height).inset(margin, margin)
        scale = min(room.width / width, room.height / height)
        own = Box.around(box.center, scale * width, scale * height)
        canvas.fill(own.inset(-margin, -margin), theme.own_color(self.background), theme.CORNER)
        canvas.picture(self.picture.data, own)
