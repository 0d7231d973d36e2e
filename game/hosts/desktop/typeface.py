"""The bundled font, at one size in pixels."""

from functools import cache, lru_cache
from importlib.resources import files

import pygame

from ...ui.theme import Rgb

# Hinting a smaller size eats into the gaps between words, so that “at t” reads as “att”.
_WELL_SPACED = 16
_NO_BREAK_SPACES = "\u00a0\u202f"
_MOST_WIDTHS = 500
_HAIR_SPACE = "\u200a"


@cache
def font_path(bold: bool) -> str:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return str(files("collision_lab.assets") / "fonts" / name)


def printable(text: str) -> str:
    """A file's name can hold anything, and SDL_ttf refuses some of it."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _NO_BREAK_SPACES else "?" for c in text)


class Typeface:
    def __init__(self, size: int, bold: bool) -> None:
        self.size = size
        self._font = pygame.Font(font_path(bold), size)
        self._space = " " if size >= _WELL_SPACED else f" {_HAIR_SPACE}"
        self.width = lru_cache(_MOST_WIDTHS)(self._width)

    def _width(self, text: str) -> int:
        return self._font.size(self._spaced(text))[0]

    def _spaced(self, text: str) -> str:
        return printable(text).replace(" ", self._space)

    def render(self, text: str, color: Rgb) -> pygame.Surface:
        """A sprite whose baseline is a fixed distance from its middle, whatever the letters."""
        # SDL_ttf refuses to draw text that has no width, such as a lone accent.
        spaced = self._spaced(text) if self.width(text) else " "
        sprite = self._font.render(spaced, True, color)
        overhang = sprite.height - self._font.get_height()  # a descender can add a row
        if overhang <= 0:
            return sprite
        padded = pygame.Surface((sprite.width, sprite.height + overhang), pygame.SRCALPHA)
        padded.blit(sprite, (0, overhang))
        return padded


@lru_cache(maxsize=48)
def typeface_of(size: int, bold: bool) -> Typeface:
    """Shared, so that a new look does not load the font again."""
    return Typeface(size, bold)
