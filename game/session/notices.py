"""What the line under the set-up says."""

from typing import Literal, NamedTuple

from collision_lab.engine.phrases import phrase

RESTORE, SHOW_LOG = phrase("Restore it"), phrase("Show the log")


class Message(NamedTuple):
    kind: Literal["error", "note", "hint"]
    text: str
    offer: str = ""  # the label of a button beside it
