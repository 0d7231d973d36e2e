"""Text on a picture, each piece at the first of some places where it covers nothing."""

import math

from .canvas import Canvas, Style
from .geometry import Box, Point

_TURNS = (0, 1, -1, 2, -2, 3, -3, 4)  # eighths of a circle from the wanted direction


class Labels:
    def __init__(self, canvas: Canvas, room: Box) -> None:
        self._canvas = canvas
        self._room = room
        self._taken: list[Box] = []

    def keep_clear(self, box: Box) -> None:
        self._taken.append(box)

    def keep_clear_along(self, start: Point, reach: Point) -> None:
        steps = math.ceil(min(math.hypot(*reach), 400) / 11)
        for step in range(steps + 1 if steps else 0):
            spot = start[0] + reach[0] * step / steps, start[1] + reach[1] * step / steps
            self.keep_clear(Box.around(spot, 5, 5))

    def put(
        self,
        text: str,
        spot: Point,
        toward: Point,
        style: Style,
        gap: float = 7,
        may_stray: bool = True,
    ) -> bool:
        """Beside a spot, as nearly as possible `toward` some way. Whether there was room."""
        lines = text.split("\n")
        width = max(self._canvas.text_width(line, style) for line in lines) + 4
        height = style.line_height * len(lines)
        heading = math.atan2(toward[1], toward[0])
        for away in (gap, gap + 12, gap + 26, gap + 44) if may_stray else (gap,):
            for turn in _TURNS:
                dx, dy = (f(heading + turn * math.pi / 4) for f in (math.cos, math.sin))
                outward = 1 / max(abs(dx), abs(dy))  # to the box's edge, not a circle's
                x = spot[0] + dx * (away + outward * width / 2)
                y = spot[1] + dy * (away + outward * height / 2)
                box = Box.around((x, y), width, height)
                if self._room.holds(box) and not any(map(box.overlaps, self._taken)):
                    self.keep_clear(box)
                    for line, row in zip(lines, box.rows(*[None] * len(lines)), strict=True):
                        self._canvas.text(line, row, style, "center")
                    return True
        return False
