"""Posing a problem in the solver."""

from ...text.figures import exact
from ..session import Session
from ..worksheet import ANGLE, MASS_UNITS, UNITS, Given


def type_text(session: Session, given: Given, text: str) -> None:
    session.worksheet.type_text(given, session.settings.language.typed(text))


def nudge(session: Session, given: Given, text: str, steps: int) -> None:
    """The field's text is not needed, since each keystroke has been applied already."""
    session.worksheet.nudge(given, steps)


def turn_to(session: Session, degrees: int) -> None:
    session.worksheet.type_text(ANGLE, exact(degrees))


def choose_mode(session: Session, index: int) -> None:
    session.worksheet.choose_mode(on_track=index == 0)


def choose_form(session: Session, index: int) -> None:
    session.worksheet.choose_form(is_polar=index == 1)


def choose_unit(session: Session, index: int) -> None:
    session.worksheet.choose_unit(UNITS[index])


def choose_mass_unit(session: Session, index: int) -> None:
    session.worksheet.choose_mass_unit(MASS_UNITS[index])
