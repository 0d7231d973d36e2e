"""The window's languages: a gettext catalogue each. The region decides the decimal mark."""

import re
from functools import cache, cached_property
from importlib.resources import files
from io import BytesIO
from numbers import Real
from string import Formatter
from typing import TYPE_CHECKING, Any

from collision_lab.engine import wording
from collision_lab.engine.wording import Coded

from .messages import (
    FieldText,
    InLanguages,
    Joined,
    Message,
    Numerals,
    TypedWithCommas,
    Words,
    capitalized,
    message_in,
)
from .region import Region

if TYPE_CHECKING:
    from gettext import NullTranslations

    from polib import POFile

ENGLISH = "en"

Wording = tuple[tuple[str, str], ...]  # English messages, each with what to say in its place

_OWN_NAME = message_in("this language’s own name", "English")
_BETWEEN_NUMBERS = message_in("between numbers with decimal commas", "; ")
_THOUSANDS_MARK = re.compile(r"(?<=\d)(?<!\b0),(?=\d{3}\b)")
_DECIMAL_MARK = re.compile(r"(?<=\d)[.,](?=\d)")
_GROUP_MARK = message_in("thousands separator", ",")
_FOLDER = files("collision_lab.assets") / "translations"

compiled_catalogues: dict[str, bytes] = {}  # by language. A new process can be handed them


@cache
def language_codes() -> tuple[str, ...]:
    names = (path.name for path in _FOLDER.iterdir())
    return ENGLISH, *sorted(name.removesuffix(".po") for name in names if name.endswith(".po"))


def code_in(locale_name: str) -> str | None:
    """The language of a name such as fr_CA.UTF-8, if the window has it."""
    code = re.split("[-_.@]", locale_name.strip().lower())[0]
    return code if code in language_codes() else None


class Language(Formatter):
    def __init__(self, code: str, decimal_mark: str, wording: Wording = ()) -> None:
        self.code = code
        self.decimal_mark = decimal_mark
        self._has_other_mark = Region(code).has_decimal_commas != (decimal_mark == ",")
        self._is_plain_english = code == ENGLISH and decimal_mark == "." and not wording
        self._wording = dict(wording)

    @property
    def name(self) -> str:
        return self.show(_OWN_NAME)

    @cached_property
    def between_numbers(self) -> str:
        return self.show(_BETWEEN_NUMBERS) if self.decimal_mark == "," else ", "

    @cached_property
    def _marks(self) -> dict[int, str]:
        group = self._catalogue.pgettext(_GROUP_MARK.context, _GROUP_MARK.template)
        return {
            ord("."): self.decimal_mark,
            ord(","): "\u202f" if group == self.decimal_mark else group,
        }

    def say(self, template: str, /, **values: object) -> str:
        """English words, in this language."""
        if self._is_plain_english:
            return template.format_map(values) if values else template
        said = self._wording.get(template) or self._catalogue.gettext(template)
        return self._filled(self._with_own_marks(said), values)

    def show(self, words: Words) -> str:
        """Words or numbers that were made elsewhere, in this language. A plain string stays."""
        if self._is_plain_english:
            return str(words)
        match words:
            case InLanguages():
                return words.texts.get(self.code) or str(words)
            case Numerals(text):
                return text.replace(", ", self.between_numbers).replace(".", self.decimal_mark)
            case Message():
                text = self._filled(self._template(words), dict(words.values))
                return capitalized(text) if words.is_capitalized else text
            case Coded(code, values):
                return self.say(wording.ENGLISH[code], **dict(values))
            case Joined(parts, separator):
                return self.show(separator).join(map(self.show, parts))
        return str(words)

    def typed(self, text: str) -> FieldText:
        """What was typed in a field, marked so that its commas are read as they are meant."""
        return TypedWithCommas(text) if text and self.decimal_mark == "," else text

    def format_field(self, value: Any, format_spec: str) -> str:
        if not isinstance(value, Real):
            return self.show(value)
        return format(value, format_spec).translate(self._marks)

    def _filled(self, template: str, values: dict[str, object]) -> str:
        return self.vformat(template, (), values) if values else template

    def _template(self, words: Message) -> str:
        english = words.template
        if words.many:
            count: Any = dict(words.values)["count"]
            said = self._catalogue.ngettext(words.template, words.many, count)
            if said != self._catalogue.ngettext(words.template, words.many, 1):
                english = words.many
        elif words.context:
            said = self._catalogue.pgettext(words.context, words.template)
        else:
            said = self._catalogue.gettext(words.template)
        said = self._wording.get(english, said)
        return said if _keeps_its_marks(words, said) else self._with_own_marks(said)

    def _with_own_marks(self, template: str) -> str:
        """A catalogue writes numbers as the language's homeland does, and the region may not."""
        if not self._has_other_mark:
            return template
        template = _THOUSANDS_MARK.sub(self._marks[ord(",")], template)
        return _DECIMAL_MARK.sub(self.decimal_mark, template)

    @cached_property
    def _catalogue(self) -> "NullTranslations":
        from gettext import GNUTranslations, NullTranslations

        if self.code == ENGLISH:
            return NullTranslations()

        return GNUTranslations(BytesIO(compiled_catalogue(self.code)))


def compiled_catalogue(code: str) -> bytes:
    """Compiled as it is loaded, so that there is no second file to keep up to date."""
    if code not in compiled_catalogues:
        compiled_catalogues[code] = catalogue_of(code).to_binary()
    return compiled_catalogues[code]


def catalogue_of(code: str) -> "POFile":
    import polib  # slow to import, and English does not need it

    return polib.pofile((_FOLDER / f"{code}.po").read_text("utf-8"))


def _keeps_its_marks(words: Message, said: str) -> bool:
    """A user's own title does, and so does a sample of a file."""
    return words.context == "sample" or (words.context == "scenario" and said == words.template)


@cache
def language_of(code: str, region: Region | None = None, wording: Wording = ()) -> Language:
    """With the decimal mark of the region, or without one, that of the language's homeland."""
    return Language(code, "," if (region or Region(code)).has_decimal_commas else ".", wording)
