"""A color as people write it."""

import re

from collision_lab.engine.values import quote

from ..text.messages import input_error
from .reading import read_label

# The first six are Okabe and Ito's, which color-blind people can tell apart.
_NAMED = {
    "blue": "56b4e9",
    "orange": "e69f00",
    "green": "009e73",
    "pink": "cc79a7",
    "yellow": "f0e442",
    "red": "d53e2a",
    "purple": "8e5ec8",
    "brown": "96643c",
    "white": "ffffff",
    "gray": "909090",
    "grey": "909090",
    "black": "000000",
}
_CODE = re.compile(r"(?:# ?|0x)?([0-9a-f]{6})|#([0-9a-f]{3})")
_RGB = re.compile(r"(?:rgb ?)?[(\[]? ?([0-9]{1,3})[, ]+([0-9]{1,3})[, ]+([0-9]{1,3}) ?[)\]]?")


def read_color(value: object, key: str) -> str:
    """
    >>> [read_color(each, "color") for each in ("#C8102E", "#c12", "rgb(200, 16, 46)", "White")]
    ['#c8102e', '#cc1122', '#c8102e', '#ffffff']
    """
    text = read_label(str(value), key).lower()
    if code := _CODE.fullmatch(_NAMED.get(text, text)):
        return "#" + (code[1] or "".join(2 * digit for digit in code[2]))
    if (rgb := _RGB.fullmatch(text)) and max(parts := [*map(int, rgb.groups())]) < 256:
        return "#" + bytes(parts).hex()
    raise input_error(
        '{key}: {text} is not a color. Give a code such as "#c8102e", or a name such as "red".',
        key=key,
        text=quote(value),
    )
