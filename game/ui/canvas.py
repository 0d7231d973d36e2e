"""What a host draws on. Places and sizes are in layout units, and text is already translated."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from . import theme
from .geometry import Box, Point
from .theme import Color

Align = Literal["left", "center", "right"]


class Style(NamedTuple):
    size: float = theme.BODY
    color: Color = theme.TEXT
    bold: bool = False

    @property
    def line_height(self) -> float:
        return round(1.25 * self.size)


BODY, STRONG, QUIET = Style(), Style(bold=True), Style(color=theme.MUTED)
LABEL = Style(theme.SMALL, theme.MUTED)
HEADING, TITLE = Style(theme.HEADING, bold=True), Style(theme.TITLE, bold=True)


class Canvas(Protocol):
    size: tuple[int, int]  # in pixels
    density: float | None  # pixels in one of a browser's own, which its zoom enlarges
    scale: float  # pixels per layout unit
    theme_name: str

    @property
    def visible(self) -> Box:
        """The part that can be drawn on just now."""

    def use(self, scale: float, theme_name: str) -> None: ...

    def recolor(self, swaps: Mapping[Color, Color]) -> None:
        """From now on, draw each of these colors as another."""

    def clipped(self, box: Box) -> AbstractContextManager[None]: ...

    def backdrop(self, box: Box, look: Hashable, paint: Callable[[], None]) -> None:
        """Cover a box with what `paint` draws. A host may keep the picture for an equal `look`."""

    def fill(self, box: Box, color: Color, corner: float = 0) -> None: ...

    def outline(self, box: Box, color: Color, corner: float, width: float = 1) -> None: ...

    def dim(self, box: Box, color: Color, share: float) -> None:
        """Fade what is there toward a color."""

    def rule(self, start: Point, end: Point, color: Color, width: float = 1) -> None:
        """A crisp line that runs right or down."""

    def disc(self, center: Point, radius: float, color: Color) -> None: ...

    def discs(self, centers: NDArray[np.float64], radius: float, color: Color) -> None: ...

    def ring(self, center: Point, radius: float, color: Color, width: float) -> None: ...

    def polygon(self, origin: Point, corners: Sequence[Point], color: Color) -> None:
        """A convex shape. Its corners are relative to `origin`, so a host can reuse its picture."""

    def stroke(self, origin: Point, start: Point, end: Point, color: Color, width: float) -> None:
        """A line at any angle, between two points that are relative to `origin`."""

    def line(self, points: Sequence[Point], color: Color, width: float) -> None: ...

    def steps(self, points: Sequence[Point], color: Color, width: float) -> None:
        """A line that only runs across or up and down."""

    def picture(self, file: bytes, box: Box, turn: float = 0, mirrored: bool = False) -> None:
        """A PNG or JPEG, as large as fits in the box, then turned left by some degrees."""

    def text(self, text: str, box: Box, style: Style = BODY, align: Align = "left") -> None:
        """One line, halfway down the box, at its full size."""

    def text_width(self, text: str, style: Style = BODY) -> float: ...
