"""What a student hands in (JSON, format 1). It holds answers, and never verdicts."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from collision_lab.engine import Scenario
from collision_lab.engine.events import Vector
from collision_lab.engine.values import quote

from ..text.messages import FieldText, TypedWithCommas, input_error, message
from ..text.numbers import read_components, read_number
from .document import Document, check_format
from .document_text import document_text
from .gases import rescattered
from .question import Question
from .reading import errors_in, parse, read_label, with_plain_keys
from .toml_tables import read_limited_text
from .trial_file import Trial, TrialBall

FORMAT = 1
LONGEST_NAME = 200  # characters
MOST_ATTEMPTS = 2000  # in a hand-in

_MOST_BALLS = 4  # of a trial
_LARGEST_NUMBER = 10**9


class Attempt(NamedTuple):
    answer: str  # a number with a decimal point, a choice's key, or words
    variant: int | None = None  # if it is not the hand-in's own
    setup: str = ""  # as a scenario file, if the student changed the step's


class Answer(NamedTuple):
    """Steps and questions count from 1."""

    step: int
    question: int
    attempts: tuple[Attempt, ...]


class BriefTrial(NamedTuple):
    title: str
    e: float
    balls: tuple[TrialBall, ...]
    note: str = ""


@dataclass(frozen=True)
class HandIn:
    student: str
    lesson: str  # its title
    variant: int = 0
    answers: tuple[Answer, ...] = ()
    fingerprint: str = ""
    handed_in: str = ""  # the local date and time
    trials: tuple[BriefTrial, ...] = ()
    trials_left_out: int = 0  # to keep a code short


def answer_text(question: Question, typed: FieldText) -> str:
    """A number is handed in with a decimal point, whatever the student's region."""
    has_commas = question.is_prediction and isinstance(typed, TypedWithCommas)
    return (str(typed).replace(",", ".") if has_commas else str(typed)).strip()


def changed_setup(used: Scenario, of_step: Scenario) -> str:
    """For an `Attempt`: empty if the student changed nothing."""
    if used == of_step:
        return ""
    return document_text(Document(rescattered(used, title="", description="")))


def brief(trial: Trial) -> BriefTrial:
    def short(value: float) -> float:
        return float(f"{value:.4g}") + 0.0

    balls = (
        TrialBall(number, short(mass), (short(ux), short(uy)), (short(vx), short(vy)))
        for number, mass, (ux, uy), (vx, vy) in trial.balls[:_MOST_BALLS]
    )
    return BriefTrial(trial.title, short(trial.e), (*balls,), trial.note)


def hand_in_text(hand_in: HandIn) -> str:
    """The file, with a line for each answer and each trial."""

    def spelled(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {spelled(each)}" for each in value) + "\n  ]"
        return json.dumps(value, ensure_ascii=False)

    lines = (f'  "{key}": {spelled(value)}' for key, value in hand_in_values(hand_in).items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def hand_in_values(hand_in: HandIn) -> dict[str, Any]:
    def attempt_value(each: Attempt) -> object:
        extra = {"variant": each.variant} if each.variant not in (None, hand_in.variant) else {}
        extras = _filled(extra, setup=each.setup)
        return {"answer": each.answer, **extras} if extras else each.answer

    def trial_value(each: BriefTrial) -> object:
        return _filled({"title": each.title, "e": each.e, "balls": each.balls}, note=each.note)

    answers = [
        each._asdict() | {"attempts": [attempt_value(attempt) for attempt in each.attempts]}
        for each in hand_in.answers
    ]
    required = {"format": FORMAT, "student": hand_in.student, "lesson": hand_in.lesson}
    return _filled(
        required | {"variant": hand_in.variant, "answers": answers},
        fingerprint=hand_in.fingerprint,
        handed_in=hand_in.handed_in,
        trials=[*map(trial_value, hand_in.trials)],
        trials_left_out=hand_in.trials_left_out,
    )


def _filled(values: dict[str, Any], **optional: object) -> dict[str, Any]:
    return values | {key: value for key, value in optional.items() if value}


# A number stays as it was written, since its digits say how closely it is meant.
DECODER = json.JSONDecoder(
    object_pairs_hook=with_plain_keys, parse_float=str, parse_constant=str, strict=False
)


def hand_in_from_text(text: str) -> HandIn:
    """Raises `InputError`."""
    return read_hand_in(parse(text, DECODER.decode, "JSON"))


def read_hand_in(value: Any) -> HandIn:
    """Keys that it does not know are left unread, so that a later release can add some."""
    if not (isinstance(value, dict) and "answers" in value):
        raise input_error("This is not a hand-in: it has no “answers”.")
    table = {key: each for key, each in value.items() if each is not None}
    check_format(table.get("format", FORMAT))
    answers = (*map(_answer, _listed(table, "answers")),)
    if sum(len(each.attempts) for each in answers) > MOST_ATTEMPTS:
        raise input_error("A hand-in can hold up to {count:,} attempts.", count=MOST_ATTEMPTS)
    with errors_in(message("Trials")):
        trials = (*map(_trial, _listed(table, "trials")),)
    return HandIn(
        student=read_limited_text(table, "student", LONGEST_NAME),
        lesson=read_limited_text(table, "lesson"),
        variant=_whole(table.get("variant", 0), "variant"),
        answers=answers,
        fingerprint=read_limited_text(table, "fingerprint", LONGEST_NAME),
        handed_in=read_limited_text(table, "handed_in", LONGEST_NAME),
        trials=trials,
        trials_left_out=_whole(table.get("trials_left_out", 0), "trials_left_out"),
    )


def _answer(value: object) -> Answer:
    table = _table(value, "step", "attempts")
    attempts = table["attempts"] if isinstance(table["attempts"], list) else [table["attempts"]]
    step, question = _whole(table["step"], "step"), _whole(table.get("question", 1), "question")
    return Answer(step, question, (*map(_attempt, attempts),))


def _attempt(value: object) -> Attempt:
    table = _table(value, "answer") if isinstance(value, dict) else {"answer": value}
    if not isinstance(setup := table.get("setup") or "", str):
        raise input_error("“{key}” must be text, in quotes.", key="setup")
    variant = None if table.get("variant") is None else _whole(table["variant"], "variant")
    answer = "" if table["answer"] is None else read_label(table["answer"], "answer")
    return Attempt(answer, variant, setup)


def _trial(value: object) -> BriefTrial:
    table = _table(value, "e", "balls")
    title, note = (read_label(table.get(key, ""), key) for key in ("title", "note"))
    balls = (*map(_ball, _listed(table, "balls")[:_MOST_BALLS]),)
    return BriefTrial(title, read_number(table["e"], "e"), balls, note)


def _ball(value: object) -> TrialBall:
    if not (isinstance(value, list) and len(value) == len(TrialBall._fields)):
        raise input_error("{text} is not a ball.", text=quote(value))
    number, mass, before, after = value
    mass = read_number(mass, message("mass"))
    return TrialBall(_whole(number, "ball"), mass, _velocity(before), _velocity(after))


def _velocity(value: object) -> Vector:
    x, y, *_ = *read_components(value, message("velocity")), 0.0
    return x, y


def _table(value: object, *required: str) -> dict[str, Any]:
    for key in required:
        if not (isinstance(value, dict) and key in value):
            raise input_error("“{key}” is missing from {text}.", key=key, text=quote(value))
    assert isinstance(value, dict)
    return value


def _listed(table: dict[str, Any], key: str) -> list[object]:
    listed = table.get(key, [])
    if not isinstance(listed, list) or len(listed) > MOST_ATTEMPTS:
        raise input_error(
            "“{key}” must be a list, of up to {count:,} entries.", key=key, count=MOST_ATTEMPTS
        )
    return listed


def _whole(value: object, key: str) -> int:
    number = read_number(value, key)
    if not (number.is_integer() and 0 <= number <= _LARGEST_NUMBER):
        raise input_error("“{key}” must be a whole number, not {text}.", key=key, text=quote(value))
    return int(number)
