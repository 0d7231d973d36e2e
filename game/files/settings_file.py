"""The view options and the preferences, and the file that remembers them (TOML, format 1)."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from collision_lab.engine import InputError

from ..text.language import language_codes
from ..text.messages import Words, message
from .reading import errors_in, parse, place_of, read_own_file
from .site import read_site
from .writing import taking_turns, write_own_file

FORMAT = 1
DIGITS = range(2, 7)
THEMES = ("dark", "light", "contrast")
TEXT_SIZES = {"normal": 1, "large": 1.25, "larger": 1.5, "largest": 2}


class View(NamedTuple):
    trails: bool = False
    momentum_arrows: bool = False
    values_on_arrows: bool = True
    grid: bool = True
    snap_to_grid: bool = False
    speed_and_direction: bool = False
    digits: int = 2  # after the decimal point


class Preferences(NamedTuple):
    """They suit a room and its people, so a scenario file never holds them."""

    language: str = ""  # the system's, if empty
    theme: str = THEMES[0]
    text_size: str = "normal"
    sound: bool = True
    carts: bool = False  # in place of balls, on the track
    display: int = 0  # to present on, counted from 1; 0 is the one that the window is on
    site: str = ""  # the address that shared links lead to


class Settings(NamedTuple):
    view: View = View()
    preferences: Preferences = Preferences()


def settings_path() -> Path:
    from platformdirs import user_config_path  # slow to import, and only the window needs it

    return user_config_path("collision-lab", appauthor=False) / "settings.toml"


def data_folder() -> Path:
    """For the trial log, unsaved work and the recent files."""
    from platformdirs import user_data_path

    return user_data_path("collision-lab", appauthor=False)


def read_settings(path: Path) -> tuple[Settings, Words]:
    """Whatever can be read, with defaults for the rest, and a note if anything was damaged."""
    try:
        if not path.is_file():
            return Settings(), ""
        document: Any = parse(read_own_file(path), tomllib.loads, "TOML")
    except (InputError, OSError):
        document = None
    if not document:
        return Settings(), message(
            "The view options could not be read from {path}, so these are the defaults.",
            path=place_of(path),
        )
    parts, is_damaged = [], False
    for name, defaults in Settings()._asdict().items():
        table = document.get(name, {})
        given = table if isinstance(table, dict) else dict.fromkeys(defaults._fields)
        known = {key: given[key] for key in defaults._fields if key in given}
        usable = {key: value for key, value in known.items() if is_usable(key, value)}
        parts.append(defaults._replace(**usable))
        is_damaged |= usable != known
    note = message(
        "Some view options in {path} could not be read, and are back at their defaults.",
        path=place_of(path),
    )
    return Settings(*parts), note if is_damaged else ""


def write_settings(path: Path, old: Settings, new: Settings) -> None:
    """Only what has changed, since another window may have changed the rest.

    Raises `InputError` if it cannot.
    """
    import tomlkit  # slow to import, and settings seldom change

    with taking_turns(path), errors_in(message("The view options will not be remembered")):
        try:
            document: Any = tomlkit.parse(read_own_file(path))
        except (InputError, ValueError, RecursionError):
            document = tomlkit.document()
        document.setdefault("format", FORMAT)
        for name, after in new._asdict().items():
            before = getattr(old, name)
            if not isinstance(document.get(name), dict):
                document[name] = {}
            for key, value in after._asdict().items():
                if value != getattr(before, key) or not is_usable(
                    key, document[name].unwrap().get(key)
                ):
                    document[name][key] = value
        write_own_file(path, tomlkit.dumps(document))


def is_usable(key: str, value: object) -> bool:
    if key == "site":
        try:
            return isinstance(value, str) and value == (value and read_site(value))
        except InputError:
            return False
    choices: dict[str, Sequence[object]] = {
        "digits": DIGITS,
        "language": ("", *language_codes()),
        "theme": THEMES,
        "text_size": [*TEXT_SIZES],
        "display": range(100),
    }
    allowed = choices.get(key, (False, True))
    return type(value) is type(allowed[0]) and value in allowed
