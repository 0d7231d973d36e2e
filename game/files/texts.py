"""An author's own text, given once or in each language: `title = { en = "…", fr = "…" }`."""

from collections.abc import Callable

from ..text.language import code_in, language_codes
from ..text.messages import InLanguages, input_error
from .reading import read_label


def read_own_text(
    value: object,
    key: str,
    longest: int | None = None,
    read: Callable[[object, str], str] = read_label,
) -> str:
    """
    >>> read_own_text({"FR": "Vélo", "en": "Bike"}, "name").texts
    {'fr': 'Vélo', 'en': 'Bike'}
    """
    if not isinstance(value, dict):
        return _limited(read(value, key), key, longest)
    texts = {read_language(code, key): read(text, key) for code, text in value.items()}
    if len(texts) < len(value):
        raise input_error("{key}: a language is given twice.", key=key)
    given = {code: _limited(text, key, longest) for code, text in texts.items() if text}
    return InLanguages(given) if given else ""


def read_language(value: object, key: str) -> str:
    if (code := code_in(name := read_label(value, key))) is None:
        raise input_error(
            "{key}: “{name}” is not one of the languages. There are: {known}.",
            key=key,
            name=name[:40],
            known=", ".join(language_codes()),
        )
    return code


def _limited(text: str, key: str, longest: int | None) -> str:
    if longest is not None and len(text) > longest:
        raise input_error(
            "the {key} has {count:,} characters, and there is room for {longest}.",
            key=key,
            count=len(text),
            longest=longest,
        )
    return text
