"""What the line under the set-up says."""

from typing import Literal, NamedTuple

RESTORE, SHOW_LOG = "Restore it", "Show the log"


class Message(NamedTuple):
    kind: Literal["error", "note", "hint"]
    text: str
    offer: str = ""  # the label of a button beside it
