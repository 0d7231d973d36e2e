"""The one rule about work: what a user made is on disk until they discard it.

The set-up and the lesson each call the keeper before they are replaced, whatever replaces them.
"""

from pathlib import Path

from ...files.document import Document
from ...text.messages import message
from ..lessons.progress_store import ProgressStore
from ..lessons.taking import Lessons
from ..notices import RESTORE, Notice, Notices
from ..setup.origin import Origin, is_same_setup
from ..setup.setup import Setup
from ..solver.worksheet import Worksheet
from .remembered import Remembered
from .stored_problem import bring_back, stored
from .trial_log import TrialLog
from .unsaved import Draft, Piece, UnsavedWork

_KEEPS_AFTER = 1.0  # s without a change, so that a drag is not written on every frame
_CHECKS_EVERY = 2.0  # s
_FEW = 200  # balls, which are written in a few milliseconds


class Keeper:
    def __init__(
        self,
        setup: Setup,
        lessons: Lessons,
        worksheet: Worksheet,
        trials: TrialLog,
        notices: Notices,
    ) -> None:
        self.unsaved, self.remembered = UnsavedWork(), Remembered()
        self.offered = ""  # the piece that “Restore it” brings back
        self._setup, self._lessons, self._worksheet = setup, lessons, worksheet
        self._trials, self._notices = trials, notices
        self._seen: object = None
        self._solver = stored(worksheet)
        self._changed_at: float | None = None
        self._checked_at = 0.0
        self._put_aside: list[str] = []
        self._warned_at: int | None = None
        self._frames = 0
        self._asked: tuple[Notice, list[Piece]] | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether a change is waiting for a pause, in which it will be written."""
        return self._changed_at is not None

    @property
    def pieces(self) -> list[Piece]:
        """All but the work that is open."""
        origins = self._setup.origin, self._lessons.origin
        names = {origin.kept_as for origin in origins if origin}
        return [piece for piece in self.unsaved.pieces if piece.kept_as not in names]

    @property
    def has_loose_setup(self) -> bool:
        """Whether the set-up is the user's work, and neither a file nor a lesson holds it."""
        scenario, origin = self._setup.scenario, self._setup.origin
        held = (origin.saved and origin.saved.scenario, origin.held, *self._lessons.setups)
        return not any(each and is_same_setup(scenario, each) for each in held)

    def keep_in(self, folder: Path) -> None:
        self.unsaved, self.remembered = UnsavedWork(folder), Remembered(folder / "files.json")
        self._trials.keep_in(folder / "trials.json")
        self._lessons.store = ProgressStore(folder / "progress")
        bring_back(self._worksheet, self.remembered.solver)
        self._solver = stored(self._worksheet)
        self._offer_from_last_time()
        if self._trials.trouble:
            self._notices.complain(self._trials.trouble)

    def leave_setup(self) -> None:
        self._keep(is_leaving=True)
        self._note_leaving(self._setup.origin)

    def leave_lesson(self) -> None:
        if origin := self._lessons.origin:
            self._keep()
            self._note_leaving(origin)
            if self._lesson_draft() or not self.has_loose_setup:
                self._setup.origin.held = self._setup.scenario

    def tell_what_was_put_aside(self) -> bool:
        """Returns whether anything was put aside since the last frame."""
        if not self._put_aside:
            return False
        self.offered, *_ = self._put_aside
        self._put_aside.clear()
        self._notices.report = Notice("note", message("Your unsaved work was put aside."), RESTORE)
        if not self.unsaved.is_on_disk(self.offered):
            text = message(
                "Your unsaved work is kept only until this window closes. {error}",
                error=self.unsaved.trouble,
            )
            self._notices.report = Notice("error", text, RESTORE)
        return True

    def keep_now(self) -> None:
        self._changed_at = None
        self._lessons.keep_progress()
        self._keep()
        if self._solver != (problem := stored(self._worksheet)):
            self._solver = problem
            self.remembered.change(solver=problem)
        report = self._notices.report
        if self.unsaved.trouble and not (report and report.kind == "error"):
            self._notices.complain(
                message(
                    "Unsaved work cannot be kept for next time. {error}", error=self.unsaved.trouble
                )
            )

    def keep_if_quick(self) -> None:
        """Write a change without waiting for a pause, unless the user would feel it."""
        is_changed = self.is_waiting or self._seen not in (None, self._work())
        if not (self.unsaved.is_lasting and is_changed) or self.unsaved.trouble:
            return
        if sum(len(each.balls) for each in (self._setup.scenario, *self._lessons.setups)) <= _FEW:
            self.keep_now()

    def allows_quitting(self) -> bool:
        """If some work is nowhere on disk, it warns, and allows only a second request."""
        self.keep_now()
        self._trials.write()
        answers = self._lessons.store.trouble
        if not (self.unsaved.trouble or self._trials.has_unwritten_changes or answers):
            return True
        if self._warned_at is None:
            self._warned_at = self._frames
        self._notices.complain(
            message(
                "Some unsaved work could not be written to disk. Save it elsewhere, or quit "
                "again to discard it."
            )
            if self.unsaved.trouble
            else answers
            or message(
                "The trial log could not be written to disk. Export it, or quit again to discard "
                "its changes."
            )
        )
        return self._warned_at < self._frames  # One click on the window's × asks twice.

    def is_asking_to_discard(self, piece: Piece | None) -> bool:
        """None stands for all the pieces."""
        return self._asked == (self._notices.report, [piece] if piece else self.pieces)

    def discard(self, piece: Piece | None) -> None:
        """Discarding cannot be undone, so the first call only asks."""
        pieces = [piece] if piece else self.pieces
        if self.is_asking_to_discard(piece):
            for each in pieces:
                self.unsaved.discard(each.kept_as)
            self._notices.clear()
            return
        if piece:
            label = self.unsaved.label(piece)
            question = message("Discard “{work}” for good? Press again to do so.", work=label)
        else:
            question = message("Discard all the unsaved work for good? Press again to do so.")
        self._notices.report = Notice("error", question)
        self._asked = self._notices.report, pieces

    def tick(self, now: float) -> None:
        self._frames += 1
        self._put_aside.clear()
        if not self.unsaved.is_lasting:
            return
        if (work := self._work()) != self._seen:
            self._changed_at = None if self._seen is None else now
            self._seen, self._warned_at = work, None
        elif self._changed_at is not None:
            if now - self._changed_at > _KEEPS_AFTER:
                self.keep_now()
        elif now - self._checked_at > _CHECKS_EVERY:
            self._checked_at = now
            if self.unsaved.needs_writing():
                self._keep()
            self._trials.write()
            self._lessons.store.write()

    def _work(self) -> object:
        setup, lessons = self._setup, self._lessons
        return setup.scenario, setup.origin, lessons.lesson, lessons.typed, self._worksheet.revision

    def _offer_from_last_time(self) -> None:
        """The latest work is offered once. After that, the File page has it."""
        latest = next(iter(self.pieces), None)
        if latest and latest.changed > self.remembered.offered_until:
            self.offered = latest.kept_as
            self.remembered.change(offered_until=latest.changed)
            self._notices.tell(message("You have unsaved work from last time."), RESTORE)

    def _note_leaving(self, origin: Origin) -> None:
        if self.unsaved.holds(origin.kept_as):
            self._put_aside.append(origin.kept_as)

    def _keep(self, is_leaving: bool = False) -> None:
        """A lesson's draft holds the present set-up too, until that is replaced."""
        drafts = {}
        if not self.unsaved.is_lasting:
            return
        lesson = self._lesson_draft()
        is_loose = self.has_loose_setup and (is_leaving or not lesson)
        drafts[self._setup.origin.kept_as] = self._setup_draft() if is_loose else None
        if self._lessons.origin:
            drafts[self._lessons.origin.kept_as] = lesson
        self.unsaved.keep(drafts)

    def _setup_draft(self) -> Draft:
        setup = self._setup
        document = Document(setup.with_true_words, setup.origin.view)
        return _draft(document, setup.origin, setup.as_loaded.title)

    def _lesson_draft(self) -> Draft | None:
        lessons, setup = self._lessons, self._setup
        if not (lessons.lesson and lessons.origin and lessons.is_unsaved):
            return None
        if lessons.is_kept_as_progress:
            return None
        lesson, index, scenario = lessons.as_changed, lessons.index, setup.with_true_words
        if lesson and lessons.step and index is not None:
            is_varied = lessons.is_previewing or lessons.step != lessons.lesson.steps[index]
            scenario = lesson.steps[index].setup if is_varied else setup.scenario
        document = Document(scenario, lessons.origin.view, lesson, index)
        return _draft(document, lessons.origin, lessons.lesson.title)._replace(
            is_lesson=True, has_files_setup=setup.origin is lessons.origin.of_setup
        )


def _draft(document: Document, origin: Origin, title: str) -> Draft:
    path = origin.path
    return Draft(document, path.name if path else title, str(path or ""), origin.stamp)
