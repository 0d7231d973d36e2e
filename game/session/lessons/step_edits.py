"""What an author can do to a step. Each function returns a changed copy."""

from typing import Any, TypeVar

from ...files.lesson import BALL_LOCKS, FRAMES, LOCKS, PANELS, Step, lock_name
from ...files.question import CHOICE, Question, fitted_question, quantities_for
from ...files.varying import Range, usual_range

_Item = TypeVar("_Item")


def moved(items: tuple[_Item, ...], row: int, by: int) -> tuple[_Item, ...]:
    listed = [*items]
    listed.insert(row + by, listed.pop(row))
    return (*listed,)


def replaced(items: tuple[_Item, ...], row: int, *new: _Item) -> tuple[_Item, ...]:
    return (*items[:row], *new, *items[row + 1 :])


def choose_frame(step: Step, index: int) -> Step:
    return step._replace(frame=FRAMES[index])


def switch_panel(step: Step, panel: str) -> Step:
    return step._replace(panels=tuple(p for p in PANELS if (p in step.panels) != (p == panel)))


def is_all_locked(step: Step) -> bool:
    return set(step.locked) >= set(LOCKS)


def is_locked(step: Step, lock: str) -> bool:
    """A lock such as "mass" holds for "mass 2" as well."""
    return lock in step.locked or lock_name(lock) in step.locked


def switch_all_locks(step: Step) -> Step:
    return step._replace(locked=() if is_all_locked(step) else LOCKS)


def switch_lock(step: Step, lock: str) -> Step:
    """Freeing one ball's value leaves the other balls' locked."""
    name = lock_name(lock)
    others = tuple(each for each in step.locked if lock_name(each) != name)
    if name not in BALL_LOCKS or lock == name:
        return step._replace(locked=others if name in step.locked else (*others, name))
    every = [f"{name} {ball + 1}" for ball in range(len(step.setup.balls))]
    held = {*step.locked, *(every if name in step.locked else ())} ^ {lock}
    own = [each for each in every if each in held]
    return step._replace(locked=(*others, *([name] if own == every else own)))


def add_question(step: Step, ask: str) -> Step:
    """With no `ask`, it is a prediction that the step does not have yet."""
    question = Question(ask, 0, choices=("",) * 3 if ask == CHOICE else ())
    if not ask:
        asked = {(each.ask, each.ball) for each in step.questions}
        balls = range(min(len(step.setup.balls), 2))
        tried = (Question(each, ball) for each in quantities_for(step.setup) for ball in balls)
        usual = [*filter(None, (fitted_question(each, step.setup) for each in tried))]
        question = next((each for each in usual if (each.ask, each.ball) not in asked), usual[0])
    return step._replace(questions=(*step.questions, question))


def remove_question(step: Step, row: int) -> Step:
    return step._replace(questions=replaced(step.questions, row))


def move_question(step: Step, row: int, by: int) -> Step:
    return step._replace(questions=moved(step.questions, row, by))


def change_question(step: Step, row: int, part: str, value: Any) -> Step:
    question = step.questions[row]._replace(**{part: value})
    return step._replace(questions=replaced(step.questions, row, question))


def choose_in_question(
    step: Step, row: int, part: str, values: tuple[object, ...], index: int
) -> Step:
    return change_question(step, row, part, values[index])


def add_choice(step: Step, row: int) -> Step:
    return change_question(step, row, "choices", (*step.questions[row].choices, ""))


def remove_choice(step: Step, row: int, choice: int) -> Step:
    """The right choice stays the same one. It cannot be removed itself."""
    question = step.questions[row]
    step = change_question(step, row, "choices", replaced(question.choices, choice))
    return change_question(step, row, "right", question.right - (choice < question.right))


def switch_varying(step: Step, name: str) -> Step:
    others = tuple(each for each in step.vary if each.value != name)
    return step._replace(
        vary=others if others != step.vary else (*others, usual_range(step.setup, name))
    )


def set_range(step: Step, new: Range) -> Step:
    return step._replace(vary=tuple(new if old.value == new.value else old for old in step.vary))
