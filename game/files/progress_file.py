"""How far one student has come in one lesson, and the file that keeps it (JSON, format 1)."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..text.messages import input_error
from .hand_in import BriefTrial, read_hand_in
from .reading import parse

FORMAT = 1


class Tried(NamedTuple):
    """An attempt. Its step and its question are rows, which count from 0."""

    step: int
    question: int
    answer: str
    variant: int = 0  # whose numbers the step had
    setup: str = ""  # as a scenario file, if the student changed those
    is_right: bool | None = None  # None if only a teacher can tell, or a gas is yet to be run
    is_seen: bool = False  # whether the student has been shown the verdict


class Changed(NamedTuple):
    """A step's set-up as the student left it."""

    original: int  # a checksum of the one that was changed
    setup: str


class Typed(NamedTuple):
    """A written answer that has been begun, and not yet given."""

    step: int
    question: int
    text: str


@dataclass(frozen=True)
class Progress:
    student: str = ""
    begun: str = ""  # the local date and time
    turn: int = 0  # of those who have taken the lesson here, the highest is taking it now
    step: int = 0
    variant: int = 0
    named_variant: int | None = 0  # by the link that last opened the lesson
    own_variant: int | None = None  # for whenever the link names none
    attempts: tuple[Tried, ...] = ()
    new_numbers: dict[int, int] = field(default_factory=dict)  # a variant, by the step tried again
    changed: dict[int, Changed] = field(default_factory=dict)
    trials: tuple[BriefTrial, ...] = ()
    typed: tuple[Typed, ...] = ()

    @property
    def is_begun(self) -> bool:
        return bool(self.attempts or self.student)

    def attempts_at(self, step: int, question: int) -> list[Tried]:
        return [each for each in self.attempts if each[:2] == (step, question)]


def progress_text(progress: Progress) -> str:
    listed = {
        "attempts": [each._asdict() for each in progress.attempts],
        "trials": [each._asdict() for each in progress.trials],
    }
    values = {"format": FORMAT} | vars(progress) | listed
    if not progress.typed:
        del values["typed"]
    return json.dumps(values) + "\n"


def progress_from_text(text: str) -> Progress:
    """Raises `InputError`."""
    values: Any = parse(text, json.loads, "JSON")
    try:
        if values["format"] <= FORMAT:
            return _progress(values)
    except (KeyError, TypeError, ValueError, AttributeError):
        raise input_error("It does not hold a lesson’s answers.") from None
    raise input_error("It was written by a newer version of Collision Lab.")


def _progress(values: dict[str, Any]) -> Progress:
    attempts = tuple(Tried(**each) for each in values["attempts"])
    new_numbers = {int(step): number for step, number in values["new_numbers"].items()}
    changed = {int(step): Changed(*each) for step, each in values["changed"].items()}
    trials = read_hand_in({"answers": [], "trials": values["trials"]}).trials
    texts = [values["student"], values["begun"], *(each.setup for each in changed.values())]
    counts = [values["turn"], values["step"], values["variant"], *new_numbers.values()]
    counts += (values["named_variant"] or 0, values["own_variant"] or 0)
    for each in attempts:
        texts += (each.answer, each.setup)
        counts += (each.step, each.question, each.variant)
    typed = tuple(Typed(*each) for each in values.get("typed", ()))
    for step, question, text in typed:
        texts.append(text)
        counts += (step, question)
    if {*map(type, texts)} != {str} or {*map(type, counts)} != {int} or min(counts) < 0:
        raise TypeError
    plain = ("student", "begun", "turn", "step", "variant", "named_variant", "own_variant")
    return Progress(
        **{key: values[key] for key in plain},
        attempts=attempts,
        new_numbers=new_numbers,
        changed=changed,
        trials=trials,
        typed=typed,
    )
