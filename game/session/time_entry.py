"""The field that sends the run to a time."""

from collision_lab.engine import InputError

from ..text.messages import FieldText, Words, input_error, message
from ..text.numbers import read_number

LATEST = 1e9  # s


class TimeEntry:
    def __init__(self) -> None:
        self.discard()

    def read(self, text: FieldText) -> float | None:
        """None if the text is refused."""
        try:
            time = read_number(text, message("Time"), "s")
            if not 0 <= time <= LATEST:
                raise input_error("Time: go to a time between 0 and 1e9 s.")
        except InputError as error:
            self.refused_text: FieldText | None = text
            self.error: Words = error.reason
            return None
        self.discard()
        return time

    def discard(self) -> None:
        self.refused_text, self.error = None, ""
