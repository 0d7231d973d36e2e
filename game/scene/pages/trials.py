"""The trial log."""

from collections.abc import Hashable, Sequence

from collision_lab.engine import InputError
from collision_lab.engine.phrases import phrase, plural

from ...files.document import document_from_text
from ...files.trial_file import Trial
from ...readings.frames import LAB, Notation, frame_called
from ...readings.notes import wall_note
from ...readings.questions import ALL_CHOICES
from ...readings.trials import trial_title_called, wall_impulse_in
from ...session.notices import Notice
from ...session.session import Session
from ...text.figures import rounded
from ...ui import icons, scrollbar, theme
from ...ui.button import Button
from ...ui.canvas import LABEL, STRONG, Canvas, Style
from ...ui.controls import Controls
from ...ui.keyboard import Key
from ...ui.layout import Box
from ...ui.number_field import TextField, words
from ...ui.typeface import printable
from ...ui.widget import Widget
from ..actions import file_actions as do
from ..parts.panel import CLOSE_WIDTH, Page

_ROW, _WALL_LINE = 46, 16
_CELL = Style(13.3)
_WALL = LABEL._replace(color=theme.ACCENT)
_ARE_YOU_SURE = Notice(
    "error", phrase("Delete every trial? That can be undone only until the window is closed.")
)
_HEADINGS = (
    (phrase("Ball"), ""),
    (phrase("Mass"), "(kg)"),
    (phrase("Velocity before"), "(m/s)"),
    (phrase("Velocity after"), "(m/s)"),
    ("", ""),
    (phrase("Total momentum"), "(kg·m/s)"),
    (phrase("Kinetic"), phrase("energy (J)")),
    (phrase("Prediction,"), phrase("and outcome")),
)


class TrialsPage(Page):
    name = "trials"
    title = phrase("Trial log")

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        log = lab.trials
        self.scrollbar = scrollbar.Scrollbar()
        self.rows: dict[int, _Row] = {}
        self._buttons = [
            do.EXPORT_TRIALS.button(lab),
            do.COPY_TRIALS.button(lab),
            Button(self._delete_label, self._delete_all, self._has_trials),
            Button(lambda: phrase("Undo delete"), log.undo, lambda: log.can_undo),
        ]
        self._count = 0
        self._measured: object = None

    @property
    def message(self) -> Notice:
        trouble = self.lab.trials.trouble
        return (
            Notice("error", trouble) if trouble and not self.lab.notices.report else super().message
        )

    @property
    def hint(self) -> str:
        return phrase(
            "In the lab, L records the selected collision. The rows stay until you delete them. "
            "The CSV file has every ball’s momentum and energy too, in full."
        )

    def widgets(self) -> Sequence[Widget]:
        trials = self.lab.trials.trials
        if trials is not self._measured:  # every row gets a line for a wall, if any needs one
            self._measured, height = trials, _ROW + _WALL_LINE * any(map(_met_a_wall, trials))
            self._lines = self._table.rows(*[height] * int(self._table.height / height))
        self.scrollbar.fit(len(trials), len(self._lines))
        if len(trials) > self._count:
            self.scrollbar.reveal(len(trials) - 1)
        self._count, shown = len(trials), self.scrollbar.shown(trials)
        self.rows = {t.number: self.rows.get(t.number) or _Row(self.lab, t) for t in shown}
        for trial, line in zip(shown, self._lines, strict=False):
            self.rows[trial.number].place(trial, line)
        in_rows = (widget for row in self.rows.values() for widget in row.widgets)
        return *in_rows, self.scrollbar, *self._buttons, self.close

    def key(self, key: Key, controls: Controls) -> bool:
        if key.name == "Ctrl+Z":
            self.lab.trials.undo()
        return key.name == "Ctrl+Z" or self.scrollbar.key(key)

    def scroll(self, rows: int) -> None:
        self.scrollbar.scroll(rows)

    def content(self) -> Hashable:
        return super().content(), tuple(row.trial for row in self.rows.values())

    def arrange(self, canvas: Canvas) -> None:
        super().arrange(canvas)
        boxes = self.top.columns(None, 118, 70, 96, 112, CLOSE_WIDTH, gap=8)[1:-1]
        for button, box in zip(self._buttons, boxes, strict=True):
            button.box = box
        table, _, bar = self.body.columns(None, 4, scrollbar.WIDTH)
        self._headings, self._table = table.rows(38, None)
        self._measured = None
        self.scrollbar.box = bar.rows(38, None)[1]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if not self.rows:
            empty = phrase("No trials yet. After a collision, press L or Record.")
            canvas.text(empty, self.body.with_height(30), Style(18, theme.MUTED), "center")
            return
        number, _, *cells, _, note, _, _ = _columns(self._headings)
        canvas.text(phrase("Trial"), number, LABEL)
        canvas.text(phrase("Note"), note, LABEL)
        for texts, cell in zip(_HEADINGS, cells, strict=True):
            _paint_lines(canvas, texts, cell, LABEL)
        for row in self.rows.values():
            row.paint(canvas)

    def _delete_label(self) -> str:
        return (
            phrase("Yes, delete")
            if self.lab.notices.report is _ARE_YOU_SURE
            else phrase("Delete all")
        )

    def _delete_all(self) -> None:
        lab = self.lab
        if lab.notices.report is _ARE_YOU_SURE:
            lab.trials.delete(lab.trials.trials)
        lab.notices.report = None if lab.notices.report is _ARE_YOU_SURE else _ARE_YOU_SURE

    def _has_trials(self) -> bool:
        return bool(self.lab.trials.trials)


class _Row:
    def __init__(self, lab: Session, trial: Trial) -> None:
        self.trial, self._lab, self._line = trial, lab, Box()
        typing = words(self._note_text, lambda note: lab.trials.write_note(self.trial, note))
        self.note = TextField(typing, lab.clock)
        self.note.enabled = lambda: not lab.lessons.hides(self.trial)
        self.bring_back = Button(lambda: phrase("Set up"), self._set_up, self.note.enabled)
        self.delete = Button(
            lambda: f"Delete trial {trial.number}",
            lambda: lab.trials.delete([self.trial]),
            icon=icons.cross,
        )
        self.widgets = (self.note, self.bring_back, self.delete)

    def place(self, trial: Trial, line: Box) -> None:
        self.trial, (self._line, self._below) = trial, line.rows(_ROW, None)
        for widget, box in zip(self.widgets, _columns(self._line)[-3:], strict=True):
            widget.box = box.with_height(30)

    def paint(self, canvas: Canvas) -> None:
        trial, line = self.trial, self._line
        canvas.rule((line.left, line.top), (line.right, line.top), theme.RULE)
        number, about, *cells = _columns(line)[:-4]
        canvas.text(str(trial.number), number, STRONG)
        if self._lab.lessons.hides(trial):
            canvas.text(
                phrase("Hidden until you have made your prediction."),
                about._replace(width=400),
                LABEL,
            )
            return
        frame = "" if trial.frame == LAB.name else ", " + frame_called(trial.frame)
        more = (", " + plural("{count:,} ball", "{count:,} balls", len(trial.balls))) * (
            len(trial.balls) > 2
        )
        texts = (
            trial_title_called(trial.title) or phrase("Your set-up"),
            "e = " + rounded(trial.e, 4) + more + frame,
        )
        for text, box, style in zip(
            texts, about.inset(0, 4).rows(None, None), (_CELL, LABEL), strict=True
        ):
            canvas.text(canvas.abridged(text, style, box.width), box, style)

        notation, balls = (
            Notation(digits=min(self._lab.view.digits, 3), on_track=trial.on_track),
            trial.balls[:2],
        )
        vector = notation.vector
        guess, outcome = (_answer_text(answer) for answer in (trial.prediction, trial.outcome))
        verdict = {"right": "✓ ", "wrong": "✗ "}.get(trial.verdict, "")
        columns = (
            [str(ball.number) for ball in balls],
            [rounded(ball.mass, 4) for ball in balls],
            [vector(ball.before) for ball in balls],
            [vector(ball.after) for ball in balls],
            [phrase("before"), phrase("after")],
            [*map(vector, trial.momenta)],
            [*map(notation.number, trial.energies)],
            [verdict + guess + " " + trial.unit, outcome + " " + trial.unit],
        )
        below = cells[0].through(cells[5])._replace(top=self._below.top - 4, height=_WALL_LINE)
        canvas.text(wall_note(wall_impulse_in(trial), notation), below, _WALL, "right")
        x = cells[4].left + 2  # to its left a line is a ball, and to its right a moment
        canvas.rule((x, line.top + 6), (x, line.bottom - 6), theme.RULE)
        for column, (lines, cell) in enumerate(zip(columns, cells, strict=True)):
            _paint_lines(canvas, lines, cell, LABEL if column in (0, 4) else _CELL)

    def _note_text(self) -> str:
        return "" if self._lab.lessons.hides(self.trial) else self.trial.note

    def _set_up(self) -> None:
        try:
            self._lab.documents.load(document_from_text(self.trial.setup).scenario)
        except InputError as error:
            self._lab.notices.complain(
                phrase(
                    "The set-up of trial {number} is damaged: {error}",
                    number=self.trial.number,
                    error=str(error),
                )
            )


def _met_a_wall(trial: Trial) -> bool:
    return any(wall_impulse_in(trial))


def _answer_text(answer: str | float) -> str:
    if isinstance(answer, str):
        return next((choice for choice in ALL_CHOICES if choice == answer), answer)
    return rounded(answer, 4)


def _columns(line: Box) -> list[Box]:
    return line.columns(32, 136, 26, 66, 120, 120, 54, 120, 70, 98, 4, None, 62, 28, gap=6)


def _paint_lines(canvas: Canvas, texts: Sequence[str], cell: Box, style: Style) -> None:
    for text, box in zip(texts, cell.inset(0, 4).rows(None, None), strict=True):
        canvas.text(printable(canvas.say(text).strip()), box, style, "right")
