"""What the page's JavaScript does for Python. `page/main.js` supplies it."""

from array import array
from typing import Protocol


class Browser(Protocol):
    languages: str  # the user's, in order, with commas between them
    address: str  # without its #
    has_keys: bool

    def measure(self, text: str, size: float, is_bold: bool) -> float:
        """A text's width. Both it and the size are in pixels."""

    def draw(self, scale: float, words: str, numbers: "array[float]") -> None: ...

    def picture(self, left: float, top: float, width: float, height: float) -> str:
        """Part of the canvas as a PNG, in base 64."""

    def outline(self, as_json: str) -> None: ...

    def announce(self, text: str) -> None: ...

    def style(self, title: str, language: str, cursor: str, ink: str, paper: str) -> None: ...

    def fill_screen(self, is_on: bool) -> None: ...

    def sound(self, samples: "array[int]", rate: int, loudness: float) -> None: ...

    def copy(self, text: str) -> bool: ...

    def choose_file(self) -> None: ...

    def download(self, name: str, content: "array[int]") -> None: ...

    def keep_in_storage(self, folder: str) -> bool:
        """Returns False if the browser refuses, so that the folder lasts only as the page does."""

    def parameters(self, query: str) -> str:
        """Those of the part of an address after its ?, as a JSON object."""

    def leave_exhibit(self) -> None: ...
