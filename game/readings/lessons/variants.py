"""A lesson with other numbers. Hand-ins name only the variant, so its numbers must never change."""

import hashlib
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import lru_cache

from collision_lab.engine import InputError

from ...files.lesson import MAX_STEPS, Lesson, Step
from ...files.varying import Range, value_in, with_values
from ...text.messages import input_error
from ..history import Collision
from ..trials import is_direct
from .answers import first_collision, outcome_of

MAX_VARIANT = 999

_DRAWS = 200
_LONGEST_WAIT = 8  # s, unless the step's own collision is later still


def varies(lesson: Lesson) -> bool:
    return any(step.vary for step in lesson.steps)


@lru_cache(maxsize=MAX_VARIANT + 1)
def variant_of(lesson: Lesson, number: int) -> Lesson:
    """Variant 0 is the lesson itself. Raises `InputError`, which names the step, if there is none.

    Steps that vary the same value in the same range get the same number for it, where they can.
    """
    if not 0 <= number <= MAX_VARIANT:
        raise input_error("There are variants 0 to {count}.", count=MAX_VARIANT)
    if not number:
        return lesson
    drawn: dict[Range, float] = {}
    steps = []
    for row, step in enumerate(lesson.steps):
        try:
            steps.append(_finished(varied(step, number, drawn)) if step.vary else step)
        except InputError as error:
            raise input_error(
                "Step {step}: no numbers in its ranges suit variant {number}. Narrow them. "
                "With the last ones: {why}",
                step=row + 1,
                number=number,
                why=error.reason,
            ) from None
    return lesson._replace(steps=tuple(steps))


def _finished(search: Generator[None, None, Step]) -> Step:
    try:
        while True:
            next(search)
    except StopIteration as done:
        step: Step = done.value
        return step


def varied(step: Step, number: int, drawn: dict[Range, float]) -> Generator[None, None, Step]:
    """It pauses after each try, and raises the `InputError` that refused the last one."""
    keeps_zeros = _has_lasting_zeros(step)
    story = _story(step, step, keeps_zeros)
    refusal = input_error("the collision, or the answer to choose, is no longer the same one.")
    for numbers in _draws(step.vary, number, drawn):
        try:
            setup = with_values(step.setup, {each.value: n for each, n in numbers.items()})
            if _story(tried := step._replace(setup=setup), step, keeps_zeros) == story:
                drawn |= numbers | drawn
                return tried
        except InputError as error:
            refusal = error
        yield
    raise refusal


@lru_cache(maxsize=MAX_STEPS)
def _has_lasting_zeros(step: Step) -> bool:
    """A zero that only the step's own numbers give is chance. Keeping it would let nothing vary."""
    story = _story(step, step, True)
    if story == _story(step, step, False):
        return True
    for numbers in _draws(step.vary, 0, {}):
        if all(value_in(step.setup, each.value) == n for each, n in numbers.items()):
            continue
        with suppress(InputError):
            setup = with_values(step.setup, {each.value: n for each, n in numbers.items()})
            if _story(step._replace(setup=setup), step, True) == story:
                return True
    return False


def _draws(
    ranges: tuple[Range, ...], number: int, drawn: dict[Range, float]
) -> Iterator[dict[Range, float]]:
    """The first half of the tries keeps the numbers of earlier steps. None comes twice."""
    stops, seen = {each: each.stops for each in ranges}, set()
    for attempt in range(_DRAWS):
        kept = drawn if attempt < _DRAWS // 2 else {}
        numbers = {
            each: kept.get(each, values[_chance(number, attempt, each) % len(values)])
            for each, values in stops.items()
        }
        if (key := (*numbers.values(),)) not in seen:
            seen.add(key)
            yield numbers


def _chance(number: int, attempt: int, each: Range) -> int:
    """A hash, since Python does not promise that its random numbers stay the same."""
    text = f"{number} {attempt} {each.value} {each.least!r} {each.most!r}"
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])


def _story(step: Step, original: Step, keeps_zeros: bool) -> list[object]:
    """What a variant must share with its step, for the author's words to stay true of it."""
    story: list[object] = []
    for question in step.questions:
        if question.is_of_gas and not question.suits(step.setup):
            story.append(None)
        elif question.is_prediction and not question.is_of_gas:
            collision, answer = outcome_of(question, step)
            assert collision
            kept = answer if isinstance(answer, str) else keeps_zeros and answer == 0
            story += (kept, _kind(collision, step))
    if not any(question.is_of_gas for question in step.questions):
        first, usual = _first_hit(step), _first_hit(original)
        is_late = first and usual and first.t > max(2 * usual.t, _LONGEST_WAIT)
        story += (bool(is_late), first and _kind(first, step))
    return story


def _first_hit(step: Step) -> Collision | None:
    found = first_collision(step.setup, None, False)
    return found if isinstance(found, Collision) else None


def _kind(collision: Collision, step: Step) -> object:
    """A wall that comes first would change the velocities that a student starts from."""
    shape = collision.balls, collision.is_wall, collision.is_explosion, collision.is_single
    return shape, is_direct(collision, step.setup)
