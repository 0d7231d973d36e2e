"""A marked class as rows for a spreadsheet, or as values for JSON. Both stay in English."""

from collections.abc import Iterator
from typing import Any

from ..exports import Row
from .class_marks import ClassMarks
from .marker import Judged, Marked

_SUMMARY = (
    "student",
    "asked",
    "right_at_first",
    "right_in_the_end",
    "variant",
    "handed_in",
    "file",
)


def result_of(attempts: tuple[Judged, ...]) -> str:
    if not attempts:
        return ""
    if attempts[-1].is_right is None:
        return "written"
    if not attempts[-1].is_right:
        return "wrong"
    return "right at first" if attempts[0].is_right else "right in the end"


def gradebook_rows(marks: ClassMarks) -> Iterator[Row]:
    """A question that only a teacher can judge has the student's last answer in its column."""
    asked = marks.marker.asked
    yield *_SUMMARY, "notes", *(f"step {each.step} question {each.number}" for each in asked)
    for each in marks.students:
        cells = (
            str(tried[-1].given) if (result := result_of(tried)) == "written" else result
            for tried in each.attempts
        )
        yield *_summary(each, marks).values(), " ".join(map(str, each.notes)), *cells


def gradebook_values(marks: ClassMarks) -> Iterator[dict[str, Any]]:
    for each in marks.students:
        questions = [
            {
                "step": asked.step,
                "question": asked.number,
                "result": result_of(tried) or None,
                "attempts": [
                    {"answer": str(a.given), "right": a.is_right, "cause": str(a.cause) or None}
                    for a in tried
                ],
            }
            for asked, tried in zip(marks.marker.asked, each.attempts, strict=True)
        ]
        yield _summary(each, marks) | {"notes": [*map(str, each.notes)], "questions": questions}


def _summary(each: Marked, marks: ClassMarks) -> dict[str, Any]:
    hand_in, scores = each.hand_in, (each.right_at_first, each.right_in_the_end)
    values = hand_in.student, marks.marker.counted, *scores, hand_in.variant, hand_in.handed_in
    return dict(zip(_SUMMARY, (*values, str(each.place)), strict=True))
