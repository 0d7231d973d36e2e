"""Writing a lesson: going to the lab and back, typing numbers, previewing and saving."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from collision_lab.engine import InputError, Scenario

from ...files.lesson import Step
from ...files.question import GAS_TIMES
from ...files.toml_tables import read_row
from ...files.varying import MOST_STOPS, valid_range, values_in
from ...readings.lessons.variants import varies
from ...text.messages import FieldText, input_error, message
from ...text.numbers import read_number
from ..lessons import step_edits, step_texts
from ..lessons.entries import Refusal
from ..lessons.step_texts import Place
from ..lessons.writing import PAGE, LessonDraft
from ..notices import Notice
from ..session import Session
from ..setup import laws
from . import showing
from .action import Action

UNDO = Action(
    message("Undo"),
    ("Ctrl+Z",),
    message("Undo a change to the lesson"),
    lambda session: change(session, LessonDraft.undo),
    lambda session: session.draft.can_undo,
)

_SHOWS_ANSWERS = Notice("note", message("The editor shows the answers. Press again to open it."))


def change(session: Session, method: Callable[..., object], *arguments: object) -> None:
    """What was said of an earlier change no longer holds."""
    session.notices.clear()
    method(session.draft, *arguments)


def edit(session: Session, how: Callable[..., Step], *arguments: object) -> None:
    change(session, LessonDraft.edit, how, *arguments)


def write(session: Session, place: Place | None, text: str) -> None:
    change(session, LessonDraft.write, place, session.settings.language, text)


def name_the_number(session: Session, place: Place, name: str) -> None:
    edit(session, step_texts.with_name_for_number, place, name, session.settings.language)


def open_editor(session: Session) -> None:
    """A step whose set-up was being changed keeps that change, and Undo takes it back."""
    if session.lessons.has_secrets and session.notices.report != _SHOWS_ANSWERS:
        session.notices.report = _SHOWS_ANSWERS  # A stray press must not show them to a student.
        return
    draft = session.draft
    keeps_setup = draft.errand == "change" and draft.can_use(session.scenario)
    come_back(session)
    if keeps_setup:
        use_present_setup(session)


def come_back(session: Session) -> None:
    session.draft.begin()
    showing.open_page(session, PAGE)


def go_on_writing(session: Session, kept_as: str) -> None:
    """With a lesson that was put aside unsaved."""
    session.documents.restore(kept_as, then=lambda: come_back(session))


def close_editor(session: Session) -> None:
    """The lab then offers to add its set-up as the next step."""
    if session.lessons.lesson and not session.draft.will_go_back:
        session.draft.send_to_the_lab("add")
    showing.open_page(session, None)


def set_up_a_step(session: Session) -> None:
    session.draft.send_to_the_lab("add")
    showing.open_page(session, None)


def add_step(session: Session) -> None:
    come_back(session)
    session.draft.add_step(session.player.frame, session.settings.language)


def remove_step(session: Session) -> None:
    number = session.draft.chosen + 1
    session.draft.remove_step()
    session.notices.tell(message("Step {number} was removed. Undo brings it back.", number=number))


def remove_question(session: Session, row: int) -> None:
    session.draft.remove_question(row)
    session.notices.tell(
        message("Question {number} was removed. Undo brings it back.", number=row + 1)
    )


def change_setup(session: Session) -> None:
    if step := session.draft.step:
        session.draft.send_to_the_lab("change")
        session.documents.load(step.setup)
        if (report := session.notices.report) and not report.offer:
            session.notices.clear()  # The bar says where the lesson is.


def use_present_setup(session: Session) -> None:
    _use(session, session.setup.without_stale_words)


def soften(session: Session) -> None:
    if step := session.draft.step:
        try:
            _use(session, laws.with_contact(step.setup, "soft"))
        except InputError as error:
            session.notices.complain(error.reason)


def type_time(session: Session, row: int, text: str) -> None:
    with _reading(session, ("time", row), text) as (_, typed):
        (least, most), time = GAS_TIMES, read_number(typed, message("Time"), "s")
        if not least <= time <= most:
            raise input_error(
                "The time must be from {least:g} to {most:g} s.", least=least, most=most
            )
        edit(session, step_edits.change_question, row, "at", round(time, 3))


def type_ball(session: Session, text: str) -> None:
    with _reading(session, "ball", text) as (step, typed):
        session.draft.extra_ball = read_row(typed, message("ball"), len(step.setup.balls))


def type_in_range(session: Session, name: str, part: str, text: str) -> None:
    """`part` is a field of `Range`. With no text, the steps are round ones again."""
    entries = session.draft.entries
    with _reading(session, (name, part), text) as (step, typed):
        if (stored := next((each for each in step.vary if each.value == name), None)) is None:
            return
        value = values_in(step.setup)[name]
        is_round = part == "by" and not text.strip()
        number = None if is_round else read_number(typed, value.label, value.parameter.unit)
        as_typed = entries.as_typed(stored)._replace(**{part: number})  # type: ignore[arg-type]
        try:
            edit(session, step_edits.set_range, valid_range(as_typed))
        except InputError:
            raise input_error(
                "{name}: the steps must be above zero, and give at most {count:,} values.",
                name=value.label,
                count=MOST_STOPS,
            ) from None
        entries.ranges[name] = as_typed


def withdraw_number(session: Session) -> None:
    session.draft.entries.refusal = None


def preview(session: Session, index: int, variant: int | None = None) -> None:
    """Unless a variant is given, it has the first, as a student might."""
    variant = int(varies(session.draft.lesson)) if variant is None else variant
    session.notices.clear()
    try:
        session.lessons.preview(index, variant)
    except InputError as error:
        session.notices.complain(error.reason)


def save(session: Session) -> None:
    session.documents.save_as(from_first_step=True)


def _use(session: Session, setup: Scenario) -> None:
    draft, before = session.draft, session.draft.step
    edit(session, lambda step: step._replace(setup=setup))
    after = draft.step
    assert before and after
    if len(after.questions) < len(before.questions) or after.vary != before.vary:
        draft.opened = None
        session.notices.tell(
            message(
                "A question or a range had no meaning in the new set-up, and was removed. "
                "Undo brings it back."
            )
        )


@contextmanager
def _reading(session: Session, field: Hashable, text: str) -> Iterator[tuple[Step, FieldText]]:
    """A text that is refused stays in its field, with the reason beside it."""
    draft, typed = session.draft, session.settings.language.typed(text)
    assert draft.step
    draft.entries.refusal = None
    try:
        yield draft.step, typed
    except InputError as error:
        draft.entries.refusal = Refusal(field, typed, error.reason)
