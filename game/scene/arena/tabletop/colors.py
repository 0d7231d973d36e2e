"""The table's colors. Text reads on each felt, in each theme."""

from ....ui.theme import Color


def _color(*codes: str) -> Color:
    return Color._make(tuple(bytes.fromhex(code)) for code in codes)


FELT = _color("0a5068", "e6f8f8", "000000")
# A felt and a rim for each scene of the attract loop. No part of a pixel is lit in them all.
SCENES = (
    (_color("0a5868", "d4f4f8", "000000"), _color("10d8e8", "0a7888", "10e8f8")),
    (_color("901c40", "ffe2ea", "000000"), _color("ff4044", "c01848", "ff4044")),
    (_color("0c6438", "dcf6dc", "000000"), _color("40dc44", "14803c", "40f044")),
    (_color("442898", "e8e0ff", "000000"), _color("c040ff", "6434c8", "e040ff")),
    (_color("883810", "ffecd0", "000000"), _color("ffb020", "b85410", "ffe600")),
    (_color("164098", "d8e8ff", "000000"), _color("409cff", "1c54c4", "409cff")),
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
