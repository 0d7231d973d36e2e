"""Drawing in layout units, at the surface's own resolution."""

import math
import re
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import Literal, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from ..files.language import ENGLISH, language_of
from . import sprites, theme
from .layout import Box, Point, along
from .theme import Color, Rgb
from .typeface import Typeface, printable, typeface_of

_SHARE_OF_A_LINE = 0.86  # that letters can take without touching the next line
_LINE_PITCH = 1.26
_MOST_KEPT = 24
_FAR = Box(-1e4, -1e4, 2e4, 2e4)  # pixels
_SHIFTS = ((0.0, 0.0), (0.5, 0.0), (0.0, 0.5), (0.5, 0.5))  # pixels
_LARGEST_SHIFTED = 16  # pixels: a larger disc looks smooth enough on whole pixels
_BREAK = re.compile(r"(?<![=≤<·]) (?![=≤<·])")  # “e = 0” stays on one line


class Style(NamedTuple):
    size: float = theme.BODY
    color: Color = theme.TEXT
    bold: bool = False
    least: float = 0.7  # the share of its size that it may shrink to


Align = Literal["left", "center", "right"]

BODY = Style()
STRONG = Style(bold=True)
HEADING = Style(theme.HEADING, bold=True)
LABEL = Style(theme.SMALL, theme.MUTED)


class Look(NamedTuple):
    """All that pixels depend on, besides what is drawn."""

    scale: float  # pixels per layout unit
    theme: str = "dark"
    language: str = ENGLISH
    growth: float = 1  # of text, as far as its box has room


class Canvas:
    """It says phrases in its language, and picks its theme's colors. A new look takes a new one."""

    def __init__(self, surface: pygame.Surface, look: Look) -> None:
        self.surface = surface
        self.look = look
        self.scale = look.scale
        self.say = language_of(look.language).say
        self.rgb: Callable[[Color], Rgb] = attrgetter(look.theme)
        self._kept: dict[Box, tuple[Hashable, Callable[[], object]]] = {}
        self._sprites = sprites.SpriteCache(most_pixels=math.prod(surface.size))

    def pixels(self, box: Box) -> pygame.Rect:
        scale = self.scale
        left, top = round(box.left * scale), round(box.top * scale)
        return pygame.Rect(
            left, top, round(box.right * scale) - left, round(box.bottom * scale) - top
        )

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer = self.surface.get_clip()
        self.surface.set_clip(self.pixels(box).clip(outer))
        try:
            yield
        finally:
            self.surface.set_clip(outer)

    def keep(self, box: Box, key: Hashable, paint: Callable[[], None]) -> None:
        """Paint a box, or copy what was painted there last, if that had the same key."""
        if box in self._kept and self._kept[box][0] == key:
            self._kept[box][1]()
            return
        paint()
        if len(self._kept) >= _MOST_KEPT:
            self._kept.clear()
        self._kept[box] = key, self.copy(box)

    def copy(self, box: Box) -> Callable[[], object]:
        """Returns a way to put back what is there now."""
        rect = self.pixels(box).clip(self.surface.get_rect())
        return partial(self.surface.blit, self.surface.subsurface(rect).copy(), rect)

    def fill(self, box: Box, color: Color, corner: float = 0) -> None:
        rect = self.pixels(box)
        radius = min(round(corner * self.scale), rect.width // 2, rect.height // 2)
        self._fill(rect.inflate(0, -2 * radius), color)
        if radius > 0:
            self._frame(rect, radius, radius, color)

    def card(self, box: Box) -> None:
        self.fill(box, theme.BACKGROUND)
        self.fill(box, theme.PANEL, theme.PANEL_CORNER)
        if self.rgb(theme.PANEL_EDGE) != self.rgb(theme.PANEL):
            self.outline(box, theme.PANEL_EDGE, theme.PANEL_CORNER)

    def dim(self, box: Box, color: Color, share: float) -> None:
        """Fade what is there toward a color."""
        rect = self.pixels(box)
        veil = pygame.Surface(rect.size)
        veil.fill(self.rgb(color))
        veil.set_alpha(round(255 * share))
        self.surface.blit(veil, rect)

    def outline(self, box: Box, color: Color, corner: float, width: float = 1) -> None:
        rect, thickness = self.pixels(box), self._thickness(width)
        radius = min(round(corner * self.scale), rect.width // 2, rect.height // 2)
        self._frame(rect, max(radius, thickness), thickness, color)

    def rule(self, start: Point, end: Point, color: Color, width: float = 1) -> None:
        """A crisp line, running right or down."""
        rect, thickness = self.pixels(Box(*start).through(Box(*end))), self._thickness(width)
        self._fill(rect.inflate((0, thickness) if start[1] == end[1] else (thickness, 0)), color)

    def disc(self, center: Point, radius: float, color: Color) -> None:
        self.ring(center, radius, color, width=radius)

    def discs(self, centers: NDArray[np.float64], radius: float, color: Color) -> None:
        """Many alike, placed to half a pixel so that slow ones glide."""
        size = radius * self.scale
        shifts = _SHIFTS if size <= _LARGEST_SHIFTED else _SHIFTS[:1] * 4
        looks = [
            self._sprites.get(
                (size, shift, color), partial(sprites.shifted_disc, size, shift, self.rgb(color))
            )
            for shift in shifts
        ]
        # A ball can go further than pixels can count.
        halves = np.rint(np.clip(centers * (2 * self.scale), -1e5, 1e5)).astype(np.int64).T
        xs, ys = ((halves >> 1) - looks[0].width // 2).tolist()
        chosen = map(looks.__getitem__, ((halves[0] & 1) + 2 * (halves[1] & 1)).tolist())
        self.surface.fblits(zip(chosen, zip(xs, ys, strict=True), strict=True))

    def ring(self, center: Point, radius: float, color: Color, width: float) -> None:
        sprite = self._ring(radius * self.scale, width * self.scale, color)
        x, y = self._pixel(center)
        self.surface.blit(sprite, (x - sprite.width // 2, y - sprite.height // 2))

    def polygon(self, origin: Point, corners: Sequence[Point], color: Color) -> None:
        """A convex shape. Its corners are relative to `origin`, so moving it reuses its sprite."""
        scale = self.scale
        left, top = (math.floor(min(values) * scale) - 1 for values in zip(*corners, strict=True))
        sprite = self._sprites.get(
            (tuple(corners), color),
            lambda: sprites.convex_polygon(
                [(x * scale - left, y * scale - top) for x, y in corners], self.rgb(color)
            ),
        )
        x, y = self._pixel(origin)
        self.surface.blit(sprite, (x + left, y + top))

    def stroke(self, origin: Point, start: Point, end: Point, color: Color, width: float) -> None:
        """A line at any angle, between two points relative to `origin`."""
        (ax, ay), (bx, by) = start, end
        if length := math.dist(start, end):
            dx, dy = (ay - by) * width / 2 / length, (bx - ax) * width / 2 / length
            corners = [
                (ax + dx, ay + dy),
                (bx + dx, by + dy),
                (bx - dx, by - dy),
                (ax - dx, ay - dy),
            ]
            self.polygon(origin, corners, color)

    def dashes(self, start: Point, end: Point, color: Color, width: float, dash: float = 6) -> None:
        length, way = math.dist(start, end), (end[0] - start[0], end[1] - start[1])
        for step in range(math.ceil(length / (dash + 3))):
            shares = step * (dash + 3) / length, min((step * (dash + 3) + dash) / length, 1)
            self.line([along(start, way, share) for share in shares], color, width)

    def line(self, points: Sequence[Point], color: Color, width: float) -> None:
        """Through many points. It is made of thin lines side by side, the only smooth kind."""
        # Plain lists, since most lines have too few points to repay numpy's overhead.
        pixels = [_FAR.nearest((x * self.scale - 0.5, y * self.scale - 0.5)) for x, y in points]
        corners = []  # each segment has both its ends to itself, so that it can be moved sideways
        for (ax, ay), (bx, by) in pairwise(pixels):
            if length := math.hypot(bx - ax, by - ay):
                across = (by - ay) / length, (ax - bx) / length
                corners += [(ax, ay, *across), (bx, by, *across)]
        corners += corners[-1:]  # with only two points, pygame reads past their end
        spread = max(width * self.scale - 1, 0)
        gaps = math.ceil(spread / 0.8 - 0.2)
        for gap in range(gaps + 1 if corners else 0):
            offset = spread * (gap / gaps - 0.5) if gaps else 0
            strand = [(x + offset * dx, y + offset * dy) for x, y, dx, dy in corners]
            pygame.draw.aalines(self.surface, self.rgb(color), False, strand)

    def steps(self, points: Sequence[Point], color: Color, width: float) -> None:
        """A line that only runs across or up and down, and so is sharp with no smoothing."""
        if len(points) > 1:
            pixels = [(x * self.scale, y * self.scale) for x, y in points]
            pygame.draw.lines(self.surface, self.rgb(color), False, pixels, self._thickness(width))

    def text(self, text: str, box: Box, style: Style = BODY, align: Align = "left") -> None:
        """One line, centered vertically. It shrinks to fit, and only then is cut short."""
        if text := self.say(text):
            rect = self.pixels(box)
            if self.look.growth > 1:
                room = max(box.height * _SHARE_OF_A_LINE, style.size) / self.look.growth
                style = style._replace(size=min(style.size, room))
            sprite = self._sprites.get(
                (text, style, rect.width),
                lambda: self._lettering(text, style, rect.width),
            )
            spare = rect.width - sprite.width
            left = rect.left + {"left": 0, "center": spare // 2, "right": spare}[align]
            self.place_text(text, sprite, (left, rect.top + (rect.height - sprite.height + 1) // 2))

    def place_text(self, text: str, sprite: pygame.Surface, corner: tuple[int, int]) -> None:
        """Every piece of text reaches the surface here, where the layout tests can see it."""
        self.surface.blit(sprite, corner)

    def fitted(self, text: str, style: Style, most_pixels: int) -> tuple[str, Typeface]:
        size = self._font_size(style)
        least = math.floor(size * style.least / self.look.growth**2)
        for smaller in range(size, max(least, 1) - 1, -1):
            typeface = typeface_of(smaller, style.bold)
            if typeface.width(text) <= most_pixels:
                return text, typeface
        kept = text[:most_pixels]
        while kept and typeface.width(f"{kept}…") > most_pixels:
            kept = kept[:-1]
        return f"{kept}…", typeface

    def abridged(self, text: str, style: Style, width: float, keep_end: bool = False) -> str:
        """A user's text, which can be of any length, cut to fit without shrinking."""
        text = printable(self.say(text))

        def cut(kept: int) -> str:
            return (
                text
                if kept == len(text)
                else f"…{text[len(text) - kept :]}"
                if keep_end
                else f"{text[:kept]}…"
            )

        fitting = bisect_left(
            range(len(text) + 1), width - 2, key=lambda k: self.text_width(cut(k), style)
        )
        return text if self.text_width(text, style) < width - 2 else cut(max(fitting - 1, 0))

    def ungrown(self, style: Style) -> Style:
        return style._replace(size=style.size / self.look.growth)

    def text_width(self, text: str, style: Style = BODY) -> float:
        return typeface_of(self._font_size(style), style.bold).width(self.say(text)) / self.scale

    def wrap(self, text: str, style: Style, width: float, most_lines: int = 99) -> list[str]:
        """The last line takes all that is left, however long."""
        lines: list[str] = []
        for word in _BREAK.split(self.say(text)):
            if len(lines) == most_lines or (
                lines and self.text_width(f"{lines[-1]} {word}", style) <= width - 1
            ):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def paragraph(
        self, text: str, lines: Sequence[Box], style: Style, align: Align = "left"
    ) -> None:
        """Of any length. It shrinks to fit the lines, and only then is cut off."""
        text, width = printable(self.say(text)), lines[0].width if lines else 0
        for share in (1, 0.93, 0.86, 0.8):
            smaller = style._replace(size=style.size * share / self.look.growth ** (share < 0.9))
            wrapped = self.wrap(text, smaller, width, len(lines) or 1)
            if self.text_width(wrapped[-1], smaller) < width:
                break
        for line, box in zip(wrapped, lines, strict=False):
            self.text(self.abridged(line, smaller, 1.1 * width), box, smaller, align)

    def middle_paragraph(self, text: str, box: Box, style: Style, align: Align = "left") -> None:
        """In as few lines as it needs, halfway down a box."""
        pitch = _LINE_PITCH * style.size
        count = len(
            self.wrap(printable(self.say(text)), style, box.width, int(box.height / pitch) or 1)
        )
        self.paragraph(text, box.with_height(pitch * count).rows(*[pitch] * count), style, align)

    def fill_with(self, text: str, box: Box, style: Style, align: Align = "left") -> None:
        """Text of any length, as large as fits in the box, up to the style's size."""
        size, text = style.size, printable(self.say(text))
        while size > style.size * style.least:
            lines = self.wrap(text, style._replace(size=size), box.width)
            widest = max(self.text_width(line, style._replace(size=size)) for line in lines)
            if len(lines) * _LINE_PITCH * size <= box.height and widest < box.width:
                break
            size *= 0.95
        self.middle_paragraph(text, box, style._replace(size=size), align)

    def fit_columns(
        self, box: Box, texts: Sequence[str], padding: float, gap: float, style: Style = BODY
    ) -> list[Box]:
        """Side by side, each as much wider than the others as its text needs."""
        widths = [self.text_width(text, style) + padding for text in texts]
        room = box.width - gap * (len(texts) - 1)
        return box.columns(*(room * width / sum(widths) for width in widths), gap=gap)

    def _font_size(self, style: Style) -> int:
        return max(4, round(style.size * self.scale * self.look.growth))

    def _lettering(self, text: str, style: Style, most_pixels: int) -> pygame.Surface:
        fitting, typeface = self.fitted(text, style, most_pixels)
        return typeface.render(fitting, self.rgb(style.color))

    def _pixel(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.scale), round(point[1] * self.scale)

    def _thickness(self, width: float) -> int:
        return max(1, round(width * self.scale - 0.01))

    def _ring(self, radius: float, width: float, color: Color) -> pygame.Surface:
        return self._sprites.get(
            (radius, width, color), lambda: sprites.ring(radius, width, self.rgb(color))
        )

    def _fill(self, rect: pygame.Rect, color: Color) -> None:
        # pygame moves a rectangle that starts off the surface, where it should cut it.
        self.surface.fill(self.rgb(color), rect.clip(self.surface.get_clip()))

    def _frame(self, rect: pygame.Rect, radius: int, thickness: int, color: Color) -> None:
        """Four quarters of a ring, joined by straight sides."""
        sprite = self._ring(radius, thickness, color)
        for sprite_x, x in ((0, rect.left), (radius, rect.right - radius)):
            for sprite_y, y in ((0, rect.top), (radius, rect.bottom - radius)):
                self.surface.blit(sprite, (x, y), (sprite_x, sprite_y, radius, radius))
        between = rect.inflate(-2 * radius, -2 * radius)
        for y in (rect.top, rect.bottom - thickness):
            self._fill(pygame.Rect(between.left, y, between.width, thickness), color)
        for x in (rect.left, rect.right - thickness):
            self._fill(pygame.Rect(x, between.top, thickness, between.height), color)
