"""Boxes in layout units, and ways to cut them up."""

from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    left: float = 0
    top: float = 0
    width: float = 0
    height: float = 0

    @classmethod
    def around(cls, center: Point, width: float, height: float) -> "Box":
        return cls(center[0] - width / 2, center[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def center(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def contains(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def holds(self, other: "Box") -> bool:
        (left, top, width, height), (x, y, across, down) = self, other
        return left <= x and top <= y and x + across < left + width and y + down < top + height

    def overlaps(self, other: "Box") -> bool:
        (left, top, width, height), (x, y, across, down) = self, other
        return x - width < left < x + across and y - height < top < y + down

    def within(self, other: "Box") -> "Box":
        """The part of it that is inside the other."""
        (left, top, width, height), (x, y, across, down) = self, other
        right, bottom = min(max(left + width, x), x + across), min(max(top + height, y), y + down)
        left, top = min(max(left, x), x + across), min(max(top, y), y + down)
        return Box(left, top, right - left, bottom - top)

    def nearest(self, point: Point) -> Point:
        """The point itself, or else the closest one on the edge."""
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)

    def inset(self, x: float, y: float) -> "Box":
        return Box(self.left + x, self.top + y, self.width - 2 * x, self.height - 2 * y)

    def with_height(self, height: float) -> "Box":
        return Box.around(self.center, self.width, height)

    def columns(self, *widths: float | None, gap: float = 0) -> list["Box"]:
        """Side by side. Those whose width is None share what is left."""
        spans = _spans(self.left, self.width, widths, gap)
        return [Box(left, self.top, width, self.height) for left, width in spans]

    def rows(self, *heights: float | None, gap: float = 0) -> list["Box"]:
        spans = _spans(self.top, self.height, heights, gap)
        return [Box(self.left, top, self.width, height) for top, height in spans]

    def through(self, other: "Box") -> "Box":
        """From this box's top left corner to the other's bottom right."""
        return Box(self.left, self.top, other.right - self.left, other.bottom - self.top)


def along(start: Point, way: Point, times: float) -> Point:
    return start[0] + way[0] * times, start[1] + way[1] * times


def _spans(start: float, length: float, sizes: Sequence[float | None], gap: float) -> list[Point]:
    spare = length - sum(size or 0 for size in sizes) - gap * (len(sizes) - 1)
    spans = []
    for wanted in sizes:
        size = spare / sizes.count(None) if wanted is None else wanted
        spans.append((start, size))
        start += size + gap
    return spans
