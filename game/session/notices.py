"""What the lab has to say about the last thing that was done."""

from typing import Literal, NamedTuple

from collision_lab.engine.phrases import phrase

RESTORE, SHOW_LOG = phrase("Restore it"), phrase("Show the log")


class Notice(NamedTuple):
    kind: Literal["error", "note", "hint"]
    text: str
    offer: str = ""  # the label of a button beside it


class Notices:
    def __init__(self) -> None:
        self.report: Notice | None = None

    def tell(self, text: str, offer: str = "") -> None:
        self.report = Notice("note", text, offer)

    def complain(self, text: str) -> None:
        self.report = Notice("error", text)

    def clear(self) -> None:
        self.report = None
