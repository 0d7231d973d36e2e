"""Writing a lesson in the window."""

from typing import Any

from collision_lab.engine.scenario import MAX_BALLS
from collision_lab.engine.values import quote

from ...files.lesson import (
    LOCKS,
    MAX_STEPS,
    PANELS,
    TEXT_ROOM,
    TITLE_ROOM,
    Lesson,
    Step,
    fitted,
    lock_name,
)
from ...files.question import QUANTITIES, Question
from ...files.reading import read_label
from ...files.toml_tables import LONGEST_TEXT
from ...readings.frames import CENTER_OF_MASS, Frame
from ...text.language import Language
from ...text.messages import Words, from_scenario, message
from ..setup.origin import Origin
from ..setup.setup import Setup
from .taking import Lessons

_MOST_BALLS_OFFERED = 4


def is_locked(step: Step, name: str) -> bool:
    """Whether the step locks that value of any ball."""
    return any(lock_name(lock) == name for lock in step.locked)


def is_all_locked(step: Step) -> bool:
    return set(step.locked) >= set(LOCKS)


class LessonDraft:
    """It edits the open lesson, whose steps are `chosen` one at a time."""

    def __init__(self, lessons: Lessons, setup: Setup) -> None:
        self.chosen = 0
        self._lessons, self._setup = lessons, setup
        self._step_origin: Origin | None = None  # of the step that the editor was opened from
        self._origin: Origin | None = None
        self._earlier: list[tuple[Lesson, int]] = []

    @property
    def lesson(self) -> Lesson:
        return self._lessons.lesson or Lesson("", ())

    @property
    def step(self) -> Step | None:
        return next(iter(self.lesson.steps[self.chosen :]), None)

    @property
    def can_add(self) -> bool:
        return len(self.lesson.steps) < MAX_STEPS and self.has_room

    @property
    def has_room(self) -> bool:
        """Whether a file could hold the present set-up's balls as well as those of the steps."""
        setups = (self._setup.scenario, *(step.setup for step in self.lesson.steps))
        return sum(len(setup.balls) for setup in setups) <= MAX_BALLS

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def ball_choices(self) -> list[int | None]:
        """The balls that the chosen step's question can be about. None is the total."""
        if not (self.step and (question := next(iter(self.step.questions), None))):
            return [None]
        quantity, count = QUANTITIES[question.ask], len(self.step.setup.balls)
        balls = range(min(count, _MOST_BALLS_OFFERED)) if quantity.of_ball else ()
        total = [None] if quantity.in_total else []
        return [*dict.fromkeys([*balls, *total, question.ball])]

    @property
    def overflow_note(self) -> Words:
        """A warning about the first text that is too long for a small screen."""
        step = self.step or Step(self._setup.scenario)
        question = step.questions[0].text if step.questions else ""
        for text, room in (
            *((self.lesson.title, TITLE_ROOM), (step.title, TITLE_ROOM)),
            *((step.instruction, TEXT_ROOM), (question, TEXT_ROOM)),
        ):
            if len(text) > room:
                return message(
                    "{text} has {count:,} characters. It is saved whole, but a small screen may "
                    "show only the first {room}.",
                    text=quote(text),
                    count=len(text),
                    room=room,
                )
        return ""

    @property
    def will_go_back(self) -> bool:
        """Whether editing interrupted a step, and nothing has been loaded or started since."""
        lessons = self._lessons
        is_waiting = lessons.origin is self._origin and lessons.index is None and lessons.can_start
        return is_waiting and self._setup.origin is self._step_origin

    def begin(self) -> None:
        lessons = self._lessons
        is_from_a_step = lessons.index is not None or self.will_go_back
        self._step_origin = self._setup.origin if is_from_a_step else None
        if lessons.origin is not self._origin:  # Undo must not bring back another lesson's steps.
            self._earlier.clear()
        self._origin = lessons.origin = lessons.origin or Origin(None)
        self.chosen = min(self.chosen if lessons.index is None else lessons.index, self._last)
        if lessons.changes:  # The changes join the steps, and Undo takes them out again.
            self._earlier.append((self.lesson, self.chosen))
        lessons.stop()
        lessons.is_being_written = True

    def end(self) -> None:
        """Go back into the lesson, if the editor was opened from one of its steps."""
        if self.will_go_back:
            self._lessons.go_to(self.chosen)
        self._step_origin = None

    def choose(self, row: int) -> None:
        self.chosen = row

    def retitle(self, title: str) -> None:
        self._store(self.lesson._replace(title=read_label(title, "title")))

    def add_step(self, frame: Frame, language: Language) -> None:
        """The new step gets the last one's panels and locks, since most lessons keep them."""
        setup, steps = self._setup, self.lesson.steps
        title = language.show(from_scenario(setup.scenario.title)) if setup.is_as_loaded else ""
        seen_from = "center of mass" if frame.follows == CENTER_OF_MASS else "lab"
        step = Step(setup.without_stale_words, title[:LONGEST_TEXT], frame=seen_from)
        if steps:
            step = fitted(step._replace(panels=steps[-1].panels, locked=steps[-1].locked))
        self._store_steps([*steps, step])
        self.chosen = len(steps)

    def remove_step(self) -> None:
        self._store_steps([s for row, s in enumerate(self.lesson.steps) if row != self.chosen])
        self.chosen = min(self.chosen, self._last)

    def can_move(self, by: int) -> bool:
        return 0 <= self.chosen + by < len(self.lesson.steps)

    def move_step(self, by: int) -> None:
        steps = list(self.lesson.steps)
        steps.insert(self.chosen + by, steps.pop(self.chosen))
        self._store_steps(steps)
        self.chosen += by

    def change(self, **changes: Any) -> None:
        if self.step:
            steps = list(self.lesson.steps)
            steps[self.chosen] = fitted(self.step._replace(**changes))
            self._store_steps(steps)

    def write(self, part: str, text: str) -> None:
        """The part is "title" or "instruction"."""
        self.change(**{part: read_label(text, part)})

    def switch_panel(self, panel: str) -> None:
        if step := self.step:
            self.change(panels=tuple(p for p in PANELS if (p in step.panels) != (p == panel)))

    def switch_lock(self, name: str) -> None:
        if step := self.step:
            others = tuple(lock for lock in step.locked if lock_name(lock) != name)
            self.change(locked=others if is_locked(step, name) else (*others, name))

    def switch_all_locks(self) -> None:
        if step := self.step:
            self.change(locked=() if is_all_locked(step) else LOCKS)

    def ask(self, quantity: str) -> None:
        old = self.step.questions[0] if self.step and self.step.questions else Question("", 0)
        self.change(questions=(old._replace(ask=quantity),) if quantity else ())

    def change_question(self, **changes: Any) -> None:
        if self.step and self.step.questions:
            self.change(questions=(self.step.questions[0]._replace(**changes),))

    def reword(self, text: str) -> None:
        self.change_question(text=read_label(text, "text"))

    def undo(self) -> None:
        if self._earlier:
            self._lessons.lesson, self.chosen = self._earlier.pop()

    @property
    def _last(self) -> int:
        return max(len(self.lesson.steps) - 1, 0)

    def _store_steps(self, steps: list[Step]) -> None:
        self._store(self.lesson._replace(steps=tuple(steps)))

    def _store(self, lesson: Lesson) -> None:
        if lesson != self.lesson:
            self._earlier.append((self.lesson, self.chosen))
            self._lessons.lesson = lesson
