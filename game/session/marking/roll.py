"""The marked students as the class page lists them: by name, or with the names hidden."""

import os
import re
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from ...readings.marking.class_marks import NO_NAME, ClassMarks, plain_name
from ...readings.marking.marker import Asked, Marked
from ...text.abridging import abridged
from ...text.messages import Words, message

_SALT = os.urandom(16)  # so that nobody can work out the order from the names


class Listed(NamedTuple):
    name: Words
    marked: Marked


class Written(NamedTuple):
    asked: Asked
    row: int  # of the student
    answer: Words
    is_right: bool | None


class Roll:
    """With the names hidden the order is shuffled, and a name in a student's text is blanked."""

    def __init__(self, marks: ClassMarks, hides_names: bool) -> None:
        self.marks, self.hides_names = marks, hides_names
        self.students = [
            Listed(abridged(each.hand_in.student) or NO_NAME, each) for each in marks.students
        ]
        if hides_names:
            self.students = [
                Listed(message("Anonymous {number}", number=number), each)
                for number, each in enumerate(sorted(marks.students, key=_lot), 1)
            ]

    @cached_property
    def written(self) -> list[Written]:
        rows = {id(each.marked): row for row, each in enumerate(self.students)}
        answers = (
            Written(asked, rows[id(marked)], judged.given, judged.is_right)
            for asked, marked, judged in self.marks.written()
        )
        return sorted(answers, key=lambda each: (each.asked.step, each.asked.number, each.row))

    @cached_property
    def noted(self) -> list[int]:
        """The rows of the students whose hand-ins have notes."""
        return [row for row, each in enumerate(self.students) if each.marked.notes]

    def rows_named(self, part: str) -> list[int]:
        sought = "" if self.hides_names else plain_name(part)
        return [row for row, name in enumerate(self._plain_names) if sought in name]

    def shown(self, text: Words) -> Words:
        """What a student wrote, without the names of anyone in the class if those are hidden."""
        if not (self.hides_names and isinstance(text, str)):
            return text
        return re.sub(
            r"[^\W\d_]+", lambda w: "…" if plain_name(w[0]) in self._words else w[0], text
        )

    @cached_property
    def _plain_names(self) -> list[str]:
        return [plain_name(each.marked.hand_in.student) for each in self.students]

    @cached_property
    def _words(self) -> set[str]:
        """An initial is left out, or every “a” would go."""
        return {word for name in self._plain_names for word in re.findall(r"[^\W\d_]{2,}", name)}


def _lot(each: Marked) -> bytes:
    return sha256(_SALT + each.hand_in.student.encode(errors="replace")).digest()
