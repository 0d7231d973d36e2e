"""Where students' progress is kept: a file for each student and lesson."""

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from itertools import count
from pathlib import Path

from collision_lab.engine import InputError

from ...files.progress_file import Progress, progress_from_text, progress_text
from ...files.reading import read_own_file
from ...files.writing import taking_turns, write_own_file
from ...text.messages import Words, input_error, message

# A browser has about five million characters for everything. The longest unused files give way.
MOST_FILES, MOST_BYTES = 300, 1_500_000

Change = Callable[[Progress], Progress]


class ProgressStore:
    """A change waits until it is written, and is made to the file as it then is.

    So neither a failed write nor another window loses an attempt. With no folder, it all lasts
    until the window closes.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self.trouble: Words = ""  # why the last write failed
        self._held: dict[str, Progress] = {}
        self._waiting: dict[str, list[Change]] = {}

    def __getitem__(self, name: str) -> Progress:
        return self._held[name]

    def names_for(self, lesson: str) -> tuple[list[str], list[str]]:
        """Those that can be read, with the latest turn first, and those that cannot."""
        damaged = [path.stem for path in self._files(lesson) if not self.refresh(path.stem)]
        names = (name for name in self._held if name.startswith(lesson))
        return sorted(names, key=lambda name: (self[name].turn, name), reverse=True), damaged

    def add(self, lesson: str, progress: Progress) -> str:
        """Returns its name, which two windows agree on. It is written with its first change."""
        taken = {*self._held, *(path.stem for path in self._files(lesson))}
        name = next(f"{lesson}-{k}" for k in count(1) if f"{lesson}-{k}" not in taken)
        self._held[name] = progress
        return name

    def refresh(self, name: str) -> bool:
        """Take over what another window has written. Returns whether the file could be read."""
        if self.folder:
            with suppress(InputError):
                stored = progress_from_text(read_own_file(self.folder / f"{name}.json"))
                waiting = self._waiting.get(name, ())
                self._held[name] = reduce(lambda progress, make: make(progress), waiting, stored)
                return True
        return False

    def change(self, name: str, make: Change) -> None:
        self._held[name] = make(self[name])
        if self.folder:
            self._waiting.setdefault(name, []).append(make)
            self.write()

    def write(self) -> None:
        """Write the changes that are waiting."""
        if not (self.folder and self._waiting):
            return
        try:
            for name in [*self._waiting]:
                self._write(self.folder / f"{name}.json")
                del self._waiting[name]
            self.trouble = ""
        except InputError as error:
            self.trouble = message(
                "Your answers last only until this window closes, so hand them in first. {error}",
                error=error.reason,
            )

    def _write(self, path: Path) -> None:
        with taking_turns(path):
            self.refresh(path.stem)
            if len(text := progress_text(self[path.stem])) > MOST_BYTES / 3:
                raise input_error("They are too large to keep.")
            write_own_file(path, text)
            self._make_room(path)

    def _make_room(self, kept: Path) -> None:
        with suppress(OSError):
            others = {path: path.stat() for path in self._files() if path != kept}
            size = kept.stat().st_size
            latest = sorted(others, key=lambda path: others[path].st_mtime_ns, reverse=True)
            for number, path in enumerate(latest, 2):
                size += others[path].st_size
                if number > MOST_FILES or size > MOST_BYTES:
                    path.unlink()

    def _files(self, lesson: str = "") -> list[Path]:
        with suppress(OSError):
            return [*self.folder.glob(f"{lesson}*.json")] if self.folder else []
        return []
