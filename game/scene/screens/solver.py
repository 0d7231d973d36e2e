"""The Solver tab: a textbook problem, its diagram, its result and its working."""

from collision_lab.engine.solver import MODEL

from ...readings.frames import Notation
from ...readings.tables import ball_name
from ...readings.working import sliding_note, working
from ...session.actions import showing, solving
from ...session.notices import Notice
from ...session.session import Session
from ...session.worksheet import ANGLE, LABELS, MASS_UNITS, UNITS, E, Given, Worksheet
from ...text.messages import capitalized
from ...ui.boxes import Sized, Space, Whole, column, row
from ...ui.buttons import Button, Switch
from ...ui.canvas import HEADING, LABEL, QUIET
from ...ui.field import Field
from ...ui.geometry import Box
from ...ui.node import Node, Span, do
from ...ui.scroll import Scroll
from ...ui.table import Line, Table
from ...ui.text import Text
from ...ui.widget import Group
from ..panels import working as working_panel
from ..panels.parts import Badge
from ..panels.solver_diagram import PlaneDiagram, TrackDiagram
from ..panels.solver_result import result
from ..panels.speech import DescribedField
from ..panels.values import shorter_forms
from .page import page

_WIDE = 900  # layout units
_SCROLL_KEYS = ("↑", "↓", "Page Up", "Page Down", "Home", "End")


def solver(session: Session, window: Box) -> Node:
    sheet, say = session.worksheet, session.notation.say
    notation = session.notation._replace(
        on_track=sheet.on_track, speed_and_direction=sheet.is_polar
    )
    problem, diagram = _problem(sheet, notation), _diagram(sheet, notation)
    answer = result(None if sheet.errors else sheet.impact, sheet.unit, notation)
    lines = working(sheet.impact, sheet.unit, sheet.mass_unit, sheet.is_polar)
    steps = working_panel.working(
        tuple(map(notation.show, lines)), notation, is_stale=bool(sheet.errors)
    )
    heading = Text(say("The working"), HEADING)
    if window.width >= _WIDE:
        area = Scroll(steps, id="solver working", name=heading.text, keys=_SCROLL_KEYS)
        halves = (
            column(problem, diagram, gap=12),
            column(answer, heading, Sized(area, height=Span(0, 0), grow=1)),
        )
        sized = (Sized(half, width=Span(0, 0), grow=1) for half in halves)
        body: Node = row(*sized, gap=24, align="stretch", grow=1)
    else:
        body = column(problem, answer, Whole(diagram), heading, steps, gap=12)
    try_it = Button(say("Try it in the arena"), do(showing.try_in_arena), enabled=not sheet.errors)
    message = session.notices.report if not (sheet.error or sheet.misfit) else None
    return page(
        session, window, say("Impact solver"), body, message or _message(sheet, notation), try_it
    )


def _problem(sheet: Worksheet, notation: Notation) -> Node:
    say, show = notation.say, notation.show
    modes, forms = (
        (say("1D track"), say("2D plane")),
        (say("Components"), say("Speed and direction")),
    )
    mode = Switch(say("Mode"), modes, int(not sheet.on_track), do(solving.choose_mode))
    form = Switch(say("Velocity"), forms, int(sheet.is_polar), do(solving.choose_form))
    mass_unit, unit = MASS_UNITS.index(sheet.mass_unit), UNITS.index(sheet.unit)
    units = row(
        Text(say("Your problem’s units"), QUIET, least_width=90, grow=1),
        Switch(say("Unit of mass"), MASS_UNITS, mass_unit, do(solving.choose_mass_unit)),
        Switch(say("Unit of velocity"), UNITS, unit, do(solving.choose_unit)),
    )
    angle = row(Text(say("Line of centers at (°)"), QUIET), _field(sheet, ANGLE, notation))
    e = row(Text(show(E.label), QUIET), _field(sheet, E, notation))
    fields = column(_balls(sheet, notation), row(None if sheet.on_track else angle, Space(), e))
    return column(
        row(mode, None if sheet.on_track else form),
        units,
        Group(fields, name=say("Your problem"), leads=True),
    )


def _balls(sheet: Worksheet, notation: Notation) -> Node:
    def line(ball: int) -> Line:
        badge = Badge(notation.show(ball_name(ball)), ball, ball, size=24)
        return Line((badge, *(_field(sheet, Given(name, ball), notation) for name in sheet.names)))

    headings = (Text(_heading(sheet, name, notation), LABEL, "right") for name in sheet.names)
    table = Table(
        id="problem",
        name=notation.say("Your problem"),
        head=(Line((None, *headings)),),
        body=(line(0), line(1)),
        line_gap=5,
    )
    return Whole(table)


def _heading(sheet: Worksheet, name: str, notation: Notation) -> str:
    is_only_part = sheet.on_track and name == "vx"
    words = notation.say("velocity") if is_only_part else notation.show(LABELS[name])
    unit = notation.say(" (° from +x)") if name == "direction" else f" ({sheet.unit_of(name)})"
    return capitalized(words) + unit


def _field(sheet: Worksheet, given: Given, notation: Notation) -> Field:
    text, is_refused = notation.show(sheet.texts[given]), given in sheet.errors
    return DescribedField(
        words=sheet.unit_of(given.name),
        id=given,
        name=notation.show(given.label),
        text=text,
        shorter=() if is_refused else shorter_forms(sheet.value_of(given), text, notation),
        commit=do(solving.type_text, given),
        nudge=do(solving.nudge, given),
        is_refused=is_refused,
        commits_as_typed=True,
        width=Span(76, 90),
        height=30,
    )


def _diagram(sheet: Worksheet, notation: Notation) -> Node:
    impact, is_stale = sheet.impact, bool(sheet.errors)
    if sheet.on_track:
        return TrackDiagram(impact=impact, is_stale=is_stale, notation=notation, grow=1)
    return PlaneDiagram(
        name=notation.say("Line of centers"),
        impact=impact,
        angle_text=sheet.texts[ANGLE],
        is_stale=is_stale,
        notation=notation,
        grow=1,
    )


def _message(sheet: Worksheet, notation: Notation) -> Notice:
    say = notation.say
    if error := sheet.error or sheet.misfit:
        return Notice("error", error)
    if sheet.on_track and not sheet.impact.approaching:
        text = say(
            "There is no impact: ball 1 is on the left, and does not gain on ball 2. "
            "Check the signs, or swap the balls."
        )
        return Notice("note", text)
    if not sheet.impact.approaching:
        text = say(
            "There is no impact: the balls do not approach along the line of centers. "
            "Check that it runs from ball 1 to ball 2."
        )
        return Notice("note", text)
    if note := sliding_note(sheet.impact):
        return Notice("note", note)
    if sheet.on_track:
        text = say(
            "Ball 1 is on the left, and a velocity to the left is negative. The model is {model}.",
            model=MODEL,
        )
        return Notice("hint", text)
    text = say(
        "The line of centers runs from ball 1 to ball 2: "
        "type its angle from +x, or drag it on the diagram. The model is {model}.",
        model=MODEL,
    )
    return Notice("hint", text)
