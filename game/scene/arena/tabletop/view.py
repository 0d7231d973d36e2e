"""Where things are on the table, which an upright screen turns upright."""

from ....session.kiosk.dials import TOP_SPEED
from ....session.kiosk.sizes import TARGET
from ....ui.geometry import Box
from ....ui.theme import Color
from .. import looks
from ..moment import Moment
from ..view import ArenaView

RIM = 9


class TableView(ArenaView):
    """Upright, x points up the screen: the table is turned, and not mirrored."""

    has_lanes = False

    def __init__(self, moment: Moment, box: Box, is_upright: bool) -> None:
        self.is_upright = is_upright
        super().__init__(moment, box, TARGET / 2, TOP_SPEED)

    def line_color(self, ball: int) -> Color:
        return looks.line_color_of(self.moment.scenario, ball)

    def fit(self, largest: float) -> tuple[float, Box]:
        """A track lies in a table as broad as there is room for."""
        arena, room = self.moment.scenario.arena, self.box.inset(RIM, RIM)
        long, broad = (room.height, room.width) if self.is_upright else (room.width, room.height)
        needed = 1.1 * largest if self.moment.on_track else arena.height
        scale = max(min(long / arena.width, broad / needed), 1e-6)
        long, broad = arena.width * scale, broad if self.moment.on_track else needed * scale
        return scale, Box.around(
            room.center, *((broad, long) if self.is_upright else (long, broad))
        )
