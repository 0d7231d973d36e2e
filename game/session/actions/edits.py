"""Changing the set-up."""

from collision_lab.engine.events import Vector
from collision_lab.engine.limits import Contact

from ..session import Session
from ..setup.fields import Field, fields_of


def type_text(session: Session, field: Field, text: str) -> None:
    session.setup.type_text(field, session.settings.language.typed(text))


def nudge(session: Session, field: Field, text: str, steps: int) -> None:
    session.setup.nudge(field, session.settings.language.typed(text), steps)


def select(session: Session, ball: int) -> None:
    session.ui.selected = ball % len(session.scenario.balls)


def can_remove_ball(session: Session) -> bool:
    return len(session.scenario.balls) > 2 and session.setup.allows("balls")


def add_ball(session: Session) -> None:
    if (ball := session.setup.add_ball(like=session.ui.selected)) is not None:
        select(session, ball)


def drag_aim(session: Session, ball: int, velocity: Vector) -> None:
    session.arrows.is_aiming = True
    session.setup.aim_ball(ball, velocity)


def let_go(session: Session) -> None:
    session.setup.finish_gesture()
    session.arrows.is_aiming = False
    session.arrows.follow(session.scenario, is_new=False)


def switch_mode(session: Session) -> None:
    session.setup.switch_mode("2d" if session.scenario.mode == "1d" else "1d")
    discard_hidden_text(session)


def choose_mode(session: Session, index: int) -> None:
    if session.scenario.mode != ("1d", "2d")[index]:
        switch_mode(session)


def choose_contact(session: Session, contact: Contact) -> None:
    session.ui.shows_laws = False
    if session.setup.allows("contact"):
        session.setup.switch_contact(contact)


def turn_explosion(session: Session) -> None:
    session.ui.explosion = (session.ui.explosion + 1) % len(session.scenario.explosions)


def discard_hidden_text(session: Session) -> None:
    """Refused text in a field that has made way for another would block Play unseen."""
    shown = [field.name for field in fields_of("ball", 0, session.notation.is_polar)]
    for field in [*session.setup.refused_text]:
        if field.ball >= 0 and field.name not in shown:
            session.setup.discard_text(field)


def move_ball(session: Session, ball: int, target: Vector) -> None:
    if not session.playback.running and session.setup.allows("position", ball):
        session.setup.move_ball(ball, target)
