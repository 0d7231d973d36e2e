"""The Predict tab: a lesson's question, and then the prediction beside the outcome."""

from collections.abc import Hashable, Sequence
from functools import partial

from collision_lab.engine.phrases import phrase

from ...readings import questions
from ...session.session import Session
from ...text.figures import rounded
from ...ui import theme
from ...ui.button import Button
from ...ui.canvas import BODY, HEADING, LABEL, Canvas, Style
from ...ui.controls import Controls
from ...ui.keyboard import Key
from ...ui.layout import Box
from ...ui.number_field import NumberField, words
from ...ui.widget import Widget
from ..parts.panel import Panel

_QUESTION = Style(16)
_QUIET = BODY._replace(color=theme.MUTED)
_WAITING = (
    phrase("Type your prediction, and press Enter. The run waits for it."),
    phrase("The run waits until you have chosen."),
)
_FULL_HEIGHT = 200
_LARGE = Style(22, bold=True)


class PredictPanel(Panel):
    name = "predict"

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        lessons = lab.lessons
        typing = words(lambda: lessons.guess_text, lessons.type_guess)._replace(
            is_refused=lambda: bool(lessons.guess_error), submit=lessons.predict_number
        )
        self.field = NumberField(
            typing, self._can_predict, lab.clock, lambda: lab.settings.language
        )
        self._go = Button(
            lambda: phrase("Predict and play"),
            lessons.predict_number,
            self._can_predict,
            lit=lambda: True,
        )
        self._title: Box | None = None
        self._choices = [
            Button(partial(self._choice, row), partial(self._choose, row), self._can_predict)
            for row in range(3)
        ]

    def widgets(self) -> Sequence[Widget]:
        question = self.lab.lessons.question
        if not (question and self.lab.lessons.hides_result):
            return ()
        return self._choices if questions.choices(question) else (self.field, self._go)

    def key(self, key: Key, controls: Controls) -> bool:
        """A digit is more likely an answer than a step's number. Its text follows."""
        if (key.name == "Enter" or key.is_numeral) and self.field in controls.widgets():
            controls.set_focus(self.field)
            return True
        return False

    def content(self) -> Hashable:
        lessons, made = self.lab.lessons, self.lab.lessons.prediction
        state = made and (made.guess, made.is_revealed, made.outcome)
        return lessons.question, state, lessons.guess_error, self.lab.notation

    def arrange(self, canvas: Canvas) -> None:
        if self.box.height < _FULL_HEIGHT:  # while presenting
            words, self._answer, verdict = self.box.inset(9, 5).rows(51, 41, None)
            self._lines, self._title, self._advice = words.rows(16, 16, 16), None, [verdict]
            line, self._waiting = self._answer.rows(32)[0], self._answer.rows(33, 14, 14)[1:]
            self.field.box, self._unit, self._go.box = line.columns(None, 50, 130, gap=4)
        else:
            self._title, words, _, self._answer, _, advice = self.box.inset(14, 8).rows(
                28, 4 * 23, 4, 92, 10, None
            )
            self._lines, self._advice = words.rows(*[23] * 4), advice.rows(20, 20, 20)
            line, self._waiting = self._answer.rows(40)[0], self._answer.rows(48, 20, 20)[1:]
            self.field.box, self._unit, self._go.box = line.columns(None, 70, 160, gap=8)
        for button, box in zip(self._choices, line.columns(None, None, None, gap=8), strict=True):
            button.box = box

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        lessons = self.lab.lessons
        if (question := lessons.question) is None:
            return
        if self._title:
            canvas.text(phrase("Predict, then check"), self._title, HEADING)
        is_moving = lessons.step is not None and lessons.step.has_moving_frame
        words = questions.wording(question, self.lab.scenario, is_moving)
        if lessons.guess_error and not self._title:  # there is no room for it below
            canvas.paragraph(lessons.guess_error, self._lines, LABEL._replace(color=theme.ERROR))
            return
        canvas.paragraph(words, self._lines, _QUESTION if self._title else BODY._replace(size=13.5))
        unit, made = questions.unit_of(question), lessons.prediction
        if made is None:
            canvas.text(unit, self._unit, _QUIET)
            below, quiet = self._waiting, _QUIET if self._title else LABEL
            advice = lessons.guess_error or _WAITING[bool(questions.choices(question))]
            canvas.paragraph(
                advice, below, quiet._replace(color=theme.ERROR) if lessons.guess_error else quiet
            )
            return

        answer = made.outcome.answer if made.outcome and made.is_revealed else "…"
        cells = self._answer.columns(None, None, gap=10)
        for name, value, cell in zip(
            (phrase("Your prediction"), phrase("The outcome")),
            (made.guess, answer),
            cells,
            strict=True,
        ):
            canvas.fill(cell, theme.CONTROL, theme.CORNER)
            label, figure = cell.inset(10, cell.height / 9 - 3).rows(cell.height / 6 + 8, None)
            canvas.text(name, label, LABEL, "center")
            text = (
                value
                if isinstance(value, str)
                else rounded(value, 4) + (" " * (unit not in "°%")) + unit
            )
            canvas.text(text, figure, _LARGE._replace(size=min(22, 0.7 * figure.height)), "center")
        if made.outcome and made.is_revealed:
            is_right = made.is_right
            verdict = phrase("✓ You were right.") if is_right else phrase("✗ Not quite.")
            if not (is_right or isinstance(made.guess, str)):
                has_size = questions.is_right(
                    question, -made.guess, made.outcome.answer, made.leeway
                )
                verdict += phrase(" The size is right, but not the sign.") * has_size
            canvas.text(
                verdict,
                self._advice[0],
                Style(16 if self._title else 13, theme.GOOD if is_right else theme.TEXT, True),
            )
            canvas.paragraph(
                phrase("Your prediction and this collision are in the trial log (Shift+L)."),
                self._advice[1:],
                _QUIET,
            )
        else:
            canvas.text(
                phrase("Play on to the collision.")
                if made.outcome
                else phrase("There is no outcome to check."),
                self._advice[0],
                _QUIET,
            )

    def _can_predict(self) -> bool:
        return not self.lab.setup.refused_text

    def _choice(self, row: int) -> str:
        question = self.lab.lessons.question
        return next(iter(questions.choices(question)[row:]), "") if question else ""

    def _choose(self, row: int) -> None:
        self.lab.lessons.predict(self._choice(row))
