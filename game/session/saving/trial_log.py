"""The trial log, which is kept between runs and shared between windows."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from collision_lab.engine import InputError

from ...files.reading import MAX_BYTES, Stamp, place_of, read_own_file, stamp_of
from ...files.trial_file import NewerFormatError, Trial, trials_from_text, trials_text
from ...files.writing import taking_turns, write_own_file
from ...text.messages import Words, input_error, message
from ..notices import SHOW_LOG, Notices
from ..study import Study

MAX_TRIALS = 1000

_Change = Callable[[Sequence[Trial]], Sequence[Trial]]


class _Undoable(NamedTuple):
    trials: Sequence[Trial]
    is_sweep: bool  # which added them. Otherwise they were deleted


class TrialLog:
    """A change waits until it is written, and is made to the file as it then is.

    So neither a failed write nor another window loses a row. `trouble` says why a write failed.
    """

    def __init__(self) -> None:
        self.trials: tuple[Trial, ...] = ()
        self.trouble: Words = ""
        self.study = Study()
        self.looks = 0  # how often a row has been brought into sight
        self._row_in_sight: int | None = None  # None follows the last row
        self._waiting: list[_Change] = []
        self._undoable: list[_Undoable] = []
        self._path: Path | None = None
        self._stamp: Stamp | None = None
        self._is_lasting = False

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    @property
    def can_undo_sweep(self) -> bool:
        return self.can_undo and self._undoable[-1].is_sweep

    @property
    def has_unwritten_changes(self) -> bool:
        return self._is_lasting and bool(self._waiting)

    @property
    def row_in_sight(self) -> int:
        last = len(self.trials) - 1
        return last if self._row_in_sight is None else min(self._row_in_sight, last)

    def look_at(self, row: int) -> None:
        self._row_in_sight = max(row, 0) if row < len(self.trials) - 1 else None
        self.looks += 1

    def keep_in(self, path: Path) -> None:
        self._path, self._is_lasting = path, True
        self.refresh()

    def refresh(self) -> None:
        """Take over the file's rows, if another window has changed them."""
        if not (path := self._path) or (stamp := stamp_of(path)) in (None, self._stamp):
            return
        self._stamp = stamp
        try:
            trials: Sequence[Trial] = trials_from_text(read_own_file(path))
        except InputError as error:
            self._set_aside(path, error)
            return
        for change in self._waiting:
            trials = change(trials)
        self.trials = tuple(trials)

    def add(self, trial: Trial) -> int:
        """Returns its number. Raises `InputError` if the log is full."""
        return self._add([trial])[0].number

    def add_sweep(self, trials: Sequence[Trial]) -> Sequence[Trial]:
        """All or none, as one step to undo. Returns them with their numbers."""
        self._undoable.append(_Undoable(added := self._add(trials), is_sweep=True))
        return added

    def write_note(self, trial: Trial, note: str) -> None:
        """If another window has deleted the trial meanwhile, the note brings it back."""
        noted = trial._replace(note=note)
        self._make(lambda trials: _with(_without(trials, [trial]), [noted]))

    def delete(self, trials: Sequence[Trial]) -> None:
        self.refresh()
        kept = {*_without(self.trials, trials)}
        self._undoable.append(_Undoable([t for t in self.trials if t not in kept], is_sweep=False))
        self._make(lambda all_of_them: _without(all_of_them, trials))

    def undo(self) -> None:
        if self._undoable:
            changed, is_sweep = self._undoable.pop()
            self._make(lambda trials: (_without if is_sweep else _with)(trials, changed))
            back = {*changed}
            rows = (row for row, trial in enumerate(self.trials) if trial in back)
            self.look_at(max(rows, default=len(self.trials)))

    def write(self) -> None:
        """Write the changes that are waiting."""
        if not (self._waiting and self._path):
            return
        with taking_turns(self._path):
            self.refresh()
            if path := self._path:
                try:
                    write_own_file(path, trials_text(self.trials))
                    self._stamp, self.trouble, self._waiting = stamp_of(path), "", []
                except InputError as error:
                    self.trouble = message(
                        "The trial log will be lost when the window closes. {error}",
                        error=error.reason,
                    )

    def _add(self, more: Sequence[Trial]) -> Sequence[Trial]:
        self.refresh()
        trials = (*self.trials, *more)
        if len(trials) > MAX_TRIALS or len(trials_text(trials)) > 0.8 * MAX_BYTES:
            raise input_error("The trial log is full. Export it, and then delete some rows.")
        earlier = (each for change in self._undoable for each in change.trials)
        first = 1 + max((each.number for each in (*self.trials, *earlier)), default=0)
        now = f"{datetime.now():%Y-%m-%d %H:%M}"
        new = [each._replace(number=n, recorded=now) for n, each in enumerate(more, first)]
        self._make(lambda trials: _with(trials, new))
        self.look_at(len(self.trials))
        return self.trials[-len(new) :]

    def _make(self, change: _Change) -> None:
        self.trials = tuple(change(self.trials))
        self._waiting.append(change)
        self.write()

    def _set_aside(self, path: Path, error: InputError) -> None:
        """A file that cannot be read is never written over."""
        self._path, fate = None, message("New trials will be lost when the window closes.")
        if not isinstance(error, NewerFormatError):
            names = (path.with_stem(f"{path.stem}-damaged-{n}") for n in range(1, 1000))
            with suppress(OSError, StopIteration):
                kept = path.rename(next(name for name in names if not os.path.lexists(name)))
                self._path = path
                fate = message("It is kept as {name}, and a new log is begun.", name=kept.name)
        self.trouble = message(
            "The trial log in {folder} could not be read. {fate}",
            folder=place_of(path.parent),
            fate=fate,
        )


def _with(trials: Sequence[Trial], more: Sequence[Trial]) -> list[Trial]:
    """A trial is renumbered if another window has used its number."""
    together, numbers = [*trials], {trial.number for trial in trials}
    for trial in more:
        number = max(numbers) + 1 if trial.number in numbers else trial.number
        together.append(trial._replace(number=number))
        numbers.add(number)
    return sorted(together, key=lambda trial: trial.number)


def _without(trials: Sequence[Trial], gone: Sequence[Trial]) -> list[Trial]:
    """Trials are matched by content, since another window may have used a number again."""
    marks = {trial._replace(note="") for trial in gone}
    return [trial for trial in trials if trial._replace(note="") not in marks]


def record(trial: Trial, log: TrialLog, notices: Notices, quietly: bool = False) -> None:
    try:
        number = log.add(trial)
    except InputError as error:
        notices.complain(error.reason)
        return
    if log.trouble:
        notices.complain(log.trouble)
    elif not quietly:
        notices.tell(message("Recorded as trial {number}.", number=number), SHOW_LOG)
