"""Words that are made before their language is known. The `str` of each is the English."""

import re
from dataclasses import dataclass, replace

from collision_lab.engine import InputError
from collision_lab.engine.wording import Coded

_FIRST_LETTER = re.compile("^[¿¡]?.")


@dataclass(frozen=True, slots=True)
class Message:
    """The template is what gets translated. A value that is a plain string stays as it is."""

    template: str
    values: tuple[tuple[str, object], ...] = ()
    context: str = ""  # for English that is used in more than one sense
    many: str = ""  # the template's plural, which the value `count` chooses
    is_capitalized: bool = False

    def __str__(self) -> str:
        values = dict(self.values)
        template = self.many if self.many and values["count"] != 1 else self.template
        text = template.format_map(values) if values else template
        return capitalized(text) if self.is_capitalized else text

    def filled(self, **values: object) -> "Message":
        return replace(self, values=tuple(values.items()))

    def capitalized(self) -> "Message":
        return replace(self, is_capitalized=True)


@dataclass(frozen=True, slots=True)
class Numerals:
    """Numbers, symbols and units. A point in it is a decimal point, and a comma separates."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class TypedWithCommas:
    """Text from a field, while the window writes decimal commas. It is shown as it was typed."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Joined:
    parts: "tuple[Words, ...]"
    separator: "Words"

    def __str__(self) -> str:
        return str(self.separator).join(map(str, self.parts))


class InLanguages(str):
    """An author's text in several languages. As a plain string it is the English, or the first."""

    texts: dict[str, str]  # by the language's code

    def __new__(cls, texts: dict[str, str]) -> "InLanguages":
        self = super().__new__(cls, texts.get("en") or next(iter(texts.values())))
        self.texts = texts
        return self

    def __reduce__(self) -> tuple[type, tuple[dict[str, str]]]:
        return InLanguages, (self.texts,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InLanguages) and self.texts == other.texts

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


# A plain string is a user's own text, or is finished already.
FieldText = str | Numerals | TypedWithCommas
Words = FieldText | Message | Coded | Joined


def message(template: str, /, **values: object) -> Message:
    """
    >>> str(message("Ball {number}", number=2))
    'Ball 2'
    """
    return Message(template, tuple(values.items()))


def message_in(context: str, template: str, /) -> Message:
    return Message(template, context=context)


def plural(one: str, many: str, /, count: int, **values: object) -> Message:
    return Message(one, (("count", count), *values.items()), many=many)


def input_error(template: str, /, **values: object) -> InputError:
    return InputError(message(template, **values))


def from_scenario(text: str) -> Words:
    """A title or the like, which is translated if it is that of a built-in scenario or lesson."""
    return text if isinstance(text, InLanguages) or not text else Message(text, context="scenario")


def joined(*parts: Words, by: Words = "") -> Words:
    """Empty parts are left out."""
    kept = tuple(filter(None, parts))
    return Joined(kept, by) if kept else ""


def capitalized(text: str) -> str:
    return _FIRST_LETTER.sub(lambda start: start[0].upper(), text)
