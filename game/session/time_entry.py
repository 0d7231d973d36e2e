"""The field that sends the run to a time."""

from collision_lab.engine import InputError
from collision_lab.engine.phrases import phrase

from ..text.numbers import read_number

LATEST = 1e9  # s


class TimeEntry:
    def __init__(self) -> None:
        self.discard()

    def read(self, text: str) -> float | None:
        """None if the text is refused."""
        try:
            time = read_number(text, phrase("Time"), "s")
            if not 0 <= time <= LATEST:
                raise InputError(phrase("Time: go to a time between 0 and 1e9 s."))
        except InputError as error:
            self.refused_text: str | None = text
            self.error = str(error)
            return None
        self.discard()
        return time

    def discard(self) -> None:
        self.refused_text, self.error = None, ""
