"""English text that remembers how it was made, so that the window can say it in another language.

A phrase is an ordinary string to files, to the command line and to comparisons. It survives `+`,
`* bool`, `capitalize` and being a value of another phrase, but not an f-string or `str.join`.
"""

from collections.abc import Iterable
from typing import Any, SupportsIndex


class Translatable(str):
    def __str__(self) -> str:
        return self  # so that it survives `str(error)`

    def __add__(self, other: str) -> str:
        return joined("", (self, other)) if other else self

    def __radd__(self, other: str) -> str:
        return joined("", (other, self)) if other else self

    def __mul__(self, times: SupportsIndex) -> str:
        return self if times == 1 else super().__mul__(times)

    def capitalize(self) -> str:
        text = Capitalized(self[:1].upper() + self[1:])
        text.original = self
        return text


class Phrase(Translatable):
    template: str
    values: dict[str, Any]
    context = ""
    many = ""  # the template's plural, which the value `count` chooses


class Numerals(Translatable):
    """Numbers, symbols and units. A point in it is a decimal point, and a comma separates."""


class Capitalized(Translatable):
    original: str


class Joined(Translatable):
    separator: str
    parts: tuple[str, ...]


def phrase(template: str, /, **values: Any) -> str:
    """The template is what gets translated. Values that are plain strings stay as they are.

    >>> phrase("Ball {number}", number=2)
    'Ball 2'
    """
    return _phrase(template, values)


def phrase_in(context: str, template: str, /, **values: Any) -> str:
    """For English that is used in more than one sense."""
    text = _phrase(template, values)
    text.context = context
    return text


def plural(one: str, many: str, /, count: int, **values: Any) -> str:
    text = _phrase(one if count == 1 else many, values | {"count": count})
    text.template, text.many = one, many
    return text


def filled(blank: str, /, **values: Any) -> str:
    """A phrase that was made without its values, with them."""
    return _phrase(blank, values)


def from_scenario(text: str) -> str:
    """A title or the like, which is translated if it is that of a built-in scenario or lesson."""
    return text if isinstance(text, Translatable) else phrase_in("scenario", text)


def plain(text: str) -> str:
    """The English as an ordinary string, which `pathlib` insists on."""
    return str.__str__(text)


def joined(separator: str, parts: Iterable[str]) -> str:
    kept = tuple(parts)
    text = Joined(separator.join(kept))
    text.separator, text.parts = separator, kept
    return text


def _phrase(template: str, values: dict[str, Any]) -> Phrase:
    text = Phrase(template.format_map(values) if values else template)
    text.template, text.values = template, values
    return text
