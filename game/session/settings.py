"""The user's own view options and preferences, and keeping them for next time."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..files.settings_file import Preferences, Settings, View, read_settings, write_settings
from ..text.language import Language, Wording, language_of
from ..text.messages import Words
from ..text.region import Region


class UserSettings:
    def __init__(self, system_language: str, region: Region) -> None:
        self.view, self.preferences = View(), Preferences()
        self.system_language, self.region = system_language, region
        self.wording: Mapping[str, Wording] = {}  # a museum's own, by the language's code
        self._path: Path | None = None
        self._saved = self._tried = Settings()

    @property
    def language(self) -> Language:
        """Another language than the system's writes numbers as its speakers there do."""
        chosen, region = self.preferences.language, self.region
        code = chosen or self.system_language
        region = Region(chosen or region.language or code, region.territory)
        return language_of(code, region, self.wording.get(code, ()))

    def prefer(self, **changes: Any) -> None:
        self.preferences = self.preferences._replace(**changes)

    def keep_in(self, path: Path) -> Words:
        """Returns a note if the file is damaged."""
        self._path = path
        self._saved, trouble = read_settings(path)
        self.view, self.preferences = self._tried = self._saved
        return trouble

    def write_changes(self) -> None:
        """Raises `InputError` once for each change that cannot be written."""
        if self._path and self._tried != (settings := Settings(self.view, self.preferences)):
            self._tried = settings
            write_settings(self._path, self._saved, settings)
            self._saved = settings
