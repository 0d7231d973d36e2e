"""Opening hours, as people write them."""

import re
from datetime import time
from typing import NamedTuple

from collision_lab.engine import InputError
from collision_lab.engine.values import quote

from .reading import read_label

_DAY = 24 * 60  # minutes
_AND = re.compile(r"[,;&]|\band\b")
_UNTIL = re.compile(r"[-‐‑–—−~]+|\b(?:to|until|till|bis|à|a(?= \d))\b")
_TIME = re.compile(r"(\d\d?)(?:[:.h]?(\d\d)(?::00)?)?(?:h|uhr)?(?:([ap])\.?m\.?)?")
_WORDS = {"noon": "12pm", "midnight": "12am"}


class Hours(NamedTuple):
    """In minutes after midnight. If it closes before it opens, that is on the next day."""

    opens: int
    closes: int

    def __str__(self) -> str:
        opens, closes = (f"{minutes // 60:02}:{minutes % 60:02}" for minutes in self)
        return f"{opens} to {closes}" + (" on the next day" if self.closes < self.opens else "")

    def hold(self, now: time) -> bool:
        length = (self.closes - self.opens) % _DAY or _DAY
        return (60 * now.hour + now.minute - self.opens) % _DAY < length


def read_hours(value: object) -> tuple[Hours, ...]:
    """
    >>> [str(each) for each in read_hours("9h30 – 12h, 7 pm to 1 am")]
    ['09:30 to 12:00', '19:00 to 01:00 on the next day']
    """
    spans = value if isinstance(value, list) else [value]
    text = ",".join(read_label(each, "open_hours") for each in spans)
    return tuple(map(_span, _AND.split(text.lower())))


def _span(text: str) -> Hours:
    ends = [end.replace(" ", "") for end in _UNTIL.split(text)]
    times = [_TIME.fullmatch(_WORDS.get(end, end)) for end in ends]
    match times:
        case [re.Match() as first, re.Match() as last] if _is_time(first) and _is_time(last):
            hours = Hours(_minutes(first) % _DAY, _minutes(last))
        case _:
            raise InputError(
                f"open_hours: {quote(text.strip())} is not from one time of day to another. "
                'Write it as "09:00-17:30". It holds for every day.'
            )
    if hours.opens == hours.closes:
        raise InputError(
            "open_hours: it opens and closes at the same time. To stay open, leave the key out."
        )
    # "9-5" would be dark for the night's last four hours only, and "1-5 pm" would open at night.
    is_short = hours.opens < 13 * 60 and 60 <= hours.closes < hours.opens and _is_bare(last)
    if is_short or (last[3] == "p" and _is_bare(first) and hours.opens + 12 * 60 < hours.closes):
        raise InputError(
            f"open_hours: {quote(text.strip())} could be morning or afternoon. Use the 24-hour "
            'clock with two digits, as in "09:00-17:30", or give both times am or pm.'
        )
    return hours


def _is_time(found: re.Match[str]) -> bool:
    is_hour = not found[3] or 1 <= int(found[1]) <= 12
    return is_hour and int(found[2] or 0) < 60 and _minutes(found) <= _DAY


def _is_bare(found: re.Match[str]) -> bool:
    return not (found[3] or found[1].startswith("0"))


def _minutes(found: re.Match[str]) -> int:
    hour = int(found[1]) % 12 + (12 if found[3] == "p" else 0) if found[3] else int(found[1])
    return 60 * hour + int(found[2] or 0)
