"""A text with a caret, a selection and the usual editing keys."""

from typing import Protocol

from ..text.numbers import to_ascii
from .events import Key

LONGEST_TEXT = 2000  # as a lesson's file allows

_SYNONYMS = {"Ctrl+←": "Home", "Ctrl+→": "End", "Ctrl+Home": "Home", "Ctrl+End": "End"}
_OLD_CLIPBOARD_KEYS = {
    ("Ctrl+Insert", False): "Ctrl+C",
    ("Insert", True): "Ctrl+V",
    ("Delete", True): "Ctrl+X",
}


class Clipboard(Protocol):
    def copy(self, text: str) -> bool: ...

    def paste(self) -> str: ...


class LineEditor:
    def __init__(self, text: str, longest: int = LONGEST_TEXT, has_lines: bool = False) -> None:
        """Starts with everything selected."""
        self.text, self._longest, self._has_lines = text, longest, has_lines
        self.anchor = 0
        self.caret = len(text)
        self.edited = False

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def move(self, index: int, extend: bool) -> None:
        self.caret = min(max(index, 0), len(self.text))
        if not extend:
            self.anchor = self.caret

    def insert(self, text: str) -> None:
        start, end = self.selection
        if text or start != end:
            lines = text.replace("\r\n", "\n").split("\n") if self._has_lines else [text]
            text = "\n".join("".join(c if c.isprintable() else " " for c in each) for each in lines)
            room = max(self._longest - len(self.text) + end - start, 0)
            if len(text) > room:
                # The mark keeps what is left of an endless paste from passing for a number.
                text = f"{text[: room - 1]}…" if room else ""
            self.text = self.text[:start] + text + self.text[end:]
            self.edited = True
            self.move(start + len(text), extend=False)

    def replace(self, text: str) -> None:
        self.select_all()
        self.insert(text)

    def key(self, key: Key, clipboard: Clipboard) -> bool:
        """Whether it was an editing key."""
        start, end = self.selection
        name = _OLD_CLIPBOARD_KEYS.get((key.name, key.shift)) or _SYNONYMS.get(key.name, key.name)
        match name:
            case "←" | "→" if start != end and not key.shift:
                self.move(start if name == "←" else end, extend=False)
            case "←" | "→":
                self.move(self.caret + (-1 if name == "←" else 1), key.shift)
            case "Home" | "End":
                self.move(0 if name == "Home" else len(self.text), key.shift)
            case "Backspace" | "Delete" | "Ctrl+Backspace" | "Ctrl+Delete":
                if start == end:
                    reach = LONGEST_TEXT if name.startswith("Ctrl") else 1
                    self.move(start + (reach if name.endswith("Delete") else -reach), extend=True)
                self.insert("")
            case "Ctrl+A":
                self.select_all()
            case "Ctrl+C" | "Ctrl+X":
                # With a plain minus, which a spreadsheet can read.
                copied = (str if self._has_lines else to_ascii)(self.text[start:end])
                if copied and clipboard.copy(copied) and name == "Ctrl+X":
                    self.insert("")
            case "Ctrl+V":
                if pasted := clipboard.paste().strip():
                    self.insert(pasted)
            case _:
                return False
        return True
