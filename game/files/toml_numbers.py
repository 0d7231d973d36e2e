"""TOML's values: handing its odd numbers to the lab's own parser, and writing them."""

import json
import re

_TOKENS = re.compile(
    r"""
    (?P<kept>
        \"{3}(?:[^\\]|\\.)*?(?:\"{3,5}|\Z) | '{3}.*?(?:'{3,5}|\Z)   # long strings
      | "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'? | \#[^\n]*+             # strings and comments
    )
    | (?<==)[ \t]*+ (?P<with_comma> [-+−]?\d++,\d++ ) (?=[ \t]*+(?:\#|\n|\Z))
    | (?<=[=\[,\s]) (?P<bare> [-+−\uff0d.\d][-+−\uff0d.\uff0e\w]*+ ) (?=[ \t]*+(?:[,\]}\#\n]|\Z))
    """,
    re.VERBOSE | re.DOTALL,
)
_AGREED = re.compile(r"[-+]?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")


def quote_odd_numbers(text: str) -> str:
    """TOML refuses .5 and −2, which the lab accepts, and takes 1_0 and 0x10, which it does not.

    >>> quote_odd_numbers("position = [.5, 2]  # not .7")
    'position = [".5", 2]  # not .7'
    """

    def quoted(match: re.Match[str]) -> str:
        number = match["with_comma"] or match["bare"]
        if not number or _AGREED.fullmatch(number):
            return match[0]
        return match[0].replace(number, f'"{number}"')

    return _TOKENS.sub(quoted, text)


def toml_value(value: object) -> str:
    """Text, true or false, a number in full, or a list of those.

    >>> toml_value([1.0, 1e-07, "é", False])
    '[1, 1e-07, "é", false]'
    """
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return json.dumps(value, ensure_ascii=False).replace("\x7f", " ")
