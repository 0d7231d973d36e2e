"""What a prediction asks for. Only what has a meaning in the step's set-up is offered."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from collision_lab.engine import Scenario

from ....files.parameters import CHANGE, NUMBER, SIGN
from ....files.question import FEWEST_IN_A_GAS, QUANTITIES, Question, quantities_for
from ....readings.tables import ball_name
from ....session.actions import authoring
from ....session.lessons import step_edits
from ....text.figures import rounded
from ....text.messages import Words, capitalized, message
from ....ui import theme
from ....ui.boxes import column, row
from ....ui.buttons import Switch
from ....ui.canvas import LABEL, QUIET
from ....ui.node import Node, do
from ....ui.text import Text
from .parts import Form, number_field, small_button

_FORMS = {
    NUMBER: message("A number"),
    CHANGE: message("How it changes"),
    SIGN: message("Which way"),
}
_ON_A_TRACK = {"velocity x": message("velocity"), "momentum x": message("momentum")}
_MOST_NAMED = 6  # balls; more are offered by their numbers alone
_MOST_MASSES = 12


def prediction_lines(form: Form, index: int, question: Question) -> Iterator[tuple[str, Node]]:
    """Each with its label."""
    say, show, setup = form.notation.say, form.notation.show, form.step.setup

    def switch(name: str, part: str, labels: dict[object, Words]) -> Switch:
        values, shown = (*labels,), tuple(capitalized(show(label)) for label in labels.values())
        choose = do(authoring.edit, step_edits.choose_in_question, index, part, values)
        return Switch(name, shown, values.index(getattr(question, part)), choose)

    names = _ON_A_TRACK if setup.mode == "1d" else {}
    asks = (*quantities_for(setup), question.ask)
    quantities = switch(
        say("Quantity"), "ask", {a: names.get(a, QUANTITIES[a].label) for a in asks}
    )
    yield (
        quantities.name,
        column(replace(quantities, column_width=145), _about_forces(form), gap=theme.SMALL_GAP),
    )
    forms: dict[object, Words] = {each: _FORMS[each] for each in QUANTITIES[question.ask].forms}
    for name, part, labels in (
        (say("Whose"), "ball", _owners(question, setup)),
        (say("Answer as"), "answer", forms),
    ):
        if len(labels) > 1:
            yield name, row(switch(name, part, labels))
    if question.is_of_gas:
        commit = do(authoring.type_time, index)
        field = number_field(form, ("time", index), say("Time"), question.at, commit)
        yield field.name, row(field, Text("s", QUIET))


def _about_forces(form: Form) -> Node | None:
    say, setup = form.notation.say, form.step.setup
    if setup.contact == "soft" or "impulse" not in quantities_for(setup):
        return None
    why = say("To ask for a force or a duration, the step needs soft contact, on the track.")
    soften = small_button(say("Use soft contact"), do(authoring.soften))
    return row(Text(why, LABEL, least_width=200), soften if setup.mode == "1d" else None)


def _owners(question: Question, setup: Scenario) -> dict[object, Words]:
    """In a gas, a ball stands for all that have its mass."""
    quantity, count = QUANTITIES[question.ask], len(setup.balls)
    owners: dict[object, Words] = {}
    if quantity.of_ball and quantity.of_gas:
        masses, firsts = np.unique(setup.masses, return_index=True)
        balls = dict(zip(masses[:_MOST_MASSES].tolist(), firsts.tolist(), strict=False))
        if question.ball is not None:
            balls[setup.balls[question.ball].mass] = question.ball
        words = message("The {mass}\u00a0kg balls")
        owners = {ball: words.filled(mass=rounded(mass, 4)) for mass, ball in balls.items()}
    elif quantity.of_ball:
        balls_offered = sorted({*range(min(count, FEWEST_IN_A_GAS)), question.ball or 0})
        owners = {b: ball_name(b) if count <= _MOST_NAMED else str(b + 1) for b in balls_offered}
    if quantity.in_total:
        owners[None] = message("All the balls") if quantity.of_gas else ball_name(None)
    return owners
