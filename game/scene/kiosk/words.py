"""The exhibit's captions, and its invitation."""

from collections.abc import Hashable

from collision_lab.engine.phrases import phrase

from ...session.kiosk.exhibit import Exhibit
from ...text.language import language_of
from ...ui import theme
from ...ui.canvas import LABEL, Canvas, Style
from ..bars.top_bar import NAME
from ..parts.panel import Panel

_INVITATION = phrase("Touch the screen to play")
_YOUR_OWN = phrase("What do you think will happen?")


class Caption(Panel):
    """The exhibit's title; and what to watch or to do, or how that went."""

    def __init__(self, exhibit: Exhibit) -> None:
        super().__init__(exhibit.visit.lab)
        self._visit, self._title = exhibit.visit, exhibit.kiosk.title or NAME

    def content(self) -> Hashable:
        visit = self._visit
        return visit.card.title, self._words, visit.verdict

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        verdict = self._visit.verdict
        if verdict:
            canvas.fill(
                self.box, theme.GOOD if verdict.is_good else theme.NOTE_WELL, theme.PANEL_CORNER
            )
        title, words = self.box.inset(8, 2).rows(14, None)
        if verdict is None:
            style = LABEL._replace(bold=True)
            canvas.text(canvas.abridged(self._title, style, title.width), title, style)
            canvas.fill_with(
                self._words, words, Style(18, bold=bool(self._visit.card.challenge), least=0.5)
            )
            return
        ink = theme.INK if verdict.is_good else theme.TEXT
        about = self._visit.card.caption if self._visit.card.challenge else self._visit.card.title
        canvas.fill_with(about, title.inset(0, -1), LABEL._replace(color=ink, least=0.6))
        canvas.fill_with(verdict.text, words, Style(20, ink, bold=True, least=0.45))

    @property
    def _words(self) -> str:
        """A scenario's own sentence may no longer be true once it has been changed."""
        card = self._visit.card
        is_true = card.challenge or card.step is not None or self.lab.setup.is_as_loaded
        return (card.caption if is_true else "") or _YOUR_OWN


class AttractingCaption(Panel):
    def __init__(self, exhibit: Exhibit) -> None:
        super().__init__(exhibit.visit.lab)
        self._card = exhibit.visit.card

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        title, words = self.box.rows(0.48 * self.box.height, None)
        canvas.fill_with(self._card.title, title, Style(28, bold=True, least=0.5), "center")
        if self._card.step is None:  # a step's instruction is for someone who has begun
            canvas.fill_with(self._card.caption, words, Style(18, theme.MUTED, least=0.5), "center")


class Invitation(Panel):
    def __init__(self, exhibit: Exhibit) -> None:
        super().__init__(exhibit.visit.lab)
        self._title, self._others = exhibit.kiosk.title, exhibit.languages[1:]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        title, words, others = self.box.rows(20 * bool(self._title), None, 0.3 * self.box.height)
        if self._title:
            canvas.fill_with(self._title, title, Style(15, bold=True), "center")
        canvas.fill_with(
            _INVITATION, words, Style(30, theme.ACCENT, bold=True, least=0.45), "center"
        )
        said = (language_of(code).say(_INVITATION).replace(" ", "\u00a0") for code in self._others)
        canvas.fill_with("     ".join(said), others, Style(15, theme.MUTED), "center")
