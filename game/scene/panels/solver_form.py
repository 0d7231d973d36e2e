"""The solver's choices and fields. A blank field shows the value that was found for it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from collision_lab.engine.unknowns.problem import (
    ANGLE,
    DIRECTION,
    LOST,
    MASSES,
    SPEED,
    Key,
    X,
    Y,
    part,
)

from ...readings.answers.names import name
from ...readings.frames import Notation
from ...readings.tables import ball_name
from ...session.actions import solving
from ...session.solver.typed_problem import (
    AFTER,
    BEFORE,
    MASS_UNITS,
    SPEED_UNITS,
    TypedProblem,
    is_blank,
)
from ...text.figures import rounded
from ...text.messages import capitalized, message
from ...ui import theme
from ...ui.boxes import Grid, Space, Whole, column, row
from ...ui.buttons import Switch
from ...ui.canvas import LABEL, QUIET, Canvas, Style
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.node import Layout, Node, Span, State, do
from ...ui.table import Line, Table
from ...ui.text import Text
from ...ui.widget import Group
from .parts import Badge
from .speech import DescribedField
from .values import shorter_forms

_PARTS = {
    X: message("velocity x"),
    Y: message("velocity y"),
    SPEED: message("speed"),
    DIRECTION: message("direction"),
}
_FOUND = Style(color=theme.GOOD, bold=True)
_FIELD_HEIGHT, _LEAST_CELL = 30, 94


class Form(NamedTuple):
    typed: TypedProblem
    numbers: Mapping[Key, float | None]  # what each text comes to, in its field's unit
    found: Mapping[Key, float]
    refused: frozenset[Key | None]
    disagreeing: frozenset[Key]


def choices(typed: TypedProblem, notation: Notation, is_narrow: bool) -> Node:
    say = notation.say

    def switch(name: str, labels: tuple[str, ...], at: int, choose: Callable[..., None]) -> Switch:
        return Switch(name, labels, int(at), do(choose), grow=float(is_narrow))

    modes = say("1D track"), say("2D plane")
    contacts = say("Bounce"), say("Stick together")
    bodies = say("Two balls"), say("Ball and wall")
    mass, speed = MASS_UNITS.index(typed.mass_unit), SPEED_UNITS.index(typed.speed_unit)
    return row(
        switch(say("Mode"), modes, not typed.on_track, solving.choose_mode),
        switch(say("Bodies"), bodies, typed.has_wall, solving.choose_bodies),
        switch(say("Contact law"), contacts, typed.sticks, solving.choose_contact),
        None if is_narrow else Space(),
        row(
            switch(say("Unit of mass"), MASS_UNITS, mass, solving.choose_mass_unit),
            switch(say("Unit of velocity"), SPEED_UNITS, speed, solving.choose_speed_unit),
            grow=float(is_narrow),
        ),
    )


def fields(form: Form, notation: Notation, is_narrow: bool) -> Node:
    say, typed = notation.say, form.typed
    labels = say("Components"), say("Speed and direction")
    choose = do(solving.choose_form)
    forms = Switch(say("Velocity"), labels, int(typed.is_polar), choose, grow=float(is_narrow))
    task = Text(say("Fill in what you know, and leave the rest blank."), least_width=200, grow=1)
    before = [MASSES, *(_both(BEFORE, each) for each in typed.form)]
    after = [_both(AFTER, each) for each in typed.form]
    tables = [(say("Your problem"), before + after)]
    if is_narrow and not typed.on_track:
        tables = [(say("Before"), before), (say("After"), after)]
    others = (
        column(
            Space(),
            Text(_caption(key, typed, notation), LABEL, "right"),
            _field(form, key, notation),
            gap=2,
        )
        for key in typed.other_keys
    )
    every = column(
        *(_table(form, *table, notation) for table in tables), Grid(tuple(others), _LEAST_CELL)
    )
    return column(
        row(task, None if typed.on_track else forms),
        Group(every, name=say("Your problem"), leads=True),
        gap=6,
    )


def unit_of(key: Key, typed: TypedProblem) -> str:
    return typed.units.customary(key)[0]


def with_unit(words: str, key: Key, typed: TypedProblem) -> str:
    return f"{words} ({unit})" if (unit := unit_of(key, typed)) else words


def _both(velocities: tuple[str, str], which: str) -> tuple[Key, Key]:
    return part(velocities[0], which), part(velocities[1], which)


def _table(form: Form, title: str, columns: list[tuple[Key, Key]], notation: Notation) -> Node:
    def line(ball: int) -> Line:
        badge = Badge(notation.show(ball_name(ball)), ball, ball, size=24)
        return Line((badge, *(_field(form, keys[ball], notation) for keys in columns)))

    headings = (Text(_heading(key, form.typed, notation), LABEL, "right") for key, _ in columns)
    head, body = (Line((None, *headings)),), tuple(map(line, form.typed.balls))
    return Whole(Table(id=("problem", title), name=title, head=head, body=body, line_gap=5))


def _heading(key: Key, typed: TypedProblem, notation: Notation) -> str:
    velocity, _, which = key.partition(".")
    if not which:
        return with_unit(capitalized(notation.say("mass")), key, typed)
    if typed.on_track:
        words = message("Velocity before") if velocity in BEFORE else message("Velocity after")
        return with_unit(notation.show(words), key, typed)
    stage = notation.say("Before") if velocity in BEFORE else notation.say("After")
    return f"{stage}\n{with_unit(notation.show(_PARTS[which]), key, typed)}"


def _caption(key: Key, typed: TypedProblem, notation: Notation) -> str:
    words = message("Energy lost") if key == LOST else name(key, typed.on_track)
    if key == ANGLE and typed.has_wall:
        words = message("Normal, into the wall")
    return with_unit(notation.show(words), key, typed)


def _field(form: Form, key: Key, notation: Notation) -> "ProblemField":
    typed, number, found = form.typed, form.numbers[key], ""
    text, words = notation.show(typed.text_of(key)), unit_of(key, typed)
    if is_blank(text) and key in form.found:
        number = form.found[key] * typed.units.customary(key)[1]
        found = notation.show(rounded(number))
        value = f"{found} {words}".strip()
        words = notation.say("Found: {value}", value=value)
    elif key in form.disagreeing:
        words = " ".join((notation.say("It disagrees with other values."), words)).strip()
    has_forms = number is not None and key not in form.refused
    return ProblemField(
        id=("given", key),
        name=notation.show(name(key, typed.on_track)),
        words=words,
        text=text,
        found=found,
        hint="" if found else "?",
        shorter=shorter_forms(number or 0, found or text, notation) if has_forms else (),
        commit=do(solving.type_text, key),
        nudge=do(solving.nudge, key),
        is_refused=key in form.refused or key in form.disagreeing,
        commits_as_typed=True,
        width=Span(76, 90),
        height=_FIELD_HEIGHT,
    )


@frozen(kw_only=True)
class ProblemField(DescribedField):
    """A `found` value is no part of its text, so typing needs no erasing first."""

    found: str

    def describe(self) -> tuple[str, object]:
        return self.name, self.found or self.text

    def widths(self, layout: Layout) -> Span:
        least, natural = super().widths(layout)
        if self.found:
            least = max(least, layout.canvas.text_width(self._found_forms[-1], _FOUND) + 12)
        return Span(least, max(least, natural))

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        if not self.found or (state.caret and self.text):
            super().draw(canvas, box, state)
            return
        replace(self, text="", found="", shorter=()).draw(canvas, box, state)
        # It has a sign as well as a color, and it makes way for the caret.
        room = self.inside(box).columns(None, 5 if state.caret else 0)[0]
        style = QUIET if state.caret else _FOUND
        forms = self._found_forms
        fitting = (form for form in forms if canvas.text_width(form, style) <= room.width + 2)
        canvas.text(next(fitting, forms[-1]), room, style, "right")

    @property
    def _found_forms(self) -> list[str]:
        return [f"= {form}".replace("= ≈", "≈ ") for form in (self.found, *self.shorter)]
