"""One student's work on the open lesson: what is recorded of it, and what is handed in."""

import hashlib
import zlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any, Literal

from collision_lab.engine import InputError, Scenario

from ...files.document import document_from_text
from ...files.fingerprint import fingerprint_of
from ...files.gases import listed_balls
from ...files.hand_in import Answer, Attempt, BriefTrial, HandIn
from ...files.lesson import Lesson
from ...files.progress_file import Changed, Progress, Tried
from ...readings.trials import setup_text
from .progress_store import ProgressStore

MOST_TRIES = 15  # at a question. A further one takes the place of the last
MOST_TRIALS = 150

_MOST_BALLS_KEPT = 50  # in a set-up that the student has changed

Standing = Literal["open", "unchecked", "written", "wrong", "right later", "right at first"]


def standing_of(attempts: Sequence[Tried]) -> Standing:
    """It tells no more than the student has been shown."""
    if not attempts:
        return "open"
    if not attempts[-1].is_seen:
        return "unchecked"
    if attempts[-1].is_right:
        return "right at first" if attempts[0].is_right else "right later"
    return "written" if attempts[-1].is_right is None else "wrong"


@lru_cache(maxsize=16)
def key_of(lesson: Lesson) -> str:
    """An author can mend a lesson's wording without anyone losing their answers."""
    text = f"{fingerprint_of(lesson)} {len(lesson.steps)} {lesson.title}"
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def answered_in(lesson: Lesson, store: ProgressStore) -> int:
    """How many questions its latest student has answered."""
    names, _ = store.names_for(key_of(lesson))
    return len({each[:2] for each in store[names[0]].attempts}) if names else 0


def can_keep(setup: Scenario) -> bool:
    return len(listed_balls(setup)) <= _MOST_BALLS_KEPT


class Coursework:
    """It goes on with whoever last took the lesson on this computer."""

    def __init__(self, lesson: Lesson, store: ProgressStore) -> None:
        self.lesson, self.store, self._key = lesson, store, key_of(lesson)
        self._names, damaged = store.names_for(self._key)
        self.is_lost = bool(damaged) and not self._names  # since its file cannot be read
        if not self._names:
            self._add()

    @property
    def progress(self) -> Progress:
        return self.store[self._names[0]]

    @property
    def others(self) -> dict[str, Progress]:
        """The work of earlier students, by its name in the store."""
        return {name: self.store[name] for name in self._names[1:] if self.store[name].attempts}

    def standings(self, step: int) -> list[Standing]:
        rows = range(len(self.lesson.steps[step].questions))
        return [standing_of(self.progress.attempts_at(step, row)) for row in rows]

    @property
    def all_standings(self) -> list[Standing]:
        return [each for step in range(len(self.lesson.steps)) for each in self.standings(step)]

    def refresh(self) -> None:
        self.store.refresh(self._names[0])

    def note(self, **values: Any) -> None:
        if replace(self.progress, **values) != self.progress:
            self.store.change(self._names[0], lambda progress: replace(progress, **values))

    def start_afresh(self) -> None:
        self._names = self.store.names_for(self._key)[0]
        self._add()
        self.store.change(self._names[0], lambda progress: progress)

    def go_back_to(self, name: str) -> None:
        self._names = [name, *(each for each in self._names if each != name)]
        self.note(turn=self._next_turn())

    def record(self, new: Tried) -> None:
        """Once a question is right, a further prediction is a what-if, and can spoil nothing."""

        def recorded(progress: Progress) -> Progress:
            attempts, earlier = [*progress.attempts], progress.attempts_at(*new[:2])
            if standing_of(earlier).startswith("right"):
                return progress
            if len(earlier) >= MOST_TRIES:
                del attempts[~attempts[::-1].index(earlier[-1])]
            return replace(progress, attempts=(*attempts, new))

        self.store.change(self._names[0], recorded)

    def note_seen(self, step: int, verdicts: dict[tuple[int, str], bool | None]) -> None:
        """The verdicts are by question and answer. That on a gas was not known until now."""

        def seen(each: Tried) -> Tried:
            if each.is_seen or each.step != step or each[1:3] not in verdicts:
                return each
            is_right = verdicts[each[1:3]] if each.is_right is None else each.is_right
            return each._replace(is_seen=True, is_right=is_right)

        self.store.change(self._names[0], lambda p: replace(p, attempts=(*map(seen, p.attempts),)))

    def follow_log(self, before: Collection[BriefTrial], after: Collection[BriefTrial]) -> None:
        """Make the change that was made to this lesson's rows of the trial log."""

        def followed(progress: Progress) -> Progress:
            kept = (each for each in progress.trials if each in after or each not in before)
            trials = dict.fromkeys((*kept, *(each for each in after if each not in before)))
            return replace(progress, trials=(*trials,)[-MOST_TRIALS:])

        if followed(self.progress) != self.progress:
            self.store.change(self._names[0], followed)

    def keep_setups(self, changes: dict[int, tuple[Scenario, Scenario]]) -> None:
        """By step, the set-up that was changed and what became of it."""
        changed = {
            step: Changed(_checksum(original), setup_text(setup))
            for step, (original, setup) in changes.items()
            if can_keep(original) and can_keep(setup)
        }
        self.note(changed=changed)

    def kept_setup(self, step: int, original: Scenario) -> Scenario | None:
        if (kept := self.progress.changed.get(step)) and kept.original == _checksum(original):
            with suppress(InputError):
                return document_from_text(kept.setup).scenario
        return None

    def hand_in(self, variant: int) -> HandIn:
        progress, answers = self.progress, []
        for step, question in sorted({each[:2] for each in progress.attempts}):
            attempts = (
                Attempt(each.answer, None if each.variant == variant else each.variant, each.setup)
                for each in progress.attempts_at(step, question)
            )
            answers.append(Answer(step + 1, question + 1, (*attempts,)))
        return HandIn(
            *(progress.student, self.lesson.title, variant, (*answers,)),
            fingerprint=fingerprint_of(self.lesson),
            handed_in=_now(),
            trials=progress.trials,
        )

    def _add(self) -> None:
        self._names.insert(0, self.store.add(self._key, Progress("", _now(), self._next_turn())))

    def _next_turn(self) -> int:
        return 1 + max((self.store[name].turn for name in self._names), default=0)


def _checksum(setup: Scenario) -> int:
    return zlib.crc32(setup_text(setup).encode(errors="replace"))


def _now() -> str:
    return f"{datetime.now():%Y-%m-%d %H:%M}"
