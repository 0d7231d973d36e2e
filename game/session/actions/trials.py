"""What the widgets of the trial log's table, plot and sweep do."""

from collision_lab.engine import InputError

from ...readings.crowd import is_crowd
from ...readings.trial_columns import TrialColumn, column_of, columns_in
from ...readings.trial_plot import FORMS
from ...text.figures import rounded
from ...text.messages import FieldText, Words, input_error, joined, message, plural
from ...text.numbers import read_number
from .. import sweep
from ..exporting import studied_trials
from ..saving.jobs import Work
from ..session import Session
from ..setup.fields import Field
from ..study import TABS

SWEEP_FORM = {"from": message("From"), "to": message("To"), "count": message("How many")}


def show_tab(session: Session, index: int) -> None:
    session.trials.study.tab, session.trials.study.choosing = TABS[index], ""
    session.notices.clear()


def switch_list(session: Session, name: str) -> None:
    study = session.trials.study
    study.choosing = "" if study.choosing == name else name


def type_end(session: Session, end: str, text: FieldText) -> None:
    """An empty field leaves that end open."""
    study = session.trials.study
    try:
        number = read_number(text, message("Trial")) if str(text).strip() else None
    except InputError as error:
        session.notices.complain(error.reason)
        return
    session.notices.clear()
    study.ends.pop(end, None)
    if number is not None:
        study.ends[end] = round(min(max(number, 0), 999_999))


def include_all(session: Session) -> None:
    session.trials.study.ends.clear()


def turn_table(session: Session, row: int) -> None:
    session.trials.study.table_row = max(row, 0)


def switch_column(session: Session, column: TrialColumn) -> None:
    study, trials = session.trials.study, studied_trials(session)
    chosen = {*study.columns(trials)} ^ {column}
    study.chosen_columns = [each for each in columns_in(trials) if each in chosen]


def choose_axis(session: Session, axis: str, column: TrialColumn) -> None:
    study = session.trials.study
    study.chosen_axes[axis], study.choosing = column, ""
    study.forms.pop(axis, None)


def choose_form(session: Session, axis: str, index: int) -> None:
    session.trials.study.forms[axis] = FORMS[index]


def undo(session: Session) -> None:
    log = session.trials
    if log.can_undo:
        log.undo()
        session.notices.clear()
    if not any(map(log.study.includes, log.trials)):
        include_all(session)


def free_fields(session: Session) -> list[Field]:
    """Those that can be swept, and that no lesson has locked."""
    fields = [] if is_crowd(session.scenario) else sweep.fields_in(session.scenario)
    return [field for field in fields if session.setup.allows(field.lock, field.ball)]


def swept_field(session: Session) -> Field:
    free, chosen = free_fields(session), session.trials.study.swept
    return chosen if chosen and chosen in free else free[0]


def sweep_obstacle(session: Session) -> Words:
    if is_crowd(session.scenario):
        return message("This set-up has too many balls for a sweep.")
    if not free_fields(session):
        return message("This step of the lesson locks every value, so there is none to sweep.")
    if session.lessons.hides_result:
        return message("A sweep would give this step’s answer away. Make your prediction first.")
    return session.setup.error


def sweep_texts(session: Session, field: Field) -> dict[str, FieldText]:
    usual = zip(SWEEP_FORM, sweep.usual_range(field, session.scenario), strict=True)
    typed = session.trials.study.typed
    return {name: typed.get((field, name), rounded(value)) for name, value in usual}


def choose_swept(session: Session, field: Field) -> None:
    session.trials.study.swept, session.trials.study.choosing = field, ""


def type_for_sweep(session: Session, field: Field, name: str, text: str) -> None:
    session.trials.study.typed[field, name] = session.settings.language.typed(text)


def start_sweep(session: Session) -> None:
    if not sweep_obstacle(session):
        session.notices.clear()
        session.jobs.start(message("Sweep"), _sweeping(session, swept_field(session)))


def _sweeping(session: Session, field: Field) -> Work:
    """The log gets every trial at the end, so a sweep that is stopped leaves none."""
    log, study = session.trials, session.trials.study
    values = sweep.values_from(field, *sweep_texts(session, field).values())
    title = session.lessons.trial_title
    found, gaps = yield from sweep.sweeping(
        session.scenario, field, values, session.player.frame.follows, title
    )
    if not found:
        raise input_error("The sweep added no trials. {reason}", reason=gaps)
    added = log.add_sweep(found)
    assert added[0].swept
    study.tab, study.choosing, study.table_row, study.forms = "plot", "", 0, {}
    study.ends = {"first": added[0].number} if len(log.trials) > len(added) else {}
    study.chosen_axes["x"] = column_of(added[0].swept, added)
    if study.chosen_axes.get("y") not in columns_in(added):
        study.chosen_axes.pop("y", None)
    said = plural("The sweep added {count} trial.", "The sweep added {count} trials.", len(added))
    if log.trouble:
        session.notices.complain(log.trouble)
    else:
        session.notices.tell(joined(said, gaps, by=" "))
