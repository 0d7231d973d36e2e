"""Files and text that come from the browser, and go to it. `page/files.js` is the other half."""

import os
import re
from array import array
from pathlib import Path
from typing import Protocol

from ...scene.scene import Scene
from ...text.messages import message
from ...ui.events import Dropped, Pasted
from .browser import Browser

_OPENED = Path("/tmp/opened")  # in memory


class _Bytes(Protocol):
    def to_bytes(self) -> bytes: ...


class PagePicker:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    def choose_file(self) -> None:
        self._browser.choose_file()

    def download(self, name: str, content: bytes) -> None:
        self._browser.download(name, array("B", content))


class Arrivals:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def file(self, name: str, content: _Bytes) -> None:
        # Each has a folder of its own, since two can have one name. Storage skips hidden files.
        name = re.sub(r"[/\0\ud800-\udfff]", " ", name).lstrip(". ") or "_"
        path = _OPENED / os.urandom(6).hex() / name
        path.parent.mkdir(parents=True)
        path.write_bytes(content.to_bytes())
        self._scene.handle(Dropped(path))

    def unreadable_file(self, name: str) -> None:
        text = message("{name}: The browser cannot read this. Is it a folder?", name=name)
        self._scene.session.notices.complain(text)
        self._scene.renew()

    def text(self, text: str) -> None:
        self._scene.handle(Pasted(text))

    def refusal_to_copy(self) -> None:
        self._scene.session.notices.take_back_copy()
        self._scene.renew()
