"""A marked class: who has what right, which questions were hard, and why."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple

from collision_lab.engine import InputError

from ...files.hand_in_search import Found
from ...files.parameters import NUMBER
from ...files.question import WORDS
from ...text.messages import Words, message, plural
from .marker import Asked, Judged, Marked, Marker

NO_NAME = message("(no name)")

_EXAMPLES = 3  # of the answers that have one cause
_ACCENTS = range(0x300, 0x370)


class Mistake(NamedTuple):
    students: int
    answers: tuple[Words, ...]  # the commonest
    cause: Words  # empty if none is known


class Tally(NamedTuple):
    """Of one question. A student counts once for each kind of mistake."""

    asked: Asked
    answered: int
    right_at_first: int
    right_in_the_end: int
    mistakes: tuple[Mistake, ...]  # the commonest first, and numbers of no known cause last


class ClassMarks(NamedTuple):
    marker: Marker
    students: tuple[Marked, ...]  # by name
    unmarked: tuple[Found, ...]
    hardest: tuple[Tally, ...]  # of the questions that are counted

    def written(self) -> Iterator[tuple[Asked, Marked, Judged]]:
        """Each student's last answer, to each question that is answered in words."""
        for column, asked in enumerate(self.marker.asked):
            if asked.question.ask == WORDS or not asked.is_counted:
                answers = ((each, each.attempts[column]) for each in self.students)
                yield from ((asked, each, tried[-1]) for each, tried in answers if tried)


def marking_class(marker: Marker, founds: Iterable[Found]) -> Generator[None, None, ClassMarks]:
    """It pauses after each hand-in. Each is either among the students, or among the unmarked."""
    students, unmarked = [], []
    for found in founds:
        if not (hand_in := found.hand_in):
            unmarked.append(found)
            continue
        try:
            students.append((yield from marker.marking(hand_in, found.place)))
        except InputError as error:
            unmarked.append(found._replace(fault=error.reason, student=hand_in.student))
        yield
    students.sort(key=lambda each: (_in_order(each.hand_in.student), each.hand_in.handed_in))
    tallies = []
    for column, asked in enumerate(marker.asked):
        if asked.is_counted:
            tallies.append(_tally(asked, [each.attempts[column] for each in students]))
            yield
    tallies.sort(key=_ease)
    return ClassMarks(marker, (*_with_names_noted(students),), (*unmarked,), (*tallies,))


def plain_name(name: str) -> str:
    """
    >>> plain_name(" ZOË  Ng")
    'zoe ng'
    """
    letters = unicodedata.normalize("NFKD", name).casefold()
    kept = (c for c in letters if unicodedata.category(c) != "Cf" and ord(c) not in _ACCENTS)
    return " ".join("".join(kept).split())


def _in_order(name: str) -> str:
    """Student 9 comes before Student 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), plain_name(name))


def _with_names_noted(students: list[Marked]) -> Iterator[Marked]:
    names = [plain_name(each.hand_in.student) for each in students]
    counts = Counter(names)
    for each, name in zip(students, names, strict=True):
        note: Words = "" if name else message("It has no name.")
        if name and counts[name] > 1:
            note = plural(
                "The name is repeated, in {count:,} other hand-in. Each is marked by itself.",
                "The name is repeated, in {count:,} other hand-ins. Each is marked by itself.",
                counts[name] - 1,
            )
        yield each._replace(notes=(note, *each.notes)) if note else each


def _ease(tally: Tally) -> tuple[float, float]:
    """A question that nobody has reached comes last."""
    if not tally.answered:
        return 2, 2
    return tally.right_at_first / tally.answered, tally.right_in_the_end / tally.answered


def _tally(asked: Asked, attempts: list[tuple[Judged, ...]]) -> Tally:
    """Numbers are grouped by their cause, since each variant has other ones."""
    is_number = asked.question.is_prediction and asked.question.answer == NUMBER
    groups: defaultdict[Words, list[Judged]] = defaultdict(list)
    for tried in attempts:
        wrong = (each for each in reversed(tried) if not each.is_right)
        kinds = {each.cause if is_number else plain_name(str(each.given)): each for each in wrong}
        for kind, each in kinds.items():
            groups[kind].append(each)
    mistakes = (
        Mistake(
            len(group),
            _commonest((each.given for each in group), _EXAMPLES if is_number else 1),
            *_commonest((each.cause for each in group), 1),
        )
        for group in groups.values()
    )
    answered = [*filter(None, attempts)]
    return Tally(
        asked,
        len(answered),
        sum(bool(tried[0].is_right) for tried in answered),
        sum(bool(tried[-1].is_right) for tried in answered),
        (*sorted(mistakes, key=lambda each: (is_number and not each.cause, -each.students)),),
    )


def _commonest(words: Iterable[Words], count: int) -> tuple[Words, ...]:
    return tuple(each for each, _ in Counter(words).most_common(count))
