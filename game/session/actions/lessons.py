"""Choosing, taking and writing a lesson."""

from ...files.document import built_in
from ...files.lesson import FRAMES
from ..session import Session
from . import files


def open_built_in(session: Session, name: str) -> None:
    session.documents.show(built_in(name))


def write_another(session: Session) -> None:
    """Whatever is unsaved of the open lesson is put aside."""
    session.lessons.take_up(None, None)
    files.EDIT_LESSON.run(session)
    session.keeper.tell_what_was_put_aside()


def type_guess(session: Session, text: str) -> None:
    session.lessons.type_guess(session.settings.language.typed(text))


def add_step(session: Session) -> None:
    session.draft.add_step(session.player.frame, session.settings.language)


def show_setup(session: Session) -> None:
    if step := session.draft.step:
        session.documents.load(step.setup)


def use_present_setup(session: Session) -> None:
    session.draft.change(setup=session.setup.without_stale_words)


def choose_frame(session: Session, index: int) -> None:
    session.draft.change(frame=FRAMES[index])


def choose_question(session: Session, asks: tuple[str, ...], row: int) -> None:
    session.draft.ask(asks[row])


def choose_ball(session: Session, index: int) -> None:
    session.draft.change_question(ball=session.draft.ball_choices[index])


def choose_answer(session: Session, forms: tuple[str, ...], index: int) -> None:
    session.draft.change_question(answer=forms[index])


def save(session: Session) -> None:
    session.lessons.go_to(0)
    session.documents.save_as(from_first_step=True)
