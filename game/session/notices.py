"""What the lab has to say about the last thing that was done."""

from typing import Literal, NamedTuple

from ..text.messages import Words

RESTORE, SHOW_LOG = "restore", "show log"


class Notice(NamedTuple):
    kind: Literal["error", "note", "hint"]
    text: Words
    offer: str = ""  # the id of a button beside it


class Notices:
    def __init__(self) -> None:
        self.report: Notice | None = None

    def tell(self, text: Words, offer: str = "") -> None:
        self.report = Notice("note", text, offer)

    def complain(self, text: Words) -> None:
        self.report = Notice("error", text)

    def clear(self) -> None:
        self.report = None
