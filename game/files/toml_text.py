"""TOML as people type it: its limits, and the spellings that TOML itself would refuse."""

import re
import tomllib
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from collision_lab.engine import InputError

from ..text.messages import input_error, message
from ..text.numbers import float_or_token
from .reading import TOO_DEEP, parse
from .toml_tables import as_table

# Each leaves room for the largest lesson: 100,000 balls in its steps, and as many beside them.
_MOST = (
    (1_400_000, "\n", message("The file has more than {count:,} lines.")),
    (1_400_000, ",=", message("The file has more than {count:,} values.")),
    (
        500_000,
        "#\"'“‘„«",
        message("The file has more than {count:,} comments and quotation marks."),
    ),
)
_MOST_CHARACTERS, _MORE_FOR_A_BALL = 300_000, 500
_MOST_TABLES = 225_000
_LONGEST_LIST = 1000
_LONGEST_STRETCH = 100_000

_STRING_OR_COMMENT = r"""
    \"{3} (?: [^"\\]++ | \\. | "(?!"") )*+ (?: \"{3,5} | \\?\Z ) | '{3}.*?(?:'{3,5}|\Z)
  | "(?:[^"\\\n]++|\\.)*+"? | '[^'\n]*+'? | (?P<comment> \#[^\n]*+ )
"""
# A curly quote closes the text where the line, the list or the table goes on as TOML would.
_CURLY = r"""
    (?P<curly> [“”„«‘] [^\n“”„«‘]*? ["'“”»‘’] )
    (?= [ \t]*+ (?: [\]}\#\n] | \Z | ,[ \t]*+ (?: [\]\#\n"'“”„«‘’] | \w++[ \t]*+= ) ) )
"""
_WORDS = re.compile(_STRING_OR_COMMENT, re.VERBOSE | re.DOTALL)
_WORDS_OR_GAP = re.compile(rf"{_STRING_OR_COMMENT} | (?P<gap> \u00a0 )", re.VERBOSE | re.DOTALL)
_TOKENS = re.compile(
    rf"""
    {_STRING_OR_COMMENT}
    | (?<==)[ \t]*+ (?P<with_comma> [-+−–]?\d++,\d[^,=\]}}\#\n]*+ ) (?=\#|\n|\Z)
    | (?<=[=\[,\n]) [ \t]*+ (?: {_CURLY}
      | (?P<bare> [-+−–\uff0d.\d] [^,=\[\]{{}}\#\n"']*+ | (?i:true|false) )
        (?=[ \t]*+(?:[,\]}}\#\n]|\Z)) )
    """,
    re.VERBOSE | re.DOTALL,
)
_AGREED = re.compile(r"[-+]?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?|true|false")
_TABLE = re.compile(r"^[ \t]*\[|\{", re.MULTILINE)
_DOT_IN_A_KEY = r"\.[^.,=\[\]{}\n]*+(?=[.=])"
_DOTS = re.compile(_DOT_IN_A_KEY)
_DEEP_KEY = re.compile(rf"(?:{_DOT_IN_A_KEY}){{10}}")
_LONG_LIST = re.compile(rf"\[(?:[^,=\[\]{{}}]*+,){{{_LONGEST_LIST + 1}}}")
_LONG_STRETCH = re.compile(rf"(?<![^\n,])[^\n,]{{{_LONGEST_STRETCH}}}")


def read_toml(text: str, keeps_case: bool = False) -> dict[str, Any]:
    _check_limits(text)
    loads = partial(tomllib.loads, parse_float=float_or_token)
    table: Any = parse(respelled(text, _in_quotes), loads, "TOML")
    return dict(table) if keeps_case else as_table(table)


def respelled(text: str, respell: Callable[[str], str]) -> str:
    """With `respell` applied to each value that TOML and the lab would not read alike.

    TOML refuses .5, 2 kg, False and curly quotes, and takes 1_0 and 0x10, which the lab does not.

    >>> respelled("position = [.5, 2 m]  # not .7", _in_quotes)
    'position = [".5", "2 m"]  # not .7'
    """

    def replaced(token: re.Match[str]) -> str:
        if token.lastgroup in (None, "comment"):
            return token[0]
        value = token[0].strip(" \t")
        return token[0] if _AGREED.fullmatch(value) else token[0].replace(value, respell(value))

    if "\u00a0" in text:  # as a web page has them between words
        text = _WORDS_OR_GAP.sub(lambda token: " " if token["gap"] else token[0], text)
    return _TOKENS.sub(replaced, text)


def comments_in(text: str) -> list[str]:
    return [token[0].rstrip() for token in _TOKENS.finditer(text) if token["comment"]]


def _in_quotes(value: str) -> str:
    if value.lower() in ("true", "false"):
        return value.lower()
    inner = value[1:-1] if value[0] in "“”„«‘" else value
    return '"' + inner.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _check_limits(text: str) -> None:
    """Before parsing, which would take seconds and gigabytes to get through such a file."""

    def more_than(most: int, pattern: re.Pattern[str], text: str) -> bool:
        return next(islice(pattern.finditer(text), most, None), None) is not None

    if "[" * 1000 in text:
        raise InputError(TOO_DEEP)
    balls = sum(map(text.lower().count, ("mass", "energy")))  # or explosions
    if len(text) > _MOST_CHARACTERS + _MORE_FOR_A_BALL * balls:
        raise input_error(
            "The file is too long. It may have {count:,} characters, and {more} more for each "
            "ball.",
            count=_MOST_CHARACTERS,
            more=_MORE_FOR_A_BALL,
        )
    for most, marks, reason in _MOST:
        if sum(map(text.count, marks)) > most:
            raise InputError(reason.filled(count=most))
    if _LONG_STRETCH.search(text):
        raise input_error(
            "A value or a comment has more than {count:,} characters.", count=_LONGEST_STRETCH
        )
    bare = _WORDS.sub("", text)
    if _DEEP_KEY.search(bare):
        raise InputError(TOO_DEEP)
    if _LONG_LIST.search(bare):
        raise input_error("A list has more than {count:,} values.", count=_LONGEST_LIST)
    # Each part of a dotted key is a table, and a step's ball has two such parts in its heading.
    if more_than(_MOST_TABLES, _TABLE, bare) or more_than(2 * _MOST_TABLES, _DOTS, bare):
        raise input_error("The file has more than {count:,} tables.", count=_MOST_TABLES)
