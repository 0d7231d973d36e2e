"""Posing a problem in the solver, and going between it and the lab."""

from dataclasses import replace

from collision_lab.engine.unknowns.problem import ANGLE, Key

from ...readings.frames import LAB
from ...text.figures import exact
from ...text.messages import joined, message
from .. import browsing
from ..session import Session
from ..solver.examples import EXAMPLES
from ..solver.from_the_lab import problem_of
from ..solver.typed_problem import MASS_UNITS, SPEED_UNITS, TypedProblem
from . import lab
from .showing import open_page

UNDO = lab.UNDO._replace(
    help=message("Undo a change to the problem"),
    run=lambda session: session.worksheet.undo(),
    enabled=lambda session: session.worksheet.can_undo,
    works_on_pages=True,
    cancels_drag=True,
)
REDO = lab.REDO._replace(
    run=lambda session: session.worksheet.redo(), works_on_pages=True, cancels_drag=True
)


def type_text(session: Session, key: Key, text: str) -> None:
    """Leaving a field commits its text again, which must not alter a converted value."""
    sheet = session.worksheet
    if text != session.notation.show(sheet.typed.text_of(key)):
        sheet.type_text(key, session.settings.language.typed(text))


def nudge(session: Session, key: Key, text: str, steps: int) -> None:
    """The field's text is not needed, since each keystroke has been applied already."""
    session.worksheet.nudge(key, steps)


def attempt(session: Session, key: Key, text: str) -> None:
    session.worksheet.attempt(key, session.settings.language.typed(text))


def turn_to(session: Session, degrees: int) -> None:
    session.worksheet.type_text(ANGLE, exact(degrees))


def choose_mode(session: Session, index: int) -> None:
    sheet = session.worksheet
    if sheet.typed.on_track != (index == 0):
        sheet.pose(sheet.typed.on_the_plane() if index else sheet.typed.on_the_track())


def choose_form(session: Session, index: int) -> None:
    session.worksheet.pose(session.worksheet.typed.in_form(is_polar=index == 1))


def choose_contact(session: Session, index: int) -> None:
    session.worksheet.change(sticks=index == 1)


def choose_bodies(session: Session, index: int) -> None:
    session.worksheet.change(has_wall=index == 1)


def choose_speed_unit(session: Session, index: int) -> None:
    session.worksheet.change(speed_unit=SPEED_UNITS[index])


def choose_mass_unit(session: Session, index: int) -> None:
    session.worksheet.change(mass_unit=MASS_UNITS[index])


def clear(session: Session) -> None:
    session.worksheet.change(texts={})


def show_example(session: Session, index: int) -> None:
    session.worksheet.pose(EXAMPLES[index].typed)


def watch(session: Session) -> None:
    sheet = session.worksheet
    if staging := sheet.stage():
        session.player.frame, session.player.pauses_at_impact = LAB, True
        session.documents.load(staging.scenario, is_users_work=sheet.is_users_work)
        if report := session.notices.report:  # which would hide the scale
            text = joined(staging.changes, report.text, by=" ")
            session.notices.report = report._replace(text=text)


def selected_problem(session: Session) -> TypedProblem | None:
    """Of the collision that the lab's tables show."""
    playback, frame = session.playback, session.player.frame
    collision = playback.selected
    return problem_of(collision, playback.simulation, frame) if collision else None


def open_in_solver(session: Session) -> None:
    sheet = session.worksheet
    if typed := selected_problem(session):
        is_first = not browsing.has_previous(session.playback) and session.player.frame.is_lab
        if not (is_first and sheet.is_behind(session.scenario)):  # it keeps its units and unknowns
            sheet.pose(replace(typed, is_polar=sheet.typed.is_polar))
        open_page(session, "solver")
