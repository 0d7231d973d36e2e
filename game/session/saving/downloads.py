"""Files in a browser, which takes them as downloads and does not say whether they arrived.

So each saved document is also kept in the data folder, until the user discards it.
"""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from collision_lab.engine import InputError

from ...files.reading import stamp_of
from ...text.messages import Words, joined, message
from ..host import Picker
from .saving import Saving


class Copy(NamedTuple):
    changed: datetime
    path: Path


class Downloads:
    def __init__(self, picker: Picker, data_folder: Path) -> None:
        self.picker = picker
        self.asked_about: Path | None = None  # the copy that the user last chose to discard
        self._folder = data_folder / "saved"

    @property
    def copies(self) -> list[Copy]:
        """The latest first. Each has a folder of its own, since two can have one name."""
        stamps = ((stamp_of(path), path) for path in self._folder.glob("*/*"))
        found = (Copy(datetime.fromtimestamp(s[0] / 1e9), path) for s, path in stamps if s)
        return sorted(found, reverse=True)

    def save(self, saving: Saving, kept_text: str | None) -> Words:
        """Returns what to say. If no copy can be kept, the work still counts as unsaved."""
        path, origin = saving.path, saving.origin
        is_own = path.parent.parent == self._folder and stamp_of(path) == origin.stamp
        if not (is_own and kept_text):  # or another tab's changes, or comments, would be lost
            path = self._folder / os.urandom(6).hex() / path.name
        sent = self.send(path.name, saving.text(kept_text).encode(errors="replace"))
        try:
            return joined(sent, saving._replace(path=path).write(kept_text, make_folder=True))
        except InputError as error:
            check = message("Check that it arrived, since no copy could be kept here.")
            raise InputError(joined(sent, check, error.reason, by=" ")) from None

    def send(self, name: str, content: bytes) -> Words:
        self.picker.download(name, content)
        return message("Sent {name} to your browser’s downloads.", name=name)

    def discard(self, path: Path) -> None:
        with suppress(OSError):
            path.unlink()
