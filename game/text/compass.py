"""Directions as a map has them, with east along +x and north along +y."""

import math
import re

_NAMES = {
    0: "east ost osten est este",
    45: "northeast nordost nordosten nordest noreste",
    90: "north nord norden norte",
    135: "northwest nordwest nordwesten nordouest noroeste",
    180: "west westen ouest oeste",
    -135: "southwest südwest südwesten sudouest suroeste",
    -90: "south süd süden sud sur",
    -45: "southeast südost südosten sudest sureste",
}
_DEGREES = {name: float(degrees) for degrees, names in _NAMES.items() for name in names.split()}
_TURNED = re.compile(r"(.+?)\s*(north|south|east|west) of (north|south|east|west)")


def on_the_compass(text: str) -> tuple[float, int, str] | None:
    """A point's degrees, and the side (1 is counterclockwise) and text of any angle from it.

    >>> on_the_compass("South-west"), on_the_compass("30° west of north"), on_the_compass("30°")
    ((-135.0, 0, '0'), (90.0, 1, '30°'), None)
    """
    words = " ".join(text[:100].lower().split()).removeprefix("due ")
    if (name := re.sub("[- ]", "", words)) in _DEGREES:
        return _DEGREES[name], 0, "0"
    if turned := _TURNED.fullmatch(words):
        quarter = math.remainder(_DEGREES[turned[2]] - _DEGREES[turned[3]], 360)
        return (_DEGREES[turned[3]], int(quarter / 90), turned[1]) if abs(quarter) == 90 else None
    return None
