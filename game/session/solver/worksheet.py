"""The Solver tab's state: the problem, what came of it, and a student's own answers."""

from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.unknowns.outcome import Outcome
from collision_lab.engine.unknowns.problem import (
    ANGLE,
    DIRECTION,
    M1,
    MASS_RATIO,
    TIME,
    E,
    Key,
    Problem,
)
from collision_lab.engine.unknowns.solver import solve_problem

from ...readings.answers.names import name, shown_values
from ...readings.answers.report import Report, report
from ...readings.answers.slips import judge
from ...text.figures import rounded
from ...text.messages import FieldText, Words
from .examples import EXAMPLES, FIRST
from .sketch import Sketch, sketch_of
from .staging import Staging, staged
from .typed_problem import TypedProblem, is_blank

_MOST_UNDONE = 200
_STEPS = {ANGLE: 1, DIRECTION: 1, E: 0.01, TIME: 0.001}


class Attempt(NamedTuple):
    """A student's own answer for one value."""

    text: FieldText
    is_right: bool | None  # None if it could not be read
    words: Words


class Solved:
    """What came of a problem. It has no outcome while a text is refused."""

    def __init__(self, typed: TypedProblem) -> None:
        self.problem, self.units = typed.problem, typed.units
        self.errors: dict[Key | None, Words] = {}  # None is the problem as a whole
        self.errors.update(typed.reading.errors.items())
        self.outcome: Outcome | None = None
        if not self.errors:
            try:
                self.outcome = solve_problem(self.problem)
            except InputError as error:
                self.errors[_at_fault(self.problem, error)] = error.reason

    @cached_property
    def report(self) -> Report | None:
        outcome = self.outcome
        return report(outcome, self.units) if outcome and not outcome.is_refused else None

    def is_of(self, typed: TypedProblem) -> bool:
        is_read = not (self.errors or typed.reading.errors)
        return is_read and (self.problem, self.units) == (typed.problem, typed.units)


class Worksheet:
    def __init__(self) -> None:
        self.typed, self.solved, self.revision = FIRST, Solved(FIRST), 0
        self.chosen = 0  # among the solutions
        self.hides_answers = False
        self.attempts: dict[Key, Attempt] = {}
        self.stagings: dict[str, Staging] = {}  # of watched problems, by their descriptions
        self.obstacle: Words = ""  # to watching it
        self._is_revealed = False
        self._past: list[TypedProblem] = []
        self._undone: list[TypedProblem] = []
        self._last_edited: Key | None = None
        self._watched: object = None

    @property
    def error(self) -> Words:
        """The latest mistake comes first."""
        errors = self.solved.errors
        return errors.get(self._last_edited) or next(iter(errors.values()), "")

    @property
    def is_hidden(self) -> bool:
        return self.hides_answers and not self._is_revealed

    @property
    def is_users_work(self) -> bool:
        return self.typed not in (FIRST, *(example.typed for example in EXAMPLES))

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def found(self) -> dict[Key, float]:
        """The chosen solution's values, unless they are hidden."""
        outcome = self.solved.outcome
        if self.is_hidden or not (outcome and outcome.solutions):
            return {}
        return shown_values(outcome.solutions[self.chosen].values)

    @property
    def sketch(self) -> Sketch:
        givens = self.typed.reading.givens.items()
        values = {key: given.value for key, given in givens if key not in self.solved.errors}
        return sketch_of(values | self.found, self.typed)

    @property
    def disagreeing(self) -> set[Key]:
        """The fields of the values that contradict each other, in whichever form they are shown."""
        misfit = self.solved.outcome and self.solved.outcome.misfit
        keys, typed = {misfit.key, *misfit.others} if misfit else set(), self.typed
        shown = {*typed.ball_keys, *typed.other_keys}
        converted = {key.partition(".")[0] for key in keys - shown}
        return {key for key in shown if key in keys or key.partition(".")[0] in converted}

    @property
    def askable(self) -> list[Key]:
        """The values that follow from the givens, for which an answer can be tried."""
        outcome, typed = self.solved.outcome, self.typed
        follow = {key for each in (outcome.solutions if outcome else ()) for key in each.values}
        keys = [*typed.ball_keys, *(() if M1 in follow else (MASS_RATIO,)), *typed.other_keys]
        return [key for key in keys if key in follow and is_blank(typed.text_of(key))]

    def pose(self, typed: TypedProblem, edited: Key | None = None) -> None:
        """Keystrokes in one field are one step to undo."""
        if typed != self.typed:
            if edited is None or edited != self._last_edited:
                self._past = [*self._past[-_MOST_UNDONE:], self.typed]
            self._undone.clear()
            self._take(typed, edited)

    def bring_back(self, typed: TypedProblem, hides_answers: bool) -> None:
        self.hides_answers = hides_answers
        self._take(typed)

    def undo(self) -> None:
        if self._past:
            self._undone.append(self.typed)
            self._take(self._past.pop())

    def redo(self) -> None:
        if self._undone:
            self._past.append(self.typed)
            self._take(self._undone.pop())

    def change(self, **choices: Any) -> None:
        self.pose(replace(self.typed, **choices))

    def type_text(self, key: Key, text: FieldText) -> None:
        self.pose(self.typed.with_text(key, text), key)

    def nudge(self, key: Key, steps: int) -> None:
        """A step that the value would be refused for is not taken."""
        if (value := self.number_in(key)) is not None:
            step = _STEPS.get(key.rpartition(".")[2], 0.1)
            nudged = self.typed.with_text(key, rounded(round(value + steps * step, 10), 12))
            if key not in Solved(nudged).errors:
                self.pose(nudged, key)

    def number_in(self, key: Key) -> float | None:
        """What its text comes to in the field's own unit, if it is one number."""
        units = self.typed.units
        try:
            value = units.read(key, self.typed.text_of(key), "", is_customary=True).value
        except InputError:
            return None
        return value * units.customary(key)[1]

    def choose_solution(self, index: int) -> None:
        self.chosen, self.obstacle = index, ""

    def switch_hiding(self) -> None:
        self.hides_answers, self._is_revealed = not self.hides_answers, False
        self.revision += 1

    def reveal(self) -> None:
        """Until the problem changes, so that the next one is not given away."""
        self._is_revealed = True

    def attempt(self, key: Key, text: FieldText) -> None:
        self.attempts.pop(key, None)
        if is_blank(text) or not (outcome := self.solved.outcome):
            return
        label = name(key, self.typed.on_track)
        try:
            verdict = judge(outcome, key, self.typed.units.read(key, text, label, True))
            self.attempts[key] = Attempt(text, verdict.is_right, verdict.words)
        except InputError as error:
            self.attempts[key] = Attempt(text, None, error.reason)

    def stage(self) -> Staging | None:
        """The chosen solution, for the lab. If the lab cannot show it, `obstacle` says why."""
        try:
            staging = staged(self.sketch, self.typed.units)
        except InputError as error:
            self.obstacle = error.reason
            return None
        self.stagings[staging.scenario.description] = staging
        self._watched = staging.scenario, self.typed
        return staging

    def is_behind(self, scenario: Scenario) -> bool:
        """Whether that is this problem, as it was watched in the lab."""
        return self._watched == (scenario, self.typed)

    def _take(self, typed: TypedProblem, edited: Key | None = None) -> None:
        self.typed, self._last_edited, self.revision = typed, edited, self.revision + 1
        self.obstacle = ""
        if not self.solved.is_of(typed):
            self.solved, self.chosen = Solved(typed), 0
            self.attempts, self._is_revealed = {}, False


def _at_fault(problem: Problem, error: InputError) -> Key | None:
    """The given that is refused in the same words when it stands alone."""
    for key, given in problem.givens.items():
        try:
            solve_problem(replace(problem, givens={key: given}))
        except InputError as alone:
            if alone.reason == error.reason:
                return key
    return None
