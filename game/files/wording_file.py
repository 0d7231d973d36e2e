"""A museum's own wording: for each language, English messages with what to say in their place."""

import json
import os
import re
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from string import Formatter

from collision_lab.engine import InputError
from collision_lab.engine.values import quote

from ..text.language import ENGLISH, Wording, catalogue_of, language_codes
from .reading import errors_in, nearest, read_text
from .texts import read_language
from .toml_text import read_toml

# Where the messages come from: those that every visitor sees, and those that few do.
_EXHIBIT = re.compile(r".*/(kiosk|exhibit|challenges|tabletop)/|.*/panels/(story|keypad|dials)\.")
_NUMBERS = re.compile(r"game/readings/(tables|short_tables|facts|history|questions)\.")
_OF_THE_LAB = ("Ball {number}", "mass", "Stiffness")
_PLAIN_MARKS = str.maketrans("’‘“”\u00a0", "''\"\" ")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class WordingError(InputError):
    def __init__(self, english: str, fault: str) -> None:
        super().__init__(f"{quote(english)} {fault}")
        self._key = re.compile(rf"""^[ \t]*["'“]?{re.escape(english)}["'”]?[ \t]*=""", re.MULTILINE)

    def line_in(self, text: str) -> int | None:
        found = self._key.search(text)
        return text.count("\n", 0, found.start()) + 1 if found else None


def read_wording(value: object, folder: Path | None) -> dict[str, Wording]:
    """Each language has a table, or the name of a file that holds one."""
    if folder is None or not isinstance(value, dict):
        raise InputError('wording: give a file for each language: wording = { fr = "fr.toml" }.')
    return {
        (code := read_language(key, "wording")): _changed(
            _checked(each) if isinstance(each, dict) else _opened(str(each), folder), code
        )
        for key, each in value.items()
    }


def wording_lines(code: str, own: Wording, also: Collection[str]) -> Iterator[str]:
    """A file to start from, with the exhibit's messages and those of `also` that are built in."""
    yield f"# The exhibit's wording in “{code}”. Change the right side, and keep each {{blank}}."
    yield "# A line that you delete keeps its usual wording."
    said, main = _said_in(code) | dict(own), {*_from(_EXHIBIT), *_OF_THE_LAB, *dict(own), *also}
    parts = {"The exhibit": main, "“Numbers”, and a lesson's questions": _from(_NUMBERS) - main}
    for heading, part in parts.items():
        yield f"\n# {heading}"
        for english in sorted(part & said.keys(), key=str.casefold):
            yield f"{_quoted(english)} = {_quoted(said[english])}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _changed(wording: Wording, code: str) -> Wording:
    """A line that was left as it was listed must not take the place of the word's other senses."""
    return tuple((english, said) for english, said in wording if said != _said_in(code)[english])


def _opened(name: str, folder: Path) -> Wording:
    if not os.path.isfile(path := folder / name):  # noqa: PTH113 - never raises
        raise InputError(f"wording: there is no file {quote(name)} in {folder.absolute()}.")
    with errors_in(name):
        text = read_text(str(path.absolute()), may_be_empty=True)
        try:
            return _checked(read_toml(text, keeps_case=True))
        except WordingError as error:
            line = error.line_in(text)
            raise InputError(f"line {line}: {error}" if line else str(error)) from None


def _checked(table: dict[str, object]) -> Wording:
    known = {english.translate(_PLAIN_MARKS): english for english in _said_in(ENGLISH)}
    wording = {}
    for key, said in table.items():
        if (english := known.get(key.translate(_PLAIN_MARKS))) is None:
            lower = {each.lower(): each for each in _said_in(ENGLISH)}
            guess = nearest(key, lower, at_least=0.6)
            hint = f"Did you mean “{lower[guess]}”?" if guess else "--wording lists them."
            raise WordingError(key, f"is not one of the exhibit’s English messages. {hint}")
        if fault := _fault_in(said, english):
            raise WordingError(key, fault)
        wording[english] = _CONTROL.sub(" ", str(said))
    return tuple(wording.items())


def _fault_in(said: object, english: str) -> str:
    if not (isinstance(said, str) and said.strip()):
        return "needs its wording, in quotes."
    if _blanks_in(said) != (blanks := _blanks_in(english)):
        listed = " and ".join(sorted(blanks or ()))
        return f"must keep {listed}, and have no other braces." if blanks else "takes no braces."
    room = 2 * max(len(_said_in(code).get(english, "")) for code in language_codes()) + 8
    return f"has room for {room} characters, not {len(said):,}." if len(said) > room else ""


def _blanks_in(text: str) -> set[str] | None:
    """None if a brace lacks its partner."""
    try:
        return {
            "{"
            + name
            + (f"!{conversion}" if conversion else "")
            + ((spec and f":{spec}") or "")
            + "}"
            for _, name, spec, conversion in Formatter().parse(text)
            if name is not None
        }
    except ValueError:
        return None


@cache
def _said_in(code: str) -> dict[str, str]:
    """By the English. A singular and its plural are two messages."""
    if code == ENGLISH:
        return {english: english for english in _said_in(language_codes()[1])}
    said = {}
    # English that has several senses gets the exhibit's.
    for entry in sorted(catalogue_of(code), key=lambda each: _is_from(_EXHIBIT, each.occurrences)):
        if entry.msgid_plural:
            said[entry.msgid], said[entry.msgid_plural], *_ = entry.msgstr_plural.values()
        else:
            said[entry.msgid] = entry.msgstr
    return {english: text or english for english, text in said.items()}


def _from(source: re.Pattern[str]) -> set[str]:
    entries = (
        each for each in catalogue_of(language_codes()[1]) if _is_from(source, each.occurrences)
    )
    return {english for each in entries for english in (each.msgid, each.msgid_plural)}


def _is_from(source: re.Pattern[str], occurrences: list[tuple[str, str]]) -> bool:
    return any(source.match(path) for path, _ in occurrences)
