"""`collision-lab mark`: a class's hand-ins, as a report or a gradebook."""

import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from io import StringIO
from itertools import groupby
from pathlib import Path

from collision_lab.engine import InputError

from ..files.document import is_built_in
from ..files.hand_in_folders import content_of, found_in_file, place_called, sources_in
from ..files.hand_in_search import Found
from ..files.lesson import Lesson
from ..files.link import open_source
from ..files.writing import write_file, writing_sheet
from ..readings.marking.class_marks import NO_NAME, ClassMarks, marking_class
from ..readings.marking.gradebook import gradebook_rows, gradebook_values, result_of
from ..readings.marking.marker import Asked, Marker
from ..text.abridging import abridged
from ..text.region import DECIMAL_COMMAS, DECIMAL_POINTS
from . import console
from .options import check_decimal_comma
from .output_file import check_output
from .status import Status

_FORMATS = {".json": "json", ".txt": "text"}
_HEADING = "Marks for "
_GRADEBOOK = re.compile(rf"right_at_first|^{_HEADING}".encode())
_SIGNS = {"right at first": "+", "right in the end": "(+)", "wrong": "x", "written": "w", "": "."}
_LEGEND = "+ right at first, (+) right in the end, x wrong, w written and not counted, . no answer"
_MOST_MISTAKES = 3  # of each question
# A terminal obeys these, or turns the rest of the line around for them.
_COMMANDING = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def mark(options: Namespace) -> Status:
    output = None if options.output is None else Path(options.output)
    usual = _FORMATS.get(output.suffix.lower(), "csv") if output else "text"
    options.format = options.format or usual
    check_decimal_comma(options)
    marker = Marker(_lesson(options.lesson))
    own = [] if is_built_in(options.lesson) else [options.lesson]
    if output:
        _check(output, [*own, *options.files], options.force)
    marks = _finished(marker, _founds(options.files, [*own, *filter(None, [options.output])]))
    for found in marks.unmarked:
        _tell(found.place, found.student, f"Not marked. {found.fault}")
    for each in marks.students:
        for note in each.notes:
            _tell(each.place, each.hand_in.student, note)
    if not marks.students:
        raise InputError("No hand-in could be marked.")
    if output:
        _write(marks, output, options)
    else:
        _print(marks, options)
    return Status.BAD_INPUT if marks.unmarked else Status.DONE


def _lesson(source: str) -> Lesson:
    if (lesson := open_source(source).lesson) is None:
        raise InputError(
            "That is a set-up, and marking needs a lesson. “collision-lab scenarios” lists the "
            "built-in ones, such as lesson-momentum."
        )
    return lesson


def _check(output: Path, sources: list[str], force: bool) -> None:
    def is_gradebook(start: bytes) -> bool:
        return bool(_GRADEBOOK.search(start))

    for source in sources:
        check_output(output, source, "gradebook", is_gradebook, force)
    is_there = os.path.isfile(output)  # noqa: PTH113 - never raises
    if is_there and any(found.hand_in for found in _founds([str(output)], [])):
        raise InputError(f"{output}: The gradebook would replace a hand-in. Choose another name.")


def _founds(given: list[str], not_hand_ins: list[str]) -> Iterator[Found]:
    """A file that is named twice, such as by itself and by its folder, is read once."""
    seen = {*map(os.path.realpath, not_hand_ins)}
    for each in given:
        try:
            sources = sources_in(each)
        except InputError as error:
            yield Found(place_called(each), fault=error.reason)
            continue
        for source in sources:
            if (real := os.path.realpath(source)) not in seen:
                seen.add(real)
                try:
                    yield from found_in_file(
                        content_of(source, source != each), place_called(source)
                    )
                except InputError as error:
                    yield Found(place_called(source), fault=error.reason)


def _finished(marker: Marker, founds: Iterable[Found]) -> ClassMarks:
    work = marking_class(marker, founds)
    try:
        while True:
            next(work)
    except StopIteration as done:
        marks: ClassMarks = done.value
        return marks


def _tell(place: object, student: str, what: object) -> None:
    console.say(_plain(f"{place} ({student}): {what}" if student else f"{place}: {what}"))


def _write(marks: ClassMarks, output: Path, options: Namespace) -> None:
    if options.format == "csv":
        form = DECIMAL_COMMAS if options.decimal_comma else DECIMAL_POINTS
        with writing_sheet(output, form) as write:
            for row in gradebook_rows(marks):
                write(row)
        return
    with redirect_stdout(text := StringIO()):
        _print(marks, options)
    write_file(output, text.getvalue().encode())


def _print(marks: ClassMarks, options: Namespace) -> None:
    if options.format == "csv":
        write = console.csv_writer(options.decimal_comma)
        for row in gradebook_rows(marks):
            write(_plain(cell) if isinstance(cell, str) else cell for cell in row)
    elif options.format == "json":
        sys.stdout.write("[" + ",\n ".join(map(json.dumps, gradebook_values(marks))) + "]\n")
    else:
        _print_report(marks)


def _print_report(marks: ClassMarks) -> None:
    marker, title = marks.marker, marks.marker.lesson.title or "the lesson"
    left = f", {len(marks.unmarked):,} not marked" if marks.unmarked else ""
    print(_plain(f"{_HEADING}{title}: {len(marks.students):,} marked{left}"), end="\n\n")
    head = ("Student", "At first", "In the end", *(each.label for each in marker.asked))
    rows = (
        (
            _plain(abridged(each.hand_in.student)) or str(NO_NAME),
            *(f"{n}/{marker.counted}" for n in (each.right_at_first, each.right_in_the_end)),
            *(_SIGNS[result_of(tried)] for tried in each.attempts),
        )
        for each in marks.students
    )
    console.print_columns([head, *rows])
    print(f"\n{_LEGEND}")
    for line in (*_hardest(marks), *_written(marks)):
        print(_plain(line))


def _hardest(marks: ClassMarks) -> Iterator[str]:
    yield from ("", "Questions, the hardest first") if marks.hardest else ()
    for asked, answered, at_first, in_the_end, mistakes in marks.hardest:
        yield from ("", _heading(asked, marks))
        yield f"    {answered:,} answered, {at_first:,} right at first, {in_the_end:,} in the end"
        for students, answers, cause in mistakes[:_MOST_MISTAKES]:
            given = ", ".join(f"“{abridged(str(each))}”" for each in answers)
            yield f"    {students:,} gave {given}. {cause}".rstrip()


def _written(marks: ClassMarks) -> Iterator[str]:
    unjudged = (each for each in marks.written() if not each[0].is_counted)
    for asked, answers in groupby(unjudged, key=lambda each: each[0]):
        yield from ("", f"{_heading(asked, marks)} (not counted)")
        for _, student, answer in answers:
            yield f"    {student.hand_in.student or NO_NAME}: {answer.given}"


def _heading(asked: Asked, marks: ClassMarks) -> str:
    title = f"{asked.title}: " if asked.title else ""
    return f"{asked.label}  {title}{marks.marker.wording_of(asked)}"


def _plain(text: str) -> str:
    return _COMMANDING.sub(" ", text)
