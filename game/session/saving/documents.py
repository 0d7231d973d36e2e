"""Opening, saving and restoring: every way in which another document takes the lab."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from collision_lab.engine import InputError, Scenario

from ...files.document import Document, document_from_text
from ...files.document_pictures import picture_trouble, with_pictures_found
from ...files.lesson import Lesson
from ...files.link import document_from_link, is_link_file, name_of
from ...files.places import starting_folder
from ...files.reading import errors_in, read_as_written, stamp_of
from ...text.messages import Words, from_scenario, input_error, joined, message
from ...text.region import CsvForm
from ..lessons.taking import Lessons
from ..notices import RESTORE, Notice, Notices
from ..settings import UserSettings
from ..setup.origin import Origin, is_same_setup
from ..setup.setup import Setup
from ..ui_state import UiState
from .chooser import Chooser, Naming, Request
from .downloads import Downloads
from .jobs import Jobs, Work, in_background
from .keeper import Keeper
from .saving import Saving, saving_of
from .unsaved import Draft

SUFFIX = ".toml"

_LESSON_WAITS = message("A lesson is open too. You can start it or edit it under Lessons.")


class Documents:
    """Nothing asks “Save changes?”, since the keeper puts aside whatever is replaced."""

    def __init__(
        self,
        setup: Setup,
        lessons: Lessons,
        keeper: Keeper,
        jobs: Jobs,
        settings: UserSettings,
        ui: UiState,
        notices: Notices,
        downloads: Downloads | None,
    ) -> None:
        self.downloads = downloads  # in a browser
        self._setup, self._lessons, self._keeper, self._jobs = setup, lessons, keeper, jobs
        self._settings, self._ui, self._notices = settings, ui, notices
        self.chooser: Chooser | Naming | None = None
        self._came_from: str | None = None
        self._folder: Path | None = None  # where the chooser was last

    @property
    def path(self) -> Path | None:
        return self._lessons.origin_to_save.path

    @property
    def is_unsaved(self) -> bool:
        """A built-in set-up, as it was loaded, is no work of the user's."""
        if self._lessons.can_start:
            return self._lessons.is_unsaved
        return not (
            (saved := self._lessons.origin_to_save.saved)
            and is_same_setup(self._setup.scenario, saved.scenario)
        )

    @property
    def name(self) -> str:
        return self.path.name if self.path else ""

    @property
    def csv_form(self) -> CsvForm:
        return self._settings.region.csv_form(self._keeper.remembered.decimal_comma)

    def show(self, document: Document, path: Path | None = None) -> None:
        document = with_pictures_found(document, path.parent) if path else document
        self._show(document, _origin_of(document, path))

    def load(self, scenario: Scenario, is_users_work: bool = False) -> None:
        """Load a set-up that has no file, so that Save cannot write it over the open one."""
        self._leave_steps()
        self._setup.load(scenario, Origin(None if is_users_work else Document(scenario)))
        self._ui.page = None
        self._tell()

    def leave_lesson(self) -> None:
        self._leave_steps()
        self._tell()

    def choose(self, request: Request) -> None:
        if self._ui.page != "chooser":
            self._came_from = self._ui.page
        self._ui.page = "chooser"
        self._notices.clear()
        if self.downloads:
            self.chooser = Naming(request, self._jobs)
            return
        recent = (path.parent for path in self._keeper.remembered.recent)
        folder = self._folder or next(recent, None) or starting_folder()
        self.chooser = Chooser(request, folder, self._jobs)

    def leave_chooser(self) -> None:
        """Go back to the page that opened the chooser, or from the File page to the lab."""
        if self._ui.page == "chooser":
            self._ui.page = None if self._came_from == "file" else self._came_from

    def export(
        self, title: Words, name: str, write: Callable[[Path], Work], about: Words = ""
    ) -> None:
        """`write` gets the path that the user chooses. In a browser, its file is downloaded."""

        def to_disk(path: Path) -> Work:
            yield from write(path)
            self.leave_chooser()
            self._notices.tell(joined(message("Exported to {path}.", path=path), about))

        def as_download(downloads: Downloads) -> Work:
            from tempfile import TemporaryDirectory  # slow to import

            with TemporaryDirectory() as folder:
                yield from write(path := Path(folder, name))
                self._notices.tell(joined(downloads.send(name, path.read_bytes()), about))

        if self.downloads:
            self._jobs.start(title, as_download(self.downloads))
        else:
            self._choose_to_write(title, name, to_disk)

    def choose_to_open(self) -> None:
        if self.downloads:
            self.downloads.picker.choose_file()
            return
        self.choose(
            Request(
                message("Open a set-up or a lesson"), message("Open"), SUFFIX, "", self._opening
            )
        )

    def open(self, path: Path) -> None:
        self._jobs.start(message("Open {name}", name=path.name), self._opening(path))

    def open_link(self, link: str) -> None:
        """`link` is a whole one, or what follows its #. An offer of unsaved work stays."""
        if not link.strip("# "):
            return
        before = self._notices.report
        offer = before if before and before.offer == RESTORE else None
        try:
            document = document_from_link(link)
        except InputError as error:
            self._notices.report = Notice(
                "error",
                joined(error.reason, offer.text if offer else "", by=" "),
                RESTORE if offer else "",
            )
            return
        self._jobs.finish()
        self._jobs.cancel()
        self._show(document, _linked(document))
        if offer and offer.kind == "note":
            self._notices.report = self._notices.report or offer

    def save(self) -> None:
        """A file that something else has changed since is not replaced without asking."""
        self._jobs.finish()
        path = self.path or (Path(self.name_for(SUFFIX)) if self.downloads else None)
        if path is None:
            self.save_as()
        elif self.downloads or stamp_of(path) in (None, self._lessons.origin_to_save.stamp):
            work = self._saving(self._saving_to(path, False), may_rewrite=False)
            self._jobs.start(message("Save {name}", name=path.name), work, must_finish=True)
        else:
            self._ask_for_another_name(
                message(
                    "{name} has changed since it was opened here. Save under another name, or "
                    "type its name to replace it.",
                    name=path.name,
                )
            )

    def save_as(
        self, from_first_step: bool = False, name: str = "", may_rewrite: bool = False
    ) -> None:
        def act(path: Path) -> Work:
            if self.downloads and self.path and path.name == self.name:
                path = self.path
            return self._saving(self._saving_to(path, from_first_step), may_rewrite)

        if name and self.path:
            self._folder = self.path.parent
        name = name or self.name or self.name_for(SUFFIX)
        self._choose_to_write(message("Save as"), name.removesuffix(SUFFIX) + SUFFIX, act)

    def name_for(self, ending: str) -> str:
        lesson, language = self._lessons.lesson, self._settings.language
        title = self._setup.scenario.title if self._setup.is_as_loaded else ""
        title = lesson.title if lesson else title
        title = self.path.stem if self.path else language.show(from_scenario(title))
        return (file_name_of(title) or language.say("Set-up")) + ending

    def restore(self, kept_as: str, then: Callable[[], None] = lambda: None) -> None:
        self._jobs.start(message("Restore the unsaved work"), self._restoring(kept_as, then))

    def _choose_to_write(self, title: Words, name: str, act: Callable[[Path], Work]) -> None:
        def acting(path: Path) -> Work:
            yield from act(path)
            self._folder = path.parent

        is_saving = name.endswith(SUFFIX)
        verb = message("Save") if is_saving else message("Export")
        self.choose(Request(title, verb, Path(name).suffix, name, acting, is_saving))

    def _show(self, document: Document, origin: Origin, has_files_setup: bool = True) -> None:
        scenario = document.scenario
        self._lessons.take_up(document.lesson, document.step, origin)
        if document.lesson is None:
            self._setup.load(scenario, origin)
        elif document.step is None:
            own = origin.of_setup if has_files_setup else None
            self._setup.load(scenario, own or Origin(None, has_own_title=True))
        elif document.has_own_start and self._lessons.step == document.lesson.steps[document.step]:
            self._setup.edit_to(scenario)
        self._ui.page = None
        self._tell()
        self._note_recent(origin.path)
        trouble = picture_trouble(document, origin.path.parent) if origin.path else ""
        if trouble and not self._notices.report:
            self._notices.complain(trouble)

    def _leave_steps(self) -> None:
        """A teacher's lesson stays open, since the next set-up may be meant as its next step."""
        lessons = self._lessons
        lessons.stop()
        if not (lessons.is_being_written or self.path):
            lessons.take_up(None, None)

    def _tell(self) -> None:
        lessons = self._lessons
        if not self._keeper.tell_what_was_put_aside() and lessons.can_start and not lessons.step:
            self._notices.tell(_LESSON_WAITS)

    def _note_recent(self, path: Path | None) -> None:
        if path and not self.downloads:
            self._folder = path.parent
            self._keeper.remembered.note_recent(path)

    def _ask_for_another_name(self, why: Words, from_first_step: bool = False) -> None:
        path = self.path or Path()
        names = (f"{path.stem} {number}{SUFFIX}" for number in range(2, 1000))
        free = next((name for name in names if not os.path.lexists(path.with_name(name))), "")
        self.save_as(from_first_step, free, may_rewrite=True)
        self._notices.tell(why)

    def _opening(self, path: Path) -> Work:
        with errors_in(path.name or str(path)):
            origin = yield from in_background(partial(_opened, path))
        assert origin.saved
        self._show(origin.saved, origin)

    def _saving_to(self, path: Path, from_first_step: bool) -> Saving:
        return saving_of(
            *(self._setup, self._lessons, self._settings.view, path),
            from_first_step=from_first_step,
            has_loose_setup=self._keeper.has_loose_setup,
        )

    def _saving(self, saving: Saving, may_rewrite: bool) -> Work:
        path = saving.path
        text = yield from in_background(saving.kept_text)
        if self.downloads:
            said = self.downloads.save(saving, text)
        elif text is None and not may_rewrite and stamp_of(path) == saving.origin.stamp:
            why = message(
                "With this change, {name} would lose its comments, gases or layout. Save under "
                "another name, or type its name to replace it.",
                name=path.name,
            )
            if saving.origin is not self._lessons.origin_to_save:
                raise input_error("{name} was not saved.", name=path.name)
            self._ask_for_another_name(why, saving.is_from_first_step)
            return
        else:
            note = saving.write(text)
            said = joined(message("Saved as {path}.", path=path.name if note else path), note)
        if (own := saving.of_setup) and own.latest == saving.document.scenario:
            self._keeper.unsaved.discard(own.kept_as)  # it may have been put aside already
        self._note_recent(saving.origin.path)
        self.leave_chooser()
        self._keeper.keep_now()
        self._notices.tell(said)

    def _restoring(self, kept_as: str, then: Callable[[], None]) -> Work:
        unsaved = self._keeper.unsaved
        with errors_in(message("The unsaved work cannot be restored")):
            draft = yield from in_background(partial(unsaved.read, kept_as))
        origin = yield from in_background(partial(_origin_for, draft))
        document = draft.document
        if draft.is_lesson and document.lesson is None:  # a file cannot hold one with no steps
            document = Document(document.scenario, lesson=Lesson(draft.name, ()))
        self._show(document, origin, draft.has_files_setup)
        self._keeper.keep_now()
        if unsaved.is_on_disk(origin.kept_as) and unsaved.is_on_disk(self._setup.origin.kept_as):
            unsaved.discard(kept_as)
        then()


def file_name_of(title: str) -> str:
    return re.sub(r'[\s\\/:*?"<>|.]+', " ", title).strip()[:60]


def _origin_of(document: Document, path: Path | None) -> Origin:
    origin = Origin(document, view=document.view, has_own_title=path is not None)
    if path:
        origin.path, origin.stamp = path.absolute(), stamp_of(path)
    if document.lesson and document.step is None:
        origin.of_setup = Origin(Document(document.scenario), has_own_title=True)
    return origin


def _linked(document: Document) -> Origin:
    origin = _origin_of(document, None)
    origin.has_own_title = name_of(document) is None
    return origin


def _opened(path: Path) -> Origin:
    stamp = stamp_of(path)  # first, so that a change during the reading counts as a later one
    text = read_as_written(str(path))
    if is_link_file(text):
        return _linked(document_from_link(text))
    origin = _origin_of(with_pictures_found(document_from_text(text), path.parent), path)
    origin.stamp = stamp
    return origin


def _origin_for(draft: Draft) -> Origin:
    """Restored work belongs to its file again, unless the file has changed since."""
    origin = Origin(None, has_own_title=bool(draft.path))
    with suppress(InputError, ValueError):
        if draft.stamp and stamp_of(Path(draft.path)) == draft.stamp:
            origin = _opened(Path(draft.path))
    origin.view = draft.document.view
    return origin
