"""The Solver tab: a textbook problem, its diagram, its result and its working."""

from dataclasses import replace

from collision_lab.engine.solver import MODEL
from collision_lab.engine.unknowns.problem import ANGLE

from ...readings.answers.refusal import refusal
from ...readings.frames import Notation
from ...session.actions import solving
from ...session.actions.parts import on_worksheet
from ...session.notices import Notice
from ...session.session import Session
from ...session.solver.examples import EXAMPLES
from ...session.solver.worksheet import Worksheet
from ...text.messages import Words, joined, message
from ...ui import icons
from ...ui.boxes import Sized, Whole, column, row
from ...ui.buttons import Button, Checkbox
from ...ui.canvas import QUIET
from ...ui.geometry import Box
from ...ui.node import Node, Span, do
from ...ui.scroll import Scroll
from ...ui.text import Text
from ...ui.widget import Group
from ..panels import solver_form, solver_result
from ..panels.solver_check import check
from ..panels.solver_diagram import Diagram, TurnableDiagram
from ..panels.solver_picture import Picture
from .page import page

_WIDE, _NARROW = 1000, 560  # layout units
_SCROLL_KEYS = ("↑", "↓", "Page Up", "Page Down", "Home", "End")


def solver(session: Session, window: Box) -> Node:
    sheet, say = session.worksheet, session.notation.say
    typed = sheet.typed
    notation = session.notation._replace(
        on_track=typed.on_track, speed_and_direction=typed.is_polar
    )
    is_narrow, examples = window.width < _NARROW, _examples(notation)
    choices = solver_form.choices(typed, notation, is_narrow)
    fields = solver_form.fields(_form(sheet), notation, is_narrow)
    answer, diagram = _answer(sheet, notation), _diagram(sheet, notation)
    report = None if sheet.is_hidden else sheet.solved.report
    steps = solver_result.the_working(report, notation) if report else None
    if window.width >= _WIDE:
        area = Scroll(
            column(answer, steps, gap=10),
            id="solver working",
            name=say("The working"),
            keys=_SCROLL_KEYS,
        )
        left = column(fields, diagram, gap=12)
        right = column(Sized(area, height=Span(0, 0), grow=1), examples)
        halves = (
            Sized(left, width=Span(0, 0), grow=0.57),
            Sized(right, width=Span(0, 0), grow=0.43),
        )
        body = column(choices, row(*halves, gap=24, align="stretch", grow=1), gap=10, grow=1)
    else:
        body = column(choices, fields, answer, examples, Whole(diagram), steps, gap=12)
    return page(
        *(session, window, say("Impact solver"), body, _message(session)),
        Checkbox(
            say("Hide the answers"),
            do(on_worksheet, Worksheet.switch_hiding),
            sheet.hides_answers,
            tip=say("Check your own answers before you see the solution"),
        ),
        Button(say("Clear"), do(solving.clear), enabled=bool(typed.texts)),
        Button(say("Watch it"), do(solving.watch), icon=icons.play, enabled=bool(sheet.found)),
    )


def _form(sheet: Worksheet) -> solver_form.Form:
    typed = sheet.typed
    numbers = {key: sheet.number_in(key) for key in (*typed.ball_keys, *typed.other_keys)}
    marked = frozenset(sheet.solved.errors), frozenset(sheet.disagreeing)
    return solver_form.Form(typed, numbers, sheet.found, *marked)


def _examples(notation: Notation) -> Node:
    name = notation.say("Examples")
    buttons = (
        Button(
            notation.show(each.title), do(solving.show_example, k), tip=notation.show(each.story)
        )
        for k, each in enumerate(EXAMPLES)
    )
    return Group(row(Text(name, QUIET), *buttons, gap=6), name=name)


def _answer(sheet: Worksheet, notation: Notation) -> Node:
    outcome, report = sheet.solved.outcome, sheet.solved.report
    if outcome is None:
        return solver_result.lack(message("Correct the problem to see its result."), notation)
    if outcome.is_refused and outcome.lack and not outcome.misfit:
        return solver_result.lack(refusal(outcome, sheet.typed.units), notation)
    if report is None or outcome.misfit:
        words = refusal(outcome, sheet.typed.units)
        if sheet.is_hidden:  # The whole message would tell what a value should be.
            words = message(
                "No collision fits these values. Fill in only what the problem gives, "
                "and you can then check your own answers here."
            )
        return solver_result.contradiction(words, notation)
    if sheet.is_hidden:
        return check(sheet.askable, sheet.attempts, sheet.typed, notation)
    return solver_result.result(report, len(outcome.solutions), sheet.chosen, notation)


def _diagram(sheet: Worksheet, notation: Notation) -> Node:
    typed, outcome = sheet.typed, sheet.solved.outcome
    has_angle = ANGLE in typed.reading.givens
    cover: Words = message("Hidden") if sheet.is_hidden else ""
    if not cover and outcome and outcome.impact and not (outcome.solutions or outcome.misfit):
        cover = message("No impact, so no change")
    picture = Picture(sheet.sketch, typed.units, has_angle, notation.show(cover), notation)
    if not has_angle:
        return Diagram(picture=picture, grow=1)
    name = notation.say("Line of centers")
    return TurnableDiagram(name=name, picture=picture, angle_text=typed.texts[ANGLE], grow=1)


def _message(session: Session) -> Notice:
    sheet = session.worksheet
    if error := sheet.error or sheet.obstacle:
        return Notice("error", error)
    return session.notices.report or Notice("hint", _hint(sheet))


def _hint(sheet: Worksheet) -> Words:
    typed = sheet.typed
    for example in EXAMPLES:
        if replace(typed, is_polar=example.typed.is_polar) == example.typed:
            return example.story
    if sheet.disagreeing:
        return message("Correct one of the values marked !, or empty it to have it found.")
    if sheet.hides_answers and not sheet.is_hidden:
        return message("The answers are hidden again when you change the problem.")
    if ANGLE in typed.reading.givens and not typed.has_wall:
        return message(
            "The line of centers runs from ball 1 to ball 2: "
            "type its angle from +x, or drag it on the diagram. The model is {model}.",
            model=MODEL,
        )
    return joined(
        message("A value marked = was found. Type over it to make it a given.")
        if sheet.found
        else "",
        message("A velocity to the left is negative.")
        if typed.on_track
        else message("Angles are counterclockwise from +x."),
        message("For an explosion, give both balls the same velocity before.")
        if not (sheet.solved.report or typed.has_wall or typed.sticks)
        else "",
        by=" ",
    )
