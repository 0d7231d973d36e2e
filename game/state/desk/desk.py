"""The file that is being worked on: opening it, saving it, and keeping what is unsaved."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.phrases import from_scenario, phrase, plain

from ...files.document import Document, document_from_text
from ...files.document_text import document_text
from ...files.lesson import Lesson
from ...files.places import starting_folder
from ...files.reading import errors_in, read_label, read_text, stamp_of
from ...files.writing import write_file
from ..notation.messages import RESTORE, Message
from .chooser import Chooser, Request
from .jobs import Jobs, Work, in_background
from .keepsakes import Aside, Keepsakes

if TYPE_CHECKING:
    from ..lab import Lab

SUFFIX = ".toml"

_LESSON_WAITS = phrase("A lesson is open too. Page Down starts it, and Ctrl+L edits it.")
_KEEPS_AFTER = 1.0  # s without a change, so that a drag is not written on every frame


class Desk:
    """Nothing asks “Save changes?”. Work that would be lost is put aside, and offered again."""

    def __init__(self, lab: "Lab") -> None:
        self.path: Path | None = None
        self.jobs = Jobs(lab.clock, on_error=lab.complain)
        self.keepsakes = Keepsakes()
        self.chooser: Chooser | None = None
        self.picture_of: Callable[[str], bytes] | None = None  # a part of the window, as a PNG
        self._lab = lab
        self._came_from: str | None = None
        self._folder = starting_folder()
        self._saved: Document | None = Document(lab.scenario)  # None for restored work
        self._has_own_title = False  # rather than that of a built-in scenario
        self._saved_stamp: tuple[int, int] | None = None
        self._seen = self._work
        self._changed_at: float | None = None

    @property
    def is_unsaved(self) -> bool:
        """A built-in set-up, as it was loaded, is no work of the user's."""
        (scenario, lesson), saved = self._work, self._saved
        if saved is None or (lesson and lesson.steps and lesson != saved.lesson):
            return True
        is_own = scenario != self._lab.setup.as_loaded or bool(self.path and not lesson)
        return is_own and scenario != saved.scenario

    @property
    def is_busy(self) -> bool:
        return bool(self.jobs.doing) or self._changed_at is not None

    @property
    def name(self) -> str:
        return self.path.name if self.path else ""

    @property
    def document(self) -> Document:
        lab = self._lab
        return Document(lab.scenario, lab.view, lab.lessons.lesson, lab.lessons.index)

    def keep_in(self, folder: Path) -> None:
        self.keepsakes = Keepsakes(folder)
        self._lab.trials.keep_in(folder / "trials.json")
        recent = (path.parent for path in self.keepsakes.recent)
        self._folder = next(recent, self._folder)
        if self.keepsakes.has_work_from_last_time and self.keepsakes.aside:
            self._lab.report = Message(
                "note", phrase("You have unsaved work from last time."), RESTORE
            )
        elif self._lab.trials.trouble:
            self._lab.complain(self._lab.trials.trouble)

    def show(self, document: Document, path: Path | None = None) -> None:
        lab, was_unsaved = self._lab, self.is_unsaved
        if was_unsaved:
            self.keepsakes.put_aside(self._unsaved_text)
        lab.lessons.take_up(document.lesson, document.step)
        if document.scenario != lab.scenario or (
            document.step is None and not lab.setup.is_as_loaded
        ):
            lab.setup.load(document.scenario)
        elif lab.playback.started:
            lab.reset()
        lab.change_view(document.view or lab.view)
        lab.cover = None
        lab.clear_notices()
        self._belong_to(path, document)
        self._has_own_title = path is not None
        if document.lesson and document.step is None:
            lab.report = Message("note", _LESSON_WAITS)
        elif was_unsaved:
            lab.report = Message("note", phrase("Your unsaved work was put aside."), RESTORE)

    def let_go(self) -> None:
        """Another set-up has been loaded, which Save must not write over the file.

        A teacher's lesson stays open, since that set-up may be meant as its next step.
        """
        lessons = self._lab.lessons
        lessons.stop()
        if lessons.can_start and (lessons.is_being_written or self.path):
            self._lab.report = Message("note", _LESSON_WAITS)
        else:
            lessons.take_up(None, None)
            self._belong_to(None, Document(self._lab.scenario))
            self._has_own_title = False

    def choose(self, request: Request) -> None:
        if self._lab.cover != "chooser":
            self._came_from = self._lab.cover
        self._lab.open_cover("chooser")
        self.chooser = Chooser(request, self._folder, self.jobs)

    def leave_chooser(self) -> None:
        """Back to the page that opened it. The File page has done its job by then."""
        self._lab.cover = None if self._came_from == "file" else self._came_from

    def choose_to_write(self, title: str, name: str, act: Callable[[Path], Work]) -> None:
        def acting(path: Path) -> Work:
            yield from act(path)
            self._folder = path.parent

        name = plain(name)
        verb = phrase("Save") if name.endswith(SUFFIX) else phrase("Export")
        self.choose(Request(title, verb, Path(name).suffix, name, acting))

    def choose_to_open(self) -> None:
        self.choose(
            Request(phrase("Open a set-up or a lesson"), phrase("Open"), SUFFIX, "", self._opening)
        )

    def open(self, path: Path) -> None:
        self.jobs.start(phrase("Open {name}", name=path.name), self._opening(path))

    def save(self) -> None:
        """A file that something else has changed since is not replaced without asking."""
        if self.path and stamp_of(self.path) in (None, self._saved_stamp):
            self.jobs.start(phrase("Save {name}", name=self.path.name), self._saving(self.path))
        else:
            self.save_as()

    def save_as(self) -> None:
        self.choose_to_write(phrase("Save as"), self.name or self.name_for(SUFFIX), self._saving)

    def name_for(self, ending: str) -> str:
        lab = self._lab
        title = self.document.title if lab.lessons.lesson or lab.setup.is_as_loaded else ""
        say = lab.language().say
        title = self.path.stem if self.path else say(from_scenario(title))
        return (
            re.sub(r'[\s\\/:*?"<>|.]+', " ", title).strip()[:60] or say(phrase("Set-up"))
        ) + ending

    def restore(self, row: int = 0) -> None:
        self.jobs.start(
            phrase("Restore the unsaved work"), self._restoring(self.keepsakes.aside[row])
        )

    def tick(self) -> None:
        self.jobs.tick()
        now = self._lab.clock()
        if self._seen != self._work and self.keepsakes.is_lasting:
            self._seen, self._changed_at = self._work, now
        elif self._changed_at is not None and now - self._changed_at > _KEEPS_AFTER:
            self.keep_work()

    def keep_work(self) -> bool:
        """Whether it could."""
        self._changed_at = None
        try:
            text = self._unsaved_text if self.is_unsaved else None
            self.keepsakes.keep_work(text)
        except InputError as error:
            self._lab.complain(
                phrase("Unsaved work cannot be kept for next time. {error}", error=str(error))
            )
            return False
        return True

    @property
    def _work(self) -> tuple[Scenario, Lesson | None]:
        return self._lab.scenario, self._lab.lessons.lesson

    @property
    def _unsaved_text(self) -> str:
        document, setup = self.document, self._lab.setup
        scenario = setup.scenario if self._has_own_title else setup.without_stale_words
        return document_text(document._replace(scenario=scenario))

    def _opening(self, path: Path) -> Work:
        with errors_in(path.name or str(path)):
            document = yield from in_background(lambda: document_from_text(read_text(str(path))))
        self.show(document, path)

    def _saving(self, path: Path) -> Work:
        document = written = self.document
        if not (self._has_own_title or self._lab.setup.is_as_loaded):  # it may no longer be true
            title = read_label(path.stem, "title")
            written = written._replace(
                scenario=replace(written.scenario, title=title, description="")
            )
        lesson, note = written.lesson, ""
        is_as_written = lesson and document.scenario in (step.setup for step in lesson.steps)
        if lesson and is_as_written and (self._lab.lessons.is_being_written or not written.step):
            written = Document(lesson.steps[0].setup, written.view, lesson, 0)  # for the class
        elif written.step is not None:
            note = phrase(
                " It will open as it is now, at step {number}. To change the step itself, press "
                "Ctrl+L.",
                number=written.step + 1,
            )
        text = yield from in_background(lambda: document_text(written))
        write_file(path, text.encode(errors="replace"))
        self._belong_to(path, document)
        if self._lab.cover == "chooser":
            self.leave_chooser()
        self._lab.report = Message(
            "note", phrase("Saved as {path}.", path=path.name if note else path) + note
        )

    def _restoring(self, work: Aside) -> Work:
        with errors_in(phrase("The unsaved work cannot be restored")):
            document = yield from in_background(lambda: document_from_text(work.text()))
        self.show(document)
        self._saved = None
        if self.keep_work():
            self.keepsakes.forget(work)

    def _belong_to(self, path: Path | None, document: Document) -> None:
        self.path, self._saved = path and path.absolute(), document
        if self.keepsakes.is_lasting:
            self._changed_at = self._lab.clock() - _KEEPS_AFTER
        if self.path:
            self._folder, self._saved_stamp = self.path.parent, stamp_of(self.path)
            self.keepsakes.note_recent(self.path)
