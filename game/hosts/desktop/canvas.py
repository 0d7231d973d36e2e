"""The canvas, on a pygame surface, at its own resolution."""

import io
import math
from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray

from ...ui.canvas import BODY, Align, Style
from ...ui.geometry import Box, Point
from ...ui.theme import Color, Rgb
from . import pictures, sprites
from .typeface import Typeface, typeface_of

_MOST_MARKS, _MOST_SPRITES, _MOST_BACKDROPS = 120, 1000, 24
_FAR = Box(-1e4, -1e4, 2e4, 2e4)  # pixels
_LARGEST_SHIFTED = 16  # pixels: a larger disc looks smooth enough on whole pixels
# Discs this small and this many are quicker as one picture than as a sprite each.
_LARGEST_DOT, _PIXELS_FOR_A_DOT = 3, 150


class SurfaceCanvas:
    density: float | None = None

    def __init__(self, surface: pygame.Surface) -> None:
        self.surface, self.size = surface, surface.size
        self._swaps: Mapping[Color, Color] = {}
        self.use(1, "dark")

    def use(self, scale: float, theme_name: str) -> None:
        self.scale, self.theme_name = scale, theme_name
        self._theme = Color._fields.index(theme_name)
        self._sprites = sprites.SpriteCache(_MOST_SPRITES, math.prod(self.size))
        self._last_backdrop: tuple[pygame.Surface, pygame.Rect] | None = None
        self._marks: deque[pygame.Rect] = deque(maxlen=_MOST_MARKS)  # drawn on since that one
        self._backdrops = sprites.SpriteCache(_MOST_BACKDROPS, math.prod(self.size))

    def recolor(self, swaps: Mapping[Color, Color]) -> None:
        self._swaps = swaps
        self.use(self.scale, self.theme_name)

    def rgb(self, color: Color) -> Rgb:
        return (self._swaps.get(color, color) if self._swaps else color)[self._theme]

    @property
    def visible(self) -> Box:
        return Box(*(pixels / self.scale for pixels in self.surface.get_clip()))

    def png_of(self, box: Box) -> bytes:
        part = self.surface.subsurface(self.pixels(box).clip(self.surface.get_rect()))
        pygame.image.save(part, picture := io.BytesIO(), "png")
        return picture.getvalue()

    def picture(self, file: bytes, box: Box, turn: float = 0, mirrored: bool = False) -> None:
        size = round(box.width * self.scale), round(box.height * self.scale)
        if min(size) < 1 or max(size) > 2 * max(self.size):
            return
        sprite = upright = self._sprites.get(
            (file, size, mirrored), lambda: pictures.fitted(file, size, mirrored)
        )
        if degrees := round(turn) % 360:
            sprite = self._sprites.get(
                (file, size, mirrored, degrees), lambda: pictures.turned(upright, degrees)
            )
        spot = sprite.get_rect(center=self._pixel(box.center))
        self._marks.append(self.surface.blit(sprite, spot, None, pygame.BLEND_PREMULTIPLIED))

    def text(self, text: str, box: Box, style: Style = BODY, align: Align = "left") -> None:
        if text:
            rect = self.pixels(box)
            sprite = self._sprites.get(
                (text, style), lambda: self._typeface(style).render(text, self.rgb(style.color))
            )
            spare = rect.width - sprite.width
            left = rect.left + {"left": 0, "center": spare // 2, "right": spare}[align]
            self.place_text(text, sprite, (left, rect.top + (rect.height - sprite.height + 1) // 2))

    def place_text(self, text: str, sprite: pygame.Surface, corner: tuple[int, int]) -> None:
        """Every piece of text reaches the surface here, where the layout tests can see it."""
        self._marks.append(self.surface.blit(sprite, corner))

    def text_width(self, text: str, style: Style = BODY) -> float:
        return self._typeface(style).width(text) / self.scale

    def pixels(self, box: Box) -> pygame.Rect:
        scale, (x, y, width, height) = self.scale, box
        left, top = round(x * scale), round(y * scale)
        right, bottom = round((x + width) * scale), round((y + height) * scale)
        return pygame.Rect(left, top, right - left, bottom - top)

    def clipped(self, box: Box) -> "_Clip":
        return _Clip(self.surface, self.pixels(box))

    def backdrop(self, box: Box, look: Hashable, paint: Callable[[], None]) -> None:
        rect = self.pixels(box).clip(self.surface.get_clip())

        def painted() -> pygame.Surface:
            paint()
            return self.surface.subsurface(rect).copy()

        if not rect:
            return
        picture = self._backdrops.get((box, *rect, look), painted)
        last, marks = self._last_backdrop, self._marks
        parts = [mark.clip(rect) for mark in marks]
        is_little = len(marks) < _MOST_MARKS and sum(p.w * p.h for p in parts) < rect.w * rect.h
        if last and last[0] is picture and is_little:  # only what was drawn since needs covering
            self.surface.blits([(picture, p, p.move(-rect.x, -rect.y)) for p in parts if p], False)
        else:
            self.surface.blit(picture, rect)
        if (
            last
            and last[0] is not picture
            and last[1].w * last[1].h > rect.w * rect.h
            and not last[1].colliderect(rect)
        ):
            return  # the larger one gains more
        self._last_backdrop, self._marks = (picture, rect), deque(maxlen=_MOST_MARKS)

    def fill(self, box: Box, color: Color, corner: float = 0) -> None:
        rect = self.pixels(box)
        radius = min(round(corner * self.scale), rect.width // 2, rect.height // 2)
        self._fill(rect.inflate(0, -2 * radius), color)
        if radius > 0:
            self._frame(rect, radius, radius, color)

    def dim(self, box: Box, color: Color, share: float) -> None:
        """Fade what is there toward a color."""
        rect = self.pixels(box)
        veil = pygame.Surface(rect.size)
        veil.fill(self.rgb(color))
        veil.set_alpha(round(255 * share))
        self._marks.append(self.surface.blit(veil, rect))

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
        size, clip = radius * self.scale, self.surface.get_clip()
        # A ball can go further than pixels can count.
        halves = np.rint(np.clip(centers * (2 * self.scale), -1e5, 1e5)).T.astype(np.int64, "C")
        self._marks.append(clip)
        if size <= _LARGEST_DOT and len(centers) * _PIXELS_FOR_A_DOT > clip.w * clip.h:
            halves -= [[2 * clip.x], [2 * clip.y]]
            self.surface.blit(sprites.many_discs(halves, size, clip.size, self.rgb(color)), clip)
            return
        shifts = sprites.SHIFTS if size <= _LARGEST_SHIFTED else sprites.SHIFTS[:1] * 4
        looks = [
            self._sprites.get(
                (size, shift, color), partial(sprites.shifted_disc, size, shift, self.rgb(color))
            )
            for shift in shifts
        ]
        xs, ys = ((halves >> 1) - looks[0].width // 2).tolist()
        chosen = map(looks.__getitem__, ((halves[0] & 1) + 2 * (halves[1] & 1)).tolist())
        self.surface.fblits(zip(chosen, zip(xs, ys, strict=True), strict=True))

    def ring(self, center: Point, radius: float, color: Color, width: float) -> None:
        sprite = self._ring(radius * self.scale, width * self.scale, color)
        x, y = self._pixel(center)
        self._marks.append(
            self.surface.blit(sprite, (x - sprite.width // 2, y - sprite.height // 2))
        )

    def polygon(self, origin: Point, corners: Sequence[Point], color: Color) -> None:
        """A convex shape. Its corners are relative to `origin`, so moving it reuses its sprite."""
        key, scale = (tuple(corners), color), self.scale
        xs, ys = zip(*corners, strict=True)
        left, top = math.floor(min(xs) * scale) - 1, math.floor(min(ys) * scale) - 1
        sprite = self._sprites.get(
            key,
            lambda: sprites.convex_polygon(
                [(x * scale - left, y * scale - top) for x, y in corners], self.rgb(color)
            ),
        )
        spot = round(origin[0] * scale) + left, round(origin[1] * scale) + top
        self._marks.append(self.surface.blit(sprite, spot))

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
            self._marks.append(
                pygame.draw.aalines(self.surface, self.rgb(color), False, strand).inflate(4, 4)
            )

    def steps(self, points: Sequence[Point], color: Color, width: float) -> None:
        """A line that only runs across or up and down, and so is sharp with no smoothing."""
        if len(points) > 1:
            pixels = [(x * self.scale, y * self.scale) for x, y in points]
            self._marks.append(
                pygame.draw.lines(
                    self.surface, self.rgb(color), False, pixels, self._thickness(width)
                )
            )

    def _typeface(self, style: Style) -> Typeface:
        return typeface_of(max(4, round(style.size * self.scale)), style.bold)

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
        self._marks.append(self.surface.fill(self.rgb(color), rect.clip(self.surface.get_clip())))

    def _frame(self, rect: pygame.Rect, radius: int, thickness: int, color: Color) -> None:
        """Four quarters of a ring, joined by straight sides."""
        sprite = self._ring(radius, thickness, color)
        for sprite_x, x in ((0, rect.left), (radius, rect.right - radius)):
            for sprite_y, y in ((0, rect.top), (radius, rect.bottom - radius)):
                self._marks.append(
                    self.surface.blit(sprite, (x, y), (sprite_x, sprite_y, radius, radius))
                )
        between = rect.inflate(-2 * radius, -2 * radius)
        for y in (rect.top, rect.bottom - thickness):
            self._fill(pygame.Rect(between.left, y, between.width, thickness), color)
        for x in (rect.left, rect.right - thickness):
            self._fill(pygame.Rect(x, between.top, thickness, between.height), color)


class _Clip:
    """A plain class, since `contextmanager` would cost more than most of what is drawn inside."""

    def __init__(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        self._surface, self._rect = surface, rect

    def __enter__(self) -> None:
        self._outer = self._surface.get_clip()
        self._surface.set_clip(self._rect.clip(self._outer))

    def __exit__(self, *_: object) -> None:
        self._surface.set_clip(self._outer)
