"""One user's folders, the windows that they open on them, and a disk that can fail."""

import errno
import os
import re

from .driver import Driver

PLAIN = """# {name}
mode = "1d"
ball = [{{ mass = 3, position = -3, velocity = 1 }}, {{ mass = 1, position = 3 }}]
"""
LESSON = "# {name}\n" + '[[lesson.step]]\nsetup = "rear-end"\n' * 2


class Computer:
    def __init__(self, root, monkeypatch):
        self.data, self.folder = root / "kept", root / "documents"
        self.settings = root / "settings" / "settings.toml"
        self.drivers = []
        self.is_full = False
        self.folder.mkdir()
        monkeypatch.chdir(self.folder)
        monkeypatch.setattr(os, "fsync", self._fsync)

    def _fsync(self, _):
        if self.is_full:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def open(self, *names, size=(1024, 600)):
        """A window that is never used again has been killed."""
        self.drivers.append(ui := Driver(size=size, settings=self.settings, data=self.data))
        for name in names:
            ui.drop(self.folder / name)
        return ui

    def write(self, name, text):
        (path := self.folder / name).write_bytes(text.encode())
        return path

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def put_aside(self, ui):
        """The labels on the File page, which is left open."""
        ui.keys("ctrl+e" if ui.session.ui.page != "file" else "")
        return [name for name in ui.names("button") if re.match(r"\d{4}-\d\d-", name)]

    def restore(self, ui, words):
        (label,) = (label for label in self.put_aside(ui) if words in label)
        ui.click(label)
        ui.finish_work()
        return ui


def save(ui):
    ui.keys("ctrl+s")
    ui.finish_work()
