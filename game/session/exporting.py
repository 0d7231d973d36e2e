"""Getting results out of the window: as a CSV file, a picture, or cells for the clipboard."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from collision_lab.engine import InputError
from collision_lab.engine.phrases import phrase

from ..files.sheet_file import MOST_ROWS
from ..files.writing import Cell, write_file, writing_sheet
from ..readings import exports, tables
from ..readings.crowd import speeds_of
from ..readings.exports import Row
from ..readings.trials import trial_rows
from ..text.figures import exact, round_above
from ..text.numbers import to_ascii
from .notices import Notice
from .saving.jobs import Work
from .session import Session

_SAMPLES_IN_A_SPAN = 500
_MOST_SAMPLES = 100_000

_Source = Callable[[], Iterable[Row | None]]  # called again if a first attempt to write fails


def has_run(lab: Session) -> bool:
    return lab.playback.started and not lab.lessons.hides_result


def export_trials(lab: Session) -> None:
    if can_give_trials(lab):
        _export(lab, phrase("Export the trial log"), "Trials.csv", "", partial(trial_cells, lab))


def can_give_trials(lab: Session) -> bool:
    """All or none, since a file with gaps could replace a whole one. Says why, if not."""
    if is_any_hidden := any(map(lab.lessons.hides, lab.trials.trials)):
        lab.notices.complain(
            phrase(
                "Some trials would give this step’s answer away. Make the prediction, or leave "
                "the lesson, first."
            )
        )
    return not is_any_hidden


def export_history(lab: Session) -> None:
    until = lab.playback.recording.furthest
    rows = partial(exports.collision_history, lab.scenario, until)
    about = phrase(" It runs to t = {time} s, in the lab frame.", time=exact(until))
    _export(
        lab, phrase("Export the collisions"), lab.documents.name_for(" collisions.csv"), about, rows
    )


def export_motion(lab: Session) -> None:
    until = lab.playback.recording.furthest
    interval = max(
        lab.playback.span / _SAMPLES_IN_A_SPAN, round_above(until / _MOST_SAMPLES or 1e-9)
    )
    balls = [lab.ui.selected] if lab.player.kinds else range(len(lab.scenario.balls))
    rows = partial(exports.sampled_motion, lab.scenario, until, interval, balls)
    about = phrase(" It has a row every {time} s, in the lab frame.", time=exact(interval))
    _export(lab, phrase("Export the motion"), lab.documents.name_for(" motion.csv"), about, rows)


def export_picture(lab: Session, part: str) -> None:
    def writing(path: Path) -> Work:
        lab.close_cover()
        yield
        lab.jobs.doing = ""  # or the status bar would say so in the picture
        assert lab.documents.picture_of
        write_file(path, lab.documents.picture_of(part))
        lab.notices.report = Notice("note", phrase("Exported to {path}.", path=path))

    ending = {"window": "", "card": f" {lab.tab}"}.get(part, f" {part}")
    lab.documents.choose_to_write(
        phrase("Export a picture"), lab.documents.name_for(f"{ending}.png"), writing
    )


def trial_cells(lab: Session) -> list[Row]:
    return [*trial_rows(lab.trials.trials)]


def right_now_cells(lab: Session) -> list[Row]:
    columns, rows, _ = lab.right_now(lab.notation._replace(is_exact=True))
    heading = (
        f"{tables.RIGHT_NOW}, at t = {exact(lab.playback.time)} s, in the {lab.player.frame.name}"
    )
    body = [(row.label.lstrip("+= "), *map(_as_number, row.cells)) for row in rows]
    return [(heading, *(column.label for column in columns)), *body]


def collision_cells(lab: Session) -> list[Row]:
    if (collision := lab.playback.selected) is None:
        return []
    table = tables.before_and_after(collision, lab.scenario, lab.notation._replace(is_exact=True))
    body = [(tables.ball_name(r.ball), r.label, *map(_as_number, r.cells)) for r in table.rows]
    wall = [(table.wall,)] if table.wall else []
    return [(table.heading, f"in the {lab.player.frame.name}", *tables.STAGES), *body, *wall]


def speed_cells(lab: Session) -> list[Row]:
    rows: list[Row] = [("Balls", "Speed from (m/s)", "Speed to (m/s)", "Share of them")]
    speeds = lab.player.kinds and speeds_of(
        lab.playback.simulation, lab.player.kinds, lab.player.frame.velocity
    )
    for _, name, _, bars, width, _ in speeds.histograms if speeds else ():
        rows += ((name, k * width, (k + 1) * width, bar * width) for k, bar in enumerate(bars))
    return rows


def _as_number(text: str) -> Cell:
    return "" if text in ("", tables.NO_DIRECTION, tables.HIDDEN) else float(to_ascii(text))


def _export(lab: Session, title: str, name: str, about: str, rows: _Source) -> None:
    lab.documents.choose_to_write(title, name, partial(_writing, lab, about, rows))


def _writing(lab: Session, about: str, rows: _Source, path: Path) -> Work:
    count = 0
    with writing_sheet(path, lab.documents.csv_form) as write:
        for row in rows():
            if row is not None:
                if (count := count + 1) > MOST_ROWS:
                    raise InputError(
                        phrase(
                            "That is more than {count:,} rows, which a spreadsheet cannot hold. "
                            "“collision-lab run” can write them.",
                            count=MOST_ROWS,
                        )
                    )
                write(row)
            yield
    lab.documents.leave_chooser()
    lab.notices.report = Notice("note", phrase("Exported to {path}.", path=path) + about)
