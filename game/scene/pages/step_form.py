"""The details of one step of a lesson that is being written."""

from collections.abc import Hashable, Sequence
from functools import partial

from collision_lab.engine.phrases import joined, phrase, plural

from ...files.lesson import QUANTITIES, Question, Step
from ...files.parameters import NUMBER
from ...files.reading import read_label
from ...files.step_form_words import ASKS, FRAMES, LOCKS, PANELS
from ...readings import questions
from ...readings.tables import ball_name
from ...session.session import Session
from ...text.figures import rounded
from ...ui import theme
from ...ui.button import Button
from ...ui.canvas import BODY, Canvas
from ...ui.checkbox import Checkbox
from ...ui.layout import Box
from ...ui.list_box import Item, ListBox, Listing
from ...ui.number_field import TextField, words
from ...ui.switch import Switch
from ...ui.widget import Widget

_NAMES = (
    phrase("Title"),
    phrase("Instruction"),
    phrase("Set-up"),
    phrase("Frame"),
    phrase("Shown"),
    phrase("Locked"),
    "",
    phrase("Question"),
)
_FORM_NAMES = {
    "number": phrase("A number"),
    "change": phrase("Smaller or larger"),
    "sign": phrase("Which way"),
}
_LOCK_NAMES = {
    "restitution": phrase("Restitution e"),
    "mode": phrase("1D or 2D"),
    "balls": phrase("Adding balls"),
}
_QUIET = BODY._replace(color=theme.MUTED)


class StepForm:
    def __init__(self, lab: Session) -> None:
        self._lab, self._draft = lab, (draft := lab.draft)
        self.title, self.instruction = (
            TextField(
                words(partial(self._text_of, part), partial(draft.write, part)), lab.clock, hint
            )
            for part, hint in (
                ("title", phrase("A few words")),
                ("instruction", phrase("What to do, and what to look for")),
            )
        )
        self._setup_buttons = [
            Button(
                lambda: phrase("Show it in the lab"), lambda: lab.documents.load(self._step.setup)
            ),
            Button(
                lambda: phrase("Use the present set-up"),
                lambda: draft.change(setup=lab.setup.without_stale_words),
                lambda: (
                    self._step.setup not in (lab.scenario, lab.setup.without_stale_words)
                    and draft.has_room
                ),
            ),
        ]
        self.frame = Switch(
            [frame.capitalize() for frame in FRAMES],
            lambda: FRAMES.index(self._step.frame),
            lambda index: draft.change(frame=FRAMES[index]),
        )
        self._panels = [
            Checkbox(
                panel.capitalize(), partial(self._shows, panel), partial(draft.switch_panel, panel)
            )
            for panel in PANELS
        ]
        self._locks = [
            Checkbox(
                _LOCK_NAMES.get(lock, lock.capitalize()),
                partial(draft.is_locked, lock),
                partial(draft.switch_lock, lock),
            )
            for lock in LOCKS
        ]
        self._locks.append(Checkbox(phrase("Everything"), self._locks_all, self._switch_all))
        asks = [Item(ask.capitalize() or phrase("No question")) for ask in ASKS]
        self.ask = ListBox(
            Listing(
                lambda: asks,
                lambda: ASKS.index(self._question.ask),
                lambda row: draft.ask(ASKS[row]),
            ),
            row_height=22,
        )
        self.ball = Switch(
            (),
            lambda: draft.ball_choices.index(self._question.ball),
            lambda index: draft.change_question(ball=draft.ball_choices[index]),
        )
        self.answer = Switch(
            (),
            lambda: self._forms.index(self._question.answer),
            lambda index: draft.change_question(answer=self._forms[index]),
        )
        self.wording = TextField(
            words(lambda: self._question.text, self._reword),
            lab.clock,
            phrase("Your own wording, if you like"),
        )

    def widgets(self) -> Sequence[Widget]:
        self.ball.labels = [ball_name(ball) for ball in self._draft.ball_choices]
        self.answer.labels = [_FORM_NAMES[form] for form in self._forms]
        switches = [switch for switch in (self.ball, self.answer) if len(switch.labels) > 1]
        details = (*switches, self.wording) if self._question.ask else ()
        return (
            *(self.title, self.instruction, *self._setup_buttons, self.frame),
            *(*self._panels, *self._locks, *self.ask.widgets(), *details),
        )

    def content(self) -> Hashable:
        return self._summary, self._question, self._step.frame

    def place(self, box: Box) -> None:
        rows = [
            row.columns(104, None, gap=6)
            for row in box.rows(32, 32, 32, 30, 26, 26, 20, None, gap=9)
        ]
        self._names = [name._replace(height=min(name.height, 32)) for name, _ in rows]
        self.title.box, self.instruction.box, setup, frame, panels, locks, more, question = (
            rest for _, rest in rows
        )
        self._about, *buttons = setup.columns(None, 150, 190, gap=8)
        self.frame.box = frame.columns(260)[0]
        lines = (panels, locks, more.with_height(26))
        cells = [cell for line in lines for cell in line.columns(*[None] * 5, gap=8)]
        widgets = (*self._setup_buttons, *self._panels, *self._locks)
        for widget, cell in zip(widgets, (*buttons, *cells), strict=False):
            widget.box = cell
        asks, details = question.columns(200, None, gap=14)
        self.ask.place(asks)
        self.ball.box, self.answer.box, self.wording.box, words = details.rows(
            30, 30, 32, None, gap=9
        )
        self._preview = words.rows(*[21] * 4)

    def paint(self, canvas: Canvas) -> None:
        for name, box in zip(_NAMES, self._names, strict=True):
            canvas.text(name, box, _QUIET)
        canvas.text(self._summary, self._about)
        if self._question.ask:
            text = questions.wording(self._question, self._step.setup, self._step.has_moving_frame)
            canvas.paragraph(phrase("“{text}”", text=text), self._preview, BODY)

    @property
    def _step(self) -> Step:
        return self._draft.step or Step(self._lab.scenario)

    @property
    def _question(self) -> Question:
        return self._step.question or Question("")

    @property
    def _forms(self) -> tuple[str, ...]:
        return QUANTITIES[self._question.ask].forms if self._question.ask else (NUMBER,)

    @property
    def _summary(self) -> str:
        setup = self._step.setup
        masses = joined(phrase(" and "), (rounded(ball.mass, 3) for ball in setup.balls[:2]))
        balls = (
            masses + " kg"
            if len(setup.balls) <= 2
            else plural("{count:,} ball", "{count:,} balls", len(setup.balls))
        )
        return balls + f", {setup.mode.upper()}, e = " + rounded(setup.restitution, 3)

    def _text_of(self, part: str) -> str:
        return str(getattr(self._step, part))

    def _shows(self, panel: str) -> bool:
        return panel in self._step.panels

    def _locks_all(self) -> bool:
        return set(self._step.locked) >= set(LOCKS)

    def _switch_all(self) -> None:
        self._draft.change(locked=() if self._locks_all() else LOCKS)

    def _reword(self, text: str) -> None:
        self._draft.change_question(text=read_label(text, "text"))
