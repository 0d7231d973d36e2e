"""Text on a picture, each piece at the first of some places where it covers nothing."""

import math

from .canvas import Canvas, Style
from .geometry import Box, Point
from .theme import Color

_TURNS = (0, 1, -1, 2, -2, 3, -3, 4)  # eighths of a circle from the wanted direction
_BESIDE_A_LINE = 2.5


class Labels:
    def __init__(self, canvas: Canvas, room: Box, backing: Color | None = None) -> None:
        self._canvas, self._backing = canvas, backing
        self._room = room
        self._taken: list[Box] = []
        self._lines: list[tuple[Point, Point]] = []

    def keep_clear(self, *boxes: Box) -> None:
        self._taken += boxes

    def keep_clear_along(self, start: Point, reach: Point) -> None:
        if any(reach):
            self._lines.append((start, reach))

    def put(
        self,
        text: str,
        spot: Point,
        toward: Point,
        style: Style,
        gap: float = 7,
        may_stray: bool = True,
    ) -> bool:
        """Beside a spot, as nearly as possible `toward` some way. Says if there was room."""
        lines, pitch = text.split("\n"), style.line_height
        width = max([self._canvas.text_width(line, style) for line in lines]) + 4
        height, heading = pitch * len(lines), math.atan2(toward[1], toward[0])
        for away in (gap, gap + 12, gap + 26, gap + 44) if may_stray else (gap,):
            for turn in _TURNS:
                angle = heading + turn * math.pi / 4
                dx, dy = math.cos(angle), math.sin(angle)
                outward = 0.5 / max(abs(dx), abs(dy))  # to the box's edge, not a circle's
                left = spot[0] + dx * (away + outward * width) - width / 2
                top = spot[1] + dy * (away + outward * height) - height / 2
                if self._is_free(box := Box(left, top, width, height)):
                    self._taken.append(box)
                    if self._backing:
                        self._canvas.fill(box.inset(1, 1), self._backing)
                    for row, line in enumerate(lines):
                        self._canvas.text(
                            line, Box(left, top + row * pitch, width, pitch), style, "center"
                        )
                    return True
        return False

    def _is_free(self, box: Box) -> bool:
        if not self._room.holds(box):
            return False
        left, top, width, height = box
        for x, y, across, down in self._taken:
            if x - width < left < x + across and y - height < top < y + down:
                return False
        return not any(_crosses(start, reach, box) for start, reach in self._lines)


def _crosses(start: Point, reach: Point, box: Box) -> bool:
    """A line misses a box if it lies to one side of it: across, up and down, or across itself."""
    (dx, dy), wide, tall = reach, box.width / 2 + _BESIDE_A_LINE, box.height / 2 + _BESIDE_A_LINE
    x = start[0] + dx / 2 - box.left - box.width / 2
    y = start[1] + dy / 2 - box.top - box.height / 2
    if abs(x) > wide + abs(dx) / 2 or abs(y) > tall + abs(dy) / 2:
        return False
    return abs(x * dy - y * dx) <= wide * abs(dy) + tall * abs(dx)
