"""Files and text that come from the browser, and go to it. `page/files.js` is the other half."""

import os
import re
from array import array
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from ...scene.scene import Scene
from ...text.messages import Words, message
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
        path = _new_folder() / (_usable(name).lstrip(". ") or "_")  # Storage skips hidden files.
        path.write_bytes(content.to_bytes())
        self._scene.handle(Dropped(path))

    def files(self, paths: Iterable[str], contents: Iterable[_Bytes | None]) -> None:
        """Several, or a folder's, arrive as one folder. A file that was unreadable is None."""
        folder = _new_folder() / "…"
        folder.mkdir()
        for name, content in zip(paths, contents, strict=True):
            path = folder.joinpath(*(_usable(part) for part in name.split("/") if part.strip(".")))
            while os.path.lexists(path):
                path = path.with_name(f"{path.name}+")
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.symlink_to(folder.parent / "nothing")  # so that it is named as unreadable
            else:
                path.write_bytes(content.to_bytes())
        self._scene.handle(Dropped(folder))

    def too_much(self, count: int, size: int) -> None:
        self._complain(
            message(
                "That is more than {count:,} files, or than {size} MB. Give only the hand-ins.",
                count=count,
                size=size // 10**6,
            )
        )

    def unreadable_file(self, name: str) -> None:
        self._complain(message("{name}: The browser cannot read this.", name=name))

    def text(self, text: str) -> None:
        self._scene.handle(Pasted(text))

    def refusal_to_copy(self) -> None:
        self._scene.session.notices.take_back_copy()
        self._scene.renew()

    def _complain(self, text: Words) -> None:
        self._scene.session.notices.complain(text)
        self._scene.renew()


def _new_folder() -> Path:
    """Each arrival has its own, since two files can have one name."""
    folder = _OPENED / os.urandom(6).hex()
    folder.mkdir(parents=True)
    return folder


def _usable(name: str) -> str:
    return re.sub(r"[/\0\ud800-\udfff]", " ", name)
