"""The window's languages: a gettext catalogue each. The region decides the decimal mark."""

import re
from functools import cache, cached_property
from importlib.resources import files
from io import BytesIO
from numbers import Real
from string import Formatter
from typing import TYPE_CHECKING, Any

from collision_lab.engine.phrases import Capitalized, Joined, Numerals, Phrase, phrase_in, plain

from .numbers import TypedWithCommas
from .region import Region

if TYPE_CHECKING:
    from gettext import NullTranslations

ENGLISH = "en"

_OWN_NAME = phrase_in("this language’s own name", "English")
_BETWEEN_NUMBERS = phrase_in("between numbers with decimal commas", "; ")
_THOUSANDS_MARK = re.compile(r"(?<=\d)(?<!\b0),(?=\d{3}\b)")
_DECIMAL_MARK = re.compile(r"(?<=\d)[.,](?=\d)")
_GROUP_MARK = phrase_in("thousands separator", ",")
_FIRST_LETTER = re.compile("^[¿¡]?.")
_FOLDER = files("collision_lab.assets") / "translations"


@cache
def language_codes() -> tuple[str, ...]:
    names = (path.name for path in _FOLDER.iterdir())
    return ENGLISH, *sorted(name.removesuffix(".po") for name in names if name.endswith(".po"))


def code_in(locale_name: str) -> str | None:
    """The language of a name such as fr_CA.UTF-8, if the window has it."""
    code = re.split("[-_.@]", locale_name.strip().lower())[0]
    return code if code in language_codes() else None


class Language(Formatter):
    def __init__(self, code: str, decimal_mark: str) -> None:
        self.code = code
        self.decimal_mark = decimal_mark
        self._has_other_mark = Region(code).has_decimal_commas != (decimal_mark == ",")

    @property
    def name(self) -> str:
        return plain(self.say(_OWN_NAME))

    @cached_property
    def _between_numbers(self) -> str:
        return self.say(_BETWEEN_NUMBERS)

    @cached_property
    def _marks(self) -> dict[int, str]:
        group = self._template(_GROUP_MARK)
        return {
            ord("."): self.decimal_mark,
            ord(","): "\u202f" if group == self.decimal_mark else group,
        }

    def say(self, text: str) -> str:
        """A plain string is the user's own text, or has been said already, and stays as it is."""
        if type(text) is str or (self.code == ENGLISH and self.decimal_mark == "."):
            return text
        match text:
            case Numerals() if self.decimal_mark == ",":
                return text.replace(", ", self._between_numbers).replace(".", ",")
            case Phrase(values=values):
                template = self._template(text)
                if self._has_other_mark and not _keeps_its_marks(text, template):
                    template = _THOUSANDS_MARK.sub(self._marks[ord(",")], template)
                    template = _DECIMAL_MARK.sub(self.decimal_mark, template)
                return self.vformat(template, (), values) if values else template
            case Joined():
                return self.say(text.separator).join(map(self.say, text.parts))
            case Capitalized():
                return _FIRST_LETTER.sub(lambda start: start[0].upper(), self.say(text.original))
        return text

    def typed(self, text: str) -> str:
        """What was typed in a field, marked so that its commas are read as they are meant."""
        return TypedWithCommas(text) if self.decimal_mark == "," else text

    def format_field(self, value: Any, format_spec: str) -> str:
        if not isinstance(value, Real):
            return self.say(str(value))
        return format(value, format_spec).translate(self._marks)

    def _template(self, text: str) -> str:
        assert isinstance(text, Phrase)
        catalogue = self._catalogue
        if text.many:
            return catalogue.ngettext(text.template, text.many, text.values["count"])
        if text.context:
            return catalogue.pgettext(text.context, text.template)
        return text.template and catalogue.gettext(text.template)  # "" would find the header

    @cached_property
    def _catalogue(self) -> "NullTranslations":
        """Compiled as it is loaded, so that there is no second file to keep up to date."""
        from gettext import GNUTranslations, NullTranslations

        if self.code == ENGLISH:
            return NullTranslations()

        import polib

        entries = polib.pofile((_FOLDER / f"{self.code}.po").read_text("utf-8"))
        return GNUTranslations(BytesIO(entries.to_binary()))


def _keeps_its_marks(text: Phrase, said: str) -> bool:
    """A user's own title does, and so does a sample of a file."""
    return text.context == "sample" or (text.context == "scenario" and said == text.template)


@cache
def language_of(code: str, region: Region | None = None) -> Language:
    """With the decimal mark of the region, or without one, that of the language's homeland."""
    return Language(code, "," if (region or Region(code)).has_decimal_commas else ".")
