"""The exhibit's configuration (TOML, format 1). Every key may be left out."""

import base64
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.values import components, quote

from ..text.language import Wording
from ..text.numbers import read_number
from .challenge_file import Challenge, read_challenges
from .colors import read_color
from .document import BUILT_IN, Document, built_in, check_format, open_document
from .document_pictures import with_all_pictures
from .hours import Hours, read_hours
from .lesson import TITLE_ROOM, Lesson
from .link import document_from_link
from .pictures import BUILT_IN_PICTURES, Picture, open_picture, picture_in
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
from .texts import read_language, read_own_text
from .toml_tables import as_switch, as_table, read_word
from .toml_text import read_toml
from .wording_file import WordingError, read_wording

MOST_SCENARIOS = 24
PIN_LENGTHS = range(4, 9)
SHORTEST_IDLE_TIME = 30  # s

_USUAL_SCENARIOS = (
    *("equal-masses", "heavy-hits-light", "perfectly-inelastic"),
    *("glancing", "cradle", "pool-break", "gas-mixing"),
)
_RANGES = {
    "idle_time": (SHORTEST_IDLE_TIME, 3600, "seconds"),
    "screen_size": (7, 200, "inches, from corner to corner"),
    "display": (1, 16, "displays are counted from 1"),
}
_INVITATION_ROOM = 40  # characters
# TOML would take it for a comment.
_BARE_COLOR = re.compile(r"(?im)^([ \t]*(?:accent|logo_background)[ \t]*=[ \t]*)(#\w+)")
_IN_A_LINK = re.compile(r"data:image/\w+;base64,(.*)")


class Kiosk(NamedTuple):
    title: str = ""
    scenarios: tuple[Scenario, ...] = ()
    lesson: Lesson | None = None  # whose steps then take the scenarios' place
    challenges: tuple[Challenge, ...] = ()
    languages: tuple[str, ...] = ()  # the first is the default; if empty, the system's and the rest
    idle_time: float = 90
    screen_size: float = 21.5
    low_controls: bool = False
    theme: str = THEMES[0]
    sound: bool = True
    display: int = 1
    pin: str = ""
    invitation: str = ""  # in place of ours
    logo: Picture | None = None
    logo_background: str = "#ffffff"
    accent: str = ""  # as in "#c8102e"
    volume: float = 1
    open_hours: tuple[Hours, ...] = ()  # if empty, it never closes
    wording: Mapping[str, Wording] = {}  # by the language's code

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
    table = read_toml(_BARE_COLOR.sub(r'\1"\2"', text))
    if isinstance(table.get("kiosk"), dict):  # a heading that is natural to add
        table = as_table(table.pop("kiosk")) | table
    check_format(table.pop("format", 1))
    if table.keys() & {"ball", "gas"} or isinstance(table.get("lesson"), dict):
        raise InputError(
            "This is a scenario or a lesson. The kiosk's configuration is a file of its own that "
            'names it: scenarios = ["name.toml"], or lesson = "name.toml".'
        )
    return _kiosk(table, folder, text)


def kiosk_from_link(parameters: dict[str, str]) -> Kiosk:
    """With a file's keys. A set-up or a lesson is named by what follows the # in its own link."""
    table = with_plain_keys(parameters.items())
    for key in table.keys() & {"scenarios", "languages"}:
        table[key] = str(table[key]).split(",")
    for dotted in [key for key in table if "." in key]:  # as in title.fr
        key, _, code = dotted.partition(".")
        texts = table.get(key, {})
        table[key] = (texts if isinstance(texts, dict) else {"en": texts}) | {
            code: table.pop(dotted)
        }
    return _kiosk(table, None, "")


def _kiosk(table: dict[str, Any], folder: Path | None, text: str) -> Kiosk:
    """A link has no folder."""
    if {"scenarios", "lesson"} <= table.keys():
        raise InputError("Give scenarios or a lesson, not both.")
    values = {}
    for key, value in ({"challenges": True} | table).items():
        try:
            values[key] = _value(key, value, folder)
        except InputError as error:
            line = error.line_in(text) if isinstance(error, WordingError) else _line_of(key, text)
            raise InputError(f"line {line}: {error}" if line else str(error)) from None
    if not values.keys() & {"scenarios", "lesson"}:
        values["scenarios"] = _value("scenarios", _USUAL_SCENARIOS, folder)
    return Kiosk(**values)


def _line_of(key: str, text: str) -> int | None:
    """It may also begin a dotted key, or be a heading."""
    found = re.search(rf"(?im)^[ \t\[]*{re.escape(key)}[ \t]*[=.\]]", text)
    return text.count("\n", 0, found.start()) + 1 if found else None


def _value(key: str, value: object, folder: Path | None) -> Any:
    match key:
        case "title" | "invitation":
            return read_own_text(value, key, TITLE_ROOM if key == "title" else _INVITATION_ROOM)
        case "logo":
            return _logo(read_label(value, key), folder)
        case "accent" | "logo_background":
            return read_color(value, key)
        case "volume":
            return _volume(value)
        case "open_hours":
            return read_hours(value)
        case "wording":
            return read_wording(value, folder)
        case "scenarios":
            return _scenarios(components(value), folder)
        case "lesson":
            if (lesson := _document(value, folder).lesson) is None:
                raise InputError(f"{quote(value)} holds no lesson. List it under “scenarios”.")
            return lesson
        case "languages":
            if not (
                codes := tuple(dict.fromkeys(read_language(c, key) for c in components(value)))
            ):
                raise InputError("languages: give at least one, or leave the key out.")
            return codes
        case "theme":
            return read_word(re.sub("(?i)^high.?", "", read_label(value, key)), key, THEMES)
        case "pin":
            pin = read_label(value, key)
            if not (pin.isascii() and pin.isdecimal() and len(pin) in PIN_LENGTHS):
                raise InputError('pin: give 4 to 8 digits, such as pin = "2468".')
            return pin
        case "challenges":
            return read_challenges(value, folder)
        case "low_controls" | "sound":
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


def _scenarios(names: list[object], folder: Path | None) -> tuple[Scenario, ...]:
    if not 1 <= len(names) <= MOST_SCENARIOS:
        raise InputError(f"scenarios: give 1 to {MOST_SCENARIOS}, not {len(names):,}.")
    documents = [_document(name, folder) for name in names]
    for name, document in zip(names, documents, strict=True):
        if document.lesson:
            raise InputError(f"{quote(name)} is a lesson. Name it with “lesson =” instead.")
    return tuple(document.scenario for document in documents)


def _document(value: object, folder: Path | None) -> Document:
    if folder is None:
        return document_from_link(str(value))
    name = read_label(value, "scenarios")
    if name.lower() in BUILT_IN:
        return built_in(name.lower())
    if name == STANDARD_INPUT or not os.path.isfile(path := folder / name):  # noqa: PTH113
        guess = nearest(name, BUILT_IN, at_least=0.7)
        hint = f"Did you mean “{guess}”?" if guess else f"It was looked for in {folder.absolute()}."
        raise InputError(f"There is no file or built-in scenario named {quote(name)}. {hint}")
    document = open_document(str(path.absolute()))
    with errors_in(name):
        return with_all_pictures(document, path.parent)


def _logo(name: str, folder: Path | None) -> Picture:
    """A link cannot name a file, but it can hold one."""
    with errors_in("logo"):
        if folder is not None:
            return open_picture(name, folder)
        if name in BUILT_IN_PICTURES:
            return open_picture(name, Path())
        if found := _IN_A_LINK.fullmatch(name):
            with suppress(ValueError):  # An address turns a plus sign into a space.
                return picture_in(base64.b64decode(found[1].replace(" ", "+")), "logo")
        raise InputError("a link needs a whole PNG or JPEG, as in data:image/png;base64,iVBOR…")


def _volume(value: object) -> float:
    text = read_label(value, "volume")
    volume = read_number(text.removesuffix("%"), "volume") / (100 if text.endswith("%") else 1)
    if not 0 <= volume <= 1:
        raise InputError(f'volume: give 0 to 1, or a share such as "50%", not {quote(value)}.')
    return volume
