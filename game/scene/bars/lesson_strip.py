"""A lesson's step: where it is in the lesson, and its instruction."""

import math
from collections.abc import Hashable, Sequence

from collision_lab.engine.phrases import from_scenario, joined, phrase

from ...files.lesson import Step
from ...session.notices import Notice
from ...session.session import Session
from ...session.status import message_of
from ...text.language import Language
from ...ui import icons, theme
from ...ui.canvas import Canvas, Style
from ...ui.widget import Widget
from ..actions import file_actions as do
from ..parts.panel import Panel

_TITLE = Style(theme.SMALL, theme.TEXT, bold=True)
_LINE = 18
_CHARACTER_WIDTH = 8
_BESIDE_THE_WORDS = 94


def height_for(step: Step, language: Language, width: float) -> float:
    length = len(language.say(from_scenario(step.instruction))) * _CHARACTER_WIDTH
    return 30 + _LINE * min(math.ceil(length / (width - _BESIDE_THE_WORDS)), 4)


class LessonStrip(Panel):
    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self._buttons = (
            do.PREVIOUS_STEP.button(lab, icons.previous),
            do.NEXT_STEP.button(lab, icons.following),
        )

    def widgets(self) -> Sequence[Widget]:
        return self._buttons

    def content(self) -> Hashable:
        return self.lab.lessons.index, self._news

    @property
    def _news(self) -> Notice | None:
        """While presenting, this strip stands where messages would be."""
        lab = self.lab
        is_news = lab.ui.is_presenting and (lab.notices.report or message_of(lab).kind == "error")
        return message_of(lab) if is_news else None

    def arrange(self, canvas: Canvas) -> None:
        self._words, *boxes = self.box.inset(12, 6).columns(None, 30, 30, gap=5)
        for button, box in zip(self._buttons, boxes, strict=True):
            button.box = box.with_height(min(30, self.box.height - 6))

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(self.box, theme.BACKGROUND)
        canvas.fill(self.box, theme.NOTE_WELL, theme.PANEL_CORNER)
        lesson, index, step = self.lab.lessons.lesson, self.lab.lessons.index, self.lab.lessons.step
        if lesson is None or index is None or step is None:
            return
        title, *rows = self._words.rows(*[_LINE] * round(self._words.height / _LINE))
        place = phrase("Step {number} of {count}", number=index + 1, count=len(lesson.steps))
        text = joined("  ·  ", filter(None, map(from_scenario, (place, step.title, lesson.title))))
        style = _TITLE
        if news := self._news:
            text, style = (
                news.text,
                style._replace(color=theme.ERROR if news.kind == "error" else theme.TEXT),
            )
        canvas.text(canvas.abridged(text, style, 1.15 * title.width), title, style)
        canvas.paragraph(from_scenario(step.instruction), rows, Style())
