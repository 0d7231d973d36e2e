"""The set-up being edited: the last valid scenario, any refused text, and undo."""

from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from collision_lab.engine import Gas, InputError, Scenario
from collision_lab.engine.events import Vector
from collision_lab.engine.limits import Contact
from collision_lab.engine.scenario import MAX_BALLS, WALLS, Mode

from ...files.document import Document
from ...files.gases import gases_of, listed_balls, rescattered
from ...text.figures import exact
from ...text.messages import FieldText, Words, joined, message
from ...text.numbers import read_number
from . import explosions, gases, laws, placement
from .fields import STIFFNESS_FIELD, Field, size_note, with_values
from .gases import shifted
from .laws import Change, Remedy
from .origin import Origin

_UNDO_STEPS = 200
_UNDO_BALLS = 1_000_000  # in all its steps, which then take 56 MB
_NO_ROOM = message("The balls would not fit in the arena that way.")
_LESSON_IS_FULL = message(
    "a lesson’s steps can hold {count:,} balls in all.", count=MAX_BALLS
).capitalized()
_FULL = message("A set-up can hold {count:,} balls in all.", count=MAX_BALLS)
_KEPT_IN_PLACE = message("That would move a ball that this step of the lesson keeps in place.")

_Call = Callable[[], None]


class _Version(NamedTuple):
    scenario: Scenario
    as_loaded: Scenario
    origin: Origin


class Setup:
    """Calls `on_edit` after every edit, a refused one included, and `on_leave` before a set-up
    of another origin takes its place. `on_refuse` is called when a change is not made at all.

    A drag, a slide or a run of nudges is one gesture, and so one step to undo.
    """

    def __init__(
        self, scenario: Scenario, on_edit: _Call, on_leave: _Call, on_refuse: _Call = lambda: None
    ) -> None:
        self.scenario = scenario
        self.as_loaded = scenario
        self.origin = Origin(Document(scenario))
        self.refused_text: dict[Field, FieldText] = {}
        self.notice: Words = ""
        self._errors: dict[Field, Words] = {}
        self._remedy: Remedy | None = None
        self._on_edit, self._on_leave, self._on_refuse = on_edit, on_leave, on_refuse
        self._gesture: Hashable = None
        self._before_gesture = self._version
        self._undo: deque[_Version] = deque(maxlen=_UNDO_STEPS)
        self._redo: list[_Version] = []
        self._locked: Collection[str] = ()
        self._most_balls = MAX_BALLS
        self._undo_outside: deque[_Version] | None = None  # of the work before a lesson

    @property
    def gases(self) -> tuple[Gas, ...]:
        return gases_of(self.scenario)

    @property
    def error(self) -> Words:
        """Why the latest refused text was refused. Empty when there is none."""
        return self._errors[next(reversed(self.refused_text))] if self.refused_text else ""

    @property
    def remedy(self) -> Remedy | None:
        """It is on offer for as long as its reason is shown."""
        return self._remedy if self._remedy and self._remedy.reason is self.notice else None

    @property
    def is_as_loaded(self) -> bool:
        return not self.refused_text and self.scenario == self.as_loaded

    @property
    def without_stale_words(self) -> Scenario:
        """A title and a description may no longer be true once the set-up has been changed."""
        is_changed = self.scenario != self.as_loaded
        return replace(self.scenario, title="", description="") if is_changed else self.scenario

    @property
    def with_true_words(self) -> Scenario:
        """Those that a user wrote in a file are theirs to change."""
        return self.scenario if self.origin.has_own_title else self.without_stale_words

    def text(self, field: Field) -> FieldText:
        if not field.exists(self.scenario):
            return ""
        return self.refused_text.get(field, exact(field.value(self.scenario)))

    def load(self, scenario: Scenario, origin: Origin) -> None:
        self.finish_gesture()
        is_new = self.origin.path or not (
            self.origin.saved and self.scenario == self.as_loaded == scenario
        )
        self._show(_Version(scenario, scenario, origin))
        if not is_new:  # so there is nothing to undo
            self._before_gesture = self._version
        self.finish_gesture()

    def allows(self, name: str, ball: int = -1) -> bool:
        """Whether a lesson leaves it free to change. Another law would get round e or the mode."""
        if name == "contact":
            return self.allows("restitution") and self.allows("mode")
        return name not in self._locked and f"{name} {ball + 1}" not in self._locked

    def enter_step(
        self, scenario: Scenario, locked: Collection[str], most_balls: int = MAX_BALLS
    ) -> None:
        """Undo stops at a lesson's step, or it would get round the locks.

        `most_balls` is what the other steps leave of all that a lesson's file can hold.
        """
        self.finish_gesture()
        self._most_balls = most_balls
        if self._undo_outside is None:
            self._undo_outside = self._undo
            self._undo_outside.append(self._version)
        self._undo, self._redo, self._locked = deque(maxlen=_UNDO_STEPS), [], locked
        self._before_gesture = _Version(scenario, scenario, Origin(Document(scenario)))
        self._show(self._before_gesture)

    def edit_to(self, scenario: Scenario) -> None:
        """As one step to undo."""
        self._show(self._version._replace(scenario=scenario))
        self.finish_gesture()

    def leave_steps(self) -> None:
        if self._undo_outside is not None:
            self._undo_outside.extend(self._undo)
            self._undo, self._undo_outside, self._locked = self._undo_outside, None, ()
            self._most_balls = MAX_BALLS

    def type_text(self, field: Field, text: FieldText, gesture: Hashable = None) -> None:
        if not field.exists(self.scenario):
            return  # undo has taken its ball, its gas or its explosion away
        self._begin(gesture)
        before = self.scenario
        for stale in [field, *(self._of_gas_balls() if field.gas >= 0 else ())]:
            self.refused_text.pop(stale, None)
        self.refused_text[field] = text
        self._accept_what_fits()
        self._edited()
        self.notice = gases.listing_note(before, self.scenario)

    def discard_text(self, field: Field) -> None:
        if self.refused_text.pop(field, None) is not None:
            self._accept_what_fits()
            self._edited()

    def nudge(self, field: Field, text: FieldText, steps: int) -> None:
        """Step from the number in `text`, or from the valid value if it holds none."""
        try:
            value = read_number(text, field.label, field.unit)
        except InputError:
            value = field.value(self.scenario)
        self.type_text(field, exact(field.nudged(value, steps, self.scenario)), ("nudge", field))

    def slide(self, field: Field, value: float) -> None:
        """One move of a slider. A ball that grows nudges the others out of its way."""
        if not field.exists(self.scenario):
            return
        if field == Field("mass", field.ball):
            grow = partial(placement.with_mass, ball=field.ball, mass=value)
            self._adjust([field], lambda start: gases.among_listed(start, field.ball, grow))
        else:
            self._adjust([field], lambda start: with_values(start, {field: value}))

    def move_ball(self, ball: int, target: Vector) -> None:
        fields = [Field("position x", ball), Field("position y", ball)]
        self._adjust(fields, lambda start: gases.moved(start, ball, target))

    def aim_ball(self, ball: int, velocity: Vector) -> None:
        fields = [Field("velocity x", ball), Field("velocity y", ball)]
        values = {f: v for f, v in zip(fields, velocity, strict=True) if f.is_used(self.scenario)}
        fields += [Field("speed", ball), Field("direction", ball)]
        self._adjust(fields, lambda start: with_values(start, values))

    def switch_mode(self, mode: Mode) -> None:
        if mode != self.scenario.mode:
            self._change([], lambda start: gases.with_mode(start, mode))
            if self.scenario.contact == "stick" and self.scenario.mode != mode:
                self._offer_to_fit("stick", mode)

    def switch_contact(self, contact: Contact) -> None:
        if contact != self.scenario.contact:
            self._change([], lambda start: laws.with_contact(start, contact))
        if contact != self.scenario.contact:
            self._offer_to_fit(contact, self.scenario.mode)

    def take_remedy(self) -> None:
        if remedy := self.remedy:
            self._change(self.refused_text, lambda _: remedy.scenario)

    def switch_wall(self, side: str) -> None:
        arena = self.scenario.arena
        walls = [wall for wall in WALLS if arena.has_wall(wall) != (wall == side)]
        failure = message("A ball is beyond that side. Move it inside the arena first.")
        arena = replace(arena, walls=walls)
        self._change([], lambda start: rescattered(start, arena=arena), failure)

    def add_ball(self, like: int) -> int | None:
        """Returns the new ball's row, which comes before those of any gas."""
        failure = message(
            "There is no room for another ball. Make the arena larger or the balls smaller."
        )
        row, count = len(listed_balls(self.scenario)), len(self.scenario.balls)
        failure = _FULL if count == MAX_BALLS else failure
        self._change(self._of_gas_balls(), lambda start: gases.with_new_ball(start, like), failure)
        return row if len(self.scenario.balls) > count else None

    def remove_ball(self, ball: int) -> None:
        """Refused text of this ball and the later ones goes too, since their numbers change."""
        stale = [f for f in self.refused_text if f.ball >= ball or f.explosion >= 0]
        self._change(stale, lambda start: gases.without_ball(start, ball))

    def add_gas(self) -> None:
        """On the plane, unless a lesson locks the mode."""
        mode: Mode = "2d" if self.allows("mode") else self.scenario.mode
        failure = message("There is no room for another gas. Make the arena larger, or remove one.")
        failure = _FULL if len(self.scenario.balls) + gases.FEWEST > MAX_BALLS else failure
        self._change(
            self._of_gas_balls(),
            lambda start: gases.with_new_gas(gases.with_mode(start, mode)),
            failure,
        )

    def remove_gas(self, index: int) -> None:
        if 0 <= index < len(self.gases):
            later = [f for f in self.refused_text if f.gas >= index or f.explosion >= 0]
            failure = message("A set-up needs at least one ball. Add a ball or another gas first.")
            is_all = len(self.gases) == 1 and not listed_balls(self.scenario)
            self._change(
                [*later, *self._of_gas_balls()],
                lambda start: gases.without_gas(start, index),
                failure if is_all else _NO_ROOM,
            )

    def add_explosion(self, near: int) -> None:
        self.notice, failure = "", message("These balls are too light for an explosion.")
        self._change([], lambda start: explosions.with_new_explosion(start, near), failure)
        self.notice = self.notice or explosions.advice(self.scenario)

    def remove_explosion(self, row: int) -> None:
        stale = [field for field in self.refused_text if field.explosion >= row]
        self._change(stale, lambda start: explosions.without_explosion(start, row))

    def put_together(self, row: int) -> None:
        self.notice, failure = "", message("There is no room to put the two balls side by side.")
        first, second = self.scenario.explosions[row].balls
        join = partial(explosions.put_together, first=first, second=second)
        self._change([], lambda start: gases.among_listed(start, max(first, second), join), failure)
        self.notice = self.notice or explosions.report(self.scenario, row)

    def finish_gesture(self) -> None:
        self._gesture = None
        if self._version != self._before_gesture:
            self._undo.append(self._before_gesture)
            self._redo.clear()
            while sum(len(each.scenario.balls) for each in self._undo) > _UNDO_BALLS:
                self._undo.popleft()
            self._before_gesture = self._version

    def cancel_gesture(self) -> None:
        if self._gesture is not None:
            self._gesture = None
            self.scenario = self._before_gesture.scenario
            self._edited()

    @property
    def can_undo(self) -> bool:
        return bool(self._undo or self.refused_text) or self._version != self._before_gesture

    def undo(self) -> None:
        """Take back refused text if there is any, or else the last change."""
        self.finish_gesture()
        if self.refused_text:
            self._show(self._version)
        elif self._undo:
            self._redo.append(self._version)
            self._before_gesture = self._undo.pop()
            self._show(self._before_gesture)

    def redo(self) -> None:
        self.finish_gesture()
        if self._redo:
            self._undo.append(self._version)
            self._before_gesture = self._redo.pop()
            self._show(self._before_gesture)

    @property
    def _version(self) -> _Version:
        return _Version(self.scenario, self.as_loaded, self.origin)

    def _begin(self, gesture: Hashable) -> None:
        if gesture is None or gesture != self._gesture:
            self.finish_gesture()
        self._gesture = gesture

    def _change(self, fields: Iterable[Field], change: Change, failure: Words = _NO_ROOM) -> None:
        self.finish_gesture()
        self._adjust(fields, change, failure)
        self.finish_gesture()

    def _adjust(self, fields: Iterable[Field], change: Change, failure: Words = _NO_ROOM) -> None:
        """Change the set-up as it was before the gesture, so that sliding back undoes nudges."""
        fields = tuple(fields)
        self._begin(fields)
        before, can_stiffen = self._before_gesture.scenario, self.allows("stiffness")
        try:
            changed, note = laws.changed(before, change, can_stiffen, STIFFNESS_FIELD in fields)
        except InputError as error:
            is_limit = laws.is_beyond_a_limit(error)
            self._refuse(error.reason if is_limit else failure)
            if is_limit and self.allows("contact"):
                self._remedy = laws.under_smooth_contact(before, change, self.notice)
            return
        if len(changed.balls) > self._most_balls:
            self._refuse(_LESSON_IS_FULL)
            return
        if self._locked and not all(self.allows("position", b) for b in shifted(before, changed)):
            self._refuse(_KEPT_IN_PLACE)
            return
        self.scenario = changed
        self._drop_texts(fields, Field.is_used)
        waiting = len(self.refused_text)
        self._accept_what_fits()
        if len(self.refused_text) < waiting:
            self.finish_gesture()  # or the next move would start again from without that text
        self._edited()
        self.notice = note or gases.listing_note(before, self.scenario)

    def _refuse(self, reason: Words) -> None:
        self.notice, self._remedy = reason, None
        self._on_refuse()

    def _offer_to_fit(self, contact: Contact, mode: Mode) -> None:
        self._remedy = laws.fitted_to(self.scenario, contact, mode, self.notice, self.allows)
        self.notice = self._remedy.reason if self._remedy else self.notice

    def _of_gas_balls(self) -> list[Field]:
        """The refused fields of balls that a change to the gases would renumber."""
        listed = len(listed_balls(self.scenario))
        return [field for field in self.refused_text if field.ball >= listed]

    def _accept_what_fits(self) -> None:
        """Try the texts together, since two can be legal only as a pair; then each alone."""
        while self.refused_text:
            fields = list(self.refused_text)
            together = self._refusal_of(fields)
            if together and all(self._refusal_of([field]) for field in fields):
                if together.code == "too_soft":  # Only that names a stiffness that suits them all.
                    self._errors |= dict.fromkeys(fields, together.reason)
                return

    def _refusal_of(self, fields: list[Field]) -> InputError | None:
        """Their texts are accepted if there is none."""
        values: dict[Field, float | None] = {}
        try:
            for field in fields:
                values |= field.read(self.refused_text[field], self.scenario)
            changed = with_values(self.scenario, values)
            if len(changed.balls) > self._most_balls:
                raise InputError(_LESSON_IS_FULL)
        except InputError as error:
            for field in fields:
                size = size_note(field, self.scenario, values.get(field) or 0)
                self._errors[field] = joined(error.reason, "" if error.code == "too_soft" else size)
            return error
        self.scenario = changed
        self._drop_texts(fields, Field.exists)
        return None

    def _drop_texts(self, done: Collection[Field], stays: Callable[..., bool]) -> None:
        texts = self.refused_text.items()
        self.refused_text = {f: t for f, t in texts if f not in done and stays(f, self.scenario)}

    def _show(self, version: _Version) -> None:
        if version.origin is not self.origin:
            self._on_leave()
        self.scenario, self.as_loaded, self.origin = version
        self.refused_text.clear()
        self._edited()

    def _edited(self) -> None:
        self.notice, self.origin.latest = "", self.scenario
        self._on_edit()
