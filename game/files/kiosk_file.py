"""The exhibit's configuration (TOML, format 1). Every key may be left out."""

import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.values import components, quote

from ..text.language import code_in, language_codes
from ..text.numbers import read_number
from .document import BUILT_IN, Document, built_in, check_format, open_document
from .lesson import TITLE_ROOM, Lesson
from .link import document_from_link
from .reading import (
    STANDARD_INPUT,
    errors_in,
    nearest,
    read_label,
    read_text,
    source_name,
    unknown_key,
    with_plain_keys,
)
from .settings_file import THEMES
from .toml_tables import as_switch, as_table, line_of, read_limited_text, read_word
from .toml_text import read_toml

MOST_SCENARIOS = 24
PIN_LENGTHS = range(4, 9)
SHORTEST_IDLE_TIME = 30  # s

_USUAL_SCENARIOS = (
    *("equal-masses", "heavy-hits-light", "perfectly-inelastic"),
    *("glancing", "cradle", "pool-break"),
)
_RANGES = {
    "idle_time": (SHORTEST_IDLE_TIME, 3600, "seconds"),
    "screen_size": (7, 200, "inches, from corner to corner"),
    "display": (1, 16, "displays are counted from 1"),
}

_Find = Callable[[object], Document]


class Kiosk(NamedTuple):
    title: str = ""
    scenarios: tuple[Scenario, ...] = ()
    lesson: Lesson | None = None  # whose steps then take the scenarios' place
    challenges: bool = True
    languages: tuple[str, ...] = ()  # the first is the default; if empty, the system's and the rest
    idle_time: float = 90
    screen_size: float = 21.5
    low_controls: bool = False
    theme: str = THEMES[0]
    sound: bool = True
    display: int = 1
    pin: str = ""

    @property
    def setups(self) -> Sequence[Scenario]:
        return [step.setup for step in self.lesson.steps] if self.lesson else self.scenarios


def open_kiosk(source: str | None) -> Kiosk:
    if source is None:
        return kiosk_from_text("", Path())
    with errors_in(source_name(source)):
        return kiosk_from_text(read_text(source, may_be_empty=True), Path(source).parent)


def kiosk_from_text(text: str, folder: Path) -> Kiosk:
    """Files that it names are looked for from `folder`."""
    table = read_toml(text)
    if isinstance(table.get("kiosk"), dict):  # a heading that is natural to add
        table = as_table(table.pop("kiosk")) | table
    check_format(table.pop("format", 1))
    if table.keys() & {"ball", "gas"} or isinstance(table.get("lesson"), dict):
        raise InputError(
            "This is a scenario or a lesson. The kiosk's configuration is a file of its own that "
            'names it: scenarios = ["name.toml"], or lesson = "name.toml".'
        )
    return _kiosk(table, partial(_document, folder), text)


def kiosk_from_link(parameters: dict[str, str]) -> Kiosk:
    """With a file's keys. A set-up or a lesson is named by what follows the # in its own link."""
    table = with_plain_keys(parameters.items())
    for key in table.keys() & {"scenarios", "languages"}:
        table[key] = str(table[key]).split(",")
    return _kiosk(table, lambda name: document_from_link(str(name)), "")


def _kiosk(table: dict[str, Any], find: _Find, text: str) -> Kiosk:
    if {"scenarios", "lesson"} <= table.keys():
        raise InputError("Give scenarios or a lesson, not both.")
    values = {}
    for key, value in table.items():
        try:
            values[key] = _value(key, value, find)
        except InputError as error:
            line = line_of(f"“{key}”", text)
            raise InputError(f"line {line}: {error}" if line else str(error)) from None
    if not values.keys() & {"scenarios", "lesson"}:
        values["scenarios"] = _value("scenarios", _USUAL_SCENARIOS, find)
    return Kiosk(**values)


def _value(key: str, value: object, find: _Find) -> Any:
    match key:
        case "title":
            return read_limited_text({key: value}, key, TITLE_ROOM)
        case "scenarios":
            return _scenarios(components(value), find)
        case "lesson":
            if (lesson := find(value).lesson) is None:
                raise InputError(f"{quote(value)} holds no lesson. List it under “scenarios”.")
            return lesson
        case "languages":
            if not (codes := tuple(dict.fromkeys(map(_language, components(value))))):
                raise InputError("languages: give at least one, or leave the key out.")
            return codes
        case "theme":
            return read_word(re.sub("(?i)^high.?", "", read_label(value, key)), key, THEMES)
        case "pin":
            pin = read_label(value, key)
            if not (pin.isascii() and pin.isdecimal() and len(pin) in PIN_LENGTHS):
                raise InputError('pin: give 4 to 8 digits, such as pin = "2468".')
            return pin
        case "challenges" | "low_controls" | "sound":
            if not isinstance(switch := as_switch(value), bool):
                raise InputError(f"{key}: give true or false, not {quote(value)}.")
            return switch
        case "idle_time" | "screen_size" | "display":
            number = read_number(value, key, "s" if key == "idle_time" else None)
            least, most, unit = _RANGES[key]
            if not least <= number <= most or (key == "display" and number % 1):
                raise InputError(f"{key}: give {least} to {most} ({unit}), not {number:g}.")
            return int(number) if key == "display" else number
    raise unknown_key(key, ("format", *Kiosk._fields))


def _scenarios(names: list[object], find: _Find) -> tuple[Scenario, ...]:
    if not 1 <= len(names) <= MOST_SCENARIOS:
        raise InputError(f"scenarios: give 1 to {MOST_SCENARIOS}, not {len(names):,}.")
    documents = [*map(find, names)]
    for name, document in zip(names, documents, strict=True):
        if document.lesson:
            raise InputError(f"{quote(name)} is a lesson. Name it with “lesson =” instead.")
    return tuple(document.scenario for document in documents)


def _document(folder: Path, value: object) -> Document:
    name = read_label(value, "scenarios")
    if name.lower() in BUILT_IN:
        return built_in(name.lower())
    if name == STANDARD_INPUT or not os.path.isfile(path := folder / name):  # noqa: PTH113
        guess = nearest(name, BUILT_IN, at_least=0.7)
        hint = f"Did you mean “{guess}”?" if guess else f"It was looked for in {folder.absolute()}."
        raise InputError(f"There is no file or built-in scenario named {quote(name)}. {hint}")
    return open_document(str(path.absolute()))


def _language(value: object) -> str:
    if (code := code_in(read_label(value, "languages"))) is None:
        known = ", ".join(language_codes())
        raise InputError(f"languages: {quote(value)} is not one of them. There are: {known}.")
    return code
