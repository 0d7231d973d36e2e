"""Which lesson a class's hand-ins are for."""

from collections import Counter
from collections.abc import Generator, Sequence

from ...files.document import LESSONS, built_in, built_in_text
from ...files.fingerprint import fingerprint_of
from ...files.hand_in import HandIn
from ...files.lesson import Lesson
from .marker import is_same_title


def commonest_title(hand_ins: Sequence[HandIn]) -> tuple[str, int]:
    return Counter(each.lesson for each in hand_ins).most_common(1)[0]


def finding_lesson(
    hand_ins: Sequence[HandIn], chosen: Lesson | None, at_hand: Sequence[Lesson]
) -> Generator[None, None, Lesson | None]:
    """The one that was `chosen`, if any hand-in is for it. Or else the one that most are for."""
    kinds = Counter((each.lesson, each.fingerprint) for each in hand_ins)

    def fit(lesson: Lesson, takes_untitled: bool = True) -> tuple[int, int, int]:
        own, fitting, unchanged, titled = fingerprint_of(lesson), 0, 0, 0
        for (title, fingerprint), count in kinds.items():
            has_title = is_same_title(title, lesson.title) or (takes_untitled and not title)
            fitting += count * (has_title or fingerprint == own)
            unchanged += count * (fingerprint == own)
            titled += count * has_title
        return fitting, unchanged, titled

    if chosen and fit(chosen)[0]:
        return chosen
    title, most = commonest_title(hand_ins)
    fits = [(fit(lesson), lesson) for lesson in at_hand]
    # Some built-in lessons are slow to open, so the one with that title is tried first.
    names = sorted(
        LESSONS, key=lambda n: f'"{title}"'.casefold() not in built_in_text(n).casefold()
    )
    for name in names:
        if (lesson := built_in(name).lesson) and (found := fit(lesson, takes_untitled=False))[0]:
            fits.append((found, lesson))
        if any(fitting >= most for (fitting, _, _), _ in fits):
            return max(fits, key=lambda each: each[0])[1]
        yield
    return None
