"""The small things that the window remembers for next time, in `files.json`."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from collision_lab.engine import InputError

from ...files.reading import parse, read_own_file
from ...files.writing import taking_turns, write_own_file

FORMAT = 1
MOST_RECENT = 6


class Remembered:
    """Each change is made to the file as it then is, since another window may have changed it."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._values = self._read()

    @property
    def recent(self) -> tuple[Path, ...]:
        return tuple(map(Path, _recent_in(self._values)))

    @property
    def decimal_comma(self) -> bool | None:
        """Whether CSV files have decimal commas. It is None until the user has chosen."""
        if self._values.get("decimal_comma") is True:
            return True
        return False if self._values.get("decimal_point") is True else None

    @property
    def offered_until(self) -> float:
        """Unsaved work from before this time, in seconds since 1970, has been offered once."""
        time = self._values.get("offered_until")
        return time if isinstance(time, float) else 0.0

    @property
    def solver(self) -> object:
        """The solver's problem, as it was typed."""
        return self._values.get("solver")

    def note_recent(self, path: Path) -> None:
        names = dict.fromkeys((str(path), *_recent_in(self._read() or self._values)))
        self.change(recent=[*names][:MOST_RECENT])

    def choose_decimal_comma(self, is_chosen: bool) -> None:
        self.change(decimal_comma=is_chosen, decimal_point=not is_chosen)

    def change(self, **changes: object) -> None:
        """These values are a convenience, so a failure is not worth a message."""
        self._values |= changes
        if self._path:
            with taking_turns(self._path), suppress(InputError):
                values = {"format": FORMAT, "decimal_comma": False, "recent": []}
                write_own_file(self._path, json.dumps(values | self._read() | changes))

    def _read(self) -> dict[str, Any]:
        with suppress(InputError):
            values = self._path and parse(read_own_file(self._path), json.loads, "JSON")
            if isinstance(values, dict):
                return values
        return {}


def _recent_in(values: dict[str, Any]) -> list[str]:
    names = values.get("recent")
    listed = names[:MOST_RECENT] if isinstance(names, list) else []
    return [name for name in listed if isinstance(name, str) and "\0" not in name]
