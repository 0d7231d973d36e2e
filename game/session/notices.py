"""What the lab has to say about the last thing that was done."""

from typing import Literal, NamedTuple

from ..text.messages import Words

RESTORE, SHOW_LOG, SHOW_HIT = "restore", "show log", "show hit"
START_AFRESH = "start afresh"


class Notice(NamedTuple):
    kind: Literal["error", "note", "hint"]
    text: Words
    offer: str = ""  # the id of a button beside it


class Notices:
    def __init__(self) -> None:
        self.report: Notice | None = None
        self._copy_failure: Words = ""

    def tell(self, text: Words, offer: str = "") -> None:
        self.report = Notice("note", text, offer)

    def complain(self, text: Words) -> None:
        self.report = Notice("error", text)

    def tell_of_copy(self, is_copied: bool, success: Words, failure: Words) -> None:
        self._copy_failure = failure
        self.report = Notice("note", success) if is_copied else Notice("error", failure)

    def take_back_copy(self) -> None:
        """A browser can refuse the clipboard some time after it was asked."""
        if self._copy_failure:
            self.complain(self._copy_failure)

    def clear(self) -> None:
        self.report = None
