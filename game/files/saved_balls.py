"""Long lists of balls as the lab saves them, written and read ten times as fast as other TOML."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from collision_lab.engine.balls import MAX_MASS, MIN_RADIUS, MOST_AS_OBJECTS, BallTable, radius_for

_NUMBER = r"-?(?:0|[1-9][0-9]{0,19})(?:\.[0-9]{1,24})?(?:e[-+][0-9]{2})?"
_VALUES = r"mass = {0}\nposition = \[{0}, {0}\]\nvelocity = \[{0}, {0}\]\n(?:radius = {0}\n)?"
_WHOLE = _VALUES.format(_NUMBER) + r"(?=\n\[|\Z)"
_LIST = re.compile(rf"\n\[\[([a-z.]*ball)\]\]\n{_WHOLE}(?:\n\[\[\1\]\]\n{_WHOLE})*+")
_BALL = re.compile(_VALUES.format(r"([^,\]\n]++)"))
_MARK = "\ue000"


def ball_lines(balls: BallTable, heading: str) -> Iterator[str]:
    for x, y, _, vx, vy, mass, given in zip(*balls.columns.tolist(), strict=True):
        radius = f"radius = {given}\n" if given else ""
        values = f"mass = {mass}\nposition = [{x}, {y}]\nvelocity = [{vx}, {vy}]\n{radius}"
        plain = values.replace(".0\n", "\n").replace(".0,", ",").replace(".0]", "]")
        yield f"\n[[{heading}]]\n{plain[:-1]}"


def without_long_lists(text: str) -> tuple[str, dict[str, BallTable]]:
    """Each gives way to one ball, whose mass is its key. A list with a fault stays as it is."""
    lists: dict[str, BallTable] = {}

    def shortened(found: re.Match[str]) -> str:
        if not (found[0].count("[[") > MOST_AS_OBJECTS and (balls := _table_of(found[0]))):
            return found[0]
        lists[key := f"{_MARK}{len(lists)}"] = balls
        return f'\n[[{found[1]}]]\nmass = "{key}"\nposition = [0, 0]\nvelocity = [0, 0]\n'

    return _LIST.sub(shortened, text), lists


def put_back(lists: dict[str, BallTable], value: Any) -> None:
    """Move them into the parsed text, wherever one was all of a set-up's balls."""
    match value:
        case {"ball": [{"mass": str(key)}]} if key in lists:
            value["ball"] = lists.pop(key)
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            put_back(lists, inner)


def _table_of(text: str) -> BallTable | None:
    texts = chain.from_iterable(ball.groups("nan") for ball in _BALL.finditer(text))
    mass, x, y, vx, vy, given = np.fromiter(map(float, texts), float).reshape(-1, 6).T + 0.0
    if mass.min() <= 0 or mass.max() > MAX_MASS or (given < MIN_RADIUS).any():
        return None
    radius, has_none = given.copy(), np.isnan(given)
    radius[has_none] = [*map(radius_for, mass[has_none].tolist())]
    return BallTable(np.array([x, y, radius, vx, vy, mass, np.nan_to_num(given)]))
