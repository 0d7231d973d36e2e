"""Exit statuses."""

from enum import IntEnum


class Status(IntEnum):
    DONE = 0
    RESULT_DIFFERS = 1
    BAD_INPUT = 2
    EVENT_LIMIT = 3
    FAILED = 70  # not the user's doing: a full disk, or a fault in the program
    INTERRUPTED = 130
