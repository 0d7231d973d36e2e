"""The trial log: collisions that were recorded, with their set-ups, kept between runs."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from math import fsum
from pathlib import Path

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.impact import kinetic_energy
from collision_lab.engine.phrases import from_scenario, joined, phrase

from ...files.document import Document
from ...files.document_text import document_text
from ...files.reading import MAX_BYTES, read_text, stamp_of
from ...files.trial_file import NewerFormatError, Trial, TrialBall, trials_from_text, trials_text
from ...files.writing import write_own_file
from ..notation.crowd import MOST_LISTED
from ..notation.frames import Frame
from ..readings import momenta
from ..run.history import Collision
from .exports import COLLISION_COLUMNS, Row, change_cells

MAX_TRIALS = 1000


def setup_text(scenario: Scenario) -> str:
    return document_text(Document(scenario))


def step_title(number: int, title: str) -> str:
    parts = phrase("Step {number}", number=number), from_scenario(title)
    return joined(phrase(": "), filter(None, parts))


def trial_title_called(title: str) -> str:
    """A title from the log's file, ready to be said in any language."""
    step = re.fullmatch(r"Step ([0-9]{1,3})(?:: (.*))?", title)
    return step_title(int(step[1]), step[2] or "") if step else from_scenario(title)


def trial_of(collision: Collision, scenario: Scenario, frame: Frame, title: str) -> Trial:
    """Of more than a dozen balls, the first dozen are listed, and the totals cover them all."""
    before, after = collision.seen_from(frame)
    balls = [TrialBall(b + 1, scenario.balls[b].mass, before[b], after[b]) for b in collision.balls]
    first, second = (stage.total for stage in momenta.around(collision, scenario, frame))
    energies = (
        fsum(kinetic_energy(ball.mass, ball.before) for ball in balls),
        fsum(kinetic_energy(ball.mass, ball.after) for ball in balls),
    )
    return Trial(
        number=0,
        title=title,
        t=collision.t,
        e=scenario.restitution,
        on_track=scenario.mode == "1d",
        frame=frame.name,
        balls=tuple(balls[:MOST_LISTED]),
        momenta=(first, second),
        energies=energies,
        energy_lost=collision.kinetic_energy_lost,
        setup=setup_text(scenario),
    )


def trial_rows(trials: Sequence[Trial]) -> Iterator[Row]:
    """A row for each trial, with columns for as many balls as any of them has."""
    most = max((len(trial.balls) for trial in trials), default=2)
    per_ball = ("number", *COLLISION_COLUMNS[4:-1])
    totals = (*COLLISION_COLUMNS[9:-1], "kinetic energy lost (J)")
    yield (
        *("trial", "recorded", "title", "question", "prediction", "outcome", "unit", "verdict"),
        *("note", "t (s)", "e", "frame"),
        *(f"ball {'ABCDEFGHIJKL'[k]} {column}" for k in range(most) for column in per_ball),
        *(f"total {column}" for column in totals),
    )
    for trial in trials:
        cells: list[float] = [cell for b in trial.balls for cell in (*b[:2], *change_cells(*b[1:]))]
        yield (
            *(trial.number, trial.recorded, trial.title),
            *(trial.question, trial.prediction, trial.outcome, trial.unit, trial.verdict),
            *(trial.note, trial.t, trial.e, trial.frame),
            *cells,
            *[""] * (most * len(per_ball) - len(cells)),
            *(*trial.momenta[0], *trial.momenta[1], *trial.energies, trial.energy_lost),
        )


class TrialLog:
    """A change is made even if it cannot be saved. `trouble` then says why."""

    def __init__(self) -> None:
        self.trials: tuple[Trial, ...] = ()
        self.trouble = ""
        self._deleted: list[tuple[Trial, ...]] = []
        self._path: Path | None = None
        self._stamp: tuple[int, int] | None = None

    @property
    def can_undo(self) -> bool:
        return bool(self._deleted)

    def keep_in(self, path: Path) -> None:
        self._path = path
        self.refresh()

    def refresh(self) -> None:
        """Take over the file's rows if they have changed, as they do when two windows are open."""
        if not (path := self._path) or (stamp := stamp_of(path)) in (None, self._stamp):
            return
        self._stamp = stamp
        try:
            self.trials = tuple(trials_from_text(read_text(str(path))))
        except InputError as error:
            self._set_aside(path, error)

    def add(self, trial: Trial) -> int:
        """Returns its number. Raises `InputError` if the log is full."""
        self.refresh()
        deleted = (each for trials in self._deleted for each in trials)
        number = 1 + max((each.number for each in (*self.trials, *deleted)), default=0)
        trials = (
            *self.trials,
            trial._replace(number=number, recorded=f"{datetime.now():%Y-%m-%d %H:%M}"),
        )
        if len(trials) > MAX_TRIALS or len(trials_text(trials)) > 0.8 * MAX_BYTES:
            raise InputError(phrase("The trial log is full. Export it, and then delete some rows."))
        self._change_to(trials)
        return number

    def write_note(self, number: int, note: str) -> None:
        self.refresh()
        self._change_to([t._replace(note=note) if t.number == number else t for t in self.trials])

    def delete(self, numbers: Sequence[int]) -> None:
        self.refresh()
        self._deleted.append(tuple(trial for trial in self.trials if trial.number in numbers))
        self._change_to([trial for trial in self.trials if trial.number not in numbers])

    def undo(self) -> None:
        if self._deleted:
            self.refresh()
            self._change_to(sorted((*self.trials, *self._deleted.pop()), key=lambda t: t.number))

    def _change_to(self, trials: Sequence[Trial]) -> None:
        self.trials = tuple(trials)
        if self._path:
            try:
                write_own_file(self._path, trials_text(trials))
                self._stamp, self.trouble = stamp_of(self._path), ""
            except InputError as error:
                self.trouble = phrase(
                    "The trial log will be lost when the window closes. {error}", error=str(error)
                )

    def _set_aside(self, path: Path, error: InputError) -> None:
        """A file that cannot be read is never written over."""
        self._path, fate = None, phrase("New trials will be lost when the window closes.")
        if not isinstance(error, NewerFormatError):
            names = (path.with_stem(f"{path.stem}-damaged-{n}") for n in range(1, 1000))
            with suppress(OSError, StopIteration):
                kept = path.rename(next(name for name in names if not os.path.lexists(name)))
                self._path, fate = (
                    path,
                    phrase("It is kept as {name}, and a new log is begun.", name=kept.name),
                )
        self.trouble = phrase(
            "The trial log in {folder} could not be read. {fate}", folder=path.parent, fate=fate
        )
