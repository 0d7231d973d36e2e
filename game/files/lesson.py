"""A lesson, and how it is read from the `[lesson]` table of a scenario file."""

import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from collision_lab.engine import Scenario
from collision_lab.engine.values import components, quote

from ..text.messages import Words, input_error, message
from ..text.numbers import read_number
from .gases import keeps_its_pressure
from .parameters import CHANGE, FORMS, NUMBER, PARAMETERS, SIGN
from .reading import errors_in, nearest, read_label
from .toml_tables import entry, tables_of

MAX_STEPS = 20
LONGEST_TEXT = 2000
TITLE_ROOM, TEXT_ROOM = 60, 220  # characters that every screen shows whole
FEWEST_IN_A_GAS = 100  # balls, for a question about their average to have an answer
GAS_TIMES = (0.1, 600)  # s

# The keys are the words in a file.
PANEL_LABELS = {
    "right now": message("right now"),
    "impact": message("impact"),
    "working": message("working"),
    "momenta": message("momenta"),
    "graphs": message("graphs"),
    "force": message("force"),
}
FRAME_LABELS = {"lab": message("lab"), "center of mass": message("center of mass")}
_LOCK_LABELS = {
    "position": message("position"),
    "velocity": message("velocity"),
    "restitution": message("Restitution e"),
    "mode": message("1D or 2D"),
    "balls": message("Adding balls"),
    "arena": message("arena"),
    "explosion": message("explosion"),
}
BALL_LOCKS = tuple(dict.fromkeys(row.lock for row in PARAMETERS if row.owner == "ball"))
LOCKS = tuple(dict.fromkeys((*BALL_LOCKS, *_LOCK_LABELS, *(row.lock for row in PARAMETERS))))
# A lock with no label above has that of the parameter that it locks.
LOCK_LABELS = {
    lock: _LOCK_LABELS.get(lock) or next(row.label for row in PARAMETERS if row.lock == lock)
    for lock in LOCKS
}
PANELS, FRAMES = tuple(PANEL_LABELS), tuple(FRAME_LABELS)


class Quantity(NamedTuple):
    label: Words
    unit: str
    forms: tuple[str, ...]
    of_ball: bool
    in_total: bool
    law: str = ""  # if it has a meaning under only one
    of_gas: bool = False  # read at a time, and not at a collision
    is_steady: bool = False  # averaged over the run

    def suits(self, setup: Scenario) -> bool:
        """Only a pair on the plane can turn."""
        if self.of_gas:
            is_steady = keeps_its_pressure(setup)
            return len(setup.balls) >= FEWEST_IN_A_GAS and (is_steady or not self.is_steady)
        can_turn = setup.mode == "2d" and len(setup.balls) == 2
        return self.law in ("", setup.contact) and (self.law != "stick" or can_turn)


QUANTITIES = {
    **{
        row.id: Quantity(row.label, row.unit or "", row.answers, True, False)
        for row in PARAMETERS
        if row.answers
    },
    "momentum x": Quantity(message("momentum x"), "kg·m/s", FORMS, True, True),
    "momentum y": Quantity(message("momentum y"), "kg·m/s", FORMS, True, True),
    "kinetic energy": Quantity(message("kinetic energy"), "J", (NUMBER, CHANGE), True, True),
    "energy lost": Quantity(message("energy lost"), "J", (NUMBER,), False, True),
    "percent lost": Quantity(message("percent lost"), "%", (NUMBER,), False, True),
    "angle between": Quantity(message("angle between"), "°", (NUMBER,), False, True),
    "impulse": Quantity(message("impulse"), "N·s", (NUMBER,), True, False),
    "peak force": Quantity(message("peak force"), "N", (NUMBER,), True, False, "soft"),
    "average force": Quantity(message("average force"), "N", (NUMBER,), True, False, "soft"),
    "duration": Quantity(message("duration"), "s", (NUMBER,), False, True, "soft"),
    "angular velocity": Quantity(
        message("angular velocity"), "rad/s", (NUMBER, SIGN), False, True, "stick"
    ),
    "pressure": Quantity(
        message("pressure"), "N/m", (NUMBER,), False, True, of_gas=True, is_steady=True
    ),
    "mean kinetic energy": Quantity(
        message("mean kinetic energy"), "J", (NUMBER,), True, True, of_gas=True
    ),
}


class Question(NamedTuple):
    """About the first collision, or a gas. It holds no answer, since the engine works that out."""

    ask: str
    ball: int | None = None  # its row, or None for the total
    answer: str = NUMBER
    text: str = ""  # in place of the usual wording
    at: float = 3.0  # s: when a gas is read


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


def lock_name(lock: str) -> str:
    """Without its ball's number."""
    return lock.rstrip("0123456789 ")


def offered(names: Collection[str], setup: Scenario) -> tuple[str, ...]:
    """Those panels or locks that have a meaning under the set-up's law."""
    return tuple(n for n in names if setup.contact == "soft" or n not in ("force", "stiffness"))


def _completed(names: tuple[str, ...], every: tuple[str, ...], setup: Scenario) -> tuple[str, ...]:
    """All that the set-up's law offers stands for all, as in a file of an earlier release."""
    names = offered(names, setup)
    return every if set(names) >= set(offered(every, setup)) else names


def fitted(step: Step) -> Step:
    """Without anything that its file would be refused for."""
    count, question = len(step.setup.balls), step.question
    possible = {f"{name} {ball + 1}" for name in BALL_LOCKS for ball in range(count)}
    locked = tuple(lock for lock in step.locked if lock == lock_name(lock) or lock in possible)
    if question and not QUANTITIES[question.ask].suits(step.setup):
        question = None
    if question:
        quantity, ball = QUANTITIES[question.ask], question.ball
        if not quantity.of_ball:
            ball = None
        elif (ball is None and not quantity.in_total) or (ball or 0) >= count:
            ball = 0
        form = question.answer if question.answer in quantity.forms else quantity.forms[0]
        at = question.at if quantity.of_gas else Question._field_defaults["at"]
        question = question._replace(ball=ball, answer=form, at=at)
    panels, locked = (
        _completed(step.panels, PANELS, step.setup),
        _completed(locked, LOCKS, step.setup),
    )
    return step._replace(panels=panels, locked=locked, question=question)


def read_lesson(
    value: object, read_setup: Callable[[object], Scenario]
) -> tuple[Lesson, int | None]:
    """Also the step that it opens at, if the file names one."""
    table = entry(value, message("Lesson"), ("title", "step", "open_at"))
    listed = tables_of(table, "step", "lesson.step")
    if not 1 <= len(listed) <= MAX_STEPS:
        raise input_error(
            "A lesson needs 1 to {count} steps; this one has {other:,}.",
            count=MAX_STEPS,
            other=len(listed),
        )
    steps = tuple(
        _step(step, message("Step {number}", number=n), read_setup)
        for n, step in enumerate(listed, 1)
    )
    with errors_in(message("Lesson")):
        title = read_limited_text(table, "title")
        opens_at = (
            _row(table["open_at"], message("step"), len(steps)) if "open_at" in table else None
        )
    return Lesson(title, steps), opens_at


def _step(value: object, name: Words, read_setup: Callable[[object], Scenario]) -> Step:
    table = entry(value, name, Step._fields, required=("setup",))
    with errors_in(name):
        setup = read_setup(table["setup"])
        panels = {
            read_word(panel, message("panel"), PANELS)
            for panel in components(table.get("panels", PANELS))
        }
        locks = [_lock(lock, setup) for lock in components(table.get("locked", []))]
        return Step(
            setup=setup,
            title=read_limited_text(table, "title"),
            instruction=read_limited_text(table, "instruction"),
            panels=_completed(tuple(panel for panel in PANELS if panel in panels), PANELS, setup),
            locked=_completed(LOCKS if "all" in locks else (*dict.fromkeys(locks),), LOCKS, setup),
            frame=read_word(table.get("frame", FRAMES[0]), message("frame"), FRAMES),
            question=_question(table["question"], setup) if "question" in table else None,
        )


def _question(value: object, setup: Scenario) -> Question:
    table = entry(value, message("Question"), Question._fields, required=("ask",))
    ask = read_word(
        table["ask"], message("quantity to ask for"), (*QUANTITIES, "velocity", "momentum")
    )
    ask = ask if ask in QUANTITIES else f"{ask} x"
    quantity = QUANTITIES[ask]
    if not quantity.suits(setup):
        if quantity.of_gas and len(setup.balls) < FEWEST_IN_A_GAS:
            raise input_error(
                "a question about the {ask} needs at least {count} balls.",
                ask=ask,
                count=FEWEST_IN_A_GAS,
            )
        if quantity.of_gas:
            raise input_error(
                "a question about the {ask} needs the plane, four walls, e = 1 and no explosion.",
                ask=ask,
            )
        if quantity.law == "stick":
            raise input_error(
                'a question about the {ask} needs two balls on the plane, and contact = "stick".',
                ask=ask,
            )
        raise input_error('a question about the {ask} needs contact = "soft".', ask=ask)
    ball = _row(table["ball"], message("ball"), len(setup.balls)) if "ball" in table else None
    if not (quantity.in_total if ball is None else quantity.of_ball):
        if ball is None:
            raise input_error("a question about the {ask} needs a ball.", ask=ask)
        raise input_error("a question about the {ask} takes no ball.", ask=ask)
    answer = read_word(
        table.get("answer", NUMBER),
        message("kind of answer for the {ask}", ask=ask),
        quantity.forms,
    )
    question = Question(ask, ball, answer, read_limited_text(table, "text"))
    return question._replace(at=_time(table["at"], ask)) if "at" in table else question


def _time(value: object, ask: str) -> float:
    if not QUANTITIES[ask].of_gas:
        raise input_error("a question about the {ask} takes no “at”.", ask=ask)
    (least, most), time = GAS_TIMES, read_number(value, "at", "s")
    if not least <= time <= most:
        raise input_error("“at” must be from {least:g} to {most:g} s.", least=least, most=most)
    return round(time, 3)  # The lab's clock counts milliseconds.


def _lock(value: object, setup: Scenario) -> str:
    """Such as "mass", or "mass 2" for one ball's."""
    name, ball = re.findall(r"^(.*?)\s*([0-9]*)$", read_label(value, "locked")[:100])[0]
    if ball:
        row = _row(ball, message("ball"), len(setup.balls))
        return read_word(name, message("value of a ball"), BALL_LOCKS) + f" {row + 1}"
    return read_word(
        "restitution" if name == "e" else name, message("value to lock"), (*LOCKS, "all")
    )


def read_word(value: object, kind: Words, known: Collection[str]) -> str:
    word = re.sub("[_-]", " ", read_label(value, kind).lower()).replace("centre", "center")
    if word not in known:
        guess = nearest(word, known, at_least=0.6)
        hint = (
            message("Did you mean “{guess}”?", guess=guess)
            if guess
            else message("There are: {words}.", words=", ".join(known))
        )
        raise input_error("{text} is not a {kind}. {hint}", text=quote(value), kind=kind, hint=hint)
    return word


def _row(value: object, kind: Words, count: int) -> int:
    number = read_number(value, kind)
    if not (number.is_integer() and 1 <= number <= count):
        raise input_error("there is no {kind} {number:g}.", kind=kind, number=number)
    return int(number) - 1


def read_limited_text(table: dict[str, Any], key: str, longest: int = LONGEST_TEXT) -> str:
    text = read_label(table.get(key, ""), key)
    if len(text) > longest:
        raise input_error(
            "the {key} has {count:,} characters, and there is room for {longest}.",
            key=key,
            count=len(text),
            longest=longest,
        )
    return text
