"""One student's time in a lesson: their variant, and its steps with their questions."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache

from collision_lab.engine import InputError, Scenario

from ...files.hand_in import brief
from ...files.lesson import Lesson, Step
from ...files.trial_file import Trial
from ...files.varying import value_in, with_values
from ...readings.lessons.variants import MAX_VARIANT, variant_of, varies
from ...readings.trials import step_title
from ...text.messages import Words, input_error, message
from ...text.numbers import read_number
from ..notices import START_AFRESH, Notice
from ..player import Player
from ..setup.setup import Setup
from .answering import Answering
from .coursework import Coursework

_DEALS = 12  # that are tried, since a variant may have no numbers, or those that were seen
_STRIDE = 317  # between the variants that lend a step new numbers; it shares no factor with 999


def any_variant() -> int:
    return random.randint(1, MAX_VARIANT)


def read_variant(text: str) -> int:
    """Raises `InputError`."""
    number = read_number(text, message("Variant"))
    if not (number.is_integer() and 0 <= number <= MAX_VARIANT):
        raise input_error("There are variants 0 to {count}.", count=MAX_VARIANT)
    return int(number)


def trial_title(lesson: Lesson, index: int) -> str:
    return str(step_title(index + 1, lesson.steps[index].title or lesson.title))


@lru_cache(maxsize=32)
def with_own_numbers(step: Step, varied: Scenario, changed: Scenario) -> Scenario:
    """A variant's set-up with a user's changes, as the step's own would be with those changes."""
    if varied == step.setup:
        return changed
    untouched = (
        e.value for e in step.vary if value_in(changed, e.value) == value_in(varied, e.value)
    )
    try:
        return with_values(changed, {name: value_in(step.setup, name) or 0 for name in untouched})
    except InputError:
        return step.setup


class Sitting:
    """It has the lesson's own numbers until it is opened, or a variant is chosen."""

    def __init__(self, work: Coursework, setup: Setup, player: Player, skips_words: bool) -> None:
        self.work, self.variant = work, 0
        self.titles = [trial_title(work.lesson, row) for row in range(len(work.lesson.steps))]
        self.news: Notice | None = None  # for the session to pass on
        self._setup, self._player, self._skips_words = setup, player, skips_words
        self._logged: Sequence[Trial] | None = None
        self._told: Words = ""
        self.steps = self._steps_of(0, {})

    @property
    def varies(self) -> bool:
        return varies(self.work.lesson)

    def open(self, named: int | None, deal: Callable[[], int]) -> None:
        """A student keeps their variant until a link names another."""
        if not self.varies:
            return
        progress = self.work.progress
        is_as_before = named == progress.named_variant
        wanted = (
            progress.variant if is_as_before else progress.own_variant if named is None else named
        )
        trouble: Words = ""
        for _ in range(_DEALS):
            number = deal() if wanted is None else wanted
            try:
                self._take(number, is_own=named is None, named_variant=named)
                return
            except InputError as error:
                trouble = error.reason
        text = message("This has the lesson’s own numbers. {why}", why=trouble)
        self.news = Notice("error", text)

    def choose_variant(self, number: int) -> None:
        """Raises `InputError` if the lesson has none of that number."""
        self._take(number, is_own=self.work.progress.named_variant is None)

    def renumber(self, index: int) -> bool:
        """Give a step numbers that the student has not had, or else any others. Returns whether."""
        answering = self.steps[index]
        if not answering.step.vary:
            return False
        had = {each.variant for each in self.work.progress.attempts if each.step == index}
        seen = [self._step_in(number, index) for number in had]
        number, other = answering.variant, None
        for _ in range(_DEALS):
            number = (number + _STRIDE) % MAX_VARIANT or MAX_VARIANT
            if (step := self._step_in(number, index)) and step != answering.step:
                other = step, number
                if step not in seen:
                    break
        if other:
            answering.renumber(*other)
            self.work.note(new_numbers=self.work.progress.new_numbers | {index: other[1]})
        return other is not None

    def turn_to(self, index: int) -> None:
        self.work.refresh()
        if self.work.all_standings:
            self.work.note(step=index)
        self.steps[index].recall()
        self.steps[index].choose(None)

    def greet(self) -> None:
        """On a shared computer, nobody must go on with another's answers unawares."""
        progress = self.work.progress
        if self.work.is_lost:
            text = message(
                "The answers from last time could not be read, so the lesson starts anew."
            )
            self.news, self.work.is_lost = Notice("error", text), False
        elif progress.student:
            text = message("This goes on with the answers of {name}.", name=progress.student)
            self.news = Notice("note", text, START_AFRESH)
        elif progress.attempts:
            text = message("This goes on with the answers from {time}.", time=progress.begun)
            self.news = Notice("note", text, START_AFRESH)

    def follow_log(self, trials: Sequence[Trial]) -> None:
        """What is recorded, noted or deleted during the lesson is so in its hand-in too."""
        before, self._logged = self._logged, trials
        if before is not None and before is not trials:
            old, new = (
                {brief(t): 0 for t in log if t.title in self.titles} for log in (before, trials)
            )
            self.work.follow_log(old, new)

    def take_news(self) -> Notice | None:
        """A failure to write is told once."""
        news, self.news, trouble = self.news, None, self.work.store.trouble
        told, self._told = self._told, trouble
        return Notice("error", trouble) if trouble and trouble != told else news

    def _take(self, number: int, is_own: bool, **values: object) -> None:
        progress = self.work.progress
        new_numbers = progress.new_numbers if number == progress.variant else {}
        self.steps, self.variant = self._steps_of(number, new_numbers), number
        own = number if is_own else progress.own_variant
        self.work.note(variant=number, own_variant=own, new_numbers=new_numbers, **values)

    def _steps_of(self, variant: int, new_numbers: dict[int, int]) -> list[Answering]:
        lesson, steps = self.work.lesson, []
        for index, step in enumerate(
            variant_of(lesson, variant).steps if variant else lesson.steps
        ):
            number = new_numbers.get(index, variant)
            other = self._step_in(number, index) if number != variant else None
            numbered = (other, index, number) if other else (step, index, variant)
            steps.append(Answering(*numbered, self._setup, self._player, self.work))
            steps[-1].skips_words = self._skips_words
        return steps

    def _step_in(self, variant: int, index: int) -> Step | None:
        with suppress(InputError):
            return variant_of(self.work.lesson, variant).steps[index]
        return None
