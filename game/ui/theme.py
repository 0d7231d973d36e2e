"""Colors and type sizes. Sizes are in layout units: pixels of a 1280 × 720 window."""

import colorsys
import math
from functools import lru_cache, partial
from typing import NamedTuple

Rgb = tuple[int, int, int]


class Color(NamedTuple):
    """A color in each theme. The canvas picks one as it draws."""

    dark: Rgb
    light: Rgb
    contrast: Rgb


class _Role(Color):
    """It equals only itself, so a canvas can swap it and leave a color that looks the same."""

    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__


def _color(*codes: str) -> Color:
    return Color._make(tuple(bytes.fromhex(code)) for code in codes)


BACKGROUND = _color("0c1017", "dde3ec", "000000")
PANEL = _color("171d28", "f4f6fa", "000000")
PANEL_EDGE = _color("171d28", "b4bece", "8c8c8c")
WELL = _color("0f1620", "ffffff", "000000")  # the arena's floor, and the inside of a field
CONTROL = _color("232c3c", "cdd6e4", "303030")
CONTROL_HOVER = _color("303c52", "bdc9dc", "484848")
CONTROL_PRESSED = _color("1c2330", "e6ebf2", "1c1c1c")
CHOSEN = _color("3c4b6a", "9fb0ca", "555555")
RULE = _color("2c3648", "b4bece", "787878")
EDGE = _color("5c6c8c", "56647c", "e0e0e0")
GRID = _color("1d2736", "d8dee8", "383838")
AXIS = _color("303e55", "9aa6ba", "787878")
TEXT = _color("e8ecf4", "0b111b", "ffffff")
MUTED = _color("9eaabe", "323d50", "e6e6e6")
DISABLED = _color("647084", "7c889c", "8c8c8c")
INK = _color("090d14", "ffffff", "000000")  # text on a strong color
ACCENT = _color("6ea8fe", "0b4fb4", "ffe600")
ACCENT_FACE, ON_ACCENT = _Role(*ACCENT), _Role(*INK)  # a lit button or a rim, and its text
ACCENT_HOVER = _color("8fbcff", "1c62cc", "fff480")
ACCENT_PRESSED = _color("588fe2", "083d8c", "d8c400")
SELECTION = _color("2c5494", "a9c9f7", "1c44a8")
FOCUS = _color("ffffff", "000000", "ffffff")
GOOD = _color("5cd6a4", "005c38", "6cffb8")
MARK = _color("ff7abe", "b0106a", "ff94d0")  # impacts: their marks, and their impulses
ERROR = _color("ff968c", "a81810", "ffb0a8")
ERROR_WELL = _color("3e1e24", "fde0dc", "480000")
NOTE_WELL = _color("1f2e48", "c8dcf8", "002460")
LOST = _color("78829a", "5c667a", "a0a0a0")  # energy
WALLS = _color("b0b8c8", "384256", "dcdcdc")
OTHER_BALLS = _color("96bed2", "3c6c84", "a8d8f0")

ON_DARK = _color("ffffff", "ffffff", "ffffff")
ON_BALL = _color("090d14", "090d14", "000000")

# Okabe and Ito's palette, which color-blind people can tell apart.
BALLS = (
    _color("56b4e9", "56b4e9", "56b4e9"),
    _color("e69f00", "e69f00", "e69f00"),
    _color("009e73", "009e73", "00b482"),
    _color("cc79a7", "cc79a7", "d883b3"),
    _color("f0e442", "f0e442", "f0e442"),
    _color("d55e00", "d55e00", "ff7828"),
)
# The same hues for text and thin lines: darker on white, and a little lighter on black.
SERIES = (
    _color("56b4e9", "0068a8", "5cc4ff"),
    _color("e69f00", "b25600", "ffae00"),
    _color("009e73", "00704f", "00c890"),
    _color("cc79a7", "a8407c", "e890c0"),
    _color("f0e442", "6c6400", "f8f060"),
    _color("d55e00", "8c1c0c", "ff7828"),
)

TITLE, HEADING, BODY, SMALL = 19, 15, 14, 12.5
SMALL_GAP, GAP, LARGE_GAP = 4, 8, 16
CARD_PADDING = (12, 7)
CONTROL_HEIGHT, FIELD_HEIGHT = 30, 26
CORNER, PANEL_CORNER = 7, 9
LEAST_CONTRAST, LEAST_FOR_A_SHAPE = 4.5, 3


def ball_color(index: int) -> Color:
    rounds, place = divmod(index, len(BALLS))
    return mix(BALLS[place], ON_DARK, 0.55) if rounds % 2 else BALLS[place]


def series_color(index: int) -> Color:
    """Every second time round the palette has another shade, so that a dozen balls all differ."""
    rounds, place = divmod(index, len(SERIES))
    return mix(SERIES[place], FOCUS, 0.55) if rounds % 2 else SERIES[place]


def own_color(code: str) -> Color:
    """One such as "#c8102e", which is the same in every theme."""
    return _color(*[code.removeprefix("#")] * len(Color._fields))


def contrast(a: Rgb, b: Rgb) -> float:
    """As WCAG defines it."""
    darker, lighter = sorted(map(_luminance, (a, b)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=64)
def ink_on(color: Color) -> Color:
    """Black or white. The better of the two always has enough contrast."""
    inks = (0, 0, 0), (255, 255, 255)
    return Color._make(max(inks, key=partial(contrast, rgb)) for rgb in color)


@lru_cache(maxsize=64)
def readable(color: Color) -> Color:
    """The nearest shade of its hue that can be read on each theme's surfaces, and under `INK`."""
    surfaces = zip(BACKGROUND, PANEL, WELL, CONTROL, INK, strict=True)
    return Color._make(map(partial(_shade_for, LEAST_CONTRAST), color, surfaces))


def accent_of(code: str) -> Color:
    return readable(own_color(code)) if code else ACCENT


def accent_shades(code: str) -> dict[Color, Color]:
    """What takes the accent's place. A face needs less contrast, so it is most often exact."""
    if not code:
        return {}
    behind = zip(BACKGROUND, strict=True)
    face = Color._make(map(partial(_shade_for, LEAST_FOR_A_SHAPE), own_color(code), behind))
    away = ink_on(ink := ink_on(face))  # from the ink, which so stays readable
    return {
        ACCENT: accent_of(code),
        ACCENT_FACE: face,
        ON_ACCENT: ink,
        ACCENT_HOVER: mix(face, away, 0.12),
        ACCENT_PRESSED: mix(face, away, 0.25),
    }


def _shade_for(least: float, rgb: Rgb, surfaces: tuple[Rgb, ...]) -> Rgb:
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in rgb))
    end = 1 if _luminance(surfaces[0]) < 0.5 else 0
    for step in range(101):
        parts = colorsys.hls_to_rgb(hue, lightness + (end - lightness) * step / 100, saturation)
        red, green, blue = (round(255 * part) for part in parts)
        if all(contrast((red, green, blue), each) >= least for each in surfaces):
            break
    return red, green, blue


def _luminance(rgb: Rgb) -> float:
    red, green, blue = (
        part / 255 / 12.92 if part <= 10 else math.pow((part / 255 + 0.055) / 1.055, 2.4)
        for part in rgb
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=512)
def mix(a: Color, b: Color, share_of_b: float) -> Color:
    return Color._make(
        tuple(round(x + (y - x) * share_of_b) for x, y in zip(*pair, strict=True))
        for pair in zip(a, b, strict=True)
    )
