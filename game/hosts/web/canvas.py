"""The canvas, as a list of commands that `page/canvas.js` carries out once a frame."""

import base64
import zlib
from array import array
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ...ui.canvas import BODY, Align, Style
from ...ui.geometry import Box, Point
from ...ui.theme import Color
from .browser import Browser

_MOST_WIDTHS, _MOST_COLORS, _MOST_BACKDROPS = 5000, 1000, 24
_ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}


class PageCanvas:
    """A command is its name among the words, and then a count and that many numbers."""

    def __init__(self, browser: Browser, size: tuple[int, int], density: float) -> None:
        self.size = size
        self.density: float | None = density
        self._browser = browser
        self._words: list[str] = []
        self._numbers = array("d")
        self._swaps: Mapping[Color, Color] = {}
        self._sent: dict[bytes, int] = {}  # the pictures that the page has, with their numbers
        self.use(density, "dark")

    def use(self, scale: float, theme_name: str) -> None:
        self.scale, self.theme_name = scale, theme_name
        self.code_of = lru_cache(_MOST_COLORS)(self._code_of)
        self._width = lru_cache(_MOST_WIDTHS)(self._measure)
        self._clips = [Box(0, 0, self.size[0] / scale, self.size[1] / scale)]
        self._slots: dict[Hashable, int] = {}  # of the backdrops, from the longest unused

    def recolor(self, swaps: Mapping[Color, Color]) -> None:
        self._swaps = swaps
        self.use(self.scale, self.theme_name)

    def flush(self) -> None:
        words, numbers = "\0".join(self._words), self._numbers
        self._words, self._numbers = [], array("d")
        self._browser.draw(self.scale, words, numbers)

    def png_of(self, box: Box) -> bytes:
        self.flush()
        return base64.b64decode(self._browser.picture(*box.within(self._clips[0])))

    @property
    def visible(self) -> Box:
        box, *inner = self._clips
        for clip in inner:
            box = clip if box.holds(clip) else clip.within(box)
        return box

    def clipped(self, box: Box) -> "PageCanvas":
        """It is its own context, since a new one would cost more than most of what is drawn."""
        self._clips.append(box)
        self._put("clip", *box)
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._clips.pop()
        self._put("unclip")

    def backdrop(self, box: Box, look: Hashable, paint: Callable[[], None]) -> None:
        shown, slots = box.within(self.visible), self._slots
        key = box, shown, look
        if (slot := slots.pop(key, None)) is not None:
            self._put("recall", *shown, slot)
        else:
            slot = len(slots) if len(slots) < _MOST_BACKDROPS else slots.pop(next(iter(slots)))
            paint()
            self._put("keep", *shown, slot)
        slots[key] = slot

    def fill(self, box: Box, color: Color, corner: float = 0) -> None:
        self._put("fill", self.code_of(color), *box, corner)

    def outline(self, box: Box, color: Color, corner: float, width: float = 1) -> None:
        self._put("outline", self.code_of(color), *box, corner, width)

    def dim(self, box: Box, color: Color, share: float) -> None:
        self._put("dim", self.code_of(color), *box, share)

    def rule(self, start: Point, end: Point, color: Color, width: float = 1) -> None:
        self._put("rule", self.code_of(color), *start, *end, width)

    def disc(self, center: Point, radius: float, color: Color) -> None:
        self._put("discs", self.code_of(color), radius, *center)

    def discs(self, centers: NDArray[np.float64], radius: float, color: Color) -> None:
        self._words.append("discs")
        self._numbers.extend((2 + centers.size, self.code_of(color), radius))
        self._numbers.frombytes(centers.tobytes())

    def ring(self, center: Point, radius: float, color: Color, width: float) -> None:
        self._put("ring", self.code_of(color), *center, radius, width)

    def polygon(self, origin: Point, corners: Sequence[Point], color: Color) -> None:
        self._put("polygon", self.code_of(color), *origin, *chain(*corners))

    def stroke(self, origin: Point, start: Point, end: Point, color: Color, width: float) -> None:
        self._put("line", self.code_of(color), width, *origin, *start, *end)

    def line(self, points: Sequence[Point], color: Color, width: float) -> None:
        self._put("line", self.code_of(color), width, 0, 0, *chain(*points))

    def steps(self, points: Sequence[Point], color: Color, width: float) -> None:
        self._put("steps", self.code_of(color), width, *chain(*points))

    def picture(self, file: bytes, box: Box, turn: float = 0, mirrored: bool = False) -> None:
        if file not in self._sent:
            self._sent[file] = zlib.crc32(file)
            self._put("load", self._sent[file])
            self._words.append(base64.b64encode(file).decode())
        self._put("picture", self._sent[file], *box.center, box.width, box.height, turn, mirrored)

    def text(self, text: str, box: Box, style: Style = BODY, align: Align = "left") -> None:
        if text:
            size, color, bold = style
            self._put("text", self.code_of(color), *box, size, bold, _ALIGNMENTS[align])
            self._words.append(text.replace("\0", "?"))

    def text_width(self, text: str, style: Style = BODY) -> float:
        return self._width(text, style.size, style.bold)

    def _put(self, command: str, *numbers: float) -> None:
        self._words.append(command)
        self._numbers.append(len(numbers))
        self._numbers.extend(numbers)

    def _measure(self, text: str, size: float, is_bold: bool) -> float:
        return self._browser.measure(text, size * self.scale, is_bold) / self.scale

    def _code_of(self, color: Color) -> int:
        return int.from_bytes(getattr(self._swaps.get(color, color), self.theme_name))
