"""A lesson, and how it is read from the `[lesson]` table of a scenario file."""

import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from collision_lab.engine import Scenario
from collision_lab.engine.values import components

from ..text.messages import Words, input_error, message
from .parameters import PARAMETERS
from .question import MAX_QUESTIONS, Question, fitted_question, question_values, read_questions
from .reading import errors_in, read_label
from .toml_tables import entry, read_limited_text, read_lines, read_row, read_word, tables_of
from .varying import Range, range_values, read_ranges, value_in

MAX_STEPS = 20
TITLE_ROOM, TEXT_ROOM = 60, 220  # characters that every screen shows whole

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
_STEP_KEYS = (
    *("setup", "title", "instruction", "panels", "locked", "frame"),
    *("question", "explanation", "vary"),
)


class Step(NamedTuple):
    setup: Scenario
    title: str = ""
    instruction: str = ""
    panels: tuple[str, ...] = PANELS
    locked: tuple[str, ...] = ()
    frame: str = FRAMES[0]
    questions: tuple[Question, ...] = ()
    explanation: str = ""  # shown after the answer
    vary: tuple[Range, ...] = ()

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
    count = len(step.setup.balls)
    possible = {f"{name} {ball + 1}" for name in BALL_LOCKS for ball in range(count)}
    locked = tuple(lock for lock in step.locked if lock == lock_name(lock) or lock in possible)
    questions = (fitted_question(each, step.setup) for each in step.questions[:MAX_QUESTIONS])
    vary = {each.value: each for each in step.vary if value_in(step.setup, each.value) is not None}
    panels, locked = (
        _completed(step.panels, PANELS, step.setup),
        _completed(locked, LOCKS, step.setup),
    )
    return step._replace(
        panels=panels, locked=locked, questions=(*filter(None, questions),), vary=(*vary.values(),)
    )


def step_values(step: Step) -> dict[str, Any]:
    """As its file holds them, but for the set-up. A lone question is a table, and not a list."""
    questions = [*map(question_values, step.questions)]
    return {
        "title": step.title or None,
        "instruction": step.instruction or None,
        "explanation": step.explanation or None,
        "panels": offered(step.panels, step.setup),
        "locked": offered(step.locked, step.setup),
        "frame": step.frame,
        "question": questions[0] if len(questions) == 1 else questions or None,
        "vary": [*map(range_values, step.vary)] or None,
    }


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
            read_row(table["open_at"], message("step"), len(steps)) if "open_at" in table else None
        )
    return Lesson(title, steps), opens_at


def _step(value: object, name: Words, read_setup: Callable[[object], Scenario]) -> Step:
    table = entry(value, name, _STEP_KEYS, required=("setup",))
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
            instruction=read_lines(table, "instruction"),
            explanation=read_lines(table, "explanation"),
            panels=_completed(tuple(panel for panel in PANELS if panel in panels), PANELS, setup),
            locked=_completed(LOCKS if "all" in locks else (*dict.fromkeys(locks),), LOCKS, setup),
            frame=read_word(table.get("frame", FRAMES[0]), message("frame"), FRAMES),
            questions=read_questions(table.get("question", []), setup),
            vary=read_ranges(table.get("vary", []), setup),
        )


def _lock(value: object, setup: Scenario) -> str:
    """Such as "mass", or "mass 2" for one ball's."""
    name, ball = re.findall(r"^(.*?)\s*([0-9]*)$", read_label(value, "locked")[:100])[0]
    if ball:
        row = read_row(ball, message("ball"), len(setup.balls))
        return read_word(name, message("value of a ball"), BALL_LOCKS) + f" {row + 1}"
    return read_word(
        "restitution" if name == "e" else name, message("value to lock"), (*LOCKS, "all")
    )
