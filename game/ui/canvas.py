"""What everything is drawn on: shapes, and text that is fitted to its box."""

import math
import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal, NamedTuple

import pygame

from ..text.language import ENGLISH, Language, language_of
from . import theme
from .layout import Box
from .shapes import Shapes
from .theme import Color
from .typeface import Typeface, printable, typeface_of

_SHARE_OF_A_LINE = 0.86  # that letters can take without touching the next line
_LINE_PITCH = 1.26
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
    language: Language = language_of(ENGLISH)
    growth: float = 1  # of text, as far as its box has room


class Canvas(Shapes):
    """It says phrases in its language. A new size or look takes a new canvas."""

    def __init__(self, surface: pygame.Surface, look: Look) -> None:
        super().__init__(surface, look.scale, look.theme)
        self.look = look
        self.say = look.language.say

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
