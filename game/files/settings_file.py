"""The view options, and the file that remembers them (TOML, format 1)."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from collision_lab.engine import InputError

from .reading import errors_in, parse, read_text
from .toml_numbers import toml_value
from .writing import write_own_file

FORMAT = 1
DIGITS = range(2, 7)


class View(NamedTuple):
    trails: bool = False
    momentum_arrows: bool = False
    values_on_arrows: bool = False
    grid: bool = True
    snap_to_grid: bool = False
    speed_and_direction: bool = False
    digits: int = 2  # after the decimal point


def settings_path() -> Path:
    from platformdirs import user_config_path  # slow to import, and only the window needs it

    return user_config_path("collision-lab", appauthor=False) / "settings.toml"


def data_folder() -> Path:
    """For the trial log, unsaved work and the recent files."""
    from platformdirs import user_data_path

    return user_data_path("collision-lab", appauthor=False)


def read_view(path: Path) -> tuple[View, str]:
    """Whatever can be read, with defaults for the rest, and a note if anything was damaged."""
    try:
        if not path.is_file():  # reading a pipe would never end
            return View(), ""
        document: Any = parse(read_text(str(path)), tomllib.loads, "TOML")
    except (InputError, OSError):
        return View(), f"The view options could not be read from {path}, so these are the defaults."
    table = document.get("view", {})
    given = table if isinstance(table, dict) else dict.fromkeys(View._fields)
    usable: dict[str, Any] = {key: value for key, value in given.items() if is_usable(key, value)}
    damaged = [key for key in View._fields if key in given and key not in usable]
    note = f"Some view options in {path} could not be read, and are back at their defaults."
    return View(**usable), note if damaged else ""


def write_view(path: Path, view: View) -> None:
    """Raises `InputError` if it cannot."""
    lines = [f"{key} = {toml_value(value)}" for key, value in view._asdict().items()]
    with errors_in("The view options will not be remembered"):
        write_own_file(path, "\n".join([f"format = {FORMAT}", "", "[view]", *lines, ""]))


def is_usable(key: str, value: object) -> bool:
    if key == "digits":
        return type(value) is int and value in DIGITS
    return key in View._fields and isinstance(value, bool)
