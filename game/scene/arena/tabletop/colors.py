"""The table's colors. Text reads on each felt, in each theme."""

from ....ui.theme import Color


def _color(*codes: str) -> Color:
    return Color._make(tuple(bytes.fromhex(code)) for code in codes)


FELT = _color("0a5068", "e6f8f8", "000000")
# One for each scene of the attract loop, so that no part of a pixel is lit in them all.
FELTS = (
    _color("0a5868", "d4f4f8", "000000"),
    _color("8a1c42", "ffe2ea", "000000"),
    _color("0c5c38", "dcf6dc", "000000"),
    _color("44288e", "e8e0ff", "000000"),
    _color("7c3410", "ffecd0", "000000"),
    _color("16408e", "d8e8ff", "000000"),
)
SHADOW = _color("020a10", "8cb4c8", "000000")
IRON = _color("262c36", "262c36", "262c36")
STEEL = _color("aab4c4", "aab4c4", "d0d6e0")
FLASH = _color("fffbe0", "ff9500", "ffffff")
SPARKS = (  # as they cool
    _color("fff6b0", "e07000", "ffffff"),
    _color("ffc83c", "d84800", "ffe600"),
    _color("ff8228", "b42410", "ff8228"),
)
