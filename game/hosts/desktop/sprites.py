"""Anti-aliased shapes as small surfaces, and a bounded cache for them. Sizes are in pixels."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

from ...ui.geometry import Point
from ...ui.theme import Rgb

SHIFTS = ((0.0, 0.0), (0.5, 0.0), (0.0, 0.5), (0.5, 0.5))


class SpriteCache:
    """Forgets the sprites used longest ago, beyond a budget of sprites or of pixels."""

    def __init__(self, most: int, most_pixels: int) -> None:
        self._sprites: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._most, self._spare_pixels = most, most_pixels

    def get(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        sprite = self._sprites.get(key)
        if sprite is not None:
            self._sprites.move_to_end(key)
            return sprite
        sprite = self._sprites[key] = make()
        self._spare_pixels -= math.prod(sprite.size)
        while self._spare_pixels < 0 or len(self._sprites) > self._most:
            self._spare_pixels += math.prod(self._sprites.popitem(last=False)[1].size)
        return sprite


def ring(radius: float, width: float, color: Rgb) -> pygame.Surface:
    """A square sprite with an even side. A width of `radius` or more gives a disc."""
    half = math.ceil(radius)
    offsets = np.arange(-half + 0.5, half, dtype=np.float32)
    depth = radius - np.hypot(offsets[:, None], offsets[None, :])
    return _painted(depth if width >= radius else np.minimum(depth, width - depth), color)


def shifted_disc(radius: float, shift: Point, color: Rgb) -> pygame.Surface:
    """Like `ring`'s disc, but up to a pixel right of and below the middle."""
    return _painted(_depth(radius, shift), color)


def many_discs(
    halves: NDArray[np.int64], radius: float, size: tuple[int, int], color: Rgb
) -> pygame.Surface:
    """One picture of small discs, whose x and y are in half pixels. Their coverage adds up."""
    shapes = np.array([_depth(radius, shift).T for shift in SHIFTS])
    coverage = np.clip(shapes * 255 + 128, 0, 255).astype(np.uint32)
    side = shapes.shape[1]
    width, height = size[0] + 2 * side, size[1] + 2 * side
    x, y = (halves >> 1) + side // 2  # of each one's corner, with a margin all round
    shown = (x >= 0) & (x <= width - side) & (y >= 0) & (y <= height - side)
    corners, looks = (y * width + x)[shown], ((halves[0] & 1) + 2 * (halves[1] & 1))[shown]
    # In the order of the pixels, which keeps them in the processor's cache.
    order = np.sort(corners << 2 | looks)
    corners, looks = order >> 2, order & 3
    pixels = np.zeros(width * height, np.uint32)
    for row, column in np.argwhere(coverage.any(axis=0)).tolist():
        np.add.at(pixels[row * width + column :], corners, coverage[:, row, column][looks])
    np.minimum(pixels, 255, out=pixels)
    pixels <<= 24
    pixels |= int.from_bytes(color)
    picture = pygame.image.frombuffer(pixels.data, (width, height), "BGRA")
    return picture.subsurface((side, side), size)


def convex_polygon(corners: Sequence[Point], color: Rgb) -> pygame.Surface:
    """The corners must have x ≥ 0 and y ≥ 0."""
    width, height = (math.ceil(max(values)) + 1 for values in zip(*corners, strict=True))
    edges = list(zip(corners, (*corners[1:], corners[0]), strict=True))
    winding = math.copysign(1, sum(a[0] * b[1] - a[1] * b[0] for a, b in edges))
    sides = []  # how far inside each a point lies, as factors of x, of y and of 1
    for (ax, ay), (bx, by) in edges:
        if length := math.hypot(bx - ax, by - ay) * winding:
            nx, ny = (ay - by) / length, (bx - ax) / length
            sides.append((nx, ny, -nx * ax - ny * ay))
    # All sides at once, since on a small sprite numpy's overhead costs more than the pixels do.
    factors = np.array(sides or [(0, 0, 1)], dtype=np.float32)[..., None, None]
    by_x = factors[:, 0] * np.arange(0.5, width, dtype=np.float32)[:, None] + factors[:, 2]
    by_y = factors[:, 1] * np.arange(0.5, height, dtype=np.float32)
    depth = by_x[0] + by_y[0]
    for side in range(1, len(sides)):
        np.minimum(depth, by_x[side] + by_y[side], out=depth)
    return _painted(depth, color)


def _depth(radius: float, shift: Point) -> NDArray[np.float32]:
    half = math.ceil(radius) + 1
    offsets = np.arange(-half + 0.5, half, dtype=np.float32)
    distance: NDArray[np.float32] = np.hypot(offsets[:, None] - shift[0], offsets - shift[1])
    return radius - distance


def _painted(depth: NDArray[np.floating], color: Rgb) -> pygame.Surface:
    """`depth` is how far inside the shape each pixel's center lies, indexed by x and y."""
    sprite = pygame.Surface(depth.shape, pygame.SRCALPHA)
    sprite.fill(color)
    alpha = depth * 255 + 128
    np.minimum(np.maximum(alpha, 0, out=alpha), 255, out=alpha)  # `clip` is slow to start
    pygame.surfarray.pixels_alpha(sprite)[:] = alpha
    return sprite
