"""The language, the theme, the text size, and the display to present on."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from collision_lab.engine.phrases import phrase, phrase_in

from ...files.settings_file import TEXT_SIZES, THEMES
from ...session.session import Session
from ...text.language import ENGLISH, language_codes, language_of
from ...ui import theme
from ...ui.canvas import BODY, HEADING, Canvas
from ...ui.switch import Switch
from ...ui.widget import Widget
from ..actions import lab_actions
from ..parts.panel import Page

MACHINE_TRANSLATED = phrase("This language is machine-translated, and may have mistakes.")


class _Row(NamedTuple):
    name: str
    switch: Switch
    about: str


class PreferencesPage(Page):
    name = "preferences"
    title = lab_actions.PREFERENCES.label

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        codes = language_codes()
        self.languages = Switch(
            (),  # named when shown, since that loads every catalogue
            lambda: codes.index(lab.settings.language.code),
            lambda index: lab.settings.prefer(language=codes[index]),
        )
        self.themes = self._switch(
            "theme", THEMES, (phrase("Dark"), phrase("Light"), phrase("High contrast"))
        )
        sizes = (
            phrase_in("text size", "Normal"),
            phrase_in("text size", "Large"),
            phrase_in("text size", "Larger"),
        )
        self.text_sizes = self._switch("text_size", TEXT_SIZES, sizes)
        self.displays = Switch(
            (),
            lambda: lab.chosen_display,
            lambda index: lab.settings.prefer(display=index),
        )
        self._rows = (
            _Row(
                phrase("Language"),
                self.languages,
                phrase("All but English are machine-translated."),
            ),
            _Row(
                phrase("Theme"),
                self.themes,
                phrase("Light suits a weak projector or a bright room."),
            ),
            _Row(
                phrase("Text size"),
                self.text_sizes,
                phrase(
                    "While presenting, everything grows. In the lab, text grows where it has room."
                ),
            ),
            _Row(
                phrase("Present on"),
                self.displays,
                phrase(
                    "F5 fills this display with the arena and large tables. Drag a table to move "
                    "it, and press H to hide them."
                ),
            ),
        )

    @property
    def hint(self) -> str:
        is_english = self.lab.settings.language.code == ENGLISH
        return (
            phrase("These are remembered on this computer.") if is_english else MACHINE_TRANSLATED
        )

    def widgets(self) -> Sequence[Widget]:
        self.languages.labels = [language_of(code).name for code in language_codes()]
        numbers = range(1, self.lab.display_count + 1)
        self.displays.labels = [
            phrase("Where the window is"),
            *(phrase("Display {number}", number=n) for n in numbers),
        ]
        return *(row.switch for row in self._rows), self.close

    def content(self) -> Hashable:
        return super().content(), self.lab.settings.preferences

    def arrange(self, canvas: Canvas) -> None:
        super().arrange(canvas)
        lines = self.body.rows(10, *[58] * len(self._rows), gap=18)[1:]
        self._lines = [line.columns(170, 520, None, gap=24) for line in lines]
        for row, (_, box, _) in zip(self._rows, self._lines, strict=True):
            row.switch.box = box.with_height(40)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        for row, (name, _, about) in zip(self._rows, self._lines, strict=True):
            canvas.text(row.name, name, HEADING)
            canvas.middle_paragraph(row.about, about, BODY._replace(color=theme.MUTED))

    def _switch(self, name: str, values: Sequence[object], labels: Sequence[str]) -> Switch:
        lab = self.lab
        return Switch(
            labels,
            lambda: values.index(getattr(lab.settings.preferences, name)),
            lambda index: lab.settings.prefer(**{name: values[index]}),
        )
