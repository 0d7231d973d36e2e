"""A TOML file's tables: checking their keys, and finding the line that a message is about."""

import re
from collections.abc import Collection
from typing import Any

from collision_lab.engine.values import quote

from ..text.messages import Words, input_error, message
from ..text.numbers import read_number
from .parameters import keys_of
from .reading import errors_in, nearest, read_label, unknown_key, with_plain_keys
from .texts import read_own_text

LONGEST_TEXT = 2000
TOP_KEYS = (
    *("format", "title", "description", "mode", *keys_of("setup"), "contact", "gas_rule"),
    *("arena", "ball", "gas", "explosion", "view", "lesson"),
)

_PLACE = re.compile(r"(Step|Ball|Gas|Explosion) (\d+)[:, ] ?")
_WALLS_E = re.compile(r"walls?[_-]?(e|restitution)")
_KEY_WORDS = re.compile(r"(?<=“)\w+(?=”)|[a-z_]{4,}")


def as_table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise input_error("expected a table of keys and values, not {text}.", text=quote(value))
    return with_plain_keys(value.items())


def check_keys(table: dict[str, Any], known: Collection[str]) -> None:
    for key in table:
        if key not in known and key in TOP_KEYS:
            raise input_error(
                "“{key}” belongs at the top of the file, above the first heading.", key=key
            )
        if key not in known and _WALLS_E.fullmatch(key):
            raise input_error(
                "The walls’ e is “restitution” in the [arena] table, not {text}.", text=quote(key)
            )
        if key not in known:
            raise unknown_key(key, known)


def entry(
    value: object, name: Words, known: Collection[str], required: Collection[str] = ()
) -> dict[str, Any]:
    with errors_in(name):
        table = as_table(value)
        check_keys(table, known)
        for key in required:
            if key not in table:
                raise input_error("the {key} is missing.", key=key)
    return table


def tables_of(document: dict[str, Any], key: str, heading: str = "") -> list[object]:
    tables = document.get(key, [])
    if not isinstance(tables, list):
        raise input_error(
            "Each {key} needs its own [[{heading}]] heading, in double brackets.",
            key=key,
            heading=heading or key,
        )
    return tables


def as_switch(value: Any) -> Any:
    """True or false, even in quotes. Anything else is left for the caller to judge."""
    words = {"true": True, "false": False}
    return words.get(value.strip().lower(), value) if isinstance(value, str) else value


def read_word(value: object, kind: Words, known: Collection[str]) -> str:
    word = re.sub("[_-]", " ", read_label(value, kind).lower()).replace("centre", "center")
    if word not in known:
        guess = nearest(word, known, at_least=0.6)
        hint = (
            message("Did you mean “{guess}”?", guess=guess)
            if guess
            else message("There are: {words}.", words=", ".join(known))
        )
        raise input_error("{text} is not a {kind}. {hint}", text=quote(value), kind=kind, hint=hint)
    return word


def read_row(value: object, kind: Words, count: int) -> int:
    number = read_number(value, kind)
    if not (number.is_integer() and 1 <= number <= count):
        raise input_error("there is no {kind} {number:g}.", kind=kind, number=number)
    return int(number) - 1


def read_limited_text(table: dict[str, Any], key: str, longest: int = LONGEST_TEXT) -> str:
    return read_own_text(table.get(key, ""), key, longest)


def read_lines(table: dict[str, Any], key: str) -> str:
    """Text that keeps its line breaks, with at most one empty line in a row."""
    return read_own_text(table.get(key, ""), key, LONGEST_TEXT, _lines)


def _lines(value: object, key: str) -> str:
    lines = value.splitlines() if isinstance(value, str) else [value]
    text = "\n".join(read_label(line, key) for line in lines).strip("\n")
    return re.sub("\n{3,}", "\n\n", text)


def line_of(error: str, text: str) -> int | None:
    """The parser keeps no positions, so this follows the message: its table, and then its key.

    >>> line_of("Ball 2, mass: bad", "[[ball]]\\nmass = 1\\n[[ball]]\\nposition = 1\\nmass = 0")
    5
    """
    start, is_found = 0, False
    while place := _PLACE.match(error):
        heading = re.compile(rf"^[ \t]*\[\[(?:[\w. ]*\.)? *{place[1]} *\]\]", re.I | re.M)
        starts = [match.start() for match in heading.finditer(text, start)]
        if len(starts) < int(place[2]):
            return None  # a ball of a gas, or tables written on one line
        start, error, is_found = starts[int(place[2]) - 1], error[place.end() :], True
    later = re.compile(r"\n[ \t]*\[\[").search(text, start)
    for word in _KEY_WORDS.findall(error.lower())[:12]:
        key = re.compile(rf"^[ \t]*{re.escape(word)}[ \t]*=", re.I | re.M)
        if line := key.search(text, start, later.start() if later else len(text)):
            start, is_found = line.start(), True
            break
    return text.count("\n", 0, start) + 1 if is_found else None
