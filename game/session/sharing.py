"""The link to the open lesson or set-up."""

from collision_lab.engine import InputError

from ..files.document import Document
from ..files.link import fragment_of
from ..files.settings_file import View
from ..files.site import is_local, read_site
from ..text.messages import Words
from .lessons.taking import Lessons
from .settings import UserSettings
from .setup.setup import Setup


class Sharing:
    def __init__(
        self, setup: Setup, lessons: Lessons, settings: UserSettings, own_address: str
    ) -> None:
        self._setup, self._lessons, self._settings = setup, lessons, settings
        # What follows a ? can be a key to the visitor's own account.
        self._own, _, query = own_address.partition("?")
        self.asks_for_site = is_local(self._own) or bool(query)
        self.wants_lesson = True
        self.variant: int | None = None  # for the whole class; None gives each student their own
        self.came_from: str | None = None
        self.refused_site = ""
        self.refusal: Words = ""
        self._packed: tuple[object, str | None] | None = None

    @property
    def is_of_lesson(self) -> bool:
        return self.wants_lesson and self._lessons.can_start

    @property
    def document(self) -> Document:
        """A lesson opens at its first step. The usual view options leave the reader's own alone."""
        view = self._lessons.origin_to_save.view or self._settings.view
        own_view = None if view == View() else view
        if self.is_of_lesson and (lesson := self._lessons.as_changed):
            return Document(lesson.steps[0].setup, own_view, lesson, 0)
        return Document(self._setup.with_true_words, own_view)

    @property
    def fragment(self) -> str | None:
        """None if the document is too large for a link."""
        wanted = self.document, self.variant if self.is_of_lesson else None
        if not (self._packed and self._packed[0] == wanted):
            self._packed = wanted, fragment_of(*wanted)
        return self._packed[1]

    @property
    def site(self) -> str:
        told = self._settings.preferences.site if self.asks_for_site else ""
        return told or (self._own if self._own.startswith(("http:", "https:", "file:")) else "")

    @property
    def link(self) -> str:
        """It is empty if there can be none."""
        return f"{self.site}#{self.fragment}" if self.site and self.fragment else ""

    def tell_site(self, text: str) -> None:
        """Empty text forgets the site."""
        self.withdraw_site()
        try:
            self._settings.prefer(site=text.strip() and read_site(text))
        except InputError as error:
            self.refused_site, self.refusal = text, error.reason

    def withdraw_site(self) -> None:
        self.refused_site = self.refusal = ""
