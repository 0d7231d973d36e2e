"""Writing a lesson in the window: its steps, the place in the editor, and undo."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple

from collision_lab.engine import Scenario
from collision_lab.engine.scenario import MAX_BALLS

from ...files.lesson import MAX_STEPS, Lesson, Step, fitted
from ...files.toml_tables import LONGEST_TEXT
from ...readings.frames import CENTER_OF_MASS, Frame
from ...text.language import Language
from ..setup.origin import Origin
from ..setup.setup import Setup
from . import step_edits, step_texts
from .checking import Checks
from .entries import Entries
from .remarks import Remark, remarks_on
from .step_edits import moved, replaced
from .step_texts import Place
from .taking import Lessons

PAGE = "lesson editor"
WORDS_TAB, VARIANTS_TAB, LOCKS_TAB = range(3)

_NO_LESSON = Lesson("", ())
_UNDO_STEPS = 500


class _Version(NamedTuple):
    lesson: Lesson
    chosen: int
    tab: int
    opened: int | None


class _Typing(NamedTuple):
    """A text as it is being typed, with the spaces and empty lines that the lesson drops."""

    where: tuple[int, Place] | None  # None is the lesson's title
    text: str
    tidied: str


class LessonDraft:
    """It edits the open lesson, whose steps are `chosen` one at a time."""

    def __init__(self, lessons: Lessons, setup: Setup) -> None:
        self.chosen, self.tab = 0, WORDS_TAB
        self.opened: int | None = None  # the question whose details are shown
        self.added: Place | None = None  # the field that was just made, which takes the focus
        self.extra_ball = 0  # one of many, whose locks are shown too
        self.entries = Entries()
        self._lessons, self._setup, self._checks = lessons, setup, Checks()
        self._step_origin: Origin | None = None  # of the step that the editor was opened from
        self._origin: Origin | None = None
        self._errand: Literal["add", "change"] | None = None
        self._undo: deque[_Version] = deque(maxlen=_UNDO_STEPS)
        self._redo: list[_Version] = []
        self._gesture: Hashable = None
        self._typing: _Typing | None = None

    @property
    def lesson(self) -> Lesson:
        return self._lessons.lesson or _NO_LESSON

    @property
    def step(self) -> Step | None:
        return next(iter(self.lesson.steps[self.chosen :]), None)

    @property
    def checks(self) -> Checks:
        self._checks.follow(self.lesson)
        return self._checks

    @property
    def errand(self) -> Literal["add", "change"] | None:
        """What the author has gone to the lab for: a new step's set-up, or the chosen one's."""
        is_same = self._lessons.origin is self._origin and self._lessons.index is None
        return self._errand if is_same else None

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def will_go_back(self) -> bool:
        """Whether editing interrupted a step, and nothing has been loaded or started since."""
        lessons = self._lessons
        is_waiting = lessons.origin is self._origin and lessons.index is None and lessons.can_start
        return is_waiting and self._setup.origin is self._step_origin

    def can_add(self, setup: Scenario) -> bool:
        return len(self.lesson.steps) < MAX_STEPS and self._has_room(len(setup.balls))

    def can_use(self, setup: Scenario) -> bool:
        """In place of the chosen step's."""
        return bool(self.step and self._has_room(len(setup.balls) - len(self.step.setup.balls)))

    def can_move(self, by: int) -> bool:
        return 0 <= self.chosen + by < len(self.lesson.steps)

    def remarks(self, language: Language) -> list[list[Remark]]:
        """On each step."""
        steps = enumerate(self.lesson.steps)
        return [remarks_on(step, row, self.checks, language) for row, step in steps]

    def begin(self) -> None:
        lessons = self._lessons
        is_taking = lessons.index is not None and not lessons.is_previewing
        self._step_origin = self._setup.origin if is_taking or self.will_go_back else None
        if lessons.origin is not self._origin:  # Undo must not bring back another lesson's steps.
            self._undo.clear()
            self.chosen, self.tab, self.opened = 0, WORDS_TAB, None
        self._origin = lessons.origin = lessons.origin or Origin(None)
        self._errand = self._gesture = None
        self._redo.clear()
        self.choose(min(self.chosen if lessons.index is None else lessons.index, self._last))
        if lessons.changes:  # The changes join the steps, and Undo takes them out again.
            self._undo.append(self._version)
        lessons.stop()
        lessons.is_being_written = True

    def end(self) -> None:
        """Go back into the lesson, if the editor was opened from one of its steps."""
        if self.will_go_back:
            self._lessons.go_to(self.chosen)
        self._step_origin = None

    def send_to_the_lab(self, errand: Literal["add", "change"] | None) -> None:
        self._errand, self._step_origin = errand, None

    def choose(self, row: int) -> None:
        if row != self.chosen:
            self.chosen, self.opened, self.entries = row, None, Entries()

    def show_tab(self, tab: int) -> None:
        self.tab, self.added = tab, None

    def switch_question(self, row: int) -> None:
        self.opened, self.added = None if self.opened == row else row, None

    def add_step(self, frame: Frame, language: Language) -> None:
        """The new step gets the last one's panels and locks, since most lessons keep them."""
        setup, steps = self._setup, self.lesson.steps
        title = step_texts.shown(setup.scenario.title, language) if setup.is_as_loaded else ""
        seen_from = "center of mass" if frame.follows == CENTER_OF_MASS else "lab"
        step = Step(setup.without_stale_words, title[:LONGEST_TEXT], frame=seen_from)
        if steps:
            step = fitted(step._replace(panels=steps[-1].panels, locked=steps[-1].locked))
        self._store_steps((*steps, step))
        self.choose(len(steps))
        self.tab = WORDS_TAB

    def duplicate_step(self) -> None:
        if step := self.step:
            self._store_steps(replaced(self.lesson.steps, self.chosen, step, step))
            self.choose(self.chosen + 1)

    def remove_step(self) -> None:
        self._store_steps(replaced(self.lesson.steps, self.chosen))
        self.chosen, self.opened, self.entries = min(self.chosen, self._last), None, Entries()

    def move_step(self, by: int) -> None:
        self._store_steps(moved(self.lesson.steps, self.chosen, by))
        self.chosen += by

    def edit(
        self, change: Callable[..., Step], *arguments: object, gesture: Hashable = None
    ) -> None:
        """`change` gets the chosen step and the arguments."""
        self.added = None
        if self.step:
            step = fitted(change(self.step, *arguments))
            self._store_steps(replaced(self.lesson.steps, self.chosen, step), gesture)

    def ask(self, ask: str) -> None:
        self.edit(step_edits.add_question, ask)
        if self.step:
            self.opened = len(self.step.questions) - 1
            self.added = Place("text", self.opened)

    def add_choice(self, row: int) -> None:
        self.edit(step_edits.add_choice, row)
        if self.step:
            self.added = Place("choice", row, len(self.step.questions[row].choices) - 1)

    def move_question(self, row: int, by: int) -> None:
        self.edit(step_edits.move_question, row, by)
        self.opened = {row: row + by, row + by: row}.get(self.opened, self.opened)  # type: ignore[arg-type]

    def remove_question(self, row: int) -> None:
        self.edit(step_edits.remove_question, row)
        if self.opened is not None:
            self.opened = None if self.opened == row else self.opened - (row < self.opened)

    def text(self, place: Place | None, language: Language) -> str:
        """With no place, the lesson's title."""
        tidied, typing = self._tidied(place, language), self._typing
        is_typed = typing and (typing.where, typing.tidied) == (self._where(place), tidied)
        return typing.text if typing and is_typed else tidied

    def write(self, place: Place | None, language: Language, text: str) -> None:
        """A run of letters is one step to undo, and so is a run of deletions."""
        growth, where = len(text) - len(self.text(place, language)), self._where(place)
        gesture = (where, growth) if abs(growth) == 1 else None
        if place:
            self.edit(step_texts.with_text, place, language, text, gesture=gesture)
        else:
            title = step_texts.revised(self.lesson.title, step_texts.line_from(text), language)
            self._store(self.lesson._replace(title=title), gesture)
        self._typing = _Typing(where, text, self._tidied(place, language))

    def undo(self) -> None:
        if self._undo:
            self._redo.append(self._version)
            self._go_back_to(self._undo.pop())

    def redo(self) -> None:
        if self._redo:
            self._undo.append(self._version)
            self._go_back_to(self._redo.pop())

    @property
    def _last(self) -> int:
        return max(len(self.lesson.steps) - 1, 0)

    @property
    def _version(self) -> _Version:
        return _Version(self.lesson, self.chosen, self.tab, self.opened)

    def _has_room(self, more: int) -> bool:
        """Whether a file could hold that many balls beside those of the steps."""
        return more + sum(len(step.setup.balls) for step in self.lesson.steps) <= MAX_BALLS

    def _where(self, place: Place | None) -> tuple[int, Place] | None:
        return place and (self.chosen, place)

    def _tidied(self, place: Place | None, language: Language) -> str:
        if place and self.step:
            return step_texts.text_at(self.step, place, language)
        return step_texts.shown(self.lesson.title, language)

    def _go_back_to(self, version: _Version) -> None:
        self._lessons.lesson, self.chosen, self.tab, self.opened = version
        self._gesture, self._typing, self.entries = None, None, Entries()

    def _store_steps(self, steps: tuple[Step, ...], gesture: Hashable = None) -> None:
        self._store(self.lesson._replace(steps=steps), gesture)

    def _store(self, lesson: Lesson, gesture: Hashable = None) -> None:
        if lesson != self.lesson:
            if gesture is None or gesture != self._gesture:
                self._undo.append(self._version)
            self._redo.clear()
            self._lessons.lesson, self._gesture = lesson, gesture
            self.entries.refusal = None
