"""The hand-ins that have arrived, the job that marks them, and what the class page shows."""

import os
from collections import deque
from collections.abc import Generator, Iterable
from functools import partial
from pathlib import Path

from collision_lab.engine import InputError

from ...files.hand_in_folders import content_of, found_in_file, place_called, sources_in
from ...files.hand_in_search import Found
from ...files.lesson import Lesson
from ...readings.marking.class_marks import marking_class
from ...readings.marking.finding import commonest_title, finding_lesson
from ...readings.marking.marker import Marked, Marker
from ...text.messages import Words, joined, message, plural
from ..lessons.taking import Lessons
from ..notices import Notices
from ..saving.jobs import Jobs, Work, in_background
from .roll import Roll

TABS = ("students", "questions", "written", "problems")
DOING = message("Marking")

_PASTED = message("Pasted text")


class Marking:
    """Nothing of it is saved. What has arrived waits here, so a job that is stopped loses none."""

    def __init__(self, lessons: Lessons, jobs: Jobs, notices: Notices) -> None:
        self.founds: list[Found] = []
        self.roll: Roll | None = None  # None until the hand-ins have met their lesson
        self.hides_names = False
        self.tab, self.search = TABS[0], ""
        self.rows_in_sight: dict[str, int] = {}  # of each list
        self.student: int | None = None  # the row of the one whose attempts are shown
        self.is_up_to_date = True
        self.opening: list[Path] = []  # dropped a moment ago, and taken for documents
        self._lessons, self._jobs, self._notices = lessons, jobs, notices
        self._waiting: deque[Path | bytes] = deque()
        self._chosen: Lesson | None = None
        self._marker: Marker | None = None
        self._repeats = 0

    @property
    def wanted_title(self) -> str | None:
        """That of the lesson which the hand-ins wait for, if they do."""
        hand_ins = [] if self.roll else [each.hand_in for each in self.founds if each.hand_in]
        return commonest_title(hand_ins)[0] if hand_ins else None

    @property
    def unmarked(self) -> list[Found]:
        if self.roll:
            return [*self.roll.marks.unmarked]
        return [each for each in self.founds if not each.hand_in]

    def add(self, *sources: Path | bytes) -> None:
        """Bytes are text that was pasted."""
        self._waiting += sources
        self.mark()

    def choose_lesson(self, lesson: Lesson) -> None:
        self._chosen = lesson
        self.mark()

    def mark(self) -> None:
        self.is_up_to_date = False
        self._jobs.start(DOING, self._work())

    def remove(self, marked: Marked) -> None:
        row = next(row for row, each in enumerate(self.founds) if each.hand_in is marked.hand_in)
        del self.founds[row]
        self.student = None
        self.mark()

    def clear(self) -> None:
        if self._jobs.doing == DOING:
            self._jobs.cancel()
        self._waiting.clear()
        self.founds, self.is_up_to_date, self._chosen = [], True, None
        self.tab, self.search, self.rows_in_sight = TABS[0], "", {}
        self.roll = self.student = None

    def hide_names(self, is_hidden: bool) -> None:
        """An open student is closed, or the class would see whose the attempts are."""
        self.hides_names, self.student, self.search, self.rows_in_sight = is_hidden, None, "", {}
        self.roll = self.roll and Roll(self.roll.marks, is_hidden)
        self._notices.clear()

    def show_tab(self, index: int) -> None:
        self.tab, self.student = TABS[index], None

    def show_student(self, row: int | None) -> None:
        self.student, self.rows_in_sight["trials"] = row, 0

    def look_at(self, name: str, row: int) -> None:
        self.rows_in_sight[name] = max(row, 0)

    def find_name(self, text: str) -> None:
        if text != self.search:
            self.search, self.rows_in_sight["students"] = text, 0

    def _work(self) -> Work:
        known = {*self.founds}
        while self._waiting:
            founds = yield from _reading(self._waiting[0])
            if len(founds) == 1 and founds[0].lesson:
                self._chosen = founds.pop().lesson
            # The same file, dropped again, is not another hand-in.
            new = [each for each in founds if each not in known]
            self._repeats += sum(bool(each.hand_in and each in known) for each in founds)
            self.founds += new
            self._waiting.popleft()
        hand_ins = [each.hand_in for each in self.founds if each.hand_in]
        earlier = self._marker.lesson if self._marker else None
        opened = self._lessons.lesson, self._lessons.as_changed
        at_hand = [*filter(None, (*opened, earlier, *(each.lesson for each in self.founds)))]
        lesson = (yield from finding_lesson(hand_ins, self._chosen, at_hand)) if hand_ins else None
        roll, source = None, self._take_out(lesson)
        if lesson:
            self._marker = self._marker if self._marker and lesson == earlier else Marker(lesson)
            marks = yield from marking_class(self._marker, self.founds)
            roll = Roll(marks, self.hides_names)
        self.roll, self.student, self.is_up_to_date = roll, None, True
        self._report(source)

    def _take_out(self, lesson: Lesson | None) -> Words:
        """The file that supplied the lesson is no problem. Returns its name, to be told once."""
        found = next((each for each in self.founds if lesson and each.lesson is lesson), None)
        if found is None or self.hides_names:
            return ""
        self.founds.remove(found)
        return found.place

    def _report(self, source: Words) -> None:
        repeats, self._repeats, said = self._repeats, 0, list[Words]()
        if source:
            said.append(message("The lesson is the one in {file}.", file=source))
        if repeats:
            said.append(
                plural(
                    "{count:,} hand-in was here already.",
                    "{count:,} hand-ins were here already.",
                    repeats,
                )
            )
        if self._chosen and not (self.roll and self.roll.marks.marker.lesson == self._chosen):
            title = self._chosen.title
            said.append(message("No hand-in for “{title}” is here yet.", title=title))
        if said:
            self._notices.tell(joined(*said, by=" "))


def _reading(source: Path | bytes) -> Generator[None, None, list[Found]]:
    """A file in a folder is named from there on."""
    if isinstance(source, bytes):
        pasted = yield from _gathered(found_in_file(source, ""))
        return [each._replace(place=_PASTED) for each in pasted]
    top, founds = str(source), []
    try:
        files = yield from in_background(partial(sources_in, top))
    except InputError as error:
        return [Found(place_called(source.name), fault=error.reason)]
    for file in files:
        place = place_called(source.name if file == top else os.path.relpath(file, top))
        try:
            data = yield from in_background(partial(content_of, file, file != top))
            founds += yield from _gathered(found_in_file(data, place))
        except InputError as error:
            founds.append(Found(place, fault=error.reason))
    return founds


def _gathered(founds: Iterable[Found]) -> Generator[None, None, list[Found]]:
    gathered = []
    for each in founds:
        gathered.append(each)
        yield
    return gathered
