"""Getting results out of the window: as a CSV file, a picture, or cells for the clipboard."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from ..files.sheet_file import MOST_ROWS
from ..files.trial_file import Trial
from ..files.writing import Cell, write_file, writing_sheet
from ..readings import exports, tables
from ..readings.crowd import speeds_of
from ..readings.exports import Row
from ..readings.facts import Fact
from ..readings.frames import Notation
from ..readings.trial_table import table_rows
from ..readings.trials import trial_rows
from ..text.figures import exact, round_above
from ..text.language import ENGLISH, language_of
from ..text.messages import Words, input_error, message
from ..text.numbers import to_ascii
from .saving.jobs import Work
from .session import Session

_SAMPLES_IN_A_SPAN = 500
_MOST_SAMPLES = 100_000

_Source = Callable[[], Iterable[Row | None]]  # called again if a first attempt to write fails


def has_run(session: Session) -> bool:
    return session.playback.started and not session.lessons.hides_result


def export_trials(session: Session) -> None:
    if can_give_trials(session):
        title = message("Export the trial log")
        name = session.notation.say("Table of trials") if _shows_table(session) else "Trials"
        _export(session, title, f"{name}.csv", "", partial(trial_cells, session))


def can_give_trials(session: Session) -> bool:
    """It refuses while any trial is hidden, since a file with gaps could replace a whole one."""
    if is_any_hidden := any(map(session.lessons.hides, session.trials.trials)):
        session.notices.complain(
            message(
                "Some trials would give this step’s answer away. Make the prediction, or leave "
                "the lesson, first."
            )
        )
    elif not trial_cells(session)[1:]:
        session.notices.complain(message("The table is empty."))
        return False
    return not is_any_hidden


def export_history(session: Session) -> None:
    until = session.playback.recording.furthest
    rows = partial(exports.collision_history, session.scenario, until)
    about = message(" It runs to t = {time} s, in the lab frame.", time=exact(until))
    name = session.documents.name_for(" collisions.csv")
    _export(session, message("Export the collisions"), name, about, rows)


def export_motion(session: Session) -> None:
    until = session.playback.recording.furthest
    interval = max(
        session.playback.span / _SAMPLES_IN_A_SPAN, round_above(until / _MOST_SAMPLES or 1e-9)
    )
    balls = (
        [session.ui.selected] if session.player.mass_groups else range(len(session.scenario.balls))
    )
    rows = partial(exports.sampled_motion, session.scenario, until, interval, balls)
    about = message(" It has a row every {time} s, in the lab frame.", time=exact(interval))
    name = session.documents.name_for(" motion.csv")
    _export(session, message("Export the motion"), name, about, rows)


def export_picture(session: Session, part: str) -> None:
    def writing(path: Path) -> Work:
        session.ui.page = None
        yield
        session.jobs.doing = ""  # or the status bar would say so in the picture
        write_file(path, session.host.picture_of(part))

    ending = {"window": "", "card": f" {session.tab}"}.get(part, f" {part}")
    session.documents.export(
        message("Export a picture"), session.documents.name_for(f"{ending}.png"), writing
    )


def export_link(session: Session) -> None:
    def writing(path: Path) -> Work:
        yield
        write_file(path, f"{link}\n".encode())

    link, name = session.sharing.link, session.documents.name_for(" link.txt")
    session.documents.export(message("Save the link"), name, writing)


def trial_cells(session: Session) -> list[Row]:
    """The student's table if that or its plot is showing, and otherwise the whole log."""
    if not _shows_table(session):
        return [*trial_rows(session.trials.trials)]
    trials = studied_trials(session)
    return table_rows(session.trials.study.columns(trials), trials, session.notation)


def studied_trials(session: Session) -> list[Trial]:
    """Those of the table and the plot, which leave out any that a lesson hides."""
    included = filter(session.trials.study.includes, session.trials.trials)
    return [trial for trial in included if not session.lessons.hides(trial)]


def right_now_cells(session: Session) -> list[Row]:
    columns, rows, _, facts = session.right_now(_for_cells(session))
    time, frame = exact(session.playback.time), session.player.frame.name
    heading = f"{tables.RIGHT_NOW}, at t = {time} s, in the {frame}"
    body = [(row.label.lstrip("+= "), *map(_as_number, row.cells)) for row in rows]
    return [(heading, *(column.label for column in columns)), *body, *map(_fact_cells, facts)]


def collision_cells(session: Session) -> list[Row]:
    if (collision := session.playback.selected) is None:
        return []
    table = tables.before_and_after(collision, session.scenario, _for_cells(session))
    body = [(str(tables.ball_name(r.ball)), r.label, *map(_as_number, r.cells)) for r in table.rows]
    wall = [(table.wall,)] if table.wall else []
    return [
        (table.heading, f"in the {session.player.frame.name}", *map(str, tables.STAGES)),
        *body,
        *(("", *_fact_cells(fact)) for fact in table.facts),
        *wall,
    ]


def speed_cells(session: Session) -> list[Row]:
    rows: list[Row] = [("Balls", "Speed from (m/s)", "Speed to (m/s)", "Share of them")]
    speeds = session.player.mass_groups and speeds_of(
        session.playback.simulation, session.player.mass_groups, session.player.frame.velocity
    )
    for _, name, _, bars, width, _ in speeds.histograms if speeds else ():
        rows += ((str(name), k * width, (k + 1) * width, bar * width) for k, bar in enumerate(bars))
    return rows


def _shows_table(session: Session) -> bool:
    return session.trials.study.tab in ("table", "plot")


def _fact_cells(fact: Fact) -> Row:
    return f"{fact.name} ({fact.unit})", *map(_as_number, fact.values)


def _for_cells(session: Session) -> Notation:
    """Like a file, the clipboard gets English and every digit."""
    return session.notation._replace(is_exact=True, language=language_of(ENGLISH))


def _as_number(text: str) -> Cell:
    return "" if text in ("", tables.NO_DIRECTION, tables.HIDDEN) else float(to_ascii(text))


def _export(session: Session, title: Words, name: str, about: Words, rows: _Source) -> None:
    session.documents.export(title, name, partial(_writing, session, rows), about)


def _writing(session: Session, rows: _Source, path: Path) -> Work:
    count = 0
    with writing_sheet(path, session.documents.csv_form) as write:
        for row in rows():
            if row is not None:
                if (count := count + 1) > MOST_ROWS:
                    raise input_error(
                        "That is more than {count:,} rows, which a spreadsheet cannot hold. "
                        "“collision-lab run” can write them.",
                        count=MOST_ROWS,
                    )
                write(row)
            yield
