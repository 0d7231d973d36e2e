"""A lesson, and how it is read from the `[lesson]` table of a scenario file."""

import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.values import components, quote

from .numbers import read_number
from .reading import errors_in, nearest, read_label
from .toml_tables import entry, tables_of

MAX_STEPS = 20
LONGEST_TITLE, LONGEST_TEXT = 60, 220

PANELS = ("right now", "impact", "working", "momenta", "graphs")
BALL_LOCKS = ("mass", "radius", "position", "velocity")
LOCKS = (*BALL_LOCKS, "restitution", "mode", "balls", "arena", "explosion")
FRAMES = ("lab", "center of mass")

NUMBER, CHANGE = "number", "change"
FORMS = (NUMBER, CHANGE, "sign")


class Quantity(NamedTuple):
    unit: str
    forms: tuple[str, ...]
    of_ball: bool
    in_total: bool


QUANTITIES = {
    "velocity x": Quantity("m/s", FORMS, True, False),
    "velocity y": Quantity("m/s", FORMS, True, False),
    "speed": Quantity("m/s", (NUMBER, CHANGE), True, False),
    "direction": Quantity("°", (NUMBER,), True, False),
    "momentum x": Quantity("kg·m/s", FORMS, True, True),
    "momentum y": Quantity("kg·m/s", FORMS, True, True),
    "kinetic energy": Quantity("J", (NUMBER, CHANGE), True, True),
    "energy lost": Quantity("J", (NUMBER,), False, True),
    "percent lost": Quantity("%", (NUMBER,), False, True),
    "angle between": Quantity("°", (NUMBER,), False, True),
}


class Question(NamedTuple):
    """About the first collision. It holds no answer, since the engine works that out."""

    ask: str
    ball: int | None = None  # its row, or None for the total
    answer: str = NUMBER
    text: str = ""  # in place of the usual wording


class Step(NamedTuple):
    setup: Scenario
    title: str = ""
    instruction: str = ""
    panels: tuple[str, ...] = PANELS
    locked: tuple[str, ...] = ()
    frame: str = FRAMES[0]
    question: Question | None = None

    @property
    def has_moving_frame(self) -> bool:
        return self.frame != FRAMES[0]


class Lesson(NamedTuple):
    title: str
    steps: tuple[Step, ...]


def read_lesson(
    value: object, read_setup: Callable[[object], Scenario]
) -> tuple[Lesson, int | None]:
    """Also the step that it opens at, if the file names one."""
    table = entry(value, "Lesson", ("title", "step", "open_at"))
    listed = tables_of(table, "step", "lesson.step")
    if not 1 <= len(listed) <= MAX_STEPS:
        raise InputError(f"A lesson needs 1 to {MAX_STEPS} steps; this one has {len(listed):,}.")
    steps = tuple(_step(step, f"Step {n}", read_setup) for n, step in enumerate(listed, 1))
    with errors_in("Lesson"):
        title = _text(table, "title", LONGEST_TITLE)
        opens_at = _row(table["open_at"], "step", len(steps)) if "open_at" in table else None
    return Lesson(title, steps), opens_at


def _step(value: object, name: str, read_setup: Callable[[object], Scenario]) -> Step:
    table = entry(value, name, Step._fields, required=("setup",))
    with errors_in(name):
        setup = read_setup(table["setup"])
        panels = {
            _word(panel, "panel", PANELS) for panel in components(table.get("panels", PANELS))
        }
        locks = [_lock(lock, setup) for lock in components(table.get("locked", []))]
        return Step(
            setup=setup,
            title=_text(table, "title", LONGEST_TITLE),
            instruction=_text(table, "instruction", LONGEST_TEXT),
            panels=tuple(panel for panel in PANELS if panel in panels),
            locked=LOCKS if "all" in locks else tuple(dict.fromkeys(locks)),
            frame=_word(table.get("frame", FRAMES[0]), "frame", FRAMES),
            question=_question(table["question"], setup) if "question" in table else None,
        )


def _question(value: object, setup: Scenario) -> Question:
    table = entry(value, "Question", Question._fields, required=("ask",))
    ask = _word(table["ask"], "quantity to ask for", (*QUANTITIES, "velocity", "momentum"))
    ask = ask if ask in QUANTITIES else f"{ask} x"
    quantity = QUANTITIES[ask]
    ball = _row(table["ball"], "ball", len(setup.balls)) if "ball" in table else None
    if not (quantity.in_total if ball is None else quantity.of_ball):
        raise InputError(
            f"a question about the {ask} {'needs a' if ball is None else 'takes no'} ball."
        )
    answer = _word(table.get("answer", NUMBER), f"kind of answer for the {ask}", quantity.forms)
    return Question(ask, ball, answer, _text(table, "text", LONGEST_TEXT))


def _lock(value: object, setup: Scenario) -> str:
    """Such as "mass", or "mass 2" for one ball's."""
    name, ball = re.findall(r"^(.*?)\s*([0-9]*)$", read_label(value, "locked")[:100])[0]
    if ball:
        row = _row(ball, "ball", len(setup.balls))
        return f"{_word(name, 'value of a ball', BALL_LOCKS)} {row + 1}"
    return _word("restitution" if name == "e" else name, "value to lock", (*LOCKS, "all"))


def _word(value: object, kind: str, known: Collection[str]) -> str:
    word = re.sub("[_-]", " ", read_label(value, kind).lower()).replace("centre", "center")
    if word not in known:
        guess = nearest(word, known, at_least=0.6)
        hint = f"Did you mean “{guess}”?" if guess else f"There are: {', '.join(known)}."
        raise InputError(f"{quote(value)} is not a {kind}. {hint}")
    return word


def _row(value: object, kind: str, count: int) -> int:
    number = read_number(value, kind)
    if not (number.is_integer() and 1 <= number <= count):
        raise InputError(f"there is no {kind} {number:g}.")
    return int(number) - 1


def _text(table: dict[str, Any], key: str, longest: int) -> str:
    text = read_label(table.get(key, ""), key)
    if len(text) > longest:
        raise InputError(
            f"the {key} has {len(text):,} characters, and there is room for {longest}."
        )
    return text
